//! The layers around a set of cells, grown one at a time.
//!
//! A ray from the frontier stops at a wall, after k cells, or at a cell of a finished layer, whose
//! own ray goes at least as far. It passes over the layer being built. So rays run over the *free*
//! cells, and a layer stops being free only when it is whole.

use super::backend::Backend;
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::long_moves::Rays;
use super::{long_moves, short_moves};
use crate::grid::tiling::Tiling;
use crate::{Cell, Grid, RunLimit};

/// What stays the same throughout one search.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    pub tiling: Tiling,
    pub open: &'a [u64],
    /// The run limit, cut down to a length that no line of a grid exceeds.
    pub k: usize,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, run_limit: RunLimit) -> Self {
        Self { tiling: grid.tiling(), open: grid.tiles(), k: longest_run(run_limit) }
    }

    /// The open cells that are not among `seen`.
    #[inline(always)]
    pub fn without(self, seen: &'a [u64]) -> Free<'a> {
        Free { tiling: self.tiling, open: self.open, seen: &seen[..self.open.len()] }
    }
}

pub fn longest_run(run_limit: RunLimit) -> usize {
    run_limit.get().min(Grid::MAX_SIDE as u64) as usize
}

/// The cells that are open and in no finished layer.
#[derive(Clone, Copy, Debug)]
pub struct Free<'a> {
    pub tiling: Tiling,
    open: &'a [u64],
    seen: &'a [u64],
}

impl Free<'_> {
    #[inline(always)]
    pub fn of(self, tile: usize) -> u64 {
        self.open[tile] & !self.seen[tile]
    }
}

/// Room to build a layer in, which waves take turns to use.
#[derive(Debug, Default)]
pub struct Workshop {
    pub next: CellSet,
    pub rays: Rays,
}

#[derive(Debug, Default)]
pub struct Wave {
    /// The cells of all finished layers.
    pub seen: CellSet,
    /// The last finished layer.
    pub frontier: List<Part>,
    /// The number of that layer.
    pub depth: u32,
}

impl Wave {
    /// Starts afresh, with `cells` as layer 0.
    #[inline]
    pub fn start(&mut self, tiling: Tiling, cells: &[Cell]) {
        self.seen.reset(tiling.tile_count());
        for &cell in cells {
            let (tile, bit) = tiling.locate(cell);
            self.seen.add(tile, bit);
        }
        self.frontier.clear();
        for part in self.seen.parts() {
            self.frontier.push(part);
        }
        self.depth = 0;
    }

    /// Whether the frontier has a cell of `others`.
    #[inline]
    pub fn touches(&self, others: &CellSet) -> bool {
        self.frontier.iter().any(|part| part.cells & others.tiles()[part.tile] != 0)
    }

    /// Grows the next layer, and tells whether it has a cell of `others`.
    #[inline(always)]
    pub fn advance(
        &mut self,
        backend: impl Backend,
        board: Board,
        workshop: &mut Workshop,
        others: &CellSet,
    ) -> bool {
        let Workshop { next, rays } = workshop;
        let free = board.without(self.seen.tiles());
        match board.k {
            1 => short_moves::step(free, &self.frontier, next),
            k @ ..=short_moves::LONGEST => short_moves::run(backend, free, k, &self.frontier, next),
            k => long_moves::run(free, k, &self.frontier, next, rays),
        }
        self.finish_layer(next, Some(others))
    }

    /// Makes `next` the frontier, and tells whether it has a cell of `others`.
    #[inline(always)]
    pub fn finish_layer(&mut self, next: &mut CellSet, others: Option<&CellSet>) -> bool {
        self.depth += 1;
        self.frontier.clear();
        let mut frontier = self.frontier.appender(next.occupied_tiles());
        let mut seen = self.seen.adder(next.occupied_tiles());
        let others = others.map(CellSet::tiles);
        let mut shared = 0;
        for part in next.drain() {
            frontier.push_if(true, part);
            seen.add(part.tile, part.cells);
            shared |= part.cells & others.map_or(0, |others| others[part.tile]);
        }
        shared != 0
    }
}
