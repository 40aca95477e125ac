//! The answers of a batch or a matrix.

/// Costs in rows: a row for each point of a matrix, or a row of one cost for each pair of a batch.
///
/// Under the rule of fewest moves, a cost is the number of moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) values: Vec<f64>,
}

impl Costs {
    /// The most costs in a matrix: 2²⁸, which take 2 GiB.
    pub const MAX_MATRIX: usize = 1 << 28;
    /// What [`as_slice`](Self::as_slice) holds where there is no route.
    pub const NO_ROUTE: f64 = -1.0;

    /// The number of points, or of pairs.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of targets, or 1.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// One cost, or `None` if there is no route.
    ///
    /// # Panics
    /// If there is no such row or column.
    pub fn get(&self, row: usize, col: usize) -> Option<f64> {
        assert!(row < self.rows && col < self.cols, "there is no cost at ({row}, {col})");
        found(self.values[row * self.cols + col])
    }

    /// Every cost, row after row, with `None` where there is no route.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<f64>> + '_ {
        self.values.iter().copied().map(found)
    }

    /// Every cost, row after row, with -1 where there is no route.
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// The same numbers as [`as_slice`](Self::as_slice), without a copy.
    pub fn into_vec(self) -> Vec<f64> {
        self.values
    }
}

fn found(value: f64) -> Option<f64> {
    (value != Costs::NO_ROUTE).then_some(value)
}
