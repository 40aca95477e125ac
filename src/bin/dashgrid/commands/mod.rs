//! One file for each command.

mod completions;
mod contest;
mod maps;
mod solve;

use crate::exit::{Exit, Failure};

// Deferred, so that `solve` does not pay at start-up for building the other commands' flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the fewest moves for each contest case
    Solve(solve::Args),
    #[command(flatten)]
    Maps(maps::Command),
    #[command(flatten)]
    Contest(contest::Command),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Maps(command) => command.run(),
            Self::Contest(command) => command.run(),
            Self::Completions(args) => completions::run(args),
        }
    }
}
