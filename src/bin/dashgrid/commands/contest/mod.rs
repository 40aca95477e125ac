//! The commands for coaches and problem setters.

mod check;
mod generate;
mod suite;
mod validate;

use crate::coach::problem::Problem;
use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Gen(generate::Args),
    Suite(suite::Args),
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
