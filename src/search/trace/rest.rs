//! What the rest of a route costs, and the cheapest way on along one line.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not};

use crate::Direction;
use crate::cost::Cost;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::SIDE;
use crate::room::Room;
use crate::search::scratch::per_tile::TileRecords;

/// An integer that holds a [`Rest`].
pub(super) trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + From<u64>
    + Add<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The directions that it can price.
    const WAYS: &[Direction];
    const AXES: u64 = (1 << (Self::WAYS.len() / 2)) - 1;

    /// What one step adds. It lies above 31 bits of turns.
    fn step(way: Direction) -> Self;
}

impl Word for u64 {
    const WAYS: &[Direction] = &Direction::STRAIGHT;

    #[inline(always)]
    fn step(_: Direction) -> Self {
        1 << 33
    }
}

impl Word for u128 {
    const WAYS: &[Direction] = &Direction::CLOCKWISE;

    #[inline(always)]
    fn step(way: Direction) -> Self {
        Cost::of_steps(way, 1).0 >> 16 << 35
    }
}

/// The distance, then the turns, from a stop to the end, packed to compare as one integer. The
/// lowest bits tell along which axes a route that cheap leaves the stop; any other is a turn dearer
/// at least, and so no better than turning on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rest<W>(W);

impl<W: Word> Rest<W> {
    #[inline(always)]
    pub(super) fn at_the_end() -> Self {
        Self(W::AXES.into())
    }

    #[inline(always)]
    pub(super) fn no_way() -> Self {
        Self(!W::default())
    }

    /// The rest for a route that comes along `way`'s axis, from `steps` steps away.
    #[inline(always)]
    pub(super) fn seen_from(self, way: Direction, steps: usize) -> Self {
        let turn = if self.leaves_along(way) { 0 } else { W::AXES + 1 };
        let along = self.0 & !W::from(W::AXES) | axis(way);
        Self(along + turn.into() + W::step(way) * (steps as u64).into())
    }

    #[inline(always)]
    pub(super) fn leaves_along(self, way: Direction) -> bool {
        self.0 & axis(way) != W::default()
    }

    #[inline(always)]
    pub(super) fn ties_with(self, other: Self) -> bool {
        self.0 ^ other.0 <= W::AXES.into()
    }

    #[inline(always)]
    pub(super) fn or_cheaper(self, other: Self) -> Self {
        if self.ties_with(other) { Self(self.0 | other.0) } else { self.min(other) }
    }
}

#[inline(always)]
fn axis<W: Word>(way: Direction) -> W {
    W::from([1, 4, 2, 8][way.octant() % 4])
}

/// The stops passed on a walk that may yet be the cheapest within k cells: a monotone queue.
#[derive(Debug, Default)]
pub(super) struct SlidingMinimum<W> {
    /// Places along the walk, with their rests. From `oldest` on, each is dearer than the last.
    stops: Vec<(usize, Rest<W>)>,
    oldest: usize,
}

impl<W: Word> SlidingMinimum<W> {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.stops.clear();
        self.oldest = 0;
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, way: Direction, place: usize, rest: Rest<W>) {
        let rest = rest.seen_from(way, 0);
        while let [.., (earlier, rival)] = self.stops[self.oldest..]
            && rival.seen_from(way, place - earlier) >= rest
        {
            self.stops.pop();
        }
        self.stops.with_room(1).push((place, rest));
    }

    /// The rest at `place`, which is within k of the last stop passed.
    #[inline(always)]
    pub(super) fn cheapest(&mut self, way: Direction, place: usize, k: usize) -> Rest<W> {
        while place - self.stops[self.oldest].0 > k {
            self.oldest += 1;
        }
        let (earlier, rest) = self.stops[self.oldest];
        rest.seen_from(way, place - earlier)
    }
}

/// The rest of the route from each stop, kept only for tiles that have one.
pub(super) type CostTable<W> = TileRecords<TileStops<W>>;

#[derive(Debug)]
pub(super) struct TileStops<W> {
    /// For each octant, the stops that a walk has already passed.
    pub passed: [Bitboard; 8],
    pub rests: [Rest<W>; SIDE * SIDE],
}

impl<W: Word> Default for TileStops<W> {
    fn default() -> Self {
        Self { passed: Default::default(), rests: [Rest::no_way(); SIDE * SIDE] }
    }
}

#[inline(always)]
pub(super) fn rest_at<W: Word>(table: &CostTable<W>, (tile, bit): (usize, u32)) -> Rest<W> {
    table.get(tile).map_or(Rest::no_way(), |stops| stops.rests[bit as usize])
}
