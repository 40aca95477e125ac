//! Batches and matrices: many queries with the same options, on every core.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::costs::Costs;
use super::index::Index;
use super::indexing::{self, Ground, Indexing, Workload};
use super::matrix::Lines;
use super::parts::{Usable, Worker};
use super::runner::{Progress, Reporter, Runner};
use crate::room::{self, Room};
use crate::{Cell, Endpoint, Grid, Outcome, Query, QueryError};

/// Under this many items times cells, the work is over before another thread could start.
const WORK_FOR_THREADS: usize = 1 << 18;

/// Answers many queries that differ only in their ends, in order, as a [`Solver`](crate::Solver)
/// would one by one.
///
/// With the feature `rayon` it works on every core, and by default it builds an [`Index`] when that
/// repays. Callbacks other than [`for_each_route`](Self::for_each_route)'s `convert` run on the
/// calling thread.
///
/// ```
/// use dashgrid::{Batch, Cell, Grid, Query, RunLimit};
///
/// let grid: Grid = "..#.\n..#.".parse()?;
/// let steps = Query::new().with_run_limit(RunLimit::ONE);
/// let [a, b, c] = [(0, 0), (1, 1), (0, 3)].map(Cell::from);
///
/// let costs = Batch::new(&grid, &steps).costs(&[a, a], &[b, c])?;
/// assert_eq!(Vec::from_iter(costs.iter()), [Some(2.0), None]);
///
/// let matrix = Batch::new(&grid, &steps).matrix(&[a, b], &[a, b, c])?;
/// assert_eq!(matrix.as_slice(), [0.0, 2.0, -1.0, 2.0, 0.0, -1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Batch<'a> {
    grid: &'a Grid,
    index: Option<&'a Index>,
    options: Query,
    threads: Option<NonZeroUsize>,
    indexing: Indexing,
    reporter: Reporter<'a>,
}

impl<'a> Batch<'a> {
    /// Queries on `grid` with the way of moving and the other options of `options`, whose own starts,
    /// goals and initial costs play no part.
    pub fn new(grid: &'a Grid, options: &Query) -> Self {
        let options = options.clone().with_starts([]).with_goals([]).with_initial_costs([]);
        let (indexing, reporter) = Default::default();
        Self { grid, index: None, options, threads: None, indexing, reporter }
    }

    /// The same on an index that exists, and on its grid. No other index is built. As with
    /// [`Index::cost_of`], options that were given no way of moving take the index's.
    pub fn on_index(index: &'a Index, options: &Query) -> Self {
        Self { index: Some(index), ..Self::new(index.grid(), &index.with_movement(options)) }
    }

    /// Limits the threads. There are never more than cores, and without the feature `rayon` there is
    /// only the calling one.
    pub fn with_threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Says when to build an index.
    pub fn with_indexing(self, indexing: Indexing) -> Self {
        Self { indexing, ..self }
    }

    /// Calls `report` at the start, and then up to fifty times a second, between searches. If it
    /// breaks, the work ends with [`BatchError::Stopped`].
    pub fn with_progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { reporter: Reporter::new(report), ..self }
    }

    /// The cost from each start to the goal at the same position.
    ///
    /// # Errors
    /// Any [`BatchError`] but `TooLarge`.
    pub fn costs(self, starts: &[Cell], goals: &[Cell]) -> Result<Costs, BatchError> {
        let mut values = Vec::new();
        self.for_each_cost(starts, goals, |cost| {
            values.with_room(1).push(cost.unwrap_or(Costs::NO_ROUTE));
            ControlFlow::Continue(())
        })?;
        Ok(Costs { rows: values.len(), cols: 1, values })
    }

    /// As [`costs`](Self::costs), but hands over each cost soon after it is found. If `deliver`
    /// breaks, the work stops.
    ///
    /// # Errors
    /// Any [`BatchError`] but `TooLarge`.
    pub fn for_each_cost(
        self,
        starts: &[Cell],
        goals: &[Cell],
        deliver: impl FnMut(Option<f64>) -> ControlFlow<()>,
    ) -> Result<(), BatchError> {
        self.check_pairs(starts, goals, false)?;
        let (grid, options) = (self.grid, &self.options.clone());
        let answer = |item: usize, parts: Usable, worker: &mut Worker| {
            parts.cost(grid, &options.for_pair(starts[item], goals[item]), worker)
        };
        self.run(Pairs { len: starts.len(), lookups: Some(1), answer }, deliver)
    }

    /// Finds what [`Solver::route`](crate::Solver::route) gives for each pair. `convert` gets it with
    /// the pair's position, on any thread, and `deliver` gets the results in order.
    ///
    /// # Errors
    /// Any [`BatchError`] but `TooLarge`.
    pub fn for_each_route<T: Send>(
        self,
        starts: &[Cell],
        goals: &[Cell],
        convert: impl Fn(usize, Outcome) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), BatchError> {
        self.check_pairs(starts, goals, self.options.nearest())?;
        let (grid, options) = (self.grid, &self.options.clone());
        let answer = |item: usize, parts: Usable, worker: &mut Worker| {
            convert(item, parts.route(grid, &options.for_pair(starts[item], goals[item]), worker))
        };
        self.run(Pairs { len: starts.len(), lookups: None, answer }, deliver)
    }

    /// The cost from every point to every target, with a row for each point.
    ///
    /// It takes no more than a field for each point, or for each target if they are fewer. Only a
    /// wall that [`Query::with_blocked_ends`] opens can take a search for each pair: with a price on
    /// turns, hard headings, legs, via points, or exits and diagonals.
    ///
    /// # Errors
    /// Any [`BatchError`] but `Unpaired`.
    pub fn matrix(self, points: &[Cell], targets: &[Cell]) -> Result<Costs, BatchError> {
        self.check(points, targets, false)?;
        let (rows, cols) = (points.len(), targets.len());
        let size = rows.checked_mul(cols).filter(|&size| size <= Costs::MAX_MATRIX);
        let mut values = room::zeroed(size.ok_or(BatchError::TooLarge { rows, cols })?);

        let (options, mut first) = (&self.options.clone(), 0);
        let lines = Lines::new(self.grid, options, points, targets);
        let (line_step, step) = if lines.are_columns { (1, cols) } else { (cols, 1) };
        self.run(lines, |line: Vec<f64>| {
            let slots = values[first..].iter_mut().step_by(step);
            slots.zip(line).for_each(|(slot, cost)| *slot = cost);
            first += line_step;
            ControlFlow::Continue(())
        })?;
        Ok(Costs { rows, cols, values })
    }

    fn check_pairs(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        wall_goals: bool,
    ) -> Result<(), BatchError> {
        if starts.len() != goals.len() {
            return Err(BatchError::Unpaired { starts: starts.len(), goals: goals.len() });
        }
        self.check(starts, goals, wall_goals)
    }

    fn check(&self, starts: &[Cell], goals: &[Cell], wall_goals: bool) -> Result<(), BatchError> {
        self.options.check_options_on(self.grid)?;
        for (end, cells, walls) in
            [(Endpoint::Start, starts, false), (Endpoint::Goal, goals, wall_goals)]
        {
            for (position, &cell) in cells.iter().enumerate() {
                let checked = self.options.check_ends(self.grid, end, &[cell], walls);
                checked.map_err(|error| BatchError::End { position, error })?;
            }
        }
        Ok(())
    }

    fn run<W: Workload>(
        self,
        mut workload: W,
        mut deliver: impl FnMut(W::Answer) -> ControlFlow<()>,
    ) -> Result<(), BatchError> {
        let (grid, options) = (self.grid, &self.options);
        let is_small = workload.len().saturating_mul(grid.rows() * grid.cols()) < WORK_FOR_THREADS;
        let most = if is_small { 1 } else { self.threads.map_or(usize::MAX, NonZeroUsize::get) };
        let runner = &mut Runner::new(most.min(workload.len()), self.reporter);
        let parts = self.index.map(|index| &index.parts);
        let ground = Ground { grid, options, parts, indexing: self.indexing };
        let flow = indexing::run(runner, &mut workload, ground, &mut deliver);
        flow.continue_value().ok_or(BatchError::Stopped)
    }
}

/// An item for each pair of a start and a goal.
struct Pairs<F> {
    len: usize,
    lookups: Option<usize>,
    answer: F,
}

impl<T: Send, F: Fn(usize, Usable, &mut Worker) -> T + Sync> Workload for Pairs<F> {
    type Answer = T;

    fn len(&self) -> usize {
        self.len
    }

    fn lookups(&self) -> Option<usize> {
        self.lookups
    }

    #[inline]
    fn answer(&self, item: usize, parts: Usable, worker: &mut Worker) -> T {
        (self.answer)(item, parts, worker)
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("options", &self.options)
            .field("threads", &self.threads)
            .field("indexing", &self.indexing)
            .finish_non_exhaustive()
    }
}

/// Short forms of [`Batch::on_index`], by the index's way of moving and on every core.
impl Index {
    /// The cost from each start to the goal at the same position.
    ///
    /// # Errors
    /// [`BatchError::End`] or [`BatchError::Unpaired`].
    pub fn costs(&self, starts: &[Cell], goals: &[Cell]) -> Result<Costs, BatchError> {
        Batch::on_index(self, &Query::new()).costs(starts, goals)
    }

    /// The cost from every point to every target, with a row for each point.
    ///
    /// # Errors
    /// [`BatchError::End`] or [`BatchError::TooLarge`].
    pub fn matrix(&self, points: &[Cell], targets: &[Cell]) -> Result<Costs, BatchError> {
        Batch::on_index(self, &Query::new()).matrix(points, targets)
    }
}

/// Why a [`Batch`] did not finish. Everything is checked before any work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The options do not fit each other.
    #[error(transparent)]
    Options(#[from] QueryError),
    /// A cell is off the grid or a wall. A matrix's points are starts, and its targets goals.
    #[error("at position {position}: {error}")]
    End {
        /// Its place in its list, from 0.
        position: usize,
        /// Which list that is, and what is wrong.
        error: QueryError,
    },
    /// The starts and the goals do not pair up.
    #[error("there are {starts} starts and {goals} goals")]
    Unpaired {
        /// The number of starts.
        starts: usize,
        /// The number of goals.
        goals: usize,
    },
    /// A matrix would hold more than [`Costs::MAX_MATRIX`] costs.
    #[error("a matrix of {rows}×{cols} is too large: the limit is 2^{} costs", Costs::MAX_MATRIX.ilog2())]
    TooLarge {
        /// The number of points.
        rows: usize,
        /// The number of targets.
        cols: usize,
    },
    /// A callback stopped the work.
    #[error("the work was stopped")]
    Stopped,
}
