//! Traces a route back to a start, through what a search has recorded.
//!
//! A move from layer L to layer L + 1 passes over cells of those two layers only, so the layers are
//! all that this needs to know of the grid.

mod any;
mod best_moves;
mod best_steps;
mod cost;
mod follow;
mod layers;
mod sight;
mod slopes;
mod stops;

use super::backend::{Backend, Job};
use crate::{Cell, Field, Route};
pub use slopes::Rounds;

/// The working memory for tracing.
#[derive(Debug, Default)]
pub struct Tracer {
    moves: best_moves::Planner,
    steps: best_steps::Straightener,
}

pub struct TraceField<'a> {
    pub field: &'a Field,
    pub k: usize,
    /// Reached cells, all of one layer.
    pub ends: &'a [Cell],
    /// Whether to skip the tie-breaks by cells and turns.
    pub any_route: bool,
    pub tracer: &'a mut Tracer,
}

impl Job for TraceField<'_> {
    type Output = Route;

    #[inline(always)]
    fn run(self, _: impl Backend) -> Route {
        let Self { field, k, ends, any_route, tracer } = self;
        let layer = field.moves(ends[0]).expect("the ends were reached");
        let stops = match k {
            _ if any_route => any::stops(field, k, ends[0], layer),
            1 => tracer.steps.corners(field, ends),
            _ => tracer.moves.stops(field, k, ends, layer),
        };
        Route::through(stops, k)
    }
}

pub struct TraceRounds<'a> {
    pub rounds: Rounds<'a>,
    pub tracer: &'a mut Tracer,
}

impl Job for TraceRounds<'_> {
    type Output = Route;

    #[inline(always)]
    fn run(self, _: impl Backend) -> Route {
        Route::through(self.tracer.steps.corners(&self.rounds, &[self.rounds.pair.goal]), 1)
    }
}
