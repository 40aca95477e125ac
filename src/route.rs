//! A found route.

use crate::{Cell, Direction};

/// How a search for a route ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A route to a goal.
    Found(Route),
    /// No goal is in reach, and this route ends as near to one as any can. See
    /// [`Query::with_nearest`](crate::Query::with_nearest).
    Nearest(Route),
    /// No goal is within the query's move limit. There may or may not be a longer route.
    OverLimit,
    /// No route reaches a goal.
    Unreachable,
}

impl Outcome {
    /// The route, whether it ends on a goal or near one.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Found(route) | Self::Nearest(route) => Some(route),
            Self::OverLimit | Self::Unreachable => None,
        }
    }

    /// Takes the route, whether it ends on a goal or near one.
    pub fn into_route(self) -> Option<Route> {
        match self {
            Self::Found(route) | Self::Nearest(route) => Some(route),
            Self::OverLimit | Self::Unreachable => None,
        }
    }
}

/// A series of moves across a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// Never empty.
    waypoints: Vec<Cell>,
}

/// A straight stretch of a route, from one corner to the next. It may take several moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Leg {
    /// The corner where it begins.
    pub from: Cell,
    /// The corner where it ends.
    pub to: Cell,
    /// The way that it runs.
    pub direction: Direction,
    /// The cells stepped.
    pub length: usize,
}

impl Route {
    /// The route along straight lines between `stops`. On each leg, every move but the last runs
    /// the full `k` cells.
    pub(crate) fn through(stops: Vec<Cell>, k: usize) -> Self {
        let mut outline = Self { waypoints: stops };
        outline.waypoints.dedup();
        let mut waypoints = Vec::with_capacity(outline.waypoints.len() + outline.length() / k);
        waypoints.push(outline.start());
        for Leg { from, to, direction, length } in outline.legs() {
            waypoints.extend((k..length).step_by(k).map(|cells| from.step(direction, cells)));
            waypoints.push(to);
        }
        Self { waypoints }
    }

    /// The start, then the end of every move.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The number of moves.
    pub fn moves(&self) -> u32 {
        (self.waypoints.len() - 1) as u32
    }

    /// The number of cells stepped, not counting the start. Takes time linear in the moves.
    pub fn length(&self) -> usize {
        self.waypoints.windows(2).map(|pair| pair[0].manhattan(pair[1])).sum()
    }

    /// The number of changes of direction. Takes time linear in the moves.
    pub fn turns(&self) -> usize {
        self.legs().count().saturating_sub(1)
    }

    /// The straight stretches between the corners.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + '_ {
        let mut moves = self.waypoints.windows(2).peekable();
        std::iter::from_fn(move || {
            let first = moves.next()?;
            let (from, mut to) = (first[0], first[1]);
            let direction = from.direction_to(to);
            while let Some(next) = moves.next_if(|next| to.direction_to(next[1]) == direction) {
                to = next[1];
            }
            Some(Leg { from, to, direction, length: from.manhattan(to) })
        })
    }

    /// The start, every turn, and the end. A route of no moves has just the start.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start()).chain(self.legs().map(|leg| leg.to))
    }

    /// The start, then every cell stepped.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let steps = |leg: Leg| (1..=leg.length).map(move |n| leg.from.step(leg.direction, n));
        std::iter::once(self.start()).chain(self.legs().flat_map(steps))
    }
}
