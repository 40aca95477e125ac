//! How far each cell's centre is from the nearest wall's square, or from the edge.
//!
//! This is the distance transform of Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled
//! Functions" (2012), a row at a time. Each column gives the gap up or down to its nearest wall.
//! A wall in another column is nearest at one of its sides, so each line between two columns gives
//! a parabola, and the lowest of them at a cell is its squared distance. Lengths are counted in half
//! cells, which makes them whole numbers.

use super::{Cell, Grid, GridError, is_weight};
use crate::room::{Room, zeroed};

/// A price for passing near a wall, so that routes keep off the walls where there is room.
///
/// ```
/// use dashgrid::{Cell, Clearance, Grid};
///
/// let hall = Grid::new(5, 9)?.with_clearance(Clearance::new(2.0, 5.0)?, 0.0)?;
/// assert_eq!([0, 1, 2].map(|row| hall.weight(Cell::new(row, 4))), [4.0, 2.0, 1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    distance: f64,
    weight: f64,
}

/// Why numbers do not make a [`Clearance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClearanceError {
    /// The distance is negative, infinite or NaN.
    #[error("the clearance must be a number from 0")]
    Distance,
    /// The weight is not one that a cell can have.
    #[error("the weight must be from {} to {}", Grid::MIN_WEIGHT, Grid::MAX_WEIGHT)]
    Weight,
}

impl Clearance {
    /// The weight for users who give only a distance.
    pub const DEFAULT_WEIGHT: f64 = 5.0;

    /// A factor that falls evenly from `weight` at a wall to 1 at `distance` cells from it.
    ///
    /// # Errors
    /// Each [`ClearanceError`].
    pub fn new(distance: f64, weight: f64) -> Result<Self, ClearanceError> {
        if !(0.0..f64::INFINITY).contains(&distance) {
            Err(ClearanceError::Distance)
        } else if !is_weight(weight) {
            Err(ClearanceError::Weight)
        } else {
            Ok(Self { distance, weight })
        }
    }
}

impl Grid {
    /// A copy in which each open cell's weight is multiplied by the factor of `clearance` for a
    /// round body of `radius` cells on it. This closes nothing: [`for_body`](Self::for_body) does,
    /// and comes second. The time is linear in the cells.
    ///
    /// # Errors
    /// [`GridError::BadWeight`], if a product is out of range.
    pub fn with_clearance(&self, clearance: Clearance, radius: f64) -> Result<Self, GridError> {
        let (cells, mut weights) = (self.rows() * self.cols(), Vec::new());
        match self.weights() {
            Some(own) => weights.with_room(cells).extend_from_slice(own),
            None => weights.with_room(cells).resize(cells, 1.0),
        }
        self.for_each_near_wall(radius + clearance.distance, |cell, distance| {
            let nearness = 1.0 - (distance - radius).max(0.0) / clearance.distance;
            // Without a distance that is NaN, which `max` drops.
            let factor = 1.0 + (clearance.weight - 1.0) * nearness.max(0.0);
            weights[cell.row * self.cols() + cell.col] *= factor;
        });
        self.clone().with_weights(weights)
    }

    /// Gives `visit` each open cell that is less than `reach` from a wall, with its distance.
    pub(super) fn for_each_near_wall(&self, reach: f64, mut visit: impl FnMut(Cell, f64)) {
        let (rows, cols) = (self.rows(), self.cols());
        let limit = (4.0 * reach * reach).ceil() as i64;
        // For each column, the row after its last wall, and the row of its next.
        let (mut above, mut below) = (zeroed::<usize>(cols), zeroed::<usize>(cols));
        let (mut gaps, mut envelope) = (zeroed::<i64>(cols), Envelope::default());
        for row in 0..rows {
            for (col, gap) in gaps.iter_mut().enumerate() {
                if below[col] < row || row == 0 {
                    let is_wall = |&row: &usize| !self.is_open(Cell::new(row, col));
                    (above[col], below[col]) = (row, (row..rows).find(is_wall).unwrap_or(rows));
                }
                let half_cells = 2 * (below[col] - row).min(row + 1 - above[col]);
                *gap = (half_cells.saturating_sub(1) as i64).pow(2);
            }
            envelope.clear();
            for line in 0..=cols {
                let inner = (line > 0 && line < cols).then(|| gaps[line - 1].min(gaps[line]));
                let gap = inner.unwrap_or(0);
                if gap < limit {
                    envelope.add(2 * line as i64, gap);
                }
            }
            for (col, &gap) in gaps.iter().enumerate().filter(|&(_, &gap)| gap > 0) {
                let squared = gap.min(envelope.lowest_at(2 * col as i64 + 1));
                if squared < limit {
                    visit(Cell::new(row, col), (squared as f64).sqrt() / 2.0);
                }
            }
        }
    }
}

/// Those of the parabolas (x − centre)² + height that are somewhere the lowest, from the left.
#[derive(Default)]
struct Envelope {
    parabolas: Vec<(i64, i64)>,
    /// The one that was lowest at the last place asked about.
    current: usize,
}

impl Envelope {
    fn clear(&mut self) {
        self.parabolas.clear();
        self.current = 0;
    }

    /// Adds one whose centre is to the right of the others.
    fn add(&mut self, centre: i64, height: i64) {
        // Twice the x at which two of them cross, as a fraction.
        let crossing = |(a, a_height): (i64, i64), (b, b_height): (i64, i64)| {
            (i128::from(b * b + b_height - a * a - a_height), i128::from(b - a))
        };
        while let [.., first, last] = self.parabolas[..] {
            let [(p, q), (r, s)] = [crossing(first, last), crossing(last, (centre, height))];
            if p * s < r * q {
                break;
            }
            self.parabolas.pop();
        }
        self.parabolas.with_room(1).push((centre, height));
    }

    /// The least height at `x`, which is to the right of the last one asked about.
    fn lowest_at(&mut self, x: i64) -> i64 {
        let at = |nth: usize| {
            self.parabolas.get(nth).map(|(centre, height)| (x - centre).pow(2) + height)
        };
        let mut lowest = at(self.current).unwrap_or(i64::MAX);
        while let Some(next) = at(self.current + 1).filter(|&next| next <= lowest) {
            (self.current, lowest) = (self.current + 1, next);
        }
        lowest
    }
}
