//! From cells to the user's points and units.

use crate::{Cell, Coords, Frame, Point, Route, Rule};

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

    /// With a frame, the x, y and yaw at each corner of `route`. The yaw is that of the leg that
    /// leaves the corner, then the heading at the end, which is 0 if there is none.
    pub fn poses(self, route: &Route) -> Option<Vec<[f64; 3]>> {
        let (frame, last) = (self.frame?, (route.end(), route.end_heading()));
        let corners = route.legs().map(|leg| (leg.from, Some(leg.direction))).chain([last]);
        let pose = |(cell, heading): (Cell, Option<_>)| {
            let [x, y] = Coords::Metres(frame).point_in(cell, self.rows);
            [x, y, heading.map_or(0.0, |heading| frame.yaw_of(heading))]
        };
        Some(corners.map(pose).collect())
    }
}
