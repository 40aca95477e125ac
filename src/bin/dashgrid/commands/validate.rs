//! `dashgrid validate`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Judge, conclude};
use crate::args::{input_name, open};
use crate::coach::validator::{self, MOST_BYTES};
use crate::exit::{Exit, Failure};
use crate::messages::{self, shown};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dashgrid validate --problem abc170f data/secret/*.in")]
pub(crate) struct Args {
    /// The inputs, where - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
}

pub(crate) fn run(Args { files, judge: Judge { problem } }: Args) -> Result<Exit, Failure> {
    let mut exit = Exit::Done;
    let mut valid = String::new();
    for path in files {
        let name = shown(input_name(&path));
        match read(&path).map(|input| validator::validate(&input, problem)) {
            Ok(Ok(())) => valid += &format!("{name}: valid\n"),
            Ok(Err(violation)) => {
                messages::error(format_args!("{name}:{violation}"));
                exit = exit.max(Exit::No);
            }
            Err(error) => {
                messages::error(format_args!("{name}: {error}"));
                exit = Exit::Bad;
            }
        }
    }
    conclude(io::stdout().write_all(valid.as_bytes()), exit)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut input = Vec::new();
    open(path)?.take(MOST_BYTES).read_to_end(&mut input)?;
    Ok(input)
}
