//! A record for each tile that a search gets to.

use super::per_tile::PerTile;
use crate::Cell;
use crate::field::tile_index::{TileIndex, position};
use crate::grid::tiling::Tiling;
use crate::room::Room;

#[derive(Debug, Default)]
pub(crate) struct TileRecords<T> {
    links: PerTile<u32>,
    /// Each with its tile.
    records: Vec<(u32, T)>,
}

impl<T: Default> TileRecords<T> {
    /// Drops every record, and makes room for a search around `centre`.
    pub(crate) fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.records.drain(..).for_each(|(tile, _)| self.links[tile as usize] = 0);
        self.links.fit(tiling, centre);
    }

    pub(crate) fn reserve(&mut self, records: usize) {
        self.records.with_room(records);
    }

    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, tile: usize) -> Option<&T> {
        self.records.get(position(self.links[tile])).map(|(_, record)| record)
    }

    #[inline(always)]
    pub(crate) fn get_or_default(&mut self, tile: usize) -> &mut T {
        if self.links[tile] == 0 {
            self.add(tile);
        }
        &mut self.records[position(self.links[tile])].1
    }

    /// Hands the records over, with an index of their own.
    pub(crate) fn take(&mut self, tiling: Tiling) -> (Vec<(u32, T)>, TileIndex) {
        let records = std::mem::take(&mut self.records);
        let tiles = records.iter().map(|&(tile, _)| tile);
        let index = TileIndex::copy_of(&self.links[..tiling.tile_count()], tiles.clone());
        tiles.for_each(|tile| self.links[tile as usize] = 0);
        (records, index)
    }

    #[inline(never)]
    fn add(&mut self, tile: usize) {
        self.records.with_room(1).push((tile as u32, T::default()));
        self.links[tile] = self.records.len() as u32;
    }
}
