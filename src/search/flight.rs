//! Rays that run on beyond the tiles next to their own.
//!
//! They wait in a list for each direction. The whole list then advances a tile at a time, so no
//! branch depends on where any one ray ends.

use super::backend::Site;
use super::bits::{cross, edge, fill_from_edge, shift, smear};
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::wave::Free;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;

#[derive(Debug, Default)]
pub struct Flights {
    by_direction: [List<Bundle>; 4],
    any: bool,
}

/// Parallel rays from one tile of the frontier, about to leave another tile.
#[derive(Clone, Copy, Debug, Default)]
struct Bundle {
    /// Where they are on the far edge of `tile`.
    cells: u64,
    tile: u32,
    /// The position in the frontier of the tile that they come from.
    origin: u32,
}

impl Flights {
    /// Takes over the rays that have got to the far edges of `site`'s neighbours.
    #[inline(always)]
    pub fn launch(&mut self, site: Site, origin: usize, far_edges: [u64; 4]) {
        self.any = true;
        for way in Direction::ALL {
            let (cells, tile) = (far_edges[way as usize], site.neighbour(way) as u32);
            let bundle = Bundle { cells, tile, origin: origin as u32 };
            self.by_direction[way as usize].appender(1).push_if(cells != 0, bundle);
        }
    }

    /// Follows every ray to its end, and adds what they cover to `next`.
    #[inline(always)]
    pub fn land(&mut self, free: Free, k: usize, frontier: &[Part], next: &mut CellSet) {
        if std::mem::take(&mut self.any) {
            let [right, down, left, up] = &mut self.by_direction;
            fly(free, k, frontier, next, right, Right);
            fly(free, k, frontier, next, down, Down);
            fly(free, k, frontier, next, left, Left);
            fly(free, k, frontier, next, up, Up);
        }
    }
}

#[inline(always)]
fn fly(
    free: Free,
    k: usize,
    frontier: &[Part],
    next: &mut CellSet,
    bundles: &mut List<Bundle>,
    way: Direction,
) {
    const TILE: isize = SIDE as isize;
    // How far a ray gets in the tile that it is entering, beyond its source's place in its own.
    let mut lead = k as isize - 2 * TILE;
    while lead > -TILE && !bundles.is_empty() {
        let mut next = next.adder(bundles.len());
        bundles.update_and_retain(
            #[inline(always)]
            |Bundle { cells, tile, origin }| {
                let tile = free.tiling.neighbour(tile as usize, way);
                let mut covered = fill_from_edge(cross(cells, way), free.of(tile), way);
                if lead < TILE - 1 {
                    covered &= within_reach(frontier[origin as usize].cells, way, lead);
                }
                next.add(tile, covered);
                let cells = covered & edge(way);
                (Bundle { cells, tile: tile as u32, origin }, cells != 0)
            },
        );
        lead -= TILE;
    }
    bundles.clear();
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
