//! Steps and rays inside one tile.
//!
//! Everything here is inlined, so that a constant direction leaves only a few shifts.

use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};

impl Bitboard {
    /// The line of cells along the side that `way` points to.
    #[inline(always)]
    pub(crate) fn edge(way: Cardinal) -> Self {
        match way {
            Right => !Self::first_cols(7),
            Down => !Self::first_rows(7),
            Left => Self::first_cols(1),
            Up => Self::first_rows(1),
        }
    }

    /// Moves every cell up to 7 steps. Those that leave a row at one end enter the next.
    #[inline(always)]
    fn shift_wrapping(self, way: Cardinal, steps: usize) -> Self {
        Self(match way {
            Right => self.0 << steps,
            Down => self.0 << (8 * steps),
            Left => self.0 >> steps,
            Up => self.0 >> (8 * steps),
        })
    }

    /// The cells that such a shift can get to without wrapping.
    #[inline(always)]
    fn unwrapped(way: Cardinal, steps: usize) -> Self {
        match way {
            Right => !Self::first_cols(steps),
            Left => Self::first_cols(8 - steps),
            Down | Up => Self::FULL,
        }
    }

    /// Moves every cell up to 7 steps, and drops those that leave the tile.
    #[inline(always)]
    pub(crate) fn shift(self, way: Cardinal, steps: usize) -> Self {
        self.shift_wrapping(way, steps) & Self::unwrapped(way, steps)
    }

    /// The cells of the next tile that one step lands on.
    ///
    /// ```text
    /// . . x . . . . x | . . . . . . . .   before
    /// . . . . . . . . | x . . . . . . .   right
    /// ```
    #[inline(always)]
    pub(crate) fn cross(self, way: Cardinal) -> Self {
        self.shift(way.opposite(), 7)
    }

    /// The cells from which a step lands on one of these, or of `beyond` in the next tile.
    #[inline(always)]
    pub(crate) fn before(self, beyond: Self, way: Cardinal) -> Self {
        self.shift(way.opposite(), 1) | beyond.cross(way.opposite())
    }

    /// The cells of the tile that are beside one of these.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        self.shift(Right, 1) | self.shift(Down, 1) | self.shift(Left, 1) | self.shift(Up, 1)
    }

    /// These cells and everything after them on their lines, whatever is in the way.
    #[inline(always)]
    pub(crate) fn smear(mut self, way: Cardinal) -> Self {
        for steps in [1, 2, 4] {
            self |= self.shift(way, steps);
        }
        self
    }

    /// These cells and what their rays cover while they stay on `free` cells.
    ///
    /// The rays double their length three times (a Kogge-Stone fill):
    ///
    /// ```text
    /// sources  x . . . . . x .
    /// free     . o o o o . . o
    /// 1 step   x x . . . . x x
    /// 2 more   x x x x . . x x
    /// 4 more   x x x x x . x x
    /// ```
    #[inline(always)]
    pub(crate) fn fill(mut self, free: Self, way: Cardinal) -> Self {
        let mut clear_run = free & Self::unwrapped(way, 1);
        for steps in [1, 2, 4] {
            self |= clear_run & self.shift_wrapping(way, steps);
            clear_run &= clear_run.shift_wrapping(way, steps);
        }
        self
    }

    /// What rays cover that come in at these cells from the tile behind.
    #[inline(always)]
    pub(crate) fn fill_from_edge(self, free: Self, way: Cardinal) -> Self {
        let passable = free & (self | !Self::edge(way.opposite()));
        !(!passable).smear(way)
    }
}
