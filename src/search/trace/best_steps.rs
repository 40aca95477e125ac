//! The fewest turns among the shortest routes, for k = 1, a tile at a time.
//!
//! A shortest route goes back one layer with every step. Finding the fewest straight legs along
//! such steps is the main problem again, with unlimited k and one-way streets.

use crate::search::bits::{cross, fill, shift};
use crate::search::cell_set::{CellSet, Part};
use crate::search::survey::Chart;
use crate::search::wave::Wave;
use crate::{Cell, Direction, Field, RunLimit};

#[derive(Debug, Default)]
pub struct Straightener {
    wave: Wave,
    next: CellSet,
    /// The fewest legs from each cell to an end.
    legs: Chart,
}

impl Straightener {
    /// The corners from a start to one of `ends`, which lie in `layer`.
    pub fn corners(&mut self, field: &Field, ends: &[Cell], layer: u32) -> Vec<Cell> {
        let start = self.count_legs(field, ends);
        let legs = self.legs.field();
        let mut corners = vec![start];
        let (mut here, mut steps) = (start, 0);
        for left in (1..=legs.deepest).rev() {
            let leg = |way: Direction| {
                let onward = (1..).map(|n| (here.step(way, n as usize), steps + n));
                onward
                    .take_while(|&(cell, steps)| field.moves(cell) == Some(steps))
                    .find(|&(cell, _)| legs.moves(cell) != Some(left))
                    .filter(|&(cell, _)| legs.moves(cell) == Some(left - 1))
            };
            (here, steps) = Direction::ALL.into_iter().find_map(leg).expect("a leg led here");
            corners.push(here);
        }
        debug_assert_eq!(steps, layer);
        corners
    }

    /// Grows layers of legs from `ends` until one has a start, and gives that start.
    fn count_legs(&mut self, field: &Field, ends: &[Cell]) -> Cell {
        let Self { wave, next, legs } = self;
        let tiling = field.tiling;
        next.reset(tiling.tile_count());
        legs.reset(tiling, RunLimit::UNLIMITED);
        wave.start(tiling, ends);
        loop {
            legs.write(&wave.frontier, wave.depth);
            for &Part { tile, cells } in wave.frontier.iter() {
                let starts = cells & field.cells_in(tile, 0);
                if starts != 0 {
                    return tiling.cells(tile, starts).next().expect("a bit is set");
                }
            }
            assert!(!wave.frontier.is_empty(), "every cell of a field leads back to a start");
            for &part in wave.frontier.iter() {
                let layers = Layers::of(field, part.tile);
                for way in Direction::ALL {
                    cast(field, wave.seen.tiles(), part, layers, way, next);
                }
            }
            wave.finish_layer(next, None);
        }
    }
}

/// Adds to `next` the unseen cells that straight legs from `sources` go back to.
#[inline(always)]
fn cast(
    field: &Field,
    seen: &[u64],
    sources: Part,
    mut layers: Layers,
    way: Direction,
    next: &mut CellSet,
) {
    let Part { mut tile, mut cells } = sources;
    while cells != 0 {
        let downhill = layers.just_before(layers.map(|plane| shift(plane, way, 1)));
        let covered = fill(cells, downhill & !seen[tile], way);
        next.add(tile, covered & !seen[tile]);

        tile = field.tiling.neighbour(tile, way);
        cells = cross(covered, way) & !seen[tile];
        if cells != 0 {
            let behind = std::mem::replace(&mut layers, Layers::of(field, tile));
            cells &= layers.just_before(behind.map(|plane| cross(plane, way)));
        }
    }
}

/// A tile's layers modulo 4, which is enough to compare cells that are side by side.
#[derive(Clone, Copy, Default)]
struct Layers {
    reached: u64,
    ones: u64,
    twos: u64,
}

impl Layers {
    #[inline(always)]
    fn of(field: &Field, tile: usize) -> Self {
        field.patches_of(tile).fold(Self::default(), |all, patch| Self {
            reached: all.reached | patch.cells(),
            ones: all.ones | patch.planes[0],
            twos: all.twos | patch.planes[1],
        })
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { reached: change(self.reached), ones: change(self.ones), twos: change(self.twos) }
    }

    /// The cells whose layer is one less than the layer at the same place in `later`.
    #[inline(always)]
    fn just_before(self, later: Self) -> u64 {
        let carried = self.twos ^ self.ones;
        self.reached & later.reached & (self.ones ^ later.ones) & !(carried ^ later.twos)
    }
}
