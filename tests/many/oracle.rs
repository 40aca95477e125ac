//! Plain costs to compare the index with. They share no code or types with it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The ways of moving that have labels.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Metric {
    Steps,
    Legs,
    /// A diagonal step may pass so many walls.
    DiagonalDistance(usize),
}

/// The cost of every cell from `start`, row after row, by Dijkstra's algorithm over every move.
pub(crate) fn costs(open: &[Vec<bool>], metric: Metric, start: (usize, usize)) -> Vec<Option<f64>> {
    let cols = open[0].len();
    let is_open =
        |row: usize, col: usize| open.get(row).and_then(|row| row.get(col)) == Some(&true);
    let mut costs = vec![None; open.len() * cols];
    costs[start.0 * cols + start.1] = Some(0.0);
    // Floats that are not negative sort as their bits do.
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, from))) = heap.pop() {
        let cost = f64::from_bits(bits);
        if costs[from.0 * cols + from.1] != Some(cost) {
            continue;
        }
        for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
            let (length, reach, walls) = match (down != 0 && right != 0, metric) {
                _ if (down, right) == (0, 0) => continue,
                (true, Metric::DiagonalDistance(walls)) => (2_f64.sqrt(), 1, walls),
                (true, _) => continue,
                (false, Metric::Legs) => (1.0, usize::MAX, 0),
                (false, _) => (1.0, 1, 0),
            };
            let step = |&(row, col): &(usize, usize)| {
                let to = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                let passed = usize::from(!is_open(row, to.1)) + usize::from(!is_open(to.0, col));
                (is_open(to.0, to.1) && passed <= walls).then_some(to)
            };
            for to in std::iter::successors(step(&from), step).take(reach) {
                let least = &mut costs[to.0 * cols + to.1];
                if least.is_none_or(|least| cost + length < least) {
                    heap.push(Reverse((least.insert(cost + length).to_bits(), to)));
                }
            }
        }
    }
    costs
}
