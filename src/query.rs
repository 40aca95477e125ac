//! What to search for: starts, goals and limits.

use std::fmt;
use std::num::{IntErrorKind, NonZeroU64};
use std::str::FromStr;

use crate::{Cell, Grid};

/// The most cells that one move may run: the problem's *k*.
///
/// It is never 0. The default is [`UNLIMITED`](Self::UNLIMITED), which equals 2⁶⁴ − 1.
///
/// ```
/// use dashgrid::RunLimit;
///
/// assert_eq!("3".parse(), RunLimit::new(3));
/// assert_eq!("inf".parse(), Ok(RunLimit::UNLIMITED));
/// assert!(RunLimit::new(0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunLimit(NonZeroU64);

/// Why a number or a text is not a [`RunLimit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunLimitError {
    /// It is 0.
    #[error("the run limit must be at least 1")]
    Zero,
    /// It is over 2⁶⁴ − 1.
    #[error("the run limit must be at most 2^64 - 1, or `inf`")]
    TooLarge,
    /// It is neither a whole number nor `inf`.
    #[error("the run limit must be a whole number from 1, or `inf`")]
    Malformed,
}

impl RunLimit {
    /// One cell a move. The best route is then the shortest, with the fewest turns.
    pub const ONE: Self = Self(NonZeroU64::MIN);
    /// Any number of cells a move. The best route then has the fewest turns.
    pub const UNLIMITED: Self = Self(NonZeroU64::MAX);

    /// A limit of `cells` cells.
    ///
    /// # Errors
    /// [`RunLimitError::Zero`].
    pub const fn new(cells: u64) -> Result<Self, RunLimitError> {
        match NonZeroU64::new(cells) {
            Some(cells) => Ok(Self(cells)),
            None => Err(RunLimitError::Zero),
        }
    }

    /// The limit in cells.
    pub const fn get(self) -> u64 {
        self.0.get()
    }
}

impl Default for RunLimit {
    fn default() -> Self {
        Self::UNLIMITED
    }
}

impl From<NonZeroU64> for RunLimit {
    fn from(cells: NonZeroU64) -> Self {
        Self(cells)
    }
}

impl TryFrom<u64> for RunLimit {
    type Error = RunLimitError;

    fn try_from(cells: u64) -> Result<Self, RunLimitError> {
        Self::new(cells)
    }
}

impl FromStr for RunLimit {
    type Err = RunLimitError;

    fn from_str(text: &str) -> Result<Self, RunLimitError> {
        match text.parse() {
            Ok(cells) => Self::new(cells),
            Err(_) if text.eq_ignore_ascii_case("inf") => Ok(Self::UNLIMITED),
            Err(e) if *e.kind() == IntErrorKind::PosOverflow => Err(RunLimitError::TooLarge),
            Err(_) => Err(RunLimitError::Malformed),
        }
    }
}

/// The number, or `inf`.
impl fmt::Display for RunLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::UNLIMITED { f.pad("inf") } else { self.0.fmt(f) }
    }
}

/// Starts, goals and limits for a search.
///
/// With several starts or goals, the answer is the best over all pairs.
///
/// ```
/// use dashgrid::{Cell, Query, RunLimit};
///
/// let either_exit = Query::starting_at(Cell::new(0, 0))
///     .with_goals([Cell::new(9, 0), Cell::new(0, 9)])
///     .with_run_limit(RunLimit::new(3)?)
///     .with_max_moves(5);
/// assert_eq!(either_exit.goals().len(), 2);
/// # Ok::<(), dashgrid::RunLimitError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Query {
    starts: Cells,
    goals: Cells,
    run_limit: RunLimit,
    max_moves: Option<u32>,
    pub(crate) nearest: bool,
    pub(crate) any_route: bool,
}

impl Query {
    /// A query with no starts or goals yet, and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// From one start to one goal, with no limits.
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self { goals: Cells::One(goal), ..Self::starting_at(start) }
    }

    /// From one start, with no goal yet and no limits.
    pub fn starting_at(start: Cell) -> Self {
        Self { starts: Cells::One(start), ..Self::default() }
    }

    /// Replaces the starts.
    pub fn with_starts(self, starts: impl IntoIterator<Item = Cell>) -> Self {
        Self { starts: Cells::collect(starts), ..self }
    }

    /// Replaces the goals.
    pub fn with_goals(self, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self { goals: Cells::collect(goals), ..self }
    }

    /// Limits the cells that one move runs.
    pub fn with_run_limit(self, run_limit: RunLimit) -> Self {
        Self { run_limit, ..self }
    }

    /// Limits the number of moves, and with it the work. `None` lifts the limit.
    pub fn with_max_moves(self, max_moves: impl Into<Option<u32>>) -> Self {
        Self { max_moves: max_moves.into(), ..self }
    }

    /// Lets a route end short of a goal that it cannot reach, or that is a wall: on the reachable
    /// cell with the least Manhattan distance to a goal.
    pub fn with_nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Accepts any route of fewest moves, which is quicker than breaking ties by cells and turns.
    pub fn with_any_route(self, any_route: bool) -> Self {
        Self { any_route, ..self }
    }

    /// The cells that a route may start on.
    pub fn starts(&self) -> &[Cell] {
        self.starts.as_slice()
    }

    /// The cells that a route may end on.
    pub fn goals(&self) -> &[Cell] {
        self.goals.as_slice()
    }

    /// The most cells that one move runs.
    pub fn run_limit(&self) -> RunLimit {
        self.run_limit
    }

    /// The most moves, if they are limited.
    pub fn max_moves(&self) -> Option<u32> {
        self.max_moves
    }

    pub(crate) fn check_starts(&self, grid: &Grid) -> Result<(), QueryError> {
        check(grid, Endpoint::Start, self.starts(), false)
    }

    pub(crate) fn check_goals(&self, grid: &Grid, walls_allowed: bool) -> Result<(), QueryError> {
        check(grid, Endpoint::Goal, self.goals(), walls_allowed)
    }
}

fn check(
    grid: &Grid,
    endpoint: Endpoint,
    cells: &[Cell],
    walls_allowed: bool,
) -> Result<(), QueryError> {
    if cells.is_empty() {
        return Err(QueryError::Missing(endpoint));
    }
    for &cell in cells {
        if !grid.contains(cell) {
            return Err(QueryError::Outside(endpoint, cell));
        }
        if !walls_allowed && !grid.is_open(cell) {
            return Err(QueryError::OnWall(endpoint, cell));
        }
    }
    Ok(())
}

/// A list of cells that needs no allocation in the usual case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cells {
    One(Cell),
    Many(Vec<Cell>),
}

impl Cells {
    fn collect(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(cells);
        if let [cell] = cells[..] { Self::One(cell) } else { Self::Many(cells) }
    }

    fn as_slice(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Many(cells) => cells,
        }
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

/// One end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    /// Where it begins.
    Start,
    /// Where it ends.
    Goal,
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Why a query does not fit a grid. Having no route is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The query has no start, or no goal.
    #[error("the query has no {0}")]
    Missing(Endpoint),
    /// A start or goal is not on the grid.
    #[error("the {0} {1} is outside the grid")]
    Outside(Endpoint, Cell),
    /// A start or goal is a wall.
    #[error("the {0} {1} is a wall")]
    OnWall(Endpoint, Cell),
}
