//! The commands for coaches and problem setters.

mod check;
mod generate;
mod suite;
mod validate;

use crate::coach::problem::Problem;
use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find, shrink and explain what is wrong with a solution
    Check(check::Args),
    /// Print a generated case
    ///
    /// The same arguments give the same bytes on every platform and in every release.
    Gen(generate::Args),
    /// Write a problem package whose tests fail every known mistake
    ///
    /// It is ready for Kattis and DOMjudge: the limits, a statement, an input validator, right, wrong
    /// and slow submissions, and the tests under DIR/data.
    Suite(suite::Args),
    /// Check that test inputs keep exactly to a judge's layout and limits
    ///
    /// A valid input is one case, with single spaces, LF line ends and a final LF. Exits with 1 if any
    /// input is invalid.
    Validate(validate::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Check(args) => check::run(args),
            Self::Gen(args) => generate::run(args),
            Self::Suite(args) => suite::run(args),
            Self::Validate(args) => validate::run(args),
        }
    }
}

#[derive(clap::Args)]
struct Judge {
    /// The judge whose layout and constraints apply
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    problem: Problem,
}

/// Ends a command whose exit code is its answer, which a reader that left early must not change.
fn conclude(written: std::io::Result<()>, exit: Exit) -> Result<Exit, Failure> {
    match written.map_err(Failure::output) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
        Err(failure) => Err(failure),
    }
}
