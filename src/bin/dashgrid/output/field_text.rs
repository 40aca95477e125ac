//! A field as text for people.

use std::io::{self, Write};
use std::ops::Range;

use dashgrid::{Cell, Coords, CostField, MapView};

use super::words::{any_of, counted, length};

pub(crate) fn summary(out: &mut impl Write, view: &MapView, field: &CostField) -> io::Result<()> {
    let cells = counted(field.reached_count(), "cell");
    let starts = format!("{} ({})", any_of(view, field.starts()), view.coords().description());
    match field.as_moves() {
        Some(moves) => {
            let (most, k) = (counted(moves.deepest(), "move"), moves.run_limit());
            writeln!(out, "{cells} within {most} of {starts} at k = {k}")
        }
        None => {
            writeln!(
                out,
                "{cells} within a cost of {} from {starts}",
                length(view, field.highest())
            )
        }
    }
}

/// The moves or costs under their column's coordinate and beside their row's. `#` is a wall, and
/// `.` a cell out of reach.
pub(crate) fn table(out: &mut impl Write, view: &MapView, field: &CostField) -> io::Result<()> {
    let (coords, corner, down) = match view.coords() {
        Coords::RowCol | Coords::RowCol0 => (view.coords(), "row\\col", 0),
        // The rows of a turned map have no y of their own.
        Coords::Metres(frame) if frame.yaw() != 0.0 => (Coords::RowCol, "row\\col", 0),
        coords => (coords, "y\\x", 1),
    };
    let label = |cell, axis: usize| coords.point(cell, view.grid())[axis].to_string();
    let [rows, cols] = extent(field);
    let row_labels = || rows.clone().map(|row| label(Cell::new(row, 0), down));
    let col_labels = || cols.clone().map(|col| label(Cell::new(0, col), 1 - down));
    let margin = row_labels().map(|label| label.len()).fold(corner.len(), usize::max);
    let (value, decimals) = (|cost| view.ruler().cost(cost, field.rule()), decimals(view, field));
    let digits = format!("{:.decimals$}", value(field.highest())).len();
    let width = 1 + col_labels().map(|label| label.len()).fold(digits, usize::max);

    write!(out, "{corner:>margin$} |")?;
    col_labels().try_for_each(|label| write!(out, "{label:>width$}"))?;
    write!(out, "\n{:->margin$}-+", "")?;
    cols.clone().try_for_each(|_| write!(out, "{:->width$}", ""))?;
    for (row, label) in rows.clone().zip(row_labels()) {
        write!(out, "\n{label:>margin$} |")?;
        for cell in cols.clone().map(|col| Cell::new(row, col)) {
            match field.cost(cell).map(value) {
                // A whole number is printed several times as fast.
                Some(value) if decimals == 0 => write!(out, "{:>width$}", value.round() as u64)?,
                Some(value) => write!(out, "{value:>width$.decimals$}")?,
                None if view.grid().is_open(cell) => write!(out, "{:>width$}", '.')?,
                None => write!(out, "{:>width$}", '#')?,
            }
        }
    }
    writeln!(out)
}

/// The fewest decimals that show every cost to within a two-hundredth of a cell.
fn decimals(view: &MapView, field: &CostField) -> usize {
    const MOST: usize = 6;
    let is_enough = |&decimals: &usize| {
        let scale = 10_f64.powi(decimals as i32);
        let mut values = field.reached().map(|(_, cost)| view.ruler().cost(cost, field.rule()));
        values
            .all(|value| view.ruler().cells(value - (value * scale).round() / scale).abs() <= 0.005)
    };
    if field.as_moves().is_some() { 0 } else { (0..MOST).find(is_enough).unwrap_or(MOST) }
}

/// The rows and columns to print: all of a small map, and of a large one what is reached, with a
/// margin of one cell.
fn extent(field: &CostField) -> [Range<usize>; 2] {
    const LONGEST_WHOLE_SIDE: usize = 100;
    let sides = [field.rows(), field.cols()];
    if sides.iter().all(|&side| side <= LONGEST_WHOLE_SIDE) {
        return sides.map(|side| 0..side);
    }
    let (mut least, mut most) = (sides, [0; 2]);
    for (Cell { row, col }, _) in field.reached() {
        least = [least[0].min(row), least[1].min(col)];
        most = [most[0].max(row), most[1].max(col)];
    }
    [0, 1].map(|axis| least[axis].saturating_sub(1)..sides[axis].min(most[axis] + 2))
}
