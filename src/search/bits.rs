//! The geometry of one tile, as operations on its 64 bits.
//!
//! Everything here is inlined, so that a constant direction leaves only a few shifts.

use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::{first_cols, first_rows};

const FIRST_COL: u64 = first_cols(1);
const FIRST_ROW: u64 = first_rows(1);

/// The line of cells along the side that `way` points to.
#[inline(always)]
pub fn edge(way: Direction) -> u64 {
    match way {
        Right => FIRST_COL << 7,
        Down => FIRST_ROW << 56,
        Left => FIRST_COL,
        Up => FIRST_ROW,
    }
}

/// Moves every cell up to 7 steps. Those that leave a row at one end enter the next at the other.
#[inline(always)]
fn shift_wrapping(cells: u64, way: Direction, steps: usize) -> u64 {
    match way {
        Right => cells << steps,
        Down => cells << (8 * steps),
        Left => cells >> steps,
        Up => cells >> (8 * steps),
    }
}

/// The cells that a move of `steps` inside the tile can end on, or more where nothing wraps.
#[inline(always)]
fn landing(way: Direction, steps: usize) -> u64 {
    match way {
        Right => !first_cols(steps),
        Left => first_cols(8 - steps),
        Down | Up => !0,
    }
}

/// Moves every cell up to 7 steps, and drops those that leave the tile.
#[inline(always)]
pub fn shift(cells: u64, way: Direction, steps: usize) -> u64 {
    shift_wrapping(cells, way, steps) & landing(way, steps)
}

/// The cells of the next tile that one step from `cells` lands on.
#[inline(always)]
pub fn cross(cells: u64, way: Direction) -> u64 {
    shift(cells, way.opposite(), 7)
}

/// The cells of a tile from which a step lands on one of `here`, or of `beyond` in the next tile.
#[inline(always)]
pub fn before(here: u64, beyond: u64, way: Direction) -> u64 {
    shift(here, way.opposite(), 1) | cross(beyond, way.opposite())
}

/// The cells of the tile that are beside one of `cells`.
#[inline(always)]
pub fn beside(cells: u64) -> u64 {
    shift(cells, Right, 1) | shift(cells, Down, 1) | shift(cells, Left, 1) | shift(cells, Up, 1)
}

/// `cells` and everything after them on their lines, whatever is in the way.
#[inline(always)]
pub fn smear(mut cells: u64, way: Direction) -> u64 {
    for steps in [1, 2, 4] {
        cells |= shift(cells, way, steps);
    }
    cells
}

/// `sources` and what their rays cover while they stay on `free` cells.
///
/// The rays double their length three times (a Kogge-Stone fill):
///
/// ```text
/// sources  x . . . . . x .
/// free     . o o o o . . o
/// 1 step   x x . . . . x x
/// 2 more   x x x x . . x x
/// 4 more   x x x x x . x x
/// ```
#[inline(always)]
pub fn fill(mut sources: u64, free: u64, way: Direction) -> u64 {
    let mut clear_run = free & landing(way, 1);
    for steps in [1, 2, 4] {
        sources |= clear_run & shift_wrapping(sources, way, steps);
        clear_run &= shift_wrapping(clear_run, way, steps);
    }
    sources
}

/// What rays cover that come in from the tile behind, at `entries`.
#[inline(always)]
pub fn fill_from_edge(entries: u64, free: u64, way: Direction) -> u64 {
    let passable = free & (entries | !edge(way.opposite()));
    !smear(!passable, way)
}
