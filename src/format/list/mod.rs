//! Lists of queries and of points: lines of numbers under an optional header.

mod header;
mod reader;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{ReadError, Result};
use super::note::Note;
use super::text::{Cursor, Text};
use crate::{Coords, Grid};
pub use reader::ListOptions;
use reader::{ListReader, Record};

/// The queries in a file, in order.
///
/// The file is a Moving AI `.scen`, or lines of four numbers under an optional header. A point that
/// is off the map or on a wall is kept, so that answers stay in step with lines.
///
/// ```
/// use dashgrid::format::{ListOptions, QueryList};
/// use dashgrid::{Cell, Coords, Grid};
///
/// let (text, grid) = ("r1,c1,r2,c2\n1,1,3,4\n", Grid::new(3, 4)?);
/// let list = QueryList::read(text.as_bytes(), &grid, Coords::RowCol, &ListOptions::default())?;
/// let query = list.queries[0];
/// assert_eq!((query.line, list.coords.cell(query.goal, &grid)?), (2, Cell::new(2, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryList {
    /// The convention of the points: [`Coords::Xy`] in a scenario, and otherwise the one asked for.
    pub coords: Coords,
    /// One for each line of data.
    pub queries: Vec<ListedQuery>,
    /// Notes to pass on to the user.
    pub notes: Vec<Note>,
}

/// One line of a [`QueryList`]. [`Coords::cell`] turns its points into cells, and can fail only
/// because one is outside the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListedQuery {
    /// The line of the file, from 1.
    pub line: u64,
    /// The start, in the order of the list's coordinates.
    pub start: [f64; 2],
    /// The goal, likewise.
    pub goal: [f64; 2],
}

/// The points in a file, in order: two numbers on a line, and otherwise written as a
/// [`QueryList`] is. A point that is off the map or on a wall is kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointList {
    /// One for each line of data.
    pub points: Vec<ListedPoint>,
    /// Notes to pass on to the user.
    pub notes: Vec<Note>,
}

/// One line of a [`PointList`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListedPoint {
    /// The line of the file, from 1.
    pub line: u64,
    /// The point, in the order of the coordinates asked for.
    pub point: [f64; 2],
}

impl QueryList {
    /// Reads a file of queries on `grid`, whose points are in `coords` unless it is a scenario.
    /// The time and the memory are linear in the queries.
    ///
    /// # Errors
    /// The file cannot be read or is empty, a line is malformed, the header or the options do not
    /// fit, or a scenario is for a map of another size. The error names the file.
    pub fn open(
        path: impl AsRef<Path>,
        grid: &Grid,
        coords: Coords,
        options: &ListOptions,
    ) -> Result<Self, ReadError> {
        with_file(path.as_ref(), |file| Self::read(file, grid, coords, options))
    }

    /// Reads queries from `source`.
    ///
    /// # Errors
    /// As [`open`](Self::open), without the name.
    pub fn read(
        source: impl Read,
        grid: &Grid,
        coords: Coords,
        options: &ListOptions,
    ) -> Result<Self, ReadError> {
        Self::in_text(&mut Cursor::new(source), grid, coords, options)
    }

    fn in_text(
        text: &mut Text,
        grid: &Grid,
        coords: Coords,
        options: &ListOptions,
    ) -> Result<Self> {
        let mut list = ListReader::<4>::new(text, coords, options, "a start and a goal")?;
        let is_scenario = options.columns.is_empty() && list.skip_first_if(is_version)?;
        let (queries, notes) = list.collect(|record, columns| {
            let [a, b, c, d] = match is_scenario {
                true => scenario(record, grid)?,
                false => columns.numbers(record, coords)?,
            };
            Ok(ListedQuery { line: record.line(), start: [a, b], goal: [c, d] })
        })?;
        Ok(Self { coords: if is_scenario { Coords::Xy } else { coords }, queries, notes })
    }
}

impl PointList {
    /// Reads a file of points in `coords`, in time and memory linear in their number.
    ///
    /// # Errors
    /// As [`QueryList::open`].
    pub fn open(
        path: impl AsRef<Path>,
        coords: Coords,
        options: &ListOptions,
    ) -> Result<Self, ReadError> {
        with_file(path.as_ref(), |file| Self::read(file, coords, options))
    }

    /// Reads points from `source`.
    ///
    /// # Errors
    /// As [`open`](Self::open), without the name.
    pub fn read(
        source: impl Read,
        coords: Coords,
        options: &ListOptions,
    ) -> Result<Self, ReadError> {
        Self::in_text(&mut Cursor::new(source), coords, options)
    }

    fn in_text(text: &mut Text, coords: Coords, options: &ListOptions) -> Result<Self> {
        let list = ListReader::<2>::new(text, coords, options, "a point")?;
        let (points, notes) = list.collect(|record, columns| {
            Ok(ListedPoint { line: record.line(), point: columns.numbers(record, coords)? })
        })?;
        Ok(Self { points, notes })
    }
}

/// Reads the file at `path`, and names it in any error.
fn with_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T>) -> Result<T> {
    File::open(path).map_err(ReadError::from).and_then(read).map_err(|error| error.with_path(path))
}

fn is_version(record: &Record) -> Result<bool> {
    match record.fields[..] {
        [word, version] if word.eq_ignore_ascii_case("version") => match version.parse() {
            Ok(1.0) => Ok(true),
            _ => Err(record.is_not(1, "scenario version 1")),
        },
        _ => Ok(false),
    }
}

/// Fields are counted from the right, because the map's name may hold spaces.
fn scenario(record: &Record, grid: &Grid) -> Result<[f64; 4]> {
    const FIELDS: &str = "9 fields (bucket, map, width, height, x, y, x, y, length)";
    let count = record.fields.len();
    if count < 9 {
        return Err(record.miscounted(count - 1, FIELDS));
    }
    let first = count - 7;
    let [_, width, height] = record.numbers([0, first, first + 1], Coords::Xy)?;
    if (width, height) != (grid.cols() as f64, grid.rows() as f64) {
        let message = format!(
            "the scenario is for a map of another size: expected width {} and height {}, \
             found width {width} and height {height}",
            grid.cols(),
            grid.rows(),
        );
        return Err(ReadError::malformed(message).at(record.position(first)));
    }
    if record.number(count - 1).is_none() {
        return Err(record.is_not(count - 1, "the optimal length"));
    }
    record.numbers([2, 3, 4, 5].map(|index| first + index), Coords::Xy)
}
