//! Plain-text maps: rows of `.`, `#` and `@`, or of `0` and `1`, with optional `S` and `G`.

use std::io::Read;
use std::str::FromStr;

use super::error::{Position, ReadError, Result, counted};
use super::map::cannot_invert;
use super::rows::{Alphabet, wrong_length};
use super::text::{Gap, Text, is_blank, is_letter, is_line_end, is_separator, words};
use super::{Map, MapFormat, Note, contest};
use crate::grid::builder::GridBuilder;
use crate::{Cell, Coords, Grid};

const MAX_MARKS: usize = 1 << 20;

/// Reads a plain-text map: rows of `.` (open) and `#` or `@` (wall), or of `0` (open) and `1`
/// (wall). `S` and `G` are open cells; [`Map`] keeps their places.
///
/// ```
/// let grid: dashgrid::Grid = "..#\n...".parse()?;
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(&mut Text::new(text.as_bytes()), false).map(|map| map.grid)
    }
}

pub(super) fn read(text: &mut Text<impl Read>, invert: bool) -> Result<Map> {
    let (start, mut titles, mut indent) = (text.position(), 0, Gap::default());
    // Titles are skipped one by one, because the delimiters that open the first row count.
    while let Some(first) = next_line(text, &mut indent)?
        && is_title(text, first)?
    {
        text.skip_title(&mut titles)?;
    }
    if text.peek()?.is_none() {
        const EXPECTED: &str = "a map (rows of `.` and `#`, or of `0` and `1`)";
        return Err(match titles {
            0 => text.unexpected(EXPECTED, None),
            _ => ReadError::expected(
                start,
                EXPECTED,
                format!("only {} of words", counted(titles, "line")),
            ),
        });
    }

    let mut rows = Rows { invert, ..Rows::default() };
    let first_indent = indent.delimiters;
    loop {
        rows.read_row(text)?;
        if next_line(text, &mut indent)?.is_none() {
            break;
        }
        if indent.delimiters != first_indent {
            let expected = "the row to start in the same field as the first row";
            return Err(ReadError::expected(text.position(), expected, "an empty field"));
        }
    }

    if invert && rows.style == Some(Style::Symbols) {
        return Err(cannot_invert("map of `.` and `#`"));
    }
    let Rows { grid, starts, goals, .. } = rows;
    let grid = grid.finish().map_err(|cause| ReadError::too_large(cause).at(text.position()))?;
    let notes = Vec::from_iter(Note::titles(titles));
    Ok(Map { starts, goals, notes, ..Map::new(grid, MapFormat::Text, Coords::RowCol) })
}

/// Whether the line that starts here, with `first`, is prose or a `# comment` rather than a row.
pub(super) fn is_title(text: &mut Text<impl Read>, first: char) -> Result<bool> {
    let line = text.upcoming_line()?;
    let is_comment = line.starts_with("# ") && line.contains(char::is_alphabetic);
    let is_quoted = line.strip_prefix('"').is_some_and(|rest| rest.starts_with(is_letter));
    Ok((is_letter(first) || is_comment || is_quoted) && !resembles_row(&line))
}

/// True of a row with a typing error or a `NaN` too, which must be reported: skipping it as a title
/// would shift the map by a line.
fn resembles_row(line: &str) -> bool {
    let is_table_with_digits = line.contains([',', ';'])
        && !line.trim_end().contains(is_blank)
        && words(line).any(|word| matches!(field_symbol(word), Some('0' | '1')));
    is_table_with_digits
        || mostly(words(line).map(|word| field_symbol(word).is_some()))
        || mostly(words(line).flat_map(str::chars).map(is_symbol))
}

fn mostly(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|yes| if yes { 1 } else { -1 }).sum::<i32>() > 0
}

fn is_symbol(c: char) -> bool {
    matches!(c, '.' | '#' | '@' | '0' | '1' | 'S' | 'G')
}

/// The symbol that a whole field stands for. Any spelling of the numbers 0 and 1 will do.
fn field_symbol(field: &str) -> Option<char> {
    match field.as_bytes() {
        &[byte] => Some(char::from(byte)).filter(|&c| is_symbol(c)),
        // `01` is two packed cells, not a number.
        bytes if bytes.iter().all(u8::is_ascii_digit) => None,
        _ => match field.parse::<f64>() {
            Ok(0.0) => Some('0'),
            Ok(1.0) => Some('1'),
            _ => None,
        },
    }
}

/// Skips to the first word of the next line that has one, noting the delimiters before it.
fn next_line(text: &mut Text<impl Read>, indent: &mut Gap) -> Result<Option<char>> {
    text.skip(|c| {
        if is_line_end(c) {
            *indent = Gap::default();
        }
        is_line_end(c) || indent.takes(c)
    })
}

/// A map keeps to the characters that it starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Symbols,
    Digits,
}

#[derive(Default)]
struct Rows {
    grid: GridBuilder,
    /// Known once the first row has ended.
    cols: Option<usize>,
    style: Option<Style>,
    invert: bool,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Rows {
    fn read_row(&mut self, text: &mut Text<impl Read>) -> Result<()> {
        let is_packed = match *text.upcoming()? {
            // A number such as 1.0 or 1e0.
            [b'0' | b'1', b'.' | b'e' | b'E', ..] => false,
            [first, second, ..] => {
                is_symbol(first.into()) && second.is_ascii_graphic() && !is_separator(second.into())
            }
            _ => false,
        };
        let end = if is_packed { self.read_packed(text)? } else { self.read_fields(text)? };
        let cols = *self.cols.get_or_insert(self.grid.row_len());
        if self.grid.row_len() < cols {
            return Err(wrong_length(end, cols, Some(self.grid.row_len())));
        }
        self.grid.end_row().map_err(|cause| ReadError::too_large(cause).at(end))
    }

    /// Reads a row of one character a cell, and gives the place where its cells end.
    fn read_packed(&mut self, text: &mut Text<impl Read>) -> Result<Position> {
        while let Some(c) = text.peek_in_line()?.filter(|&c| !is_separator(c)) {
            if !is_symbol(c) {
                return Err(text.unexpected(self.expected_cell(), Some(c)));
            }
            self.add(c, text.position())?;
            text.advance(c);
            self.add_run(text)?;
        }
        let end = text.position();
        if text.next_in_line()?.is_some() {
            let expected = "separators between all the cells of a row or between none";
            return Err(ReadError::expected(end, expected, "one after several cells"));
        }
        Ok(end)
    }

    /// Adds as many unmarked cells at once as the buffer holds and the row has room for.
    fn add_run(&mut self, text: &mut Text<impl Read>) -> Result<()> {
        let room = self.cols.map_or(usize::MAX, |cols| cols - self.grid.row_len());
        let (cells, open) = match self.style {
            None => return Ok(()),
            Some(Style::Symbols) => (text.run(room, contest::Symbols::is_cell), b'.'),
            Some(Style::Digits) => {
                let open = if self.invert { b'1' } else { b'0' };
                (text.run(room, |byte| (byte == b'0') | (byte == b'1')), open)
            }
        };
        let added = self.grid.extend(cells.iter().map(|&byte| byte == open));
        added.map_err(|cause| ReadError::too_large(cause).at(text.position()))
    }

    /// Reads a row of one field a cell, and gives the place where its cells end.
    fn read_fields(&mut self, text: &mut Text<impl Read>) -> Result<Position> {
        let mut first_gap = None;
        loop {
            let word = text.word()?;
            let symbol =
                field_symbol(word.text).ok_or_else(|| word.is_not(self.expected_cell()))?;
            self.add(symbol, word.at)?;
            let end = text.position();
            let Some(gap) = text.gap_to_next_field()? else { return Ok(end) };
            // Otherwise the decimal commas of `1,0;0,0` would double the cells.
            if *first_gap.get_or_insert(gap) != gap {
                let found = "a mixture (a decimal comma is not read)";
                return Err(ReadError::expected(end, "one kind of separator in a row", found));
            }
        }
    }

    fn add(&mut self, symbol: char, at: Position) -> Result<()> {
        if let Some(cols) = self.cols.filter(|&cols| self.grid.row_len() == cols) {
            return Err(wrong_length(at, cols, None));
        }
        let (style, open) = match symbol {
            'S' | 'G' => {
                self.mark(symbol).map_err(|error| error.at(at))?;
                (None, true)
            }
            '0' | '1' => (Some(Style::Digits), (symbol == '0') != self.invert),
            _ => (Some(Style::Symbols), symbol == '.'),
        };
        if let Some(style) = style
            && *self.style.get_or_insert(style) != style
        {
            return Err(ReadError::expected(at, self.expected_cell(), format_args!("`{symbol}`")));
        }
        self.grid.push(open).map_err(|cause| ReadError::too_large(cause).at(at))
    }

    fn mark(&mut self, symbol: char) -> Result<()> {
        let marks = if symbol == 'S' { &mut self.starts } else { &mut self.goals };
        if marks.len() == MAX_MARKS || marks.try_reserve(1).is_err() {
            let message = format!("found more than {} cells marked `{symbol}`", marks.len());
            return Err(ReadError::too_large(message));
        }
        marks.push(Cell::new(self.grid.rows(), self.grid.row_len()));
        Ok(())
    }

    fn expected_cell(&self) -> &'static str {
        match self.style {
            None => "a cell (`.`, `#`, `@`, `0`, `1`, `S` or `G`)",
            Some(Style::Symbols) => "a cell (`.`, `#`, `@`, `S` or `G`)",
            Some(Style::Digits) => "a cell (`0`, `1`, `S` or `G`)",
        }
    }
}
