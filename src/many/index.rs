//! An index: work done once on a grid, so that each query takes little.

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::meter::{Halt, Meter};
use super::parts::{Part, Parts, Worker};
use super::runner::{Progress, Reporter, Stage};
use crate::cost::Cost;
use crate::query::Wanted;
use crate::{Cell, Grid, Movement, Query, QueryError};

/// Answers many queries on a grid that does not change, exactly as a [`Solver`](crate::Solver) does.
///
/// On a grid without weights or exits it has *labels* for these ways of moving, and answers without
/// a search:
///
/// - the fewest moves in four directions, at a run limit of 1 or with none;
/// - the least distance with free turns, in four directions or eight.
///
/// For any other it knows the [`Components`](crate::Components), so that "no route" is immediate,
/// and otherwise searches. It keeps a copy of the grid, and any number of threads may ask it at once.
///
/// ```
/// use dashgrid::{Cell, Grid, Index, Movement, RunLimit};
///
/// let grid: Grid = "....\n###.\n....".parse()?;
/// let index = Index::new(&grid, Movement::new().with_run_limit(RunLimit::ONE))?;
/// let points = [Cell::new(0, 0), Cell::new(2, 0)];
/// assert_eq!(index.cost(points[0], points[1])?, Some(8.0));
/// assert_eq!(index.matrix(&points, &points)?.as_slice(), [0.0, 8.0, 8.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Index {
    grid: Grid,
    movement: Movement,
    pub(super) parts: Parts,
    /// Working memory that no thread is using. It is boxed so that it is cheap to take.
    #[allow(clippy::vec_box)]
    idle: Mutex<Vec<Box<Worker>>>,
}

impl Index {
    /// The memory that building an index may take unless [`IndexBuilder::with_memory_cap`] says
    /// otherwise: 1 GiB.
    pub const MEMORY_CAP: usize = 1 << 30;

    /// Builds an index. [`IndexBuilder`] can also report progress, stop, and set the memory cap.
    ///
    /// # Errors
    /// [`IndexError::Movement`].
    pub fn new(grid: &Grid, movement: Movement) -> Result<Self, IndexError> {
        IndexBuilder::new(grid, movement).build()
    }

    /// The grid as it was when the index was built.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The way of moving that it was built for.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// Whether it answers without searching: its way of moving has labels, and they fit the cap.
    pub fn has_labels(&self) -> bool {
        self.parts.labels().is_some()
    }

    /// The bytes that it holds, without the working memory of its queries.
    pub fn memory(&self) -> usize {
        size_of_val(self.grid.tiles()) + self.parts.memory()
    }

    /// The cost from `start` to `goal` by the index's way of moving, or `None` if there is no route.
    ///
    /// # Errors
    /// If an end is off the grid or a wall.
    pub fn cost(&self, start: Cell, goal: Cell) -> Result<Option<f64>, QueryError> {
        match self.parts.labels() {
            // Making a query and planning it would add a quarter to the quickest lookups.
            Some(labels) if self.grid.is_open(start) && self.grid.is_open(goal) => Ok(self
                .with_worker(|worker| labels.cost(start, goal, &mut worker.scratch))
                .map(Cost::cells)),
            _ => self.cost_of(&Query::between(start, goal).with_movement(self.movement)),
        }
    }

    /// What [`Solver::cost`](crate::Solver::cost) gives for any query, with all its options.
    ///
    /// A query that was given no way of moving and no run limit takes the index's way of moving.
    /// The labels serve one start and one goal; other queries are searched.
    ///
    /// # Errors
    /// Those of [`Solver::cost`](crate::Solver::cost).
    pub fn cost_of(&self, query: &Query) -> Result<Option<f64>, QueryError> {
        let (grid, query) = (&self.grid, &*self.with_movement(query));
        query.check(grid, Wanted::Cost)?;
        Ok(self.with_worker(|worker| self.parts.suiting(grid, query).cost(grid, query, worker)))
    }

    /// The query, with the index's way of moving unless it has one of its own.
    #[inline]
    pub(super) fn with_movement<'a>(&self, query: &'a Query) -> Cow<'a, Query> {
        match query.has_movement.0 {
            true => Cow::Borrowed(query),
            false => Cow::Owned(query.clone().with_movement(self.movement)),
        }
    }

    #[inline]
    fn with_worker<T>(&self, job: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = idle().pop().unwrap_or_default();
        let result = job(&mut worker);
        idle().push(worker);
        result
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index")
            .field("movement", &self.movement)
            .field("has_labels", &self.has_labels())
            .finish_non_exhaustive()
    }
}

/// Builds an [`Index`] with options.
#[must_use]
pub struct IndexBuilder<'a> {
    grid: &'a Grid,
    movement: Movement,
    memory_cap: usize,
    reporter: Reporter<'a>,
}

impl<'a> IndexBuilder<'a> {
    /// A builder with the default cap and no reports.
    pub fn new(grid: &'a Grid, movement: Movement) -> Self {
        Self { grid, movement, memory_cap: Index::MEMORY_CAP, reporter: Reporter::default() }
    }

    /// Limits the bytes that the index and its building take, beside its copy of the grid. Labels
    /// that would pass the cap, or that the system has no memory for, are left out, and then the
    /// components. The answers stay the same.
    pub fn with_memory_cap(self, bytes: usize) -> Self {
        Self { memory_cap: bytes, ..self }
    }

    /// Calls `report` on this thread at the start, and then some fifty times a second. If it
    /// breaks, the build ends with [`IndexError::Stopped`].
    pub fn with_progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { reporter: Reporter::new(report), ..self }
    }

    /// Builds the index, on this thread.
    ///
    /// # Errors
    /// [`IndexError::Movement`] or [`IndexError::Stopped`].
    pub fn build(self) -> Result<Index, IndexError> {
        let Self { grid, movement, memory_cap, mut reporter } = self;
        movement.check()?;
        let (mut parts, options) = (Parts::default(), Query::new().with_movement(movement));
        let mut report = |done| reporter.report(Stage::Indexing, done);
        let meter = &mut Meter::new(memory_cap, u64::MAX, &mut report);
        match Part::ALL.into_iter().try_for_each(|part| parts.build(part, grid, &options, meter)) {
            Err(Halt::Stopped) => Err(IndexError::Stopped),
            _ => Ok(Index { grid: grid.clone(), movement, parts, idle: Mutex::default() }),
        }
    }
}

impl fmt::Debug for IndexBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexBuilder")
            .field("movement", &self.movement)
            .field("memory_cap", &self.memory_cap)
            .finish_non_exhaustive()
    }
}

/// Why no [`Index`] was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The options of the way of moving do not fit each other.
    #[error(transparent)]
    Movement(#[from] QueryError),
    /// The progress callback stopped the build.
    #[error("building the index was stopped")]
    Stopped,
}
