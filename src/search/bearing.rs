//! Where a goal lies from a tile, and so which steps in the tile lead towards it.

use crate::Cell;
use crate::grid::tiling::{SIDE, Tiling, first_cols, first_rows};

/// The goal's row and column, counted from the tile's top left cell.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub row: i32,
    pub col: i32,
}

impl Bearing {
    #[inline(always)]
    pub fn new(tiling: Tiling, tile: usize, goal: Cell) -> Self {
        // Tiles are numbered within 32 bits, where division is quicker.
        let (tile, stride, side) = (tile as u32, tiling.stride as u32, SIDE as i32);
        Self {
            row: goal.row as i32 - ((tile / stride) as i32 - 1) * side,
            col: goal.col as i32 - (tile % stride) as i32 * side,
        }
    }

    /// For each direction, the cells from which that step leads towards the goal.
    #[inline(always)]
    pub fn approaching(self) -> [u64; 4] {
        let lines = |count: i32| count.clamp(0, SIDE as i32) as usize;
        [
            first_cols(lines(self.col)),
            first_rows(lines(self.row)),
            !first_cols(lines(self.col + 1)),
            !first_rows(lines(self.row + 1)),
        ]
    }
}
