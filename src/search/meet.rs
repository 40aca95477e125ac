//! The fewest moves, by layers from both ends until they meet.
//!
//! Every move can be made backwards, so the goals can grow layers too. The smaller frontier grows
//! first, which also finds out at once that an end is walled in.

use super::backend::{Backend, Job};
use super::corridor::Corridors;
use super::wave::{Board, Wave, Workshop};
use crate::Cell;

pub struct Meet<'a> {
    pub board: Board<'a>,
    pub ends: [&'a [Cell]; 2],
    pub waves: &'a mut [Wave; 2],
    pub workshop: &'a mut Workshop,
}

impl Job for Meet<'_> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> Option<u32> {
        let Self { board, ends, waves: [growing, waiting], workshop } = self;
        let (mut growing, mut waiting) = (growing, waiting);
        workshop.next.reset(board.tiling, ends[0][0]);
        growing.start(board.tiling, ends[0]);
        waiting.start(board.tiling, ends[1]);

        let mut corridors = Corridors::default();
        let mut met = growing.touches(&waiting.seen);
        while !met {
            if growing.frontier.len() > waiting.frontier.len() {
                std::mem::swap(&mut growing, &mut waiting);
            }
            if corridors.worth_a_look(growing) {
                corridors.skip(board, growing, &waiting.seen, board.max_moves - waiting.depth);
            }
            if growing.frontier.is_empty() || growing.depth + waiting.depth == board.max_moves {
                return None;
            }
            met = growing.advance(backend, board, workshop, Some(&waiting.seen));
        }
        Some(growing.depth + waiting.depth)
    }
}
