//! The geometry of tiles: steps and rays inside one, and lines across many.

pub(super) mod line;
pub(super) mod octants;
mod shifts;
pub(super) mod stencil;

use crate::Cell;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};

/// Some of the cells of one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileCells {
    pub tile: usize,
    pub cells: Bitboard,
}

/// The goal's row and column, counted from the tile's top left cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalOffset {
    pub row: i32,
    pub col: i32,
}

impl GoalOffset {
    #[inline(always)]
    pub(crate) fn new(tiling: Tiling, tile: usize, goal: Cell) -> Self {
        // Tiles are numbered within 32 bits, where division is quicker.
        let (tile, stride, side) = (tile as u32, tiling.stride as u32, SIDE as i32);
        Self {
            row: goal.row as i32 - ((tile / stride) as i32 - 1) * side,
            col: goal.col as i32 - (tile % stride) as i32 * side,
        }
    }

    /// Whether the goal's row or column passes through the tile.
    #[inline(always)]
    pub(crate) fn lines_cross_tile(self) -> bool {
        (self.row as u32).min(self.col as u32) < SIDE as u32
    }

    /// For each straight direction, the cells from which that step leads towards the goal.
    #[inline(always)]
    pub(crate) fn approaching(self) -> [Bitboard; 4] {
        let lines = |count: i32| count.clamp(0, SIDE as i32) as usize;
        [
            Bitboard::first_cols(lines(self.col)),
            Bitboard::first_rows(lines(self.row)),
            !Bitboard::first_cols(lines(self.col + 1)),
            !Bitboard::first_rows(lines(self.row + 1)),
        ]
    }
}
