//! The parts of an index, and answering one query with those that suit it.

use super::components::Components;
use super::labels::{self, Labels, Scratch};
use super::meter::{Halt, Meter};
use crate::cost::Cost;
use crate::model::{Model, cells_for};
use crate::search::LabelKind;
use crate::{Cell, Diagonals, Grid, Outcome, Query, QueryError, Solver, work};

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Worker {
    pub solver: Solver,
    pub scratch: Scratch,
    /// The work of its searches, and of those among them that found no route.
    pub work: u64,
    pub fruitless_work: u64,
}

impl Worker {
    #[inline]
    fn search<T>(&mut self, search: impl FnOnce(&mut Solver) -> T, found: fn(&T) -> bool) -> T {
        let before = work::recurring();
        let answer = search(&mut self.solver);
        self.fruitless_work += if found(&answer) { 0 } else { work::recurring() - before };
        answer
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Components,
    Labels,
}

impl Part {
    pub(super) const ALL: [Self; 2] = [Self::Components, Self::Labels];
}

/// The parts that have been built, each with what it was built for.
#[derive(Default)]
pub(super) struct Parts {
    components: Option<(Diagonals, Components)>,
    labels: Option<(LabelKind, Box<dyn Labels>)>,
}

impl Parts {
    /// Builds a part, if there is one for such options.
    pub(super) fn build(
        &mut self,
        part: Part,
        grid: &Grid,
        options: &Query,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let diagonals = options.movement().diagonals();
        if part == Part::Components {
            self.components = Some((diagonals, Components::build(grid, diagonals, meter)?));
        } else if let Some(kind) = LabelKind::of(grid, options) {
            self.labels = Some((kind, labels::build(kind, grid, meter)?));
        }
        Ok(())
    }

    pub(super) fn drop_labels(&mut self) {
        self.labels = None;
    }

    pub(super) fn labels(&self) -> Option<&dyn Labels> {
        self.labels.as_ref().map(|(_, labels)| &**labels)
    }

    pub(super) fn memory(&self) -> usize {
        let components = self.components.as_ref().map_or(0, |(_, it)| it.memory());
        components + self.labels.as_ref().map_or(0, |(_, it)| it.memory())
    }

    /// The parts that are right for these options, whatever the ends are.
    #[inline]
    pub(super) fn suiting(&self, grid: &Grid, options: &Query) -> Usable<'_> {
        let cuts = options.movement().diagonals() == Diagonals::CutBoth;
        let components = self.components.as_ref().filter(|(diagonals, _)| {
            (*diagonals == Diagonals::CutBoth || !cuts)
                && Model::new(grid, options).keeps_to_components()
        });
        let labels = self.labels.as_ref().filter(|it| Some(it.0) == LabelKind::of(grid, options));
        Usable { components: components.map(|it| &it.1), labels: labels.map(|it| &*it.1) }
    }
}

/// Answers checked queries with the options that it suits, as a [`Solver`] does.
#[derive(Clone, Copy, Default)]
pub(super) struct Usable<'a> {
    components: Option<&'a Components>,
    pub labels: Option<&'a dyn Labels>,
}

impl Usable<'_> {
    #[inline]
    pub(super) fn cost(self, grid: &Grid, query: &Query, worker: &mut Worker) -> Option<f64> {
        if let (Some(labels), &[start], &[goal]) = (self.labels, query.starts(), query.goals()) {
            let mut cost = |start, goal| labels.cost(start, goal, &mut worker.scratch);
            if !(query.blocked_ends() || query.beside())
                || grid.is_open(start) && grid.is_open(goal)
            {
                return within_limit(cost(start, goal)?, query);
            } else if query.beside() {
                let from = |start| cells_for(grid, goal).filter_map(|goal| cost(start, goal)).min();
                return within_limit(cells_for(grid, start).filter_map(from).min()?, query);
            }
        }
        if self.rules_out(grid, query) {
            return None;
        }
        worker.search(|solver| checked(solver.cost(grid, query)), Option::is_some)
    }

    pub(super) fn route(self, grid: &Grid, query: &Query, worker: &mut Worker) -> Outcome {
        if query.nearest() || !self.rules_out(grid, query) {
            let search = |solver: &mut Solver| checked(solver.route(grid, query));
            worker.search(search, |outcome| outcome.route().is_some())
        } else if limit(query).is_some() {
            Outcome::OverLimit
        } else {
            Outcome::Unreachable
        }
    }

    /// Whether the components show that there is no route.
    fn rules_out(self, grid: &Grid, query: &Query) -> bool {
        let Some(components) = self.components else { return false };
        if let (&[start], &[goal]) = (query.starts(), query.goals())
            && let (Some(a), Some(b)) = (components.label(start), components.label(goal))
        {
            return a != b;
        }
        // An end that is a wall belongs to every component beside it. Each wall counts as one, so
        // that two such ends that touch share it.
        let component = |cell: Cell| components.label(cell).ok_or(cell);
        let around = |&end: &Cell| {
            let ways = if component(end).is_ok() { &[] } else { Model::new(grid, query).ways() };
            ways.iter().filter_map(move |&way| end.step(way, 1)).chain([end]).map(component)
        };
        let mut of_starts = Vec::from_iter(query.starts().iter().flat_map(around));
        of_starts.sort_unstable();
        !query.goals().iter().flat_map(around).any(|it| of_starts.binary_search(&it).is_ok())
    }
}

/// The cost in cells or moves, unless it is over the query's limit.
#[inline]
pub(super) fn within_limit(cost: Cost, query: &Query) -> Option<f64> {
    limit(query).is_none_or(|limit| cost <= limit).then(|| cost.cells())
}

#[inline]
fn limit(query: &Query) -> Option<Cost> {
    let of_moves = query.max_moves().map(|moves| Cost::STRAIGHT.times(moves.into()));
    of_moves.or(query.max_cost().map(Cost::within))
}

pub(super) fn checked<T>(answer: Result<T, QueryError>) -> T {
    answer.expect("the query has been checked")
}
