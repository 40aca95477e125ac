//! The fewest turns among the shortest routes, for k = 1, a tile at a time.
//!
//! A shortest route goes back one layer with every step. Finding the fewest straight legs along
//! such steps is the main problem again, with unlimited k and one-way streets.

use super::slopes::Slopes;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::search::bits::{cross, edge, fill, fill_from_edge};
use crate::search::cell_set::{CellSet, Part};
use crate::search::chart::Chart;
use crate::search::line::landing;
use crate::search::wave::Wave;
use crate::{Cell, Grid};

#[derive(Debug, Default)]
pub struct Straightener {
    wave: Wave,
    next: CellSet,
    /// The fewest legs from each cell to an end.
    legs: Chart,
}

impl Straightener {
    /// The corners from a start to one of `ends`, which lie in one layer.
    #[inline(always)]
    pub fn corners(&mut self, slopes: &impl Slopes, ends: &[Cell]) -> Vec<Cell> {
        let mut here = self.count_legs(slopes, ends);
        let (legs, tiling) = (self.legs.field(), slopes.tiling());
        let (mut corners, mut ways) = (vec![here], Direction::ALL);
        for left in (1..=legs.deepest).rev() {
            let leg = |way: Direction| {
                let onward = |left: u32| {
                    move |tile: usize| match legs.cells_in(tile, left) {
                        // This covers the border, whose tiles lack some neighbours.
                        0 => 0,
                        cells => cells & slopes.uphill(tile, way),
                    }
                };
                let corner =
                    landing(tiling, here, way, Grid::MAX_SIDE, onward(left), onward(left - 1));
                Some((corner?, way))
            };
            let (corner, way) = ways.into_iter().find_map(leg).expect("a leg led here");
            // The next leg turns.
            ways = if matches!(way, Right | Left) {
                [Down, Up, Right, Left]
            } else {
                [Right, Left, Down, Up]
            };
            here = corner;
            corners.push(here);
        }
        corners
    }

    /// Grows layers of legs from `ends` until one has a start, and gives that start.
    #[inline(always)]
    fn count_legs(&mut self, slopes: &impl Slopes, ends: &[Cell]) -> Cell {
        let Self { wave, next, legs } = self;
        let tiling = slopes.tiling();
        next.reset(tiling, ends[0]);
        legs.reset(tiling, ends[0]);
        wave.start(tiling, ends);
        loop {
            legs.write_layer(&wave.frontier, wave.depth);
            for &Part { tile, cells } in wave.frontier.iter() {
                let starts = cells & slopes.starts(tile);
                if starts != 0 {
                    return tiling.cells(tile, starts).next().expect("a bit is set");
                }
            }
            assert!(!wave.frontier.is_empty(), "every cell of a field leads back to a start");
            for &part in wave.frontier.iter() {
                let seen = wave.seen.tiles();
                cast(slopes, seen, part, Right, next);
                cast(slopes, seen, part, Down, next);
                cast(slopes, seen, part, Left, next);
                cast(slopes, seen, part, Up, next);
            }
            wave.finish_layer(next, None);
        }
    }
}

/// Adds to `next` the unseen cells that straight legs from `sources` go back to.
#[inline(always)]
fn cast(slopes: &impl Slopes, seen: &[u64], sources: Part, way: Direction, next: &mut CellSet) {
    let Part { mut tile, cells } = sources;
    let mut rays = fill(cells, slopes.downhill(tile, way) & !seen[tile], way);
    next.add(tile, rays & !cells);
    while rays & edge(way) != 0 {
        tile = slopes.tiling().neighbour(tile, way);
        rays = fill_from_edge(cross(rays, way), slopes.downhill(tile, way) & !seen[tile], way);
        next.add(tile, rays);
    }
}
