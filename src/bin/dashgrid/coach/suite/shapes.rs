//! Large cases of a regular shape.

use dashgrid::Cell;
use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};

use crate::coach::cases;

/// The side of the largest square, on every judge.
pub(crate) const LARGEST_SIDE: usize = 1000;

/// From the first cell to the last, which must both be open.
pub(super) fn corner_to_corner(
    rows: usize,
    cols: usize,
    k: u64,
    is_open: impl Fn(Cell) -> bool,
) -> Case {
    let (start, goal) = (Cell::new(0, 0), Cell::new(rows - 1, cols - 1));
    Case::new(cases::grid(rows, cols, is_open), cases::run_limit(k), start, goal)
}

/// Corner to corner without walls, a cell at a time.
pub(crate) fn open_floor(side: usize) -> Case {
    corner_to_corner(side, side, 1, |_| true)
}

/// No walls but those round the goal, so that a search cannot return early.
pub(crate) fn sealed_floor(side: usize, k: u64) -> Case {
    cases::from_recipe(Recipe::new(Family::Sealed, side, side), k)
}

/// A floor with a winding corridor to each end, so that a search from either covers all of the
/// floor before it arrives.
pub(crate) fn switchback_floor(side: usize, k: u64) -> Case {
    let last = side - 1;
    corner_to_corner(side, side, k, |Cell { row, col }| match (row, last - row) {
        (3, _) | (_, 1 | 5) => col == 0,
        (1 | 5, _) | (_, 3) => col == last,
        _ => true,
    })
}

/// A road `width` cells wide that runs along the rows, to and fro, from one end to the other.
pub(crate) fn winding_road(rows: usize, cols: usize, width: usize, k: u64) -> Case {
    // An odd number of straights ends in the far corner.
    let straights = (rows / (width + 1) - 1) | 1;
    corner_to_corner(straights * (width + 1) - 1, cols, k, |Cell { row, col }| {
        let gap = if (row / (width + 1)).is_multiple_of(2) { cols - 1 } else { 0 };
        row % (width + 1) < width || col == gap
    })
}

/// One corridor along the diagonals that turns at nearly every step, so that two cells in three
/// are a move each, whatever k is. The side must not be a multiple of 3 plus 2.
pub(crate) fn staircase(side: usize, k: u64) -> Case {
    let last = side - 1;
    corner_to_corner(side, side, k, |Cell { row, col }| match (row + col) % 6 {
        2 => row == 0 || col == last,
        5 => col == 0 || row == last,
        _ => true,
    })
}

/// A corridor round a square, `inset` cells from its edge, with an end on each side of its one gap.
pub(crate) fn ring(side: usize, inset: usize, k: u64) -> Case {
    let [start, gap, goal] = [0, 1, 2].map(|down| Cell::new(inset + down, inset));
    let depth = |Cell { row, col }| row.min(col).min(side - 1 - row.max(col));
    let grid = cases::grid(side, side, |cell| depth(cell) == inset && cell != gap);
    Case::new(grid, cases::run_limit(k), start, goal)
}

/// Two rows with a corridor that turns in every second column.
pub(super) fn zigzag(cols: usize, k: u64) -> Case {
    corner_to_corner(2, cols, k, |Cell { row, col }| col % 4 != 1 + 2 * row || col == cols - 1)
}
