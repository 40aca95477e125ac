//! Walks along one row or column, a tile at a time.

use super::bits::edge;
use super::cell_set::Part;
use crate::Cell;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::{SIDE, Tiling};

/// On the line through the cell of `bit`, the cells that a walk comes to after it.
#[inline(always)]
fn after(bit: u32, way: Direction) -> u64 {
    match way {
        Right | Down => !1 << bit,
        Left | Up => (1 << bit) - 1,
    }
}

/// On the line of `cells`, those that a walk comes to before any of them.
#[inline(always)]
pub fn before_first(cells: u64, way: Direction) -> u64 {
    if cells == 0 { !0 } else { after(first(cells, way), way.opposite()) }
}

/// The tiles that the line from one cell crosses, each with the line's cells beyond that cell, and
/// with the steps to the tile's near edge. It has no end: the caller stops at the border.
#[inline(always)]
pub fn crossed(
    tiling: Tiling,
    tile: usize,
    bit: u32,
    way: Direction,
) -> impl Iterator<Item = (Part, isize)> {
    let line = match way {
        Right | Left => edge(Up) << (bit / 8 * 8),
        Down | Up => edge(Left) << (bit % 8),
    };
    let stride = match way {
        Right => 1,
        Down => tiling.stride as isize,
        Left => -1,
        Up => -(tiling.stride as isize),
    };
    let mut part = Part { tile, cells: line & after(bit, way) };
    let mut near_edge = -place(bit, way);
    std::iter::from_fn(move || {
        let here = (part, near_edge);
        part = Part { tile: part.tile.wrapping_add_signed(stride), cells: line };
        near_edge += SIDE as isize;
        Some(here)
    })
}

/// The bit of the first of `cells` that a walk along their line comes to.
#[inline(always)]
pub fn first(cells: u64, way: Direction) -> u32 {
    match way {
        Right | Down => cells.trailing_zeros(),
        Left | Up => cells.leading_zeros() ^ 63,
    }
}

/// The steps from a tile's near edge to the cell of `bit`.
#[inline(always)]
pub fn place(bit: u32, way: Direction) -> isize {
    let (row, col) = (bit as usize / SIDE, bit as usize % SIDE);
    (match way {
        Right => col,
        Down => row,
        Left => SIDE - 1 - col,
        Up => SIDE - 1 - row,
    }) as isize
}

/// How many cells in a row, up to `most`, are clear when walking from `from`. `clear` gives a
/// tile's clear cells, and must give none off the grid.
#[inline(always)]
pub fn clear_run(
    tiling: Tiling,
    from: Cell,
    way: Direction,
    most: usize,
    clear: impl Fn(usize) -> u64,
) -> usize {
    let (tile, bit) = tiling.locate(from);
    for (Part { tile, cells }, near_edge) in crossed(tiling, tile, bit.trailing_zeros(), way) {
        let blocked = cells & !clear(tile);
        if blocked != 0 {
            return most.min((near_edge + place(first(blocked, way), way) - 1) as usize);
        }
        if near_edge + SIDE as isize > most as isize {
            break;
        }
    }
    most
}

/// The cell just beyond a [`clear_run`], if it is among a tile's `targets`.
#[inline(always)]
pub fn landing(
    tiling: Tiling,
    from: Cell,
    way: Direction,
    most: usize,
    clear: impl Fn(usize) -> u64,
    targets: impl Fn(usize) -> u64,
) -> Option<Cell> {
    let passed = clear_run(tiling, from, way, most, clear);
    let cell = Some(from.step(way, passed + 1)).filter(|&cell| tiling.contains(cell))?;
    let (tile, bit) = tiling.locate(cell);
    (targets(tile) & bit != 0).then_some(cell)
}
