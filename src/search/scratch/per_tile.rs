//! A value for each tile of a grid, or for each that a search gets to.

use std::ops::{Deref, DerefMut, RangeInclusive};

use bytemuck::Zeroable;

use crate::Cell;
use crate::field::tile_index::position;
use crate::grid::tiling::Tiling;
use crate::room::Room;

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

/// A record for each tile that a search gets to.
#[derive(Debug, Default)]
pub(crate) struct TileRecords<T> {
    links: PerTile<u32>,
    /// The tile of each record.
    pub tiles: Vec<u32>,
    /// A search may take them away, and then resets the rest before it goes on.
    pub records: Vec<T>,
}

impl<T: Default> TileRecords<T> {
    /// Drops every record, and makes room for a search around `centre`.
    pub(crate) fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.tiles.drain(..).for_each(|tile| self.links[tile as usize] = 0);
        self.records.clear();
        self.links.fit(tiling, centre);
    }

    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, tile: usize) -> Option<&T> {
        self.records.get(position(self.links[tile]))
    }

    #[inline(always)]
    pub(crate) fn get_or_default(&mut self, tile: usize) -> &mut T {
        if self.links[tile] == 0 {
            self.add(tile);
        }
        &mut self.records[position(self.links[tile])]
    }

    #[inline(never)]
    fn add(&mut self, tile: usize) {
        self.tiles.with_room(1).push(tile as u32);
        self.records.with_room(1).push(T::default());
        self.links[tile] = self.records.len() as u32;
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
