//! A short depth-first try at a route that meets the lower bound, for k above 1.
//!
//! On open ground there usually is one, and it is found in time that goes with its length, where
//! layers would cover an area. Each move runs towards the goal as far as it can. The try is not
//! exhaustive, so a failure proves nothing.

use super::Pair;
use crate::Cell;
use crate::Direction::{Down, Left, Right, Up};
use crate::search::scratch::cell_set::CellSet;
use crate::search::tile::line::clear_run;

#[derive(Debug, Default)]
pub(crate) struct GreedyProbe {
    stack: Vec<Stop>,
}

/// Where a move ends, with the moves left along rows and along columns.
#[derive(Clone, Copy, Debug)]
struct Stop {
    cell: Cell,
    moves_left: [u32; 2],
}

impl GreedyProbe {
    /// The lower bound, if it finds a route that meets it.
    ///
    /// `seen` is borrowed from the layers, so that a first query has fewer pages to fault in.
    #[inline(always)]
    pub(crate) fn moves(&mut self, pair: Pair, seen: &mut CellSet) -> Option<u32> {
        let (Self { stack }, Pair { board, start, goal }) = (self, pair);
        let moves_left = pair.least_moves();
        let budget = budget(moves_left)?;
        seen.reset(board.tiling, start);
        stack.clear();

        let mut stop = Stop { cell: start, moves_left };
        for _ in 0..budget {
            let (tile, cell) = board.tiling.locate(stop.cell);
            if stop.cell == goal {
                return Some(moves_left[0] + moves_left[1]);
            }
            let mut next = None;
            if !seen.tiles()[tile].intersects(cell) {
                seen.add(tile, cell);
                // The longer way first: keeping to the diagonal leaves most room to dodge walls.
                let (across, down) = (stop.onward::<0>(pair), stop.onward::<1>(pair));
                let is_wide = stop.moves_left[0] > stop.moves_left[1];
                let (first, second) = if is_wide { (across, down) } else { (down, across) };
                stack.extend(first.and(second));
                next = first.or(second);
            }
            stop = next.or_else(|| stack.pop())?;
        }
        None
    }
}

/// The stops to try: a route's length twice over, and a small share of what layers would cost.
fn budget(least_moves: [u32; 2]) -> Option<u64> {
    match least_moves.map(u64::from) {
        // Only a route of one or two legs could meet these bounds, and those were tried.
        [0, _] | [_, 0] | [1, 1] => None,
        [across, down] => Some(2 * (across + down) + across * down / 16),
    }
}

impl Stop {
    /// The longest move along an axis, if the moves left can still cover the rest.
    #[inline(always)]
    fn onward<const AXIS: usize>(self, Pair { board, goal, .. }: Pair) -> Option<Self> {
        let Self { cell, mut moves_left } = self;
        moves_left[AXIS] = moves_left[AXIS].checked_sub(1)?;
        let (line, goal_line, forth, back) =
            [(cell.col, goal.col, Right, Left), (cell.row, goal.row, Down, Up)][AXIS];
        let apart = line.abs_diff(goal_line);
        let go = |way| {
            let run = clear_run(board.tiling, cell, way, apart.min(board.k), |t| board.open[t]);
            let covers = apart - run <= moves_left[AXIS] as usize * board.k;
            covers.then(|| Self { cell: cell.wrapping_step(way, run), moves_left })
        };
        if line < goal_line { go(forth) } else { go(back) }
    }
}
