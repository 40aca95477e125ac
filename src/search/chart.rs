//! Writes the layers that a search finds into a field.

use super::cell_set::Part;
use crate::field::{Index, Patch};
use crate::grid::per_tile::PerTile;
use crate::grid::tiling::Tiling;
use crate::{Cell, Field, Query, RunLimit};

/// A field that is being written. Its index covers the grid, and is kept from query to query. Its
/// starts and run limit are filled in only when it is handed over.
#[derive(Debug)]
pub struct Chart(Field);

impl Default for Chart {
    fn default() -> Self {
        Self(Field {
            tiling: Tiling::new(0, 0),
            run_limit: RunLimit::UNLIMITED,
            starts: Vec::new(),
            deepest: 0,
            patches: Vec::new(),
            index: Index::Dense(PerTile::default()),
        })
    }
}

impl Chart {
    pub fn field(&self) -> &Field {
        &self.0
    }

    pub fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.0.tiling = tiling;
        let (patches, links) = self.parts();
        patches.drain(..).for_each(|patch| links[patch.tile as usize] = 0);
        links.fit(tiling, centre);
    }

    /// Records a layer, deeper than all before it.
    #[inline(always)]
    pub fn write_layer(&mut self, parts: &[Part], layer: u32) {
        self.0.deepest = layer;
        let (patches, links) = self.parts();
        let (links, stamp) = (&mut links[..], Patch::stamp(layer));
        for &Part { tile, cells } in parts {
            let (link, planes) = (&mut links[tile], stamp.map(|digit| digit & cells));
            match patches.get_mut((*link as usize).wrapping_sub(1)) {
                Some(patch) if layer - patch.first_layer < Patch::SPAN => {
                    patch.planes = std::array::from_fn(|digit| patch.planes[digit] | planes[digit]);
                }
                _ => {
                    let (tile, older) = (tile as u32, *link);
                    patches.push(Patch { planes, first_layer: layer, tile, older });
                    *link = patches.len() as u32;
                }
            }
        }
    }

    /// Hands the field over, in time and memory that go with its size and not the grid's.
    pub fn take(&mut self, query: &Query) -> Field {
        /// A dense index of this many links is no larger than a patch.
        const TILES_PER_PATCH: usize = 16;

        let Field { tiling, deepest, .. } = self.0;
        let (patches, links) = self.parts();
        // The next field is likely to be about as large.
        let patches = std::mem::replace(patches, Vec::with_capacity(patches.len()));
        let index = if tiling.tile_count() <= TILES_PER_PATCH * patches.len() {
            Index::Dense(links[..tiling.tile_count()].to_vec().into())
        } else {
            let first_visits = patches.iter().filter(|patch| patch.older == 0);
            let mut newest = Vec::from_iter(first_visits.map(|p| (p.tile, links[p.tile as usize])));
            newest.sort_unstable();
            Index::Sparse(newest)
        };
        patches.iter().for_each(|patch| links[patch.tile as usize] = 0);
        let (run_limit, starts) = (query.run_limit(), query.starts().to_vec());
        Field { tiling, run_limit, starts, deepest, patches, index }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut Vec<Patch>, &mut PerTile<u32>) {
        match &mut self.0.index {
            Index::Dense(links) => (&mut self.0.patches, links),
            Index::Sparse(_) => unreachable!("a chart's index is dense"),
        }
    }
}
