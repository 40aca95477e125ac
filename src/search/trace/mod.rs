//! Traces a route of fewest moves back to a start, through what a search has recorded.
//!
//! A move from layer L to layer L + 1 passes over cells of those two layers only, so the layers are
//! all that this needs to know of the grid.

mod best_moves;
mod best_steps;
mod rest;

use super::backend::Cpu;
use crate::field::patch::FieldView;
use crate::grid::bitboard::Bitboard;
use crate::room::Room;
use crate::search::tile::line::target_after_run;
use crate::{Cell, Direction};
use best_moves::BestMoves;
use best_steps::BestSteps;

pub(super) use best_steps::Rounds;

/// Which of the routes of fewest moves is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ties {
    /// The least distance, then the fewest turns.
    Best,
    Any,
}

/// The working memory for tracing. Routes come as cells with straight lines between them.
#[derive(Debug, Default)]
pub(super) struct Tracer {
    steps: BestSteps,
    straight_moves: BestMoves<u64>,
    diagonal_moves: BestMoves<u128>,
}

impl Tracer {
    /// The route to one of `ends`, which are reached cells of one layer.
    pub(super) fn through_field(
        &mut self,
        cpu: Cpu,
        field: FieldView,
        k: usize,
        ends: &[Cell],
        ties: Ties,
    ) -> Vec<Cell> {
        let layer = field.moves(ends[0]).expect("the ends were reached");
        if field.has_diagonals() && ties == Ties::Best {
            return self.diagonal_moves.waypoints(field, k, ends, layer);
        }
        cpu.run_scalar(
            #[inline(always)]
            || match ties {
                Ties::Any => any_route(field, k, ends[0], layer),
                Ties::Best if k > 1 => self.straight_moves.waypoints(field, k, ends, layer),
                Ties::Best => self.steps.corners(field, ends),
            },
        )
    }

    pub(super) fn through_rounds(&mut self, cpu: Cpu, rounds: Rounds) -> Vec<Cell> {
        cpu.run_scalar(
            #[inline(always)]
            || self.steps.corners(rounds, &[rounds.goal]),
        )
    }
}

/// Any route from a start to `end`, a cell of `layer`. Each move back ends on the first cell of the
/// layer before, on any line.
#[inline(always)]
fn any_route(field: FieldView, k: usize, end: Cell, layer: u32) -> Vec<Cell> {
    let ways: &[_] =
        if field.has_diagonals() { &Direction::CLOCKWISE } else { &Direction::STRAIGHT };
    let mut waypoints = vec![end];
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
        waypoints.with_room(1).push(here);
    }
    waypoints.reverse();
    waypoints
}

/// A tile's layers modulo 4. That is enough to compare cells within a move of each other, whose
/// layers differ by one at most.
#[derive(Clone, Copy, Default)]
struct LayerDigits {
    reached: Bitboard,
    ones: Bitboard,
    twos: Bitboard,
}

impl LayerDigits {
    #[inline(always)]
    fn of(field: FieldView, tile: usize) -> Self {
        field.patches_of(tile).fold(Self::default(), |all, patch| Self {
            reached: all.reached | patch.cells(),
            ones: all.ones | patch.planes[0],
            twos: all.twos | patch.planes[1],
        })
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(Bitboard, Bitboard) -> Bitboard) -> Self {
        Self {
            reached: join(self.reached, other.reached),
            ones: join(self.ones, other.ones),
            twos: join(self.twos, other.twos),
        }
    }

    /// The cells whose layer is `layer`, modulo 4.
    #[inline(always)]
    fn at(self, layer: u32) -> Bitboard {
        let digit = |place: u32| Bitboard::full_if(layer >> place & 1 == 1);
        self.reached & !(self.ones ^ digit(0) | self.twos ^ digit(1))
    }

    /// The cells whose layer is one less than the layer at the same place in `later`.
    #[inline(always)]
    fn just_before(self, later: Self) -> Bitboard {
        let carried = self.twos ^ self.ones;
        self.reached & later.reached & (self.ones ^ later.ones) & !(carried ^ later.twos)
    }
}
