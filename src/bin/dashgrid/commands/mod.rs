//! One file for each command.

mod completions;
mod contest;
mod maps;
mod solve;

use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    #[command(flatten)]
    Maps(maps::Command),
    #[command(flatten)]
    Contest(contest::Command),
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
