//! The map: which cells are open and which are walls.

pub(crate) mod bitboard;
pub(crate) mod body;
pub(crate) mod builder;
mod cell;
pub(crate) mod clearance;
pub(crate) mod coords;
pub(crate) mod direction;
pub(crate) mod revision;
pub(crate) mod terrain;
pub(crate) mod tiling;

use std::fmt::{self, Write};

use crate::array::Each;
use crate::room;
use bitboard::Bitboard;
pub use cell::Cell;
pub use direction::{Direction, DirectionError, Directions};
use revision::{Revision, Stamp};
use terrain::Terrain;
pub(crate) use terrain::is_weight;
use tiling::{SIDE, Tiling};

/// A rectangle of open cells and walls, stored in one bit a cell. Cells may also have
/// [weights](Grid::from_weights) and [exits](Grid::set_exits).
///
/// ```
/// use dashgrid::{Cell, Grid};
///
/// let mut grid = Grid::from_rows([[true, true, true], [false, false, true]])?;
/// grid.set_open(Cell::new(1, 0), true)?;
/// assert_eq!(grid.to_string(), "...\n.#.\n");
/// # Ok::<(), dashgrid::GridError>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Grid {
    tiling: Tiling,
    /// Set bits are open cells. Every bit outside the grid is clear; the search relies on that.
    /// Only `tiles_mut` changes them.
    tiles: Vec<Bitboard>,
    terrain: Terrain,
    revision: Revision,
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        let (terrain, revision) = (self.terrain.clone(), self.revision.clone());
        Self { tiles: room::copy(&self.tiles), terrain, revision, ..*self }
    }
}

/// Why a grid could not be built or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no rows, or no columns.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// The size is over [`Grid::MAX_SIDE`] or [`Grid::MAX_CELLS`].
    #[error("a {rows}×{cols} grid is too large: the limits are 2^24 on a side and 2^31 cells")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// A row's length differs from the first row's.
    #[error("row {row} has {found} cells, expected {expected}")]
    Ragged {
        /// The row, from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// The cell to change is not on the grid.
    #[error("{0} is outside the grid")]
    Outside(Cell),
    /// A weight is NaN, or neither infinite nor from [`Grid::MIN_WEIGHT`] to [`Grid::MAX_WEIGHT`].
    #[error("the weight of {0} must be from 0.000001 to 1000000000, or infinite for a wall")]
    BadWeight(Cell),
    /// A slice does not have one item for each cell.
    #[error("there are {found} cells, expected {expected}")]
    WrongLength {
        /// The slice's length.
        found: usize,
        /// The rows times the columns.
        expected: usize,
    },
}

impl Grid {
    /// The most rows, and the most columns, that a grid can have.
    pub const MAX_SIDE: usize = 1 << 24;
    /// The most cells that a grid can have.
    pub const MAX_CELLS: usize = 1 << 31;

    /// A grid without walls.
    ///
    /// # Errors
    /// [`GridError::Empty`] or [`GridError::TooLarge`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, GridError> {
        let tiling = Self::checked_tiling(rows, cols)?;
        let mut tiles = room::zeroed(tiling.tile_count());
        for row in (0..rows).step_by(SIDE) {
            for col in (0..cols).step_by(SIDE) {
                let inside = Bitboard::first_rows(SIDE.min(rows - row))
                    & Bitboard::first_cols(SIDE.min(cols - col));
                tiles[tiling.locate(Cell::new(row, col)).0] = inside.0;
            }
        }
        Ok(Self::from_tiles(tiling, tiles))
    }

    /// A grid built cell by cell, in reading order.
    ///
    /// # Errors
    /// [`GridError::Empty`] or [`GridError::TooLarge`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        let tiling = Self::checked_tiling(rows, cols)?;
        let mut tiles: Vec<u64> = room::zeroed(tiling.tile_count());
        for row in 0..rows {
            for cell in (0..cols).map(|col| Cell::new(row, col)) {
                let (tile, bit) = tiling.tile_and_bit(cell);
                tiles[tile] |= u64::from(is_open(cell)) << bit;
            }
        }
        Ok(Self::from_tiles(tiling, tiles))
    }

    /// A grid from rows of booleans, top row first, where `true` is open.
    ///
    /// # Errors
    /// [`GridError::Ragged`], [`GridError::Empty`] or [`GridError::TooLarge`].
    pub fn from_rows<R: AsRef<[bool]>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, GridError> {
        let rows: Vec<R> = rows.into_iter().collect();
        let lengths = || rows.iter().map(|row| row.as_ref().len());
        let expected = lengths().next().unwrap_or(0);
        if let Some((row, found)) = lengths().enumerate().find(|&(_, found)| found != expected) {
            return Err(GridError::Ragged { row, found, expected });
        }
        Self::from_fn(rows.len(), expected, |cell| rows[cell.row].as_ref()[cell.col])
    }

    /// A grid from its cells in reading order, where `true` is open.
    ///
    /// # Errors
    /// [`GridError::WrongLength`], [`GridError::Empty`] or [`GridError::TooLarge`].
    pub fn from_slice(rows: usize, cols: usize, open: &[bool]) -> Result<Self, GridError> {
        let tiling = Self::checked_tiling(rows, cols)?;
        if open.len() != rows * cols {
            return Err(GridError::WrongLength { found: open.len(), expected: rows * cols });
        }
        // The product gathers the lowest bit of every byte in its top byte.
        let pack = |cells: [bool; SIDE]| {
            u64::from_le_bytes(cells.each(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let mut tiles: Vec<u64> = room::zeroed(tiling.tile_count());
        for (row, cells) in open.chunks(cols).enumerate() {
            let (first, shift) = tiling.tile_and_bit(Cell::new(row, 0));
            let (whole, rest) = cells.as_chunks();
            for (tile, &cells) in tiles[first..].iter_mut().zip(whole) {
                *tile |= pack(cells) << shift;
            }
            let padded = std::array::from_fn(|col| rest.get(col) == Some(&true));
            tiles[first + whole.len()] |= pack(padded) << shift;
        }
        Ok(Self::from_tiles(tiling, tiles))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.tiling.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.tiling.cols
    }

    /// Every cell, open or not, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Whether `cell` is on the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        self.tiling.contains(cell)
    }

    /// Whether `cell` is on the grid and is not a wall.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && {
            let (tile, bit) = self.tiling.locate(cell);
            self.tiles[tile].intersects(bit)
        }
    }

    /// Opens `cell`, or makes it a wall, in constant time.
    ///
    /// # Errors
    /// [`GridError::Outside`].
    pub fn set_open(&mut self, cell: Cell, open: bool) -> Result<(), GridError> {
        if !self.contains(cell) {
            return Err(GridError::Outside(cell));
        }
        let (tile, bit) = self.tiling.locate(cell);
        let cells = &mut self.tiles_mut()[tile];
        *cells = if open { *cells | bit } else { *cells & !bit };
        if open {
            self.count_weight_of(cell);
        }
        Ok(())
    }

    /// Turns an open cell into a wall, or a wall into an open cell, in constant time.
    ///
    /// # Errors
    /// [`GridError::Outside`].
    pub fn toggle(&mut self, cell: Cell) -> Result<(), GridError> {
        self.set_open(cell, !self.is_open(cell))
    }

    /// Makes a wall of every cell that is one in `other`, which has the same size.
    pub(crate) fn add_walls(&mut self, other: &Self) {
        self.tiles_mut().iter_mut().zip(&other.tiles).for_each(|(tile, &open)| *tile &= open);
    }

    /// `tiles` has a word for every tile of `tiling`, with no bit set outside the grid.
    pub(crate) fn from_tiles(tiling: Tiling, tiles: Vec<u64>) -> Self {
        let (tiles, terrain) = (Bitboard::wrap_all(tiles), Terrain::default());
        Self { tiling, tiles, terrain, revision: Revision::new() }
    }

    /// The tiling of a grid of this size, if the size is allowed.
    pub(crate) fn checked_tiling(rows: usize, cols: usize) -> Result<Tiling, GridError> {
        if rows == 0 || cols == 0 {
            Err(GridError::Empty)
        } else if rows.max(cols) > Self::MAX_SIDE || rows.saturating_mul(cols) > Self::MAX_CELLS {
            Err(GridError::TooLarge { rows, cols })
        } else {
            Ok(Tiling::new(rows, cols))
        }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub(crate) fn tiles(&self) -> &[Bitboard] {
        &self.tiles
    }

    pub(crate) fn stamp(&self) -> Stamp {
        self.revision.stamp()
    }

    #[inline]
    fn tiles_mut(&mut self) -> &mut [Bitboard] {
        self.revision.count_edit();
        &mut self.tiles
    }
}

/// Rows of `.` and `#`, each ending in a line feed.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                f.write_char(if self.is_open(Cell::new(row, col)) { '.' } else { '#' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CELLS_SHOWN: usize = 10_000;
        write!(f, "Grid {}×{}", self.rows(), self.cols())?;
        if self.rows() * self.cols() <= MOST_CELLS_SHOWN {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}
