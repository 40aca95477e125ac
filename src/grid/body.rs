//! A body that is larger than one cell, and the places where it fits.

use super::coords::TOLERANCE;
use super::{Cell, Directions, Grid};
use crate::room::{Room, zeroed};

/// The shape of what moves: a rectangle of cells, placed by its top left cell, that keeps a radius
/// clear around the centre of each. The default is a single cell.
///
/// ```
/// use dashgrid::{Body, Grid};
///
/// let grid: Grid = "..#\n...\n...".parse()?;
/// assert_eq!(grid.for_body(Body::new(2, 2)?).to_string(), ".##\n..#\n###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    rows: usize,
    cols: usize,
    radius: f64,
}

/// Why numbers do not make a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BodyError {
    /// It has no rows, or no columns.
    #[error("a body covers at least one row and one column")]
    Empty,
    /// The radius is negative or NaN.
    #[error("the radius must be a number from 0")]
    Radius,
}

impl Body {
    /// A single cell, which fits wherever the grid is open.
    pub const CELL: Self = Self { rows: 1, cols: 1, radius: 0.0 };

    /// A body that covers `rows` by `cols` cells.
    ///
    /// # Errors
    /// [`BodyError::Empty`].
    pub const fn new(rows: usize, cols: usize) -> Result<Self, BodyError> {
        if rows == 0 || cols == 0 {
            Err(BodyError::Empty)
        } else {
            Ok(Self { rows, cols, radius: 0.0 })
        }
    }

    /// Keeps `radius` cells clear of every wall's square and of the grid's edge. Touching is allowed,
    /// to within a millionth of a cell, so a radius of up to 0.5 closes nothing.
    ///
    /// # Errors
    /// [`BodyError::Radius`].
    pub fn with_radius(self, radius: f64) -> Result<Self, BodyError> {
        if radius >= 0.0 { Ok(Self { radius, ..self }) } else { Err(BodyError::Radius) }
    }

    /// The rows that it covers.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The columns that it covers.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// The radius, in cells.
    pub const fn radius(self) -> f64 {
        self.radius
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::CELL
    }
}

impl Grid {
    /// A copy whose open cells are the places where `body` fits. A route across it is a route for
    /// the body's top left cell. If the body is larger than a cell, the copy refuses
    /// [`Query::with_beside`](crate::Query::with_beside).
    ///
    /// A place has the greatest weight of the cells that the rectangle covers, and the exits that
    /// all of them have. The radius changes neither.
    ///
    /// The time is linear in the cells whatever the body, and with weights or exits also grows with
    /// the logarithm of its sides.
    #[must_use]
    pub fn for_body(&self, body: Body) -> Self {
        let is_large = body.radius > 0.5 || (body.rows, body.cols) != (1, 1);
        let mut places = self.clone().marked_for_body(is_large);
        if body.radius > 0.5 {
            self.for_each_near_wall(body.radius - TOLERANCE, |cell, _| {
                places.set_open(cell, false).expect("the cell is on the grid");
            });
        }
        if (body.rows, body.cols) == (1, 1) {
            return places;
        }
        places.erode(body.rows, body.cols);
        if let Some(barred) = self.barred() {
            for (place, barred) in self.under(body, barred, |a, b| a | b).into_iter().enumerate() {
                let cell = Cell::new(place / self.cols(), place % self.cols());
                places.set_exits(cell, Directions(!barred)).expect("the cell is on the grid");
            }
        }
        match self.weights().map(|weights| self.under(body, weights, f64::max)) {
            Some(weights) => places.with_weights(weights).expect("they are this grid's own"),
            None => places,
        }
    }

    /// Whether this came from [`for_body`](Self::for_body), with a body that overhangs its cell.
    pub fn is_for_body(&self) -> bool {
        self.terrain.is_for_body
    }

    /// Gives a grid that was stored the [mark](Self::is_for_body) that it had. No mark is taken off.
    #[must_use]
    pub fn marked_for_body(mut self, is_for_body: bool) -> Self {
        self.terrain.is_for_body |= is_for_body;
        self
    }

    /// For each place of `body`, what `combine` makes of the `values` of the cells that it covers.
    fn under<T: Copy>(&self, body: Body, values: &[T], combine: impl Fn(T, T) -> T) -> Vec<T> {
        // Each pass doubles the stretch that a value stands for. Overlap does no harm.
        let spread = |values: &mut [T], side: usize, step: usize| {
            let (side, mut covered) = (side.min(values.len() / step), 1);
            while covered < side {
                let shift = covered.min(side - covered);
                for place in 0..values.len() - shift * step {
                    values[place] = combine(values[place], values[place + shift * step]);
                }
                covered += shift;
            }
        };
        let mut combined = Vec::new();
        combined.with_room(values.len()).extend_from_slice(values);
        combined.chunks_mut(self.cols()).for_each(|row| spread(row, body.cols, 1));
        spread(&mut combined, body.rows, self.cols());
        combined
    }

    /// Closes every cell that is not the top left of `height` by `width` open cells.
    fn erode(&mut self, height: usize, width: usize) {
        // For each column, how many rows from this one down are open for the whole width.
        let mut wide_rows = zeroed::<u32>(self.cols());
        for row in (0..self.rows()).rev() {
            let mut open_cols = 0;
            for (col, wide_rows) in wide_rows.iter_mut().enumerate().rev() {
                let (tile, bit) = self.tiling.locate(Cell::new(row, col));
                open_cols = if (self.tiles[tile] & bit).is_empty() { 0 } else { open_cols + 1 };
                *wide_rows = if open_cols >= width { *wide_rows + 1 } else { 0 };
                if (*wide_rows as usize) < height {
                    self.tiles_mut()[tile] &= !bit;
                }
            }
        }
    }
}
