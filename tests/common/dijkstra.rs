//! Plain Dijkstra over cells and headings, for every way of moving. It shares no code or types with
//! the solver, and compares sums of √2 exactly.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// A row and a column.
pub(crate) type Spot = (usize, usize);

/// Clockwise from the right.
const HEADINGS: [(isize, isize); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A way of moving. Headings are places in [`HEADINGS`].
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub k: u64,
    /// How many of the two cells beside a diagonal step may be walls, if there are such steps.
    pub side_walls: Option<usize>,
    /// Thousandths of a cell for a quarter turn. With `None` the fewest moves count.
    pub price: Option<i64>,
    pub facing: Vec<usize>,
    pub arrive: Vec<usize>,
}

/// `parts` two-thousandths of a cell, and `roots` times √2 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Length {
    parts: i64,
    roots: i64,
}

impl Length {
    pub(crate) fn cells(self) -> f64 {
        self.parts as f64 / 2000.0 + self.roots as f64 * 2_f64.sqrt()
    }
}

impl Ord for Length {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.roots == other.roots {
            return self.parts.cmp(&other.parts);
        }
        let signed_square = |n: i64| i128::from(n) * i128::from(n.abs());
        let roots = 2 * signed_square(2000 * (other.roots - self.roots));
        signed_square(self.parts - other.parts).cmp(&roots)
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What the rule compares, in order. Under the first rule that is the moves, the distance and the
/// turns. Under the second it is 0, the cost, and the degrees if turning is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub u32, pub Length, pub u64);

impl Rules {
    /// The first thing that the rule compares.
    pub(crate) fn cost(&self, score: Score) -> f64 {
        if self.price.is_some() { score.1.cells() } else { score.0.into() }
    }

    /// The best score of every cell.
    pub(crate) fn scores(&self, open: &[Vec<bool>], starts: &[Spot]) -> Vec<Vec<Option<Score>>> {
        let mut best = vec![vec![None::<Score>; open[0].len()]; open.len()];
        let mut queued = vec![vec![[None; 8]; open[0].len()]; open.len()];
        let mut heap = BinaryHeap::new();
        for &start in starts {
            heap.extend(or_any(&self.facing).map(|way| Reverse((Score::default(), start, way))));
        }
        while let Some(Reverse((score, from, heading))) = heap.pop() {
            if queued[from.0][from.1][heading].is_some_and(|least| least < score) {
                continue;
            }
            let finished = or_any(&self.arrive).map(|way| self.turned(score, heading, way));
            best[from.0][from.1] = finished.chain(best[from.0][from.1]).min();
            let longest = if self.price.is_some() { 1 } else { self.k };
            for (way, _) in HEADINGS.iter().enumerate() {
                for (steps, to) in (1..).zip(self.ray(open, from, way, longest)) {
                    let onward = self.moved(score, heading, way, steps);
                    let least = &mut queued[to.0][to.1][way];
                    if least.is_none_or(|least| onward < least) {
                        *least = Some(onward);
                        heap.push(Reverse((onward, to, way)));
                    }
                }
            }
        }
        best
    }

    /// The score of the route with these stops, or `None` if one of its moves is not allowed.
    pub(crate) fn walk(&self, open: &[Vec<bool>], stops: &[Spot]) -> Option<Score> {
        let one_move = |pair: &[Spot]| {
            let steps = |way| self.ray(open, pair[0], way, self.k).position(|to| to == pair[1]);
            (0..8).find_map(|way| Some((way, steps(way)? as i64 + 1)))
        };
        let moves: Vec<_> = stops.windows(2).map(one_move).collect::<Option<_>>()?;
        let from = |first: usize| {
            let start = (Score::default(), first);
            let (score, last) = moves.iter().fold(start, |(score, heading), &(way, steps)| {
                (self.moved(score, heading, way, steps), way)
            });
            or_any(&self.arrive).map(move |way| self.turned(score, last, way))
        };
        or_any(&self.facing).flat_map(from).min()
    }

    /// The cells that one move can end on, nearest first.
    fn ray(
        &self,
        open: &[Vec<bool>],
        from: Spot,
        way: usize,
        k: u64,
    ) -> impl Iterator<Item = Spot> {
        let (down, right) = HEADINGS[way];
        let is_open = |(row, col): Spot| open.get(row).and_then(|row| row.get(col)) == Some(&true);
        let step = move |(row, col): Spot| {
            let to = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
            let walls = [(to.0, col), (row, to.1)].into_iter().filter(|&side| !is_open(side));
            (is_open(to) && (way.is_multiple_of(2) || walls.count() <= self.side_walls?))
                .then_some(to)
        };
        (0..k).scan(from, move |here, _| {
            *here = step(*here)?;
            Some(*here)
        })
    }

    fn moved(&self, score: Score, heading: usize, way: usize, steps: i64) -> Score {
        let Score(moves, mut length, turns) = self.turned(score, heading, way);
        match way % 2 {
            0 => length.parts += 2000 * steps,
            _ => length.roots += steps,
        }
        Score(moves + u32::from(self.price.is_none()), length, turns)
    }

    fn turned(&self, Score(moves, mut length, mut turns): Score, from: usize, to: usize) -> Score {
        let eighths = ((from + 8 - to) % 8).min((to + 8 - from) % 8);
        match self.price {
            None => turns += u64::from(eighths > 0),
            Some(0) => turns += 45 * eighths as u64,
            Some(price) => length.parts += price * eighths as i64,
        }
        Score(moves, length, turns)
    }
}

fn or_any(headings: &[usize]) -> impl Iterator<Item = usize> {
    (0..8).filter(|way| headings.is_empty() || headings.contains(way))
}
