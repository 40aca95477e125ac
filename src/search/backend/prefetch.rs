//! Asks for the tiles that a small field will read, so that their cache misses overlap.

#![allow(unsafe_code, reason = "plain loads gain less than half as much")]

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use crate::{Cell, Grid};

/// A grid of fewer stays in the cache.
const FEWEST_TILES: usize = 1 << 15;

/// Five tiles by five round a lone start, which may be off the grid.
#[inline(always)]
pub(crate) fn around(grid: &Grid, starts: &[Cell]) {
    let (tiling, tiles) = (grid.tiling(), grid.tiles());
    if let (&[start], FEWEST_TILES..) = (starts, tiles.len())
        && tiling.contains(start)
    {
        let corner = tiles[tiling.locate(start).0..].as_ptr().wrapping_sub(2 * tiling.stride + 2);
        // The tiles between the ends of a row share a cache line with one of them.
        for tile in (0..10).map(|nth| corner.wrapping_add(nth / 2 * tiling.stride + nth % 2 * 4)) {
            // SAFETY: every x86-64 processor has SSE, and a prefetch may name any address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(tile.cast()) }
        }
    }
}
