//! Builds a grid from a stream of rows, in memory that follows the cells really given.
//!
//! Eight rows at a time gather in a *band*: a byte for each column, a bit for each row. Adding a
//! row is then one pass over bytes, which the compiler vectorises, and every eight bytes of a full
//! band are a tile, mirrored in its diagonal.

use std::collections::TryReserveError;

use super::Grid;
use super::bitboard::Bitboard;
use super::tiling::{SIDE, Tiling};

/// The room that a promised size alone may claim: enough for 1000×1000 in one allocation.
const TILES_ON_TRUST: usize = 1 << 15;

/// Why a grid cannot grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("the grid is too large: the limits are 2^24 on a side and 2^31 cells")]
    TooLarge,
    #[error("there is not enough memory for the grid")]
    OutOfMemory,
}

impl From<TryReserveError> for BuildError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// A grid under construction. The first row sets the width, and the caller keeps the rest to it.
#[derive(Debug, Default)]
pub(crate) struct GridBuilder {
    band: Vec<u8>,
    tiles: Vec<u64>,
    rows: usize,
    row_len: usize,
    promised_rows: Option<usize>,
}

impl GridBuilder {
    /// A builder that will not reserve more than `rows` rows need.
    pub(crate) fn expecting(rows: usize) -> Self {
        Self { promised_rows: Some(rows), ..Self::default() }
    }

    /// The rows that are complete.
    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    /// The cells so far in the row being built.
    pub(crate) fn row_len(&self) -> usize {
        self.row_len
    }

    /// Adds one cell to the row.
    #[inline]
    pub(crate) fn push(&mut self, open: bool) -> Result<(), BuildError> {
        self.extend([open].into_iter())
    }

    /// Adds cells to the row; `true` is open.
    #[inline]
    pub(crate) fn extend(
        &mut self,
        cells: impl ExactSizeIterator<Item = bool>,
    ) -> Result<(), BuildError> {
        let end = self.row_len + cells.len();
        if end > self.band.len() {
            self.widen(end)?;
        }
        let bit = 1 << (self.rows % SIDE);
        for (column, open) in self.band[self.row_len..end].iter_mut().zip(cells) {
            *column |= if open { bit } else { 0 };
        }
        self.row_len = end;
        Ok(())
    }

    /// Completes the row, which is as long as the first and not empty.
    #[inline]
    pub(crate) fn end_row(&mut self) -> Result<(), BuildError> {
        assert!(self.row_len > 0 && self.row_len == self.band.len());
        self.rows += 1;
        self.row_len = 0;
        if self.rows.is_multiple_of(SIDE) { self.store_band() } else { Ok(()) }
    }

    /// The grid of the completed rows, of which there is at least one.
    pub(crate) fn finish(mut self) -> Result<Grid, BuildError> {
        if !self.rows.is_multiple_of(SIDE) {
            self.store_band()?;
        }
        let tiling = self.tiling()?;
        let mut tiles = self.tiles;
        tiles.resize(tiling.tile_count(), 0);
        tiles.shrink_to_fit();
        Ok(Grid::from_tiles(tiling, tiles))
    }

    fn tiling(&self) -> Result<Tiling, BuildError> {
        Grid::checked_tiling(self.rows, self.band.len()).map_err(|_| BuildError::TooLarge)
    }

    fn widen(&mut self, cols: usize) -> Result<(), BuildError> {
        assert_eq!(self.rows, 0);
        if cols > Grid::MAX_SIDE {
            return Err(BuildError::TooLarge);
        }
        self.band.try_reserve(cols - self.band.len())?;
        self.band.resize(cols, 0);
        Ok(())
    }

    fn store_band(&mut self) -> Result<(), BuildError> {
        let tiling = self.tiling()?;
        self.reserve(tiling)?;
        if self.tiles.is_empty() {
            self.tiles.resize(tiling.stride, 0);
        }
        let (whole, rest) = self.band.as_chunks::<SIDE>();
        let tile = |columns| Bitboard(columns).transposed().0;
        self.tiles.extend(whole.iter().map(|&columns| tile(u64::from_le_bytes(columns))));
        if !rest.is_empty() {
            let columns = rest.iter().rev().fold(0, |word, &column| word << 8 | u64::from(column));
            self.tiles.push(tile(columns));
        }
        self.tiles.push(0);
        self.band.fill(0);
        Ok(())
    }

    /// Makes room for the rows so far and their border, doubling up to the promised size.
    fn reserve(&mut self, tiling: Tiling) -> Result<(), TryReserveError> {
        let needed = tiling.tile_count();
        if needed <= self.tiles.capacity() {
            return Ok(());
        }
        let doubled = 2 * self.tiles.len();
        let wanted = self.promised_rows.map_or(doubled, |rows| {
            doubled.max(TILES_ON_TRUST).min(Tiling::new(rows, tiling.cols).tile_count())
        });
        self.tiles.try_reserve_exact(wanted.max(needed) - self.tiles.len())
    }
}
