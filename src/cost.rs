//! Distances and prices in fixed point, so that they add and compare alike on every processor.

use std::ops::{Add, Sub};

use crate::{Cell, Direction, TurnCost};

/// A sum of steps and turns, in units of 2⁻⁶⁴ of a 2,000th of a cell.
///
/// Of the steps only the diagonal one is rounded, so two lengths compare as the true ones do unless
/// they differ by over 2²⁶ diagonal steps. The dearest route of the largest grid costs under
/// 2¹²⁷.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub u128);

impl Cost {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const MAX: Self = Self(u128::MAX);
    pub(crate) const STRAIGHT: Self = Self(2000 << 64);
    /// √2 straight steps.
    pub(crate) const DIAGONAL: Self = Self(52_175_271_301_331_128_849_398);

    #[inline]
    pub(crate) fn of_steps(way: Direction, steps: usize) -> Self {
        (if way.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT }).times(steps as u64)
    }

    /// The distance along straight lines between cells.
    pub(crate) fn of_lines(cells: &[Cell]) -> Self {
        let (straight, diagonal) = cells.windows(2).fold((0, 0), |(straight, diagonal), line| {
            let (rows, cols) =
                (line[0].row.abs_diff(line[1].row), line[0].col.abs_diff(line[1].col));
            (straight + rows.abs_diff(cols) as u64, diagonal + rows.min(cols) as u64)
        });
        Self::STRAIGHT.times(straight) + Self::DIAGONAL.times(diagonal)
    }

    /// `degrees` is a multiple of 45.
    pub(crate) fn of_turn(price: TurnCost, degrees: u64) -> Self {
        // A price such as 0.3 m over 0.05 m misses its decimal by a last bit. That would part the
        // states of equal cost, which the searches take together.
        let thousandths = price.cells() * 1e3;
        let whole = (thousandths + 0.5) as u64;
        let eighth = match (thousandths - whole as f64).abs() <= 4.0 * f64::EPSILON * thousandths {
            true => u128::from(whole) << 64,
            false => (thousandths * 2_f64.powi(64)) as u128,
        };
        Self(eighth).times(degrees / 45)
    }

    /// The highest cost that keeps within a limit in cells, which is not negative.
    pub(crate) fn within(cells: f64) -> Self {
        /// A limit that was converted from metres can fall just short of what was meant.
        const TOLERANCE: f64 = 1e-9;
        Self(((cells + TOLERANCE) * (1.0 + 2.0 * f64::EPSILON) * Self::STRAIGHT.0 as f64) as u128)
    }

    #[inline]
    pub(crate) const fn times(self, count: u64) -> Self {
        Self(self.0 * count as u128)
    }

    /// The straight steps that fit into it, up to 2³² − 1.
    #[inline]
    pub(crate) fn whole_steps(self) -> u32 {
        ((self.0 >> 64) as u64 / (Self::STRAIGHT.0 >> 64) as u64).try_into().unwrap_or(u32::MAX)
    }

    #[inline]
    pub(crate) fn cells(self) -> f64 {
        // Two halves that fit a signed word convert several times quicker than the whole.
        let (whole, fraction) = ((self.0 >> 64) as i64, (self.0 as u64 >> 1).cast_signed());
        (whole as f64 + fraction as f64 / 2_f64.powi(63)) / 2000.0
    }
}

/// Plain lengths as whole numbers that an `f64` holds exactly, so that vectors can add them.
///
/// The two steps are a convergent of √2. So sums compare as the true lengths do, and give back
/// their counts of steps, on routes shorter than [`Ticks::STRAIGHT`] cells.
pub(crate) struct Ticks;

impl Ticks {
    pub(crate) const STRAIGHT: u64 = 93_222_358;
    /// To the last bit, this is the `f64` product of a straight step and √2.
    const DIAGONAL: u64 = 131_836_323;

    /// What [`Cost::cells`] gives for the same steps.
    #[inline(always)]
    pub(crate) fn cells(ticks: f64) -> f64 {
        let (straight, diagonal) = (Self::STRAIGHT, Self::DIAGONAL);
        if ticks >= (straight * straight) as f64 {
            return ticks / straight as f64;
        }
        // The square of a diagonal step is one more than a multiple of a straight one.
        let ticks = (ticks as i64).cast_unsigned();
        let diagonals = ticks % straight * (diagonal - straight) % straight;
        let straights = (ticks - diagonals * diagonal) / straight;
        (Cost::STRAIGHT.times(straights) + Cost::DIAGONAL.times(diagonals)).cells()
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_give_back_the_cost_of_their_steps() {
        assert_eq!(Ticks::STRAIGHT as f64 * std::f64::consts::SQRT_2, Ticks::DIAGONAL as f64);
        let counts = [0, 1, 2, 985, 1393, 1_000_003, 30_000_000];
        for (straights, diagonals) in counts.into_iter().flat_map(|a| counts.map(|b| (a, b))) {
            let ticks = straights * Ticks::STRAIGHT + diagonals * Ticks::DIAGONAL;
            let cost = Cost::STRAIGHT.times(straights) + Cost::DIAGONAL.times(diagonals);
            assert_eq!(Ticks::cells(ticks as f64), cost.cells());
        }
    }
}
