//! A field as a table of numbers, for spreadsheets and NumPy.

use std::io::{self, BufWriter, Write};

use crate::Field;

/// Writes a line for each row from the top: the moves to each cell, separated by commas, with -1
/// for a wall or an unreached cell. The writes are buffered.
///
/// ```
/// use dashgrid::{Cell, Grid, Query, Solver};
///
/// let grid: Grid = "..#\n...".parse()?;
/// let field = Solver::new().field(&grid, &Query::starting_at(Cell::new(0, 0)))?;
/// let mut csv = Vec::new();
/// dashgrid::format::write_csv(&field, &mut csv)?;
/// assert_eq!(csv, b"0,1,-1\n1,2,2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Those of `out`.
pub fn write_csv(field: &Field, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for row in 0..field.rows() {
        for (col, moves) in field.row(row).enumerate() {
            let separator = if col + 1 == field.cols() { '\n' } else { ',' };
            write!(out, "{}{separator}", signed(moves))?;
        }
    }
    out.flush()
}

/// Writes the numbers of [`write_csv`] as a NumPy `.npy` file: `int32`, of shape (rows, columns).
/// The writes are buffered.
///
/// # Errors
/// Those of `out`.
pub fn write_npy(field: &Field, out: impl Write) -> io::Result<()> {
    const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
    /// With the ten bytes before it, a multiple of 64 as the format asks, and room for any shape.
    const HEADER_BYTES: u16 = 118;
    let shape = (field.rows(), field.cols());
    let header = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': {shape:?}, }}");

    let mut out = BufWriter::new(out);
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&HEADER_BYTES.to_le_bytes())?;
    writeln!(out, "{header:0$}", usize::from(HEADER_BYTES) - 1)?;
    for moves in (0..field.rows()).flat_map(|row| field.row(row)) {
        out.write_all(&signed(moves).to_le_bytes())?;
    }
    out.flush()
}

/// A grid has at most 2³¹ cells, so its moves fit.
fn signed(moves: Option<u32>) -> i32 {
    moves.map_or(-1, u32::cast_signed)
}
