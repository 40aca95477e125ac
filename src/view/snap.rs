//! The nearest place where a body fits, for every open cell where it does not.
//!
//! One breadth-first search from all such places answers for every cell, so a million ends cost no
//! more than one.

use std::collections::VecDeque;

use crate::room::{self, Room};
use crate::{Cell, Direction, Grid};

#[derive(Clone, Debug)]
pub(super) struct NearestPlaces {
    cols: usize,
    /// For each cell in reading order, the position of its place plus one, or 0 for none.
    places: Vec<u32>,
}

impl NearestPlaces {
    /// Counts straight steps over the open cells of `map` to those of `body_grid`. Of places that
    /// are equally near, the first in reading order wins.
    pub(super) fn find(map: &Grid, body_grid: &Grid) -> Self {
        let cols = map.cols();
        let position = |cell: Cell| cell.row * cols + cell.col;
        let mut places = room::zeroed(map.rows() * cols);
        let mut queue = VecDeque::new();
        let mut claim_neighbours = |cell: Cell, place: u32, queue: &mut VecDeque<_>| {
            for next in Direction::STRAIGHT.into_iter().filter_map(|way| cell.step(way, 1)) {
                if !body_grid.is_open(next) && map.is_open(next) && places[position(next)] == 0 {
                    places[position(next)] = place;
                    queue.with_room(1).push_back((position(next) as u32, place));
                }
            }
        };
        for cell in map.cells().filter(|&cell| body_grid.is_open(cell)) {
            claim_neighbours(cell, position(cell) as u32 + 1, &mut queue);
        }
        while let Some((position, place)) = queue.pop_front() {
            claim_neighbours(cell_at(position, cols), place, &mut queue);
        }
        Self { cols, places }
    }

    /// The place for a cell of the map that the body closes.
    pub(super) fn of(&self, cell: Cell) -> Option<Cell> {
        let position = self.places[cell.row * self.cols + cell.col].checked_sub(1)?;
        Some(cell_at(position, self.cols))
    }
}

fn cell_at(position: u32, cols: usize) -> Cell {
    Cell::new(position as usize / cols, position as usize % cols)
}
