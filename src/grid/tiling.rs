//! How a grid is cut into tiles of 8×8 cells.
//!
//! Tiles are numbered in reading order. A row of empty tiles lies above and below the grid, and one
//! empty tile ends each row, where it is also the left neighbour of the next row's first tile. So
//! every tile with an open cell has all its neighbours, and no search needs to test for the edge.

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::direction::Direction;

/// The cells along one side of a tile.
pub(crate) const SIDE: usize = 8;

/// The size of a grid, and with it the place of every cell among the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tiling {
    pub rows: usize,
    pub cols: usize,
    /// Tiles in a row, the empty one included.
    pub stride: usize,
}

impl Tiling {
    pub(crate) fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: cols.div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, the border included.
    #[inline]
    pub(crate) fn tile_count(self) -> usize {
        (self.rows.div_ceil(SIDE) + 2) * self.stride
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The tile that holds `cell`, and the cell's bit in it.
    #[inline(always)]
    pub(crate) fn tile_and_bit(self, cell: Cell) -> (usize, u32) {
        let tile = (cell.row / SIDE + 1) * self.stride + cell.col / SIDE;
        (tile, (cell.row % SIDE * SIDE + cell.col % SIDE) as u32)
    }

    /// The tile that holds `cell`, and the set of just that cell.
    #[inline(always)]
    pub(crate) fn locate(self, cell: Cell) -> (usize, Bitboard) {
        let (tile, bit) = self.tile_and_bit(cell);
        (tile, Bitboard::single(bit))
    }

    /// The cell of `bit` in a tile inside the border.
    #[inline(always)]
    pub(crate) fn cell(self, tile: usize, bit: u32) -> Cell {
        // Tiles are numbered within 32 bits, where division is quicker.
        let (tile, stride, bit) = (tile as u32, self.stride as u32, bit as usize);
        let (down, across) = ((tile / stride - 1) as usize, (tile % stride) as usize);
        Cell::new(down * SIDE + bit / SIDE, across * SIDE + bit % SIDE)
    }

    /// The top left cell of a tile inside the border.
    #[inline(always)]
    pub(crate) fn top_left(self, tile: usize) -> Cell {
        self.cell(tile, 0)
    }

    /// Some cells of `tile`, in reading order.
    #[inline]
    pub(crate) fn cells(self, tile: usize, cells: Bitboard) -> impl Iterator<Item = Cell> {
        cells.bits().map(move |bit| self.cell(tile, bit))
    }

    /// The tile beside `tile`, which is inside the border.
    #[inline(always)]
    pub(crate) fn neighbour(self, tile: usize, way: impl Into<Direction>) -> usize {
        match way.into() {
            // The first tile has none before the row above it, and any empty tile will do.
            Direction::UpLeft => (tile - self.stride).saturating_sub(1),
            way => {
                let (down, right) = way.offset();
                tile.wrapping_add_signed(down * self.stride as isize + right)
            }
        }
    }
}
