//! The folder where failing inputs are saved.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Entry;
use crate::coach::problem::Problem;
use crate::exit::Failure;

pub struct Archive {
    /// A temporary one is made only when there is something to save.
    folder: Option<PathBuf>,
    /// In lower case, which is all that some file systems tell apart.
    taken: HashSet<String>,
}

impl Archive {
    /// Makes a chosen folder at once, so that a bad choice is refused before any work.
    pub fn new(folder: Option<PathBuf>) -> Result<Self, Failure> {
        if let Some(folder) = &folder {
            fs::create_dir_all(folder).map_err(|error| Failure::at(folder, error))?;
        }
        Ok(Self { folder, taken: HashSet::new() })
    }

    /// Saves the input that the program failed, if any, and notes where in `entry`.
    pub fn save(&mut self, entry: &mut Entry, problem: Problem) -> Result<(), Failure> {
        let Some(rejection) = entry.rejection() else { return Ok(()) };
        let name = self.free_name(&entry.path);
        let path = self.folder()?.join(name);
        fs::write(&path, problem.input(&rejection.failure.case))
            .map_err(|error| Failure::at(&path, error))?;
        entry.input_file = Some(path);
        Ok(())
    }

    fn folder(&mut self) -> Result<&Path, Failure> {
        let folder = match self.folder.take() {
            Some(folder) => folder,
            None => tempfile::Builder::new()
                .prefix("dashgrid-failures-")
                .tempdir()
                .map_err(|error| Failure::new(format!("cannot save the failing input: {error}")))?
                .keep(),
        };
        Ok(self.folder.insert(folder))
    }

    /// The program's name, made safe to paste into a shell.
    fn free_name(&mut self, program: &Path) -> String {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let safe = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
        let stem: String = name.trim_start_matches(['-', '.']).chars().take(60).map(safe).collect();
        (1..)
            .map(|copy| if copy == 1 { format!("{stem}.in") } else { format!("{stem}-{copy}.in") })
            .find(|name| self.taken.insert(name.to_lowercase()))
            .expect("some number is free")
    }
}
