//! Making, turning and answering cases whose sizes and ends are known to be sound.

use dashgrid::format::Case;
use dashgrid::generate::Recipe;
use dashgrid::mistakes::Model;
use dashgrid::{Cell, Grid, RunLimit, Solver};

/// A case from rows of `.` and `#` between blanks, and ends as a judge writes them.
pub(crate) fn from_rows(rows: &str, k: u64, [r1, c1, r2, c2]: [usize; 4]) -> Case {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let grid = grid(rows.len(), rows[0].len(), |cell| rows[cell.row][cell.col] == b'.');
    Case::new(grid, run_limit(k), Cell::new(r1 - 1, c1 - 1), Cell::new(r2 - 1, c2 - 1))
}

pub(crate) fn from_recipe(recipe: Recipe, k: u64) -> Case {
    let map = recipe.generate().expect("the recipe is sound");
    Case::new(map.grid, run_limit(k), map.start, map.goal)
}

pub(crate) fn grid(rows: usize, cols: usize, is_open: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_fn(rows, cols, is_open).expect("the size is within a judge's limits")
}

pub(crate) fn run_limit(k: u64) -> RunLimit {
    RunLimit::new(k).expect("k is at least 1")
}

pub(crate) fn cell_count(case: &Case) -> usize {
    case.grid.rows() * case.grid.cols()
}

pub(crate) fn wall_count(case: &Case) -> usize {
    case.grid.cells().filter(|&cell| !case.grid.is_open(cell)).count()
}

/// The fewest moves, or -1.
pub(crate) fn answer(case: &Case) -> i64 {
    let moves = Solver::new().fewest_moves(&case.grid, &case.query()).expect("the ends are open");
    moves.map_or(-1, i64::from)
}

/// What `model` prints, unless it misreads an end or takes too long to say.
pub(crate) fn model_answer(model: &Model, case: &Case) -> Option<i64> {
    model.run(case).ok()?.answer()
}

pub(crate) fn with_ends(case: &Case, start: Cell, goal: Cell) -> Case {
    Case::new(case.grid.clone(), case.run_limit, start, goal)
}

pub(crate) fn with_run_limit(case: &Case, k: u64) -> Case {
    Case::new(case.grid.clone(), run_limit(k), case.start, case.goal)
}

/// From the goal to the start.
pub(crate) fn reversed(case: &Case) -> Case {
    with_ends(case, case.goal, case.start)
}

fn transpose(cell: Cell) -> Cell {
    Cell::new(cell.col, cell.row)
}

/// With rows for columns.
pub(crate) fn transposed(case: &Case) -> Case {
    reflected(case, case.grid.cols(), case.grid.rows(), transpose)
}

pub(crate) fn upside_down(case: &Case) -> Case {
    let rows = case.grid.rows();
    reflected(case, rows, case.grid.cols(), |cell| Cell::new(rows - 1 - cell.row, cell.col))
}

/// The case in its eight rotations and reflections, itself first. Some may be equal.
pub(crate) fn orientations(case: &Case) -> Vec<Case> {
    let mut all = vec![case.clone()];
    for turn in [transposed, upside_down].into_iter().cycle().take(7) {
        all.push(turn(&all[all.len() - 1]));
    }
    all
}

/// `mirror` is its own inverse.
fn reflected(case: &Case, rows: usize, cols: usize, mirror: impl Fn(Cell) -> Cell) -> Case {
    let grid = grid(rows, cols, |cell| case.grid.is_open(mirror(cell)));
    Case::new(grid, case.run_limit, mirror(case.start), mirror(case.goal))
}
