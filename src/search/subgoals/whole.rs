//! The subgoals of a whole grid, for the index. Nothing is worked out later, so threads can share them.

use super::Metric;
use super::window::{Window, subgoals_in};
use crate::array::array_of;
use crate::cost::Cost;
use crate::grid::tiling::SIDE;
use crate::search::board::Board;
use crate::search::pair::{Pair, two_legs};
use crate::{Cell, Diagonals, Direction, Grid, room};

/// They are numbered in reading order, and lengths are those of [`Metric::OCTILE`].
pub(crate) struct AllSubgoals {
    grid: Grid,
    window: Window,
    pub cells: Vec<Cell>,
}

impl AllSubgoals {
    pub(crate) fn most_memory(grid: &Grid, diagonals: Diagonals) -> usize {
        let board = Board::of(grid, diagonals);
        let counts = (0..board.open.len()).map(|tile| subgoals_in(board, tile).count() as usize);
        7 * size_of_val(board.open) + counts.sum::<usize>() * size_of::<Cell>()
    }

    pub(crate) fn new(grid: &Grid, diagonals: Diagonals) -> Self {
        let board = Board::of(grid, diagonals);
        let window =
            Window::new(board, [grid.rows(), grid.cols()].map(|n| 0..n.next_multiple_of(SIDE)));
        let mut cells = room::collect((0..window.subgoals).map(|_| Cell::default()));
        for tile in 0..board.open.len() {
            let subgoals = board.tiling.cells(tile, subgoals_in(board, tile));
            subgoals.for_each(|cell| cells[window.rank(cell)] = cell);
        }
        Self { grid: grid.clone(), window, cells }
    }

    /// The number of an open cell, if it is a subgoal.
    #[inline]
    pub(crate) fn number_of(&self, cell: Cell) -> Option<usize> {
        self.window.is_subgoal(cell).then(|| self.window.rank(cell))
    }

    /// Visits those that an open cell has an edge to, each with its length.
    pub(crate) fn neighbours(&self, from: Cell, mut visit: impl FnMut(usize, u64)) {
        let rays: [usize; 8] = array_of(
            #[inline(always)]
            |octant| self.window.ray(from, Direction::CLOCKWISE[octant]),
        );
        for bearing in 0..16 {
            let [along, across] =
                self.window.octants_of(bearing).map(|it| (Direction::CLOCKWISE[it], rays[it]));
            self.window.follow(from, along, across, |cell| {
                visit(self.window.rank(cell), Metric::OCTILE.between(from, cell));
            });
        }
    }

    /// The distance between two open cells: that of two legs, or else the length `by_subgoals`.
    pub(crate) fn distance(
        &self,
        [start, goal]: [Cell; 2],
        by_subgoals: impl FnOnce() -> Option<u64>,
    ) -> Option<Cost> {
        let board = &Board::of(&self.grid, self.window.diagonals);
        match two_legs(&Pair { board, start, goal }) {
            Some(_) => Some(Cost::of_lines(&[start, goal])),
            None => by_subgoals().map(|length| Metric::OCTILE.cost(length)),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.grid.tiles()) + self.window.memory() + size_of_val(&self.cells[..])
    }
}
