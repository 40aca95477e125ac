//! A value for each tile of a grid.

use std::ops::{Deref, DerefMut, RangeInclusive};

use bytemuck::Zeroable;

use crate::Cell;
use crate::grid::tiling::Tiling;

/// The numbers of tiles at which [`PerTile`] slides. Fewer stay in the cache anyway, and more would
/// reserve too much.
const SLIDING: RangeInclusive<usize> = 1 << 15..=1 << 22;

/// Indexed by tile. Its owner sets every value back to 0 before it calls [`PerTile::fit`].
#[derive(Debug, Default)]
pub(crate) struct PerTile<T> {
    slots: Vec<T>,
    first: usize,
}

impl<T: Zeroable> PerTile<T> {
    /// Makes room for a search around `centre`.
    ///
    /// The tiles slide along the slots, so that the centre always gets the same one. Short queries
    /// all over a large grid then work in the same few cache lines.
    #[inline]
    pub(crate) fn fit(&mut self, tiling: Tiling, centre: Cell) {
        let count = tiling.tile_count();
        let slides = SLIDING.contains(&count);
        let room = if slides { 2 * count } else { count };
        if self.slots.len() < room {
            // Zeroed memory comes untouched from the system, so a short query never pays for it.
            self.slots = crate::room::zeroed(room);
        }
        self.first = if slides { count - tiling.locate(centre).0 } else { 0 };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_centre_on_a_large_grid_gets_the_same_slot() {
        let (tiling, mut values) = (Tiling::new(4096, 4096), PerTile::<u32>::default());
        let [here, there] = [Cell::new(0, 0), Cell::new(4000, 1234)].map(|centre| {
            values.fit(tiling, centre);
            assert!(values.len() >= tiling.tile_count());
            &raw const values[tiling.locate(centre).0]
        });
        assert_eq!(here, there);
    }
}
