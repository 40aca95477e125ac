//! The reached cells that come closest to a goal.
//!
//! A goal above a cell is as far from it as from the top of its column, less the goal's row and
//! plus the cell's. So one pass down the rows needs one number a column for all the goals above,
//! and one pass up does the same for those below: a Manhattan distance transform.

use super::tile::TileCells;
use crate::Cell;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::room;

/// Further than any two cells are apart.
const FAR: i64 = 1 << 32;

/// The cells with the least Manhattan distance to a goal, in reading order.
///
/// Takes time linear in those reached, and in their width times the rows that have a goal.
pub(super) fn cells(tiling: Tiling, mut reached: Vec<TileCells>, goals: &[Cell]) -> Vec<Cell> {
    reached.sort_unstable_by_key(|part| part.tile);
    let mut goals = room::copy(goals);
    goals.sort_unstable();

    let lefts = reached.iter().map(|part| tiling.top_left(part.tile).col);
    let (left, right) = (lefts.clone().min().unwrap_or(0), lefts.max().unwrap_or(0) + SIDE - 1);
    let bands = || reached.chunk_by(|a, b| a.tile / tiling.stride == b.tile / tiling.stride);
    let rows = || bands().flat_map(|band| (0..SIDE).map(move |row| (band, row)));

    let mut pass = Pass { tiling, left, right, least: FAR, closest: Vec::new() };
    pass.run(rows(), goals.iter().copied(), 1);
    pass.run(rows().rev(), goals.iter().copied().rev(), -1);
    pass.closest.sort_unstable();
    pass.closest.dedup();
    pass.closest
}

struct Pass {
    tiling: Tiling,
    /// The first and the last column that a reached cell may lie in.
    left: usize,
    right: usize,
    least: i64,
    closest: Vec<Cell>,
}

impl Pass {
    /// `rows` gives a row of tiles and a row within them. It and the goals come in the order of
    /// their rows times `sign`.
    fn run<'a>(
        &mut self,
        rows: impl Iterator<Item = (&'a [TileCells], usize)>,
        goals: impl Iterator<Item = Cell>,
        sign: i64,
    ) {
        let Self { tiling, left, right, .. } = *self;
        let (mut gaps, mut goals) = (vec![2 * FAR; right - left + 1], goals.peekable());
        for (band, row_in_band) in rows {
            let row = tiling.top_left(band[0].tile).row + row_in_band;
            let (height, mut changed) = (sign * row as i64, false);
            while let Some(goal) = goals.next_if(|goal| sign * goal.row as i64 <= height) {
                let col = goal.col.clamp(left, right);
                let gap = goal.col.abs_diff(col) as i64 - sign * goal.row as i64;
                gaps[col - left] = gaps[col - left].min(gap);
                changed = true;
            }
            if changed {
                spread(gaps.iter_mut());
                spread(gaps.iter_mut().rev());
            }
            let line = Bitboard(Bitboard::first_rows(1).0 << (SIDE * row_in_band));
            for part in band {
                let first_col = tiling.top_left(part.tile).col;
                for col in (part.cells & line).bits().map(|bit| first_col + bit as usize % SIDE) {
                    self.offer(Cell::new(row, col), gaps[col - left] + height);
                }
            }
        }
    }

    fn offer(&mut self, cell: Cell, gap: i64) {
        if gap < self.least {
            self.least = gap;
            self.closest.clear();
        }
        if gap == self.least {
            self.closest.push(cell);
        }
    }
}

/// Makes each gap at most one more than the one before it.
fn spread<'a>(gaps: impl Iterator<Item = &'a mut i64>) {
    gaps.fold(i64::MAX - 1, |before, gap| {
        *gap = (*gap).min(before + 1);
        *gap
    });
}
