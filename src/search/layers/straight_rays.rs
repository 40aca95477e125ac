//! Casts the straight rays of one layer.
//!
//! Each tile of the frontier casts its rays across itself and its four neighbours at once, without
//! a branch. Only k above 8 can go further, and those rays are left to [`LongRays`].

use crate::array::Each;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;
use crate::search::backend::vectors::{Advance, Around, Backend, Cells, Lines};
use crate::search::board::Free;
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::list::List;
use crate::search::tile::TileCells;
use crate::search::tile::stencil::Stencil;

/// The longest ray within a tile and its neighbour.
const WHOLE_LINE: usize = 2 * SIDE - 1;

/// Adds to `next` every free cell within one straight move of `frontier`.
#[inline(always)]
pub(super) fn cast_all(
    backend: impl Backend,
    free: Free,
    frontier: &[TileCells],
    next: &mut CellSet,
    long_rays: &mut LongRays,
) {
    let k = free.board.k;
    // Each arm is compiled knowing its range of k.
    match k {
        ..=1 => step(backend, free, frontier, next),
        2..=SIDE => return cast(backend, free, k, frontier, next, None),
        9..WHOLE_LINE => cast(backend, free, k, frontier, next, Some(long_rays)),
        WHOLE_LINE.. => cast(backend, free, WHOLE_LINE, frontier, next, Some(long_rays)),
    }
    long_rays.finish(free, frontier, next);
}

#[inline(always)]
fn step(backend: impl Backend, free: Free, frontier: &[TileCells], next: &mut CellSet) {
    let mut next = next.adder(Stencil::TILES * frontier.len());
    for &TileCells { tile, cells } in frontier {
        let at = Stencil::new(tile, free.board.tiling.stride);
        let (here, around) = free.plus(backend, at);
        next.add_plus(backend, at, (cells.beside() & here, backend.step_out(cells).and(around)));
    }
}

#[inline(always)]
fn cast(
    backend: impl Backend,
    free: Free,
    k: usize,
    frontier: &[TileCells],
    next: &mut CellSet,
    mut long_rays: Option<&mut LongRays>,
) {
    let mut next = next.adder(Stencil::TILES * frontier.len());
    let (nothing, far_edges) =
        (backend.around([Bitboard::EMPTY; 4]), backend.around(Cardinal::ALL.each(Bitboard::edge)));
    for (origin, &TileCells { tile, cells }) in frontier.iter().enumerate() {
        let at = Stencil::new(tile, free.board.tiling.stride);
        let (here, around) = free.plus(backend, at);
        let (inside, beyond) =
            rays::<_, 15>(nothing.lines_from(cells), around.lines_from(here), k).into_tiles();
        next.add_plus(backend, at, (inside & here, beyond));
        if let Some(long_rays) = &mut long_rays
            && beyond.intersects(far_edges)
        {
            long_rays.take_over(at, origin, beyond.and(far_edges).tiles());
        }
    }
}

/// Rays that run on beyond the tiles next to their own. They wait in a list for each direction. The
/// whole list then advances a tile at a time, so no branch depends on where any one ray ends.
#[derive(Debug, Default)]
pub(crate) struct LongRays {
    by_direction: [List<Bundle>; 4],
    any: bool,
}

/// Parallel rays from one tile of the frontier, about to leave another tile.
#[derive(Clone, Copy, Debug, Default)]
struct Bundle {
    /// Where they are on the far edge of `tile`.
    cells: Bitboard,
    tile: u32,
    /// The position in the frontier of the tile that they come from.
    origin: u32,
}

impl LongRays {
    /// Takes over the rays that have got to the far edges of a tile's neighbours.
    #[inline(always)]
    pub(crate) fn take_over(&mut self, at: Stencil, origin: usize, far_edges: [Bitboard; 4]) {
        self.any = true;
        for way in Cardinal::ALL {
            let (cells, tile) = (far_edges[way as usize], at.neighbour(way) as u32);
            let bundle = Bundle { cells, tile, origin: origin as u32 };
            self.by_direction[way as usize].appender(1).push_if(cells.any(), bundle);
        }
    }

    /// Follows every ray to its end, and adds what they cover to `next`.
    #[inline(always)]
    pub(crate) fn finish(&mut self, free: Free, frontier: &[TileCells], next: &mut CellSet) {
        if std::mem::take(&mut self.any) {
            let [right, down, left, up] = &mut self.by_direction;
            follow(free, frontier, next, right, Right);
            follow(free, frontier, next, down, Down);
            follow(free, frontier, next, left, Left);
            follow(free, frontier, next, up, Up);
        }
    }
}

#[inline(always)]
fn follow(
    free: Free,
    frontier: &[TileCells],
    next: &mut CellSet,
    bundles: &mut List<Bundle>,
    way: Cardinal,
) {
    const TILE: isize = SIDE as isize;
    // How far a ray gets in the tile that it is entering, beyond its source's place in its own.
    let mut lead = free.board.k as isize - 2 * TILE;
    while lead > -TILE && !bundles.is_empty() {
        let mut next = next.adder(bundles.len());
        bundles.update_and_retain(
            #[inline(always)]
            |Bundle { cells, tile, origin }| {
                let tile = free.board.tiling.neighbour(tile as usize, way);
                let mut covered = cells.cross(way).fill_from_edge(free.of(tile), way);
                if lead < TILE - 1 {
                    covered &= within_reach(frontier[origin as usize].cells, way, lead);
                }
                next.add(tile, covered);
                let cells = covered & Bitboard::edge(way);
                (Bundle { cells, tile: tile as u32, origin }, cells.any())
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
fn within_reach(sources: Bitboard, way: Cardinal, lead: isize) -> Bitboard {
    let up_to_last = sources.smear(way.opposite());
    if lead >= 0 {
        !(!up_to_last).shift(way, lead.unsigned_abs())
    } else {
        up_to_last.shift(way.opposite(), lead.unsigned_abs())
    }
}

/// What rays of up to k cells cover, their sources included, for k from 1 to `MOST`, which is 15
/// at most. That bound spares compiling the strides that k could never need.
///
/// A ray may take or leave each of some strides that add up to k. They double for as long as they
/// fit, and the rest of k is taken in binary: 5 is 1 + 2 and 2, and 10 is 1 + 2 + 4 and 1 + 2.
#[inline(always)]
pub(super) fn rays<L: Advance, const MOST: usize>(sources: L, free: L, k: usize) -> L {
    // `free_n` marks the cells that end a run of n free cells.
    let mut rays = stride::<L, 1>(sources, free);
    if MOST >= 2 && k.is_multiple_of(2) {
        rays = stride::<L, 1>(rays, free);
    }
    if MOST >= 3 && k >= 3 {
        let free_2 = free.and(free.advance::<1>());
        rays = stride::<L, 2>(rays, free_2);
        if (k + 1) & 2 != 0 {
            rays = stride::<L, 2>(rays, free_2);
        }
        if k >= 7 {
            let free_4 = free_2.and(free_2.advance::<2>());
            rays = stride::<L, 4>(rays, free_4);
            if MOST >= 15 && k >= 15 {
                rays = stride::<L, 8>(rays, free_4.and(free_4.advance::<4>()));
            } else if MOST >= 11 && k >= 11 {
                rays = stride::<L, 4>(rays, free_4);
            }
        }
    }
    rays
}

#[inline(always)]
fn stride<L: Advance, const CELLS: i32>(rays: L, free_run: L) -> L {
    rays.or(rays.advance::<CELLS>().and(free_run))
}
