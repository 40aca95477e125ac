//! Walks along one row or column, a tile at a time.

use super::bits::{edge, first_cols, first_rows};
use super::cell_set::Part;
use crate::Cell;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::{SIDE, Tiling};

/// The cells of `from`'s tile that lie beyond it.
#[inline(always)]
pub fn ahead_of(from: Cell, way: Direction) -> u64 {
    let (row, col) = (from.row % SIDE, from.col % SIDE);
    match way {
        Right => !first_cols(col + 1),
        Down => !first_rows(row + 1),
        Left => first_cols(col),
        Up => first_rows(row),
    }
}

/// The tiles that the line from `from` crosses, each with the line's cells beyond `from`, and with
/// the steps from `from` to the tile's near edge. It has no end: the caller stops at the border.
#[inline(always)]
fn crossed(tiling: Tiling, from: Cell, way: Direction) -> impl Iterator<Item = (Part, isize)> {
    let (row, col) = (from.row % SIDE, from.col % SIDE);
    let (line, place) = match way {
        Right => (edge(Up) << (SIDE * row), col),
        Down => (edge(Left) << col, row),
        Left => (edge(Up) << (SIDE * row), SIDE - 1 - col),
        Up => (edge(Left) << col, SIDE - 1 - row),
    };
    let stride = match way {
        Right => 1,
        Down => tiling.stride as isize,
        Left => -1,
        Up => -(tiling.stride as isize),
    };
    let mut part = Part { tile: tiling.locate(from).0, cells: line & ahead_of(from, way) };
    let mut near_edge = -(place as isize);
    std::iter::from_fn(move || {
        let here = (part, near_edge);
        part = Part { tile: part.tile.wrapping_add_signed(stride), cells: line };
        near_edge += SIDE as isize;
        Some(here)
    })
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
    for (Part { tile, cells }, near_edge) in crossed(tiling, from, way) {
        let blocked = cells & !clear(tile);
        if blocked != 0 {
            let place = match way {
                Right => blocked.trailing_zeros() % 8,
                Down => blocked.trailing_zeros() / 8,
                Left => blocked.leading_zeros() % 8,
                Up => blocked.leading_zeros() / 8,
            };
            return most.min((near_edge + place as isize - 1) as usize);
        }
        if near_edge + SIDE as isize > most as isize {
            break;
        }
    }
    most
}

/// The `length` cells after `from`, tile by tile.
#[inline(always)]
pub fn stretch(
    tiling: Tiling,
    from: Cell,
    way: Direction,
    length: usize,
) -> impl Iterator<Item = Part> {
    let last = from.step(way, length);
    let last_tile = tiling.locate(last).0;
    crossed(tiling, from, way).take_while(move |&(_, edge)| edge <= length as isize).map(
        move |(Part { tile, cells }, _)| {
            let too_far = if tile == last_tile { ahead_of(last, way) } else { 0 };
            Part { tile, cells: cells & !too_far }
        },
    )
}
