//! The `dashgrid` command: parse the arguments, dispatch, and map the outcome to an exit code.

mod args;
mod coach;
mod commands;
mod exit;
mod memory;
mod messages;
mod output;
mod process;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use exit::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  dashgrid solve case.txt                      the answer to a Codeforces 877D input
  dashgrid route map.txt --from 1,1 --to 9,9   the route with the fewest turns
  dashgrid check solution.cpp                  what is wrong with a solution

Exit codes: 0 done, 1 the answer is no, 2 bad usage or input.";

/// The fewest straight moves across a grid, where a move runs 1 to k open cells
#[derive(Parser)]
#[command(name = "dashgrid", bin_name = "dashgrid", version)]
#[command(after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let outcome = Cli::try_parse().map_or_else(print_usage, |cli| cli.command.run());
    let exit = match outcome {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Done,
        Err(Failure::Message(message)) => {
            messages::error(message);
            Exit::Bad
        }
    };
    exit.into()
}

/// Prints what clap says in place of running a command: help, the version, or a usage error.
fn print_usage(mut message: clap::Error) -> Result<Exit, Failure> {
    if message.use_stderr() {
        escape_arguments(&mut message);
        // There is nowhere left to report a failure to write here.
        let _ = message.print();
        return Ok(Exit::Bad);
    }
    message.print().and_then(|()| io::stdout().flush()).map_err(Failure::output)?;
    Ok(Exit::Done)
}

/// clap quotes what was typed as it is.
fn escape_arguments(error: &mut clap::Error) {
    let raw = Vec::from_iter(error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if text.contains(char::is_control) => {
            Some((kind, messages::printable(text)))
        }
        _ => None,
    }));
    for (kind, escaped) in raw {
        error.insert(kind, ContextValue::String(escaped));
        // The tips quote it again, amid escape sequences of their own.
        error.remove(ContextKind::Suggested);
    }
}
