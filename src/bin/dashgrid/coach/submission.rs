//! Finds the programs that the command line names.

use std::fs::{self, File};
use std::io::{self, Read};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::exit::Failure;
use crate::messages;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

/// A program to check.
#[derive(Debug)]
pub struct Submission {
    pub path: PathBuf,
    /// `None` for an executable.
    pub language: Option<Language>,
}

const NOT_A_PROGRAM: &str = "neither C, C++, Rust, Java or Python source, nor executable here";

/// The files among `paths`, and the programs directly inside the folders, in order of name.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Submission>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        let failure = |error: io::Error| Failure::at(path, error);
        if !fs::metadata(path).map_err(failure)?.is_dir() {
            found.push(recognise(path).ok_or_else(|| Failure::at(path, NOT_A_PROGRAM))?);
            continue;
        }
        let entries = fs::read_dir(path).map_err(failure)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>().map_err(failure)?;
        entries.sort();
        let before = found.len();
        for entry in entries {
            let hidden = entry.file_name().is_some_and(|n| n.as_encoded_bytes().starts_with(b"."));
            let reason = match recognise(&entry) {
                _ if hidden => "hidden",
                _ if entry.is_dir() => "a folder inside a folder",
                None => NOT_A_PROGRAM,
                Some(submission) => {
                    found.push(submission);
                    continue;
                }
            };
            messages::note(format_args!("skipped {}: {reason}", entry.display()));
        }
        if found.len() == before {
            return Err(Failure::at(path, "the folder holds no programs"));
        }
    }
    Ok(found)
}

fn recognise(path: &Path) -> Option<Submission> {
    let extension = path.extension().unwrap_or_default();
    let language = match extension.to_ascii_lowercase().to_str() {
        Some("c") if extension == "c" => Some(Language::C),
        Some("c" | "cpp" | "cc" | "cxx" | "c++") => Some(Language::Cpp),
        Some("rs") => Some(Language::Rust),
        Some("java") => Some(Language::Java),
        Some("py" | "py3") => Some(Language::Python),
        _ => None,
    };
    (path.is_file() && (language.is_some() || is_executable(path)))
        .then(|| Submission { path: path.to_owned(), language })
}

/// Goes by the first bytes too, since every file copied from a memory stick is marked executable.
/// What was built for another system, like a student's `.exe`, does not count.
fn is_executable(path: &Path) -> bool {
    const SIGNATURES: &[&[u8]] = if cfg!(windows) {
        &[b"MZ"]
    } else if cfg!(target_vendor = "apple") {
        &[b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"]
    } else {
        &[b"#!", b"\x7fELF"]
    };
    #[cfg(unix)]
    if !fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o111 != 0) {
        return false;
    }
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(8).read_to_end(&mut start)).is_ok()
        && SIGNATURES.iter().any(|signature| start.starts_with(signature))
}
