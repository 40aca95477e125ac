//! Finds the route of least rotation among those of least cost, from the costs that a sweep left.
//!
//! A step is *tight* if it accounts for all the cost that it adds, and the routes of least cost are
//! those of tight steps. This goes back along them from the goals, by Dial's algorithm on the
//! rotation: a straight step adds none, so it runs on at once, and a turn waits in a bucket. On even
//! ground nearly every step ties, so it takes all the cells of a window together, as bits.

use std::collections::HashMap;

use super::window::{SIDE, Window};
use super::{Costs, STRIDE, Task, area_from, windows_holding};
use crate::array::array_of;
use crate::model::{Trip, rounding_of};
use crate::room::{self, Room};
use crate::search::backend::Cpu;
use crate::search::backend::vectors::{Backend, Job};
use crate::{Cell, Direction};

#[derive(Debug, Default)]
pub(super) struct Tracer {
    /// By a window's first cell, where its masks begin.
    windows: HashMap<Cell, usize>,
    /// For each direction, the cells that are done, and then those of [`Window::tight_steps`].
    masks: Vec<Mask>,
    /// By the eighths of a turn so far. No one turn is over four.
    buckets: [Vec<Entry>; 5],
    taken: Vec<Steps>,
}

/// The steps in one direction into some cells of a window. Unless these are goals, the route goes
/// on by the steps that were taken at `onward`.
#[derive(Clone, Copy, Debug)]
struct Steps {
    window: Cell,
    cells: Mask,
    way: Direction,
    onward: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Steps(Steps),
    Start(Cell, Option<usize>),
}

impl Tracer {
    /// Some goal has the cost `least`.
    pub(super) fn corners(
        &mut self,
        (cpu, window): (Cpu, &mut Window),
        task: Task,
        costs: &Costs,
        least: f64,
    ) -> Vec<Cell> {
        let Self { windows, masks, buckets, taken } = self;
        buckets.iter_mut().for_each(Vec::clear);
        windows.clear();
        masks.clear();
        taken.clear();
        let (model, endings) = (task.model, task.endings());
        let movement = &model.query.movement;
        let bucket = |turned: usize, degrees: u32| {
            (turned + if model.breaks_ties { degrees as usize / 45 } else { 0 }) % 5
        };
        let fits = |sum: f64, cost: f64, cell| sum <= cost + rounding_of(cost, model.weight(cell));
        let holding = |trip: Trip| windows_holding(trip.cell).map(move |window| (window, trip));
        let mut starts = Vec::from_iter(model.beginnings().flat_map(holding));
        starts.sort_by_key(|&(window, _)| window);
        let starts_in = |window| {
            let rest = &starts[starts.partition_point(|start| start.0 < window)..];
            rest.iter().take_while(move |start| start.0 == window).map(|start| &start.1)
        };

        for &goal in model.query.goals() {
            let window = windows_holding(goal).next().expect("the goal is on the grid");
            for &way in model.ways() {
                let plane = task.plane_of(way);
                if fits(costs.get(plane, goal) + endings[plane], least, goal) {
                    let steps = Steps { window, cells: Mask::of(goal, window), way, onward: None };
                    steps.push_to(&mut buckets[bucket(0, movement.arrive.degrees_from(way))]);
                }
            }
            for end in starts_in(window).filter_map(|start| model.finish(start)) {
                if end.cell == goal && fits(end.cost, least, goal) {
                    buckets[bucket(0, end.turning)].push(Entry::Start(goal, None));
                }
            }
        }

        let mut turned = 0;
        loop {
            let mut steps = match buckets[turned].pop() {
                Some(Entry::Start(start, onward)) => return follow(taken, start, onward),
                Some(Entry::Steps(steps)) => steps,
                None => {
                    assert!(buckets.iter().any(|b| !b.is_empty()), "tight steps lead to a start");
                    turned = (turned + 1) % 5;
                    continue;
                }
            };
            windows.try_reserve(1).unwrap_or_else(|_| room::fail());
            let first = *windows.entry(steps.window).or_insert_with(|| {
                cpu.run(ReadMasks { window, task, costs, first: steps.window, masks })
            });
            let (way, (down, across)) = (steps.way, steps.way.offset());
            let own = first + way.octant() * model.ways().len() / 8 * (1 + task.planes());
            let (done, tight) = masks[own..].split_first_mut().expect("the window has been read");
            // Without headings nobody has asked yet whether these steps are tight.
            let open = if task.headed { Mask::ALL } else { tight[0] }.without(*done);
            steps.cells = steps.cells.and(open);
            if steps.cells.is_empty() {
                continue;
            }
            let back_to =
                |last, cells: Mask| cells.and(tight[task.plane_of(last)]).shifted(-down, -across);
            let (mut cells, mut front) = (Mask::default(), steps.cells);
            while !front.is_empty() {
                cells = cells.or(front);
                front = back_to(way, front).and(open).without(cells);
            }
            *done = done.or(cells);
            let onward = Some(taken.len());
            taken.with_room(1).push(steps);

            for &last in model.ways().iter().filter(|&&last| last != way.opposite()) {
                let before = Steps { cells: back_to(last, cells), way: last, onward, ..steps };
                before.push_to(&mut buckets[bucket(turned, last.degrees_to(way))]);
            }
            for start in starts_in(steps.window) {
                if cells.shifted(-down, -across).has(start.cell, steps.window)
                    && let Some(next) = model.step(start, way)
                    && fits(next.cost, costs.get(task.plane_of(way), next.cell), next.cell)
                {
                    let degrees = movement.facing.degrees_from(way);
                    buckets[bucket(turned, degrees)].push(Entry::Start(start.cell, onward));
                }
            }
        }
    }
}

/// The corners from `start` on.
fn follow(taken: &[Steps], start: Cell, mut onward: Option<usize>) -> Vec<Cell> {
    let (mut corners, mut cell) = (vec![start], start);
    while let Some(Steps { window, cells, way, onward: next }) = onward.map(|nth| taken[nth]) {
        cell = cell.wrapping_step(way, 1);
        if cells.has(cell, window) {
            onward = next;
            corners
                .with_room(1)
                .extend(next.is_none_or(|nth| taken[nth].way != way).then_some(cell));
        }
    }
    corners
}

impl Steps {
    /// A step into a cell on the edge may lie in a neighbouring window, which then gets it too.
    fn push_to(self, bucket: &mut Vec<Entry>) {
        let ((down, across), far) = (self.way.offset(), STRIDE as isize);
        if self.cells.is_empty() {
            return;
        }
        bucket.with_room(1).push(Entry::Steps(self));
        for (rows, cols) in [(down * far, 0), (0, across * far), (down * far, across * far)] {
            let cells = self.cells.shifted(rows, cols);
            if (rows, cols) != (0, 0)
                && !cells.is_empty()
                && let Some(row) = self.window.row.checked_add_signed(-rows)
                && let Some(col) = self.window.col.checked_add_signed(-cols)
            {
                bucket.with_room(1).push(Entry::Steps(Self {
                    window: Cell::new(row, col),
                    cells,
                    ..self
                }));
            }
        }
    }
}

/// Appends the masks of the window at `first`, and gives their place.
struct ReadMasks<'a> {
    window: &'a mut Window,
    task: Task<'a>,
    costs: &'a Costs,
    first: Cell,
    masks: &'a mut Vec<Mask>,
}

impl Job for ReadMasks<'_> {
    type Output = usize;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> usize {
        let Self { window, task, costs, first, masks } = self;
        let (area, place) = (area_from(first, task.model.grid.tiling()), masks.len());
        let count = task.model.ways().len() * (1 + task.planes());
        masks.with_room(count).resize(place + count, Mask::default());
        costs.load(first, &mut window.costs[..task.planes()]);
        window.tight_steps(backend, task, area, |way, plane, rows| {
            masks[place + way * (1 + task.planes()) + 1 + plane] = Mask(rows);
        });
        place
    }
}

/// A bit for each cell of a window.
#[derive(Clone, Copy, Debug, Default)]
struct Mask([u16; SIDE]);

impl Mask {
    const ALL: Self = Self([u16::MAX; SIDE]);

    fn of(cell: Cell, window: Cell) -> Self {
        Self(array_of(|row| u16::from(window.row + row == cell.row) << (cell.col - window.col)))
    }

    fn has(self, cell: Cell, window: Cell) -> bool {
        self.0[cell.row - window.row] >> (cell.col - window.col) & 1 == 1
    }

    fn is_empty(self) -> bool {
        self.0 == [0; SIDE]
    }

    fn and(self, other: Self) -> Self {
        Self(array_of(|row| self.0[row] & other.0[row]))
    }

    fn or(self, other: Self) -> Self {
        Self(array_of(|row| self.0[row] | other.0[row]))
    }

    fn without(self, other: Self) -> Self {
        Self(array_of(|row| self.0[row] & !other.0[row]))
    }

    /// Moved down and to the right. What leaves the window is lost.
    fn shifted(self, rows: isize, cols: isize) -> Self {
        let padded = [[0; SIDE], self.0, [0; SIDE]];
        let moved = &padded.as_flattened()[SIDE.wrapping_add_signed(-rows)..][..SIDE];
        Self(array_of(|row| moved[row] << cols.max(0) >> (-cols).max(0)))
    }
}
