//! The flags that several commands share, and the paths that may stand for standard input.

pub(crate) mod many;
pub(crate) mod map;
pub(crate) mod map_file;
mod options;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub(crate) fn input_name(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("<stdin>") } else { path }
}

pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}
