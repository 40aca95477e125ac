//! A* over cells and eight headings, a state at a time.
//!
//! With diagonals, hardly two cells of a tile have the same reduced cost, so tiles gain nothing.
//! The gain is in the states that are left out: headings that cost more than turning on the spot
//! from a cell's cheapest one, and turns that have no wall on their inside.
//!
//! A leg between two turns can slide towards the inside of the second, at no more cost, until it
//! touches a wall. So some best route has passed a wall on that side before each such turn. Only
//! the first leg, and one after a turn by 90°, cannot slide. A turn of over 90° can be cut short.

use super::{Arrival, Best, Prices, SortedQueues, Target, Task};
use crate::cost::Cost;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::room::Room;
use crate::search::monitor::Monitor;
use crate::search::scratch::per_tile::TileRecords;
use crate::search::tile::octants::Octants;
use crate::{Cell, Diagonals, Direction};

/// Each kind of step has a queue. Those that head for the goal go on a stack instead, so that the
/// search runs straight at it while it can, and the starts take their queue.
const STARTS: usize = 0;
/// The first of two more, for 45° and for 90°.
const TURNS: usize = STEP_COSTS.len();

#[derive(Debug, Default)]
pub(crate) struct ByCell {
    tiles: TileRecords<TileStates>,
    queues: SortedQueues<Entry, { TURNS + 2 }>,
    /// The queue that was popped last, which is likely to hold more of the same cost.
    current: usize,
    stack: Vec<Entry>,
}

/// Some headings of one cell, and the heading `from` which they were turned to. After a step, that
/// is the heading itself.
#[derive(Clone, Copy, Debug)]
struct Entry {
    row: u32,
    col: u32,
    headings: Octants,
    from: u8,
    /// The turns by 45° that have had a wall on their inside since the leg began.
    may_turn: Octants,
}

impl Entry {
    #[inline(always)]
    fn new(cell: Cell, headings: Octants, from: u8, may_turn: Octants) -> Self {
        Self { row: cell.row as u32, col: cell.col as u32, headings, from, may_turn }
    }
}

#[inline(always)]
fn direction(heading: u8) -> Direction {
    Direction::CLOCKWISE[usize::from(heading)]
}

impl ByCell {
    #[inline(always)]
    pub(crate) fn search(&mut self, task: Task, monitor: &mut Monitor) -> Option<Arrival> {
        self.begin(&task);
        let (guide, Task { board, prices, mut target, .. }) = (task.target.guide(), task);
        let (mut best, mut cost) = (Best::within(prices.limit), Cost::ZERO);
        while let Some(Entry { row, col, headings, from, may_turn }) = self.pop(&mut cost)
            && cost < best.bound
        {
            let cell = Cell::new(row as usize, col as usize);
            let (tile, bit) = board.tiling.tile_and_bit(cell);
            let TileStates { open_around, cells } = self.tiles.get_or_default(tile);
            let (states, stepped) = (&mut cells[bit as usize], headings == Octants::single(from));
            if stepped && states.rules_out(cost, from, prices.eighth_turn) {
                continue;
            }
            let is_first = !states.settled.any();
            if is_first {
                if monitor.stops_after(4) {
                    return None;
                }
                let around = open_around.get_or_insert_with(|| board.open_around(tile));
                states.begin(cost, headings, Octants::at(around, bit));
            }

            let mut headings = headings & !states.settled;
            let may_end_here = is_first || !prices.arrive.is_empty();
            if may_end_here && (stepped || from == NOWHERE) {
                for heading in headings.iter().map(direction) {
                    let arrival = Arrival { cost, goal: cell, heading };
                    end_at(arrival, (tile, bit), prices, &mut target, &mut best);
                }
            }

            let steps = states.open_around.steps(board.diagonals);
            // Without diagonals no corner can be cut short, as if each had a wall inside.
            let open =
                if board.diagonals == Diagonals::Off { Octants::NONE } else { states.open_around };
            if stepped && prices.eighth_turn == Cost::ZERO {
                headings = headings | headings.beside() | open.forced_turns(headings);
                states.settled = Octants::ALL;
            } else if stepped {
                let by_45 = may_turn & headings.beside() | open.turns_towards_walls(headings);
                let turns = [(by_45, Octants::NONE), (open.forced_turns(headings), Octants::ALL)];
                for (nth, (turns, may_turn)) in turns.into_iter().enumerate() {
                    let turned = Entry::new(cell, turns & steps & !states.settled, from, may_turn);
                    if turned.headings.any() {
                        let cost = cost + prices.eighth_turn.times(nth as u64 + 1);
                        self.queues.push(TURNS + nth, cost, turned);
                    }
                }
            }
            states.settle(headings, from);
            for heading in (headings & steps).iter() {
                let ahead = Octants::single(heading);
                let may_turn = may_turn | open.turns_towards_walls(ahead);
                let next = cell.wrapping_step(direction(heading), 1);
                let kind = kind_of_step(cell, next, heading % 2 == 1, guide);
                let (cost, (tile, bit)) =
                    (cost + STEP_COSTS[kind], board.tiling.tile_and_bit(next));
                let states = &self.tiles.get_or_default(tile).cells[bit as usize];
                if !states.rules_out(cost, heading, prices.eighth_turn) {
                    self.push_step(kind, cost, Entry::new(next, ahead, heading, may_turn));
                }
            }
        }
        best.arrival
    }

    fn begin(&mut self, task: &Task) {
        self.tiles.reset(task.board.tiling, task.starts[0]);
        self.stack.clear();
        self.current = STARTS;
        self.queues.clear();
        let leaving = Direction::CLOCKWISE.map(|way| task.prices.to_leave(way));
        let mut costs = leaving.to_vec();
        costs.sort_unstable();
        costs.dedup();
        for cost in costs {
            let headings = Octants::from_fn(|octant| leaving[octant] == cost);
            for &start in task.starts {
                let bound = Cost::of_lines(&[start, task.target.guide().unwrap_or(start)]);
                self.queues.push(
                    STARTS,
                    cost + bound,
                    Entry::new(start, headings, NOWHERE, Octants::ALL),
                );
            }
        }
        self.queues.sort(STARTS);
    }

    /// Raises `cost` to that of the entry.
    #[inline(always)]
    fn pop(&mut self, cost: &mut Cost) -> Option<Entry> {
        if let Some(entry) = self.stack.pop() {
            return Some(entry);
        }
        if let Some(entry) = self.queues.pop_at(self.current, *cost) {
            return Some(entry);
        }
        (*cost, self.current) = self.queues.least();
        self.queues.pop_at(self.current, *cost)
    }

    #[inline(always)]
    fn push_step(&mut self, kind: usize, cost: Cost, entry: Entry) {
        if kind == 0 {
            self.stack.with_room(1).push(entry)
        } else {
            self.queues.push(kind, cost, entry)
        }
    }

    /// The corners of the route to an arrival that the last search gave.
    pub(crate) fn corners(&self, tiling: Tiling, arrival: Arrival) -> Vec<Cell> {
        let (mut here, mut heading) = (arrival.goal, arrival.heading.octant() as u8);
        let mut corners = vec![here];
        while heading != NOWHERE {
            let (tile, bit) = tiling.tile_and_bit(here);
            let states = &self.tiles.get(tile).expect("the route was searched").cells[bit as usize];
            match states.came_from(heading) {
                from if from == heading => here = here.wrapping_step(direction(from).opposite(), 1),
                from => {
                    corners.with_room(1).push(here);
                    heading = from;
                }
            }
        }
        corners.reverse();
        corners
    }
}

/// Lets a route end with a state, after its last rotation, if that cell is wanted.
#[inline(always)]
fn end_at(
    state: Arrival,
    (tile, bit): (usize, u32),
    prices: Prices,
    target: &mut Target,
    best: &mut Best,
) {
    let cost = || state.cost + prices.to_arrive(state.heading);
    match target {
        Target::Goals { goals, .. } if goals.tiles()[tile].has(bit) => {
            best.offer(Arrival { cost: cost(), ..state });
        }
        Target::Field(table) if cost() < best.bound => {
            let least = &mut table.get_or_default(tile).0[bit as usize];
            *least = least.min(cost().cells());
        }
        _ => {}
    }
}

/// Where a start's states come from, in place of a heading.
const NOWHERE: u8 = 8;

#[derive(Debug)]
struct TileStates {
    /// Worked out when the first cell is settled.
    pub open_around: Option<[Bitboard; 8]>,
    pub cells: [CellStates; SIDE * SIDE],
}

impl Default for TileStates {
    fn default() -> Self {
        Self { open_around: None, cells: [CellStates::default(); SIDE * SIDE] }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct CellStates {
    /// Of the cheapest state.
    first_cost: u64,
    first_heading: u8,
    pub open_around: Octants,
    pub settled: Octants,
    /// Four bits for each settled heading: the one that it came from.
    from: u32,
}

/// Enough digits of a cost to tell that another is higher. They may wrap, which only hides that.
#[inline(always)]
fn digits(cost: Cost) -> u64 {
    (cost.0 >> 48) as u64
}

impl CellStates {
    /// Before the cell's first states are settled.
    #[inline(always)]
    fn begin(&mut self, cost: Cost, headings: Octants, open_around: Octants) {
        (self.first_cost, self.open_around) = (digits(cost), open_around);
        self.first_heading = headings.0.trailing_zeros() as u8;
    }

    /// Whether a state of this cost is of no use: it is settled, or turning to it from the first
    /// costs less.
    #[inline(always)]
    fn rules_out(&self, cost: Cost, heading: u8, eighth_turn: Cost) -> bool {
        let apart = heading.wrapping_sub(self.first_heading) % 8;
        let turning = digits(eighth_turn) * u64::from(apart.min(8 - apart));
        // The cost, and each of up to four eighths, has lost less than one of its last digit.
        let dearer = digits(cost).wrapping_sub(self.first_cost) > turning + 5;
        self.settled.any() & dearer | self.settled.has(heading)
    }

    /// `headings` were turned to `from` another, or stepped to if that is the heading itself.
    #[inline(always)]
    fn settle(&mut self, headings: Octants, from: u8) {
        self.settled = self.settled | headings;
        headings.iter().for_each(|heading| self.from |= u32::from(from) << (4 * heading));
    }

    fn came_from(&self, heading: u8) -> u8 {
        (self.from >> (4 * heading) & 15) as u8
    }
}

/// Every reduced cost that a step can have. The first is that of one which heads for the goal.
const STEP_COSTS: [Cost; 7] = {
    let (one, root_2) = (Cost::STRAIGHT.0, Cost::DIAGONAL.0);
    let (sideways, past) = (Cost(2 * one - root_2), Cost(2 * root_2 - 2 * one));
    [Cost::ZERO, sideways, past, Cost(one), Cost(root_2), Cost(2 * one), Cost(2 * root_2)]
};

/// Which of those a straight and a diagonal step has, by what it adds to the longer and to the
/// shorter side of the rectangle between the cell and the goal: -1, 0 or 1.
const KINDS: [[[u8; 3]; 3]; 2] =
    [[[0, 0, 0], [1, 3, 4], [0, 5, 0]], [[0, 0, 2], [0, 4, 0], [5, 0, 6]]];

/// The place in [`STEP_COSTS`] of a step between neighbours. Without a goal it costs its length.
#[inline(always)]
fn kind_of_step(from: Cell, to: Cell, diagonal: bool, goal: Option<Cell>) -> usize {
    let (before, after) = (sides(from, goal), sides(to, goal));
    let change = |side: usize| 1 + after[side] - before[side];
    KINDS[usize::from(diagonal)][change(0)][change(1)].into()
}

#[inline(always)]
fn sides(cell: Cell, goal: Option<Cell>) -> [usize; 2] {
    let goal = goal.unwrap_or(cell);
    let (rows, cols) = (cell.row.abs_diff(goal.row), cell.col.abs_diff(goal.col));
    [rows.max(cols), rows.min(cols)]
}
