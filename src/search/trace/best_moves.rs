//! The fewest cells, then turns, among the routes of fewest moves, for any k.
//!
//! Going back layer by layer visits only the *stops*: the cells that lie on a route of fewest
//! moves. A walk along a line passes the stops of one layer, and gives each cell of the layer
//! before the cheapest of them within k.

use super::cost::{Cost, Window};
use super::follow;
use super::sight::Stage;
use super::stops::Stops;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;
use crate::search::bits::{cross, edge, fill, fill_from_edge, smear};
use crate::search::cell_set::{CellSet, Part};
use crate::search::line::first;
use crate::{Cell, Field};

#[derive(Debug, Default)]
pub struct Planner {
    stops: Stops,
    /// The stops of the layer being left, and those found in the layer before it.
    later: CellSet,
    earlier: CellSet,
    window: Window,
}

impl Planner {
    /// The stops from a start to one of `ends`, which lie in `layer`.
    #[inline(always)]
    pub fn stops(&mut self, field: &Field, k: usize, ends: &[Cell], layer: u32) -> Vec<Cell> {
        let tiling = field.tiling;
        self.stops.reset(tiling, ends[0]);
        self.later.reset(tiling, ends[0]);
        self.earlier.reset(tiling, ends[0]);
        for &end in ends {
            let (tile, bit) = tiling.locate(end);
            self.stops.block(tile).costs[bit.trailing_zeros() as usize] = Cost::AT_THE_END;
            self.earlier.add(tile, bit);
        }

        for layer in (1..=layer).rev() {
            std::mem::swap(&mut self.later, &mut self.earlier);
            self.later.sort();
            let stage = Stage { field, k, layer };
            self.walk_all(stage, Right);
            self.walk_all(stage, Down);
            self.walk_all(stage, Left);
            self.walk_all(stage, Up);
            self.later.clear();
        }

        let starts = self.earlier.parts().flat_map(|part| tiling.cells(part.tile, part.cells));
        follow::cheapest(&self.stops, field, k, starts, layer)
    }

    /// Walks `way` from the later stops, the rearmost first, so that each is passed once.
    #[inline(always)]
    fn walk_all(&mut self, stage: Stage, way: Direction) {
        let count = self.later.occupied_tiles();
        for nth in 0..count {
            let part =
                self.later.part(if matches!(way, Right | Down) { nth } else { count - 1 - nth });
            let promising = part.cells & self.promising_lines(stage, part, way);
            while promising != 0
                && let waiting @ 1.. = promising & !self.stops.block(part.tile).passed[way as usize]
            {
                self.walk(stage, part.tile, first(waiting, way), way);
            }
        }
    }

    /// The lines on which a walk from `part` may find the layer before. Most find nothing, and this
    /// rules them out eight at a time.
    #[inline(always)]
    fn promising_lines(&self, stage: Stage, Part { mut tile, cells }: Part, way: Direction) -> u64 {
        let [earlier, later] = stage.cells(tile);
        let mut rays = fill(cells, earlier | later, way);
        let mut hits = rays & earlier;
        for tiles_crossed in 0..stage.k.div_ceil(SIDE) {
            if rays & edge(way) == 0 {
                break;
            }
            tile = stage.field.tiling.neighbour(tile, way);
            let [earlier, later] = stage.cells(tile);
            rays = fill_from_edge(cross(rays, way), earlier | later, way);
            // Looking on past other stops would cost quadratic time on a long line of them.
            let stops = if tiles_crossed > 0 { self.later.tiles()[tile] } else { 0 };
            hits |= rays & (earlier | stops);
            rays &= !smear(rays & (earlier | stops), way);
        }
        smear(hits, way) | smear(hits, way.opposite())
    }

    /// Walks from one stop, for as long as some stop that it passed is within k.
    #[inline(always)]
    fn walk(&mut self, stage: Stage, tile: usize, bit: u32, way: Direction) {
        let Self { stops, later, earlier, window } = self;
        let block = stops.block(tile);
        block.passed[way as usize] |= 1 << bit;
        window.clear();
        window.pass(way, 0, block.costs[bit as usize]);
        let mut reach = stage.k;
        for view in stage.look(tile, bit, way) {
            let sights = view.earlier | view.later & later.tiles()[view.tile];
            if sights != 0 {
                let (block, mut in_reach) = (stops.block(view.tile), 0);
                for (bit, place) in view.in_order(sights) {
                    if place > reach {
                        break;
                    }
                    in_reach |= 1 << bit;
                    let cost = &mut block.costs[bit as usize];
                    if view.earlier >> bit & 1 != 0 {
                        *cost = cost.or_cheaper(window.cheapest(way, place, stage.k));
                    } else {
                        window.pass(way, place, *cost);
                        reach = place + stage.k;
                    }
                }
                block.passed[way as usize] |= in_reach & view.later;
                earlier.add(view.tile, in_reach & view.earlier);
            }
            if !view.leads_on_within(reach) {
                break;
            }
        }
    }
}
