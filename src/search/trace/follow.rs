//! Follows the costs of the stops from a start to an end.

use super::cost::Cost;
use super::sight::Stage;
use super::stops::Stops;
use crate::{Cell, Direction, Field};

/// The stops of the cheapest route from one of `starts`, which takes `moves` moves.
#[inline(always)]
pub fn cheapest(
    stops: &Stops,
    field: &Field,
    k: usize,
    starts: impl Iterator<Item = Cell>,
    moves: u32,
) -> Vec<Cell> {
    let cost = |cell: Cell| {
        let (tile, bit) = field.tiling.locate(cell);
        stops.cost(tile, bit.trailing_zeros())
    };
    let mut here = starts.min_by_key(|&start| (cost(start), start)).expect("the ends were reached");
    let (mut route, mut heading) = (vec![here], Direction::Right);
    for layer in 1..=moves {
        let (stage, cost) = (Stage { field, k, layer }, cost(here));
        // Going straight on comes first, since the cost of the stop before counted on it.
        let ways = std::iter::once(heading).chain(Direction::ALL);
        (here, heading) = ways
            .filter(|&way| cost.leaves_along(way))
            .find_map(|way| Some((next_stop(stops, stage, here, cost, way)?, way)))
            .expect("a stop's cost came from a later one");
        route.push(here);
    }
    route
}

/// The stop one move `way` from `from` that accounts for its `cost`, if one does.
#[inline(always)]
fn next_stop(stops: &Stops, stage: Stage, from: Cell, cost: Cost, way: Direction) -> Option<Cell> {
    let (tile, bit) = stage.field.tiling.locate(from);
    for view in stage.look(tile, bit.trailing_zeros(), way) {
        for (bit, run) in view.in_order(view.later).take_while(|&(_, run)| run <= stage.k) {
            let rest = stops.cost(view.tile, bit);
            if rest != Cost::NO_WAY && rest.seen_from(way, run).ties_with(cost) {
                return Some(from.step(way, run));
            }
        }
        if !view.leads_on_within(stage.k) {
            break;
        }
    }
    None
}
