//! Traces a route back through a field, from cells of one layer to a start.
//!
//! A move from layer L to layer L + 1 passes over cells of those two layers only, so the field is
//! all that this needs to know of the grid.

mod any;
mod best_moves;
mod best_steps;

use super::wave::longest_run;
use crate::{Cell, Field, Route};

/// The working memory for tracing.
#[derive(Debug, Default)]
pub struct Tracer {
    moves: best_moves::Planner,
    steps: best_steps::Straightener,
}

impl Tracer {
    /// The route with the fewest cells, then the fewest turns, to one of `ends` in `layer`.
    pub fn best(&mut self, field: &Field, ends: &[Cell], layer: u32) -> Route {
        let k = longest_run(field.run_limit);
        let stops = match k {
            1 => self.steps.corners(field, ends, layer),
            _ => self.moves.stops(field, k, ends, layer),
        };
        Route::through(&stops, k)
    }
}

/// Some route of fewest moves to `end`, a cell of `layer`.
pub fn any(field: &Field, end: Cell, layer: u32) -> Route {
    let k = longest_run(field.run_limit);
    Route::through(&any::stops(field, k, end, layer), k)
}
