//! The arguments of every command that searches a map, and the map with them applied.

use std::mem::take;
use std::path::{Path, PathBuf};

use dashgrid::format::{MapFormat, OwnEnds};
use dashgrid::{Cell, End, Endpoint, MapView, Options, Point, Query, QueryError};

use super::input_name;
use super::map_file::MapFile;
use super::options::OptionFlags;
use crate::exit::Failure;
use crate::{memory, messages};

#[derive(clap::Args)]
pub(crate) struct MapArgs {
    /// A point that the route must pass; repeat it for several, in order
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    via: Vec<Point>,

    #[command(flatten)]
    flags: OptionFlags,

    #[command(flatten)]
    pub(crate) file: MapFile,
}

pub(crate) struct LoadedMap {
    /// What messages call the map.
    pub(crate) name: PathBuf,
    pub(crate) view: MapView,
    /// The way of moving and the limits, with the via points but no ends.
    pub(crate) query: Query,
    pub(crate) options: Options,
    /// The file's own.
    starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    format: MapFormat,
    /// Images and masks.
    other_files: Vec<PathBuf>,
}

impl MapArgs {
    pub(crate) fn options(&self) -> Options {
        self.flags.options()
    }

    /// `own` says what becomes of the file's starts and of its goals.
    pub(crate) fn load(
        &self,
        mut options: Options,
        mut own: [OwnEnds; 2],
    ) -> Result<LoadedMap, Failure> {
        if options.blocked_ends || options.beside {
            own = own.map(|ends| ends.max(OwnEnds::OpenOrWall));
        }
        let (mut map, other_files) = memory::reading(|| self.file.load(own))?;
        options.k = options.k.or(map.run_limit);
        let (starts, goals, format) = (take(&mut map.starts), take(&mut map.goals), map.format);
        let view = map.into_view(&options)?;
        let query = options.query(view.grid(), view.ruler())?;
        options
            .notes(view.grid(), view.ruler())
            .iter()
            .map(messages::flags)
            .for_each(messages::note);
        let name = self.file.name().to_owned();
        let map = LoadedMap { name, view, query, options, starts, goals, format, other_files };
        let via = map.locate_all(None, self.via.iter().copied())?;
        Ok(LoadedMap { query: map.query.with_via(via), ..map })
    }
}

/// Flags replace the file's starts or goals, which then need not be valid.
pub(crate) fn unless_given(given: &[Point], may_be_walls: bool) -> OwnEnds {
    match given {
        [] if may_be_walls => OwnEnds::OpenOrWall,
        [] => OwnEnds::Open,
        _ => OwnEnds::Ignored,
    }
}

impl LoadedMap {
    /// The files that the map was read from.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        [self.name.as_path()].into_iter().chain(self.other_files.iter().map(PathBuf::as_path))
    }

    /// The starts or the goals: those `given` by flags, or else the file's.
    pub(crate) fn ends(&self, endpoint: Endpoint, given: &[Point]) -> Result<Vec<Cell>, Failure> {
        let (marked, flag, letter) = match endpoint {
            Endpoint::Start => (&self.starts, "--from", 'S'),
            Endpoint::Goal => (&self.goals, "--to", 'G'),
        };
        if !given.is_empty() {
            return self.locate_all(Some(endpoint), given.iter().copied());
        } else if !marked.is_empty() {
            return self
                .locate_all(Some(endpoint), marked.iter().map(|&cell| self.view.point(cell)));
        }
        let coords = self.view.coords().description();
        let mut cause = format!("no {endpoint}: give {flag} A,B ({coords})");
        if self.format == MapFormat::Text {
            cause += &format!(", mark a cell {letter}, or give --{endpoint} a symbol in the map");
        }
        Err(Failure::at(&self.name, cause))
    }

    fn locate_all(
        &self,
        endpoint: Option<Endpoint>,
        points: impl Iterator<Item = Point>,
    ) -> Result<Vec<Cell>, Failure> {
        let mut locator = Locator::new(self, &self.name);
        let cells = points.map(|point| locator.locate(endpoint, point.0, None));
        cells.collect::<Result<_, _>>().map_err(Failure::new)
    }

    pub(crate) fn refusal(&self, error: QueryError) -> Failure {
        self.options.explain(error).into()
    }
}

/// Finds the cells of points from one file, and prints the first few notes on them. The rest are
/// counted when it is dropped: a file can hold a million ends.
pub(crate) struct Locator<'a> {
    map: &'a LoadedMap,
    file: &'a Path,
    notes: usize,
}

impl<'a> Locator<'a> {
    const MOST_NOTES: usize = 5;

    pub(crate) fn new(map: &'a LoadedMap, file: &'a Path) -> Self {
        Self { map, file: input_name(file), notes: 0 }
    }

    /// The cell of a point, or why it has none, with the file and any line.
    #[inline]
    pub(crate) fn locate(
        &mut self,
        endpoint: Option<Endpoint>,
        point: [f64; 2],
        line: Option<u64>,
    ) -> Result<Cell, String> {
        let placed = |message| {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            format!("{}{line}: {}", self.file.display(), messages::flags(&message))
        };
        let End { cell, note, .. } =
            self.map.view.locate(endpoint, point, &self.map.query).map_err(placed)?;
        self.notes += usize::from(note.is_some());
        if let Some(note) = note.filter(|_| self.notes <= Self::MOST_NOTES) {
            messages::note(placed(note));
        }
        Ok(cell)
    }
}

impl Drop for Locator<'_> {
    fn drop(&mut self) {
        if let Some(more @ 1..) = self.notes.checked_sub(Self::MOST_NOTES) {
            messages::note(format_args!("{}: and so for {more} more", self.file.display()));
        }
    }
}
