//! What holds for a whole model, and so which fast paths and shortcuts are right for it.

use std::iter::once;

use super::Model;
use crate::grid::terrain::CellRules;
use crate::query::Cells;
use crate::{Diagonals, Movement, Query, Rule};

/// A model whose steps all cost their plain length, both ways, and that has no rule beyond walls,
/// a run limit and priced headings. The searches on bits take no other.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a>(Model<'a>);

/// A model whose cost is a sum over single steps, each of which depends on nothing but its two
/// cells and the direction of the step before. The sweep takes no other.
#[derive(Clone, Copy)]
pub(crate) struct Stepwise<'a>(Model<'a>);

impl<'a> Stepwise<'a> {
    pub(crate) fn model(self) -> Model<'a> {
        self.0
    }
}

impl<'a> Plain<'a> {
    #[inline(always)]
    pub(crate) fn model(self) -> Model<'a> {
        self.0
    }
}

/// How far the rules of a model go, from the least.
#[derive(PartialEq, PartialOrd)]
enum Kind {
    Plain,
    /// Plain, but for the directions of the first and the last step.
    HardHeadings,
    /// Steps differ, but none depends on more than the step before it.
    Local,
    /// Any of those, but its ends are not yet open cells.
    WithoutEnds,
    Other,
}

impl<'a> Model<'a> {
    /// The view for the searches on bits, if they are right for this model.
    #[inline(always)]
    pub(crate) fn plain(self) -> Option<Plain<'a>> {
        (self.kind() == Kind::Plain).then_some(Plain(self))
    }

    /// The same if only hard headings are in the way, which those searches ignore.
    pub(crate) fn plain_but_for_headings(self) -> Option<Plain<'a>> {
        (self.kind() == Kind::HardHeadings).then_some(Plain(self))
    }

    /// The view for the sweep, if it is right for this model.
    pub(crate) fn stepwise(self) -> Option<Stepwise<'a>> {
        // The sweep breaks ties by rotation, but the fewest moves go by the distance first.
        let steps_are_moves = self.query.run_limit().get() == 1
            && !(self.breaks_ties && self.query.movement.diagonals != Diagonals::Off);
        let sums_steps = self.rule() == Rule::LeastCost || steps_are_moves;
        (self.kind() <= Kind::Local && sums_steps).then_some(Stepwise(self))
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        // All three are taken apart whole, so that a new option does not compile until it is dealt with.
        let Query {
            starts,
            goals: _,
            via,
            initial_costs,
            movement,
            has_movement: _,
            max_moves: _,
            max_cost: _,
            nearest: _,
            any_route: _,
            blocked_ends: _,
            beside,
        } = self.query;
        let Movement {
            run_limit: _,
            has_run_limit: _,
            diagonals: _,
            diagonal_cost,
            step_cost: _,
            turn_cost: _,
            facing: _,
            arrive: _,
            leave,
            enter,
            min_leg,
            max_leg,
        } = movement;
        let counts_legs = min_leg.is_some() || max_leg.is_some();
        let CellRules { weights, exits } = self.grid.cell_rules();
        if counts_legs || !via.is_empty() {
            Kind::Other
        } else if *beside || starts.as_slice().is_empty() {
            Kind::WithoutEnds
        } else if weights || exits || !initial_costs.is_empty() || diagonal_cost.is_some() {
            Kind::Local
        } else if !leave.is_empty() || !enter.is_empty() {
            Kind::HardHeadings
        } else {
            Kind::Plain
        }
    }

    /// Whether the cost of going on from a cell depends on nothing but that cell.
    pub(crate) fn is_memoryless(self) -> bool {
        let movement = self.query.movement;
        let single_steps = self.rule() == Rule::LeastCost || movement.run_limit.get() == 1;
        single_steps
            && self.price_of(90) == 0.0
            && movement.may_double_back()
            && self.kind() != Kind::Other
    }

    /// The rule, if there is one, that a line at any angle through the via points cannot obey.
    pub(crate) fn rule_against_any_angle(self) -> Option<&'static str> {
        let Movement { leave, enter, min_leg, max_leg, .. } = self.query.movement;
        let is_other =
            Model { query: &self.query.clone().with_via([]), ..self }.kind() == Kind::Other;
        let rules = [
            (self.grid.has_exits(), "the exits of one-way cells"),
            (min_leg.or(max_leg).is_some(), "limits on legs"),
            (!leave.is_empty() || !enter.is_empty(), "the direction of the first or the last step"),
            (is_other, "these rules"),
        ];
        rules.into_iter().find_map(|(holds, rule)| holds.then_some(rule))
    }

    /// Whether a route passes no wall but, perhaps, its starts and goals.
    #[inline]
    pub(crate) fn keeps_to_components(self) -> bool {
        let Query { via, blocked_ends, beside, .. } = self.query;
        !blocked_ends || *beside || via.iter().all(|&via| self.grid.is_open(via))
    }

    /// Whether opening a wall for an end helps only the move into it or out of it, and that move's
    /// cost is free of the rest. A route that cut past the wall could have turned into it, unless
    /// exits forbid that.
    pub(crate) fn opening_an_end_affects_one_move(self) -> bool {
        let cuts_past = self.grid.has_exits() && self.query.movement.diagonals != Diagonals::Off;
        let moves_add_up = self.rule() == Rule::FewestMoves || self.is_memoryless();
        self.kind() <= Kind::Local && moves_add_up && !cuts_past
    }

    /// The queries from each via point to the next, if any cheapest routes for them join into one.
    pub(crate) fn stages(self) -> Option<Vec<Query>> {
        let Query { starts, goals, via, movement, initial_costs, .. } = self.query;
        let all_open = via.iter().all(|&via| self.weight(via).is_finite());
        let splits = self.price_of(90) == 0.0 && movement.may_double_back() && !self.breaks_ties;
        if !splits || via.is_empty() || !all_open || !initial_costs.is_empty() {
            return None;
        }
        let (points, stage) =
            (via.iter().copied().map(Cells::One), self.query.clone().with_via([]));
        let ends = once(starts.clone()).chain(points.clone()).zip(points.chain([goals.clone()]));
        let has_no_other_rule = Model { query: &stage, ..self }.kind() != Kind::Other;
        let stages = ends.map(|(starts, goals)| Query { starts, goals, ..stage.clone() });
        has_no_other_rule.then(|| stages.collect())
    }
}
