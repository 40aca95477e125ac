//! What the rest of a route costs, and the cheapest way on along one line.

use crate::Direction::{self, Down, Left, Right, Up};

/// The cells, then the turns, from a stop to the end, packed to compare as one integer. The two
/// lowest bits tell along which axes a route that cheap leaves the stop; any other is a turn dearer
/// at least, and so no better than turning on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u64);

const CELL: u64 = 1 << 33;
const TURN: u64 = 1 << 2;
const AXES: u64 = TURN - 1;

#[inline(always)]
fn axis(way: Direction) -> u64 {
    match way {
        Right | Left => 1,
        Down | Up => 2,
    }
}

impl Cost {
    pub const AT_THE_END: Self = Self(AXES);
    pub const NO_WAY: Self = Self(u64::MAX);

    /// The cost for a route that comes along `way`'s axis, from `cells` cells away.
    #[inline(always)]
    pub fn seen_from(self, way: Direction, cells: usize) -> Self {
        let turn = if self.leaves_along(way) { 0 } else { TURN };
        Self((self.0 & !AXES | axis(way)) + turn + cells as u64 * CELL)
    }

    #[inline(always)]
    pub fn leaves_along(self, way: Direction) -> bool {
        self.0 & axis(way) != 0
    }

    #[inline(always)]
    pub fn ties_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & !AXES == 0
    }

    #[inline(always)]
    pub fn or_cheaper(self, other: Self) -> Self {
        if self.ties_with(other) { Self(self.0 | other.0) } else { self.min(other) }
    }
}

/// The stops passed on a walk that may yet be the cheapest within k cells: a monotone queue.
#[derive(Debug, Default)]
pub struct Window {
    /// Places along the walk, with their costs. From `oldest` on, each is dearer than the last.
    stops: Vec<(usize, Cost)>,
    oldest: usize,
}

impl Window {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.stops.clear();
        self.oldest = 0;
    }

    #[inline(always)]
    pub fn pass(&mut self, way: Direction, place: usize, cost: Cost) {
        let cost = cost.seen_from(way, 0);
        while let [.., (earlier, rival)] = self.stops[self.oldest..]
            && rival.seen_from(way, place - earlier) >= cost
        {
            self.stops.pop();
        }
        self.stops.push((place, cost));
    }

    /// The cost at `place`, which is within k of the last stop passed.
    #[inline(always)]
    pub fn cheapest(&mut self, way: Direction, place: usize, k: usize) -> Cost {
        while place - self.stops[self.oldest].0 > k {
            self.oldest += 1;
        }
        let (earlier, cost) = self.stops[self.oldest];
        cost.seen_from(way, place - earlier)
    }
}
