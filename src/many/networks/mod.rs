//! Small graphs that keep a grid's costs, one for each way of moving that has labels.

mod crossings;
mod forks;
mod subgoals;

use super::hubs::Distance;
use crate::Cell;
use crate::cost::Cost;
pub(super) use crossings::Crossings;
pub(super) use forks::Forks;
pub(super) use subgoals::SubgoalGraph;

/// A graph that stands for a grid. Between two open cells, some best route either is *direct*, or
/// runs from an *entrance* of one cell through the graph to an entrance of the other.
pub(crate) trait Network: Send + Sync + 'static {
    type Distance: Distance;

    fn node_count(&self) -> usize;

    /// Visits the neighbours of a node, with the distance to each.
    fn edges(&self, node: usize, visit: impl FnMut(usize, u64));

    /// Visits the entrances of an open cell, with the distance to each.
    fn entrances(&self, cell: Cell, visit: impl FnMut(usize, u64));

    /// The cost between two open cells. `by_graph` finds the least distance through the graph.
    fn cost(&self, ends: [Cell; 2], by_graph: impl FnOnce() -> Option<u64>) -> Option<Cost>;

    /// The bytes held.
    fn memory(&self) -> usize;
}
