//! Makes a failing case as small as it will go while it still fails in the same way.
//!
//! Every step lowers the number of cells, or else of walls, or else k, or else the distance between
//! the ends, so shrinking always finishes.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::Duration;

use dashgrid::Cell;
use dashgrid::format::Case;

use super::cases;
use super::problem::Problem;
use super::trial::{Program, Trial};
use crate::process::{RunError, interrupt};

/// About what making, writing and answering a case takes for each of its cells.
const CELL_TIME: Duration = Duration::from_nanos(30);

/// Shrinks `failure` in place, and says whether it is minimal. If not, the budget ran out. Waiting
/// for a busy machine spends none of it.
pub(crate) fn shrink(
    failure: &mut Trial,
    problem: Problem,
    budget: Duration,
    program: &mut impl Program,
) -> Result<bool, RunError> {
    let mut shrinker = Shrinker { failure, problem, program, budget, tried: HashSet::new() };
    loop {
        let before = shrinker.failure.case.clone();
        for part in [Part::Rows, Part::Cols, Part::Walls, Part::RunLimit] {
            shrinker.remove(part)?;
        }
        shrinker.bring_ends_together()?;
        if shrinker.is_late() {
            return Ok(false);
        }
        if shrinker.failure.case == before {
            return Ok(true);
        }
    }
}

/// Something that a case has a number of.
#[derive(Clone, Copy)]
enum Part {
    Rows,
    Cols,
    Walls,
    RunLimit,
}

impl Part {
    fn count(self, case: &Case) -> usize {
        match self {
            Self::Rows => case.grid.rows(),
            Self::Cols => case.grid.cols(),
            Self::Walls => cases::wall_count(case),
            Self::RunLimit => case.run_limit.get() as usize,
        }
    }

    /// The case without those in `range`, unless none would be left of something that it needs.
    fn without(self, case: &Case, range: Range<usize>) -> Option<Case> {
        match self {
            Self::Rows => without_rows(case, range),
            Self::Cols => {
                without_rows(&cases::transposed(case), range).map(|c| cases::transposed(&c))
            }
            Self::Walls => {
                let mut walls = 0..;
                let mut is_cleared = || walls.next().is_some_and(|wall| range.contains(&wall));
                let (rows, cols) = (case.grid.rows(), case.grid.cols());
                let grid = cases::grid(rows, cols, |cell| case.grid.is_open(cell) || is_cleared());
                Some(Case::new(grid, case.run_limit, case.start, case.goal))
            }
            Self::RunLimit => {
                // Only how many go matters, so the range's end makes each try differ.
                let k = case.run_limit.get() - range.end as u64;
                (k > 0).then(|| cases::with_run_limit(case, k))
            }
        }
    }
}

/// An end in a removed row moves to the next row that is left, and opens its cell.
fn without_rows(case: &Case, gone: Range<usize>) -> Option<Case> {
    let rows = case.grid.rows() - gone.len();
    let last = rows.checked_sub(1)?;
    let [start, goal] = [case.start, case.goal].map(|Cell { row, col }| {
        let row = if row < gone.end { row.min(gone.start) } else { row - gone.len() };
        Cell::new(row.min(last), col)
    });
    let grid = cases::grid(rows, case.grid.cols(), |cell| {
        let row = if cell.row < gone.start { cell.row } else { cell.row + gone.len() };
        cell == start || cell == goal || case.grid.is_open(Cell::new(row, cell.col))
    });
    Some(Case::new(grid, case.run_limit, start, goal))
}

struct Shrinker<'a, P> {
    failure: &'a mut Trial,
    problem: Problem,
    program: &'a mut P,
    budget: Duration,
    /// Hashes of the inputs that have been run.
    tried: HashSet<u64>,
}

impl<P: Program> Shrinker<'_, P> {
    /// Tries to remove all of a part, then halves, quarters and so on down to each single one.
    fn remove(&mut self, part: Part) -> Result<(), RunError> {
        let mut count = part.count(&self.failure.case);
        let mut size = count;
        while size > 0 {
            let (mut first, mut misses) = (0, 0);
            while first < count && !self.is_late() {
                let end = count.min(first + size);
                if self.adopt(part.without(&self.failure.case, first..end))? {
                    count = part.count(&self.failure.case);
                    continue;
                }
                misses += 1;
                // On a large case, finer cuts and the other parts deserve their share of the time.
                first = if size > 1 && misses >= 4 { count } else { end };
            }
            size = if size > 1 { size.div_ceil(2) } else { 0 };
        }
        Ok(())
    }

    fn bring_ends_together(&mut self) -> Result<(), RunError> {
        let Case { start, goal, .. } = self.failure.case;
        let closer = |from: Cell, to: Cell| {
            let rows = nearer(from.row, to.row).map(move |row| Cell::new(row, from.col));
            rows.chain(nearer(from.col, to.col).map(move |col| Cell::new(from.row, col)))
        };
        let starts = closer(start, goal).map(|start| (start, goal));
        for (start, goal) in starts.chain(closer(goal, start).map(|goal| (start, goal))) {
            if self.adopt(Some(cases::with_ends(&self.failure.case, start, goal)))? {
                break;
            }
        }
        Ok(())
    }

    /// Keeps `candidate` if it is a legal input that fails in the same way.
    fn adopt(&mut self, candidate: Option<Case>) -> Result<bool, RunError> {
        interrupt::check()?;
        let Some(case) = candidate.filter(|case| self.problem.allows(case)) else {
            return Ok(false);
        };
        let hash = self.tried.hasher().hash_one(&case);
        if self.is_late() || !self.tried.insert(hash) {
            return Ok(false);
        }
        let trial = (self.program)(&case)?;
        let own = CELL_TIME * cases::cell_count(&case) as u32;
        self.budget = self.budget.saturating_sub(own + trial.usage.cpu + trial.usage.idle);
        let same = trial.verdict == self.failure.verdict;
        if same {
            *self.failure = trial;
        }
        Ok(same)
    }

    fn is_late(&self) -> bool {
        self.budget.is_zero()
    }
}

/// Positions all the way from `from` to `to`, then half the way, and so on down to one step.
fn nearer(from: usize, to: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from.abs_diff(to)), |gap| Some(gap / 2))
        .take_while(|&gap| gap > 0)
        .map(move |gap| if from < to { from + gap } else { from - gap })
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use dashgrid::mistakes::{Mistake, Model};

    use super::*;
    use crate::coach::suite::Seeded;
    use crate::coach::trial::acting_as;

    #[test]
    fn no_single_step_is_left_and_every_input_is_legal() {
        for &problem in Problem::value_variants() {
            let mut seeded = Seeded::new(problem, 3);
            let shows = |m: Mistake| !m.is_only_slow() && m != Mistake::StartIsGoal;
            for model in Model::all().filter(|model| model.mistakes().all(shows)).step_by(29) {
                let mut program = |case: &Case| {
                    assert!(problem.allows(case));
                    acting_as(model)(case)
                };
                let mut failure = program(&seeded.exposing(&model)).unwrap();
                let verdict = failure.verdict;
                let hour = Duration::from_secs(3600);
                assert!(shrink(&mut failure, problem, hour, &mut program).unwrap());
                assert_eq!(program(&failure.case).unwrap().verdict, verdict);
                for part in [Part::Rows, Part::Cols, Part::Walls, Part::RunLimit] {
                    let steps = (0..part.count(&failure.case))
                        .filter_map(|at| part.without(&failure.case, at..at + 1));
                    for smaller in steps.filter(|case| problem.allows(case)) {
                        assert_ne!(program(&smaller).unwrap().verdict, verdict, "{smaller:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_spent_budget_leaves_the_failure_and_says_so() {
        let (problem, model) = (Problem::Cf877d, Model::of(Mistake::KOffByOne));
        let case = Seeded::new(problem, 0).exposing(&model);
        let mut failure = acting_as(model)(&case).unwrap();
        assert!(!shrink(&mut failure, problem, Duration::ZERO, &mut acting_as(model)).unwrap());
        assert_eq!(failure.case, case);
    }
}
