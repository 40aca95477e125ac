//! A found route.

use crate::cost::Cost;
use crate::room::{self, Room};
use crate::{Cell, Diagonals, Direction, Grid, Movement, Rule, RunLimit};

/// How a search for a route ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A route to a goal.
    Found(Route),
    /// No goal is in reach, and this route ends as near to one as any can. See
    /// [`Query::with_nearest`](crate::Query::with_nearest).
    Nearest(Route),
    /// No goal is within the query's limit on moves or cost. There may or may not be a longer route.
    OverLimit,
    /// No route reaches a goal.
    Unreachable,
}

impl Outcome {
    /// The route, only if it reaches a goal.
    pub fn found(&self) -> Option<&Route> {
        if let Self::Found(route) = self { Some(route) } else { None }
    }

    /// Takes the route, only if it reaches a goal.
    pub fn into_found(self) -> Option<Route> {
        if let Self::Found(route) = self { Some(route) } else { None }
    }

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
    /// What prices the route. It has no run limit: the waypoints show all that one did.
    movement: Movement,
    /// The bits of the cost so far at each waypoint. There are none if every step costs its plain
    /// length or nothing, since the shape then gives the cost exactly.
    costs: Vec<u64>,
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

impl Leg {
    /// The length, with a diagonal step as √2.
    pub fn distance(&self) -> f64 {
        Cost::of_steps(self.direction, self.length).cells()
    }
}

impl Route {
    /// The route along straight lines between `points`. On each leg, every move but the last runs
    /// as far as a move may.
    pub(crate) fn through(points: Vec<Cell>, movement: Movement) -> Self {
        let k = movement.run_limit.on_any_grid();
        let movement = movement.with_run_limit(RunLimit::UNLIMITED);
        let length: usize = points.windows(2).map(|line| line[0].chebyshev(line[1])).sum();
        let (mut waypoints, mut heading) = (Vec::new(), None);
        waypoints.with_room(points.len() + length / k).push(points[0]);
        for &point in &points[1..] {
            let mut from = waypoints[waypoints.len() - 1];
            let way = from.direction_to(point);
            if from == point {
                continue;
            } else if heading.replace(way) == Some(way) {
                // The last move may have room to run on.
                waypoints.pop();
                from = waypoints[waypoints.len() - 1];
            }
            let whole_moves = (from.chebyshev(point) as u32 - 1) / k as u32;
            waypoints.extend((0..whole_moves).map(move |_| {
                from = from.wrapping_step(way, k);
                from
            }));
            waypoints.push(point);
        }
        Self { waypoints, movement, costs: Vec::new() }
    }

    /// A stored route again, whole: from its [`waypoints`](Self::waypoints), its
    /// [`movement`](Self::movement) and its [`costs`](Self::costs), of which there may be none. It
    /// is `None` if they do not fit, as for [`Route::from_corners`].
    pub fn from_parts(waypoints: Vec<Cell>, movement: Movement, costs: &[f64]) -> Option<Self> {
        let fits = are_in_lines(&waypoints, movement)
            && waypoints.windows(2).all(|ends| ends[0] != ends[1])
            && (costs.is_empty() || costs.len() == waypoints.len());
        let movement = movement.with_run_limit(RunLimit::UNLIMITED);
        fits.then(|| Self { waypoints, movement, costs: Vec::new() }.with_costs(costs))
    }

    pub(crate) fn with_costs(self, costs: &[f64]) -> Self {
        Self { costs: room::copy(bytemuck::cast_slice(costs)), ..self }
    }

    /// The way of moving that prices the route. It has no run limit, since the waypoints show the
    /// moves.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// The cost so far at each waypoint, where the route's shape does not give it: with weights,
    /// a cost for diagonals or initial costs. Otherwise there are none.
    pub fn costs(&self) -> &[f64] {
        bytemuck::cast_slice(&self.costs)
    }

    /// A route on plain cells from its [`corners`](Self::corners) and its way of moving. It is
    /// `None` if there is no corner, one is beyond any grid, or two in turn are not on a line that
    /// `movement` can follow. No wall is looked at, and only the distance and the turn cost price it.
    ///
    /// ```
    /// use dashgrid::{Cell, Movement, Route};
    ///
    /// let [a, b, c] = [(0, 0), (0, 2), (2, 2)].map(Cell::from);
    /// assert_eq!(Route::from_corners([a, b, c], Movement::new()).map(|r| r.length()), Some(4));
    /// assert_eq!(Route::from_corners([a, c], Movement::new()), None);
    /// ```
    pub fn from_corners(
        corners: impl IntoIterator<Item = Cell>,
        movement: Movement,
    ) -> Option<Self> {
        let corners = Vec::from_iter(corners);
        are_in_lines(&corners, movement).then(|| Self::through(corners, movement))
    }

    /// The route cut short after so many moves. One that is cut does not rotate at its end.
    ///
    /// ```
    /// use dashgrid::{Cell, Grid, Query, RunLimit, Solver};
    ///
    /// let chase = Query::between(Cell::new(0, 0), Cell::new(0, 9)).with_run_limit(RunLimit::ONE);
    /// let route = Solver::new().route(&Grid::new(1, 10)?, &chase)?.into_found().ok_or("none")?;
    /// assert_eq!(route.first_moves(3).end(), Cell::new(0, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn first_moves(&self, moves: u32) -> Self {
        if moves >= self.moves() {
            let (waypoints, costs) = (room::copy(&self.waypoints), room::copy(&self.costs));
            return Self { waypoints, costs, ..*self };
        }
        let turn_cost = self.movement.price();
        let movement = self.movement.with_turn_cost(turn_cost).with_arrive([]);
        let costs = room::collect(self.costs.iter().copied().take(moves as usize + 1));
        Self { waypoints: room::copy(&self.waypoints[..=moves as usize]), movement, costs }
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
        self.waypoints.windows(2).map(|pair| pair[0].chebyshev(pair[1])).sum()
    }

    /// The number of changes of direction. Takes time linear in the moves.
    pub fn turns(&self) -> usize {
        self.legs().count().saturating_sub(1)
    }

    /// The length, with a diagonal step as √2. Takes time linear in the moves.
    pub fn distance(&self) -> f64 {
        Cost::of_lines(&self.waypoints).cells()
    }

    /// The degrees turned, with those from the [first](Self::start_heading) heading and to the
    /// [last](Self::end_heading). Takes time linear in the moves, and stops at 2³² − 1.
    pub fn rotation(&self) -> u32 {
        self.degrees().try_into().unwrap_or(u32::MAX)
    }

    /// What the rule makes least: the moves, or the distance times the weights plus the price of
    /// the rotation. Takes up to linear time in the moves.
    pub fn cost(&self) -> f64 {
        match (self.costs().last(), self.movement.price()) {
            (Some(&cost), _) => cost,
            (None, None) => f64::from(self.moves()),
            (None, Some(price)) => {
                (Cost::of_lines(&self.waypoints) + Cost::of_turn(price, self.degrees())).cells()
            }
        }
    }

    /// The rule that chose the route.
    pub fn rule(&self) -> Rule {
        self.movement.rule()
    }

    /// The heading before the first move: the best of those that the route may
    /// [start with](Movement::with_facing). It is `None` if any will do and there is no move.
    pub fn start_heading(&self) -> Option<Direction> {
        let Movement { facing, arrive, .. } = self.movement;
        match self.waypoints[..] {
            [first, second, ..] => Some(facing.nearest_to(first.direction_to(second))),
            _ if facing.is_empty() && arrive.is_empty() => None,
            _ if facing.is_empty() => arrive.iter().next(),
            _ => facing.iter().min_by_key(|&way| arrive.degrees_from(way)),
        }
    }

    /// The heading after the last move: the best of those that the route may
    /// [end with](Movement::with_arrive). It is `None` if any will do and there is no move.
    pub fn end_heading(&self) -> Option<Direction> {
        let last = match self.waypoints[..] {
            [.., before, last] => before.direction_to(last),
            _ => self.start_heading()?,
        };
        Some(self.movement.arrive.nearest_to(last))
    }

    fn degrees(&self) -> u64 {
        let legs = || self.legs().map(|leg| leg.direction);
        let turns =
            self.start_heading().into_iter().chain(legs()).zip(legs().chain(self.end_heading()));
        turns.map(|(before, after)| u64::from(before.degrees_to(after))).sum()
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
            Some(Leg { from, to, direction, length: from.chebyshev(to) })
        })
    }

    /// The start, every turn, and the end. A route of no moves has just the start.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start()).chain(self.legs().map(|leg| leg.to))
    }

    /// The start, then every cell stepped.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let steps =
            |leg: Leg| (1..=leg.length).map(move |n| leg.from.wrapping_step(leg.direction, n));
        std::iter::once(self.start()).chain(self.legs().flat_map(steps))
    }
}

/// Whether there are cells, all could be on a grid, and `movement` can go straight between them.
fn are_in_lines(cells: &[Cell], movement: Movement) -> bool {
    let is_line = |ends: &[Cell]| {
        let (down, across) = (ends[0].row.abs_diff(ends[1].row), ends[0].col.abs_diff(ends[1].col));
        down == 0 || across == 0 || down == across && movement.diagonals != Diagonals::Off
    };
    let furthest = cells.iter().map(|cell| cell.row.max(cell.col)).max();
    furthest.is_some_and(|line| line < Grid::MAX_SIDE) && cells.windows(2).all(is_line)
}
