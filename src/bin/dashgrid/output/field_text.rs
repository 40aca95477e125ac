//! A field as text for people.

use std::io::{self, Write};
use std::ops::Range;

use dashgrid::{Cell, Coords, CostField, Direction, Flow, MapView};

use super::{any_of, counted, length};

/// A field toward the goals has no `starts`, and one from the starts no `goals`.
pub(crate) fn summary(
    out: &mut impl Write,
    view: &MapView,
    field: &CostField,
    [starts, goals]: [&[Cell]; 2],
) -> io::Result<()> {
    let (from, to) = (any_of(view, starts), any_of(view, goals));
    let (most, k) = match field.as_moves() {
        Some(moves) => (counted(moves.deepest(), "move"), format!(" at k = {}", moves.run_limit())),
        None => (format!("a cost of {}", length(view, field.highest())), String::new()),
    };
    let reach = match (starts, goals) {
        (_, []) if field.as_moves().is_some() => format!("within {most} of {from}"),
        (_, []) => format!("within {most} from {from}"),
        ([], _) => format!("within {most} to {to}"),
        _ => format!("on routes of up to {most} from {from} to {to}"),
    };
    let cells = counted(field.reached_count(), "cell");
    writeln!(out, "{cells} {reach} ({}){k}", view.coords().description())
}

/// The moves or costs under their column's coordinate and beside their row's. `#` is a wall, and
/// `.` a cell out of reach. With a `flow`, an arrow follows each number.
pub(crate) fn table(
    out: &mut impl Write,
    view: &MapView,
    field: &CostField,
    flow: Option<&Flow>,
) -> io::Result<()> {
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
    let arrow_room = if flow.is_some() { " " } else { "" };
    for (nth, label) in col_labels().enumerate() {
        write!(out, "{}{label:>width$}", if nth == 0 { "" } else { arrow_room })?;
    }
    write!(out, "\n{:->margin$}-+", "")?;
    cols.clone().try_for_each(|_| write!(out, "{:->1$}", "", width + arrow_room.len()))?;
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
            match flow.map(|flow| flow.step(cell)) {
                Some(Some(way)) => write!(out, "{}", arrow(way))?,
                Some(None) if cell.col + 1 < cols.end => write!(out, " ")?,
                _ => {}
            }
        }
    }
    writeln!(out)
}

fn arrow(way: Direction) -> char {
    let (down, right) = way.offset();
    [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']][(down + 1) as usize][(right + 1) as usize]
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
