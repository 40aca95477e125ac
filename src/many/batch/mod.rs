//! Batches and matrices: many queries with the same options, on every core.

mod costs;
mod error;
mod indexing;
mod last_move;
mod pairs;
mod rows;
mod runner;
mod threads;
mod workload;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::index::Index;
use super::progress::{Progress, Reporter};
use crate::{Cell, Direction, Endpoint, Grid, Outcome, Query, QueryError};
pub use costs::Costs;
pub use error::BatchError;
pub use indexing::Indexing;
use pairs::{Pairs, Routes};
use rows::Rows;
use runner::Runner;
use threads::Threads;
use workload::Workload;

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
    /// Queries on `grid` with the way of moving and the other options of `options`, whose own starts
    /// and goals play no part.
    pub fn new(grid: &'a Grid, options: &Query) -> Self {
        let options = options.clone().with_starts([]).with_goals([]);
        let (indexing, reporter) = Default::default();
        Self { grid, index: None, options, threads: None, indexing, reporter }
    }

    /// The same on an index that exists, and on its grid. No other index is built. As with
    /// [`Index::cost_of`], give `options` the index's way of moving to use its labels.
    pub fn on_index(index: &'a Index, options: &Query) -> Self {
        Self { index: Some(index), ..Self::new(index.grid(), options) }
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
        let mut values = Vec::with_capacity(starts.len());
        self.for_each_cost(starts, goals, |cost| {
            values.push(cost.unwrap_or(Costs::NO_ROUTE));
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
        self.run(Pairs { grid, options, starts, goals }, deliver)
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
        self.run(Routes(Pairs { grid, options, starts, goals }, convert), deliver)
    }

    /// The cost from every point to every target, with a row for each point.
    ///
    /// It takes no more than a field for each point, or for each target if they are fewer. Only with
    /// a price on turns does a target that is a wall take a search for each point.
    ///
    /// # Errors
    /// Any [`BatchError`] but `Unpaired`.
    pub fn matrix(mut self, points: &[Cell], targets: &[Cell]) -> Result<Costs, BatchError> {
        self.check(points, targets, false)?;
        let (rows, cols) = (points.len(), targets.len());
        let size = rows.checked_mul(cols).filter(|&size| size <= Costs::MAX_MATRIX);
        let mut values = crate::room::zeroed(size.ok_or(BatchError::TooLarge { rows, cols })?);

        // A route costs the same backwards, with its headings swapped and turned about.
        let backwards = cols < rows;
        if backwards {
            let forwards = self.options.movement();
            let movement = forwards.with_facing(forwards.arrive().map(Direction::opposite));
            self.options.movement =
                movement.with_arrive(forwards.facing().map(Direction::opposite));
        }
        let ((from, to), (line_step, step)) =
            if backwards { ((targets, points), (1, cols)) } else { ((points, targets), (cols, 1)) };
        let (workload, mut first) = (Rows::new(self.grid, self.options.clone(), from, to), 0);
        self.run(workload, |line: Vec<f64>| {
            values[first..]
                .iter_mut()
                .step_by(step)
                .zip(line)
                .for_each(|(slot, cost)| *slot = cost);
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
        self.options.check_options()?;
        for (end, cells, walls) in
            [(Endpoint::Start, starts, false), (Endpoint::Goal, goals, wall_goals)]
        {
            for (position, &cell) in cells.iter().enumerate() {
                let error = if !self.grid.contains(cell) {
                    QueryError::Outside(end, cell)
                } else if !(walls || self.options.blocked_ends() || self.grid.is_open(cell)) {
                    QueryError::OnWall(end, cell)
                } else {
                    continue;
                };
                return Err(BatchError::End { position, error });
            }
        }
        Ok(())
    }

    fn run<W: Workload>(
        self,
        workload: W,
        mut deliver: impl FnMut(W::Answer) -> ControlFlow<()>,
    ) -> Result<(), BatchError> {
        let (grid, movement) = (self.grid, self.options.movement());
        let is_small = workload.len().saturating_mul(grid.rows() * grid.cols()) < WORK_FOR_THREADS;
        let most = if is_small { 1 } else { self.threads.map_or(usize::MAX, NonZeroUsize::get) };
        let threads = Threads::new(most.min(workload.len()));
        let runner = &mut Runner::new(workload, threads, self.reporter, &mut deliver);
        let flow = match self.index {
            Some(index) => indexing::finish(runner, index.parts(movement)),
            None => indexing::run(runner, self.indexing, grid, movement),
        };
        flow.continue_value().ok_or(BatchError::Stopped)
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
        Batch::on_index(self, &Query::new().with_movement(self.movement())).costs(starts, goals)
    }

    /// The cost from every point to every target, with a row for each point.
    ///
    /// # Errors
    /// [`BatchError::End`] or [`BatchError::TooLarge`].
    pub fn matrix(&self, points: &[Cell], targets: &[Cell]) -> Result<Costs, BatchError> {
        Batch::on_index(self, &Query::new().with_movement(self.movement())).matrix(points, targets)
    }
}
