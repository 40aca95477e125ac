//! Hard headings between two plain cells, in four directions, as prices for the search by tile.
//!
//! That search never passes through an end. A route that must go right first can still leave its
//! start downwards, by going round a loop that brings it back there:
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

use super::backend::Cpu;
use super::least_cost::{EndPrices, Prices};
use super::plain::PlainSearches;
use super::plan::Strategy;
use super::sweep::{Sweep, Task};
use crate::cost::Cost;
use crate::model::{self, Model};
use crate::{Cell, Direction, Query, Route};

/// The corners of the best route. `strategy` and `prices` are for `model` without its hard headings.
pub(super) fn corners(
    (cpu, plain, sweep): (Cpu, &mut PlainSearches, &mut Sweep),
    model: Model,
    strategy: Strategy,
    prices: Prices,
) -> Option<Vec<Cell>> {
    // The goal is the start of the reversed query.
    let ends = [model.query, &model::reversed(model.query)];
    let may_leave = |end: &Query, way| end.movement.leave.or_all().contains(way);
    let is_shut_in = |end: &&Query| {
        let is_open = |way| model.step_cost(end.starts()[0], way).is_finite();
        !Direction::STRAIGHT.into_iter().any(|way| may_leave(end, way) && is_open(way))
    };
    if ends.iter().any(is_shut_in) {
        return None;
    }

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
