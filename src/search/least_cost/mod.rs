//! The least distance plus a price for turns.
//!
//! Both searches are A* in *reduced* costs: a step costs its length, less what it takes off the
//! distance to the goal on a grid without walls. That leaves only a few different step costs, so
//! each gets a first-in, first-out queue that is sorted by itself, and no heap is needed.

pub(super) mod by_cell;
pub(super) mod by_tile;

use std::collections::VecDeque;

use crate::cost::Cost;
use crate::field::table::TileCosts;
use crate::room::Room;
use crate::search::board::Board;
use crate::search::scratch::cell_set::CellSet;
use crate::search::scratch::per_tile::TileRecords;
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

    pub(crate) fn at_ends(self) -> EndPrices {
        let ways = Direction::STRAIGHT;
        [ways.map(|way| self.to_leave(way)), ways.map(|way| self.to_arrive(way.opposite()))]
    }

    pub(crate) fn to_leave(self, way: Direction) -> Cost {
        self.of_turn(self.facing.degrees_from(way))
    }

    pub(crate) fn to_arrive(self, way: Direction) -> Cost {
        self.of_turn(self.arrive.degrees_from(way))
    }
}

/// What it costs to have a route go each straight way out of a start, and then out of a goal.
pub(crate) type EndPrices = [[Cost; 4]; 2];

pub(crate) struct Task<'a> {
    pub board: Board<'a>,
    pub prices: Prices,
    /// For the search by tile, in place of what the headings cost.
    pub ways_out: Option<&'a EndPrices>,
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
    fn guide(&self) -> Option<Cell> {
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
struct Best {
    pub arrival: Option<Arrival>,
    /// The least cost that is too high.
    pub bound: Cost,
}

impl Best {
    fn within(limit: Cost) -> Self {
        Self { arrival: None, bound: Cost(limit.0.saturating_add(1)) }
    }

    fn offer(&mut self, arrival: Arrival) {
        if arrival.cost < self.bound {
            *self = Self { arrival: Some(arrival), bound: arrival.cost };
        }
    }
}

/// A priority queue made of a few queues that are each sorted by themselves.
#[derive(Debug)]
struct SortedQueues<T, const N: usize> {
    queues: [VecDeque<(Cost, T)>; N],
    /// The cost at the front of each, or [`Cost::MAX`] if it is empty.
    fronts: [Cost; N],
}

impl<T, const N: usize> Default for SortedQueues<T, N> {
    fn default() -> Self {
        Self { queues: std::array::from_fn(|_| VecDeque::new()), fronts: [Cost::MAX; N] }
    }
}

impl<T, const N: usize> SortedQueues<T, N> {
    fn clear(&mut self) {
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.fronts = [Cost::MAX; N];
    }

    /// `cost` is no less than any before it in that queue, unless [`Self::sort`] follows.
    #[inline(always)]
    fn push(&mut self, queue: usize, cost: Cost, item: T) {
        self.fronts[queue] = self.fronts[queue].min(cost);
        self.queues[queue].with_room(1).push_back((cost, item));
    }

    fn sort(&mut self, queue: usize) {
        self.queues[queue].make_contiguous().sort_by_key(|&(cost, _)| cost);
    }

    /// The least cost, or [`Cost::MAX`], and the first queue that has it.
    #[inline(always)]
    fn least(&self) -> (Cost, usize) {
        (1..N).fold((self.fronts[0], 0), |least, queue| {
            let front = self.fronts[queue];
            std::hint::select_unpredictable(front < least.0, (front, queue), least)
        })
    }

    /// The front of one queue, if it has this cost.
    #[inline(always)]
    fn pop_at(&mut self, queue: usize, cost: Cost) -> Option<T> {
        if self.fronts[queue] != cost {
            return None;
        }
        let (_, item) = self.queues[queue].pop_front()?;
        self.fronts[queue] = self.queues[queue].front().map_or(Cost::MAX, |&(cost, _)| cost);
        Some(item)
    }
}
