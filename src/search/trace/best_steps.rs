//! The fewest turns among the shortest routes, for k = 1, a tile at a time.
//!
//! A shortest route goes back one layer with every step. Finding the fewest straight legs along
//! such steps is the main problem again, with unlimited k and one-way streets.

use super::LayerDigits;
use crate::field::patch::FieldView;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::tiling::Tiling;
use crate::search::layers::LayerSearch;
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::list::List;
use crate::search::scratch::per_tile::PerTile;
use crate::search::tile::line::clear_run;
use crate::search::tile::{GoalOffset, TileCells};
use crate::{Cell, Grid};

#[derive(Debug, Default)]
pub(crate) struct BestSteps {
    search: LayerSearch,
    next: CellSet,
    rays: List<TileCells>,
    /// For each direction, the cells that its rays have reached. The source of such a ray is not
    /// among them: a ray that came to it that way would have gone on.
    reached: PerTile<[Bitboard; 4]>,
}

impl BestSteps {
    /// The corners from a start to one of `ends`, which lie in one layer.
    #[inline(always)]
    pub(crate) fn corners(&mut self, steps: impl Predecessors, ends: &[Cell]) -> Vec<Cell> {
        let end = self.count_legs(steps, ends);
        let mut corners =
            crate::room::collect(std::iter::repeat_n(end, self.search.depth as usize + 1));
        for nth in 1..corners.len() {
            corners[nth] = self.source_of(steps.tiling(), corners[nth - 1]);
        }
        corners
    }

    /// Where a ray that reached `cell` began.
    #[inline(always)]
    fn source_of(&self, tiling: Tiling, cell: Cell) -> Cell {
        let (tile, bit) = tiling.tile_and_bit(cell);
        let coming_from =
            |side: Cardinal, tile: usize| self.reached[tile][side.opposite() as usize];
        let side = Cardinal::ALL.into_iter().find(|&side| coming_from(side, tile).has(bit));
        let side = side.expect("a ray led here");
        let passed = clear_run(tiling, cell, side, Grid::MAX_SIDE, |tile| coming_from(side, tile));
        cell.wrapping_step(side, passed + 1)
    }

    /// Grows layers of legs from `ends` until one has a start, and gives that start.
    #[inline(always)]
    fn count_legs(&mut self, steps: impl Predecessors, ends: &[Cell]) -> Cell {
        let tiling = steps.tiling();
        self.search.seen.drain().for_each(|part| self.reached[part.tile] = Default::default());
        self.reached.fit(tiling, ends[0]);
        self.next.reset(tiling, ends[0]);
        self.search.start(tiling, ends);
        loop {
            for &TileCells { tile, cells } in self.search.frontier.iter() {
                let starts = cells & steps.starts(tile);
                if starts.any() {
                    return tiling.cell(tile, starts.lowest());
                }
            }
            assert!(!self.search.frontier.is_empty(), "every cell leads back to a start");
            self.cast(steps, Right);
            self.cast(steps, Down);
            self.cast(steps, Left);
            self.cast(steps, Up);
            self.search.finish_layer(&mut self.next, None);
        }
    }

    /// Casts rays `way` from the frontier over unseen cells. They all advance a tile at a time, so
    /// that the processor overlaps them.
    #[inline(always)]
    fn cast(&mut self, steps: impl Predecessors, way: Cardinal) {
        let (seen, reached) = (self.search.seen.tiles(), &mut self.reached[..]);
        self.rays.refill(self.search.frontier.iter().copied());
        while !self.rays.is_empty() {
            let mut next = self.next.adder(self.rays.len());
            self.rays.update_and_retain(
                #[inline(always)]
                |TileCells { tile, cells }| {
                    let ahead = steps.tiling().neighbour(tile, way);
                    let exits =
                        steps.leading_back(tile, way) & !seen[tile].before(seen[ahead], way);
                    // Two of the four ways are closed to most of the frontier.
                    if !cells.intersects(exits | !seen[tile]) {
                        return (TileCells { tile, cells }, false);
                    }
                    let covered = cells.fill(exits.shift(way, 1), way);
                    next.add(tile, covered & !seen[tile]);
                    reached[tile][way as usize] |= covered & !seen[tile];
                    let cells = (covered & exits).cross(way);
                    (TileCells { tile: ahead, cells }, cells.any())
                },
            );
        }
    }
}

/// The single steps that lead back towards a start, as either way of searching records them.
pub(crate) trait Predecessors: Copy {
    fn tiling(&self) -> Tiling;

    /// The cells of `tile` that lie in layer 0.
    fn starts(&self, tile: usize) -> Bitboard;

    /// The cells of `tile` whose neighbour `way` lies in the layer before their own.
    fn leading_back(&self, tile: usize, way: Cardinal) -> Bitboard;
}

impl Predecessors for FieldView<'_> {
    fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline(always)]
    fn starts(&self, tile: usize) -> Bitboard {
        self.cells_in(tile, 0)
    }

    #[inline(always)]
    fn leading_back(&self, tile: usize, way: Cardinal) -> Bitboard {
        let here = LayerDigits::of(*self, tile);
        let ahead = LayerDigits::of(*self, self.tiling.neighbour(tile, way));
        here.zip(ahead, |here, ahead| here.before(ahead, way)).just_before(here)
    }
}

/// What Hadlock's algorithm leaves behind. A step onward stays in its round if it leads
/// towards the goal, and enters the next round if not.
#[derive(Clone, Copy)]
pub(crate) struct Rounds<'a> {
    pub tiling: Tiling,
    pub start: Cell,
    pub goal: Cell,
    pub seen: &'a [Bitboard],
    pub odd: &'a [Bitboard],
}

impl Predecessors for Rounds<'_> {
    fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline(always)]
    fn starts(&self, tile: usize) -> Bitboard {
        let (start_tile, bit) = self.tiling.locate(self.start);
        if tile == start_tile { bit } else { Bitboard::EMPTY }
    }

    #[inline(always)]
    fn leading_back(&self, tile: usize, way: Cardinal) -> Bitboard {
        let ahead = self.tiling.neighbour(tile, way);
        let earlier = |cells: &[Bitboard]| cells[tile].before(cells[ahead], way);
        let approaching = GoalOffset::new(self.tiling, tile, self.goal).approaching();
        let same_round = !(self.odd[tile] ^ earlier(self.odd));
        self.seen[tile] & earlier(self.seen) & (same_round ^ approaching[way as usize])
    }
}
