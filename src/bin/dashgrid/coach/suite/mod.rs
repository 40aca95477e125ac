//! The tests that `check` tries, in their order, and the set for a judge.

mod extremes;
pub(crate) mod folder;
mod seeded;
pub(super) mod shapes;
#[cfg(test)]
mod tests;
mod traps;

use std::borrow::Cow;
use std::sync::OnceLock;

use dashgrid::format::Case;

use crate::coach::cases;
use crate::coach::problem::{Problem, Quantity};
use extremes::{edges, large};
pub(super) use seeded::Seeded;
use shapes::LARGEST_SIDE;

/// Even unpruned rays in Python cross a square of this side within a second.
const SCALED_DOWN_SIDE: usize = 120;

/// A case with its name and its purpose.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: String,
    /// What it catches, in one line for a judge's package.
    pub(crate) purpose: &'static str,
    pub(crate) case: Case,
}

impl Test {
    fn new(name: &str, case: Case) -> Self {
        Self { name: name.to_owned(), purpose: "", case }
    }

    fn about(self, purpose: &'static str) -> Self {
        Self { purpose, ..self }
    }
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    /// From `--tests`.
    Given,
    Samples,
    Traps,
    Seeded,
    Edges,
    FullSize,
    /// The full-size cases in small, for a program that is too slow for them.
    ScaledDown,
}

impl Group {
    pub(crate) const ALL: [Self; 7] = [
        Self::Given,
        Self::Samples,
        Self::Traps,
        Self::Seeded,
        Self::Edges,
        Self::FullSize,
        Self::ScaledDown,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Given => "your tests",
            Self::Samples => "samples",
            Self::Traps => "known traps",
            Self::Seeded => "seeded cases",
            Self::Edges => "edge cases",
            Self::FullSize => "full-size cases",
            Self::ScaledDown => "scaled-down cases",
        }
    }
}

pub(crate) struct Plan {
    pub(crate) problem: Problem,
    pub(crate) seed: u64,
    given: Vec<Test>,
    /// Many programs never get this far, and a class shares them.
    full_size: OnceLock<Vec<Test>>,
}

impl Plan {
    pub(crate) fn new(problem: Problem, seed: u64, given: Vec<Test>) -> Self {
        Self { problem, seed, given, full_size: OnceLock::new() }
    }

    pub(crate) fn tests(&self, group: Group, seeded_cases: usize) -> Cow<'_, [Test]> {
        let Self { problem, seed, .. } = *self;
        match group {
            Group::Given => (&self.given).into(),
            Group::Samples => samples(problem).into(),
            Group::Traps => traps_every_way(problem).into(),
            Group::Seeded => {
                random(problem, seed).take(seeded_cases).chain(long_routes(problem, seed)).collect()
            }
            Group::Edges => edges(problem).into(),
            Group::FullSize => self.full_size.get_or_init(|| large(problem, LARGEST_SIDE)).into(),
            Group::ScaledDown => large(problem, SCALED_DOWN_SIDE).into(),
        }
    }
}

pub(crate) fn samples(problem: Problem) -> Vec<Test> {
    let sample = |case| Test::new("sample", case).about("A sample from the statement.");
    problem.samples().map(sample).into()
}

/// Each trap in every orientation, the plain ones first.
pub(crate) fn traps_every_way(problem: Problem) -> Vec<Test> {
    let traps = fitted(traps::all(), problem);
    let turned: Vec<_> = traps.iter().map(|trap| cases::orientations(&trap.case)).collect();
    let mut tests: Vec<Test> = Vec::new();
    for orientation in 0..8 {
        for (trap, turned) in traps.iter().zip(&turned) {
            if tests.iter().all(|test| test.case != turned[orientation]) {
                tests.push(Test::new(&trap.name, turned[orientation].clone()));
            }
        }
    }
    tests
}

/// An endless stream of small cases.
pub(crate) fn random(problem: Problem, seed: u64) -> impl Iterator<Item = Test> {
    let mut seeded = Seeded::new(problem, seed);
    (0..).map(move |turn| Test::new("seeded", seeded.varied(turn)))
}

/// Cases of some ten thousand cells, where a rare slip has many chances to show.
pub(crate) fn long_routes(problem: Problem, seed: u64) -> Vec<Test> {
    const PURPOSE: &str = "A long route among scattered walls: catches a depth-first flood, one \
                           run length shared by all directions, and other rare slips.";
    let mut seeded = Seeded::new(problem, seed);
    let test = |k| Test::new("long-route", seeded.far_apart(80..=120, k..=k)).about(PURPOSE);
    [2, 2, 3, 3, 4, 5, 7, 12].map(test).into()
}

/// The tests that a judge keeps hidden.
pub(crate) fn secret(problem: Problem) -> Vec<Test> {
    let traps = fitted(traps::all(), problem);
    [traps, long_routes(problem, 0), edges(problem), large(problem, LARGEST_SIDE)].concat()
}
