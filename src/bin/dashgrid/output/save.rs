//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use clap::builder::{PathBufValueParser, TypedValueParser};
use dashgrid::format::Table;
use tempfile::NamedTempFile;

use crate::exit::Failure;

/// Takes the name of a file to write, whose extension picks one of two kinds of content.
pub(crate) fn ending_in([a, b]: [&'static str; 2]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let is_known = has_extension(&path, a) || has_extension(&path, b);
        is_known.then_some(path).ok_or_else(|| format!("the name must end in .{a} or .{b}"))
    })
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Writes what a file is to hold.
type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Files written beside their destinations. They are deleted unless they are published. On Linux
/// they have no name until then, so not even a killed run leaves one behind.
#[derive(Default)]
pub(crate) struct Drafts {
    inputs: Vec<PathBuf>,
    written: Vec<(NamedTempFile<AtomicWriteFile>, PathBuf)>,
}

impl Drafts {
    /// Refuses to replace any of `inputs`.
    pub(crate) fn sparing<'a>(inputs: impl Iterator<Item = &'a Path>) -> Self {
        let inputs = inputs.filter_map(|input| input.canonicalize().ok()).collect();
        Self { inputs, written: Vec::new() }
    }

    pub(crate) fn write(&mut self, path: &Path, content: Content) -> Result<(), Failure> {
        self.draft(path, content).map_err(|error| cannot_write(path, error))
    }

    /// Writes `table` as a NumPy array or as CSV, as the extension says.
    pub(crate) fn write_table(&mut self, path: &Path, table: Table) -> Result<(), Failure> {
        let is_npy = has_extension(path, "npy");
        self.write(path, &|out| if is_npy { table.write_npy(out) } else { table.write_csv(out) })
    }

    /// Moves every draft into place.
    pub(crate) fn publish(self) -> Result<(), Failure> {
        self.written.into_iter().try_for_each(|(draft, path)| {
            let (file, name) = draft.into_parts();
            let published = file.commit().and_then(|()| Ok(name.persist(&path)?));
            published.map_err(|error| cannot_write(&path, error))
        })
    }

    fn draft(&mut self, path: &Path, content: Content) -> io::Result<()> {
        // Opening the old file changes nothing, and fails wherever writing to it would.
        let (destination, permissions) = match File::options().write(true).open(path) {
            Ok(mut old) => match old.metadata()? {
                about if about.is_file() => (path.canonicalize()?, Some(about.permissions())),
                // A pipe or a device has no content to protect, and must not be replaced.
                _ => return content(&mut old),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => (beyond_links(path), None),
            Err(error) => return Err(error),
        };
        if self.inputs.contains(&destination) {
            return Err(io::Error::other("it is a list or the map that is being read"));
        }
        let folder = destination.parent().unwrap_or(&destination);
        // Once it is caught, going over the limit on a file's size is an ordinary failed write.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        // By way of a short name, since `AtomicWriteFile` lengthens the one that it is given.
        let create = |path: &Path| AtomicWriteFile::open(path);
        let mut draft = tempfile::Builder::new().prefix(".dashgrid-").make_in(folder, create)?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        content(draft.as_file_mut())?;
        // Some file systems report a full disk only now.
        draft.as_file().sync_all()?;
        self.written.push((draft, destination));
        Ok(())
    }
}

/// Where a file created at `path` would be. A loop of links has already failed to open.
fn beyond_links(path: &Path) -> PathBuf {
    fs::read_link(path)
        .map_or_else(|_| path.to_owned(), |to| beyond_links(&path.with_file_name(to)))
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::NotFound => Failure::at(path, "cannot write it: its folder does not exist"),
        _ => Failure::at(path, format_args!("cannot write it: {error}")),
    }
}
