//! A set of directions, and the steps and turns that a cell's open neighbours leave.

use std::ops::{BitAnd, BitOr, Not};

use crate::Diagonals;
use crate::grid::bitboard::Bitboard;

/// A bit for each place in [`Direction::CLOCKWISE`](crate::Direction::CLOCKWISE).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Octants(pub u8);

impl Octants {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(!0);
    pub(crate) const STRAIGHT: Self = Self(0b0101_0101);

    #[inline(always)]
    pub(crate) fn single(octant: u8) -> Self {
        Self(1_u8.unbounded_shl(octant.into()))
    }

    #[inline(always)]
    pub(crate) fn from_fn(has: impl Fn(usize) -> bool) -> Self {
        Self((0..8).fold(0, |set, octant| set | u8::from(has(octant)) << octant))
    }

    /// The octants whose set has the cell of `bit`.
    #[inline(always)]
    pub(crate) fn at(sets: &[Bitboard; 8], bit: u32) -> Self {
        Self::from_fn(|octant| sets[octant].has(bit))
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) fn has(self, octant: u8) -> bool {
        self.0 >> octant & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        Bitboard(self.0.into()).bits().map(|octant| octant as u8)
    }

    /// Each turned clockwise by so many times 45°.
    #[inline(always)]
    fn turned(self, eighths: i32) -> Self {
        Self(self.0.rotate_left(eighths.rem_euclid(8) as u32))
    }

    /// Each turned by 45°, to either side.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        self.turned(1) | self.turned(-1)
    }

    /// The steps from a cell that has these open neighbours.
    #[inline(always)]
    pub(crate) fn steps(self, diagonals: Diagonals) -> Self {
        self & match diagonals {
            Diagonals::Off => Self::STRAIGHT,
            Diagonals::Clear => Self::STRAIGHT | self.turned(1) & self.turned(-1),
            Diagonals::CutOne => Self::STRAIGHT | self.beside(),
            Diagonals::CutBoth => Self::ALL,
        }
    }

    /// The turns by 45° from `heading` towards a side that has a wall abreast or just ahead, at a
    /// cell that has these open neighbours.
    #[inline(always)]
    pub(crate) fn turns_towards_walls(self, heading: Self) -> Self {
        let walls = !self;
        (walls | walls.turned(-1)) & heading.turned(1)
            | (walls | walls.turned(1)) & heading.turned(-1)
    }

    /// After a step `heading` into a cell that has these open neighbours, the turns by 90° that
    /// have a wall inside their corner. Any other could be cut short by a diagonal.
    ///
    /// ```text
    /// a > b      a > b
    /// #   v        \ v
    ///     c          c
    /// ```
    #[inline(always)]
    pub(crate) fn forced_turns(self, heading: Self) -> Self {
        (!self & heading.turned(3)).turned(-1) | (!self & heading.turned(-3)).turned(1)
    }
}

crate::grid::bitboard::forward_operators! { Octants: BitAnd::bitand; BitOr::bitor; }
