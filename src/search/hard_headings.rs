//! Hard headings between two plain cells, put so that the searches for priced headings can take them.
//!
//! In four directions that is the search by tile, which never passes through an end. A route that
//! must go right first can still leave its start downwards, after a loop that brings it back there:
//!
//! ```text
//! . < .
//! v   ^
//! S > .      So each forbidden way out of an end has a price, that of its cheapest loop.
//! v
//! ```
//!
//! Few routes gain by one. So the prices begin as those of the smallest loop there could be, and
//! the sweep finds a true one only when a route has made use of it.
//!
//! In eight directions the first and last steps are simply taken. A turn of 135° is then nearly always
//! better than doubling back, so the best route between those steps seldom breaks the rule.

use super::backend::Cpu;
use super::least_cost::{EndPrices, Prices};
use super::plain::PlainSearches;
use super::plan::Strategy;
use super::sweep::{Sweep, Task};
use crate::cost::Cost;
use crate::model::{self, Model};
use crate::{Cell, Direction, Directions, Query, Route, room};

/// The corners of the best route. `strategy` and `prices` are for `model` without its hard headings.
pub(super) fn with_loops(
    (cpu, plain, sweep): (Cpu, &mut PlainSearches, &mut Sweep),
    model: Model,
    strategy: Strategy,
    prices: Prices,
) -> Option<Vec<Cell>> {
    // The goal is the start of the reversed query.
    let ends = [model.query, &model::reversed(model.query)];
    let may_leave = |end: &Query, way| end.movement.leave.or_all().contains(way);
    let mut ways_out: EndPrices = prices.at_ends();
    for (end, costs) in ends.iter().zip(&mut ways_out) {
        let forbidden = costs.iter_mut().zip(Direction::STRAIGHT).filter(|w| !may_leave(end, w.1));
        forbidden.for_each(|(cost, _)| *cost = Cost::STRAIGHT.times(4) + prices.of_turn(270));
    }
    let mut loops: [[Option<Vec<Cell>>; 4]; 2] = Default::default();
    loop {
        let assumed = ways_out;
        let route = plain.route(cpu, &Strategy { ways_out: Some(&assumed), ..strategy })?;
        let taken = [(0, 1), (route.len() - 1, route.len() - 2)]
            .map(|(end, next)| route[end].direction_to(route[next]).octant() / 2);
        for (nth, side) in taken.into_iter().enumerate() {
            let (end, way) = (ends[nth], Direction::STRAIGHT[side]);
            if !may_leave(end, way) && loops[nth][side].is_none() {
                let found = cheapest_loop((cpu, sweep), Model { query: end, ..model }, way, prices);
                let (cost, corners) = found.unwrap_or((Cost::MAX, Vec::new()));
                (ways_out[nth][side], loops[nth][side]) = (cost, Some(corners));
            }
        }
        if ways_out == assumed {
            let [before, after] = [0, 1].map(|nth| loops[nth][taken[nth]].iter().flatten());
            return Some(before.chain(&route).chain(after.rev()).copied().collect());
        }
    }
}

/// The cost of going from the start round to it again, so as to go on `way`, and the corners between.
fn cheapest_loop(
    (cpu, sweep): (Cpu, &mut Sweep),
    model: Model,
    way: Direction,
    prices: Prices,
) -> Option<(Cost, Vec<Cell>)> {
    let movement = model.query.movement.with_enter([way]).with_arrive([]);
    let beyond = model.query.starts()[0].wrapping_step(way, 1);
    let query = &model.query.clone().with_goals([beyond]).with_movement(movement);
    let stepwise = Model { query, breaks_ties: true, ..model }.stepwise();
    let (_, mut corners) =
        sweep.route(cpu, Task::new(stepwise.expect("the rules are the same")))?;
    let rotation = Route::through(corners.clone(), movement).rotation();
    let cost = Cost::of_lines(&corners) - Cost::STRAIGHT + prices.of_turn(rotation);
    corners.pop();
    Some((cost, corners))
}

/// The query between the first and the last step, with priced headings for hard ones,
/// unless there is a choice of those steps or they could be one and the same.
pub(super) fn without_end_steps(query: &Query) -> Option<Query> {
    let (start, goal, movement) = (query.starts()[0], query.goals()[0], query.movement);
    let step_in = |end: Cell, hard: Directions, priced| match Vec::from_iter(hard.iter())[..] {
        [] => Some((end, priced)),
        [way] => Some((end.wrapping_step(way, 1), hard)),
        _ => None,
    };
    let (first, facing) = step_in(start, movement.leave, movement.facing)?;
    let (last, back) = step_in(goal, movement.enter.opposite(), movement.arrive.opposite())?;
    let priced = movement.with_leave([]).with_enter([]).with_facing(facing.iter());
    let inner = query.clone().with_starts([first]).with_goals([last]);
    let inner = inner.with_movement(priced.with_arrive(back.opposite().iter()));
    (start.chebyshev(goal) > 1).then_some(inner)
}

/// The corners of `inner` with the end steps of `query`, unless it doubles back at one.
pub(super) fn with_end_steps(query: &Query, inner: &Route) -> Option<Vec<Cell>> {
    let mut corners = room::collect(query.starts().iter().copied().chain(inner.corners()));
    corners.push(query.goals()[0]);
    corners.dedup();
    let doubles_back = |at: &[Cell]| at[1].direction_to(at[0]) == at[1].direction_to(at[2]);
    (!corners.windows(3).any(doubles_back)).then_some(corners)
}
