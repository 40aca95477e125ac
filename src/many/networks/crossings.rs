//! Moves of any length in four directions: the nodes are spans, joined where they cross.
//!
//! A route takes one move for each span that it uses. Equal spans that lie side by side cross the same
//! spans, so such a rectangle is one node. A span of one cell is of no use, and is none.

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter};
use crate::many::spans::{Axis, Extent, Spans};
use crate::{Cell, Grid};

const AXES: [Axis; 2] = [Axis::Rows, Axis::Columns];
const NONE: u32 = u32::MAX;

pub(crate) struct Crossings {
    /// For each of the [`AXES`], the spans and the node of each.
    spans: [(Spans, Vec<u32>); 2],
    /// One span of each node.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    axis: Axis,
    line: u32,
    extent: Extent,
}

impl Crossings {
    pub(crate) fn new(grid: &Grid, meter: &mut Meter) -> Result<Self, Halt> {
        let mut nodes = Vec::new();
        let mut along = |axis| {
            let spans = Spans::new(grid, axis, meter)?;
            meter.claim::<(u32, Node)>(spans.extents.len())?;
            // At first this holds, for each span, an equal one beside it on the line before.
            let mut node_of = vec![NONE; spans.extents.len()];
            spans.for_each_touching(false, meter, |span, next| {
                if spans.extents[span] == spans.extents[next] {
                    node_of[next] = span as u32;
                }
            })?;
            for line in 0..spans.line_count() {
                for span in spans.on_line(line) {
                    let extent = spans.extents[span];
                    if let Some(&node) = node_of.get(node_of[span] as usize) {
                        node_of[span] = node;
                    } else if extent.first < extent.last {
                        node_of[span] = nodes.len() as u32;
                        nodes.push(Node { axis, line: line as u32, extent });
                    }
                }
            }
            Ok((spans, node_of))
        };
        Ok(Self { spans: [along(AXES[0])?, along(AXES[1])?], nodes })
    }

    #[inline]
    fn node(&self, axis: Axis, cell: Cell) -> Option<usize> {
        let (spans, node_of) = &self.spans[axis as usize];
        Some(node_of[spans.of(cell)]).filter(|&node| node != NONE).map(|node| node as usize)
    }
}

impl Network for Crossings {
    type Distance = u32;

    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn edges(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        let Node { axis, line, extent } = self.nodes[node];
        let (across, mut previous) = (AXES[1 - axis as usize], None);
        for place in extent.first..=extent.last {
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
        // Cells of one rectangle share a node, even where no span holds both.
        let moves = if legs == 0 { 0 } else { (by_graph()? + 1).max(legs) };
        Some(Cost::STRAIGHT.times(moves))
    }

    fn memory(&self) -> usize {
        let of_axis =
            |(spans, node_of): &(Spans, Vec<u32>)| spans.memory() + size_of_val(&node_of[..]);
        self.spans.iter().map(of_axis).sum::<usize>() + size_of_val(&self.nodes[..])
    }
}
