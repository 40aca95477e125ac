//! Lays one map's walls over another, as Nav2's keep-out masks do.

use super::loaded::Map;
use super::options::{MapOptions, Unknown};
use crate::format::contest::OwnEnds;
use crate::format::error::ReadError;
use crate::{Cell, Frame, Grid};

/// Tools round a frame's numbers, so an overlap of less than this part of a cell is none.
const SLIVER: f64 = 1e-3;

impl MapOptions {
    /// The options to read a [keep-out mask](Map::keep_out) with. Its starts and goals are left
    /// out, and its unknown cells close nothing, as in Nav2.
    pub fn for_keep_out() -> Self {
        let (own_starts, own_goals) = (OwnEnds::Ignored, OwnEnds::Ignored);
        Self { unknown: Unknown::Open, own_starts, own_goals, ..Self::new() }
    }
}

impl Map {
    /// Closes every cell that a wall of `mask` overlaps. Two maps with [frames](Self::frame) may
    /// differ in size, origin, resolution and yaw.
    ///
    /// ```
    /// use dashgrid::format::{Map, MapOptions};
    ///
    /// let mut map = Map::read("#..\n".as_bytes())?;
    /// map.keep_out(&MapOptions::for_keep_out().read("0,0,1\n".as_bytes())?)?;
    /// assert_eq!(map.grid.to_string(), "#.#\n");
    /// # Ok::<(), dashgrid::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// Only one has a frame, or neither has and their sizes differ. The map is then unchanged.
    pub fn keep_out(&mut self, mask: &Self) -> Result<(), ReadError> {
        let size = |grid: &Grid| format!("{} high and {} wide", grid.rows(), grid.cols());
        let mismatch = |expected: &str, found: &str| {
            ReadError::malformed(format!("expected a keep-out mask {expected}, found one {found}"))
        };
        let walls = match (self.frame(), mask.frame()) {
            (Some(own), Some(other)) => overlapped((&self.grid, own), (&mask.grid, other)),
            (None, None) if self.grid.tiling() == mask.grid.tiling() => mask.grid.clone(),
            (None, None) => return Err(mismatch(&size(&self.grid), &size(&mask.grid))),
            (Some(_), None) => {
                return Err(mismatch("with a frame, as a ROS YAML gives", "without"));
            }
            (None, Some(_)) => return Err(mismatch("without a frame, as the map is", "with one")),
        };
        self.grid.add_walls(&walls);
        self.why_closed.add(Some(walls), "is closed by a keep-out mask");
        Ok(())
    }
}

/// A grid of the map's size, whose walls are the cells that a wall of the mask overlaps.
fn overlapped((map, frame): (&Grid, Frame), (mask, mask_frame): (&Grid, Frame)) -> Grid {
    let mut walls = Grid::new(map.rows(), map.cols()).expect("the map has this size");
    let inset = SLIVER * (frame.resolution() / mask_frame.resolution()).min(1.0);
    for row in 0..mask.rows() {
        let (up, mut col) = ((mask.rows() - 1 - row) as f64, 0);
        let next = |from, is_open| {
            (from..mask.cols()).find(|&col| mask.is_open(Cell::new(row, col)) == is_open)
        };
        // Each run of walls is a rectangle, in the map's cells right of and above its corner.
        while let Some(first) = next(col, false) {
            col = next(first, true).unwrap_or(mask.cols());
            let (left, right) = (first as f64 + inset, col as f64 - inset);
            let (bottom, top) = (up + inset, up + 1.0 - inset);
            let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
            close_under(&mut walls, corners.map(|corner| frame.to_grid(mask_frame.to_map(corner))));
        }
    }
    walls
}

/// Closes the cells that a convex shape overlaps, row by row.
fn close_under(grid: &mut Grid, corners: [[f64; 2]; 4]) {
    let (rows, cols) = (grid.rows(), grid.cols());
    if covered(corners.map(|[x, _]| x), cols).is_empty() {
        return;
    }
    for up in covered(corners.map(|[_, y]| y), rows) {
        // Within a row, the shape is widest at a corner or where a side leaves the row.
        let strip = [up as f64, up as f64 + 1.0];
        let inside = corners.into_iter().filter(|[_, y]| (strip[0]..=strip[1]).contains(y));
        let sides =
            (0..4).flat_map(|side| strip.map(|y| (corners[side], corners[(side + 1) % 4], y)));
        let crossings = sides
            .filter(|&([_, a], [_, b], y)| (a < y) != (b < y))
            .map(|([ax, ay], [bx, by], y)| ax + (bx - ax) * (y - ay) / (by - ay));
        for col in covered(inside.map(|[x, _]| x).chain(crossings), cols) {
            grid.set_open(Cell::new(rows - 1 - up, col), false).expect("the cell is on the grid");
        }
    }
}

/// Which of `count` cells along an axis lie between the least and the greatest of `places`.
fn covered(places: impl IntoIterator<Item = f64>, count: usize) -> std::ops::Range<usize> {
    let widen = |(low, high): (f64, f64), place: f64| (low.min(place), high.max(place));
    let (low, high) = places.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    low as usize..count.min(high.ceil() as usize)
}
