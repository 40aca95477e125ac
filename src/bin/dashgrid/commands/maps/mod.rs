use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {}
    }
}
