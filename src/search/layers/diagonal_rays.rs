//! Casts the diagonal rays of one layer.
//!
//! Eight diagonal steps from a tile stay within a square of two tiles by two, and end in its far
//! tile on the very bits that they began on. So a longer ray is just cast again from there:
//!
//! ```text
//! . x . . | . . . .
//! . . \ . | . . . .
//! . . . \ | . . . .
//! . . . . | \ . . .
//! --------+--------
//! . . . . | . x . .
//! ```

use super::straight_rays::rays;
use crate::array::array_of;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal;
use crate::grid::tiling::{SIDE, Tiling};
use crate::search::backend::vectors::{Advance, Backend, Cells, Job, Square};
use crate::search::board::Board;
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::list::List;
use crate::search::tile::TileCells;
use crate::{Diagonals, Direction};

/// For each diagonal, where the rays that have steps left have got to.
pub(super) type Heads = [List<TileCells>; 4];

/// Three tiles by three, in reading order.
type Block<T> = [T; 9];

/// Adds to `next` every free cell within one diagonal move of `frontier`.
pub(super) struct DiagonalRays<'a> {
    pub board: &'a Board<'a>,
    pub seen: &'a [Bitboard],
    pub frontier: &'a [TileCells],
    pub next: &'a mut CellSet,
    pub heads: &'a mut Heads,
}

impl Job for DiagonalRays<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, backend: impl Backend) {
        if self.board.k == 1 {
            return self.cast_from_frontier::<1>(backend, 1);
        }
        self.cast_from_frontier::<SIDE>(backend, self.board.k);
        self.cast_onward::<1>(backend);
        self.cast_onward::<3>(backend);
        self.cast_onward::<5>(backend);
        self.cast_onward::<7>(backend);
    }
}

impl DiagonalRays<'_> {
    /// The first eight steps of all four diagonals, which share their tiles.
    #[inline(always)]
    fn cast_from_frontier<const MOST: usize>(&mut self, backend: impl Backend, k: usize) {
        let (board, seen) = (*self.board, &self.seen[..self.board.open.len()]);
        let mut next = self.next.adder(9 * self.frontier.len());
        for &TileCells { tile, cells } in self.frontier {
            let tiles = block_around(board.tiling, tile);
            let (open, seen) =
                (array_of(|at| board.open_in(tiles[at])), array_of(|at| seen[tiles[at]]));
            let rays = Rays { diagonals: board.diagonals, open, seen, cells, steps: k.min(SIDE) };
            let mut covered = Block::default();
            let ends = [
                rays.cast::<1, MOST>(backend, &mut covered),
                rays.cast::<3, MOST>(backend, &mut covered),
                rays.cast::<5, MOST>(backend, &mut covered),
                rays.cast::<7, MOST>(backend, &mut covered),
            ];
            for at in 0..9 {
                next.add(tiles[at], covered[at]);
            }
            if k > SIDE {
                for (heads, (far, cells)) in self.heads.iter_mut().zip(ends) {
                    heads.appender(1).push_if(cells.any(), TileCells { tile: tiles[far], cells });
                }
            }
        }
    }

    #[inline(always)]
    fn cast_onward<const OCTANT: usize>(&mut self, backend: impl Backend) {
        let (board, seen) = (*self.board, &self.seen[..self.board.open.len()]);
        let (heads, mut left) = (&mut self.heads[OCTANT / 2], board.k.saturating_sub(SIDE));
        while left > 0 && !heads.is_empty() {
            let (steps, mut next) = (left.min(SIDE), self.next.adder(4 * heads.len()));
            heads.update_and_retain(
                #[inline(always)]
                |TileCells { tile, cells }| {
                    let tiles = block_around(board.tiling, tile);
                    let [mut open, mut finished, mut covered] = [Block::default(); 3];
                    for at in square::<OCTANT>() {
                        (open[at], finished[at]) = (board.open_in(tiles[at]), seen[tiles[at]]);
                    }
                    let rays =
                        Rays { diagonals: board.diagonals, open, seen: finished, cells, steps };
                    let (far, cells) = rays.cast::<OCTANT, SIDE>(backend, &mut covered);
                    for at in square::<OCTANT>() {
                        next.add(tiles[at], covered[at]);
                    }
                    (TileCells { tile: tiles[far], cells }, cells.any())
                },
            );
            left -= steps;
        }
        heads.clear();
    }
}

#[inline(always)]
fn block_around(tiling: Tiling, tile: usize) -> Block<usize> {
    let (above, below) = (tile - tiling.stride, tile + tiling.stride);
    let first = tiling.neighbour(tile, Direction::UpLeft);
    [first, above, above + 1, tile - 1, tile, tile + 1, below - 1, below, below + 1]
}

/// The places in a block of the square that lies along a diagonal, in reading order.
#[inline(always)]
fn square<const OCTANT: usize>() -> [usize; 4] {
    let (down, right) = Direction::CLOCKWISE[OCTANT].offset();
    let first = 3 * usize::from(down > 0) + usize::from(right > 0);
    [first, first + 1, first + 3, first + 4]
}

/// Rays of up to eight `steps`, from `cells` in the middle of a block.
struct Rays {
    diagonals: Diagonals,
    open: Block<Bitboard>,
    seen: Block<Bitboard>,
    cells: Bitboard,
    steps: usize,
}

impl Rays {
    /// Adds what those of one diagonal cover. Gives the far tile's place, and the rays that have
    /// taken all eight steps.
    #[inline(always)]
    fn cast<const OCTANT: usize, const MOST: usize>(
        &self,
        backend: impl Backend,
        covered: &mut Block<Bitboard>,
    ) -> (usize, Bitboard) {
        const MIDDLE: usize = 4;
        let (way, places) = (Direction::CLOCKWISE[OCTANT], square::<OCTANT>());
        let sources =
            backend.square(array_of(|at| self.cells & Bitboard::full_if(places[at] == MIDDLE)));
        let open = backend.square(array_of(|at| self.open[places[at]]));
        let free = backend.square(array_of(|at| self.open[places[at]] & !self.seen[places[at]]));
        let [vertical, horizontal] = Cardinal::parts_of(way);
        let (one_side, other_side) = (open.shift::<1>(vertical), open.shift::<1>(horizontal));
        let targets = Along::<_, OCTANT>(free.and(match self.diagonals {
            Diagonals::Clear => one_side.and(other_side),
            Diagonals::CutOne => one_side.or(other_side),
            Diagonals::CutBoth | Diagonals::Off => open,
        }));

        let found = rays::<_, MOST>(Along(sources), targets, self.steps).and(targets).0.tiles();
        for at in 0..4 {
            covered[places[at]] |= found[at];
        }
        // Such a cell may have been covered from a nearer source, whose ray has yet more steps left.
        let far = places[0] + places[3] - MIDDLE;
        (far, covered[far] & self.cells)
    }
}

/// A square whose lines are the diagonals of one direction.
#[derive(Clone, Copy)]
struct Along<S, const OCTANT: usize>(S);

impl<S: Square, const OCTANT: usize> Cells for Along<S, OCTANT> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl<S: Square, const OCTANT: usize> Advance for Along<S, OCTANT> {
    #[inline(always)]
    fn advance<const CELLS: i32>(self) -> Self {
        let [vertical, horizontal] = Cardinal::parts_of(Direction::CLOCKWISE[OCTANT]);
        Self(self.0.shift::<CELLS>(vertical).shift::<CELLS>(horizontal))
    }
}
