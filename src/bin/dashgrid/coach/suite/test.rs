//! A case with its name and its purpose.

use dashgrid::format::Case;

use crate::coach::cases;
use crate::coach::problem::{Problem, Quantity};

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: String,
    /// What it catches, in one line for a judge's package.
    pub(crate) purpose: &'static str,
    pub(crate) case: Case,
}

impl Test {
    pub(super) fn new(name: &str, case: Case) -> Self {
        Self { name: name.to_owned(), purpose: "", case }
    }

    pub(super) fn about(self, purpose: &'static str) -> Self {
        Self { purpose, ..self }
    }
}

/// The tests that `problem` allows, once walls have been added to any that are too thin.
pub(super) fn fitted(tests: impl IntoIterator<Item = Test>, problem: Problem) -> Vec<Test> {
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
