//! How a grid is cut into tiles.
//!
//! A tile is 8×8 cells in one `u64`, a byte to a row:
//!
//! ```text
//!  0  1  2  3  4  5  6  7
//!  8  9 10 11 12 13 14 15
//!  …
//! 56 57 58 59 60 61 62 63
//! ```
//!
//! Tiles are numbered in reading order. A row of empty tiles lies above and below the grid, and one
//! empty tile ends each row, where it is also the left neighbour of the next row's first tile. So
//! every tile with an open cell has four neighbours, and no search needs to test for the edge.

use super::{Cell, Direction};

/// The cells along one side of a tile.
pub(crate) const SIDE: usize = 8;

/// A grid of fewer tiles stays in the cache from one query to the next.
pub(crate) const CACHED_TILES: usize = 1 << 15;

/// A tile's first `count` columns, of up to 8.
#[inline(always)]
pub(crate) const fn first_cols(count: usize) -> u64 {
    0x0101_0101_0101_0101 * ((1 << count) - 1)
}

/// A tile's first `count` rows, of up to 8.
#[inline(always)]
pub(crate) const fn first_rows(count: usize) -> u64 {
    ((1_u128 << (8 * count)) - 1) as u64
}

/// The size of a grid, and with it the place of every cell among the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tiling {
    pub rows: usize,
    pub cols: usize,
    /// Tiles in a row, the empty one included.
    pub stride: usize,
}

impl Tiling {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: cols.div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, the border included.
    pub fn tile_count(self) -> usize {
        (self.rows.div_ceil(SIDE) + 2) * self.stride
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The tile that holds `cell`, and the cell's bit in it.
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        let tile = (cell.row / SIDE + 1) * self.stride + cell.col / SIDE;
        (tile, 1 << (cell.row % SIDE * SIDE + cell.col % SIDE))
    }

    /// The top left cell of a tile inside the border.
    pub fn corner(self, tile: usize) -> Cell {
        Cell::new((tile / self.stride - 1) * SIDE, tile % self.stride * SIDE)
    }

    /// The cells of `tile` that are set in `bits`, in reading order.
    pub fn cells(self, tile: usize, mut bits: u64) -> impl Iterator<Item = Cell> {
        let corner = self.corner(tile);
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(Cell::new(corner.row + bit / SIDE, corner.col + bit % SIDE))
        })
    }

    /// The tile beside `tile`.
    pub fn neighbour(self, tile: usize, direction: Direction) -> usize {
        match direction {
            Direction::Right => tile + 1,
            Direction::Down => tile + self.stride,
            Direction::Left => tile - 1,
            Direction::Up => tile - self.stride,
        }
    }
}
