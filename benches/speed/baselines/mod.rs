//! The searches that dashgrid is measured against.
//!
//! The two written here keep their arrays between queries, reset only what they touched, stop as
//! soon as they see the goal, and have a loop of their own for k = 1.

mod astar;
mod bfs;
pub mod general;

pub use astar::AStar;
pub use bfs::Bfs;
use dashgrid::{Cell, Grid};

/// A wall, which compares as a cell that was reached before any other.
const WALL: u32 = 0;
const UNSEEN: u32 = u32::MAX;

/// A number for each cell, in rows, inside a border of walls. A reached cell has its moves plus 1.
#[derive(Clone)]
struct Flat {
    marks: Vec<u32>,
    width: usize,
}

impl Flat {
    fn new(grid: &Grid) -> Self {
        let width = grid.cols() + 1;
        let mut flat = Self { marks: vec![WALL; (grid.rows() + 2) * width], width };
        for row in 0..grid.rows() {
            for cell in (0..grid.cols()).map(|col| Cell::new(row, col)) {
                let at = flat.index(cell);
                flat.marks[at] = if grid.is_open(cell) { UNSEEN } else { WALL };
            }
        }
        flat
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col
    }
}
