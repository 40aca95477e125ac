//! Cheap tries at a route that meets the lower bound, which ends a search before it begins.

use super::line::clear_run;
use super::wave::Board;
use crate::Cell;

/// No route takes fewer moves, since each move runs along one axis.
pub fn lower_bound(k: usize, start: Cell, goal: Cell) -> u32 {
    let moves = |cells: usize| (cells as u32).div_ceil(k as u32);
    moves(start.row.abs_diff(goal.row)) + moves(start.col.abs_diff(goal.col))
}

/// The corner of a route of at most two legs, if one is clear. No route has fewer moves, cells or
/// turns.
pub fn elbow(board: Board, start: Cell, goal: Cell) -> Option<Cell> {
    let clear = |from: Cell, to: Cell| run_towards(board, from, to) == from.manhattan(to);
    [Cell::new(start.row, goal.col), Cell::new(goal.row, start.col)]
        .into_iter()
        .find(|&corner| clear(start, corner) && clear(goal, corner))
}

/// How many of the cells up to `to`, on `from`'s row or column, come before the first wall.
#[inline(always)]
fn run_towards(board: Board, from: Cell, to: Cell) -> usize {
    clear_run(board.tiling, from, from.direction_to(to), from.manhattan(to), |t| board.open[t])
}
