//! Moves of any length in four directions: the nodes are runs, joined where they cross.
//!
//! A route takes one move for each run that it uses. Equal runs that lie side by side cross the same
//! runs, so such a rectangle is one node. A run of one cell is of no use, and is none.

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter};
use crate::many::runs::{Axis, Runs, Span};
use crate::{Cell, Grid};

const AXES: [Axis; 2] = [Axis::Rows, Axis::Columns];
const NONE: u32 = u32::MAX;

pub(crate) struct Crossings {
    /// For each of the [`AXES`], the runs and the node of each.
    runs: [(Runs, Vec<u32>); 2],
    /// One run of each node.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    axis: Axis,
    line: u32,
    span: Span,
}

impl Crossings {
    pub(crate) fn new(grid: &Grid, meter: &mut Meter) -> Result<Self, Halt> {
        let mut nodes = Vec::new();
        let mut along = |axis| {
            let runs = Runs::new(grid, axis, meter)?;
            meter.claim::<(u32, Node)>(runs.spans.len())?;
            // At first this holds, for each run, an equal one beside it on the line before.
            let mut node_of = vec![NONE; runs.spans.len()];
            runs.for_each_touching(false, meter, |run, next| {
                if runs.spans[run] == runs.spans[next] {
                    node_of[next] = run as u32;
                }
            })?;
            for line in 0..runs.line_count() {
                for run in runs.on_line(line) {
                    let span = runs.spans[run];
                    if let Some(&node) = node_of.get(node_of[run] as usize) {
                        node_of[run] = node;
                    } else if span.first < span.last {
                        node_of[run] = nodes.len() as u32;
                        nodes.push(Node { axis, line: line as u32, span });
                    }
                }
            }
            Ok((runs, node_of))
        };
        Ok(Self { runs: [along(AXES[0])?, along(AXES[1])?], nodes })
    }

    #[inline]
    fn node(&self, axis: Axis, cell: Cell) -> Option<usize> {
        let (runs, node_of) = &self.runs[axis as usize];
        Some(node_of[runs.of(cell)]).filter(|&node| node != NONE).map(|node| node as usize)
    }
}

impl Network for Crossings {
    type Distance = u32;

    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn edges(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        let Node { axis, line, span } = self.nodes[node];
        let (across, mut previous) = (AXES[1 - axis as usize], None);
        for place in span.first..=span.last {
            let crossing = self.node(across, axis.cell(line as usize, place as usize));
            crossing.filter(|_| crossing != previous).inspect(|&node| visit(node, 1));
            previous = crossing;
        }
    }

    #[inline]
    fn entrances(&self, cell: Cell, mut visit: impl FnMut(usize, u64)) {
        AXES.into_iter().filter_map(|axis| self.node(axis, cell)).for_each(|node| visit(node, 0));
    }

    #[inline]
    fn cost(&self, [a, b]: [Cell; 2], by_graph: impl FnOnce() -> Option<u64>) -> Option<Cost> {
        let legs = u64::from(a.row != b.row) + u64::from(a.col != b.col);
        // Cells of one rectangle share a node, even where no run holds both.
        let moves = if legs == 0 { 0 } else { (by_graph()? + 1).max(legs) };
        Some(Cost::STRAIGHT.times(moves))
    }

    fn memory(&self) -> usize {
        let of_axis =
            |(runs, node_of): &(Runs, Vec<u32>)| runs.memory() + size_of_val(&node_of[..]);
        self.runs.iter().map(of_axis).sum::<usize>() + size_of_val(&self.nodes[..])
    }
}
