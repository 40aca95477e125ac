//! A position on a grid.

use std::fmt;

use super::direction::Direction;

/// A position on a grid, counted from 0 at the top left.
///
/// Cells sort in reading order.
///
/// ```
/// use dashgrid::{Cell, Direction};
///
/// let cell = Cell::from((2, 5));
/// assert_eq!(cell.step(Direction::UpRight, 2), Some(Cell::new(0, 7)));
/// assert_eq!(cell.step(Direction::Up, 3), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted down from the top.
    pub row: usize,
    /// Counted from the left.
    pub col: usize,
}

impl Cell {
    /// The cell in the given row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The Manhattan distance to `other`: rows apart plus columns apart.
    pub const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }

    /// The cell `cells` steps away, or `None` if its row or column would be negative or overflow.
    pub fn step(self, direction: Direction, cells: usize) -> Option<Self> {
        let along = |line: usize, sign: isize| match sign {
            0 => Some(line),
            1 => line.checked_add(cells),
            _ => line.checked_sub(cells),
        };
        let (down, right) = direction.offset();
        Some(Self::new(along(self.row, down)?, along(self.col, right)?))
    }

    /// The cell `cells` steps away. One above or left of the grid wraps round, to far outside it.
    #[inline(always)]
    pub(crate) fn wrapping_step(self, direction: impl Into<Direction>, cells: usize) -> Self {
        let along = |line: usize, sign: isize| line.wrapping_add_signed(sign * cells as isize);
        let (down, right) = direction.into().offset();
        Self::new(along(self.row, down), along(self.col, right))
    }

    /// The steps to `other` if they may be diagonal: the greater of rows and columns apart.
    #[inline]
    pub(crate) fn chebyshev(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The way to another cell of the same row, column or diagonal.
    #[inline]
    pub(crate) fn direction_to(self, other: Self) -> Direction {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        // A table, since the turns of a route would defeat the branch predictor.
        const WAYS: [[Direction; 3]; 3] =
            [[UpLeft, Up, UpRight], [Left, Right, Right], [DownLeft, Down, DownRight]];
        let side = |from: usize, to: usize| (1 + to.cmp(&from) as isize) as usize;
        WAYS[side(self.row, other.row)][side(self.col, other.col)]
    }
}

/// From the row and the column.
impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(row {}, col {})", self.row, self.col)
    }
}
