//! The least distance with diagonals: the nodes are the solver's subgoals, at the corners of walls.

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter};
use crate::search::AllSubgoals;
use crate::{Cell, Diagonals, Grid};

pub(crate) struct SubgoalGraph(AllSubgoals);

impl SubgoalGraph {
    pub(crate) fn new(grid: &Grid, diagonals: Diagonals, meter: &mut Meter) -> Result<Self, Halt> {
        let work = 50 * grid.tiles().len();
        meter.begin(0.02, work)?;
        meter.claim::<u8>(AllSubgoals::most_memory(grid, diagonals))?;
        meter.count(work, 1.0)?;
        Ok(Self(AllSubgoals::new(grid, diagonals)))
    }
}

impl Network for SubgoalGraph {
    type Distance = u64;

    fn node_count(&self) -> usize {
        self.0.cells.len()
    }

    fn edges(&self, node: usize, visit: impl FnMut(usize, u64)) {
        self.0.neighbours(self.0.cells[node], visit);
    }

    fn entrances(&self, cell: Cell, mut visit: impl FnMut(usize, u64)) {
        match self.0.number_of(cell) {
            Some(node) => visit(node, 0),
            None => self.0.neighbours(cell, visit),
        }
    }

    fn cost(&self, ends: [Cell; 2], by_graph: impl FnOnce() -> Option<u64>) -> Option<Cost> {
        self.0.distance(ends, by_graph)
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}
