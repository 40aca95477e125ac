//! `dashgrid suite`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Judge;
use crate::coach::problem::Problem;
use crate::coach::suite::Test;
use crate::coach::{cases, suite};
use crate::exit::{Exit, Failure};
use crate::messages::printable;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dashgrid suite energy-drinks --problem cf877d")]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    judge: Judge,
}

pub fn run(Args { dir, judge: Judge { problem } }: Args) -> Result<Exit, Failure> {
    if dir.is_file() {
        return Err(Failure::at(&dir, "expected a folder, found a file"));
    }
    let mut entries = fs::create_dir_all(&dir)
        .and_then(|()| fs::read_dir(&dir))
        .map_err(|error| Failure::at(&dir, error))?;
    if entries.next().is_some() {
        return Err(Failure::at(&dir, "the folder is not empty"));
    }
    let data = dir.join("data");
    let (samples, secret) = (suite::samples(problem), suite::secret(problem));
    write_group(&data.join("sample"), &samples, problem)?;
    write_group(&data.join("secret"), &secret, problem)?;

    let (samples, secret) = (samples.len(), secret.len());
    let place = printable(&data.to_string_lossy());
    writeln!(io::stdout(), "Wrote {samples} samples and {secret} secret tests to {place}")
        .map_err(Failure::output)?;
    Ok(Exit::Done)
}

fn write_group(folder: &Path, tests: &[Test], problem: Problem) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::at(folder, error))?;
    for (number, Test { name, purpose, case }) in (1..).zip(tests) {
        for (extension, content) in [
            ("in", problem.input(case)),
            ("ans", format!("{}\n", cases::answer(case)).into()),
            ("desc", format!("{purpose}\n").into()),
        ] {
            let path = folder.join(format!("{number:02}-{name}.{extension}"));
            fs::write(&path, content).map_err(|error| Failure::at(&path, error))?;
        }
    }
    Ok(())
}
