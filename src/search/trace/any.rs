//! Any route of fewest moves: from each stop, the first cell of the layer before that is in sight.

use super::layers::Layers;
use crate::search::line::landing;
use crate::{Cell, Direction, Field};

/// The stops from a start to `end`, a cell of `layer`.
#[inline(always)]
pub fn stops(field: &Field, k: usize, end: Cell, layer: u32) -> Vec<Cell> {
    let cells_in = |layer: u32| move |tile: usize| Layers::of(field, tile).at(layer);
    let mut stops = vec![end];
    let (mut here, mut heading) = (end, Direction::Left);
    for layer in (1..=layer).rev() {
        let step_back = |way: Direction| {
            let stop =
                landing(field.tiling, here, way, k - 1, cells_in(layer), cells_in(layer - 1));
            Some((stop?, way))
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
