//! `dashgrid completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::exit::{Exit, Failure};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(dashgrid completions bash)")]
pub(crate) struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dashgrid", &mut script);
    io::stdout().write_all(&script).map_err(Failure::output)?;
    Ok(Exit::Done)
}
