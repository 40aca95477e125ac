//! Plain-text maps: tables, rows of known symbols, drawings under a legend, and printed lists.

mod drawing;
mod layout;
mod margins;
mod printed;
mod table;

use std::str::FromStr;

use super::key::{Key, Usual};
use super::loaded::Map;
use super::options::MapOptions;
use crate::Grid;
use crate::format::error::{ReadError, Result};
use crate::format::text::lines::{Lines, Splitter};
use crate::format::text::{Cursor, Text};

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
    match named.or_else(|| layout::splitter(&top, options)) {
        splitter @ Some(_) => table::read(lines, splitter, Key::of_values(options, Usual::Text)?),
        None if options.legend().is_none() => {
            table::read(lines, None, Key::of_characters(options, Usual::Text)?)
        }
        None => drawing::read(lines, Key::of_characters(options, Usual::Text)?),
    }
}
