//! One start and one goal, and what is known of them without a search.

use super::line::clear_run;
use super::wave::Board;
use crate::{Cell, Query};

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub board: Board<'a>,
    pub start: Cell,
    pub goal: Cell,
}

impl<'a> Pair<'a> {
    /// The query's ends, if it has one of each and the goal is open.
    pub fn of(board: Board<'a>, query: &Query) -> Option<Self> {
        let (&[start], &[goal]) = (query.starts(), query.goals()) else { return None };
        board.is_open(goal).then_some(Self { board, start, goal })
    }

    pub fn reversed(self) -> Self {
        Self { start: self.goal, goal: self.start, ..self }
    }

    /// The least moves along rows and along columns that any route takes.
    #[inline]
    pub fn least_moves(self) -> [u32; 2] {
        let Self { board, start, goal } = self;
        let apart = [start.col.abs_diff(goal.col), start.row.abs_diff(goal.row)];
        apart.map(|cells| (cells as u32).div_ceil(board.k as u32))
    }

    #[inline]
    pub fn lower_bound(self) -> u32 {
        self.least_moves().into_iter().sum()
    }

    /// The corner of a route of at most two legs, if one is clear. No route has fewer moves, cells
    /// or turns.
    pub fn elbow(self) -> Option<Cell> {
        let Self { board, start, goal } = self;
        let clear = |from: Cell, to: Cell| {
            let (way, cells) = (from.direction_to(to), from.manhattan(to));
            clear_run(board.tiling, from, way, cells, |tile| board.open[tile]) == cells
        };
        [Cell::new(start.row, goal.col), Cell::new(goal.row, start.col)]
            .into_iter()
            .find(|&corner| clear(start, corner) && clear(goal, corner))
    }
}
