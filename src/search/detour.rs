//! The fewest single steps between two cells, by counting detours (Hadlock's algorithm).
//!
//! A route's length is the Manhattan distance plus two for each step away from the goal. So steps
//! towards the goal are free: round *d* floods whole tiles with them, depth first, and keeps the
//! steps away for round *d* + 1.

use super::backend::{Backend, Job};
use super::bits::{beside, cross, fill, first_cols, first_rows, shift};
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::wave::{Board, Wave, Workshop};
use crate::Cell;
use crate::Direction;
use crate::grid::tiling::SIDE;

pub struct Detour<'a> {
    pub board: Board<'a>,
    pub start: Cell,
    pub goal: Cell,
    pub max_moves: u32,
    pub wave: &'a mut Wave,
    pub workshop: &'a mut Workshop,
}

/// The search ran into corridors, where layers can be skipped but rounds cannot.
pub struct TooNarrow;

impl Job for Detour<'_> {
    type Output = Result<Option<u32>, TooNarrow>;

    #[inline(always)]
    fn run(self, _: impl Backend) -> Self::Output {
        let Self { board, start, goal, max_moves, wave, workshop } = self;
        let next = &mut workshop.next;
        let Wave { seen, frontier: stack, .. } = wave;
        seen.reset(board.open.len());
        next.reset(board.open.len());
        let (tile, cells) = board.tiling.locate(start);
        next.add(tile, cells);

        let mut moves = start.manhattan(goal) as u32;
        while moves <= max_moves && next.occupied_tiles() > 0 {
            stack.clear();
            next.drain().for_each(|part| stack.push(part));
            if round(board, goal, seen, stack, next) {
                return Ok(Some(moves));
            }
            moves += 2;
        }
        Ok(None)
    }
}

#[inline(always)]
fn round(
    board: Board,
    goal: Cell,
    seen: &mut CellSet,
    stack: &mut List<Part>,
    next: &mut CellSet,
) -> bool {
    let (goal_tile, goal_bit) = board.tiling.locate(goal);
    while let Some(Part { tile, cells }) = stack.pop() {
        let free = board.without(seen.tiles());
        let here = free.of(tile);
        let mut cells = cells & here;
        if cells == 0 {
            continue;
        }
        let corner = board.tiling.corner(tile);
        let before = |goal: usize, corner: usize| goal.saturating_sub(corner).min(SIDE);
        let towards = [
            first_cols(before(goal.col + 1, corner.col)),
            first_rows(before(goal.row + 1, corner.row)),
            !first_cols(before(goal.col, corner.col)),
            !first_rows(before(goal.row, corner.row)),
        ];
        while Direction::ALL
            .iter()
            .any(|&way| shift(cells, way, 1) & towards[way as usize] & here & !cells != 0)
        {
            for way in Direction::ALL {
                cells = fill(cells, here & towards[way as usize], way);
            }
        }
        if tile == goal_tile && cells & goal_bit != 0 {
            return true;
        }
        let onward = [
            goal.col >= corner.col + SIDE,
            goal.row >= corner.row + SIDE,
            goal.col < corner.col,
            goal.row < corner.row,
        ];
        let mut next = next.adder(5);
        let mut stack = stack.appender(4);
        next.add(tile, beside(cells) & here & !cells);
        for way in Direction::ALL {
            let tile = board.tiling.neighbour(tile, way);
            let cells = cross(cells, way) & free.of(tile);
            if onward[way as usize] {
                stack.push_if(cells != 0, Part { tile, cells });
            } else {
                next.add(tile, cells);
            }
        }
        seen.add(tile, cells);
    }
    false
}
