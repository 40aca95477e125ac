//! The states of every cell: on its row and on its column, waiting or settled.

use bytemuck::Zeroable;

use crate::Cell;
use crate::array::{Each, array_of};
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::tiling::Tiling;
use crate::room::Room;
use crate::search::board::Board;
use crate::search::scratch::list::List;
use crate::search::scratch::per_tile::PerTile;

/// Some cells of a tile for each [`Cardinal`].
pub(super) type Ways = [Bitboard; 4];
/// Some cells of a tile for the rows, and some for the columns.
type Axes = [Bitboard; 2];

#[inline(always)]
fn axis(way: Cardinal) -> usize {
    way as usize % 2
}

/// Written out, so that each call is compiled for its own direction.
#[inline(always)]
pub(super) fn each_way<T>(mut of: impl FnMut(Cardinal) -> T) -> [T; 4] {
    [of(Right), of(Down), of(Left), of(Up)]
}

/// `cells` for one way, and none for the others.
#[inline(always)]
pub(super) fn only(way: Cardinal, cells: Bitboard) -> Ways {
    array_of(|other| cells & Bitboard::full_if(other == way as usize))
}

#[inline(always)]
pub(super) fn union([right, down, left, up]: Ways) -> Bitboard {
    right | down | left | up
}

/// The states of one tile's cells.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
#[repr(C)]
struct TileStates {
    settled: Axes,
    /// Those of the cost being worked off that are yet to be settled.
    waiting: Ways,
    /// Those that were come to by a step left or up, and by a turn. Both axes of a start count as
    /// turned.
    backward: Axes,
    turned: Axes,
}

#[derive(Debug, Default)]
pub(super) struct States {
    tiles: PerTile<TileStates>,
    waiting_tiles: List<u32>,
    settled_tiles: List<u32>,
}

impl States {
    pub(super) fn reset(&mut self, tiling: Tiling, starts: &[Cell]) {
        for &tile in self.waiting_tiles.take().iter().chain(self.settled_tiles.take()) {
            self.tiles[tile as usize] = TileStates::default();
        }
        self.tiles.fit(tiling, starts[0]);
        for (tile, cell) in starts.iter().map(|&start| tiling.locate(start)) {
            self.settled_tiles.push(tile as u32);
            self.settle(tile, [cell; 4]);
            self.tiles[tile].turned = self.tiles[tile].settled;
        }
    }

    /// The cells that have a settled state.
    #[inline(always)]
    pub(super) fn reached(&self, tile: usize) -> Bitboard {
        let [rows, cols] = self.tiles[tile].settled;
        rows | cols
    }

    /// The open cells whose state on the axis of each way is not settled.
    #[inline(always)]
    pub(super) fn unsettled(&self, board: Board, tile: usize) -> Ways {
        let (open, [rows, cols]) = (board.open_in(tile), self.tiles[tile].settled);
        [open & !rows, open & !cols, open & !rows, open & !cols]
    }

    /// Makes those of the states wait that are not settled, and gives them.
    #[inline(always)]
    pub(super) fn add_waiting(&mut self, board: Board, tile: usize, ways: Ways) -> Ways {
        let (unsettled, before) = (self.unsettled(board, tile), self.tiles[tile].waiting);
        let ways = array_of(|way| ways[way] & unsettled[way]);
        self.tiles[tile].waiting = array_of(|way| before[way] | ways[way]);
        let first = union(before).is_empty() & union(ways).any();
        self.waiting_tiles.appender(1).push_if(first, tile as u32);
        ways
    }

    /// The same for states that are come to by a turn.
    #[inline(always)]
    pub(super) fn add_turned(&mut self, board: Board, tile: usize, ways: Ways) {
        let ([right, down, left, up], [rows, cols]) =
            (self.add_waiting(board, tile, ways), self.tiles[tile].turned);
        self.tiles[tile].turned = [rows | right | left, cols | down | up];
    }

    /// The same for the states that a step from the edge of `tile` leads to.
    #[inline(always)]
    pub(super) fn add_across(&mut self, board: Board, tile: usize, cells: Bitboard, way: Cardinal) {
        self.add_waiting(board, board.tiling.neighbour(tile, way), only(way, cells.cross(way)));
    }

    /// A tile and its waiting states, which the caller settles.
    #[inline(always)]
    pub(super) fn take_waiting(&mut self) -> Option<(usize, Ways)> {
        let tile = self.waiting_tiles.pop()? as usize;
        // Whatever is recorded of the tile is cleared through this list.
        let first = self.reached(tile).is_empty();
        self.settled_tiles.appender(1).push_if(first, tile as u32);
        Some((tile, std::mem::take(&mut self.tiles[tile].waiting)))
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, tile: usize, [right, down, left, up]: Ways) {
        let states = &mut self.tiles[tile];
        let ([rows, cols], [lefts, ups]) = (states.settled, states.backward);
        states.settled = [rows | right | left, cols | down | up];
        states.backward = [lefts | left & !right, ups | up & !down];
    }

    /// The corners from a start to `goal`, which a step `way` has reached.
    pub(super) fn corners(&self, tiling: Tiling, goal: Cell, mut way: Cardinal) -> Vec<Cell> {
        let (mut here, mut corners) = (goal, vec![goal]);
        loop {
            let (tile, bit) = tiling.tile_and_bit(here);
            let (turned, mut along) =
                (self.tiles[tile].turned.each(|cells| cells.has(bit)), axis(way));
            if turned == [true; 2] {
                corners.with_room(1).push(here);
                corners.reverse();
                return corners;
            }
            if here != goal {
                if turned[along] {
                    corners.with_room(1).push(here);
                    along = 1 - along;
                }
                way = Cardinal::ALL
                    [along + 2 * usize::from(self.tiles[tile].backward[along].has(bit))];
            }
            here = here.wrapping_step(way.opposite(), 1);
        }
    }
}
