//! Random cases, steered towards the places where searches go wrong.
//!
//! A case shows one cell's layer, and a slip seldom touches a cell picked blindly. So the goal is
//! put where a faulty model errs, or far from the start, where any slip on the way adds up.

use std::ops::RangeInclusive;

use dashgrid::Cell;
use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model, Run};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::coach::cases;
use crate::coach::problem::Problem;

type Span = RangeInclusive<usize>;

/// A source of cases that a problem allows.
pub(crate) struct Seeded {
    problem: Problem,
    random: Pcg32,
    /// The models that random cases seldom catch.
    subtle_models: Vec<Model>,
}

impl Seeded {
    pub(crate) fn new(problem: Problem, seed: u64) -> Self {
        let is_subtle = |model: &Model| {
            [Mistake::StopsAtVisited, Mistake::DirectionFlags]
                .iter()
                .any(|&m| model.mistakes().eq([m]))
        };
        let subtle_models = Model::all().filter(is_subtle).collect();
        Self { problem, random: Pcg32::new(seed, 0), subtle_models }
    }

    /// The kinds of case in rotation. The first turns are small enough for any program to finish.
    pub(crate) fn varied(&mut self, turn: usize) -> Case {
        const SMALL_TURNS: usize = 48;
        match turn % if turn < SMALL_TURNS { 4 } else { 8 } {
            0 => self.blind(1..=5, 1..=6),
            1 | 4 => {
                let pick = self.within(0..=self.subtle_models.len() - 1);
                let model = self.subtle_models[pick];
                self.exposing(&model)
            }
            2 => self.far_apart(3..=8, 1..=9),
            3 => self.far_apart(5..=9, 2..=3),
            5 => self.far_apart(10..=30, 1..=30),
            6 => self.far_apart(10..=30, 2..=5),
            _ => self.far_apart(30..=60, 2..=9),
        }
    }

    /// A small case that `model` gets wrong, through the first of its mistakes.
    pub(crate) fn exposing(&mut self, model: &Model) -> Case {
        let k = match model.mistakes().next() {
            Some(Mistake::StartIsGoal) => return self.coinciding(),
            // Only there do all depth-first searches behave as the models do.
            Some(Mistake::DepthFirst) => 1..=1,
            _ => 2..=4,
        };
        loop {
            let mut case = self.blind(4..=8, k.clone());
            let (right, wrong) = (run(&model.mended(), &case), run(model, &case));
            let erring = case.grid.cells().filter(|&c| right.moves(c) != wrong.moves(c));
            if let Some(cell) = self.pick(&Vec::from_iter(erring)) {
                *if right.origin() == case.start { &mut case.goal } else { &mut case.start } = cell;
            }
            if case.start != case.goal
                && self.problem.allows(&case)
                && run(model, &case).answer().is_some_and(|answer| answer != cases::answer(&case))
            {
                return case;
            }
        }
    }

    /// A case whose start is its goal. The cell's row equals its column, so that it is the same
    /// however they are read.
    fn coinciding(&mut self) -> Case {
        loop {
            let case = self.blind(2..=6, 1..=4);
            if case.start.row == case.start.col {
                return cases::with_ends(&case, case.start, case.start);
            }
        }
    }

    /// A case whose goal is in one of the last layers, which cover a fair share of the grid.
    pub(crate) fn far_apart(&mut self, sides: Span, k: Span) -> Case {
        loop {
            let mut case = self.blind(sides.clone(), k.clone());
            let right = run(&Model::RIGHT, &case);
            let reached = case.grid.cells().filter_map(|c| Some((c, right.moves(c)?)));
            let reached: Vec<(Cell, u32)> = reached.collect();
            let deepest = reached.iter().map(|&(_, layer)| layer).max().unwrap_or(0);
            if deepest > 0 && reached.len() * 3 >= cases::cell_count(&case) {
                let far = reached.into_iter().filter(|(_, layer)| layer * 4 > deepest * 3);
                let far: Vec<Cell> = far.map(|(cell, _)| cell).collect();
                case.goal = self.pick(&far).expect("the deepest layer is among them");
                return case;
            }
        }
    }

    /// Scattered walls, and ends anywhere.
    fn blind(&mut self, sides: Span, k: Span) -> Case {
        loop {
            let (rows, cols) = (self.within(sides.clone()), self.within(sides.clone()));
            let percent_walls = self.within(8..=36);
            let grid = cases::grid(rows, cols, |_| self.within(1..=100) > percent_walls);
            let [start, goal] =
                [(); 2].map(|()| Cell::new(self.within(0..=rows - 1), self.within(0..=cols - 1)));
            let case =
                Case::new(grid, cases::run_limit(self.within(k.clone()) as u64), start, goal);
            if self.problem.allows(&case) {
                return case;
            }
        }
    }

    fn pick(&mut self, cells: &[Cell]) -> Option<Cell> {
        Some(cells[self.within(0..=cells.len().checked_sub(1)?)])
    }

    fn within(&mut self, span: Span) -> usize {
        span.start() + self.random.next_u32() as usize % (span.end() - span.start() + 1)
    }
}

fn run(model: &Model, case: &Case) -> Run {
    model.run(case).expect("the case is small, and its ends are open")
}
