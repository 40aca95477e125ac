//! Grows layers from the starts, and writes each into a field.

use super::backend::{Backend, Job};
use super::cell_set::CellSet;
use super::chart::Chart;
use super::wave::{Board, Wave, Workshop};
use crate::Cell;

pub struct Survey<'a> {
    pub board: Board<'a>,
    pub starts: &'a [Cell],
    /// The survey ends with the first layer that has one of these.
    pub goals: Option<&'a CellSet>,
    pub wave: &'a mut Wave,
    pub workshop: &'a mut Workshop,
    pub chart: &'a mut Chart,
}

impl Job for Survey<'_> {
    /// Whether a goal was reached.
    type Output = bool;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> bool {
        let Self { board, starts, goals, wave, workshop, chart } = self;
        chart.reset(board.tiling, starts[0]);
        workshop.next.reset(board.tiling, starts[0]);
        wave.start(board.tiling, starts);
        let mut found = goals.is_some_and(|goals| wave.touches(goals));
        while !wave.frontier.is_empty() {
            chart.write_layer(&wave.frontier, wave.depth);
            if found || wave.depth == board.max_moves {
                break;
            }
            found = wave.advance(backend, board, workshop, goals);
        }
        found
    }
}
