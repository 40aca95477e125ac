//! Files of many queries on one map: Moving AI scenarios, and lists of four numbers.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::Note;
use super::error::{Position, ReadError, Result, counted, quoted};
use super::text::{Text, words};
use crate::{Coords, Grid};

const MAX_QUERIES: usize = 1 << 24;
const MAX_FIELDS: usize = 64;

/// The queries in a file, in order.
///
/// The file is a Moving AI `.scen`, or lines of four numbers under an optional header. A point that
/// is off the map or on a wall is kept, so that answers stay in step with lines.
///
/// ```
/// use dashgrid::format::QueryList;
/// use dashgrid::{Cell, Coords, Grid};
///
/// let grid = Grid::new(3, 4)?;
/// let list = QueryList::read("r1,c1,r2,c2\n1,1,3,4\n".as_bytes(), &grid, Coords::RowCol)?;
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
    /// The start, as written.
    pub start: [f64; 2],
    /// The goal, as written.
    pub goal: [f64; 2],
}

impl QueryList {
    /// Reads a file of queries on `grid`, whose points are in `coords` unless it is a scenario.
    /// The time and the memory are linear in the queries.
    ///
    /// # Errors
    /// The file cannot be read or is empty, a line is malformed, or a scenario is for a map of
    /// another size. The error names the file.
    pub fn open(path: impl AsRef<Path>, grid: &Grid, coords: Coords) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let list = File::open(path).map_err(ReadError::from);
        list.and_then(|file| Self::read(file, grid, coords)).map_err(|error| error.with_path(path))
    }

    /// Reads queries from `source`.
    ///
    /// # Errors
    /// As [`open`](Self::open), without the name.
    pub fn read(mut source: impl Read, grid: &Grid, coords: Coords) -> Result<Self, ReadError> {
        read(&mut Text::new(&mut source), grid, coords)
    }
}

fn read(text: &mut Text<&mut dyn Read>, grid: &Grid, coords: Coords) -> Result<QueryList> {
    if text.next_in_text()?.is_none() {
        return Err(text.unexpected("a scenario or lines of four numbers", None));
    }
    // Excel may name its separator on a line of its own.
    skip_line_if(text, |line| words(line).eq(["sep="]))?;
    let notes = Vec::from_iter(skip_line_if(text, is_header)?.then_some(Note::HeaderSkipped));

    let mut line = Line::default();
    let mut has_line = line.read(text)?;
    let is_scenario = has_line && line.is_version()?;
    if is_scenario {
        has_line = line.read(text)?;
    }

    let coords = if is_scenario { Coords::Xy } else { coords };
    let mut queries = Vec::new();
    while has_line {
        if queries.len() == MAX_QUERIES {
            return Err(text.over_limit(MAX_QUERIES, "queries"));
        }
        queries
            .try_reserve(1)
            .map_err(|_| text.over_limit(queries.len(), "queries: out of memory"))?;
        queries.push(if is_scenario { line.scenario(grid)? } else { line.four_numbers(coords)? });
        has_line = line.read(text)?;
    }
    Ok(QueryList { coords, queries, notes })
}

fn skip_line_if(text: &mut Text<impl Read>, test: fn(&str) -> bool) -> Result<bool> {
    let is_skipped = text.next_in_text()?.is_some() && test(&text.upcoming_line()?);
    if is_skipped {
        text.skip_title(&mut 0)?;
    }
    Ok(is_skipped)
}

/// Whether no field is a number. A name may hold one, as in `row 1,col 1,row 2,col 2`.
fn is_header(line: &str) -> bool {
    let fields = || line.split([',', ';', '\t']).filter(|field| words(field).next().is_some());
    if fields().count() >= 4 {
        !fields().any(|field| words(field).all(resembles_number))
    } else {
        !words(line).any(resembles_number)
    }
}

/// True of `(3` too: a query in a form that is not read must be reported, not skipped.
fn resembles_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
        || word.contains(char::is_numeric) && !word.contains(char::is_alphabetic)
}

/// The fields of one line.
#[derive(Default)]
struct Line {
    text: String,
    /// Where each field is in `text`, and in the file.
    fields: Vec<(Range<usize>, Position)>,
}

impl Line {
    /// Replaces this with the next line that is not blank, if there is one.
    fn read(&mut self, text: &mut Text<impl Read>) -> Result<bool> {
        self.text.clear();
        self.fields.clear();
        let mut has_field = text.next_in_text()?.is_some();
        while has_field {
            if self.fields.len() == MAX_FIELDS {
                return Err(text.over_limit(MAX_FIELDS, "fields in a line"));
            }
            let word = text.word()?;
            let start = self.text.len();
            // Word processors write a true minus sign.
            self.text.extend(word.text.chars().map(|c| if c == '−' { '-' } else { c }));
            self.fields.push((start..self.text.len(), word.at));
            has_field = text.gap_to_next_field()?.is_some();
        }
        Ok(!self.fields.is_empty())
    }

    fn field(&self, index: usize) -> &str {
        &self.text[self.fields[index].0.clone()]
    }

    fn position(&self, index: usize) -> Position {
        self.fields[index].1
    }

    fn is_version(&self) -> Result<bool> {
        if self.fields.len() != 2 || !self.field(0).eq_ignore_ascii_case("version") {
            Ok(false)
        } else if self.field(1).parse() == Ok(1.0) {
            Ok(true)
        } else {
            Err(self.is_not(1, "scenario version 1"))
        }
    }

    fn four_numbers(&self, coords: Coords) -> Result<ListedQuery> {
        match self.fields.len() {
            4 => self.query(0, coords),
            5..=8 if matches!(coords, Coords::Metres(_)) => {
                Err(self.miscounted(4, "4 numbers (a decimal comma is not read)"))
            }
            count => Err(self.miscounted(count.min(5) - 1, "4 numbers (a start and a goal)")),
        }
    }

    /// Fields are counted from the right, because the map's name may hold spaces.
    fn scenario(&self, grid: &Grid) -> Result<ListedQuery> {
        const FIELDS: &str = "9 fields (bucket, map, width, height, x, y, x, y, length)";
        let count = self.fields.len();
        if count < 9 {
            return Err(self.miscounted(count - 1, FIELDS));
        }
        self.number(0, Coords::Xy)?;
        let first = count - 7;
        let (width, height) =
            (self.number(first, Coords::Xy)?, self.number(first + 1, Coords::Xy)?);
        if (width, height) != (grid.cols() as f64, grid.rows() as f64) {
            let message = format!(
                "the scenario is for a map of another size: expected width {} and height {}, \
                 found width {width} and height {height}",
                grid.cols(),
                grid.rows(),
            );
            return Err(ReadError::malformed(self.position(first), message));
        }
        if self.field(count - 1).parse::<f64>().is_err() {
            return Err(self.is_not(count - 1, "the optimal length"));
        }
        self.query(first + 2, Coords::Xy)
    }

    fn query(&self, first: usize, coords: Coords) -> Result<ListedQuery> {
        let point = |i| Ok::<_, ReadError>([self.number(i, coords)?, self.number(i + 1, coords)?]);
        Ok(ListedQuery {
            line: self.position(0).line,
            start: point(first)?,
            goal: point(first + 2)?,
        })
    }

    fn number(&self, index: usize, coords: Coords) -> Result<f64> {
        let counts_cells = !matches!(coords, Coords::Metres(_));
        match self.field(index).parse::<f64>() {
            Ok(number) if number.is_finite() && !(counts_cells && number.fract() != 0.0) => {
                Ok(number)
            }
            _ => Err(self.is_not(index, if counts_cells { "a whole number" } else { "a number" })),
        }
    }

    fn is_not(&self, index: usize, expected: &str) -> ReadError {
        ReadError::expected(self.position(index), expected, quoted(self.field(index)))
    }

    fn miscounted(&self, index: usize, expected: &str) -> ReadError {
        ReadError::expected(self.position(index), expected, counted(self.fields.len(), "field"))
    }
}
