//! A set of cells that costs what it holds to list and to clear.

use super::backend::{Around, Backend, Cross, Site};
use super::list::{Appender, List};
use crate::Cell;
use crate::grid::per_tile::PerTile;
use crate::grid::tiling::Tiling;

/// Some of the cells of one tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    pub tile: usize,
    pub cells: u64,
}

/// A bit for each cell of a grid, and the list of the tiles that have one set.
#[derive(Debug, Default)]
pub struct CellSet {
    tiles: PerTile<u64>,
    occupied: List<u32>,
}

impl CellSet {
    /// Empties the set, and makes it fit a search around `centre`.
    #[inline]
    pub fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.clear();
        self.tiles.fit(tiling, centre);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.drain().for_each(drop);
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    #[inline(always)]
    pub fn occupied_tiles(&self) -> usize {
        self.occupied.len()
    }

    #[inline(always)]
    pub fn part(&self, nth: usize) -> Part {
        let tile = self.occupied[nth] as usize;
        Part { tile, cells: self.tiles[tile] }
    }

    #[inline(always)]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part> {
        (0..self.occupied.len()).map(|nth| self.part(nth))
    }

    /// Puts the parts in reading order.
    #[inline(always)]
    pub fn sort(&mut self) {
        self.occupied.sort_unstable();
    }

    #[inline(always)]
    pub fn add(&mut self, tile: usize, cells: u64) {
        self.adder(1).add(tile, cells);
    }

    /// Makes room for `most` calls of [`Adder::add`].
    #[inline(always)]
    pub fn adder(&mut self, most: usize) -> Adder<'_> {
        Adder { tiles: &mut self.tiles, occupied: self.occupied.appender(most) }
    }

    /// Takes the cells out, tile by tile. The iterator must be run to its end.
    #[inline(always)]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Part> {
        let tiles = &mut self.tiles[..];
        self.occupied.take().iter().map(move |&tile| {
            let tile = tile as usize;
            Part { tile, cells: std::mem::take(&mut tiles[tile]) }
        })
    }
}

/// Adds to a [`CellSet`] without a branch.
pub struct Adder<'a> {
    tiles: &'a mut [u64],
    occupied: Appender<'a, u32>,
}

impl Adder<'_> {
    /// [`Adder::add`] for `cells` that are known not to be empty.
    #[inline(always)]
    pub fn add_some(&mut self, tile: usize, cells: u64) {
        let before = self.tiles[tile];
        self.tiles[tile] = before | cells;
        self.occupied.push_if(before == 0, tile as u32);
    }

    /// Counts as five calls of [`Adder::add`].
    #[inline(always)]
    pub fn add_cross<B: Backend>(&mut self, backend: B, site: Site, cells: Cross<B::Around>) {
        let ((centre, around), before) = (cells, site.read(self.tiles));
        let around_before = backend.around(before.1);
        site.write(self.tiles, (before.0 | centre, around_before.or(around).tiles()));
        self.occupied.push_some(
            #[inline(always)]
            |list: &mut [u32; 5]| {
                list[0] = site.tile() as u32;
                let count = usize::from((before.0 == 0) & (centre != 0));
                let rest = list[count..].first_chunk_mut().expect("four are left");
                count + around.list_new(around_before, site, rest)
            },
        );
    }

    #[inline(always)]
    pub fn add(&mut self, tile: usize, cells: u64) {
        let before = self.tiles[tile];
        self.tiles[tile] = before | cells;
        self.occupied.push_if((before == 0) & (cells != 0), tile as u32);
    }
}
