//! Builds one layer: every free cell within a move of the frontier.
//!
//! Each tile of the frontier casts its rays across itself and its four neighbours at once, without
//! a branch. Only k above 8 can go further, and those rays are left to [`Flights`].

use super::backend::{Around, Backend, Lines, Site};
use super::bits::{beside, edge};
use super::cell_set::{CellSet, Part};
use super::flight::Flights;
use super::wave::{Free, Workshop};
use crate::Direction;
use crate::grid::tiling::SIDE;

/// A tile and its four neighbours.
const TILES_REACHED: usize = 5;
/// The longest ray within a tile and its neighbour.
const WHOLE_LINE: usize = 2 * SIDE - 1;

/// Adds the layer after `frontier` to the workshop's `next`.
#[inline(always)]
pub fn layer(
    backend: impl Backend,
    free: Free,
    k: usize,
    frontier: &[Part],
    workshop: &mut Workshop,
) {
    let Workshop { next, flights, .. } = workshop;
    // Each arm is compiled knowing its range of k.
    match k {
        ..=1 => step(backend, free, frontier, next),
        2..=SIDE => return cast(backend, free, k, frontier, next, None),
        9..WHOLE_LINE => cast(backend, free, k, frontier, next, Some(flights)),
        WHOLE_LINE.. => cast(backend, free, WHOLE_LINE, frontier, next, Some(flights)),
    }
    flights.land(free, k, frontier, next);
}

#[inline(always)]
fn step(backend: impl Backend, free: Free, frontier: &[Part], next: &mut CellSet) {
    let mut next = next.adder(TILES_REACHED * frontier.len());
    for &Part { tile, cells } in frontier {
        let site = Site::new(tile, free.tiling.stride);
        let (here, around) = free.cross(backend, site);
        next.add_cross(backend, site, (beside(cells) & here, backend.step_out(cells).and(around)));
    }
}

#[inline(always)]
fn cast(
    backend: impl Backend,
    free: Free,
    k: usize,
    frontier: &[Part],
    next: &mut CellSet,
    mut flights: Option<&mut Flights>,
) {
    let mut next = next.adder(TILES_REACHED * frontier.len());
    let (nothing, far_edges) = (backend.around([0; 4]), backend.around(Direction::ALL.map(edge)));
    for (origin, &Part { tile, cells }) in frontier.iter().enumerate() {
        let site = Site::new(tile, free.tiling.stride);
        let (here, around) = free.cross(backend, site);
        let (inside, beyond) =
            rays(nothing.lines_from(cells), around.lines_from(here), k).into_tiles();
        next.add_cross(backend, site, (inside & here, beyond));
        if let Some(flights) = &mut flights
            && beyond.intersects(far_edges)
        {
            flights.launch(site, origin, beyond.and(far_edges).tiles());
        }
    }
}

/// What rays of up to k cells cover, for k from 2 to 15.
///
/// A ray may take or leave each of some strides that add up to k. They double for as long as they
/// fit, and the rest of k is taken in binary: 5 is 1 + 2 and 2, and 10 is 1 + 2 + 4 and 1 + 2.
#[inline(always)]
fn rays<L: Lines>(sources: L, free: L, k: usize) -> L {
    // `free_n` marks the cells that end a run of n free cells.
    let mut rays = stride::<L, 1>(sources, free);
    if k.is_multiple_of(2) {
        rays = stride::<L, 1>(rays, free);
    }
    if k >= 3 {
        let free_2 = free.and(free.advance::<1>());
        rays = stride::<L, 2>(rays, free_2);
        if (k + 1) & 2 != 0 {
            rays = stride::<L, 2>(rays, free_2);
        }
        if k >= 7 {
            let free_4 = free_2.and(free_2.advance::<2>());
            rays = stride::<L, 4>(rays, free_4);
            if k >= 15 {
                rays = stride::<L, 8>(rays, free_4.and(free_4.advance::<4>()));
            } else if k >= 11 {
                rays = stride::<L, 4>(rays, free_4);
            }
        }
    }
    rays
}

#[inline(always)]
fn stride<L: Lines, const CELLS: i32>(rays: L, free_run: L) -> L {
    rays.or(rays.advance::<CELLS>().and(free_run))
}
