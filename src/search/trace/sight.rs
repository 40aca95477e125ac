//! What can be seen along a line, by a move between one layer and the one before it.

use super::layers::Layers;
use crate::grid::tiling::SIDE;
use crate::search::cell_set::Part;
use crate::search::line::{before_first, crossed, first, place};
use crate::{Direction, Field};

/// The moves that end in one layer.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub field: &'a Field,
    pub k: usize,
    pub layer: u32,
}

/// The cells of one tile that a line gets to, while it keeps to the stage's two layers.
#[derive(Clone, Copy)]
pub struct View {
    pub tile: usize,
    pub earlier: u64,
    pub later: u64,
    /// The steps to the tile's near edge.
    pub near_edge: isize,
    way: Direction,
}

impl Stage<'_> {
    /// A tile's cells of the layer before, and of the layer itself. Further than a move from the
    /// stage, other layers may be among them.
    #[inline(always)]
    pub fn cells(self, tile: usize) -> [u64; 2] {
        let layers = Layers::of(self.field, tile);
        [layers.at(self.layer - 1), layers.at(self.layer)]
    }

    /// The views from the cell of `bit`, tile by tile, up to the first cell of neither layer.
    #[inline(always)]
    pub fn look(self, tile: usize, bit: u32, way: Direction) -> impl Iterator<Item = View> {
        let mut tiles = crossed(self.field.tiling, tile, bit, way);
        let mut blocked = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (Part { tile, cells }, near_edge) = tiles.next().filter(|_| blocked == 0)?;
                let [earlier, later] = self.cells(tile).map(|layer| layer & cells);
                blocked = cells & !earlier & !later;
                let seen = before_first(blocked, way);
                Some(View { tile, earlier: earlier & seen, later: later & seen, near_edge, way })
            },
        )
    }
}

impl View {
    /// The bits of `cells` with the steps to each, nearest first.
    #[inline(always)]
    pub fn in_order(self, mut cells: u64) -> impl Iterator<Item = (u32, usize)> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let bit = (cells != 0).then(|| first(cells, self.way))?;
                cells ^= 1 << bit;
                Some((bit, (self.near_edge + place(bit, self.way)) as usize))
            },
        )
    }

    /// Whether the line gets to the next tile within `steps`.
    #[inline(always)]
    pub fn leads_on_within(self, steps: usize) -> bool {
        self.near_edge + SIDE as isize <= steps as isize
    }
}
