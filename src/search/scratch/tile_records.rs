//! A record for each tile that a search gets to.

use super::per_tile::PerTile;
use crate::Cell;
use crate::field::tile_index::position;
use crate::grid::tiling::Tiling;
use crate::room::Room;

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
