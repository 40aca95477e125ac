//! One layer of moves that may cross several tiles: k above 8.
//!
//! Rays that leave their tile wait in a list for each direction. The whole list then advances a
//! tile at a time, so no branch depends on where any one ray ends.

use super::bits::{cross, fill, fill_from_edge, shift, smear};
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::wave::Free;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;

/// The rays in flight, by direction.
pub type Rays = [List<Bundle>; 4];

/// Parallel rays from one tile of the frontier, about to enter another tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bundle {
    /// The free cells of `tile` where they come in.
    entries: u64,
    tile: u32,
    /// The position in the frontier of the tile that they come from.
    origin: u32,
}

/// Adds to `next` the free cells within one move of the frontier.
#[inline(always)]
pub fn run(free: Free, k: usize, frontier: &[Part], next: &mut CellSet, rays: &mut Rays) {
    launch(free, frontier, next, rays);
    let [right, down, left, up] = rays;
    fly(free, k, frontier, next, right, Right);
    fly(free, k, frontier, next, down, Down);
    fly(free, k, frontier, next, left, Left);
    fly(free, k, frontier, next, up, Up);
}

/// Casts the rays within the frontier's own tiles, and lists those that leave.
#[inline(always)]
fn launch(free: Free, frontier: &[Part], next: &mut CellSet, rays: &mut Rays) {
    let mut next = next.adder(frontier.len());
    let mut rays = rays.each_mut().map(|list| list.appender(frontier.len()));
    for (origin, &Part { tile, cells }) in frontier.iter().enumerate() {
        let free_here = free.of(tile);
        let mut inside = 0;
        for way in Direction::ALL {
            let covered = fill(cells, free_here, way);
            inside |= covered;
            let bundle = leave(free, tile, covered, way, origin as u32);
            rays[way as usize].push_if(bundle.entries != 0, bundle);
        }
        next.add(tile, inside & free_here);
    }
}

/// The rays that go on from the `covered` cells of `tile` into the next.
#[inline(always)]
fn leave(free: Free, tile: usize, covered: u64, way: Direction, origin: u32) -> Bundle {
    let tile = free.tiling.neighbour(tile, way);
    Bundle { entries: cross(covered, way) & free.of(tile), tile: tile as u32, origin }
}

/// Follows the rays of one direction until none is left.
#[inline(always)]
fn fly(
    free: Free,
    k: usize,
    frontier: &[Part],
    next: &mut CellSet,
    rays: &mut List<Bundle>,
    way: Direction,
) {
    // How far a ray gets in the tile that it is entering, beyond its source's place in its own.
    let mut lead = k as isize;
    while !rays.is_empty() {
        lead -= SIDE as isize;
        if lead <= -(SIDE as isize) {
            return rays.clear();
        }
        let limited = lead < SIDE as isize - 1;
        let mut next = next.adder(rays.len());
        rays.update_and_retain(|Bundle { entries, tile, origin }| {
            let tile = tile as usize;
            let mut covered = fill_from_edge(entries, free.of(tile), way);
            if limited {
                covered &= within_reach(frontier[origin as usize].cells, way, lead);
            }
            next.add(tile, covered);
            let onward = leave(free, tile, covered, way, origin);
            (onward, onward.entries != 0)
        });
    }
}

/// The cells up to `lead` places past the last of `sources` on their line. The ray that leaves a
/// tile always comes from that last source.
///
/// ```text
/// sources    . x . x . . . .
/// lead  2    x x x x x x . .
/// lead -2    x x . . . . . .
/// ```
#[inline(always)]
fn within_reach(sources: u64, way: Direction, lead: isize) -> u64 {
    let up_to_last = smear(sources, way.opposite());
    if lead >= 0 {
        !shift(!up_to_last, way, lead.unsigned_abs())
    } else {
        shift(up_to_last, way.opposite(), lead.unsigned_abs())
    }
}
