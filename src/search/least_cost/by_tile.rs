//! A* for four directions and a price above 0, a tile at a time.
//!
//! Going back along a leg never pays, so a cell has two states and not four: on its row, and on its
//! column. All the states of one reduced cost are settled together. A step towards the goal is then
//! free, so it fills the tile, while a step away and a turn wait in a queue each.
//!
//! The bound also counts a turn for every state that is not *in line* with the goal: on its row and
//! going along it, or the same for its column. So a turn into line is free, and one out of line
//! costs double.
//!
//! Only at the ends does the heading count, and not just the axis. So no route passes through a
//! start or a goal, which would not pay either.

use bytemuck::Zeroable;

use super::{Arrival, Best, Prices, SortedQueues, Target, Task};
use crate::array::{Each, array_of};
use crate::cost::Cost;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::tiling::Tiling;
use crate::room::Room;
use crate::search::board::Board;
use crate::search::monitor::Monitor;
use crate::search::scratch::list::List;
use crate::search::scratch::per_tile::PerTile;
use crate::search::tile::GoalOffset;
use crate::{Cell, Direction};

/// The queues. Steps are queued by the cells that they leave, and the others by those they come to.
const FIRST_STEPS: usize = 0;
const STEPS: usize = 1;
const TURNS: usize = 2;
const TURNS_OUT_OF_LINE: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct ByTile {
    states: States,
    queues: SortedQueues<(usize, Ways), 4>,
}

impl ByTile {
    /// A field is only right if any heading will do at the end.
    #[inline(always)]
    pub(crate) fn search(&mut self, mut task: Task, monitor: &mut Monitor) -> Option<Arrival> {
        let [leaving, arriving] = task.ways_out.copied().unwrap_or_else(|| task.prices.at_ends());
        let mut best = self.begin(&mut task, leaving);
        let (guide, Task { board, prices, mut target, .. }) = (task.target.guide(), task);
        let step_cost = Cost::STRAIGHT.times(if guide.is_some() { 2 } else { 1 });
        let turn_cost = prices.of_turn(90);
        while let (cost, _) = self.queues.least()
            && cost < best.bound
        {
            self.take_queued(board, cost);
            while cost < best.bound
                && let Some((tile, waiting)) = self.states.take_waiting()
            {
                if monitor.stops_after(2) {
                    return None;
                }
                let offset = guide.map(|goal| GoalOffset::new(board.tiling, tile, goal));
                let towards = offset.map_or(Ways::default(), GoalOffset::approaching);
                let mut cells = self.fill(board, tile, waiting, towards);
                match &mut target {
                    Target::Goals { goals, .. } => {
                        let goals = goals.tiles()[tile];
                        if union(cells).intersects(goals) {
                            arrive(
                                &mut best,
                                board,
                                &arriving,
                                cost,
                                tile,
                                cells.each(|c| c & goals),
                            );
                            cells = cells.each(|cells| cells & !goals);
                        }
                    }
                    Target::Field(table) => {
                        let (costs, cost) = (&mut table.get_or_default(tile).0, cost.cells());
                        let new = union(cells) & !self.states.reached(tile);
                        new.bits().for_each(|bit| costs[bit as usize] = cost);
                    }
                }
                self.states.settle(tile, cells);

                let (away, mut turning) = self.leave(board, tile, cells, towards);
                if union(away).any() {
                    self.queues.push(STEPS, cost + step_cost, (tile, away));
                }
                if offset.is_some_and(GoalOffset::lines_cross_tile) {
                    let doubled = cost + turn_cost.times(2);
                    turning = self.turn_at_goal_lines(board, tile, turning, towards, doubled);
                }
                if union(turning).any() {
                    self.queues.push(TURNS, cost + turn_cost, (tile, turning));
                }
            }
        }
        best.arrival
    }

    fn begin(&mut self, task: &mut Task, leaving: [Cost; 4]) -> Best {
        let Task { board, prices, starts, .. } = *task;
        self.states.reset(board.tiling, starts);
        self.queues.clear();

        let mut best = Best::within(prices.limit);
        let on_the_spot = |way| prices.to_leave(way) + prices.to_arrive(way);
        let cost = Direction::STRAIGHT.map(on_the_spot).into_iter().min().unwrap_or_default();
        for &start in starts {
            let (tile, bit) = board.tiling.tile_and_bit(start);
            match &mut task.target {
                Target::Field(table) => table.get_or_default(tile).0[bit as usize] = 0.0,
                Target::Goals { goals, .. } if goals.tiles()[tile].has(bit) => {
                    best.offer(Arrival { cost, goal: start, heading: Direction::Right });
                }
                Target::Goals { .. } => {}
            }
        }

        for (way, leaving) in Cardinal::ALL.into_iter().zip(leaving).filter(|w| w.1 < Cost::MAX) {
            let neighbours = starts.iter().map(|start| start.wrapping_step(way, 1));
            for next in neighbours.filter(|&next| board.tiling.contains(next)) {
                let (tile, cell) = board.tiling.locate(next);
                if cell.intersects(self.states.unsettled(board, tile)[way as usize]) {
                    let bound = task.target.guide().map(|goal| bound(prices, next, way, goal));
                    let cost = leaving + Cost::STRAIGHT + bound.unwrap_or_default();
                    self.queues.push(FIRST_STEPS, cost, (tile, only(way, cell)));
                }
            }
        }
        self.queues.sort(FIRST_STEPS);
        best
    }

    /// Makes the queued states of this cost wait to be settled.
    #[inline(always)]
    fn take_queued(&mut self, board: Board, cost: Cost) {
        let Self { states, queues } = self;
        while let Some((tile, ways)) = queues.pop_at(FIRST_STEPS, cost) {
            states.add_waiting(board, tile, ways);
        }
        while let Some((tile, ways)) = queues.pop_at(STEPS, cost) {
            states.add_waiting(board, tile, each_way(|way| ways[way as usize].shift(way, 1)));
            each_way(
                #[inline(always)]
                |way| states.add_across(board, tile, ways[way as usize], way),
            );
        }
        for turns in [TURNS, TURNS_OUT_OF_LINE] {
            while let Some((tile, ways)) = queues.pop_at(turns, cost) {
                states.add_turned(board, tile, ways);
            }
        }
    }

    /// The waiting states, and all that steps towards the goal lead to inside their tile.
    #[inline(always)]
    fn fill(&self, board: Board, tile: usize, waiting: Ways, towards: Ways) -> Ways {
        let unsettled = self.states.unsettled(board, tile);
        each_way(
            #[inline(always)]
            |way| {
                let at = way as usize;
                waiting[at].fill(unsettled[at] & towards[at].shift(way, 1), way)
            },
        )
    }

    /// Steps from settled `cells` towards the goal, into the tiles around. Gives those that can
    /// step away from it, and the states that they can turn to and then step on from.
    #[inline(always)]
    fn leave(&mut self, board: Board, tile: usize, cells: Ways, towards: Ways) -> (Ways, Ways) {
        let here = self.states.unsettled(board, tile);
        let can_step = each_way(
            #[inline(always)]
            |way| {
                let at = way as usize;
                let beyond = self.states.unsettled(board, board.tiling.neighbour(tile, way));
                self.states.add_across(board, tile, cells[at] & towards[at], way);
                here[at].before(beyond[at], way)
            },
        );
        let away = array_of(|way| cells[way] & !towards[way] & can_step[way]);
        let turning = array_of(|way| (cells[way ^ 1] | cells[way ^ 3]) & here[way] & can_step[way]);
        (away, turning)
    }

    /// Takes the turns into line at once, and queues those out of line at `cost`. Gives the others.
    #[cold]
    fn turn_at_goal_lines(
        &mut self,
        board: Board,
        tile: usize,
        turning: Ways,
        towards: Ways,
        cost: Cost,
    ) -> Ways {
        let in_line: Ways = array_of(|way| !(towards[way ^ 1] | towards[way ^ 3]));
        self.states.add_turned(board, tile, array_of(|way| turning[way] & in_line[way]));
        let out_of_line = array_of(|way| turning[way] & in_line[way ^ 1]);
        if union(out_of_line).any() {
            self.queues.push(TURNS_OUT_OF_LINE, cost, (tile, out_of_line));
        }
        turning.each(|cells| cells & !union(in_line))
    }

    /// The corners of the route to an arrival that the last search gave.
    pub(crate) fn corners(&self, tiling: Tiling, arrival: Arrival) -> Vec<Cell> {
        let way = Cardinal::along(arrival.heading).expect("the search has no diagonals");
        self.states.corners(tiling, arrival.goal, way)
    }
}

/// No route from `cell`, going `way`, costs less.
fn bound(prices: Prices, cell: Cell, way: Cardinal, goal: Cell) -> Cost {
    let in_line = match way {
        Cardinal::Right | Cardinal::Left => cell.row == goal.row,
        Cardinal::Down | Cardinal::Up => cell.col == goal.col,
    };
    Cost::STRAIGHT.times(goal.manhattan(cell) as u64) + prices.of_turn(if in_line { 0 } else { 90 })
}

#[cold]
fn arrive(best: &mut Best, board: Board, prices: &[Cost; 4], cost: Cost, tile: usize, goals: Ways) {
    for way in Cardinal::ALL.into_iter().filter(|&way| goals[way as usize].any()) {
        let (goal, heading) = (board.tiling.cell(tile, goals[way as usize].lowest()), way.into());
        let cost = Cost(cost.0.saturating_add(prices[way.opposite() as usize].0));
        best.offer(Arrival { cost, goal, heading });
    }
}

/// Some cells of a tile for each [`Cardinal`].
type Ways = [Bitboard; 4];
/// Some cells of a tile for the rows, and some for the columns.
type Axes = [Bitboard; 2];

#[inline(always)]
fn axis(way: Cardinal) -> usize {
    way as usize % 2
}

/// Written out, so that each call is compiled for its own direction.
#[inline(always)]
fn each_way<T>(mut of: impl FnMut(Cardinal) -> T) -> [T; 4] {
    [of(Right), of(Down), of(Left), of(Up)]
}

/// `cells` for one way, and none for the others.
#[inline(always)]
fn only(way: Cardinal, cells: Bitboard) -> Ways {
    array_of(|other| cells & Bitboard::full_if(other == way as usize))
}

#[inline(always)]
fn union([right, down, left, up]: Ways) -> Bitboard {
    right | down | left | up
}

/// The states of one tile's cells.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
#[repr(C)]
struct TileStates {
    settled: Axes,
    /// Those of the cost being worked off that are yet to be settled.
    waiting: Ways,
    /// Those that were come to by a step left or up, and by a turn. Both axes of a start count as
    /// turned.
    backward: Axes,
    turned: Axes,
}

#[derive(Debug, Default)]
struct States {
    tiles: PerTile<TileStates>,
    waiting_tiles: List<u32>,
    settled_tiles: List<u32>,
}

impl States {
    fn reset(&mut self, tiling: Tiling, starts: &[Cell]) {
        for &tile in self.waiting_tiles.take().iter().chain(self.settled_tiles.take()) {
            self.tiles[tile as usize] = TileStates::default();
        }
        self.tiles.fit(tiling, starts[0]);
        for (tile, cell) in starts.iter().map(|&start| tiling.locate(start)) {
            self.settled_tiles.push(tile as u32);
            self.settle(tile, [cell; 4]);
            self.tiles[tile].turned = self.tiles[tile].settled;
        }
    }

    /// The cells that have a settled state.
    #[inline(always)]
    fn reached(&self, tile: usize) -> Bitboard {
        let [rows, cols] = self.tiles[tile].settled;
        rows | cols
    }

    /// The open cells whose state on the axis of each way is not settled.
    #[inline(always)]
    fn unsettled(&self, board: Board, tile: usize) -> Ways {
        let (open, [rows, cols]) = (board.open_in(tile), self.tiles[tile].settled);
        [open & !rows, open & !cols, open & !rows, open & !cols]
    }

    /// Makes those of the states wait that are not settled, and gives them.
    #[inline(always)]
    fn add_waiting(&mut self, board: Board, tile: usize, ways: Ways) -> Ways {
        let (unsettled, before) = (self.unsettled(board, tile), self.tiles[tile].waiting);
        let ways = array_of(|way| ways[way] & unsettled[way]);
        self.tiles[tile].waiting = array_of(|way| before[way] | ways[way]);
        let first = union(before).is_empty() & union(ways).any();
        self.waiting_tiles.appender(1).push_if(first, tile as u32);
        ways
    }

    /// The same for states that are come to by a turn.
    #[inline(always)]
    fn add_turned(&mut self, board: Board, tile: usize, ways: Ways) {
        let ([right, down, left, up], [rows, cols]) =
            (self.add_waiting(board, tile, ways), self.tiles[tile].turned);
        self.tiles[tile].turned = [rows | right | left, cols | down | up];
    }

    /// The same for the states that a step from the edge of `tile` leads to.
    #[inline(always)]
    fn add_across(&mut self, board: Board, tile: usize, cells: Bitboard, way: Cardinal) {
        self.add_waiting(board, board.tiling.neighbour(tile, way), only(way, cells.cross(way)));
    }

    /// A tile and its waiting states, which the caller settles.
    #[inline(always)]
    fn take_waiting(&mut self) -> Option<(usize, Ways)> {
        let tile = self.waiting_tiles.pop()? as usize;
        // Whatever is recorded of the tile is cleared through this list.
        let first = self.reached(tile).is_empty();
        self.settled_tiles.appender(1).push_if(first, tile as u32);
        Some((tile, std::mem::take(&mut self.tiles[tile].waiting)))
    }

    #[inline(always)]
    fn settle(&mut self, tile: usize, [right, down, left, up]: Ways) {
        let states = &mut self.tiles[tile];
        let ([rows, cols], [lefts, ups]) = (states.settled, states.backward);
        states.settled = [rows | right | left, cols | down | up];
        states.backward = [lefts | left & !right, ups | up & !down];
    }

    /// The corners from a start to `goal`, which a step `way` has reached.
    fn corners(&self, tiling: Tiling, goal: Cell, mut way: Cardinal) -> Vec<Cell> {
        let (mut here, mut corners) = (goal, vec![goal]);
        loop {
            let (tile, bit) = tiling.tile_and_bit(here);
            let (turned, mut along) =
                (self.tiles[tile].turned.each(|cells| cells.has(bit)), axis(way));
            if turned == [true; 2] {
                corners.with_room(1).push(here);
                corners.reverse();
                return corners;
            }
            if here != goal {
                if turned[along] {
                    corners.with_room(1).push(here);
                    along = 1 - along;
                }
                way = Cardinal::ALL
                    [along + 2 * usize::from(self.tiles[tile].backward[along].has(bit))];
            }
            here = here.wrapping_step(way.opposite(), 1);
        }
    }
}
