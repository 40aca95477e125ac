//! Reads a step for each cell off a field toward the goals.

use super::scratch::per_tile::TileRecords;
use crate::field::flow::TileSteps;
use crate::model::{Model, rounding_of};
use crate::{Cell, CostField, Direction};

/// `costs` is the field of `back`, a memoryless model that runs from the goals.
///
/// Of the steps that are best, a cell takes the first in a fixed order. So the cells around it
/// mostly agree, and a unit runs straight for long.
pub(super) fn steps(back: Model, costs: &CostField) -> TileRecords<TileSteps> {
    let (tiling, mut steps) = (costs.tiling(), TileRecords::<TileSteps>::default());
    steps.reset(tiling, costs.starts().first().copied().unwrap_or_default());
    let best_step = |cell: Cell, cost: f64, is_nearer: &dyn Fn(Cell, f64) -> bool| {
        back.ways().iter().copied().find(|&way: &Direction| {
            let next = cell.wrapping_step(way, 1);
            costs.cost(next).filter(|&rest| is_nearer(next, rest)).is_some_and(|rest| {
                let paid = back.step_cost(next, way.opposite());
                rest + paid <= cost + rounding_of(cost, paid)
            })
        })
    };
    let mut waiting = Vec::new();
    for (cell, cost) in costs.reached() {
        let (tile, bit) = tiling.tile_and_bit(cell);
        let step = best_step(cell, cost, &|_, rest| rest < cost);
        steps.get_or_default(tile).0[bit as usize] = step;
        waiting.extend(step.is_none().then_some((cell, cost)));
    }

    // A light step can vanish in a huge sum. Such cells lead to one that knows its way, lest they
    // lead round in a ring.
    let mut lost = std::collections::BTreeMap::from_iter(waiting);
    for trip in back.beginnings() {
        if lost.get(&trip.cell) == Some(&trip.cost) {
            lost.remove(&trip.cell);
        }
    }
    let mut tries = Vec::from_iter(lost.keys().copied());
    while let Some(cell) = tries.pop() {
        let Some(&cost) = lost.get(&cell) else { continue };
        if let Some(step) = best_step(cell, cost, &|next, _| !lost.contains_key(&next)) {
            let (tile, bit) = tiling.tile_and_bit(cell);
            steps.get_or_default(tile).0[bit as usize] = Some(step);
            lost.remove(&cell);
            tries.extend(back.ways().iter().map(|&way| cell.wrapping_step(way, 1)));
        }
    }
    steps
}
