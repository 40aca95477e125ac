//! The flags that say how a list of queries or points is read and worked through.

use std::num::NonZeroUsize;
use std::path::Path;

use dashgrid::format::{ListOptions, Note, PointList, QueryList};
use dashgrid::{Batch, Cell, Coords, Endpoint, Indexing};

use super::map::{LoadedMap, Locator};
use super::options::named;
use super::{input_name, open};
use crate::exit::Failure;
use crate::{memory, messages};

#[derive(clap::Args)]
pub(crate) struct ManyArgs {
    /// The list's columns that hold the coordinates, by header name or by number from 1
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,

    /// The list's first line is a header, even if it is numbers
    #[arg(long, overrides_with = "no_header")]
    header: bool,

    /// The list's first line is data
    #[arg(long)]
    no_header: bool,

    /// The most threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// When to index the map first; the answers are the same
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = named::<Indexing>())]
    index: Indexing,
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1")
}

impl ManyArgs {
    /// Reads the queries at `path`, and prints the notes. A scenario has coordinates of its own.
    pub(crate) fn queries(&self, path: &Path, map: &LoadedMap) -> Result<QueryList, Failure> {
        let (grid, coords) = (map.view.grid(), map.view.coords());
        let list = memory::reading(|| QueryList::read(open(path)?, grid, coords, &self.options()));
        let list = list.map_err(|error| error.with_path(input_name(path)))?;
        print_notes(path, &list.notes, "a start, then a goal", list.coords);
        Ok(list)
    }

    /// Reads the points at `path`, prints the notes, and gives their cells.
    pub(crate) fn points(
        &self,
        path: &Path,
        map: &LoadedMap,
        endpoint: Endpoint,
    ) -> Result<Vec<Cell>, Failure> {
        let coords = map.view.coords();
        let list = memory::reading(|| PointList::read(open(path)?, coords, &self.options()));
        let list = list.map_err(|error| error.with_path(input_name(path)))?;
        print_notes(path, &list.notes, "a point", coords);
        let mut ends = Locator::new(map, path);
        let cells =
            list.points.iter().map(|it| ends.locate(Some(endpoint), it.point, Some(it.line)));
        cells.collect::<Result<_, _>>().map_err(Failure::new)
    }

    pub(crate) fn batch<'a>(&self, map: &'a LoadedMap) -> Batch<'a> {
        Batch::new(map.view.grid(), &map.query).with_threads(self.threads).with_indexing(self.index)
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
