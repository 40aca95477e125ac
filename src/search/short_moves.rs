//! One layer of moves that end in their own tile or the next: k up to 8.

use super::backend::{Backend, Lines};
use super::bits::{beside, cross};
use super::cell_set::{CellSet, Part};
use super::wave::Free;
use crate::Direction;
use crate::grid::tiling::SIDE;

/// The largest run limit that this handles.
pub const LONGEST: usize = SIDE;

/// A tile and its four neighbours.
const TILES_REACHED: usize = 5;

/// Adds to `next` the free cells beside the frontier.
#[inline(always)]
pub fn step(free: Free, frontier: &[Part], next: &mut CellSet) {
    let mut next = next.adder(TILES_REACHED * frontier.len());
    for &Part { tile, cells } in frontier {
        next.add(tile, beside(cells) & free.of(tile));
        for way in Direction::ALL {
            let neighbour = free.tiling.neighbour(tile, way);
            next.add(neighbour, cross(cells, way) & free.of(neighbour));
        }
    }
}

/// Adds to `next` the free cells within one move of the frontier, for k from 2 to 8.
#[inline(always)]
pub fn run(backend: impl Backend, free: Free, k: usize, frontier: &[Part], next: &mut CellSet) {
    let mut next = next.adder(TILES_REACHED * frontier.len());
    for &Part { tile, cells } in frontier {
        let around = Direction::ALL.map(|way| free.tiling.neighbour(tile, way));
        let clear = backend.lines(free.of(tile), around.map(|tile| free.of(tile)));
        let (inside, beyond) = cast(backend.lines(cells, [0; 4]), clear, k).into_tiles();
        next.add(tile, inside & !cells);
        for (neighbour, cells) in around.into_iter().zip(beyond) {
            next.add(neighbour, cells);
        }
    }
}

/// Lengthens rays by strides that add up to k, each of which a ray may take or leave:
///
/// ```text
/// k        2     3     4       5       6         7       8
/// strides  1 1   1 2   1 1 2   1 2 2   1 1 2 2   1 2 4   1 1 2 4
/// ```
#[inline(always)]
fn cast<L: Lines>(sources: L, clear: L, k: usize) -> L {
    let mut rays = stride::<L, 1>(sources, clear);
    if k.is_multiple_of(2) {
        rays = stride::<L, 1>(rays, clear);
    }
    if k >= 3 {
        let clear_2 = clear.and(clear.advance::<1>());
        rays = stride::<L, 2>(rays, clear_2);
        if k >= 7 {
            rays = stride::<L, 4>(rays, clear_2.and(clear_2.advance::<2>()));
        } else if k >= 5 {
            rays = stride::<L, 2>(rays, clear_2);
        }
    }
    rays
}

/// `clear_run` marks the cells that end a run of `CELLS` free cells.
#[inline(always)]
fn stride<L: Lines, const CELLS: i32>(rays: L, clear_run: L) -> L {
    rays.or(rays.advance::<CELLS>().and(clear_run))
}
