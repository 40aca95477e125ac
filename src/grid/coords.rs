//! The ways that people and files name a cell.

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use super::{Cell, Direction, Grid};

/// The part of a cell by which a distance may fall short of a boundary and still reach it.
/// Decimal fractions are not exact in binary: 0.15 / 0.05 is just under 3.
pub(crate) const TOLERANCE: f64 = 1e-6;

/// A convention for writing a cell as a *point*: a pair of numbers.
///
/// ```
/// use dashgrid::{Cell, Coords, Frame, Grid};
///
/// let grid = Grid::new(2, 3)?;
/// let cell = Coords::RowCol.cell([1.0, 3.0], &grid)?;
/// assert_eq!(cell, Cell::new(0, 2));
/// assert_eq!(Coords::Xy.point(cell, &grid), [2.0, 0.0]);
///
/// let frame = Frame::new(0.5, [-2.0, 1.0], 0.0)?;
/// assert_eq!(Coords::Metres(frame).point(cell, &grid), [-0.75, 1.75]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Coords {
    /// Row, then column, from 1 at the top left, as in contests.
    RowCol,
    /// Row, then column, from 0 at the top left, as in [`Cell`] and NumPy.
    RowCol0,
    /// Column, then row, from 0 at the top left, as in images.
    Xy,
    /// x and y in a map frame, as in ROS.
    Metres(Frame),
}

/// Why a point names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointError {
    /// The convention counts cells, and a number has a fraction.
    #[error("cells are counted in whole numbers")]
    NotWhole,
    /// It is not on the grid.
    #[error("the point is outside the grid")]
    Outside,
}

impl Coords {
    /// The short name: `row-col`, `row-col0`, `xy` or `metres`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RowCol => "row-col",
            Self::RowCol0 => "row-col0",
            Self::Xy => "xy",
            Self::Metres(_) => "metres",
        }
    }

    /// The convention in words, such as "row,col from 1".
    pub const fn description(self) -> &'static str {
        match self {
            Self::RowCol => "row,col from 1",
            Self::RowCol0 => "row,col from 0",
            Self::Xy => "x,y from 0 at the top left",
            Self::Metres(_) => "x,y in metres in the map frame",
        }
    }

    /// The cell of `grid` that holds `point`, open or not.
    ///
    /// In metres, a cell holds its lower and left edges, to within a millionth of its side.
    ///
    /// # Errors
    /// [`PointError::NotWhole`] or [`PointError::Outside`].
    pub fn cell(self, point: [f64; 2], grid: &Grid) -> Result<Cell, PointError> {
        let [a, b] = point;
        let (row, col) = match self {
            Self::Metres(frame) => {
                let [right, up] = frame.to_grid(point).map(|cells| (cells + TOLERANCE).floor());
                (grid.rows() as f64 - 1.0 - up, right)
            }
            _ if a.fract() != 0.0 || b.fract() != 0.0 => return Err(PointError::NotWhole),
            Self::RowCol => (a - 1.0, b - 1.0),
            Self::RowCol0 => (a, b),
            Self::Xy => (b, a),
        };
        let within = |index: f64, count: usize| (0.0..count as f64).contains(&index);
        if within(row, grid.rows()) && within(col, grid.cols()) {
            Ok(Cell::new(row as usize, col as usize))
        } else {
            Err(PointError::Outside)
        }
    }

    /// The point that names `cell`. In metres it is the cell's centre, rounded to six decimals.
    ///
    /// Printed with `{}`, the numbers have no needless digits: `3`, `-1.75`.
    pub fn point(self, cell: Cell, grid: &Grid) -> [f64; 2] {
        self.point_in(cell, grid.rows())
    }

    pub(crate) fn point_in(self, cell: Cell, rows: usize) -> [f64; 2] {
        let (row, col) = (cell.row as f64, cell.col as f64);
        match self {
            Self::RowCol => [row + 1.0, col + 1.0],
            Self::RowCol0 => [row, col],
            Self::Xy => [col, row],
            Self::Metres(frame) => {
                frame.to_map([col + 0.5, rows as f64 - row - 0.5]).map(six_decimals)
            }
        }
    }
}

/// Where a grid lies in the world: the size of a cell, and the pose of the bottom left corner.
///
/// At a yaw of 0, x grows to the right and y towards row 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    origin: [f64; 2],
    yaw: f64,
}

/// Why numbers do not make a [`Frame`]. Beyond these ranges, metres with six decimals could not
/// tell one cell from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The resolution is not from 10⁻⁵ to 10⁶ metres.
    #[error("the resolution must be from 0.00001 to 1000000 metres")]
    Resolution,
    /// The origin's x or y is beyond ±10⁹ metres, or the yaw is not finite.
    #[error("the origin must be within 10^9 metres of 0, with a finite yaw")]
    Pose,
}

impl Frame {
    /// Cells of `resolution` metres, with the grid's bottom left corner at `origin` and the grid
    /// turned anticlockwise about that corner by `yaw` radians.
    ///
    /// # Errors
    /// [`FrameError::Resolution`] or [`FrameError::Pose`].
    pub fn new(resolution: f64, origin: [f64; 2], yaw: f64) -> Result<Self, FrameError> {
        if !(1e-5..=1e6).contains(&resolution) {
            Err(FrameError::Resolution)
        } else if origin.iter().all(|metres| metres.abs() <= 1e9) && yaw.is_finite() {
            Ok(Self { resolution, origin, yaw })
        } else {
            Err(FrameError::Pose)
        }
    }

    /// The side of a cell, in metres.
    pub const fn resolution(self) -> f64 {
        self.resolution
    }

    /// The x and y of the grid's bottom left corner.
    pub const fn origin(self) -> [f64; 2] {
        self.origin
    }

    /// The grid's turn about its bottom left corner, in radians anticlockwise.
    pub const fn yaw(self) -> f64 {
        self.yaw
    }

    /// Converts a distance from metres to cells, as for a [`Body`](crate::Body).
    pub fn cells(self, metres: f64) -> f64 {
        metres / self.resolution
    }

    /// Converts a distance from cells to metres, rounded to six decimals.
    pub fn metres(self, cells: f64) -> f64 {
        six_decimals(cells * self.resolution)
    }

    /// The yaw of a heading in the map frame: radians anticlockwise from the x axis, in (-π, π].
    pub fn yaw_of(self, heading: Direction) -> f64 {
        self.yaw_along(heading.offset())
    }

    pub(crate) fn yaw_along(self, (down, right): (isize, isize)) -> f64 {
        let [x, y] = rotate([right as f64, -down as f64], self.yaw);
        let yaw = y.atan2(x);
        if yaw <= -PI { PI } else { yaw + 0.0 }
    }

    /// From metres to cells right of and above the corner.
    pub(crate) fn to_grid(self, [x, y]: [f64; 2]) -> [f64; 2] {
        rotate([x - self.origin[0], y - self.origin[1]], -self.yaw).map(|n| n / self.resolution)
    }

    pub(crate) fn to_map(self, cells: [f64; 2]) -> [f64; 2] {
        let [x, y] = rotate(cells.map(|n| n * self.resolution), self.yaw);
        [x + self.origin[0], y + self.origin[1]]
    }
}

fn rotate([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

pub(crate) fn six_decimals(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e6).round() / 1e6 + 0.0
}

/// A pair of numbers in some [`Coords`], as people type and read it.
///
/// ```
/// use dashgrid::Point;
///
/// let point: Point = "(3, -1.5)".parse()?;
/// assert_eq!(point, Point([3.0, -1.5]));
/// assert_eq!(point.to_string(), "3,-1.5");
/// # Ok::<(), dashgrid::ParsePointError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub [f64; 2]);

/// The text is not a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected two numbers with a comma between them, such as 3,5")]
#[non_exhaustive]
pub struct ParsePointError;

impl From<[f64; 2]> for Point {
    fn from(numbers: [f64; 2]) -> Self {
        Self(numbers)
    }
}

/// `A,B`, also as pasted from JSON or from a program: `[A, B]`, `(A, B)`.
impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, ParsePointError> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let bare = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        (bare.split_once(','))
            .and_then(|(a, b)| Some(Self([number(a)?, number(b)?])))
            .ok_or(ParsePointError)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.0;
        // Far off any map, `{}` would print hundreds of digits.
        if a.abs().max(b.abs()) < 1e16 { write!(f, "{a},{b}") } else { write!(f, "{a:e},{b:e}") }
    }
}
