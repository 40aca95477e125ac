//! The layers around a set of cells, grown one at a time.
//!
//! A ray from the frontier stops at a wall, after k cells, or at a cell of a finished layer, whose
//! own ray goes at least as far. It passes over the layer being built. So rays run over the *free*
//! cells, and a layer stops being free only when it is whole.

use super::backend::{Around, Backend, Cross, Site, prefetch_around};
use super::cell_set::{CellSet, Part};
use super::flight::Flights;
use super::list::List;
use super::spread;
use crate::grid::tiling::Tiling;
use crate::{Cell, Grid, Query, RunLimit};

/// What stays the same throughout one search.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    pub tiling: Tiling,
    pub open: &'a [u64],
    /// The run limit, cut down to a length that no line of a grid exceeds.
    pub k: usize,
    pub max_moves: u32,
}

impl<'a> Board<'a> {
    /// Also starts to fetch the tiles around the start, so it comes before any look at the grid.
    #[inline]
    pub fn new(grid: &'a Grid, query: &Query) -> Self {
        if let Some(&start) = query.starts().first() {
            prefetch_around(grid, start);
        }
        Self {
            tiling: grid.tiling(),
            open: grid.tiles(),
            k: longest_run(query.run_limit()),
            max_moves: query.max_moves().unwrap_or(u32::MAX),
        }
    }

    pub fn is_open(self, cell: Cell) -> bool {
        let (tile, bit) = self.tiling.locate(cell);
        self.open[tile] & bit != 0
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

    #[inline(always)]
    pub fn cross<B: Backend>(self, backend: B, site: Site) -> Cross<B::Around> {
        let (open, seen) = (site.read(self.open), site.read(self.seen));
        (open.0 & !seen.0, backend.around(open.1).without(backend.around(seen.1)))
    }
}

/// Room to build a layer in, which waves take turns to use.
#[derive(Debug, Default)]
pub struct Workshop {
    pub next: CellSet,
    pub flights: Flights,
    /// For a round of detours, which goes depth first.
    pub stack: List<Part>,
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
    /// Starts afresh, with `cells` as layer 0. There is at least one.
    #[inline]
    pub fn start(&mut self, tiling: Tiling, cells: &[Cell]) {
        self.seen.reset(tiling, cells[0]);
        for &cell in cells {
            let (tile, bit) = tiling.locate(cell);
            self.seen.add(tile, bit);
        }
        self.frontier.refill(self.seen.parts());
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
        others: Option<&CellSet>,
    ) -> bool {
        let free = board.without(self.seen.tiles());
        spread::layer(backend, free, board.k, &self.frontier, workshop);
        self.finish_layer(&mut workshop.next, others)
    }

    /// Makes `next` the frontier, and tells whether it has a cell of `others`.
    #[inline(always)]
    pub fn finish_layer(&mut self, next: &mut CellSet, others: Option<&CellSet>) -> bool {
        self.depth += 1;
        let mut seen = self.seen.adder(next.occupied_tiles());
        let others = others.map(CellSet::tiles);
        let mut shared = 0;
        self.frontier.refill(next.drain().inspect(|part| {
            seen.add_some(part.tile, part.cells);
            shared |= part.cells & others.map_or(0, |others| others[part.tile]);
        }));
        shared != 0
    }
}
