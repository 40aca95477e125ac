//! From cells to the user's points and units.

use crate::{Cell, Coords, Frame, Point, Route, Rule, SmoothLine, room};

/// How a [`MapView`](crate::MapView) names cells and measures lengths. It is small and holds no
/// cells, so it can stay with a route after the map has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    /// How points are written.
    pub coords: Coords,
    /// Where the grid lies in the world. With one, lengths and costs are in its units.
    pub frame: Option<Frame>,
    /// The grid's rows, since a frame counts them from the bottom.
    pub rows: usize,
}

impl Ruler {
    /// Rows and columns from 0, and lengths in cells, on any grid.
    pub const CELLS: Self = Self { coords: Coords::RowCol0, frame: None, rows: 0 };

    /// The point that names `cell`.
    pub fn point(self, cell: Cell) -> Point {
        Point(self.coords.point_in(cell, self.rows))
    }

    /// A length from the user, such as a radius or the price of a turn, in cells.
    pub fn cells(self, length: f64) -> f64 {
        self.frame.map_or(length, |frame| frame.cells(length))
    }

    /// A length in cells, for the user.
    pub fn length(self, cells: f64) -> f64 {
        self.frame.map_or(cells, |frame| frame.metres(cells))
    }

    /// A cost from a search, for the user. A count of moves has no unit.
    pub fn cost(self, cost: f64, rule: Rule) -> f64 {
        if rule == Rule::FewestMoves { cost } else { self.length(cost) }
    }

    /// With a frame, the x, y and yaw at each corner of `route`, or at each point of its smooth
    /// `line`. The yaw is that of the stretch that leaves the point. At the end it is the heading
    /// asked for, or else that of the last stretch, or else 0.
    pub fn poses(self, route: &Route, line: Option<&SmoothLine>) -> Option<Vec<[f64; 3]>> {
        let frame = self.frame?;
        // The points, their yaws and the poses, each in a list that may have doubled.
        room::expect(96 * line.map_or(route.turns() + 2, |line| line.points.len()));
        let points = line.map_or_else(|| route.corners().collect(), |line| line.points.clone());
        let yaw = |ends: &[Cell]| {
            let apart = |from: usize, to: usize| to as isize - from as isize;
            frame.yaw_along((apart(ends[0].row, ends[1].row), apart(ends[0].col, ends[1].col)))
        };
        let mut yaws = Vec::from_iter(points.windows(2).map(yaw));
        let rolls_on = yaws.last().copied().filter(|_| route.movement().arrive().next().is_none());
        yaws.push(rolls_on.or(route.end_heading().map(|way| frame.yaw_of(way))).unwrap_or(0.0));
        let pose = |(cell, yaw)| {
            let [x, y] = Coords::Metres(frame).point_in(cell, self.rows);
            [x, y, yaw]
        };
        Some(points.into_iter().zip(yaws).map(pose).collect())
    }
}
