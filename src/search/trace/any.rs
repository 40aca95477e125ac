//! Any route of fewest moves: from each stop, the first cell of the layer before that is in sight.

use super::layers::Layers;
use crate::search::line::clear_run;
use crate::{Cell, Direction, Field};

/// The stops from a start to `end`, a cell of `layer`.
#[inline(always)]
pub fn stops(field: &Field, k: usize, end: Cell, layer: u32) -> Vec<Cell> {
    let cells_in = |tile: usize, layer: u32| Layers::of(field, tile).at(layer);
    let mut stops = vec![end];
    let (mut here, mut heading) = (end, Direction::Left);
    for layer in (1..=layer).rev() {
        let step_back = |way: Direction| {
            let passed = clear_run(field.tiling, here, way, k - 1, |tile| cells_in(tile, layer));
            let stop = Some(here.step(way, passed + 1)).filter(|&c| field.tiling.contains(c))?;
            let (tile, bit) = field.tiling.locate(stop);
            (cells_in(tile, layer - 1) & bit != 0).then_some((stop, way))
        };
        // Keeping the heading is the likeliest to work, and spares some turns.
        (here, heading) = step_back(heading)
            .or_else(|| Direction::ALL.into_iter().find_map(step_back))
            .expect("a cell is one move from the layer before its own");
        stops.push(here);
    }
    stops.reverse();
    stops
}
