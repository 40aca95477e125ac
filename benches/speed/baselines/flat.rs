//! A grid as one array, in rows, inside a border of walls.

use dashgrid::{Cell, Grid};

/// A wall, which compares as a cell that was reached before any other.
pub(crate) const WALL: u32 = 0;
pub(crate) const UNSEEN: u32 = u32::MAX;

/// Rows down and columns right, clockwise from the right.
pub(crate) const STRAIGHT: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub(crate) const DIAGONAL: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The lengths of a straight step and a diagonal one, in fixed point.
pub(crate) const ONE: u64 = 1 << 36;
pub(crate) const ROOT_TWO: u64 = (ONE as f64 * std::f64::consts::SQRT_2) as u64;

/// The distance over open ground with diagonals.
#[inline(always)]
pub(crate) fn octile(rows: u32, cols: u32) -> u64 {
    u64::from(rows.max(cols)) * ONE + u64::from(rows.min(cols)) * (ROOT_TWO - ONE)
}

pub(crate) struct Flat<T> {
    pub marks: Vec<T>,
    pub width: usize,
}

impl<T: Copy + Default> Flat<T> {
    /// Open cells get the mark `unseen`, and walls 0.
    pub(crate) fn new(grid: &Grid, unseen: T) -> Self {
        let width = grid.cols() + 2;
        let mut flat = Self { marks: vec![T::default(); (grid.rows() + 2) * width], width };
        for cell in open_cells(grid) {
            let at = flat.index(cell);
            flat.marks[at] = unseen;
        }
        flat
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }
}

pub(crate) fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| grid.is_open(cell))
}
