//! Dijkstra's algorithm and A* over weights, with a ring of buckets for a heap (Dial, 1969).

use std::f64::consts::SQRT_2;

use dashgrid::{Cell, Grid};

/// Clockwise, from the right.
const STEPS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A cell has `STATES` costs: one, or with a price for turns one for each of the `WAYS`.
pub(crate) struct Buckets<const WAYS: usize, const STATES: usize> {
    width: i32,
    /// With a border of walls.
    weights: Vec<f64>,
    lightest: f64,
    /// Of turning to the next of the ways.
    price: f64,
    costs: Vec<f64>,
    touched: Vec<u32>,
    ring: Vec<Vec<Entry>>,
}

#[derive(Clone, Copy)]
struct Entry {
    cost: f64,
    row: i16,
    col: i16,
    state: u8,
}

impl<const WAYS: usize, const STATES: usize> Buckets<WAYS, STATES> {
    pub(crate) fn new(grid: &Grid, quarter_turn: f64) -> Self {
        let (height, width) = (grid.rows() + 2, grid.cols() + 2);
        let cell =
            |at: usize| Cell::new((at / width).wrapping_sub(1), (at % width).wrapping_sub(1));
        let weights = Vec::from_iter((0..height * width).map(|at| grid.weight(cell(at))));
        let open = || weights.iter().copied().filter(|weight| weight.is_finite());
        let (lightest, heaviest) = (open().fold(f64::MAX, f64::min), open().fold(0.0, f64::max));
        let span = ((2.0 * heaviest + quarter_turn) / lightest) as usize + 4;
        Self {
            width: width as i32,
            lightest,
            price: quarter_turn * 4.0 / WAYS as f64,
            costs: vec![f64::INFINITY; weights.len() * STATES],
            weights,
            touched: Vec::new(),
            ring: vec![Vec::new(); span.next_power_of_two()],
        }
    }

    /// With `FIELD`, it finds the cost of every cell first.
    pub(crate) fn cost<const FIELD: bool>(&mut self, start: Cell, goal: Cell) -> Option<f64> {
        let [start, goal] = [start, goal].map(|cell| (cell.row as i32 + 1, cell.col as i32 + 1));
        let (width, scale, mask) = (self.width, self.lightest.recip(), self.ring.len() - 1);
        let place = |(row, col): (i32, i32)| (row * width + col) as usize;
        let bucket_of = |(row, col): (i32, i32), cost: f64| {
            let (rows, cols) = ((row - goal.0).abs(), (col - goal.1).abs());
            let saved = if WAYS == 8 { f64::from(rows.min(cols)) * (2.0 - SQRT_2) } else { 0.0 };
            (cost * scale + if FIELD { 0.0 } else { f64::from(rows + cols) - saved }) as i64
                as usize
        };
        let reach = |this: &mut Self, least: usize, at: (i32, i32), state: usize, cost: f64| {
            let known = &mut this.costs[place(at) * STATES + state];
            let is_better = cost < *known;
            if is_better {
                if !FIELD && known.is_infinite() {
                    this.touched.push((place(at) * STATES + state) as u32);
                }
                *known = cost;
                let entry = Entry { cost, row: at.0 as i16, col: at.1 as i16, state: state as u8 };
                this.ring[bucket_of(at, cost).max(least) & mask].push(entry);
            }
            usize::from(is_better)
        };
        let at_goal = |this: &Self| {
            this.costs[place(goal) * STATES..][..STATES]
                .iter()
                .fold(f64::INFINITY, |a, &b| a.min(b))
        };

        let mut now = bucket_of(start, 0.0);
        let mut queued: usize = (0..STATES).map(|state| reach(self, now, start, state, 0.0)).sum();
        while queued > 0 && (FIELD || at_goal(self) * scale > now as f64) {
            let mut nth = 0;
            while let Some(&Entry { cost, row, col, state }) = self.ring[now & mask].get(nth) {
                (nth, queued) = (nth + 1, queued - 1);
                let (at @ (row, col), state) = ((row.into(), col.into()), usize::from(state));
                if cost > self.costs[place(at) * STATES + state] {
                    continue;
                }
                for way in if STATES == 1 { 0..WAYS } else { state..state + 1 } {
                    let (down, across) = STEPS[way * 8 / WAYS];
                    let weight = |down, across| self.weights[place((row + down, col + across))];
                    let paid = match down != 0 && across != 0 {
                        true if weight(down, 0) + weight(0, across) == f64::INFINITY => continue,
                        true => weight(down, across) * SQRT_2,
                        false => weight(down, across),
                    };
                    queued += reach(self, now, (row + down, col + across), state, cost + paid);
                }
                for turn in [1, STATES - 1].into_iter().filter(|_| STATES > 1) {
                    queued += reach(self, now, at, (state + turn) % STATES, cost + self.price);
                }
            }
            self.ring[now & mask].clear();
            now += 1;
        }

        let cost = at_goal(self);
        self.ring.iter_mut().for_each(Vec::clear);
        self.touched.drain(..).for_each(|state| self.costs[state as usize] = f64::INFINITY);
        if FIELD {
            self.costs.fill(f64::INFINITY);
        }
        cost.is_finite().then_some(cost)
    }
}
