//! A value for each tile of a grid, as working memory that is reused from query to query.

use std::ops::{Deref, DerefMut, RangeInclusive};

use super::Cell;
use super::tiling::{CACHED_TILES, Tiling};

/// The numbers of tiles at which [`PerTile`] slides. Fewer stay in the cache anyway, and more would
/// reserve too much.
const SLIDING: RangeInclusive<usize> = CACHED_TILES..=1 << 22;

/// Indexed by tile. Its owner sets every value back to 0 before it calls [`PerTile::fit`].
#[derive(Clone, Debug, Default)]
pub(crate) struct PerTile<T> {
    slots: Vec<T>,
    first: usize,
}

impl<T: Copy + Default> PerTile<T> {
    /// Makes room for a search around `centre`.
    ///
    /// The tiles slide along the slots, so that the centre always gets the same one. Short queries
    /// all over a large grid then work in the same few cache lines.
    #[inline]
    pub fn fit(&mut self, tiling: Tiling, centre: Cell) {
        let count = tiling.tile_count();
        let slides = SLIDING.contains(&count);
        let room = if slides { 2 * count } else { count };
        if self.slots.len() < room {
            // Zeroed memory comes untouched from the system, so a short query never pays for it.
            self.slots = vec![T::default(); room];
        }
        self.first = if slides { count - tiling.locate(centre).0 } else { 0 };
    }
}

impl<T> From<Vec<T>> for PerTile<T> {
    fn from(slots: Vec<T>) -> Self {
        Self { slots, first: 0 }
    }
}

impl<T> Deref for PerTile<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[self.first..]
    }
}

impl<T> DerefMut for PerTile<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[self.first..]
    }
}
