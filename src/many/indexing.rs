//! Works through a batch, and builds the parts of an index that repay.
//!
//! A part is built on a *budget*: the work of the searches that it would spare. The build gives up
//! as soon as it looks dearer than that, so a try costs at most about what searching does. The first
//! budget comes from a sample of the searches. In case that missed the hard ones, there is another
//! try whenever the searches that the part would have spared come to twice the last budget.

use std::ops::ControlFlow::{self, Break, Continue};

use super::index::Index;
use super::meter::{Halt, Meter, part};
use super::parts::{Part, Parts, Usable, Worker};
use super::runner::{Runner, Stage};
use super::scattered;
use crate::search::LabelKind;
use crate::{Grid, Query, work};

/// Lists are often sorted by difficulty, so the sample is scattered: one item in so many, and at
/// most so many items. A list of fewer than the fewest has none.
const ITEMS_A_DRAW: usize = 32;
const MOST_DRAWS: usize = 256;
const FEWEST_ITEMS: usize = 16;
/// A sample of less work than this is enlarged.
const LEAST_SAMPLE: u64 = 100_000;
/// So few draws are trusted only where the build, and then the lookups, win by these factors.
const FEW_DRAWS: usize = 4;
const MARGINS: [u64; 2] = [8, 4];

/// The work of finding one cost of a matrix in short labels.
const LEAST_LOOKUP: u64 = 25;
/// No part is worth a try for less.
const LEAST_BUDGET: u64 = 20_000;

/// When a [`Batch`](crate::Batch) builds an [`Index`]. The answers are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Indexing {
    /// Only when it repays: at worst this takes two or three times as long as the better of the other two.
    #[default]
    Auto,
    /// Before the first answer, if the work can use one.
    Always,
    /// Every answer comes from a search.
    Never,
}

/// Work that comes in numbered items, which any thread may do.
pub(super) trait Workload: Sync {
    type Answer: Send;

    fn len(&self) -> usize;

    /// The costs that an item would look up in labels, unless it has no use for them.
    fn lookups(&self) -> Option<usize>;

    /// Is called before `answer` is given these parts.
    fn prepare(&mut self, _: Usable) {}

    fn answer(&self, item: usize, parts: Usable, worker: &mut Worker) -> Self::Answer;
}

/// What a batch is done on.
pub(super) struct Ground<'a> {
    pub grid: &'a Grid,
    pub options: &'a Query,
    /// Those of an index that exists. No others are then built.
    pub parts: Option<&'a Parts>,
    pub indexing: Indexing,
}

/// Delivers every answer, in order. Breaks if a callback does.
pub(super) fn run<W: Workload>(
    runner: &mut Runner,
    workload: &mut W,
    Ground { grid, options, parts: given, indexing }: Ground,
    deliver: &mut dyn FnMut(W::Answer) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (len, threads, mut own) = (workload.len(), runner.workers().len() as u64, Parts::default());
    let may_build = given.is_none() && indexing != Indexing::Never;
    let lookups =
        workload.lookups().filter(|_| may_build && LabelKind::of(grid, options).is_some());
    let by_labels = LEAST_LOOKUP * lookups.unwrap_or(0) as u64;
    let mut accounts = [may_build, lookups.is_some()].map(|is_wanted| Account {
        spared: 0,
        budget: if indexing == Indexing::Always { u64::MAX } else { 0 },
        needed: is_wanted.then_some(LEAST_BUDGET),
    });
    let has_sample = indexing == Indexing::Auto && len >= FEWEST_ITEMS && lookups.is_some();
    // The whole sample can take longer than a build that is sure to repay, so a few draws go first.
    let all_draws = (len / ITEMS_A_DRAW).clamp(2, MOST_DRAWS);
    let few = (all_draws > 2 * FEW_DRAWS).then_some((FEW_DRAWS, MARGINS));
    let samples = few.into_iter().chain([(all_draws, [1, 1])]).filter(|_| has_sample);
    // The work of an item without labels, as last seen.
    let mut by_search = 0;
    for (draws, [of_build, of_lookups]) in samples {
        by_search = typical_work(runner, workload, Usable::default(), draws)?;
        accounts[1].budget = worth(by_search.saturating_sub(by_labels), len) / threads / of_build;
        accounts[1].try_to_build(Part::Labels, &mut own, (grid, options), runner)?;
        // Where a cell sees hundreds of corners, a search can be quicker than its labels.
        if own.labels().is_some() {
            let parts = own.suiting(grid, options);
            if typical_work(runner, workload, parts, draws)? * of_lookups <= by_search {
                break;
            } else if draws == all_draws {
                own.drop_labels();
            }
        }
    }

    let mut done = 0;
    while done < len {
        let had_labels = own.labels().is_some();
        for (part, account) in Part::ALL.into_iter().zip(&mut accounts) {
            account.try_to_build(part, &mut own, (grid, options), runner)?;
        }
        if has_sample
            && !had_labels
            && own.labels().is_some()
            && typical_work(runner, workload, own.suiting(grid, options), all_draws)? > by_search
        {
            own.drop_labels();
        }
        runner.reporter.report(Stage::Answering, part(done, len))?;
        let (parts, before) = (given.unwrap_or(&own).suiting(grid, options), work_of(runner));
        workload.prepare(parts);
        let most_work = (before[1] / threads / 2).max(LEAST_BUDGET);
        let answer = &|item, worker: &mut Worker| workload.answer(item, parts, worker);
        let mut answers = runner.answer_some(done..len, most_work, answer);
        let items = answers.len();
        answers.try_for_each(&mut *deliver)?;
        done += items;

        let [fruitless, all] =
            [0, 1].map(|nth| (work_of(runner)[nth] - before[nth]) / items as u64);
        by_search = all;
        for (account, each) in accounts.iter_mut().zip([fruitless, all.saturating_sub(by_labels)]) {
            account.spared += each * items as u64;
            account.budget = account.spared.min(worth(each, len - done)) / threads;
        }
    }
    Continue(())
}

/// What it is worth to be spared `each` on so many items. A quarter is held back, since lookups take
/// time too, and a build that fails is all loss.
fn worth(each: u64, items: usize) -> u64 {
    each.saturating_mul(items as u64) / 4 * 3
}

/// What a part is worth.
struct Account {
    /// The work that it would have spared so far.
    spared: u64,
    /// What it may take to build now, on one thread.
    budget: u64,
    /// The budget that the next try needs, if there is to be one.
    needed: Option<u64>,
}

impl Account {
    fn try_to_build(
        &mut self,
        part: Part,
        parts: &mut Parts,
        (grid, options): (&Grid, &Query),
        runner: &mut Runner,
    ) -> ControlFlow<()> {
        if self.needed.is_some_and(|needed| self.budget >= needed) {
            let report = &mut |done| runner.reporter.report(Stage::Indexing, done);
            let meter = &mut Meter::new(Index::MEMORY_CAP - parts.memory(), self.budget, report);
            self.needed = match parts.build(part, grid, options, meter) {
                Err(Halt::Stopped) => return Break(()),
                Err(Halt::OverBudget) => self.budget.checked_mul(2),
                Err(Halt::OverCap) | Ok(()) => None,
            };
        }
        Continue(())
    }
}

/// The work of the searches that found no route, and of all.
fn work_of(runner: &Runner) -> [u64; 2] {
    let sum = |of: fn(&Worker) -> u64| runner.workers().iter().map(of).sum::<u64>();
    [sum(|worker| worker.fruitless_work), sum(|worker| worker.work)]
}

/// The mean work of a sample of the items, without what the solver does only once. The hardest may
/// be the only one of its kind, so it counts as the next hardest.
fn typical_work(
    runner: &mut Runner,
    workload: &mut impl Workload,
    parts: Usable,
    mut draws: usize,
) -> ControlFlow<(), u64> {
    workload.prepare(parts);
    let mut works = Vec::new();
    loop {
        runner.reporter.report(Stage::Answering, 0.0)?;
        works.extend(runner.answer_some(works.len()..draws, u64::MAX, &|draw, worker| {
            let before = work::recurring();
            workload.answer(scattered(draw, workload.len()), parts, worker);
            work::recurring() - before
        }));
        if works.len() == draws {
            works.sort_unstable();
            let sum = works[..draws - 1].iter().sum::<u64>() + works[draws - 2];
            // Quick draws cost little, and may have missed the hard items.
            if sum >= LEAST_SAMPLE || 8 * draws > workload.len().min(MOST_DRAWS) {
                return Continue(sum / draws as u64);
            }
            draws *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RunLimit;
    use crate::generate::{Family, Recipe};
    use crate::many::runner::Reporter;

    /// So many items, each of which counts the work of a search or of a lookup, and tells which.
    struct Pretence(usize, fn(usize) -> u64, u64);

    impl Workload for Pretence {
        type Answer = bool;

        fn len(&self) -> usize {
            self.0
        }

        fn lookups(&self) -> Option<usize> {
            Some(1)
        }

        fn answer(&self, item: usize, parts: Usable, _: &mut Worker) -> bool {
            work::count(1, if parts.labels.is_none() { self.1(item) } else { self.2 });
            // What a solver does only once is no reason for labels.
            work::prepare(|| work::count(1, 1 << 20));
            parts.labels.is_none()
        }
    }

    fn is_drawn(item: usize, draws: usize, len: usize) -> bool {
        (0..draws).any(|draw| scattered(draw, len) == item)
    }

    #[test]
    fn labels_are_built_when_the_counts_say_that_they_repay() {
        // Its labels take some millions.
        let grid = &Recipe::new(Family::Random, 60, 60).generate().unwrap().grid;
        let options = &Query::new().with_run_limit(RunLimit::ONE);
        assert!(!(60..70).any(|item| is_drawn(item, MOST_DRAWS, 10_000)));
        let hard_60s = |item| u64::from((60..70).contains(&item)) << 30;
        for (mut workload, searched) in [
            (Pretence(100, |_| 1000, 0), 100..=100),
            (Pretence(100_000, |_| LEAST_LOOKUP, 0), 100_000..=100_000),
            (Pretence(10_000, |item| 10 * item as u64, 0), 0..=0),
            // The first draws are the only easy items, and then the only ones that are not.
            (Pretence(100, |item| u64::from(!is_drawn(item, 3, 100)) << 20, 0), 0..=0),
            (
                Pretence(10_000, |item| u64::from(is_drawn(item, 4, 10_000)) * 2000, 0),
                10_000..=10_000,
            ),
            // One hard item in the sample, and then many that it misses.
            (
                Pretence(10_000, |item| u64::from(is_drawn(item, 1, 10_000)) * 100_000, 0),
                10_000..=10_000,
            ),
            (Pretence(10_000, hard_60s, 0), 61..=100),
            // Labels that are slower than a search are dropped, whenever they are built.
            (Pretence(10_000, |_| 1 << 20, 1 << 21), 10_000..=10_000),
            (Pretence(10_000, hard_60s, 1 << 31), 10_000..=10_000),
        ] {
            let (runner, mut count) = (&mut Runner::new(1, Reporter::default()), 0);
            let ground = Ground { grid, options, parts: None, indexing: Indexing::Auto };
            let flow = run(runner, &mut workload, ground, &mut |was_searched| {
                count += usize::from(was_searched);
                Continue(())
            });
            assert!(flow.is_continue() && searched.contains(&count), "{count}, not {searched:?}");
        }
    }
}
