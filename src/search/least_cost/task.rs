//! What a least-cost search is asked, and what it answers.

use crate::cost::Cost;
use crate::field::costs::TileCosts;
use crate::search::board::Board;
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::tile_records::TileRecords;
use crate::{Cell, Direction, Directions};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// What 45° costs.
    pub eighth_turn: Cost,
    pub facing: Directions,
    pub arrive: Directions,
    /// No route may cost more.
    pub limit: Cost,
}

impl Prices {
    /// A price for turns that only breaks ties: all the turns of a route cost less than any two
    /// distances differ by.
    pub(crate) const TIE_BREAK: Cost = Cost(1);

    pub(crate) fn of_turn(self, degrees: u32) -> Cost {
        self.eighth_turn.times((degrees / 45).into())
    }

    /// Without headings at the ends.
    pub(crate) fn of_two_legs(self, cells @ [start, corner, goal]: [Cell; 3]) -> Cost {
        let (first, second) = (start.direction_to(corner), corner.direction_to(goal));
        let degrees = if corner == start || corner == goal { 0 } else { first.degrees_to(second) };
        Cost::of_lines(&cells) + self.of_turn(degrees)
    }

    pub(crate) fn to_leave(self, way: Direction) -> Cost {
        self.of_turn(self.facing.degrees_from(way))
    }

    pub(crate) fn to_arrive(self, way: Direction) -> Cost {
        self.of_turn(self.arrive.degrees_from(way))
    }
}

pub(crate) struct Task<'a> {
    pub board: Board<'a>,
    pub prices: Prices,
    pub starts: &'a [Cell],
    pub target: Target<'a>,
}

pub(crate) enum Target<'a> {
    /// The cheapest of some cells. If there is just one, the search heads for it.
    Goals { goals: &'a CellSet, only: Option<Cell> },
    /// The cost of every cell, written into this table.
    Field(&'a mut TileRecords<TileCosts>),
}

impl Target<'_> {
    pub(super) fn guide(&self) -> Option<Cell> {
        match *self {
            Self::Goals { only, .. } => only,
            Self::Field(_) => None,
        }
    }
}

/// The end of the cheapest route so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub cost: Cost,
    pub goal: Cell,
    /// The heading on getting there, before any last rotation.
    pub heading: Direction,
}

/// The cheapest arrival so far, and with it the highest cost that is still worth exploring.
pub(super) struct Best {
    pub arrival: Option<Arrival>,
    /// The least cost that is too high.
    pub bound: Cost,
}

impl Best {
    pub(super) fn within(limit: Cost) -> Self {
        Self { arrival: None, bound: Cost(limit.0.saturating_add(1)) }
    }

    pub(super) fn offer(&mut self, arrival: Arrival) {
        if arrival.cost < self.bound {
            *self = Self { arrival: Some(arrival), bound: arrival.cost };
        }
    }
}
