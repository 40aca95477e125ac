//! Writes the layers that a search finds into a field.

use crate::array::{Each, array_of};
use crate::field::patch::{FieldView, Patch};
use crate::field::tile_index::{Links, TileIndex, position};
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::Tiling;
use crate::room::Room;
use crate::search::board::Board;
use crate::search::scratch::per_tile::PerTile;
use crate::search::tile::TileCells;
use crate::{Cell, Diagonals, Direction, Field, Query};

/// A field that is being written. Its links cover the grid, and are kept from query to query.
#[derive(Debug, Default)]
pub(crate) struct FieldBuilder {
    deepest: u32,
    patches: Vec<Patch>,
    links: PerTile<u32>,
    diagonal_targets: Vec<[Bitboard; 4]>,
}

impl FieldBuilder {
    pub(crate) fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.patches.drain(..).for_each(|patch| self.links[patch.tile as usize] = 0);
        self.links.fit(tiling, centre);
        self.diagonal_targets.clear();
    }

    #[inline(always)]
    pub(crate) fn view(&self, tiling: Tiling) -> FieldView<'_> {
        let Self { patches, links, diagonal_targets, .. } = self;
        FieldView { tiling, patches, links: Links::Dense(links), diagonal_targets }
    }

    /// Records a layer, deeper than all before it.
    #[inline(always)]
    pub(crate) fn write_layer(&mut self, parts: &[TileCells], layer: u32) {
        self.deepest = layer;
        let (patches, links) = (&mut self.patches, &mut self.links[..]);
        let whole_tile = Patch::planes_of(layer);
        for &TileCells { tile, cells } in parts {
            let (link, planes) = (&mut links[tile], whole_tile.each(|digit| digit & cells));
            match patches.get_mut(position(*link)) {
                Some(patch) if layer - patch.first_layer < Patch::SPAN => {
                    patch.planes = array_of(|digit| patch.planes[digit] | planes[digit]);
                }
                _ => {
                    let (tile, older) = (tile as u32, *link);
                    patches.with_room(1).push(Patch { planes, first_layer: layer, tile, older });
                    *link = patches.len() as u32;
                }
            }
        }
    }

    /// Comes after the last layer.
    pub(crate) fn write_diagonal_targets(&mut self, board: Board) {
        if board.diagonals != Diagonals::Off {
            self.diagonal_targets.with_room(self.patches.len()).extend(self.patches.iter().map(
                |patch| {
                    let targets =
                        |way| board.targets(patch.tile as usize, Direction::CLOCKWISE[way]);
                    [targets(1), targets(3), targets(5), targets(7)]
                },
            ));
        }
    }

    /// Hands the field over, in time and memory that go with its size and not the grid's.
    #[inline(always)]
    pub(crate) fn take(&mut self, tiling: Tiling, query: &Query) -> Field {
        let patches = std::mem::take(&mut self.patches);
        // The next field is likely to be about as large. Without the room, it can still ask later.
        self.patches.try_reserve_exact(patches.len()).ok();
        let tiles = patches.iter().map(|patch| patch.tile);
        let index = TileIndex::copy_of(&self.links[..tiling.tile_count()], tiles.clone());
        tiles.for_each(|tile| self.links[tile as usize] = 0);
        let (starts, movement, deepest) = (query.starts.clone(), query.movement, self.deepest);
        let diagonal_targets = std::mem::take(&mut self.diagonal_targets);
        Field { tiling, movement, starts, deepest, patches, index, diagonal_targets, ground: None }
    }
}
