//! The tests: those that `check` tries, and the compact set that `suite` writes.

mod extremes;
pub mod seeded;
#[cfg(test)]
mod tests;
mod traps;

use dashgrid::format::Case;

use super::cases;
use super::problem::{Problem, Quantity};
pub use extremes::{LARGEST_SIDE, edges, full_size, open_floor, sealed_floor};
use seeded::Seeded;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: &'static str,
    /// What it catches, in one line.
    pub purpose: &'static str,
    pub case: Case,
}

impl Test {
    fn new(name: &'static str, purpose: &'static str, case: Case) -> Self {
        Self { name, purpose, case }
    }
}

pub fn samples(problem: Problem) -> Vec<Test> {
    let sample = |case| Test::new("sample", "A sample from the statement.", case);
    problem.samples().map(sample).into()
}

/// Each trap in every orientation, the plain ones first.
pub fn traps_every_way(problem: Problem) -> Vec<Test> {
    let traps = fitted(traps::all(), problem);
    let turned: Vec<_> = traps.iter().map(|trap| cases::orientations(&trap.case)).collect();
    let mut tests: Vec<Test> = Vec::new();
    for orientation in 0..8 {
        for (trap, turned) in traps.iter().zip(&turned) {
            if tests.iter().all(|test| test.case != turned[orientation]) {
                tests.push(Test::new(trap.name, trap.purpose, turned[orientation].clone()));
            }
        }
    }
    tests
}

/// An endless stream of small cases.
pub fn random(problem: Problem, seed: u64) -> impl Iterator<Item = Test> {
    const PURPOSE: &str = "A seeded small case, for faults that have no name.";
    let mut seeded = Seeded::new(problem, seed);
    (0..).map(move |turn| Test::new("seeded", PURPOSE, seeded.varied(turn)))
}

/// Cases of some ten thousand cells, where a rare slip has many chances to show.
pub fn tangles(problem: Problem, seed: u64) -> Vec<Test> {
    const PURPOSE: &str = "A long route among scattered walls: catches a depth-first flood, one \
                           run length shared by all directions, and other rare slips.";
    let mut seeded = Seeded::new(problem, seed);
    let tangle = |k| Test::new("tangle", PURPOSE, seeded.far_apart(80..=120, k..=k));
    [2, 2, 3, 3, 4, 5, 7, 12].map(tangle).into()
}

/// The tests that a judge keeps hidden.
pub fn secret(problem: Problem) -> Vec<Test> {
    let traps = fitted(traps::all(), problem);
    [traps, tangles(problem, 0), edges(problem), full_size(problem)].concat()
}

/// The tests that `problem` allows, once walls have been added to any that are too thin.
fn fitted(tests: impl IntoIterator<Item = Test>, problem: Problem) -> Vec<Test> {
    let least = *problem.range(Quantity::Rows).start() as usize;
    let pad = |mut test: Test| {
        let grid = &test.case.grid;
        if grid.rows().min(grid.cols()) < least {
            let (rows, cols) = (grid.rows().max(least), grid.cols().max(least));
            test.case.grid = cases::grid(rows, cols, |cell| grid.is_open(cell));
        }
        test
    };
    tests.into_iter().map(pad).filter(|test| problem.allows(&test.case)).collect()
}
