//! Least costs over weights, by sweeping windows of the grid with vectors.
//!
//! A queue of cells cannot use vectors, and sweeping the whole grid (Zhao, 2005) repeats itself for
//! every bend of a route. So, as in the heap-cell method (Chacon and Vladimirsky, 2012), a heap
//! orders *windows* of 16×16 cells and each is swept until its costs are least. Windows overlap by
//! one line, so every step lies inside one of them:
//!
//! ```text
//! a a a + b b b      A window that lowers a cost on a shared line queues its neighbour, under
//! a a a + b b b      the least such cost plus a lower bound on the way to the goals.
//! + + + + + + +
//! c c c + d d d
//! ```
//!
//! The least cost in the heap is final, so every visit settles a cell of a shared line for good and
//! the time is linear on any map. Most windows take one or two visits. Adding floats is monotonic,
//! so the costs do not depend on the order of the work, and are the same on every processor.

mod costs;
mod trace;
mod window;

use super::backend::Cpu;
use super::backend::vectors::{Backend, Job};
use super::general::Rectangle;
use crate::array::array_of;
use crate::cost::Ticks;
use crate::field::table::{CostTable, WINDOW_STRIDE as STRIDE};
use crate::grid::tiling::Tiling;
use crate::model::{Model, NOISE, Stepwise, Trip};
use crate::{Cell, Direction, work};
use costs::Costs;
use trace::Tracer;
use window::{Block, SIDE, Window};

/// The working memory.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    costs: Costs,
    window: Option<Box<Window>>,
    tracer: Tracer,
}

/// What a sweep is asked.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    model: Model<'a>,
    /// If the heading matters, a cell has a cost for each direction of the step into it.
    headed: bool,
    /// The weight of a cell on a grid without weights.
    unit: f64,
}

impl<'a> Task<'a> {
    pub(super) fn new(model: Stepwise<'a>) -> Self {
        let model = model.model();
        Self { model, headed: !model.is_memoryless(), unit: 1.0 }
    }

    /// For plain steps and free turns, whose costs can be kept exact as [`Ticks`].
    pub(super) fn in_ticks(self) -> Self {
        Self { unit: Ticks::STRAIGHT as f64, ..self }
    }

    fn counts_ticks(self) -> bool {
        self.unit != 1.0
    }

    fn planes(self) -> usize {
        if self.headed { self.model.ways().len() } else { 1 }
    }

    #[inline(always)]
    fn plane_of(self, way: Direction) -> usize {
        way.octant() * self.planes() / 8
    }

    /// What ending costs after the step of each plane. Infinite if a route may not end so.
    fn endings(self) -> [f64; 8] {
        array_of(|plane| match self.model.ways().get(plane) {
            Some(&way) if self.headed => {
                let end = self.model.finish(&Trip { heading: Some(way), ..Trip::default() });
                end.map_or(f64::INFINITY, |end| end.cost)
            }
            _ => 0.0,
        })
    }

    /// The routes of no moves that are within the limit.
    fn stays(self) -> impl Iterator<Item = Trip> {
        let ends = self.model.beginnings().filter_map(move |trip| self.model.finish(&trip));
        ends.filter(move |end| end.cost <= self.model.limit())
    }
}

impl Sweep {
    pub(super) fn cost(&mut self, cpu: Cpu, task: Task) -> Option<f64> {
        let goals = task.model.query.goals();
        let least = cpu.run(Spread { sweep: self, task, goals });
        (least < f64::INFINITY && least <= task.model.limit()).then_some(least)
    }

    /// The cost and the corners of the best route.
    pub(super) fn route(&mut self, cpu: Cpu, task: Task) -> Option<(f64, Vec<Cell>)> {
        let least = self.cost(cpu, task)?;
        let window = &mut **self.window.get_or_insert_with(Window::new);
        Some((least, self.tracer.corners((cpu, window), task, &self.costs, least)))
    }

    /// The cost of every cell that a route may end on.
    pub(super) fn field(&mut self, cpu: Cpu, task: Task) -> CostTable {
        cpu.run(Spread { sweep: self, task, goals: &[] });
        if task.headed {
            self.costs.merge_planes(task.endings());
        }
        task.stays().for_each(|end| self.costs.seed(0, end.cell, end.cost * task.unit, 0.0));
        let mut table = self.costs.take(task.model.grid.tiling());
        (table.in_ticks, table.limit) =
            (task.counts_ticks(), table.limit.min(task.model.limit() * task.unit));
        table
    }

    fn begin(&mut self, task: Task, guide: &Guide) {
        let model = task.model;
        self.costs.reset(model.grid.tiling(), task.planes());
        let mut seed = |plane: usize, Trip { cell, cost, .. }: Trip| {
            self.costs.seed(plane, cell, cost, cost + guide.at(cell.row as f64, cell.col as f64));
        };
        for trip in model.beginnings() {
            match task.headed {
                true => (model.ways().iter().enumerate())
                    .filter_map(|(plane, &way)| Some((plane, model.step(&trip, way)?)))
                    .for_each(|(plane, next)| seed(plane, next)),
                false => seed(0, trip),
            }
        }
    }
}

/// Spreads the costs until those of the goals are least, and gives the least. Without goals it
/// goes on to the limit.
struct Spread<'a> {
    sweep: &'a mut Sweep,
    task: Task<'a>,
    goals: &'a [Cell],
}

impl Job for Spread<'_> {
    type Output = f64;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> f64 {
        let Self { sweep, task: task @ Task { model, .. }, goals } = self;
        let (guide, endings) = (Guide::new(model, goals), task.endings());
        sweep.begin(task, &guide);
        let Sweep { costs, window, .. } = sweep;
        let window = &mut **window.get_or_insert_with(Window::new);
        let in_window = |cell| (windows_holding(cell).next(), cell);
        let mut goals = Vec::from_iter(goals.iter().copied().map(in_window));
        goals.sort_unstable();
        let is_goal = |end: &Trip| goals.binary_search(&in_window(end.cell)).is_ok();
        let mut least = task.stays().filter(is_goal).fold(f64::INFINITY, |c, end| c.min(end.cost));

        // The lower bound is rounded once, and a route's cost at every step.
        let slack = NOISE + (model.grid.rows() + model.grid.cols()) as f64 * f64::EPSILON;
        let limit = model.limit() * task.unit;
        while let Some((key, first)) = costs.pop()
            && key <= least.min(limit) + slack * least.min(limit).abs()
        {
            let planes = &mut window.costs[..task.planes()];
            costs.load(first, planes);
            let mut before = [[[0.0; SIDE]; 4]; 8];
            planes.iter().zip(&mut before).for_each(|(block, before)| *before = edges(block));
            window.settle(backend, task, area_from(first, model.grid.tiling()));
            work::count(task.planes(), 1500);
            let mut lowered = [[f64::INFINITY; SIDE]; 4];
            for (plane, block) in window.costs[..task.planes()].iter().enumerate() {
                let (after, before) = (edges(block), before[plane].as_flattened());
                let changes = after.as_flattened().iter().zip(before);
                for (least, (&after, &before)) in lowered.as_flattened_mut().iter_mut().zip(changes)
                {
                    *least = min(*least, if after < before { after } else { f64::INFINITY });
                }
            }
            costs.store(first, &window.costs[..task.planes()], guide.added_to(lowered, first));

            let here = goals[goals.partition_point(|goal| goal.0 < Some(first))..].iter();
            for &(_, goal) in here.take_while(|goal| goal.0 == Some(first)) {
                let ends = (0..task.planes()).map(|plane| costs.get(plane, goal) + endings[plane]);
                least = ends.fold(least, min);
            }
        }
        least
    }
}

/// One instruction, which `f64::min` is not. Nothing here is NaN.
#[inline(always)]
fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Something for each cell along the top, bottom, left and right of a window.
type Edges = [[f64; SIDE]; 4];

#[inline(always)]
fn edges(Block(block): &Block) -> Edges {
    let (rows, _) = block.as_chunks::<SIDE>();
    [rows[0], rows[STRIDE], array_of(|row| rows[row][0]), array_of(|row| rows[row][STRIDE])]
}

/// The first cells of the one, two or four windows that hold `cell`.
fn windows_holding(cell: Cell) -> impl Iterator<Item = Cell> {
    let lines = |line: usize| (line.saturating_sub(1) / STRIDE..=line / STRIDE).map(|n| n * STRIDE);
    lines(cell.row).flat_map(move |row| lines(cell.col).map(move |col| Cell::new(row, col)))
}

/// The cells of the window at `first` that are on the grid.
#[inline(always)]
fn area_from(first: Cell, Tiling { rows, cols, .. }: Tiling) -> Rectangle {
    let last = Cell::new((first.row + STRIDE).min(rows - 1), (first.col + STRIDE).min(cols - 1));
    Rectangle { first, last }
}

/// A lower bound on the cost from a cell to the goals.
struct Guide {
    /// The first and the last row of the goals, then their columns.
    spans: [[f64; 2]; 2],
    /// The least cost of a straight step, and what a diagonal one adds. Both are 0 without goals.
    straight: f64,
    slant: f64,
}

impl Guide {
    fn new(model: Model, goals: &[Cell]) -> Self {
        let Some(Rectangle { first, last }) = Rectangle::around(goals) else {
            return Self { spans: [[0.0; 2]; 2], straight: 0.0, slant: 0.0 };
        };
        let spans =
            [[first.row, last.row], [first.col, last.col]].map(|span| span.map(|n| n as f64));
        let straight = model.lightest();
        Self { spans, straight, slant: (model.length_across(1, 1) - 1.0) * straight }
    }

    #[inline(always)]
    fn at(&self, row: f64, col: f64) -> f64 {
        let gap = |line: f64, [first, last]: [f64; 2]| -min(min(line - first, last - line), 0.0);
        let (rows, cols) = (gap(row, self.spans[0]), gap(col, self.spans[1]));
        let shorter = min(rows, cols);
        (rows + cols - shorter) * self.straight + shorter * self.slant
    }

    #[inline(always)]
    fn added_to(&self, [top, bottom, left, right]: Edges, corner: Cell) -> Edges {
        let (row, col, far) = (corner.row as f64, corner.col as f64, STRIDE as f64);
        [
            array_of(|n| top[n] + self.at(row, col + n as f64)),
            array_of(|n| bottom[n] + self.at(row + far, col + n as f64)),
            array_of(|n| left[n] + self.at(row + n as f64, col)),
            array_of(|n| right[n] + self.at(row + n as f64, col + far)),
        ]
    }
}

/// Copies so many rows and columns into a window, and fills the rest of it with infinity. The rows
/// of `lines` are `apart`.
#[inline(always)]
fn read_area(
    lines: &[f64],
    apart: usize,
    [height, width]: [usize; 2],
    to: &mut [f64; SIDE * SIDE],
) {
    let rows = to.as_chunks_mut::<SIDE>().0;
    // A length that is known when compiling makes the copy a few vector moves.
    if [height, width] == [SIDE; 2] {
        for (nth, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&lines[nth * apart..][..SIDE]);
        }
        return;
    }
    rows.as_flattened_mut().fill(f64::INFINITY);
    for (nth, row) in rows[..height].iter_mut().enumerate() {
        row[..width].copy_from_slice(&lines[nth * apart..][..width]);
    }
}
