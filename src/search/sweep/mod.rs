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

mod trace;
mod window;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::backend::Cpu;
use super::backend::vectors::{Backend, Job};
use super::general::{Rectangle, lower, sortable};
use super::scratch::tile_records::TileRecords;
use crate::array::array_of;
use crate::cost::Ticks;
use crate::field::costs::TileCosts;
use crate::grid::tiling::{self, Tiling};
use crate::model::{Model, NOISE, Stepwise, Trip};
use crate::room;
use crate::{Cell, Direction, work};
use trace::Tracer;
use window::{Block, SIDE, Window};

/// From one window to the next.
const STRIDE: usize = SIDE - 1;

/// The working memory.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    costs: Costs,
    queue: Queue,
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

    pub(super) fn counts_ticks(self) -> bool {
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

    /// Writes the cost of every cell that a route may end on.
    pub(super) fn field(&mut self, cpu: Cpu, task: Task, table: &mut TileRecords<TileCosts>) {
        cpu.run(Spread { sweep: self, task, goals: &[] });
        let (tiling, endings) = (task.model.grid.tiling(), task.endings());
        let limit = task.model.limit() * task.unit;
        // Rows of tiles are written in order, which is kinder to the cache than the heap's order.
        self.queue.touched.sort_unstable();
        table.reserve(tiling.tile_count().min(9 * self.queue.touched.len()));
        cpu.run_plain(
            #[inline(always)]
            || {
                let costs = &mut TileCosts::default();
                for &window in &self.queue.touched {
                    for corner in tile_corners(self.queue.area_of(window)) {
                        let (tile, _) = tiling.tile_and_bit(corner);
                        if table.get(tile).is_none() {
                            self.costs.read_tile(corner, &endings[..task.planes()], limit, costs);
                            if costs.0.iter().fold(false, |any, cost| any | cost.is_finite()) {
                                table.insert(tile, costs.clone());
                            }
                        }
                    }
                }
            },
        );
        task.stays().for_each(|end| lower(table, task.model, end.cell, end.cost));
    }

    fn begin(&mut self, task: Task, guide: &Guide) {
        let (Self { costs, queue, .. }, model) = (self, task.model);
        costs.clear(queue.touched.iter().map(|&window| queue.area_of(window)));
        costs.fit(model.grid.tiling(), task.planes());
        queue.reset(model.grid.tiling());
        let mut seed = |plane: usize, Trip { cell, cost, .. }: Trip| {
            if cost < costs.get(plane, cell) {
                costs.set(plane, cell, cost);
                let key = cost + guide.at(cell.row as f64, cell.col as f64);
                for first in windows_holding(cell) {
                    queue.push(first.row / STRIDE, first.col / STRIDE, key);
                }
            }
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
        let Sweep { costs, queue, window, .. } = sweep;
        let window = &mut **window.get_or_insert_with(Window::new);
        let mut goals = Vec::from_iter(goals.iter().map(|&goal| (queue.window_of(goal), goal)));
        goals.sort_unstable();
        let is_goal =
            |end: &Trip| goals.binary_search(&(queue.window_of(end.cell), end.cell)).is_ok();
        let mut least = task.stays().filter(is_goal).fold(f64::INFINITY, |c, end| c.min(end.cost));

        // The lower bound is rounded once, and a route's cost at every step.
        let slack = NOISE + (model.grid.rows() + model.grid.cols()) as f64 * f64::EPSILON;
        let limit = model.limit() * task.unit;
        while let Some((key, next)) = queue.pop()
            && key <= least.min(limit) + slack * least.min(limit).abs()
        {
            let area = queue.area_of(next);
            let planes = &mut window.costs[..task.planes()];
            let mut before = [[[0.0; SIDE]; 4]; 8];
            for (plane, block) in planes.iter_mut().enumerate() {
                costs.load(plane, area, block);
                before[plane] = edges(block);
            }
            window.settle(backend, task, area);
            work::count(task.planes(), 3000);
            let mut lowered = [[f64::INFINITY; SIDE]; 4];
            for (plane, block) in window.costs[..task.planes()].iter().enumerate() {
                costs.store(plane, area, block);
                let (after, before) = (edges(block), before[plane].as_flattened());
                let changes = after.as_flattened().iter().zip(before);
                for (least, (&after, &before)) in lowered.as_flattened_mut().iter_mut().zip(changes)
                {
                    *least = min(*least, if after < before { after } else { f64::INFINITY });
                }
            }
            queue.push_around(area.first, guide.added_to(lowered, area.first));

            let here = goals[goals.partition_point(|goal| goal.0 < next)..].iter();
            for &(_, goal) in here.take_while(|goal| goal.0 == next) {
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

/// The top left cells of the tiles that `area` overlaps.
#[inline(always)]
fn tile_corners(Rectangle { first, last }: Rectangle) -> impl Iterator<Item = Cell> {
    let lines = |first: usize, last| (first - first % tiling::SIDE..=last).step_by(tiling::SIDE);
    lines(first.row, last.row)
        .flat_map(move |row| lines(first.col, last.col).map(move |col| Cell::new(row, col)))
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

/// The windows that wait for a visit. They are numbered in reading order.
#[derive(Debug, Default)]
struct Queue {
    tiling: Tiling,
    /// The windows down and across.
    counts: [usize; 2],
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    /// For each window, whether it has been queued, and if it still is then under which key.
    keys: Vec<(bool, f64)>,
    touched: Vec<u32>,
}

impl Queue {
    fn reset(&mut self, tiling: Tiling) {
        self.touched.drain(..).for_each(|window| self.keys[window as usize].0 = false);
        self.heap.clear();
        self.tiling = tiling;
        self.counts = [tiling.rows, tiling.cols].map(|lines| (lines - 1).div_ceil(STRIDE).max(1));
        if self.keys.len() < self.counts[0] * self.counts[1] {
            self.keys = bytemuck::zeroed_vec(self.counts[0] * self.counts[1]);
        }
    }

    /// One of the windows that hold `cell`.
    fn window_of(&self, cell: Cell) -> u32 {
        let [down, across] = [cell.row, cell.col].map(|line| line.saturating_sub(1) / STRIDE);
        (down * self.counts[1] + across) as u32
    }

    #[inline(always)]
    fn area_of(&self, window: u32) -> Rectangle {
        let (down, across) = (window / self.counts[1] as u32, window % self.counts[1] as u32);
        area_from(Cell::new(down as usize * STRIDE, across as usize * STRIDE), self.tiling)
    }

    /// Does nothing for a window off the grid, or an infinite key.
    #[inline(always)]
    fn push(&mut self, down: usize, across: usize, key: f64) {
        if key < f64::INFINITY && down < self.counts[0] && across < self.counts[1] {
            let window = down * self.counts[1] + across;
            let (touched, least) = &mut self.keys[window];
            if !std::mem::replace(touched, true) {
                self.touched.push(window as u32);
            } else if *least <= key {
                return;
            }
            *least = key;
            self.heap.push(Reverse((sortable(key), window as u32)));
        }
    }

    /// Queues the neighbours of the window at `corner`, by the keys of the cells that they share.
    #[inline(always)]
    fn push_around(&mut self, corner: Cell, [top, bottom, left, right]: Edges) {
        let least = |keys: [f64; SIDE]| {
            let fours: [f64; 4] =
                array_of(|n| min(min(keys[n], keys[n + 4]), min(keys[n + 8], keys[n + 12])));
            min(min(fours[0], fours[2]), min(fours[1], fours[3]))
        };
        let keys = [
            [top[0], least(top), top[STRIDE]],
            [least(left), f64::INFINITY, least(right)],
            [bottom[0], least(bottom), bottom[STRIDE]],
        ];
        for (down, keys) in (corner.row / STRIDE..).zip(keys) {
            for (across, key) in (corner.col / STRIDE..).zip(keys) {
                self.push(down.wrapping_sub(1), across.wrapping_sub(1), key);
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(f64, u32)> {
        loop {
            let Reverse((key, window)) = self.heap.pop()?;
            let (_, least) = &mut self.keys[window as usize];
            if sortable(*least) == key {
                return Some((std::mem::replace(least, f64::INFINITY), window));
            }
        }
    }
}

/// The cost of every cell in every plane, in reading order.
#[derive(Debug, Default)]
struct Costs {
    rows: usize,
    cols: usize,
    planes: usize,
    /// Infinity is stored as 0, so that fresh memory needs no filling and a short query never
    /// touches most of it.
    bits: Vec<u64>,
}

const INFINITY: u64 = f64::INFINITY.to_bits();

impl Costs {
    /// Every cost is infinite before and after.
    fn fit(&mut self, Tiling { rows, cols, .. }: Tiling, planes: usize) {
        (self.rows, self.cols, self.planes) = (rows, cols, planes);
        if self.bits.len() < planes * rows * cols {
            self.bits = room::zeroed(planes * rows * cols);
        }
    }

    #[inline(always)]
    fn place(&self, plane: usize, cell: Cell) -> usize {
        (plane * self.rows + cell.row) * self.cols + cell.col
    }

    #[inline(always)]
    fn get(&self, plane: usize, cell: Cell) -> f64 {
        f64::from_bits(self.bits[self.place(plane, cell)] ^ INFINITY)
    }

    fn set(&mut self, plane: usize, cell: Cell, cost: f64) {
        let place = self.place(plane, cell);
        self.bits[place] = cost.to_bits() ^ INFINITY;
    }

    fn clear(&mut self, areas: impl ExactSizeIterator<Item = Rectangle>) {
        // Clearing in order is so much quicker that it pays from a quarter of the cells on.
        if 4 * areas.len() * STRIDE * STRIDE > self.rows * self.cols {
            return self.bits[..self.planes * self.rows * self.cols].fill(0);
        }
        for area in areas {
            (0..self.planes).for_each(|plane| self.store(plane, area, &Block::WALLS));
        }
    }

    #[inline(always)]
    fn load(&self, plane: usize, area: Rectangle, block: &mut Block) {
        let lines = &self.bits[self.place(plane, area.first)..];
        read_area::<_, SIDE>(lines, self.cols, area, &mut block.0, f64::INFINITY, |bits| {
            f64::from_bits(bits ^ INFINITY)
        });
    }

    #[inline(always)]
    fn store(&mut self, plane: usize, area: Rectangle, Block(block): &Block) {
        let (place, [height, width]) = (self.place(plane, area.first), area.size());
        for (row, costs) in block.as_chunks::<SIDE>().0[..height].iter().enumerate() {
            let bits: [u64; SIDE] = array_of(|col| costs[col].to_bits() ^ INFINITY);
            let line = &mut self.bits[place + row * self.cols..];
            // A length that is known when compiling makes the copy a few vector moves.
            match width {
                SIDE => line[..SIDE].copy_from_slice(&bits),
                _ => line[..width].copy_from_slice(&bits[..width]),
            }
        }
    }

    /// The least cost of ending on each cell of a tile, up to a limit.
    #[inline(always)]
    fn read_tile(&self, first: Cell, endings: &[f64], limit: f64, costs: &mut TileCosts) {
        let last = |line: usize, lines: usize| (line + tiling::SIDE).min(lines) - 1;
        let last = Cell::new(last(first.row, self.rows), last(first.col, self.cols));
        for (plane, ending) in endings.iter().enumerate() {
            let ended = |bits| {
                let cost = f64::from_bits(bits ^ INFINITY) + ending;
                if cost <= limit { cost } else { f64::INFINITY }
            };
            let (lines, area) = (&self.bits[self.place(plane, first)..], Rectangle { first, last });
            let before = if plane > 0 { Some(costs.0) } else { None };
            read_area::<_, { tiling::SIDE }>(
                lines,
                self.cols,
                area,
                &mut costs.0,
                f64::INFINITY,
                ended,
            );
            if let Some(before) = &before {
                costs.0 = array_of(|cell| min(before[cell], costs.0[cell]));
            }
        }
    }
}

/// Copies `area` into a square of rows of `WIDTH`, and fills the rest of that with `outside`.
/// `lines` begins at the area's first cell, and its rows are `cols` apart.
#[inline(always)]
fn read_area<T: Copy, const WIDTH: usize>(
    lines: &[T],
    cols: usize,
    area: Rectangle,
    square: &mut [f64],
    outside: f64,
    convert: impl Fn(T) -> f64,
) {
    let ([height, width], rows) = (area.size(), square.as_chunks_mut::<WIDTH>().0);
    if [height, width] == [WIDTH; 2] {
        for (nth, row) in rows[..WIDTH].iter_mut().enumerate() {
            let line = &lines[nth * cols..][..WIDTH];
            *row = array_of(|col| convert(line[col]));
        }
        return;
    }
    rows.as_flattened_mut().fill(outside);
    for (nth, row) in rows[..height].iter_mut().enumerate() {
        row.iter_mut()
            .zip(&lines[nth * cols..][..width])
            .for_each(|(to, &from)| *to = convert(from));
    }
}
