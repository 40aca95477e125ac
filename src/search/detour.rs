//! The fewest single steps between two cells, by counting detours (Hadlock's algorithm).
//!
//! A route's length is the Manhattan distance plus two for each step away from the goal. So steps
//! towards the goal are free, and [`Round`] *d* floods whole tiles with them: all the cells that
//! take *d* steps away.

use super::backend::{Backend, Job};
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::pair::Pair;
use super::round::Round;
use super::wave::{Wave, Workshop};

/// Layers are quicker where a round floods fewer cells of a tile than this.
const WORTHWHILE_CELLS: i64 = 3;
/// The cells that the rounds may fall short by, before they are given up.
const GRACE_CELLS: i64 = 256;
/// The tiles that a glance floods.
const GLANCE: usize = 16;

pub struct Detour<'a> {
    pub pair: Pair<'a>,
    pub purpose: Purpose,
    pub wave: &'a mut Wave,
    /// For a route, this gets the cells of the odd rounds.
    pub odd_rounds: &'a mut CellSet,
    pub workshop: &'a mut Workshop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The count, if a few tiles give it.
    Glance,
    Count,
    /// Enough to trace some shortest route.
    OneRoute,
    /// The last round too is finished, so that all shortest routes are seen.
    EveryRoute,
}

/// Why the rounds ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    /// The glance is over.
    SawEnough,
    /// The way lies through corridors or a maze.
    TooNarrow,
}

impl Job for Detour<'_> {
    type Output = Result<Option<u32>, GaveUp>;

    #[inline(always)]
    fn run(self, _: impl Backend) -> Self::Output {
        let Self { pair: Pair { board, start, goal }, purpose, wave, odd_rounds, workshop } = self;
        let (Wave { seen, frontier, .. }, Workshop { next, stack, .. }) = (wave, workshop);
        let traced = matches!(purpose, Purpose::OneRoute | Purpose::EveryRoute);
        if traced {
            odd_rounds.reset(board.tiling, start);
        }
        seen.reset(board.tiling, start);
        next.reset(board.tiling, start);
        stack.clear();
        let (tile, cells) = board.tiling.locate(start);
        next.add(tile, cells);

        let (goal_tile, goal_bit) = board.tiling.locate(goal);
        let apart = start.manhattan(goal) as u32;
        let mut credit = GRACE_CELLS + i64::from(apart);
        let mut floods_left = if purpose == Purpose::Glance { GLANCE } else { usize::MAX };
        for (detours, moves) in (apart..=board.max_moves).step_by(2).enumerate() {
            take_unseen(next, seen, frontier);
            if frontier.is_empty() {
                break;
            } else if credit < 0 {
                return Err(GaveUp::TooNarrow);
            }

            let mut round = Round { board, goal, seen, stack, next };
            // The first parts do not wait for each other, so the processor overlaps them. The rest
            // go depth first, which gets to the goal long before the round is whole.
            let mut first_parts = frontier.iter().copied();
            while let Some(part) = first_parts.next().or_else(|| round.stack.pop()) {
                floods_left = floods_left.checked_sub(1).ok_or(GaveUp::SawEnough)?;
                let cells = round.flood(part);
                credit += i64::from(cells.count_ones()) - WORTHWHILE_CELLS;
                if traced && detours % 2 == 1 {
                    odd_rounds.add(part.tile, cells);
                }
                if part.tile == goal_tile && cells & goal_bit != 0 && purpose != Purpose::EveryRoute
                {
                    break;
                }
            }
            if seen.tiles()[goal_tile] & goal_bit != 0 {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}

/// Moves `next` to `frontier`, less the parts that the last round got to after all.
#[inline(always)]
fn take_unseen(next: &mut CellSet, seen: &CellSet, frontier: &mut List<Part>) {
    frontier.clear();
    let mut frontier = frontier.appender(next.occupied_tiles());
    for part in next.drain() {
        frontier.push_if(part.cells & !seen.tiles()[part.tile] != 0, part);
    }
}
