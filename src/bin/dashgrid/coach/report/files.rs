//! The files that `check` leaves for each program: its failing input, and a report to hand back.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use super::Entry;
use super::full::{self, Reader};
use crate::coach::problem::Problem;
use crate::coach::submission::Submission;
use crate::exit::Failure;
use crate::output::save::Drafts;

/// How a report begins. No other file is replaced by one.
const TITLE: &str = "Checked by dashgrid for ";

pub(crate) struct Files {
    problem: Problem,
    /// A temporary one is made only when there is something to save.
    inputs_folder: Option<PathBuf>,
    /// One for each submission, if they are wanted.
    reports: Vec<PathBuf>,
}

impl Files {
    /// Makes the folders at once, so that a bad choice is refused before any work.
    pub(crate) fn new(
        problem: Problem,
        inputs_folder: Option<PathBuf>,
        reports_folder: Option<&Path>,
        submissions: &[Submission],
    ) -> Result<Self, Failure> {
        for folder in inputs_folder.as_deref().into_iter().chain(reports_folder) {
            fs::create_dir_all(folder).map_err(|error| Failure::at(folder, error))?;
        }
        let reports = reports_folder.map_or(Vec::new(), |folder| report_paths(folder, submissions));
        let is_report = |path| fs::read(path).is_ok_and(|old| old.starts_with(TITLE.as_bytes()));
        match reports.iter().find(|&path| path.exists() && !is_report(path)) {
            Some(path) => {
                Err(Failure::at(path, "this is no report, and --reports would replace it"))
            }
            None => Ok(Self { problem, inputs_folder, reports }),
        }
    }

    /// Writes the files of the submission at `position`, and notes in `entry` where its input is.
    pub(crate) fn save(&mut self, position: usize, entry: &mut Entry) -> Result<(), Failure> {
        if let Some(rejection) = entry.rejection() {
            let input = self.problem.input(&rejection.failure.case);
            entry.input_file = Some(self.save_input(&entry.submission.name, &input)?);
        }
        let Some(path) = self.reports.get(position) else { return Ok(()) };
        let mut drafts = Drafts::default();
        drafts.write(path, &|out| {
            let mut report = format!("{TITLE}{}\n\n", self.problem).into_bytes();
            full::write(&mut report, entry, self.problem, Reader::Student)?;
            let report = anstream::adapter::strip_bytes(&report).into_vec();
            out.write_all(without_folders(&String::from_utf8_lossy(&report)).as_bytes())
        })?;
        drafts.publish()
    }

    /// Replaces no other input, even one from an earlier run.
    fn save_input(&mut self, program: &Path, input: &[u8]) -> Result<PathBuf, Failure> {
        let folder = match self.inputs_folder.take() {
            Some(folder) => folder,
            None => tempfile::Builder::new()
                .prefix("dashgrid-failures-")
                .tempdir()
                .map_err(|error| Failure::new(format!("cannot save the failing input: {error}")))?
                .keep(),
        };
        let folder = self.inputs_folder.insert(folder);
        // The name is safe to paste into a shell.
        let safe = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
        let name = program.to_string_lossy();
        let stem = name.trim_start_matches(['-', '.']).chars().take(60).map(safe).collect();
        for path in numbered(stem, "in").map(|name| folder.join(name)) {
            match File::create_new(&path).and_then(|mut file| file.write_all(input)) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(Failure::at(&path, error));
                }
                _ if path.is_file() && fs::read(&path).is_ok_and(|old| old == input) => {
                    return Ok(path);
                }
                _ => {}
            }
        }
        unreachable!("the names never end")
    }
}

/// Named after the student, or after the program where the student has several.
fn report_paths(folder: &Path, submissions: &[Submission]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let path = |own: &Submission| {
        let theirs = submissions.iter().filter(|other| other.student() == own.student());
        let stem = if theirs.count() == 1 { own.student() } else { own.name.as_os_str() };
        let mut names = numbered(stem.to_string_lossy().replace(is_separator, "_"), "txt");
        // Some file systems do not tell the cases apart.
        folder.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default())
    };
    submissions.iter().map(path).collect()
}

/// A file's name, and then the same with rising numbers.
fn numbered(stem: String, extension: &str) -> impl Iterator<Item = String> {
    (1..).map(move |copy| match copy {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{copy}.{extension}"),
    })
}

/// Cuts each absolute path down to its last name. Compilers and runtimes quote many.
fn without_folders(text: &str) -> String {
    let is_break = |c: char| c.is_whitespace() || "\"'`(<[=".contains(c);
    let cut = |word| {
        let path = Path::new(word);
        let name = path.file_name().filter(|_| path.is_absolute() && path.iter().count() > 2);
        name.and_then(|name| name.to_str()).unwrap_or(word)
    };
    text.split_inclusive(is_break).map(cut).collect()
}
