//! The fewest moves, by breadth-first search a layer at a time.
//!
//! A ray from the frontier stops at a wall, after k cells, or at a cell of a finished layer, whose
//! own ray goes at least as far. It passes over the layer being built. So rays run over the *free*
//! cells, and a layer stops being free only when it is whole.

mod corridors;
mod diagonal_rays;
pub(super) mod field_builder;
mod straight_rays;

use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::Tiling;
use crate::search::backend::vectors::{Backend, Job};
use crate::search::board::Board;
use crate::search::monitor::{Monitor, STEP_WORK};
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::list::List;
use crate::search::tile::TileCells;
use crate::{Cell, Diagonals, work};
use corridors::Corridors;
use diagonal_rays::{DiagonalRays, Heads};
use field_builder::FieldBuilder;
use straight_rays::LongRays;

/// Room to build a layer in, which searches take turns to use.
#[derive(Debug, Default)]
pub(crate) struct NextLayer {
    pub cells: CellSet,
    long_rays: LongRays,
    diagonal_heads: Heads,
}

/// The layers around a set of cells.
#[derive(Debug, Default)]
pub(crate) struct LayerSearch {
    /// The cells of all finished layers.
    pub seen: CellSet,
    /// The last finished layer.
    pub frontier: List<TileCells>,
    /// The number of that layer.
    pub depth: u32,
}

impl LayerSearch {
    /// Starts afresh, with `cells` as layer 0. There is at least one.
    #[inline]
    pub(crate) fn start(&mut self, tiling: Tiling, cells: &[Cell]) {
        self.seen.reset_to(tiling, cells);
        self.frontier.refill(self.seen.by_tile());
        self.depth = 0;
    }

    /// Whether the frontier has a cell of `others`.
    #[inline]
    pub(crate) fn touches(&self, others: &CellSet) -> bool {
        self.frontier.iter().any(|part| part.cells.intersects(others.tiles()[part.tile]))
    }

    /// Grows the next layer, and tells whether it has a cell of `others`.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        backend: impl Backend,
        board: Board,
        next: &mut NextLayer,
        others: Option<&CellSet>,
    ) -> bool {
        if board.diagonals == Diagonals::Off && board.opened.is_empty() {
            let (free, NextLayer { cells, long_rays, .. }) =
                (board.without_opened().without(self.seen.tiles()), &mut *next);
            straight_rays::cast_all(backend, free, &self.frontier, cells, long_rays);
        } else {
            backend.run(AllRays { board: &{ board }, search: self, next });
        }
        self.finish_layer(&mut next.cells, others)
    }

    /// Makes `next` the frontier, and tells whether it has a cell of `others`.
    #[inline(always)]
    pub(crate) fn finish_layer(&mut self, next: &mut CellSet, others: Option<&CellSet>) -> bool {
        self.depth += 1;
        let mut seen = self.seen.adder(next.occupied_tiles());
        let others = others.map(CellSet::tiles);
        let mut shared = Bitboard::EMPTY;
        self.frontier.refill(next.drain().inspect(|part| {
            seen.add_some(part.tile, part.cells);
            shared |= part.cells & others.map_or(Bitboard::EMPTY, |others| others[part.tile]);
        }));
        shared.any()
    }
}

/// The rays of a layer with diagonals or opened walls. It is a job apart, since their code would
/// slow the usual layers by a tenth.
struct AllRays<'a> {
    board: &'a Board<'a>,
    search: &'a LayerSearch,
    next: &'a mut NextLayer,
}

impl Job for AllRays<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, backend: impl Backend) {
        let (board, seen, frontier) = (self.board, self.search.seen.tiles(), &self.search.frontier);
        let NextLayer { cells: next, long_rays, diagonal_heads: heads } = self.next;
        straight_rays::cast_all(backend, board.without(seen), frontier, next, long_rays);
        if board.diagonals != Diagonals::Off {
            DiagonalRays { board, seen, frontier, next, heads }.run(backend);
        }
    }
}

/// Counts the moves by layers from both ends, since every move can be made backwards. The smaller
/// frontier grows first, which also finds out at once that an end is walled in.
pub(crate) struct Bidirectional<'a> {
    pub board: Board<'a>,
    pub ends: [&'a [Cell]; 2],
    pub searches: [&'a mut LayerSearch; 2],
    pub next: &'a mut NextLayer,
}

impl Job for Bidirectional<'_> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> Option<u32> {
        let Self { board, ends, searches: [mut growing, mut waiting], next } = self;
        next.cells.reset(board.tiling, ends[0][0]);
        growing.start(board.tiling, ends[0]);
        waiting.start(board.tiling, ends[1]);

        let mut corridors = Corridors::default();
        let mut met = growing.touches(&waiting.seen);
        while !met {
            if growing.frontier.len() > waiting.frontier.len() {
                std::mem::swap(&mut growing, &mut waiting);
            }
            if corridors.worth_a_look(growing) && board.diagonals == Diagonals::Off {
                corridors.skip(board, growing, &waiting.seen, board.max_moves - waiting.depth);
            }
            if growing.frontier.is_empty() || growing.depth + waiting.depth == board.max_moves {
                return None;
            }
            met = growing.advance(backend, board, next, Some(&waiting.seen));
            work::count(growing.frontier.len(), STEP_WORK);
        }
        Some(growing.depth + waiting.depth)
    }
}

/// Grows layers from the starts, and writes each into a field.
pub(crate) struct FillField<'a> {
    pub board: Board<'a>,
    pub starts: &'a [Cell],
    /// The field ends with the first layer that has one of these.
    pub goals: Option<&'a CellSet>,
    pub monitor: Monitor<'a>,
    pub search: &'a mut LayerSearch,
    pub next: &'a mut NextLayer,
    pub field: &'a mut FieldBuilder,
}

impl Job for FillField<'_> {
    /// Whether a goal was reached.
    type Output = bool;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> bool {
        let Self { board, starts, goals, mut monitor, search, next, field } = self;
        field.reset(board.tiling, starts[0]);
        next.cells.reset(board.tiling, starts[0]);
        search.start(board.tiling, starts);
        let mut found = goals.is_some_and(|goals| search.touches(goals));
        while !search.frontier.is_empty() {
            field.write_layer(&search.frontier, search.depth);
            let at_the_end = found || search.depth == board.max_moves;
            if at_the_end || monitor.stops_after(search.frontier.len()) {
                break;
            }
            found = search.advance(backend, board, next, goals);
        }
        field.write_diagonal_targets(board);
        found
    }
}
