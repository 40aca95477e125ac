//! The fewest single steps between two cells, by counting detours (Hadlock's algorithm, 1977).
//!
//! A route's length is the Manhattan distance plus two for each step away from the goal. So steps
//! towards the goal are free, and [`Round`] *d* floods whole tiles with them: all the cells that
//! take *d* steps away.

use std::ops::ControlFlow;

use super::{Finding, Pair};
use crate::Cell;
use crate::array::Each;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::search::backend::vectors::{Around, Backend, Cells, Job};
use crate::search::board::Board;
use crate::search::monitor::Monitor;
use crate::search::scratch::cell_set::{Adder, CellSet};
use crate::search::scratch::list::List;
use crate::search::tile::stencil::{Plus, Stencil};
use crate::search::tile::{GoalOffset, TileCells};

/// Layers are quicker where a round floods fewer cells of a tile than this.
const WORTHWHILE_CELLS: i64 = 3;
/// The cells that the rounds may fall short by, before they are given up.
const GRACE_CELLS: i64 = 256;

#[derive(Debug, Default)]
pub(crate) struct Hadlock {
    /// The cells of all rounds so far.
    pub seen: CellSet,
    /// For a route, the cells of the odd rounds.
    pub odd_rounds: CellSet,
    /// Where this round begins, and where the next will.
    sources: List<TileCells>,
    next: CellSet,
    /// Where this round goes on, in one order or the other.
    stack: List<TileCells>,
    wave: CellSet,
}

/// How much the rounds leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Nothing,
    /// Enough to trace some shortest route, if that is found with a flood for every four steps
    /// between the ends.
    OneRoute,
    /// The last round too is finished, so that all shortest routes are seen.
    EveryRoute,
}

pub(crate) struct CountSteps<'a, 'm> {
    pub pair: Pair<'a>,
    pub keep: Keep,
    pub monitor: &'a mut Monitor<'m>,
    pub memory: &'a mut Hadlock,
}

impl Job for CountSteps<'_, '_> {
    /// Undecided where the way lies through corridors or a maze.
    type Output = Finding<u32>;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> Finding<u32> {
        let Self { pair, keep, monitor, memory } = self;
        let Hadlock { seen, odd_rounds, sources, next, stack, wave } = memory;
        let (board, Pair { start, goal, .. }) = (pair.board.without_opened(), pair);
        if keep != Keep::Nothing {
            odd_rounds.reset(board.tiling, start);
        }
        if keep == Keep::EveryRoute {
            wave.reset(board.tiling, start);
        }
        seen.reset(board.tiling, start);
        next.reset_to(board.tiling, &[start]);
        stack.clear();

        let apart = start.manhattan(goal) as u32;
        let mut credit = GRACE_CELLS + i64::from(apart);
        let most_floods = if keep == Keep::OneRoute { apart as usize / 4 + 16 } else { usize::MAX };
        for (detours, steps) in (apart..=board.max_moves).step_by(2).enumerate() {
            take_unseen(next, seen, sources);
            if sources.is_empty() {
                break;
            } else if credit < 0 {
                return Finding::Undecided;
            }

            let record = (keep != Keep::Nothing && detours % 2 == 1).then_some(&mut *odd_rounds);
            let mut round = Round { backend, board, goal, seen, next, record, credit };
            let flow = match keep {
                Keep::EveryRoute => round.in_waves(sources, wave, monitor),
                Keep::Nothing | Keep::OneRoute => {
                    round.depth_first(sources, stack, monitor, most_floods)
                }
            };
            credit = round.credit;
            if monitor.steps > most_floods {
                return Finding::Undecided;
            } else if flow.is_break() {
                break;
            } else if seen.contains(board.tiling, goal) {
                return Finding::Found(steps);
            }
        }
        Finding::NoRoute
    }
}

/// One round, in either of two orders. Both break if the monitor says so.
struct Round<'a, B> {
    backend: B,
    board: Board<'a>,
    goal: Cell,
    /// The cells of this round so far, and of those before it.
    seen: &'a mut CellSet,
    /// Cells that a step away from the goal lands on.
    next: &'a mut CellSet,
    /// Another set that this round's cells are added to.
    record: Option<&'a mut CellSet>,
    /// The cells flooded so far, beyond what is worthwhile.
    credit: i64,
}

impl<B: Backend> Round<'_, B> {
    /// Ends at the goal, which it gets to long before the round is whole.
    #[inline(always)]
    fn depth_first(
        &mut self,
        sources: &[TileCells],
        stack: &mut List<TileCells>,
        monitor: &mut Monitor,
        most_floods: usize,
    ) -> ControlFlow<()> {
        let tiling = self.board.tiling;
        let (goal_tile, goal_bit) = tiling.tile_and_bit(self.goal);
        // The first tiles do not wait for each other, so the processor overlaps them.
        let mut first_tiles = sources.iter().copied();
        while let Some(TileCells { tile, cells }) = first_tiles.next().or_else(|| stack.pop()) {
            self.credit -= WORTHWHILE_CELLS;
            if monitor.stops_after(1) || monitor.steps > most_floods {
                return ControlFlow::Break(());
            } else if !cells.intersects(!self.seen.tiles()[tile]) {
                continue;
            }
            let at = Stencil::new(tile, tiling.stride);
            let offset = GoalOffset::new(tiling, at.tile(), self.goal);
            let (cells, onward) = self.floods(1).flood(at, cells);
            self.credit += i64::from(cells.count());
            if tile == goal_tile && cells.has(goal_bit) {
                break;
            }
            push_onward(stack, at, onward.tiles(), offset);
        }
        ControlFlow::Continue(())
    }

    /// Floods the whole round. A tile that one wave enters from two sides is flooded once.
    #[inline(always)]
    fn in_waves(
        &mut self,
        sources: &mut List<TileCells>,
        wave: &mut CellSet,
        monitor: &mut Monitor,
    ) -> ControlFlow<()> {
        while !sources.is_empty() {
            if monitor.stops_after(sources.len()) {
                return ControlFlow::Break(());
            }
            self.credit += self.flood_wave(sources, wave);
            take_unseen(wave, self.seen, sources);
        }
        ControlFlow::Continue(())
    }

    /// Adds to `onward` where the round goes on, and gives the credit earned.
    #[inline(always)]
    fn flood_wave(&mut self, sources: &[TileCells], onward: &mut CellSet) -> i64 {
        let mut onward = onward.adder(Stencil::TILES * sources.len());
        let (mut floods, mut credit) = (self.floods(sources.len()), 0);
        for &TileCells { tile, cells } in sources {
            let at = Stencil::new(tile, floods.board.tiling.stride);
            let (cells, around) = floods.flood(at, cells);
            onward.add_plus(floods.backend, at, (Bitboard::EMPTY, around));
            credit += i64::from(cells.count()) - WORTHWHILE_CELLS;
        }
        credit
    }

    /// Makes room for `count` floods.
    #[inline(always)]
    fn floods(&mut self, count: usize) -> Floods<'_, B> {
        let Self { backend, board, goal, .. } = *self;
        let (seen, next) = (self.seen.adder(count), self.next.adder(Stencil::TILES * count));
        let record = self.record.as_mut().map(|record| record.adder(count));
        Floods { backend, board, goal, seen, next, record }
    }
}

/// The longer way goes on top: keeping to the diagonal leaves most room to dodge walls.
#[inline(always)]
fn push_onward(stack: &mut List<TileCells>, at: Stencil, onward: [Bitboard; 4], goal: GoalOffset) {
    let mut stack = stack.appender(4);
    let mut push = |way| {
        let (tile, cells) = (at.neighbour(way), onward[way as usize]);
        stack.push_if(cells.any(), TileCells { tile, cells });
    };
    if goal.col.abs() > goal.row.abs() {
        [Down, Up, Right, Left].each(&mut push);
    } else {
        [Right, Left, Down, Up].each(&mut push);
    }
}

/// Moves `cells` to `sources`, less the tiles where the round has got to those cells after all.
#[inline(always)]
fn take_unseen(cells: &mut CellSet, seen: &CellSet, sources: &mut List<TileCells>) {
    sources.clear();
    let (mut sources, seen) = (sources.appender(cells.occupied_tiles()), seen.tiles());
    for part in cells.drain() {
        sources.push_if(part.cells.intersects(!seen[part.tile]), part);
    }
}

/// The sets of a [`Round`], with room for some floods. Making room once for a
/// whole wave, and not for each tile, saves 7% of a route's time.
struct Floods<'a, B> {
    backend: B,
    board: Board<'a>,
    goal: Cell,
    seen: Adder<'a>,
    next: Adder<'a>,
    record: Option<Adder<'a>>,
}

impl<B: Backend> Floods<'_, B> {
    /// Floods a tile from some of its cells. Gives the cells that are new, and those of its
    /// neighbours where the round goes on.
    #[inline(always)]
    fn flood(&mut self, at: Stencil, sources: Bitboard) -> Plus<B::Around> {
        const ALL: Bitboard = Bitboard::FULL;
        const NONE: Bitboard = Bitboard::EMPTY;
        let Self { backend, board, goal, .. } = *self;
        let offset = GoalOffset::new(board.tiling, at.tile(), goal);
        let free = board.without(self.seen.tiles()).plus(backend, at);
        // Most tiles lie wholly to one corner of the goal. Their arms compile to half the work.
        let (cells, onward, away) = match (offset.col, offset.row) {
            (8.., 8..) => flood_by(backend, sources, free, [ALL, ALL, NONE, NONE]),
            (..0, 8..) => flood_by(backend, sources, free, [NONE, ALL, ALL, NONE]),
            (..0, ..0) => flood_by(backend, sources, free, [NONE, NONE, ALL, ALL]),
            (8.., ..0) => flood_by(backend, sources, free, [ALL, NONE, NONE, ALL]),
            _ => flood_by(backend, sources, free, offset.approaching()),
        };
        self.next.add_plus(backend, at, away);
        self.seen.add(at.tile(), cells);
        if let Some(record) = &mut self.record {
            record.add(at.tile(), cells);
        }
        (cells, onward)
    }
}

/// The flooded cells, and where steps out of them land: towards the goal, and away from it.
#[inline(always)]
fn flood_by<B: Backend>(
    backend: B,
    sources: Bitboard,
    (here, around): Plus<B::Around>,
    approaching: [Bitboard; 4],
) -> (Bitboard, B::Around, Plus<B::Around>) {
    let cells = fill_towards_goal(sources & here, here, approaching);
    let outside = backend.step_out(cells).and(around);
    let nearer = backend.around(Cardinal::ALL.each(
        #[inline(always)]
        |way| Bitboard::full_if(approaching[way as usize].intersects(Bitboard::edge(way))),
    ));
    // Within the tile, the fill has taken every step towards the goal.
    (cells, outside.and(nearer), (cells.beside() & here & !cells, outside.without(nearer)))
}

/// `cells`, and all of `free` that steps towards the goal lead to.
#[inline(always)]
fn fill_towards_goal(mut cells: Bitboard, free: Bitboard, approaching: [Bitboard; 4]) -> Bitboard {
    let onto = |way: Cardinal| approaching[way as usize].shift(way, 1) & free;
    let [right, down, left, up] = [onto(Right), onto(Down), onto(Left), onto(Up)];
    loop {
        cells = cells.fill(right, Right) | cells.fill(left, Left);
        cells = cells.fill(down, Down) | cells.fill(up, Up);
        if !(cells.shift(Right, 1) & right | cells.shift(Left, 1) & left).intersects(!cells) {
            return cells;
        }
    }
}
