//! The commands for coaches and problem setters.

mod check;
mod generate;
mod suite;
mod validate;

use crate::coach::problem::Problem;
use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find, shrink and explain what is wrong with a solution
    Check(check::Args),
    /// Print a generated case
    ///
    /// The same arguments give the same bytes on every platform and in every release.
    Gen(generate::Args),
    /// Write a judge-ready test set that fails every known mistake
    ///
    /// Each test is NAME.in, NAME.ans and NAME.desc, under DIR/data/sample and DIR/data/secret, as
    /// Kattis and DOMjudge expect.
    Suite(suite::Args),
    /// Check that test inputs keep exactly to a judge's layout and limits
    ///
    /// A valid input is one case, with single spaces, LF line ends and a final LF. Exits with 1 if any
    /// input is invalid.
    Validate(validate::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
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
