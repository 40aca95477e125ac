//! Watches a search that runs from the starts alone, and stops it when going on is of no use.
//!
//! A flood from the goals keeps pace with the search, at a small share of its work. If the flood
//! runs dry without a start, there is no route, however large the starts' side is.

use super::backend::Cpu;
use super::backend::vectors::{Backend, Job};
use super::board::Board;
use super::layers::{LayerSearch, NextLayer};
use crate::grid::tiling::SIDE;
use crate::{Cell, Diagonals, work};

/// The search takes this many steps for each of the flood's.
const PACE: usize = 24;
/// The steps before the first check. The shortest searches never come to one.
const FIRST_CHECK: usize = 12;

/// The [work] of a step.
pub(super) const STEP_WORK: u64 = 22;

/// The working memory of the flood.
#[derive(Debug, Default)]
pub(super) struct GoalFlood {
    search: LayerSearch,
    next: NextLayer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flood {
    Waiting,
    Running,
    /// It has found a start, or has no goals to run from.
    Over,
}

pub(super) struct Monitor<'a> {
    cpu: Cpu,
    board: &'a Board<'a>,
    starts: &'a [Cell],
    goals: &'a [Cell],
    memory: &'a mut GoalFlood,
    flood: Flood,
    /// The search's steps so far, at the last check and at the next.
    pub steps: usize,
    last_check: usize,
    next_check: usize,
    /// The search's steps that the flood has used up.
    spent: usize,
}

impl GoalFlood {
    /// With no `goals`, there is no flood.
    #[inline]
    pub(super) fn monitor<'a>(
        &'a mut self,
        cpu: Cpu,
        board: &'a Board<'a>,
        starts: &'a [Cell],
        goals: &'a [Cell],
    ) -> Monitor<'a> {
        Monitor {
            cpu,
            board,
            starts,
            goals,
            memory: self,
            flood: if goals.is_empty() { Flood::Over } else { Flood::Waiting },
            steps: 0,
            last_check: 0,
            next_check: FIRST_CHECK,
            spent: 0,
        }
    }
}

impl Monitor<'_> {
    /// Counts more steps of the search, each about the work of one tile, and tells whether the goals
    /// have turned out to be walled in.
    #[inline(always)]
    pub(super) fn stops_after(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps >= self.next_check && self.check()
    }

    /// The same for a flood on its own, which goes as far as it would beside so many steps.
    pub(super) fn stops_within(&mut self, steps: usize) -> bool {
        self.steps = steps;
        self.cpu.run(self)
    }

    #[inline(never)]
    fn check(&mut self) -> bool {
        let steps = self.steps - std::mem::replace(&mut self.last_check, self.steps);
        // A quarter more stands for the steps after the last check.
        work::count(steps + steps / 4, STEP_WORK);
        self.next_check = self.steps + self.steps / 2 + PACE;
        self.flood != Flood::Over && self.cpu.run(self)
    }
}

impl Job for &mut Monitor<'_> {
    /// Whether the goals are walled in.
    type Output = bool;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> bool {
        let GoalFlood { search, next } = &mut *self.memory;
        // Only cutting both corners joins cells that straight steps do not.
        let diagonals = match self.board.diagonals {
            Diagonals::CutBoth => Diagonals::CutBoth,
            _ => Diagonals::Off,
        };
        let board = Board { diagonals, k: SIDE, ..*self.board };
        if std::mem::replace(&mut self.flood, Flood::Running) == Flood::Waiting {
            search.start(board.tiling, self.goals);
            next.cells.reset(board.tiling, self.goals[0]);
        }
        while self.spent < self.steps {
            self.spent += PACE * (search.frontier.len() + 1);
            search.advance(backend, board, next, None);
            if search.frontier.is_empty() {
                self.flood = Flood::Over;
                return !self.starts.iter().any(|&cell| search.seen.contains(board.tiling, cell));
            }
        }
        false
    }
}
