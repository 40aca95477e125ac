//! Finds the programs that the command line names, and tells their languages.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::exit::Failure;
use crate::messages;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

/// How far below a class's folder a student's programs are looked for.
const MOST_DEPTH: usize = 8;

pub(crate) const NO_PROGRAMS: &str = "it holds no programs";

/// A program to check.
#[derive(Debug)]
pub(crate) struct Submission {
    pub(crate) path: PathBuf,
    /// The path below the class's folder, or else the file's name.
    pub(crate) name: PathBuf,
    /// `None` for an executable.
    pub(crate) language: Option<Language>,
}

impl Submission {
    /// The class's folder, or else the file's own.
    pub(crate) fn class(&self) -> &Path {
        self.path.ancestors().nth(self.name.components().count()).unwrap_or(&self.path)
    }

    /// The name of the student's folder, or else of the file without its extension.
    pub(crate) fn student(&self) -> &OsStr {
        let folder = self.name.parent().and_then(|folders| folders.iter().next());
        folder.or(self.name.file_stem()).unwrap_or_default()
    }
}

/// What was handed in, in order of name.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) programs: Vec<Submission>,
    /// The students' folders that hold none.
    pub(crate) empty_folders: Vec<PathBuf>,
}

/// The files among `paths`, and the programs in the folders.
pub(crate) fn find(paths: &[PathBuf]) -> Result<Found, Failure> {
    let mut found = Found::default();
    for path in paths {
        let failure = |error: io::Error| Failure::at(path, error);
        if !fs::metadata(path).map_err(failure)?.is_dir() {
            let folder = path.parent().unwrap_or(path);
            let program = recognise(path, folder);
            found.programs.push(program.ok_or_else(|| Failure::at(path, not_a_program()))?);
            continue;
        }
        let class = programs_in(path, path, 0, &mut found.empty_folders).map_err(failure)?;
        if class.is_empty() {
            return Err(Failure::at(path, "the folder holds no programs"));
        }
        found.programs.extend(class);
    }
    Ok(found)
}

/// The class's own folder gives its files and each student's folder. Those give the programs
/// nearest their top, since what lies below a program is its build output or its libraries.
fn programs_in(
    folder: &Path,
    class: &Path,
    depth: usize,
    empty_folders: &mut Vec<PathBuf>,
) -> io::Result<Vec<Submission>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    let has_program =
        entries.iter().any(|entry| !is_hidden(entry) && recognise(entry, class).is_some());
    let mut found = Vec::new();
    for entry in entries {
        let skip = |why: &str| messages::note(format_args!("skipped {}: {why}", entry.display()));
        if is_hidden(&entry) {
            skip("hidden");
        } else if !entry.is_dir() {
            match recognise(&entry, class) {
                Some(submission) => found.push(submission),
                None => skip(&not_a_program()),
            }
        } else if depth > 0 && (has_program || entry.is_symlink() || depth == MOST_DEPTH) {
            skip("a folder inside a student's folder");
        } else {
            match programs_in(&entry, class, depth + 1, empty_folders) {
                Ok(programs) if programs.is_empty() && depth == 0 => {
                    skip(NO_PROGRAMS);
                    empty_folders.push(entry);
                }
                Ok(programs) => found.extend(programs),
                Err(error) => skip(&error.to_string()),
            }
        }
    }
    Ok(found)
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn not_a_program() -> String {
    format!("neither C, C++, Rust, Java or Python source, nor executable here; {BUILD_IT_YOURSELF}")
}

fn recognise(path: &Path, class: &Path) -> Option<Submission> {
    let language = Language::of(path);
    let name = path.strip_prefix(class).unwrap_or(path).to_owned();
    (path.is_file() && (language.is_some() || is_executable(path))).then(|| Submission {
        path: path.to_owned(),
        name,
        language,
    })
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "rs")]
    Rust,
    Java,
    #[value(aliases = ["py", "python3"])]
    Python,
}

impl Language {
    /// Goes by the file's extension.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Some(match extension.to_ascii_lowercase().to_str()? {
            "c" if extension == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            _ => return None,
        })
    }
}

/// For a program in another language, or one that needs a library.
pub(crate) const BUILD_IT_YOURSELF: &str = "an executable that you have built, or an executable script that begins with #!, can be checked";
