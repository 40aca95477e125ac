//! The costs of the windows that a sweep has reached, and the queue of those that await a visit.
//!
//! Each window has its own copy of the lines that it shares, so memory goes with what is explored.
//! Between visits all the copies of a cell agree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::window::{Block, SIDE};
use super::{Edges, STRIDE, min, read_area, windows_holding};
use crate::Cell;
use crate::array::array_of;
use crate::field::table::CostTable;
use crate::field::tile_index::position;
use crate::grid::tiling::Tiling;
use crate::room::{self, Room};
use crate::search::general::sortable;

#[derive(Debug, Default)]
pub(super) struct Costs {
    planes: usize,
    /// The windows down and across.
    counts: [usize; 2],
    /// The rows and columns that are kept of each. Only a thin grid has fewer than [`SIDE`].
    size: [usize; 2],
    /// For each window in reading order, its place among those reached plus one, or 0.
    links: Vec<u32>,
    reached: Vec<Reached>,
    /// By window, plane, row and column.
    values: Vec<f64>,
    /// How many went with the last field.
    handed_over: usize,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
}

#[derive(Debug)]
struct Reached {
    first: Cell,
    /// Infinite unless it is queued.
    key: f64,
}

impl Costs {
    pub(super) fn reset(&mut self, Tiling { rows, cols, .. }: Tiling, planes: usize) {
        while let Some(Reached { first, .. }) = self.reached.pop() {
            let number = self.number_of(first).expect("it is on the last grid");
            self.links[number] = 0;
        }
        self.values.clear();
        // Asked for at once, the memory of a dropped field comes back with its pages. It is a guess,
        // so it may fail.
        let _ = self.values.try_reserve(std::mem::take(&mut self.handed_over));
        self.heap.clear();
        self.planes = planes;
        self.counts = [rows, cols].map(|lines| lines.div_ceil(STRIDE));
        self.size = [rows, cols].map(|lines| lines.min(SIDE));
        if self.links.len() < self.counts[0] * self.counts[1] {
            self.links = room::zeroed(self.counts[0] * self.counts[1]);
        }
    }

    /// Leaves one plane: the least of all, each with its `endings` added.
    pub(super) fn merge_planes(&mut self, endings: [f64; 8]) {
        let area = self.size[0] * self.size[1];
        for nth in 0..self.reached.len() {
            let mut least = Block::WALLS.0;
            for (plane, ending) in endings[..self.planes].iter().enumerate() {
                let costs = &self.values[self.place(nth, plane)..][..area];
                least.iter_mut().zip(costs).for_each(|(to, cost)| *to = min(*to, cost + ending));
            }
            self.values[nth * area..][..area].copy_from_slice(&least[..area]);
        }
        self.planes = 1;
        self.values.truncate(self.reached.len() * area);
    }

    /// Hands over the costs, which are of one plane.
    pub(super) fn take(&mut self, tiling: Tiling) -> CostTable {
        let firsts = room::collect(self.reached.iter().map(|window| window.first));
        let mut values = std::mem::take(&mut self.values);
        values.shrink_to(2 * values.len());
        self.handed_over = values.len();
        CostTable::new(tiling, (STRIDE, self.size), firsts, values)
    }

    #[inline(always)]
    pub(super) fn get(&self, plane: usize, cell: Cell) -> f64 {
        let first = windows_holding(cell).next().expect("some window holds it");
        let inside = (cell.row - first.row) * self.size[1] + cell.col - first.col;
        self.plane_of(first, plane).map_or(f64::INFINITY, |values| values[inside])
    }

    /// Lowers the cost of a cell, and queues the windows that hold it.
    pub(super) fn seed(&mut self, plane: usize, cell: Cell, cost: f64, key: f64) {
        for first in windows_holding(cell) {
            if let Some(nth) = self.queue(first, key) {
                let inside = (cell.row - first.row) * self.size[1] + cell.col - first.col;
                let place = self.place(nth, plane) + inside;
                self.values[place] = min(self.values[place], cost);
            }
        }
    }

    /// The least key in the queue, and the first cell of its window.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(f64, Cell)> {
        loop {
            let Reverse((key, nth)) = self.heap.pop()?;
            let window = &mut self.reached[nth as usize];
            if sortable(window.key) == key {
                return Some((std::mem::replace(&mut window.key, f64::INFINITY), window.first));
            }
        }
    }

    /// Copies out the planes of the window at `first`.
    #[inline(always)]
    pub(super) fn load(&self, first: Cell, planes: &mut [Block]) {
        for (plane, block) in planes.iter_mut().enumerate() {
            match self.plane_of(first, plane) {
                Some(values) => read_area(values, self.size[1], self.size, &mut block.0),
                None => *block = Block::WALLS,
            }
        }
    }

    /// Takes back the planes of a window. Each neighbour whose shared cells have a finite one of the
    /// `keys` gets their costs too, and is queued under the least.
    #[inline(always)]
    pub(super) fn store(&mut self, first: Cell, planes: &[Block], keys: Edges) {
        let [height, width] = self.size;
        let own = position(self.links[self.number_of(first).expect("it is on the grid")]);
        for (plane, Block(block)) in planes.iter().enumerate() {
            let place = self.place(own, plane);
            let values = &mut self.values[place..][..height * width];
            if width == SIDE {
                values.copy_from_slice(&block[..height * SIDE]);
            } else {
                let rows = values.chunks_mut(width).zip(block.chunks(SIDE));
                rows.for_each(|(to, from)| to.copy_from_slice(&from[..width]));
            }
        }

        let least = |keys: [f64; SIDE]| {
            let fours: [f64; 4] =
                array_of(|n| min(min(keys[n], keys[n + 4]), min(keys[n + 8], keys[n + 12])));
            min(min(fours[0], fours[2]), min(fours[1], fours[3]))
        };
        let [top, bottom, left, right] = keys;
        let keys = [
            [top[0], least(top), top[STRIDE]],
            [least(left), f64::INFINITY, least(right)],
            [bottom[0], least(bottom), bottom[STRIDE]],
        ];
        for (down, across) in (0..9).map(|nth| (nth / 3, nth % 3)) {
            let moved = |line: usize, by: usize| (line + by * STRIDE).wrapping_sub(STRIDE);
            let neighbour = Cell::new(moved(first.row, down), moved(first.col, across));
            let Some(nth) = self.queue(neighbour, keys[down][across]) else { continue };
            // A row, a column or a corner: its first place and the next, here and there.
            let (count, here, there) = match (down, across) {
                (1, _) => (height, SIDE, width),
                (_, 1) => (width, 1, 1),
                _ => (1, 0, 0),
            };
            let from = STRIDE * (down / 2 * SIDE + across / 2);
            let to = STRIDE * (usize::from(down == 0) * width + usize::from(across == 0));
            for (plane, Block(block)) in planes.iter().enumerate() {
                let to = self.place(nth, plane) + to;
                (0..count).for_each(|n| self.values[to + n * there] = block[from + n * here]);
            }
        }
    }

    /// Gives the window's place among those reached. It does nothing off the grid, or with an
    /// infinite key.
    #[inline(always)]
    fn queue(&mut self, first: Cell, key: f64) -> Option<usize> {
        let number = (key < f64::INFINITY).then(|| self.number_of(first))??;
        if self.links[number] == 0 {
            let (length, more) = (self.values.len(), self.place(1, 0));
            self.values.with_room(more).resize(length + more, f64::INFINITY);
            self.reached.with_room(1).push(Reached { first, key: f64::INFINITY });
            self.links[number] = self.reached.len() as u32;
        }
        let nth = position(self.links[number]);
        if key < self.reached[nth].key {
            self.reached[nth].key = key;
            self.heap.with_room(1).push(Reverse((sortable(key), nth as u32)));
        }
        Some(nth)
    }

    #[inline(always)]
    fn number_of(&self, first: Cell) -> Option<usize> {
        let (down, across) = (first.row / STRIDE, first.col / STRIDE);
        (down < self.counts[0] && across < self.counts[1]).then(|| down * self.counts[1] + across)
    }

    #[inline(always)]
    fn place(&self, nth: usize, plane: usize) -> usize {
        (nth * self.planes + plane) * self.size[0] * self.size[1]
    }

    #[inline(always)]
    fn plane_of(&self, first: Cell, plane: usize) -> Option<&[f64]> {
        let nth = self.links[self.number_of(first)?].checked_sub(1)?;
        Some(&self.values[self.place(nth as usize, plane)..])
    }
}
