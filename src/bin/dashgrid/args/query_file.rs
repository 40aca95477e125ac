//! The flags that say how a list of queries or points is read, and the reading.

use std::io;
use std::path::Path;

use dashgrid::format::{ListOptions, ListedPoint, Note, PointList, QueryList};
use dashgrid::{Coords, Grid};

use super::{input_name, is_stdin};
use crate::exit::Failure;
use crate::{memory, messages};

#[derive(clap::Args)]
pub(crate) struct ListArgs {
    /// The list's columns that hold the coordinates, by header name or by number from 1
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,

    /// The list's first line is a header, even if it is numbers
    #[arg(long, overrides_with = "no_header")]
    header: bool,

    /// The list's first line is data
    #[arg(long)]
    no_header: bool,
}

impl ListArgs {
    /// Reads the queries at `path`, and prints the notes. A scenario has coordinates of its own.
    pub(crate) fn queries(
        &self,
        path: &Path,
        grid: &Grid,
        coords: Coords,
    ) -> Result<QueryList, Failure> {
        let list = memory::reading(|| {
            if is_stdin(path) {
                QueryList::read(io::stdin().lock(), grid, coords, &self.options())
            } else {
                QueryList::open(path, grid, coords, &self.options())
            }
        });
        let list = list.map_err(|error| error.with_path(input_name(path)))?;
        print_notes(path, &list.notes, "a start, then a goal", list.coords);
        Ok(list)
    }

    /// Reads the points at `path`, and prints the notes.
    pub(crate) fn points(&self, path: &Path, coords: Coords) -> Result<Vec<ListedPoint>, Failure> {
        let list = memory::reading(|| {
            if is_stdin(path) {
                PointList::read(io::stdin().lock(), coords, &self.options())
            } else {
                PointList::open(path, coords, &self.options())
            }
        });
        let list = list.map_err(|error| error.with_path(input_name(path)))?;
        print_notes(path, &list.notes, "a point", coords);
        Ok(list.points)
    }

    fn options(&self) -> ListOptions {
        let header = (self.header || self.no_header).then_some(self.header);
        ListOptions { columns: self.columns.clone(), header }
    }
}

fn print_notes(path: &Path, notes: &[Note], line: &str, coords: Coords) {
    for note in notes {
        let mut words = messages::flags(&note.message());
        if matches!(note, Note::HeaderSkipped | Note::IndexSkipped) {
            words += &format!("; a line is {line} ({})", coords.description());
        }
        messages::note(format_args!("{}: {words}", input_name(path).display()));
    }
}
