//! Holds an index to the oracle. The fuzzer uses this too.

use dashgrid::{Cell, Diagonals, Grid, Index, Movement, RunLimit, TurnCost};

use super::oracle::{self, Metric};

pub(crate) fn labelled() -> [(Metric, Movement); 5] {
    let shortest = Movement::new().with_turn_cost(TurnCost::ZERO);
    [
        (Metric::Steps, Movement::new().with_run_limit(RunLimit::ONE)),
        (Metric::Legs, Movement::new()),
        (Metric::DiagonalDistance(0), shortest.with_diagonals(Diagonals::Clear)),
        (Metric::DiagonalDistance(1), shortest.with_diagonals(Diagonals::CutOne)),
        (Metric::DiagonalDistance(2), shortest.with_diagonals(Diagonals::CutBoth)),
    ]
}

pub(crate) fn open_cells(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.is_open(cell)).collect()
}

pub(crate) fn is_close(a: Option<f64>, b: Option<f64>) -> bool {
    (a.unwrap_or(-1.0) - b.unwrap_or(-1.0)).abs() < 1e-7
}

/// Checks the cost from up to `starts` cells to every open cell: as a pair, backwards, and in a
/// matrix.
pub(crate) fn check_labels(grid: &Grid, starts: usize) {
    let is_open = Vec::from_iter(grid.cells().map(|cell| grid.is_open(cell)));
    let rows = Vec::from_iter(is_open.chunks(grid.cols()).map(<[bool]>::to_vec));
    let goals = open_cells(grid);
    let starts = Vec::from_iter(goals.iter().copied().step_by(goals.len().div_ceil(starts).max(1)));
    for (metric, movement) in labelled() {
        let index = Index::new(grid, movement).unwrap();
        assert!(index.has_labels());
        let matrix = index.matrix(&starts, &goals).unwrap();
        for (row, &start) in starts.iter().enumerate() {
            let expected = oracle::costs(&rows, metric, (start.row, start.col));
            for (col, &goal) in goals.iter().enumerate() {
                let expected = expected[goal.row * grid.cols() + goal.col];
                let [there, back] =
                    [(start, goal), (goal, start)].map(|(a, b)| index.cost(a, b).unwrap());
                let found = [there, back, matrix.get(row, col)];
                assert!(
                    found.iter().all(|&cost| is_close(cost, expected)),
                    "{metric:?}, {start} to {goal}: {found:?}, not {expected:?}, on {grid:?}"
                );
            }
        }
    }
}
