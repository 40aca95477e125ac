//! Why a query cannot be answered.

use std::fmt;

use crate::{Cell, Direction};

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
    /// A heading at one end is diagonal, and the moves are not.
    #[error("the heading {0} needs diagonal moves")]
    DiagonalHeading(Direction),
    /// A via point is not on the grid.
    #[error("the via point {0} is outside the grid")]
    ViaOutside(Cell),
    /// A via point is a wall.
    #[error("the via point {0} is a wall")]
    ViaOnWall(Cell),
    /// Ends stand for the cells beside them, on a grid [for a body](crate::Grid::for_body).
    #[error("a body larger than a cell does not touch a wall from the cells beside it")]
    BesideWithBody,
    /// The length of a diagonal step is not from 1 to 2.
    #[error("the cost of a diagonal step must be from 1 to 2")]
    BadDiagonalCost,
    /// No leg can keep to the limits on legs.
    #[error("a leg has at least one step, and its least length cannot be above its greatest")]
    BadLegs,
    /// The limits on legs need over [`Query::MAX_LEG_STATES`](crate::Query::MAX_LEG_STATES).
    #[error("on a grid of this size, the limits on legs can count at most {0} steps")]
    LegsTooLong(u64),
    /// The initial costs do not fit the cells that the search begins at.
    #[error("give one initial cost for each cell, from -10^15 to 10^15")]
    BadInitialCosts,
    /// A flow is asked for, but the best step from a cell depends on how one came to it.
    #[error(
        "a flow needs moves of one cell, or the least cost with no price for turns, hard headings \
         or legs: otherwise the best step depends on how one came"
    )]
    NoFlow,
    /// A flow is asked for with via points.
    #[error("a flow takes no via points: the best step would depend on those passed")]
    FlowWithVia,
    /// Costs by way of each cell are asked for, under the fewest moves of several cells.
    #[error("costs by way of each cell need moves of one cell, or the least cost")]
    NoCostsThrough,
    /// The moves are limited, but the rule is the least cost.
    #[error("under the least-cost rule, limit the cost and not the moves")]
    MaxMovesUnderLeastCost,
    /// The cost is limited, but the rule is the fewest moves.
    #[error("under the fewest-moves rule, limit the moves and not the cost")]
    MaxCostUnderFewestMoves,
    /// The limit on the cost is negative or NaN.
    #[error("the limit on the cost must be a number from 0")]
    BadMaxCost,
    /// Moves are to be counted, but the rule is the least cost or there are initial costs. Ask for costs instead.
    #[error("the least-cost rule gives costs, not a count of moves")]
    NeedsFewestMoves,
}
