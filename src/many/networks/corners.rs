//! The least distance with diagonals that cut no corner: the nodes are the corners of walls.
//!
//! A *corner* is an open cell that touches a wall diagonally, with both cells between them open. A
//! shortest route bends only at corners, or once between two of them. See Uras, Koenig and
//! Hernández, "Subgoal graphs for optimal pathfinding in eight-neighbor grids", 2013.

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter};
use crate::many::runs::{Axis, Ranks, Runs};
use crate::{Cell, Grid};

/// The steps' lengths. `DIAGONAL² = 2 STRAIGHT² - 1`, so no fraction of smaller numbers is nearer
/// to √2: sums compare as the true distances do, and tell how many steps of each kind they hold.
const STRAIGHT: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

const AXES: [Axis; 2] = [Axis::Rows, Axis::Columns];

pub(crate) struct Corners {
    grid: Grid,
    lines: [Lines; 2],
    /// By node.
    cells: Vec<Cell>,
}

/// The runs and the corners along one axis.
struct Lines {
    axis: Axis,
    runs: Runs,
    positions: Ranks,
    /// Each corner's position and node, line after line.
    corners: Vec<(u32, u32)>,
}

impl Lines {
    fn new(runs: Runs, axis: Axis, cells: &[Cell], meter: &mut Meter) -> Result<Self, Halt> {
        let mut positions = Ranks::new(runs.line_count() * runs.line_length(), meter)?;
        let position = |(line, place)| (line * runs.line_length() + place) as u32;
        let mut corners =
            Vec::from_iter(cells.iter().map(|&cell| position(axis.split(cell))).zip(0..));
        corners.sort_unstable();
        corners.iter().for_each(|&(position, _)| positions.push(position as usize));
        Ok(Self { axis, runs, positions, corners })
    }

    /// The steps from a cell to the last before a wall or a corner, and that corner's node.
    #[inline]
    fn look(&self, cell: Cell, sign: isize) -> (usize, Option<usize>) {
        let ((line, place), span) = (self.axis.split(cell), self.runs.spans[self.runs.of(cell)]);
        let position = line * self.runs.line_length() + place;
        let (room, next) = match position.checked_sub(1) {
            _ if sign > 0 => (span.last as usize - place, self.positions.through(position)),
            Some(before) => {
                (place - span.first as usize, self.positions.through(before).wrapping_sub(1))
            }
            None => return (0, None),
        };
        match self.corners.get(next).map(|&(at, node)| (position.abs_diff(at as usize), node)) {
            Some((steps, node)) if steps <= room => (steps - 1, Some(node as usize)),
            _ => (room, None),
        }
    }

    #[inline]
    fn node(&self, cell: Cell) -> Option<usize> {
        let (line, place) = self.axis.split(cell);
        let position = line * self.runs.line_length() + place;
        let &(at, node) = self.corners.get(self.positions.through(position).wrapping_sub(1))?;
        (at as usize == position).then_some(node as usize)
    }
}

impl Corners {
    pub(crate) fn new(grid: &Grid, meter: &mut Meter) -> Result<Self, Halt> {
        let rows = Runs::new(grid, AXES[0], meter)?;
        // A run has fewer than four corners on average, and each is listed along both axes too.
        meter.claim::<[(Cell, [[u32; 2]; 2]); 4]>(rows.spans.len())?;
        let (mut cells, mut row) = (Vec::new(), 0);
        // A corner lies above or below the end of a run, where its own run goes on.
        rows.for_each_touching(false, meter, |upper, lower| {
            while !rows.on_line(row).contains(&upper) {
                row += 1;
            }
            for (row, own, other) in [(row, upper, lower), (row + 1, lower, upper)] {
                let (own, other) = (rows.spans[own], rows.spans[other]);
                cells.extend(
                    (own.first < other.first).then(|| Cell::new(row, other.first as usize)),
                );
                cells.extend((other.last < own.last).then(|| Cell::new(row, other.last as usize)));
            }
        })?;
        meter.claim::<u8>(size_of_val(grid.tiles()))?;
        cells.sort_unstable();
        cells.dedup();
        let rows = Lines::new(rows, AXES[0], &cells, meter)?;
        let columns = Lines::new(Runs::new(grid, AXES[1], meter)?, AXES[1], &cells, meter)?;
        Ok(Self { grid: grid.clone(), lines: [rows, columns], cells })
    }

    /// One step to the right or left, and down or up.
    #[inline]
    fn diagonal_step(&self, Cell { row, col }: Cell, [right, down]: [isize; 2]) -> Option<Cell> {
        let next = Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        let passed = [next, Cell::new(row, next.col), Cell::new(next.row, col)];
        passed.iter().all(|&cell| self.grid.is_open(cell)).then_some(next)
    }

    /// Visits the corners that `from` reaches by every order of diagonal and straight steps, with
    /// no other corner on the way. It goes along each diagonal, and looks along both axes, never
    /// further than it saw from the cell before.
    fn scan(&self, from: Cell, visit: &mut impl FnMut(usize, u64)) {
        let mut look = |axis: usize, cell, sign, diagonal: u64, limit: usize| {
            let (free, corner) = self.lines[axis].look(cell, sign);
            if let Some(node) = corner.filter(|_| free < limit) {
                visit(node, diagonal + (free as u64 + 1) * STRAIGHT);
            }
            free.min(limit)
        };
        let seen = [0, 1].map(|axis| [-1, 1].map(|sign| look(axis, from, sign, 0, usize::MAX)));
        let ends = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|signs: [isize; 2]| {
            let mut limits = [0, 1].map(|axis| seen[axis][usize::from(signs[axis] > 0)]);
            let (mut cell, mut distance) = (from, 0);
            loop {
                (cell, distance) = (self.diagonal_step(cell, signs)?, distance + DIAGONAL);
                if let Some(node) = self.lines[0].node(cell) {
                    return Some((node, distance));
                }
                for axis in [0, 1] {
                    if limits[axis] > 0 {
                        limits[axis] = look(axis, cell, signs[axis], distance, limits[axis]);
                    }
                }
            }
        });
        ends.into_iter().flatten().for_each(|(node, distance)| visit(node, distance));
    }

    /// The distance of the route that goes diagonally and then straight, if that is clear.
    fn direct(&self, from: Cell, to: Cell) -> Option<u64> {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let signs = [to.col.cmp(&from.col) as isize, to.row.cmp(&from.row) as isize];
        let bend = (0..rows.min(cols)).try_fold(from, |cell, _| self.diagonal_step(cell, signs))?;
        let runs = &self.lines[usize::from(rows > cols)].runs;
        let distance = rows.min(cols) as u64 * DIAGONAL + rows.abs_diff(cols) as u64 * STRAIGHT;
        (runs.of(bend) == runs.of(to)).then_some(distance)
    }
}

impl Network for Corners {
    type Distance = u64;

    fn node_count(&self) -> usize {
        self.cells.len()
    }

    fn edges(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        self.scan(self.cells[node], &mut visit);
    }

    fn entrances(&self, cell: Cell, mut visit: impl FnMut(usize, u64)) {
        match self.lines[0].node(cell) {
            Some(node) => visit(node, 0),
            None => self.scan(cell, &mut visit),
        }
    }

    fn cost(&self, [a, b]: [Cell; 2], by_graph: impl FnOnce() -> Option<u64>) -> Option<Cost> {
        let distance = self.direct(a, b).or_else(by_graph)?;
        // Modulo STRAIGHT, the inverse of DIAGONAL is its negative.
        let diagonal = distance % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT;
        let straight = (distance - diagonal * DIAGONAL) / STRAIGHT;
        Some(Cost::STRAIGHT.times(straight) + Cost::DIAGONAL.times(diagonal))
    }

    fn memory(&self) -> usize {
        let of_axis = |lines: &Lines| {
            lines.runs.memory() + lines.positions.memory() + size_of_val(&lines.corners[..])
        };
        let own = size_of_val(self.grid.tiles()) + size_of_val(&self.cells[..]);
        own + self.lines.iter().map(of_axis).sum::<usize>()
    }
}
