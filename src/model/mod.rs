//! The rules: which steps are allowed, what they cost, and which of two routes is better.
//!
//! Nothing else knows them. The general search asks a [`Model`] about every step, and a fast path
//! is only given the view that it is right for: [`Plain`] or [`Stepwise`].

mod views;

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;

use crate::grid::bitboard::Bitboard;
use crate::query::Cells;
use crate::room::Room;
use crate::{Cell, Diagonals, Direction, Directions, Grid, Movement, Query, Route, Rule, StepCost};
pub(crate) use views::{Plain, Stepwise};

/// A grid and a checked query, together.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub grid: &'a Grid,
    pub query: &'a Query,
    /// The walls that count as open, by tile. Without any, as is usual, the slice is empty.
    pub opened: &'a [Bitboard],
    /// Whether the query is [`reversed`], so that each step undoes one of the route's.
    pub backward: bool,
    /// Whether a route is the better for less turning, at the same cost.
    pub breaks_ties: bool,
}

/// A route so far: all that decides how it may go on, and how good it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trip {
    pub cell: Cell,
    /// The direction of the last step.
    pub heading: Option<Direction>,
    /// The steps of the last move, or under the least cost of the last leg, as far as they count.
    pub run: u32,
    /// The via points passed.
    pub stage: u32,
    pub cost: f64,
    /// What breaks ties: under the fewest moves the distance and then the turns, and under the
    /// least cost the degrees turned.
    pub distance: f64,
    pub turning: u32,
}

/// The run of a move that has to end.
const ENDED: u32 = u32::MAX;

impl<'a> Model<'a> {
    #[inline(always)]
    pub(crate) fn new(grid: &'a Grid, query: &'a Query) -> Self {
        Self { grid, query, opened: &[], backward: false, breaks_ties: false }
    }

    #[inline(always)]
    pub(crate) fn rule(self) -> Rule {
        self.query.rule_on(self.grid)
    }

    /// The directions of a step.
    pub(crate) fn ways(self) -> &'static [Direction] {
        match self.query.movement.diagonals {
            Diagonals::Off => &Direction::STRAIGHT,
            _ => &Direction::CLOCKWISE,
        }
    }

    /// Whether some step is allowed out of `start`, and some into `goal`.
    pub(crate) fn has_first_and_last_step(self, start: Cell, goal: Cell) -> bool {
        let Movement { leave, enter, .. } = self.query.movement;
        let is_step = |from, way| (self.weight(from) + self.step_cost(from, way)).is_finite();
        leave.or_all().iter().any(|way| is_step(start, way))
            && enter.or_all().iter().any(|way| is_step(goal.wrapping_step(way.opposite(), 1), way))
    }

    /// The highest cost that a route may have.
    pub(crate) fn limit(self) -> f64 {
        // A limit that was converted from metres can fall just short of what was meant.
        let cost = self.query.max_cost().map(|cost| cost + 1e-9 + cost * NOISE);
        cost.or(self.query.max_moves.map(f64::from)).unwrap_or(f64::INFINITY)
    }

    #[inline]
    pub(crate) fn price_of(self, degrees: u32) -> f64 {
        self.query
            .movement
            .turn_cost
            .map_or(0.0, |price| price.cells() * f64::from(degrees / 45) / 2.0)
    }

    /// The length of a step, for the cost.
    #[inline]
    pub(crate) fn length_of(self, way: Direction) -> f64 {
        match self.rule() {
            Rule::LeastCost if way.is_diagonal() => {
                self.query.movement.diagonal_cost().unwrap_or(SQRT_2)
            }
            _ => 1.0,
        }
    }

    /// Infinite for a wall, and off the grid.
    #[inline]
    pub(crate) fn weight(self, cell: Cell) -> f64 {
        let is_opened = || {
            let (tile, bit) = self.grid.tiling().tile_and_bit(cell);
            self.opened[tile].has(bit)
        };
        if !self.opened.is_empty() && self.grid.contains(cell) && is_opened() {
            return 1.0;
        }
        self.grid.weight(cell)
    }

    /// No step costs less than its length times this.
    pub(crate) fn lightest(self) -> f64 {
        if self.opened.is_empty() { self.grid.lightest() } else { self.grid.lightest().min(1.0) }
    }

    /// The cost of one step from an open cell, turning aside. Infinite if it is not allowed.
    #[inline]
    pub(crate) fn step_cost(self, from: Cell, way: Direction) -> f64 {
        let (to, movement) = (from.wrapping_step(way, 1), &self.query.movement);
        let (left, entered, way) =
            if self.backward { (to, from, way.opposite()) } else { (from, to, way) };
        let is_open = |row, col| self.weight(Cell::new(row, col)) < f64::INFINITY;
        let passes = || match movement.diagonals {
            Diagonals::Off => false,
            Diagonals::Clear => is_open(from.row, to.col) && is_open(to.row, from.col),
            Diagonals::CutOne => is_open(from.row, to.col) || is_open(to.row, from.col),
            Diagonals::CutBoth => true,
        };
        if !is_open(to.row, to.col)
            || !self.grid.exits(left).contains(way)
            || way.is_diagonal() && !passes()
        {
            return f64::INFINITY;
        }
        self.length_of(way)
            * match movement.step_cost {
                StepCost::Entered => self.weight(entered),
                StepCost::Mean => (self.weight(left) + self.weight(entered)) * 0.5,
            }
    }

    /// The routes of no moves.
    pub(crate) fn beginnings(self) -> impl Iterator<Item = Trip> {
        self.query.starts().iter().enumerate().map(move |(nth, &cell)| {
            let cost = self.query.initial_costs.get(nth).map_or(0.0, |&bits| f64::from_bits(bits));
            let stage = self.stage_at(cell, 0);
            Trip { cell, heading: None, run: 0, stage, cost, distance: 0.0, turning: 0 }
        })
    }

    /// `trip` and one more step, if that is allowed.
    #[inline]
    pub(crate) fn step(self, trip: &Trip, way: Direction) -> Option<Trip> {
        let movement = &self.query.movement;
        let (degrees, allowed) = match trip.heading {
            None => (movement.facing.degrees_from(way), movement.leave.or_all().contains(way)),
            Some(last) if last == way => (0, movement.max_leg.is_none_or(|most| trip.run < most)),
            Some(last) => {
                let may_turn = way != last.opposite() || movement.may_double_back();
                (last.degrees_to(way), may_turn && !self.must_go_straight(trip))
            }
        };
        let paid =
            allowed.then(|| self.step_cost(trip.cell, way)).filter(|cost| cost.is_finite())?;
        let cell = trip.cell.wrapping_step(way, 1);
        let stage = self.stage_at(cell, trip.stage);
        let straight = trip.heading == Some(way);
        let mut next = Trip { cell, heading: Some(way), stage, ..self.turned(trip, degrees) };
        match self.rule() {
            Rule::LeastCost => {
                let counted = self.counted(movement.max_leg).or(movement.min_leg).unwrap_or(0);
                next.run = if straight { trip.run + 1 } else { 1 }.min(counted);
                next.cost += paid;
            }
            Rule::FewestMoves => {
                let k = self.counted(movement.run_limit.get().try_into().ok());
                let goes_on = straight && trip.run < k.unwrap_or(ENDED);
                next.run = if goes_on { trip.run } else { 0 } + u32::from(k.is_some());
                next.run = if stage > trip.stage { ENDED } else { next.run };
                next.cost += if goes_on { 0.0 } else { 1.0 };
                next.distance += if way.is_diagonal() { SQRT_2 } else { 1.0 };
            }
        }
        Some(next)
    }

    /// Whether the last leg is still too short to end.
    #[inline]
    pub(crate) fn must_go_straight(self, trip: &Trip) -> bool {
        trip.heading.is_some() && trip.run < self.query.movement.min_leg.unwrap_or(0)
    }

    /// `trip` after its last rotation, if a route may end so. The goals play no part.
    #[inline]
    pub(crate) fn finish(self, trip: &Trip) -> Option<Trip> {
        let Movement { facing, arrive, enter, .. } = self.query.movement;
        let degrees = match trip.heading {
            _ if (trip.stage as usize) < self.query.via.len() => return None,
            None => facing.iter().map(|way| arrive.degrees_from(way)).min().unwrap_or(0),
            Some(last) if !enter.or_all().contains(last) || self.must_go_straight(trip) => {
                return None;
            }
            Some(last) => arrive.degrees_from(last),
        };
        Some(self.turned(trip, degrees))
    }

    /// The cost of the route that follows `out`, and then undoes `back`: a trip of the [`reversed`]
    /// query to the same cell. Moves are of one cell, if they count.
    pub(crate) fn join(self, out: &Trip, back: &Trip) -> Option<f64> {
        let (movement, vias) = (&self.query.movement, self.query.via.len() as u32);
        let out = &Trip { stage: vias, ..*(out.stage + back.stage >= vias).then_some(out)? };
        let Some(onward) = back.heading.map(Direction::opposite) else {
            return Some(self.finish(out)?.cost + back.cost);
        };
        let is_leg = |steps: u32| {
            steps >= movement.min_leg.unwrap_or(0)
                && movement.max_leg.is_none_or(|most| steps <= most)
        };
        let (degrees, allowed) = match out.heading {
            None => {
                let may_leave = movement.leave.or_all().contains(onward);
                (movement.facing.degrees_from(onward), may_leave && is_leg(back.run))
            }
            Some(last) if last == onward => (0, is_leg(out.run.saturating_add(back.run))),
            Some(last) => {
                let may_turn = last != onward.opposite() || movement.may_double_back();
                (last.degrees_to(onward), may_turn && is_leg(out.run) && is_leg(back.run))
            }
        };
        allowed.then(|| out.cost + self.price_of(degrees) + back.cost)
    }

    /// Trips on one cell and stage can only [outdo](Self::outdoes) those of the same class, of
    /// which there are eight.
    #[inline]
    pub(crate) fn class_of(self, trip: &Trip) -> usize {
        trip.heading.filter(|_| !self.query.movement.may_double_back()).map_or(0, Direction::octant)
    }

    /// Whether `one` can go on in every way that `other` can, and be no worse. Both have taken a
    /// step, and have the same cell, stage and [class](Self::class_of).
    #[inline]
    pub(crate) fn outdoes(self, one: &Trip, other: &Trip) -> bool {
        let degrees = one.heading.zip(other.heading).map_or(0, |(a, b)| a.degrees_to(b));
        let mut turned = self.turned(one, degrees);
        if self.rule() == Rule::FewestMoves {
            turned.cost += if degrees > 0 || one.run > other.run { 1.0 } else { 0.0 };
        } else if one.run > other.run && self.counted(self.query.movement.max_leg).is_some()
            || one.run < other.run && self.must_go_straight(one)
        {
            return false;
        }
        self.compare(&turned, other).is_le()
    }

    /// The better of two trips comes first.
    #[inline]
    pub(crate) fn compare(self, one: &Trip, other: &Trip) -> Ordering {
        if !self.breaks_ties {
            return one.cost.total_cmp(&other.cost);
        }
        let roughly = |a: f64, b: f64| {
            let same = (a - b).abs() <= a.abs() * NOISE
                && (a - b).abs() <= rounding_of(a, self.weight(one.cell));
            if same { Ordering::Equal } else { a.total_cmp(&b) }
        };
        (roughly(one.cost, other.cost))
            .then_with(|| roughly(one.distance, other.distance))
            .then(one.turning.cmp(&other.turning))
    }

    /// Going on from `trip` for so many rows and columns costs no less.
    #[inline]
    pub(crate) fn least_cost_over(self, trip: &Trip, length: f64) -> f64 {
        let k = self.query.movement.run_limit.get();
        match self.rule() {
            Rule::LeastCost => length * self.lightest(),
            Rule::FewestMoves if self.counted(k.try_into().ok()).is_none() => 0.0,
            Rule::FewestMoves => {
                let free = trip.heading.map_or(0, |_| k.saturating_sub(trip.run.into()));
                (length - free as f64).max(0.0) / k as f64
            }
        }
    }

    /// The length of the shortest way across so many rows and columns, without walls.
    #[inline]
    pub(crate) fn length_across(self, rows: usize, cols: usize) -> f64 {
        let diagonal = match self.query.movement.diagonals {
            Diagonals::Off => 2.0,
            _ => self.length_of(Direction::DownRight),
        };
        rows.abs_diff(cols) as f64 + diagonal * rows.min(cols) as f64
    }

    /// How much dearer than the first a trip to this via point can be, and still be of use.
    pub(crate) fn useful_excess_at(self, via: Cell) -> f64 {
        match self.rule() {
            _ if self.weight(via).is_infinite() => f64::INFINITY,
            Rule::LeastCost if !self.query.movement.may_double_back() => f64::INFINITY,
            _ => self.price_of(180),
        }
    }

    /// The route along straight lines between `corners`, which keeps to the rules. A search may give
    /// the `cost`, since the sum along another route that ties can differ in its last bits.
    pub(crate) fn route(self, corners: Vec<Cell>, cost: Option<f64>) -> Route {
        let mut movement = self.query.movement;
        if self.plain().is_some() {
            return Route::through(corners, movement);
        }
        if self.rule() != movement.rule() {
            movement.turn_cost = Some(Default::default());
        }
        let here = self.beginnings().filter(|trip| trip.cell == corners[0]);
        let mut trip = here.min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("it has a start");
        let (mut waypoints, mut costs) = (Vec::new(), Vec::new());
        let (k, mut run) = (movement.run_limit.get(), 0);
        for &corner in &corners {
            while trip.cell != corner {
                let way = trip.cell.direction_to(corner);
                if trip.heading != Some(way) || run == k || trip.run == ENDED {
                    waypoints.with_room(1).push(trip.cell);
                    costs.with_room(1).push(trip.cost);
                    run = 0;
                }
                (trip, run) = (self.step(&trip, way).expect("it keeps to the rules"), run + 1);
            }
        }
        waypoints.with_room(1).push(trip.cell);
        costs
            .with_room(1)
            .push(cost.unwrap_or(self.finish(&trip).expect("it keeps to the rules").cost));
        // The shape gives the costs exactly, but only the model can tell that it gives them at all.
        let by_shape = Route::from_parts(waypoints, movement, &[]).expect("its moves are straight");
        let cost = costs[costs.len() - 1];
        let has_plain_steps = !self.grid.has_weights()
            && movement.diagonal_cost.is_none()
            && self.query.initial_costs.is_empty();
        if has_plain_steps && (by_shape.cost() - cost).abs() <= cost * 1e-9 {
            return by_shape;
        }
        by_shape.with_costs(&costs)
    }

    #[inline]
    fn turned(self, trip: &Trip, degrees: u32) -> Trip {
        let turning = if self.rule() == Rule::LeastCost { degrees } else { degrees.min(1) };
        let turning = trip.turning.saturating_add(turning);
        Trip { cost: trip.cost + self.price_of(degrees), turning, ..*trip }
    }

    /// A limit on steps in a line, unless no line of the grid is so long.
    #[inline]
    fn counted(self, steps: Option<u32>) -> Option<u32> {
        steps.filter(|&steps| (steps as usize) < self.grid.rows().max(self.grid.cols()))
    }

    /// The via points passed on coming to `cell` after so many.
    #[inline]
    fn stage_at(self, cell: Cell, stage: u32) -> u32 {
        // Only `beside` leaves a via point a wall.
        let is_at = |via: &&Cell| match via.manhattan(cell) {
            0 => true,
            1 => self.weight(**via).is_infinite(),
            _ => false,
        };
        stage + self.query.via[stage as usize..].iter().take_while(is_at).count() as u32
    }
}

/// The share of a sum that rounding may have changed, after many thousands of steps.
pub(crate) const NOISE: f64 = 1.0 / (1_u64 << 38) as f64;

/// How far rounding may have moved a cost, where a step costs `step`. However large the cost is,
/// that is taken to be only a sliver of the step.
#[inline(always)]
pub(crate) fn rounding_of(cost: f64, step: f64) -> f64 {
    let (noise, sliver) = (cost.abs() * NOISE, step / 4096.0);
    if noise < sliver { noise } else { sliver }
}

/// The query from the goals to the starts. A [backward](Model::backward) model of it has the same
/// routes, each undone.
pub(crate) fn reversed(query: &Query) -> Query {
    let (mut back, Movement { facing, arrive, leave, enter, .. }) = (query.clone(), query.movement);
    std::mem::swap(&mut back.starts, &mut back.goals);
    back.via.reverse();
    let [facing, arrive, leave, enter] = [arrive, facing, enter, leave].map(Directions::opposite);
    back.movement = Movement { facing, arrive, leave, enter, ..back.movement };
    back
}

/// The query with each start and goal that stands for the cells beside it replaced by them.
pub(crate) fn without_beside(grid: &Grid, query: &Query) -> Query {
    let starts = || query.starts().iter().map(|&start| cells_for(grid, start));
    let initial_costs =
        starts().zip(&query.initial_costs).flat_map(|(cells, &cost)| cells.map(move |_| cost));
    Query {
        starts: Cells::collect(starts().flatten()),
        goals: Cells::collect(query.goals().iter().flat_map(|&goal| cells_for(grid, goal))),
        initial_costs: initial_costs.collect(),
        via: query.via.clone(),
        beside: false,
        blocked_ends: false,
        ..*query
    }
}

/// The cells that an end stands for under [`Query::with_beside`].
pub(crate) fn cells_for(grid: &Grid, end: Cell) -> impl Iterator<Item = Cell> {
    let sides = if grid.is_open(end) { &[] } else { &Direction::STRAIGHT[..] };
    let beside = sides.iter().map(move |&way| end.wrapping_step(way, 1));
    beside.chain([end]).filter(|&cell| grid.is_open(cell))
}
