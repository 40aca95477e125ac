//! Plain-text maps: tables, rows of known symbols, drawings under a legend, and printed lists.

mod drawing;
mod margins;
mod printed;
mod table;

use std::str::FromStr;

use super::key::{Key, Usual};
use super::loaded::Map;
use super::options::MapOptions;
use super::symbol::Symbol;
use crate::Grid;
use crate::format::error::{ReadError, Result};
use crate::format::text::lines::{Line, Lines, Splitter};
use crate::format::text::{Cursor, Text};
use margins::{SizeLine, is_hashed, is_prose};

/// Reads a plain-text map: rows of `.` (open) and `#` or `@` (wall), or of `0` (open) and `1`
/// (wall). `S`, `G` and `E` are open cells; [`Map`] keeps their places. Every line must be a row:
/// only [`Map`], which can tell of it, skips titles.
///
/// ```
/// let grid: dashgrid::Grid = "..#\n...".parse()?;
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let options = MapOptions { skip_rows: Some(0), ..MapOptions::new() };
        Ok(read(&mut Cursor::new(text.as_bytes()), &options)?.grid)
    }
}

pub(super) fn read(text: &mut Text, options: &MapOptions) -> Result<Map> {
    let mut lines = Lines::new(text, 4 * Grid::MAX_SIDE)?;
    let delimiter = lines.take_delimiter();
    let top = lines.filled_top();
    if let Some(start) = printed::Start::find(&top, options) {
        return printed::read(lines, start, options);
    }
    let named = delimiter.map(|delimiter| Splitter::new(Some(delimiter)));
    match named.or_else(|| splitter(&top, options)) {
        splitter @ Some(_) => table::read(lines, splitter, Key::of_values(options, Usual::Text)?),
        None if options.legend().is_none() => {
            table::read(lines, None, Key::of_characters(options, Usual::Text)?)
        }
        None => drawing::read(lines, Key::of_characters(options, Usual::Text)?),
    }
}

/// What divides the cells of a text with these first rows, unless each is one character.
fn splitter(top: &[&Line], options: &MapOptions) -> Option<Splitter> {
    let mut rows = Vec::from_iter(top.iter().map(|line| &*line.text));
    if !rows.iter().all(|row| is_prose(row, options)) {
        rows.retain(|row| !is_prose(row, options));
    }
    if rows.len() > 1 && SizeLine::sides(rows[0]).is_some() {
        rows.remove(0);
    }
    // These may be comments, so the others tell first.
    let hashed = Vec::from_iter(rows.extract_if(.., |row| is_hashed(row)));
    rows.extend(hashed);
    // A word, such as a label, `NA` or `5%`, is a field too, but no value.
    let is_word =
        |field: &str| field.contains(char::is_alphanumeric) && !field.contains(['.', '#']);
    let fields = |row: &str, delimiter| -> Option<Vec<Option<Symbol>>> {
        let splitter = Splitter::new(delimiter);
        let fields = splitter.fields(row).skip(options.skip_cols.unwrap_or(0));
        let field =
            |field| Symbol::of_field(field, true).map(Some).or(is_word(field).then_some(None));
        fields.filter(|field| !field.is_empty()).take(1 << 10).map(field).collect()
    };
    let is_free = |c| !options.lists().any(|list| list.contains(c) && !is_values(list, c));
    // Either of two rows will do, so that a fault in the other is reported as such. Rows of one
    // field tell nothing, unless all are so and it follows empty ones, as in a sheet.
    let first_divided = |&c: &char| {
        let count = |row: &&str| fields(row, Some(c)).map_or(0, |all| all.len());
        let mut telling = rows.iter().filter(|row| !row.contains(c) || count(row) != 1).peekable();
        let is_shifted = |row: &&str| row.starts_with(c) && !(c == '\t' && rows[0].starts_with(c));
        let is_sparse = telling.peek().is_none() && rows.iter().any(is_shifted);
        telling.take(2).position(|row| count(row) > 1).or(is_sparse.then_some(0))
    };
    let delimiters = Splitter::DELIMITERS.into_iter().filter(|&c| is_free(c));
    let delimiter = delimiters.filter(|c| first_divided(c).is_some()).min_by_key(first_divided);

    // Under a legend a blank may be a cell. It is not among numbers, nor where no two symbols touch
    // and the floor has a symbol of its own.
    let has_numbers = |row| {
        let values = Vec::from_iter(fields(row, None).into_iter().flatten().flatten());
        values.len() > 1 && values.iter().all(|value| matches!(value, Symbol::Number(_)))
    };
    let all_have = |count: fn(usize) -> bool| {
        rows.iter().all(|row| {
            fields(row, None).is_some_and(|all| count(all.len()) && !all.contains(&None))
        })
    };
    let has_floor =
        |row: &&str| options.legend().is_none() || row.contains(|c| matches!(c, '.' | '0'..='9'));
    // A column of numbers could be rows of digits, but not with `2.5`, `-1` or `TRUE` in it.
    let is_spelt =
        |row: &&str| row.trim().len() > 1 && row.contains(['.', '-', 'U', 'A', 'u', 'a']);
    let blanks_divide = || {
        rows.iter().take(2).copied().any(has_numbers)
            || all_have(|count| count > 1) && rows.iter().any(has_floor)
            || all_have(|count| count == 1) && rows.iter().any(is_spelt)
    };
    (delimiter.is_some() || is_free(' ') && blanks_divide()).then(|| Splitter::new(delimiter))
}

/// Whether `c` only stands between the values of a list, as in `1, 3` or `X,Y`.
fn is_values(list: &str, c: char) -> bool {
    let is_item = |item: &str| if c == ' ' { !item.trim().is_empty() } else { !item.is_empty() };
    matches!(c, ',' | ' ') && list.contains(',') && list.split(',').all(is_item)
}
