//! Reads and writes contest cases: Codeforces 877D, Baekjoon 16930 and AtCoder ABC170 F.

use std::io::{self, Read, Write};
use std::iter::FusedIterator;

use super::error::{Position, ReadError, Result, counted};
use super::note::Note;
use super::text::rows::{self, Alphabet, Size};
use super::text::{Cursor, Decoded, Text, is_letter};
use crate::{Cell, Endpoint, Grid, Query, RunLimit};

/// One instance of the contest problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Case {
    /// The map.
    pub grid: Grid,
    /// The most cells that one move runs.
    pub run_limit: RunLimit,
    /// Where the route begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
}

/// The order of a case's parts, and its wall character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// `n m k`, rows of `.` and `#`, then the endpoints. Baekjoon's is the same.
    #[default]
    Codeforces,
    /// `n m k`, the endpoints, then rows of `.` and `@`.
    AtCoder,
}

impl Case {
    /// A case from its parts. The endpoints are checked when it is solved.
    pub fn new(grid: Grid, run_limit: RunLimit, start: Cell, goal: Cell) -> Self {
        Self { grid, run_limit, start, goal }
    }

    /// The question that the case asks of its grid.
    pub fn query(&self) -> Query {
        Query::between(self.start, self.goal).with_run_limit(self.run_limit)
    }

    /// Writes the case exactly as a judge would, a line at a time.
    ///
    /// ```
    /// use dashgrid::format::{Case, Layout};
    /// use dashgrid::{Cell, RunLimit};
    ///
    /// let case = Case::new("..#".parse()?, RunLimit::ONE, Cell::new(0, 0), Cell::new(0, 1));
    /// let mut text = Vec::new();
    /// case.write(&mut text, Layout::AtCoder)?;
    /// assert_eq!(text, b"1 3 1\n1 1 1 2\n..@\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, mut out: impl Write, layout: Layout) -> io::Result<()> {
        let Self { grid, run_limit, start, goal } = self;
        let [a, b, c, d] = [start.row, start.col, goal.row, goal.col].map(|n| n.saturating_add(1));
        let header = format!("{} {} {}\n", grid.rows(), grid.cols(), run_limit.get());
        let endpoints = format!("{a} {b} {c} {d}\n");
        let (above, wall, below) = match layout {
            Layout::Codeforces => (header, b'#', endpoints),
            Layout::AtCoder => (header + &endpoints, b'@', String::new()),
        };
        out.write_all(above.as_bytes())?;
        let mut line = vec![b'\n'; grid.cols() + 1];
        for row in 0..grid.rows() {
            for (col, symbol) in line[..grid.cols()].iter_mut().enumerate() {
                *symbol = if grid.is_open(Cell::new(row, col)) { b'.' } else { wall };
            }
            out.write_all(&line)?;
        }
        out.write_all(below.as_bytes())
    }
}

/// Reads contest cases, in either [`Layout`], until the input ends.
///
/// It does its own buffering, takes time linear in the input, and holds one case at a time. A case
/// is yielded as soon as its last line has ended. Its endpoints are open cells of its grid.
///
/// An input without a case is an error. After an error, the iterator ends.
///
/// ```
/// use dashgrid::Cell;
/// use dashgrid::format::CaseReader;
///
/// let input = "2 3 5\n..#\n...\n1 1 2 3\n";
/// let cases = CaseReader::new(input.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(cases[0].goal, Cell::new(1, 2));
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct CaseReader<R> {
    text: Cursor<Decoded<R>>,
    notes: Vec<Note>,
    stage: Stage,
}

#[derive(Debug, PartialEq, Eq)]
enum Stage {
    BeforeFirst,
    BetweenCases,
    Failed,
}

impl<R: Read> CaseReader<R> {
    /// A reader of the cases in `source`, which is not touched yet.
    pub fn new(source: R) -> Self {
        Self { text: Cursor::new(source), notes: Vec::new(), stage: Stage::BeforeFirst }
    }

    /// Remarks on what has been read so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn read(&mut self) -> Result<Option<Case>> {
        if self.stage == Stage::BeforeFirst {
            self.notes.extend(skip_titles(&mut self.text)?);
        } else if !has_another_case(&mut self.text)? {
            return Ok(None);
        }
        read_case(&mut self.text, [OwnEnds::Open; 2]).map(Some)
    }
}

impl<R: Read> Iterator for CaseReader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stage == Stage::Failed {
            return None;
        }
        let case = self.read();
        self.stage = if case.is_ok() { Stage::BetweenCases } else { Stage::Failed };
        case.transpose()
    }
}

impl<R: Read> FusedIterator for CaseReader<R> {}

pub(super) struct Symbols;

impl Alphabet for Symbols {
    const CELL: &str = "`.`, `#` or `@`";

    #[inline]
    fn is_cell(byte: u8) -> bool {
        (byte == b'.') | (byte == b'#') | (byte == b'@')
    }

    #[inline]
    fn is_open(byte: u8) -> bool {
        byte == b'.'
    }
}

pub(super) fn skip_titles(text: &mut Text) -> Result<Option<Note>> {
    text.skip_titles(|_, first| Ok(is_letter(first))).map(Note::titles)
}

pub(super) fn has_another_case(text: &mut Text) -> Result<bool> {
    const EXPECTED: &str = "another case or the end of the input";
    match text.next_in_text()? {
        Some(c) if Symbols::holds(c) => {
            Err(ReadError::expected(text.position(), EXPECTED, "one row too many"))
        }
        Some(c) if is_letter(c) => {
            Err(text.word()?.is_not(format_args!("{EXPECTED} (titles go above the first case)")))
        }
        next => Ok(next.is_some()),
    }
}

/// What becomes of the starts, or the goals, that a map's file holds. Each asks less of them than
/// the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OwnEnds {
    /// They must be open cells.
    #[default]
    Open,
    /// They may be walls, for a query that has [blocked ends](crate::Query::with_blocked_ends) or
    /// takes the [nearest](crate::Query::with_nearest) cell.
    OpenOrWall,
    /// They are left out, for a caller that has its own. They may then be off the grid.
    Ignored,
}

/// `rules` are for the start and for the goal.
pub(super) fn read_case(text: &mut Text, rules: [OwnEnds; 2]) -> Result<Case> {
    if text.next_in_text()?.is_none() {
        return Err(text.unexpected("a case that starts with `rows columns k`", None));
    }
    let rows = text.whole_number("the number of rows")?;
    let size = Size::new(rows, text.whole_number("the number of columns")?)?;
    let (cells, at) = text.whole_number("the run limit k")?;
    let run_limit = RunLimit::new(cells)
        .map_err(|_| ReadError::expected(at, "a run limit k of at least 1", cells))?;

    let (grid, ends) = if text.next_in_text()?.is_some_and(|c| c.is_ascii_digit()) {
        let ends = read_endpoints(text, size, rules)?;
        (rows::read::<Symbols>(text, size)?, ends)
    } else {
        let grid = rows::read::<Symbols>(text, size)?;
        if text.next_in_text()?.is_some_and(Symbols::holds) {
            let expected = format!("the endpoints after {}", counted(size.rows, "row"));
            return Err(ReadError::expected(text.position(), expected, "another row"));
        }
        (grid, read_endpoints(text, size, rules)?)
    };
    check_open(&grid, &ends)?;
    Ok(Case::new(grid, run_limit, ends[0].cell, ends[1].cell))
}

fn check_open(grid: &Grid, ends: &[WrittenEnd]) -> Result<()> {
    let is_refused = |end: &&WrittenEnd| end.rule == OwnEnds::Open && !grid.is_open(end.cell);
    let Some(WrittenEnd { endpoint, cell, at, .. }) = ends.iter().find(is_refused) else {
        return Ok(());
    };
    let found = format!("a wall at row {}, column {}", cell.row + 1, cell.col + 1);
    Err(ReadError::expected(*at, format!("the {endpoint} on an open cell"), found))
}

/// An endpoint, and where the text gave it.
struct WrittenEnd {
    endpoint: Endpoint,
    rule: OwnEnds,
    cell: Cell,
    at: Position,
}

fn read_endpoints(text: &mut Text, size: Size, rules: [OwnEnds; 2]) -> Result<[WrittenEnd; 2]> {
    let mut read = |endpoint, rule| read_end(text, endpoint, size, rule);
    let ends = [read(Endpoint::Start, rules[0])?, read(Endpoint::Goal, rules[1])?];
    text.end_line("the goal")?;
    Ok(ends)
}

fn read_end(text: &mut Text, endpoint: Endpoint, size: Size, rule: OwnEnds) -> Result<WrittenEnd> {
    let (row, at) = text.whole_number(format_args!("the {endpoint}'s row"))?;
    let (col, _) = text.whole_number(format_args!("the {endpoint}'s column"))?;
    let Size { rows, cols } = size;
    let fits = |row, col| (1..=rows as u64).contains(&row) && (1..=cols as u64).contains(&col);
    if fits(row, col) || rule == OwnEnds::Ignored {
        let [row, col] = [row, col].map(|number| number.saturating_sub(1) as usize);
        return Ok(WrittenEnd { endpoint, rule, cell: Cell::new(row, col), at });
    }
    let hint = if fits(col, row) {
        "; swapped, the pair would fit (the row comes first)"
    } else if row == 0 || col == 0 {
        "; rows and columns count from 1"
    } else {
        ""
    };
    let message = format!(
        "the {endpoint} is outside the grid: expected a row from 1 to {rows} and a column from 1 \
         to {cols}, found row {row}, column {col}{hint}"
    );
    Err(ReadError::malformed(message).at(at))
}
