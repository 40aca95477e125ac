//! Rows of one character a cell, under a header that gave their size.

use super::cursor::Text;
use crate::format::error::{Position, ReadError, Result, counted};
use crate::grid::builder::{BuildError, GridBuilder};
use crate::{Grid, Message};

/// The characters that a format writes its cells in. Both tests should be free of branches.
pub(crate) trait Alphabet {
    /// What an error says was expected.
    const CELL: &str;

    /// What it adds, if there is a way to read other characters.
    fn hint() -> Option<Message> {
        None
    }

    fn is_cell(byte: u8) -> bool;

    /// Asked only of cells.
    fn is_open(byte: u8) -> bool;

    fn holds(c: char) -> bool {
        c.is_ascii() && Self::is_cell(c as u8)
    }
}

/// A size that a grid may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

impl Size {
    /// Checks the numbers of rows and columns, each given with its place in the header.
    pub(crate) fn new(rows: (u64, Position), cols: (u64, Position)) -> Result<Self> {
        for ((count, at), unit) in [(rows, "row"), (cols, "column")] {
            if count == 0 {
                return Err(ReadError::expected(at, format_args!("at least 1 {unit}"), 0));
            }
        }
        let side = |count| usize::try_from(count).unwrap_or(usize::MAX);
        let size = Self { rows: side(rows.0), cols: side(cols.0) };
        match Grid::checked_tiling(size.rows, size.cols) {
            Ok(_) => Ok(size),
            Err(error) => Err(ReadError::too_large(error).at(rows.1.min(cols.1))),
        }
    }
}

/// Reads the rows, and stops at the end of the last one's line.
pub(crate) fn read<A: Alphabet>(text: &mut Text, size: Size) -> Result<Grid> {
    let mut grid = GridBuilder::expecting(size.rows);
    while grid.rows() < size.rows {
        let first = text.next_in_text()?;
        if first.is_none_or(|c| c.is_ascii_digit()) {
            let row = format!("row {} of {}", grid.rows() + 1, size.rows);
            return Err(match first {
                None => text.unexpected(row, None),
                Some(_) => text.word()?.is_not(format_args!("{row}, made of {}", A::CELL)),
            });
        }
        read_row::<A>(text, size.cols, &mut grid)?;
        read_clean_rows::<A>(text, size, &mut grid)
            .map_err(|cause| ReadError::from(cause).at(text.position()))?;
    }
    grid.finish().map_err(|cause| ReadError::from(cause).at(text.position()))
}

/// The fast path: takes the rows that follow for as long as they are buffered and hold only cells.
#[inline]
fn read_clean_rows<A: Alphabet>(
    text: &mut Text,
    size: Size,
    grid: &mut GridBuilder,
) -> Result<(), BuildError> {
    while grid.rows() < size.rows
        && let Some(cells) = text.clean_line(size.cols, A::is_cell)
    {
        grid.extend(cells.iter().map(|&byte| A::is_open(byte)))?;
        grid.end_row()?;
    }
    Ok(())
}

/// Reads a row in any form.
fn read_row<A: Alphabet>(text: &mut Text, cols: usize, grid: &mut GridBuilder) -> Result<()> {
    // A separator, or the end of the buffer, starts another turn.
    loop {
        let cells = text.take_while(cols - grid.row_len(), A::is_cell);
        grid.extend(cells.iter().map(|&byte| A::is_open(byte)))
            .map_err(|cause| ReadError::from(cause).at(text.position()))?;
        let at = text.position();
        let is_full = grid.row_len() == cols;
        match text.next_in_line()? {
            None if is_full => {
                return grid.end_row().map_err(|cause| ReadError::from(cause).at(at));
            }
            None => return Err(wrong_length(at, cols, Some(grid.row_len()))),
            Some(c) if !A::holds(c) => {
                let error = text.unexpected(format_args!("a cell ({})", A::CELL), Some(c));
                return Err(A::hint().into_iter().fold(error, ReadError::with_hint));
            }
            Some(_) if is_full => return Err(wrong_length(text.position(), cols, None)),
            Some(_) => {}
        }
    }
}

/// The error for a row that ends after `found` cells, or that runs on.
#[cold]
pub(crate) fn wrong_length(at: Position, cols: usize, found: Option<usize>) -> ReadError {
    let found = found.map_or("a longer one".into(), |cells| format!("only {cells}"));
    ReadError::expected(at, format_args!("a row of {}", counted(cols, "cell")), found)
}
