//! The grid as one search sees it.

use super::backend::vectors::{Around, Backend, Cells};
use super::tile::stencil::{Plus, Stencil};
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::revision::Stamp;
use crate::grid::tiling::Tiling;
use crate::{Cell, Diagonals, Direction, Grid};

/// What stays the same throughout one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board<'a> {
    pub tiling: Tiling,
    pub open: &'a [Bitboard],
    pub stamp: Stamp,
    /// Walls that count as open. Without any, as is usual, the slice is empty.
    pub opened: &'a [Bitboard],
    pub diagonals: Diagonals,
    /// The run limit.
    pub k: usize,
    pub max_moves: u32,
}

impl<'a> Board<'a> {
    /// For single steps, with no limit.
    #[inline(always)]
    pub(super) fn of(grid: &'a Grid, diagonals: Diagonals) -> Self {
        let (tiling, open, stamp) = (grid.tiling(), grid.tiles(), grid.stamp());
        Self { tiling, open, stamp, opened: &[], diagonals, k: 1, max_moves: u32::MAX }
    }

    /// Whether corners may not be cut, and no four open cells make a square.
    pub(crate) fn is_one_cell_wide(self) -> bool {
        let has_square = |tile: usize| {
            let [right, slanting, down, ..] = self.open_around(tile);
            self.open_in(tile).intersects(right & slanting & down)
        };
        // The border has no tiles beyond it, and is left out with the other empty ones.
        let mut tiles = (0..self.open.len()).filter(|&tile| self.open_in(tile).any());
        self.diagonals == Diagonals::Clear && !tiles.any(has_square)
    }

    /// For a board where no wall counts as open. Code is quicker for knowing it.
    #[inline(always)]
    pub(super) fn without_opened(self) -> Self {
        assert!(self.opened.is_empty());
        Self { opened: &[], ..self }
    }

    #[inline(always)]
    pub(super) fn open_in(self, tile: usize) -> Bitboard {
        if self.opened.is_empty() { self.open[tile] } else { self.open[tile] | self.opened[tile] }
    }

    #[inline(always)]
    pub(super) fn is_open(self, cell: Cell) -> bool {
        let (tile, bit) = self.tiling.tile_and_bit(cell);
        self.open_in(tile).has(bit)
    }

    /// The cells of a tile inside the border whose neighbour `way` is open.
    #[inline(always)]
    pub(super) fn open_towards(self, tile: usize, way: Cardinal) -> Bitboard {
        self.open_in(tile).before(self.open_in(self.tiling.neighbour(tile, way)), way)
    }

    /// The same for all eight neighbours, clockwise from the right.
    #[inline(always)]
    pub(super) fn open_around(self, tile: usize) -> [Bitboard; 8] {
        let (right, left) = (self.open_towards(tile, Right), self.open_towards(tile, Left));
        [
            right,
            self.open_slanting(tile, right, Direction::DownRight),
            self.open_towards(tile, Down),
            self.open_slanting(tile, left, Direction::DownLeft),
            left,
            self.open_slanting(tile, left, Direction::UpLeft),
            self.open_towards(tile, Up),
            self.open_slanting(tile, right, Direction::UpRight),
        ]
    }

    /// The same for a diagonal, given it for the side that the diagonal leans to.
    #[inline(always)]
    fn open_slanting(self, tile: usize, beside: Bitboard, way: Direction) -> Bitboard {
        let [vertical, horizontal] = Cardinal::parts_of(way);
        let far = self.open_in(self.tiling.neighbour(tile, way));
        let near = self.open_in(self.tiling.neighbour(tile, vertical));
        beside.before(near.before(far, horizontal), vertical)
    }

    /// The cells of `tile` that a step `way` may land on, if it comes from an open cell.
    #[inline(always)]
    pub(super) fn targets(self, tile: usize, way: Direction) -> Bitboard {
        let open = self.open_in(tile);
        // The second case covers the border, whose tiles lack some neighbours.
        if !way.is_diagonal() || open.is_empty() {
            return open;
        }
        let [one, other] = Cardinal::parts_of(way.opposite());
        let (one, other) = (self.open_towards(tile, one), self.open_towards(tile, other));
        open & match self.diagonals {
            Diagonals::Off => Bitboard::EMPTY,
            Diagonals::Clear => one & other,
            Diagonals::CutOne => one | other,
            Diagonals::CutBoth => Bitboard::FULL,
        }
    }

    /// The open cells that are not among `seen`.
    #[inline(always)]
    pub(super) fn without(self, seen: &'a [Bitboard]) -> Free<'a> {
        Free { board: self, seen: &seen[..self.open.len()] }
    }
}

/// The cells that are open and have not been seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Free<'a> {
    pub board: Board<'a>,
    pub seen: &'a [Bitboard],
}

impl Free<'_> {
    #[inline(always)]
    pub(super) fn of(self, tile: usize) -> Bitboard {
        self.board.open_in(tile) & !self.seen[tile]
    }

    /// The cells of a tile inside the border whose neighbour `way` is free.
    #[inline(always)]
    pub(super) fn towards(self, tile: usize, way: Cardinal) -> Bitboard {
        self.of(tile).before(self.of(self.board.tiling.neighbour(tile, way)), way)
    }

    #[inline(always)]
    pub(super) fn plus<B: Backend>(self, backend: B, at: Stencil) -> Plus<B::Around> {
        let (open, seen) = (at.read(self.board.open), at.read(self.seen));
        let (mut centre, mut around) = (open.0, backend.around(open.1));
        if !self.board.opened.is_empty() {
            let opened = at.read(self.board.opened);
            (centre, around) = (centre | opened.0, around.or(backend.around(opened.1)));
        }
        (centre & !seen.0, around.without(backend.around(seen.1)))
    }
}
