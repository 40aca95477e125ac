//! The connected components of a grid, by union-find on its spans.

use std::fmt;
use std::ops::ControlFlow;

use super::meter::{Halt, Meter};
use super::spans::{Axis, Extent, Spans};
use crate::{Cell, Diagonals, Grid, room};

/// The parts of a grid that routes can join, as the grid was when they were found.
///
/// Only [`Diagonals::CutBoth`] changes them: any other diagonal step can be made as two straight
/// ones. Finding them takes linear time, two bits for each cell, and 12 bytes for each stretch of
/// open cells along a row.
///
/// ```
/// use dashgrid::{Cell, Components, Diagonals, Grid};
///
/// let grid: Grid = ".#\n#.".parse()?;
/// let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
/// let apart = Components::new(&grid, Diagonals::Off);
/// assert_eq!((apart.label(a), apart.label(b), apart.count()), (Some(0), Some(1), 2));
/// assert!(Components::new(&grid, Diagonals::CutBoth).are_joined(a, b));
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
pub struct Components {
    spans: Spans,
    /// By span.
    labels: Vec<u32>,
    count: usize,
}

impl Components {
    /// The components of `grid` for moves with or without diagonals.
    pub fn new(grid: &Grid, diagonals: Diagonals) -> Self {
        let mut go_on = |_| ControlFlow::Continue(());
        Self::build(grid, diagonals, &mut Meter::new(usize::MAX, u64::MAX, &mut go_on))
            .unwrap_or_else(|_| room::fail())
    }

    pub(super) fn build(
        grid: &Grid,
        diagonals: Diagonals,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let spans = Spans::new(grid, Axis::Rows, meter)?;
        meter.claim::<u32>(spans.extents.len())?;
        // A span's parent is never after it, so each tree's root is its first span.
        let mut parents = Vec::from_iter(0..spans.extents.len() as u32);
        spans.for_each_touching(diagonals == Diagonals::CutBoth, meter, |upper, lower| {
            let (a, b) = (root(&mut parents, upper), root(&mut parents, lower));
            parents[a.max(b)] = a.min(b) as u32;
        })?;

        let (mut labels, mut count) = (parents, 0);
        for span in 0..labels.len() {
            let parent = labels[span] as usize;
            labels[span] = if parent == span { count as u32 } else { labels[parent] };
            count += usize::from(parent == span);
        }
        Ok(Self { spans, labels, count })
    }

    /// The number of components.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The component of `cell`, or `None` for a wall or a cell off the grid. Components are numbered
    /// from 0, in the reading order of their first cells.
    pub fn label(&self, cell: Cell) -> Option<u32> {
        self.spans.find(cell).map(|span| self.labels[span])
    }

    /// Whether both cells are open and a route joins them.
    pub fn are_joined(&self, a: Cell, b: Cell) -> bool {
        self.label(a).is_some_and(|label| self.label(b) == Some(label))
    }

    /// Fills `labels` with whole rows from `first_row` on. Walls, and rows past the last, get -1.
    ///
    /// # Panics
    /// If the length of `labels` is not a multiple of the grid's columns.
    pub fn copy_rows(&self, first_row: usize, labels: &mut [i32]) {
        let cols = self.spans.line_length();
        assert!(labels.len().is_multiple_of(cols), "the slice must hold whole rows");
        labels.fill(-1);
        for (row, labels) in (first_row..self.spans.line_count()).zip(labels.chunks_mut(cols)) {
            for span in self.spans.on_line(row) {
                let Extent { first, last } = self.spans.extents[span];
                labels[first as usize..=last as usize].fill(self.labels[span] as i32);
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.spans.memory() + size_of_val(&self.labels[..])
    }
}

/// Halves the path to the root on the way.
fn root(parents: &mut [u32], mut span: usize) -> usize {
    while parents[span] as usize != span {
        parents[span] = parents[parents[span] as usize];
        span = parents[span] as usize;
    }
    span
}

impl fmt::Debug for Components {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Components").field("count", &self.count).finish_non_exhaustive()
    }
}
