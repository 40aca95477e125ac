//! Positions and directions on a grid.

use std::cmp::Ordering;
use std::fmt;

/// A position on a grid, counted from 0 at the top left.
///
/// Cells sort in reading order.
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

    /// The cell `cells` steps away, which the caller knows to exist.
    pub(crate) fn step(self, direction: Direction, cells: usize) -> Self {
        let Self { row, col } = self;
        match direction {
            Direction::Right => Self::new(row, col.wrapping_add(cells)),
            Direction::Down => Self::new(row.wrapping_add(cells), col),
            Direction::Left => Self::new(row, col.wrapping_sub(cells)),
            Direction::Up => Self::new(row.wrapping_sub(cells), col),
        }
    }

    /// The way to another cell of the same row or column.
    pub(crate) fn direction_to(self, other: Self) -> Direction {
        match (other.row.cmp(&self.row), other.col.cmp(&self.col)) {
            (Ordering::Greater, _) => Direction::Down,
            (Ordering::Less, _) => Direction::Up,
            (_, Ordering::Less) => Direction::Left,
            _ => Direction::Right,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(row {}, col {})", self.row, self.col)
    }
}

/// The way that a move runs, as seen with row 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Towards higher columns.
    Right,
    /// Towards higher rows.
    Down,
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
}

impl Direction {
    /// In the order of their discriminants, which index per-direction arrays.
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// The direction that undoes this one.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
            Self::Up => "up",
        })
    }
}
