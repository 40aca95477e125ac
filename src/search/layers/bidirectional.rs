//! The fewest moves, by layers from both ends until they meet.
//!
//! Every move can be made backwards, so the goals can grow layers too. The smaller frontier grows
//! first, which also finds out at once that an end is walled in.

use super::corridors::Corridors;
use super::search::{LayerSearch, NextLayer};
use crate::search::backend::vectors::{Backend, Job};
use crate::search::board::Board;
use crate::search::monitor::STEP_WORK;
use crate::{Cell, Diagonals, work};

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
            work::count(growing.frontier.len(), STEP_WORK);
            met = growing.advance(backend, board, next, Some(&waiting.seen));
        }
        Some(growing.depth + waiting.depth)
    }
}
