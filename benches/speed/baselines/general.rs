//! The `pathfinding` crate, as its user would apply it to this problem.

use std::time::{Duration, Instant};

use dashgrid::{Cell, Grid};
use pathfinding::prelude::{astar, bfs};

/// A run is stopped after this long, and then counts as having taken only this long.
pub(crate) const CAP: Duration = Duration::from_millis(300);

type Spot = (i32, i32);

/// The run was stopped at the [`CAP`].
pub(crate) struct Capped;

pub(crate) struct General {
    open: Vec<bool>,
    rows: i32,
    cols: i32,
    k: i32,
}

impl General {
    pub(crate) fn new(grid: &Grid, k: usize) -> Self {
        let (rows, cols) = (grid.rows() as i32, grid.cols() as i32);
        let k = k.min(rows.max(cols) as usize) as i32;
        Self { open: grid.cells().map(|cell| grid.is_open(cell)).collect(), rows, cols, k }
    }

    pub(crate) fn bfs(&self, start: Cell, goal: Cell) -> Result<Option<u32>, Capped> {
        let (goal, clock) = (spot(goal), Clock::start());
        let path = bfs(&spot(start), |&from| self.moves(from), |&at| at == goal || clock.is_up());
        clock.unless_up(path.map(|path| path.len() as u32 - 1))
    }

    pub(crate) fn astar(&self, start: Cell, goal: Cell) -> Result<Option<u32>, Capped> {
        let (goal, clock) = (spot(goal), Clock::start());
        let bound = |a: i32, b: i32| a.abs_diff(b).div_ceil(self.k as u32);
        let found = astar(
            &spot(start),
            |&from| self.moves(from).map(|to| (to, 1)),
            |&(row, col)| bound(row, goal.0) + bound(col, goal.1),
            |&at| at == goal || clock.is_up(),
        );
        clock.unless_up(found.map(|(_, moves)| moves))
    }

    fn moves(&self, (row, col): Spot) -> impl Iterator<Item = Spot> + use<'_> {
        let is_open = |&(row, col): &Spot| {
            let inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
            inside && self.open[(row * self.cols + col) as usize]
        };
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().flat_map(move |(down, right)| {
            (1..=self.k).map(move |n| (row + n * down, col + n * right)).take_while(is_open)
        })
    }
}

fn spot(cell: Cell) -> Spot {
    (cell.row as i32, cell.col as i32)
}

/// Reads the time rarely enough to add nothing to a search.
struct Clock {
    began: Instant,
    asked: std::cell::Cell<u32>,
}

impl Clock {
    fn start() -> Self {
        Self { began: Instant::now(), asked: 0.into() }
    }

    fn is_up(&self) -> bool {
        self.asked.set(self.asked.get() + 1);
        self.asked.get().is_multiple_of(4096) && self.began.elapsed() > CAP
    }

    fn unless_up<T>(&self, answer: T) -> Result<T, Capped> {
        if self.began.elapsed() > CAP { Err(Capped) } else { Ok(answer) }
    }
}

/// Asserts the answer of a run that was not stopped.
pub(crate) fn check(answer: Result<Option<u32>, Capped>, expected: Option<u32>) {
    if let Ok(answer) = answer {
        assert_eq!(answer, expected);
    }
}
