//! `dashgrid suite`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Judge;
use crate::coach::package::Package;
use crate::exit::{Exit, Failure};
use crate::messages::{self, shown};
use crate::process::interrupt;

/// The package is written here first, so that a run that is killed leaves no half of one.
const UNFINISHED: &str = ".dashgrid-unfinished";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dashgrid suite straightmoves --problem cf877d")]
pub(crate) struct Args {
    /// A new or empty folder. Kattis allows only a to z and 0 to 9 in its name
    dir: PathBuf,
    #[command(flatten)]
    judge: Judge,
}

pub(super) fn run(Args { dir, judge: Judge { problem } }: Args) -> Result<Exit, Failure> {
    if dir.is_file() {
        return Err(Failure::at(&dir, "expected a folder, found a file"));
    }
    let failure = |error| Failure::at(&dir, error);
    let mut entries =
        fs::create_dir_all(&dir).and_then(|()| fs::read_dir(&dir)).map_err(failure)?;
    if entries.any(|entry| !entry.is_ok_and(|entry| entry.file_name() == UNFINISHED)) {
        return Err(Failure::at(&dir, "the folder is not empty"));
    }
    let package = Package::new(problem);

    interrupt::defer().map_err(Failure::new)?;
    let unfinished = dir.join(UNFINISHED);
    // It is not there, unless an earlier run was killed.
    let _ = fs::remove_dir_all(&unfinished);
    let written = write(&package, &unfinished).and_then(|()| move_contents(&unfinished, &dir));
    let tidied = fs::remove_dir_all(&unfinished);
    interrupt::reraise().map_err(Failure::new)?;
    written.and(tidied).map_err(failure)?;

    if !fs::canonicalize(&dir).is_ok_and(|dir| is_kattis_name(&dir)) {
        messages::note("Kattis allows only a to z and 0 to 9 in the name of a package's folder");
    }
    let (Package { samples, secret, .. }, place) = (package, shown(&dir));
    writeln!(
        io::stdout(),
        "Wrote a package with {samples} samples and {secret} secret tests to {place}"
    )
    .map_err(Failure::output)?;
    Ok(Exit::Done)
}

fn write(package: &Package, folder: &Path) -> io::Result<()> {
    for (name, content) in &package.files {
        interrupt::check().map_err(io::Error::other)?;
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(())
}

fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    let entries = fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), to.join(entry.file_name())))
}

fn is_kattis_name(dir: &Path) -> bool {
    let name = dir.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
