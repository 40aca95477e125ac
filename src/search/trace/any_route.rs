//! Any route of fewest moves: from each stop, the first cell of the layer before on any line.

use super::layer_digits::LayerDigits;
use crate::field::view::FieldView;
use crate::room::Room;
use crate::search::tile::line::target_after_run;
use crate::{Cell, Direction};

/// The stops from a start to `end`, a cell of `layer`.
#[inline(always)]
pub(super) fn stops(field: FieldView, k: usize, end: Cell, layer: u32) -> Vec<Cell> {
    let ways: &[_] =
        if field.has_diagonals() { &Direction::CLOCKWISE } else { &Direction::STRAIGHT };
    let mut stops = vec![end];
    let (mut here, mut heading) = (end, Direction::Left);
    for layer in (1..=layer).rev() {
        let step_back = |way: Direction| {
            let cells_in = |layer: u32| {
                move |tile: usize| LayerDigits::of(field, tile).at(layer) & field.targets(tile, way)
            };
            let (later, earlier) = (cells_in(layer), cells_in(layer - 1));
            Some((target_after_run(field.tiling, here, way, k - 1, later, earlier)?, way))
        };
        // Keeping the heading is the likeliest to work, and spares some turns.
        (here, heading) = step_back(heading)
            .or_else(|| ways.iter().copied().find_map(step_back))
            .expect("a cell is one move from the layer before its own");
        stops.with_room(1).push(here);
    }
    stops.reverse();
    stops
}
