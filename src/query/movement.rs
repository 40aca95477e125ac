//! A way of moving: the steps that are allowed, and the rule that picks a route.

use super::error::QueryError;
use super::run_limit::RunLimit;
use crate::{Direction, Directions};

/// A way of moving. The default is in four directions, by the fewest moves of any length.
///
/// ```
/// use dashgrid::{Cell, Diagonals, Direction, Grid, Movement, Query, Solver, TurnCost};
///
/// let robot = Movement::new()
///     .with_diagonals(Diagonals::Clear)
///     .with_turn_cost(TurnCost::new(2.0)?)
///     .with_facing([Direction::Up]);
/// let query = Query::between(Cell::new(0, 0), Cell::new(3, 4)).with_movement(robot);
/// let route = Solver::new().route(&Grid::new(5, 5)?, &query)?.into_found().ok_or("no route")?;
/// assert_eq!((route.length(), route.rotation()), (4, 135));
/// assert!((route.cost() - (1.0 + 3.0 * 2_f64.sqrt() + 3.0)).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Movement {
    pub(crate) run_limit: RunLimit,
    pub(crate) has_run_limit: Given,
    pub(crate) diagonals: Diagonals,
    /// The bits of an `f64`, so that movements can be compared and hashed.
    pub(crate) diagonal_cost: Option<u64>,
    pub(crate) step_cost: StepCost,
    pub(crate) turn_cost: Option<TurnCost>,
    pub(crate) facing: Directions,
    pub(crate) arrive: Directions,
    pub(crate) leave: Directions,
    pub(crate) enter: Directions,
    pub(crate) min_leg: Option<u32>,
    pub(crate) max_leg: Option<u32>,
}

/// Whether an option was given or left at its default. That plays no part in comparisons.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Given(pub bool);

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for Given {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

/// Which weight a step pays for its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// That of the cell entered, as in games and Nav2.
    #[default]
    Entered,
    /// The mean of the two cells, as in scikit-image and GRASS.
    Mean,
}

/// Whether a move may run along a diagonal, and what a diagonal step needs of the two cells that
/// it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Moves run along rows and columns only.
    #[default]
    Off,
    /// Both cells must be open, so that no corner is cut.
    Clear,
    /// One of them may be a wall.
    CutOne,
    /// Both may be walls.
    CutBoth,
}

/// What makes one route better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The fewest moves; among those, the least distance; among those, the fewest turns.
    FewestMoves,
    /// The least distance, each step times its weight, plus price of rotation; if turning is free,
    /// then the least rotation. The run limit only cuts the legs into moves.
    LeastCost,
}

impl Movement {
    /// The default way of moving.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the cells that one move runs.
    pub fn with_run_limit(self, run_limit: RunLimit) -> Self {
        Self { run_limit, has_run_limit: Given(true), ..self }
    }

    /// Allows or forbids diagonal moves.
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// Makes a diagonal step cost a length from 1 to 2 in place of √2, which selects
    /// [`Rule::LeastCost`]. If diagonals are off, they become [`Diagonals::Clear`].
    pub fn with_diagonal_cost(mut self, length: impl Into<Option<f64>>) -> Self {
        self.diagonal_cost = length.into().map(f64::to_bits);
        if self.diagonal_cost.is_some() && self.diagonals == Diagonals::Off {
            self.diagonals = Diagonals::Clear;
        }
        self
    }

    /// Says which weight a step pays, on a grid that has weights.
    pub fn with_step_cost(self, step_cost: StepCost) -> Self {
        Self { step_cost, ..self }
    }

    /// Puts a price on turns, which selects [`Rule::LeastCost`]. `None` takes it off.
    pub fn with_turn_cost(self, turn_cost: impl Into<Option<TurnCost>>) -> Self {
        Self { turn_cost: turn_cost.into(), ..self }
    }

    /// Replaces the headings that a route may start with, of which it takes the best. Rotating
    /// from one is paid like any turn, so giving any selects [`Rule::LeastCost`].
    pub fn with_facing(self, headings: impl IntoIterator<Item = Direction>) -> Self {
        Self { facing: Directions::from_iter(headings), ..self }
    }

    /// As [`with_facing`](Self::with_facing), for the headings that a route may end with.
    pub fn with_arrive(self, headings: impl IntoIterator<Item = Direction>) -> Self {
        Self { arrive: Directions::from_iter(headings), ..self }
    }

    /// Replaces the directions that the first step must take one of. Giving any selects
    /// [`Rule::LeastCost`] and forbids doubling back. A start that is a goal still needs no move.
    pub fn with_leave(self, ways: impl IntoIterator<Item = Direction>) -> Self {
        Self { leave: Directions::from_iter(ways), ..self }
    }

    /// As [`with_leave`](Self::with_leave), for the last step.
    pub fn with_enter(self, ways: impl IntoIterator<Item = Direction>) -> Self {
        Self { enter: Directions::from_iter(ways), ..self }
    }

    /// Makes every straight leg, the first and last too, at least so many steps long. That selects
    /// [`Rule::LeastCost`] and forbids doubling back. `None` lifts the limit.
    ///
    /// The cells of the grid, times the directions, times the steps of a leg that must be counted
    /// may be at most [`Query::MAX_LEG_STATES`](crate::Query::MAX_LEG_STATES).
    pub fn with_min_leg(self, steps: impl Into<Option<u32>>) -> Self {
        Self { min_leg: steps.into(), ..self }
    }

    /// As [`with_min_leg`](Self::with_min_leg), for the most steps of a leg.
    pub fn with_max_leg(self, steps: impl Into<Option<u32>>) -> Self {
        Self { max_leg: steps.into(), ..self }
    }

    /// The most cells that one move runs.
    pub fn run_limit(self) -> RunLimit {
        self.run_limit
    }

    /// The diagonal steps that are allowed.
    pub fn diagonals(self) -> Diagonals {
        self.diagonals
    }

    /// The length of a diagonal step for the cost, if one was set.
    pub fn diagonal_cost(self) -> Option<f64> {
        self.diagonal_cost.map(f64::from_bits)
    }

    /// Which weight a step pays.
    pub fn step_cost(self) -> StepCost {
        self.step_cost
    }

    /// The price of a quarter turn, if one was set.
    pub fn turn_cost(self) -> Option<TurnCost> {
        self.turn_cost
    }

    /// The headings that a route may start with, clockwise. With none, any will do.
    pub fn facing(self) -> impl Iterator<Item = Direction> {
        self.facing.iter()
    }

    /// The headings that a route may end with, clockwise. With none, any will do.
    pub fn arrive(self) -> impl Iterator<Item = Direction> {
        self.arrive.iter()
    }

    /// The directions that the first step may take, clockwise. With none, any will do.
    pub fn leave(self) -> impl Iterator<Item = Direction> {
        self.leave.iter()
    }

    /// The directions that the last step may take, clockwise. With none, any will do.
    pub fn enter(self) -> impl Iterator<Item = Direction> {
        self.enter.iter()
    }

    /// The fewest steps of a leg, if they are limited.
    pub fn min_leg(self) -> Option<u32> {
        self.min_leg
    }

    /// The most steps of a leg, if they are limited.
    pub fn max_leg(self) -> Option<u32> {
        self.max_leg
    }

    /// The rule that these options select on a grid without weights. See
    /// [`Query::rule_on`](crate::Query::rule_on).
    #[inline]
    pub fn rule(self) -> Rule {
        if self.price().is_some() { Rule::LeastCost } else { Rule::FewestMoves }
    }

    /// Checks that the options fit each other, as every search does.
    ///
    /// # Errors
    /// [`QueryError::DiagonalHeading`], [`QueryError::BadDiagonalCost`] or [`QueryError::BadLegs`].
    #[inline]
    pub fn check(self) -> Result<(), QueryError> {
        let headings = Directions(self.facing.0 | self.arrive.0 | self.leave.0 | self.enter.0);
        let fewest = self.min_leg.unwrap_or(1);
        let slanting = Directions(headings.0 & 0b1010_1010);
        match slanting.iter().next() {
            Some(way) if self.diagonals == Diagonals::Off => Err(QueryError::DiagonalHeading(way)),
            _ if self.diagonal_cost().is_some_and(|length| !(1.0..=2.0).contains(&length)) => {
                Err(QueryError::BadDiagonalCost)
            }
            _ if fewest == 0 || self.max_leg.is_some_and(|most| most < fewest) => {
                Err(QueryError::BadLegs)
            }
            _ => Ok(()),
        }
    }

    /// The price of a quarter turn, or `None` under the rule that has none.
    #[inline]
    pub(crate) fn price(self) -> Option<TurnCost> {
        let headed = !self.facing.is_empty() || !self.arrive.is_empty();
        let priced = headed || self.diagonal_cost.is_some() || !self.may_double_back();
        self.turn_cost.or(priced.then_some(TurnCost::ZERO))
    }

    /// Whether a route may turn by 180°. If not, that would undo a hard heading or a limit on legs.
    #[inline]
    pub(crate) fn may_double_back(self) -> bool {
        self.leave.is_empty() && self.enter.is_empty() && self.min_leg.or(self.max_leg).is_none()
    }
}

/// What a quarter turn costs, in cells of distance: 0, or any number from 10⁻⁶ to 10⁶.
///
/// A U-turn is two quarter turns, and 45° is half of one.
///
/// ```
/// use dashgrid::TurnCost;
///
/// assert_eq!(TurnCost::new(2.5)?.cells(), 2.5);
/// assert!(TurnCost::new(-1.0).is_err());
/// # Ok::<(), dashgrid::TurnCostError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TurnCost {
    /// Of an `f64` that is not negative, so they compare as it does.
    bits: u64,
}

/// A number that is not a [`TurnCost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cost of a turn must be 0, or from 0.000001 to 1000000 cells")]
#[non_exhaustive]
pub struct TurnCostError;

impl TurnCost {
    /// Turning is free. The best route is then the shortest, with the least rotation.
    pub const ZERO: Self = Self { bits: 0 };

    /// A price of `cells` cells.
    ///
    /// # Errors
    /// If it is out of range. A lower price than 10⁻⁶ would be lost in the sums over weights.
    pub fn new(cells: f64) -> Result<Self, TurnCostError> {
        let in_range = cells == 0.0 || (1e-6..=1e6).contains(&cells);
        in_range.then_some(Self { bits: cells.abs().to_bits() }).ok_or(TurnCostError)
    }

    /// The price in cells.
    pub fn cells(self) -> f64 {
        f64::from_bits(self.bits)
    }
}
