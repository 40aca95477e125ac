//! One file for each command.

mod batch;
mod check;
mod completions;
mod field;
mod generate;
mod matrix;
mod route;
mod solve;
mod suite;
mod validate;

use crate::coach::problem::Problem;
use crate::exit::{Exit, Failure};

// Deferred, so that `solve` does not pay at start-up for building the other commands' flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Print the fewest moves for each contest case
    Solve(solve::Args),
    /// Find the best route across a map
    Route(route::Args),
    /// Find the fewest moves, or the least cost, to every cell of a map
    Field(field::Args),
    /// Print the moves or the cost for many queries on one map
    Batch(batch::Args),
    /// Print the moves or the cost from every point to every other
    Matrix(matrix::Args),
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
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Route(args) => route::run(args),
            Self::Field(args) => field::run(args),
            Self::Batch(args) => batch::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Check(args) => check::run(args),
            Self::Gen(args) => generate::run(args),
            Self::Suite(args) => suite::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Completions(args) => completions::run(args),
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
