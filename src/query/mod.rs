//! What to search for: starts, goals, a way of moving and limits.

mod error;
mod movement;
mod run_limit;

pub use error::{Endpoint, QueryError};
pub use movement::{Diagonals, Movement, Rule, StepCost, TurnCost, TurnCostError};
pub use run_limit::{RunLimit, RunLimitError};

use crate::room;
use crate::{Cell, Grid};
use movement::Given;

/// Starts, goals, a way of moving and limits for a search.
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
    pub(crate) starts: Cells,
    pub(crate) goals: Cells,
    pub(crate) via: Vec<Cell>,
    /// The bits of an `f64` for each start, or none at all.
    pub(crate) initial_costs: Vec<u64>,
    pub(crate) movement: Movement,
    pub(crate) has_movement: Given,
    pub(crate) max_moves: Option<u32>,
    /// The bits of an `f64`, so that queries can be compared and hashed.
    pub(crate) max_cost: Option<u64>,
    pub(crate) nearest: bool,
    pub(crate) any_route: bool,
    pub(crate) blocked_ends: bool,
    pub(crate) beside: bool,
}

/// The starts or the goals, which need no allocation in the usual case.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cells {
    One(Cell),
    Many(Vec<Cell>),
}

impl Cells {
    pub(crate) fn collect(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = room::collect(cells);
        if let [cell] = cells[..] { Self::One(cell) } else { Self::Many(cells) }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Many(cells) => cells,
        }
    }
}

impl Clone for Cells {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::One(cell) => Self::One(*cell),
            Self::Many(cells) => Self::Many(room::copy(cells)),
        }
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Cost,
    Route,
    Field,
}

impl Query {
    /// The most states that limits on legs may need: the cells of the grid, times the directions,
    /// times the longest limit that a leg on that grid could reach.
    pub const MAX_LEG_STATES: u64 = 1 << 31;

    /// A query with no starts or goals yet, and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// From one start to one goal, with no limits.
    #[inline(always)]
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self { starts: Cells::One(start), goals: Cells::One(goal), ..Self::default() }
    }

    /// From one start, with no goal yet and no limits.
    #[inline]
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

    /// Replaces the cells that a route must pass, in this order. Its heading and its leg carry
    /// through each. Under [`Rule::FewestMoves`] a move ends at each.
    pub fn with_via(self, via: impl IntoIterator<Item = Cell>) -> Self {
        Self { via: Vec::from_iter(via), ..self }
    }

    /// Gives each start a cost to begin with, which may be negative. In a
    /// [field toward the goals](crate::Solver::field_toward) or a flow, the costs are the goals'.
    pub fn with_initial_costs(self, costs: impl IntoIterator<Item = f64>) -> Self {
        Self { initial_costs: room::collect(costs.into_iter().map(f64::to_bits)), ..self }
    }

    /// Replaces the way of moving. The query keeps its run limit unless `movement` was given one.
    #[inline(always)]
    pub fn with_movement(self, movement: Movement) -> Self {
        if self.movement.has_run_limit.0 && !movement.has_run_limit.0 {
            let movement = movement.with_run_limit(self.movement.run_limit);
            return Self { movement, ..self };
        }
        Self { movement, has_movement: Given(true), ..self }
    }

    /// Limits the cells that one move runs, and keeps the rest of the way of moving.
    #[inline]
    pub fn with_run_limit(self, run_limit: RunLimit) -> Self {
        Self {
            movement: self.movement.with_run_limit(run_limit),
            has_movement: Given(true),
            ..self
        }
    }

    /// Under [`Rule::FewestMoves`], limits the moves, and with them the work. `None` lifts the
    /// limit.
    pub fn with_max_moves(self, max_moves: impl Into<Option<u32>>) -> Self {
        Self { max_moves: max_moves.into(), ..self }
    }

    /// Under [`Rule::LeastCost`], limits the cost, and with it the work. `None` lifts the limit.
    ///
    /// The limit is in cells, with a tolerance of a billionth of one.
    pub fn with_max_cost(self, max_cost: impl Into<Option<f64>>) -> Self {
        Self { max_cost: max_cost.into().map(f64::to_bits), ..self }
    }

    /// Counts the starts, goals and via points as open for this query, so that a unit can leave its
    /// own cell and reach an occupied one. Such a wall weighs 1. The grid is neither changed nor
    /// copied.
    pub fn with_blocked_ends(self, blocked_ends: bool) -> Self {
        Self { blocked_ends, ..self }
    }

    /// Lets a start, goal or via point that is a wall stand for the open cells that share a side
    /// with it, as a shelf does. This goes before [`Query::with_blocked_ends`]. A grid
    /// [for a body](Grid::for_body) larger than a cell refuses it.
    pub fn with_beside(self, beside: bool) -> Self {
        Self { beside, ..self }
    }

    /// Lets a route end short of a goal that it cannot reach, or that is a wall: on the reachable
    /// cell with the least Manhattan distance to a goal.
    pub fn with_nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Accepts any route of fewest moves or least cost, which is quicker than breaking the ties.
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

    /// The cells that a route must pass, in order.
    pub fn via(&self) -> &[Cell] {
        &self.via
    }

    /// The rule that picks the route on `grid`: weights select the least cost.
    #[inline]
    pub fn rule_on(&self, grid: &Grid) -> Rule {
        if grid.has_weights() { Rule::LeastCost } else { self.movement.rule() }
    }

    /// The way of moving.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// The most cells that one move runs.
    pub fn run_limit(&self) -> RunLimit {
        self.movement.run_limit
    }

    /// The most moves, if they are limited.
    pub fn max_moves(&self) -> Option<u32> {
        self.max_moves
    }

    /// The highest cost, if it is limited.
    pub fn max_cost(&self) -> Option<f64> {
        self.max_cost.map(f64::from_bits)
    }

    /// Whether the starts and goals count as open.
    pub fn blocked_ends(&self) -> bool {
        self.blocked_ends
    }

    /// Whether an end that is a wall stands for the open cells beside it.
    pub fn beside(&self) -> bool {
        self.beside
    }

    /// Whether a route may end short of the goals.
    pub fn nearest(&self) -> bool {
        self.nearest
    }

    /// Whether ties may fall either way.
    pub fn any_route(&self) -> bool {
        self.any_route
    }

    /// Checks that the options fit each other and `grid`, as every search does. This needs no ends.
    ///
    /// # Errors
    /// Those of [`Movement::check`], a limit that is bad or belongs to the other rule, a via point
    /// that is off the grid or a wall, [`QueryError::BesideWithBody`], or [`QueryError::LegsTooLong`].
    #[inline(always)]
    pub fn check_options_on(&self, grid: &Grid) -> Result<(), QueryError> {
        self.check_under(self.rule_on(grid))?;
        if self.beside && grid.is_for_body() {
            return Err(QueryError::BesideWithBody);
        }
        if let Some(cell) = self.misplaced(grid, &self.via, false) {
            let error =
                if grid.contains(cell) { QueryError::ViaOnWall } else { QueryError::ViaOutside };
            return Err(error(cell));
        }
        let Movement { min_leg, max_leg, diagonals, .. } = self.movement;
        let in_reach = |&steps: &u32| (steps as usize) < grid.rows().max(grid.cols());
        let Some(counted) = max_leg.filter(in_reach).or(min_leg.filter(in_reach)) else {
            return Ok(());
        };
        let directions = if diagonals == Diagonals::Off { 4 } else { 8 };
        let most = Self::MAX_LEG_STATES / (directions * (grid.rows() * grid.cols()) as u64);
        if u64::from(counted) > most { Err(QueryError::LegsTooLong(most)) } else { Ok(()) }
    }

    #[inline]
    fn check_under(&self, rule: Rule) -> Result<(), QueryError> {
        self.movement.check()?;
        match (rule, self.max_moves, self.max_cost()) {
            (Rule::LeastCost, Some(_), _) => Err(QueryError::MaxMovesUnderLeastCost),
            (Rule::FewestMoves, _, Some(_)) => Err(QueryError::MaxCostUnderFewestMoves),
            (_, _, Some(cost)) if cost.is_nan() || cost < 0.0 => Err(QueryError::BadMaxCost),
            _ => Ok(()),
        }
    }

    /// The same options between one start and one goal.
    #[inline]
    pub(crate) fn for_pair(&self, start: Cell, goal: Cell) -> Self {
        let (via, initial_costs) = (self.via.clone(), self.initial_costs.clone());
        Self { starts: Cells::One(start), goals: Cells::One(goal), via, initial_costs, ..*self }
    }

    /// Checks the options and the ends.
    #[inline(always)]
    pub(crate) fn check(&self, grid: &Grid, wanted: Wanted) -> Result<(), QueryError> {
        self.check_options_on(grid)?;
        self.check_ends(grid, Endpoint::Start, self.starts(), false)?;
        if wanted != Wanted::Field {
            self.check_ends(
                grid,
                Endpoint::Goal,
                self.goals(),
                wanted == Wanted::Route && self.nearest,
            )?;
        }
        self.check_initial_costs(self.starts())
    }

    /// Checks the initial costs against the `cells` that the search begins at.
    #[inline]
    pub(crate) fn check_initial_costs(&self, cells: &[Cell]) -> Result<(), QueryError> {
        let (costs, in_range) = (&self.initial_costs, |&bits| f64::from_bits(bits).abs() <= 1e15);
        let fit = costs.is_empty() || costs.len() == cells.len() && costs.iter().all(in_range);
        fit.then_some(()).ok_or(QueryError::BadInitialCosts)
    }

    #[inline(always)]
    pub(crate) fn check_ends(
        &self,
        grid: &Grid,
        endpoint: Endpoint,
        cells: &[Cell],
        walls_allowed: bool,
    ) -> Result<(), QueryError> {
        match self.misplaced(grid, cells, walls_allowed) {
            _ if cells.is_empty() => Err(QueryError::Missing(endpoint)),
            Some(cell) if grid.contains(cell) => Err(QueryError::OnWall(endpoint, cell)),
            Some(cell) => Err(QueryError::Outside(endpoint, cell)),
            None => Ok(()),
        }
    }

    /// The first cell that is off the grid, or a wall where none is allowed.
    #[inline(always)]
    fn misplaced(&self, grid: &Grid, cells: &[Cell], walls_allowed: bool) -> Option<Cell> {
        let walls_allowed = walls_allowed || self.blocked_ends || self.beside;
        let fits = |cell| if walls_allowed { grid.contains(cell) } else { grid.is_open(cell) };
        match *cells {
            [cell] => (!fits(cell)).then_some(cell),
            _ => cells.iter().copied().find(|&cell| !fits(cell)),
        }
    }
}
