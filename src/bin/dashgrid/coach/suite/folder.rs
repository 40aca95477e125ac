//! A coach's own tests, or a student's saved inputs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dashgrid::format::CaseReader;

use super::Test;
use crate::coach::problem::Problem;
use crate::coach::submission;
use crate::exit::Failure;

/// The cases in a folder's `.in` files, in order of name, or those in one file. They are read as
/// `solve` reads them, and programs get them in the judge's exact layout.
pub(crate) fn read(path: &Path, problem: Problem) -> Result<Vec<Test>, Failure> {
    let files = inputs(path).map_err(|error| Failure::at(path, error))?;
    if files.is_empty() {
        return Err(Failure::at(path, "the folder holds no .in files"));
    }
    let mut tests = Vec::new();
    for path in &files {
        for case in CaseReader::new(File::open(path).map_err(|error| Failure::at(path, error))?) {
            let case = case.map_err(|error| Failure::new(error.with_path(path)))?;
            problem.check_case(&case).map_err(|rule| Failure::at(path, rule))?;
            tests.push(Test::new(&path.to_string_lossy(), case));
        }
    }
    Ok(tests)
}

fn inputs(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            && !submission::is_hidden(file)
    });
    files.sort();
    Ok(files)
}
