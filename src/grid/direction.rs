//! The eight directions of a move, and the four among them that cross a tile's sides.

use std::fmt;
use std::str::FromStr;

/// The way that a move runs, as seen with row 0 at the top.
///
/// It is parsed from its name or its compass point, in either case.
///
/// ```
/// use dashgrid::Direction;
///
/// assert_eq!("down-left".parse(), Ok(Direction::DownLeft));
/// assert_eq!("SW".parse(), Ok(Direction::DownLeft));
/// assert_eq!(Direction::DownLeft.degrees_to(Direction::Up), 135);
/// ```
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
    /// Towards higher rows and columns.
    DownRight,
    /// Towards higher rows and column 0.
    DownLeft,
    /// Towards row 0 and column 0.
    UpLeft,
    /// Towards row 0 and higher columns.
    UpRight,
}

/// A text that names no [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected up, down, left or right, a diagonal such as down-left, or a compass point such as \
     north or SW"
)]
#[non_exhaustive]
pub struct DirectionError;

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

/// The name, the compass point and its letters, clockwise from the right.
const NAMES: [[&str; 3]; 8] = [
    ["right", "east", "e"],
    ["down-right", "south-east", "se"],
    ["down", "south", "s"],
    ["down-left", "south-west", "sw"],
    ["left", "west", "w"],
    ["up-left", "north-west", "nw"],
    ["up", "north", "n"],
    ["up-right", "north-east", "ne"],
];

impl Direction {
    /// The four directions along rows and columns, clockwise from the right.
    pub const STRAIGHT: [Self; 4] = [Right, Down, Left, Up];
    /// All eight directions, clockwise from the right.
    pub const CLOCKWISE: [Self; 8] = [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight];

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::CLOCKWISE[(self.octant() + 4) % 8]
    }

    /// Whether a step changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        matches!(self, DownRight | DownLeft | UpLeft | UpRight)
    }

    /// What one step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Right => (0, 1),
            Down => (1, 0),
            Left => (0, -1),
            Up => (-1, 0),
            DownRight => (1, 1),
            DownLeft => (1, -1),
            UpLeft => (-1, -1),
            UpRight => (-1, 1),
        }
    }

    /// The smaller angle between two directions, from 0 to 180 degrees.
    #[inline]
    pub const fn degrees_to(self, other: Self) -> u32 {
        let apart = self.octant().abs_diff(other.octant()) as u32;
        45 * if apart <= 4 { apart } else { 8 - apart }
    }

    /// The place in [`Self::CLOCKWISE`].
    #[inline(always)]
    pub(crate) const fn octant(self) -> usize {
        match self {
            Right => 0,
            DownRight => 1,
            Down => 2,
            DownLeft => 3,
            Left => 4,
            UpLeft => 5,
            Up => 6,
            UpRight => 7,
        }
    }
}

/// The name, such as `down-left`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.octant()][0])
    }
}

impl FromStr for Direction {
    type Err = DirectionError;

    fn from_str(text: &str) -> Result<Self, DirectionError> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let wanted = letters(text);
        let octant = NAMES.iter().position(|names| names.iter().any(|&n| letters(n) == wanted));
        octant.map(|octant| Self::CLOCKWISE[octant]).ok_or(DirectionError)
    }
}

/// A set of directions.
///
/// ```
/// use dashgrid::{Direction, Directions};
///
/// let across = Directions::from([Direction::Left, Direction::Right]);
/// assert!(across.contains(Direction::Left) && !across.contains(Direction::Up));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Directions(pub(crate) u8);

impl Directions {
    /// No direction.
    pub const NONE: Self = Self(0);
    /// All eight.
    pub const ALL: Self = Self(!0);

    /// Whether `way` is one of them.
    #[inline]
    pub const fn contains(self, way: Direction) -> bool {
        self.0 >> way.octant() & 1 == 1
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, clockwise from the right.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let way = *Direction::CLOCKWISE.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(way)
        })
    }

    /// Each of them turned round.
    pub(crate) fn opposite(self) -> Self {
        Self(self.0.rotate_left(4))
    }

    /// As the headings at one end of a route, none means that any will do.
    #[inline]
    pub(crate) fn or_all(self) -> Self {
        if self.is_empty() { Self::ALL } else { self }
    }

    /// The one that takes the least rotation from `way`, or `way` itself if there are none.
    #[inline]
    pub(crate) fn nearest_to(self, way: Direction) -> Direction {
        self.iter().min_by_key(|heading| heading.degrees_to(way)).unwrap_or(way)
    }

    #[inline]
    pub(crate) fn degrees_from(self, way: Direction) -> u32 {
        self.nearest_to(way).degrees_to(way)
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(ways: I) -> Self {
        Self(ways.into_iter().fold(0, |set, way| set | 1 << way.octant()))
    }
}

impl<const N: usize> From<[Direction; N]> for Directions {
    fn from(ways: [Direction; N]) -> Self {
        Self::from_iter(ways)
    }
}

impl fmt::Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A direction along a row or a column. Its discriminant indexes arrays and vectors of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cardinal {
    Right,
    Down,
    Left,
    Up,
}

impl Cardinal {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The same direction, unless it is diagonal.
    #[inline(always)]
    pub(crate) fn along(way: Direction) -> Option<Self> {
        (!way.is_diagonal()).then(|| Self::ALL[way.octant() / 2])
    }

    /// The vertical and the horizontal part of a diagonal.
    #[inline(always)]
    pub(crate) const fn parts_of(diagonal: Direction) -> [Self; 2] {
        let (down, right) = diagonal.offset();
        [
            if down > 0 { Self::Down } else { Self::Up },
            if right > 0 { Self::Right } else { Self::Left },
        ]
    }
}

impl From<Cardinal> for Direction {
    #[inline(always)]
    fn from(way: Cardinal) -> Self {
        match way {
            Cardinal::Right => Right,
            Cardinal::Down => Down,
            Cardinal::Left => Left,
            Cardinal::Up => Up,
        }
    }
}
