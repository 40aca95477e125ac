//! The commands that work on a map, and what they share.

mod batch;
mod field;
mod json;
mod map_args;
mod people;
mod pictures;
mod point;
mod route;
mod save;
mod site;
mod sweeper;

use std::io::{self, BufWriter, StdoutLock, Write};

use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the best route across a map
    Route(route::Args),
    /// Count the fewest moves to every cell of a map
    Field(field::Args),
    /// Print the fewest moves for many queries on one map
    Batch(batch::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Route(args) => route::run(args),
            Self::Field(args) => field::run(args),
            Self::Batch(args) => batch::run(args),
        }
    }
}

/// Streams results to standard output.
fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)
}
