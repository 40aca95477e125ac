//! The shortest route between two cells, by A* on a simple subgoal graph (Uras, Koenig and
//! Hernández, 2013).
//!
//! A shortest route is pulled tight, like a string, so it bends only where it rounds a wall. The
//! cells where it can do so are the *subgoals*. Between one and the next it runs as it would on an
//! empty grid, so A* needs to visit the subgoals alone, however wide the ground between them is.
//!
//! | File | Job |
//! |---|---|
//! | this one | Owns all that is kept about a grid, and decides how much to work out |
//! | `window.rs` | Finds the subgoals of a part of the grid, and casts rays to them |
//! | `graph.rs` | Joins each subgoal to its neighbours when a search first comes to it |
//! | `astar.rs` | The search, its queue and its landmarks |
//! | `straightest.rs` | Of all the shortest routes, the one that turns least |
//! | `whole.rs` | The same subgoals for the index |
//!
//! The graph is kept until the grid is edited. It begins as a window round the ends, so that a
//! short query does not pay for a large grid, and a search that might gain by leaving the window
//! is run again in a larger one. A route is chosen among *all* the shortest ones, by its shape. So
//! what has been worked out before changes only the time that it takes.

mod astar;
mod graph;
mod straightest;
pub(super) mod whole;
mod window;

use std::hint::select_unpredictable;
use std::ops::Range;

use super::backend::Cpu;
use super::board::Board;
use super::monitor::GoalFlood;
use super::pair::{Finding, Pair};
use super::trace::Ties;
use crate::cost::Cost;
use crate::grid::revision::Stamp;
use crate::grid::tiling::SIDE;
use crate::{Cell, work};
use astar::{AStar, BUCKET_BITS, Ending, Errand, Landmarks};
use graph::{Graph, TARGET};
use straightest::{Straightest, any_route};
use window::{Bounds, Window, subgoals_in};

/// The cells by which the first window reaches beyond the ends, at least.
const MARGIN: usize = 16;
/// A subgoal that has been searched takes about 200 bytes, so a grid of more goes without a graph.
const MOST_SUBGOALS: usize = 1 << 21;

/// How routes are measured, in fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Metric {
    straight: u64,
    /// What it takes to the next cell along a diagonal.
    slanted: u64,
}

impl Metric {
    /// Steps in four directions.
    pub(super) const MANHATTAN: Self =
        Self { straight: 1 << (BUCKET_BITS - 1), slanted: 1 << BUCKET_BITS };
    /// Steps in eight directions, and of as many steps the fewest diagonal ones.
    pub(super) const CHEBYSHEV: Self =
        Self { straight: 1 << BUCKET_BITS, slanted: (1 << BUCKET_BITS) + 1 };
    /// Distance in eight directions. The ratio is a convergent of √2, so routes compare as their
    /// true distances do.
    pub(super) const OCTILE: Self = Self { straight: 1_311_738_121, slanted: 1_855_077_841 };

    /// On a grid without walls.
    #[inline(always)]
    fn between(self, a: Cell, b: Cell) -> u64 {
        let (rows, cols) = (a.row.abs_diff(b.row) as u64, a.col.abs_diff(b.col) as u64);
        self.straight * (rows + cols) - (2 * self.straight - self.slanted) * rows.min(cols)
    }

    /// The octants and steps of the two legs of a route that is so short. The second may have none.
    #[inline(always)]
    fn legs(self, from: Cell, to: Cell) -> [(u8, u16); 2] {
        let (rows, cols) = (from.row.abs_diff(to.row) as u16, from.col.abs_diff(to.col) as u16);
        let (vertical, horizontal) =
            (2 + 4 * u8::from(to.row < from.row), 4 * u8::from(to.col < from.col));
        let [one, other] = if self == Self::MANHATTAN {
            [(vertical, rows), (horizontal, cols)]
        } else {
            let straight = select_unpredictable(rows > cols, vertical, horizontal);
            let diagonal = [1, 7, 3, 5][usize::from(horizontal / 2 + vertical / 4)];
            [(straight, rows.abs_diff(cols)), (diagonal, rows.min(cols))]
        };
        select_unpredictable(one.1 > 0, [one, other], [other, one])
    }

    /// What a route of this length costs: its steps, or its distance.
    fn cost(self, length: u64) -> Cost {
        let Self { straight, slanted } = self;
        // The square of the octile `slanted` is -1 modulo `straight`, which gives the diagonals.
        let diagonals = match self {
            Self::OCTILE => (straight - length % straight) * slanted % straight,
            _ => 0,
        };
        Cost::STRAIGHT.times((length - diagonals * slanted) / straight)
            + Cost::DIAGONAL.times(diagonals)
    }
}

/// All that is worked out once for a grid, under one rule for diagonals, and the memory to search it.
#[derive(Debug, Default)]
pub(super) struct Subgoals {
    /// What the rest is true of.
    stamp: Stamp,
    pub tally: Tally,
    sample: Option<Sample>,
    /// The cells of all the windows made so far.
    cells_in_windows: usize,
    graph: Graph,
    landmarks: Landmarks,
    astar: AStar,
    straightest: Straightest,
}

/// What other searches have done, on queries that the graph could have answered.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Each is the work of one tile.
    pub steps: u64,
    /// The tiles that the graph would have had to search.
    pub ground: u64,
}

/// Estimates for the whole grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub open_cells: usize,
    pub subgoals: usize,
    /// The subgoals in that much open ground.
    pub in_a_hundred_tiles: usize,
}

impl Sample {
    #[cold]
    fn of(board: Board) -> Self {
        const TRIES: usize = 1024;
        const ENOUGH_CELLS: usize = 8192;
        let (tiles, mut tried, mut cells, mut subgoals) = (board.open.len(), 0, 0, 0);
        while tried < TRIES.min(tiles) && cells < ENOUGH_CELLS {
            // Multiples of the golden ratio fall evenly, and in step with no pattern of rooms.
            let fraction = (tried as u32).wrapping_mul(0x9E37_79B9);
            let tile = ((u64::from(fraction) * tiles as u64) >> 32) as usize;
            cells += board.open[tile].count() as usize;
            subgoals += subgoals_in(board, tile).count() as usize;
            tried += 1;
        }
        let scaled = |count: usize| (tiles / tried).saturating_mul(count);
        let in_a_hundred_tiles = 100 * SIDE * SIDE * subgoals / cells.max(1);
        Self { open_cells: scaled(cells), subgoals: scaled(subgoals), in_a_hundred_tiles }
    }
}

impl Subgoals {
    /// Forgets what was true of any other grid, or of this one before an edit.
    #[inline(always)]
    pub(super) fn of(&mut self, board: Board) -> &mut Self {
        if self.stamp != board.stamp {
            (self.stamp, self.tally, self.sample) = (board.stamp, Tally::default(), None);
            (self.cells_in_windows, self.graph.window.bounds) = Default::default();
        }
        self
    }

    /// Whether the grid is within what the graph's numbers and memory can hold.
    #[inline(always)]
    pub(super) fn can_hold(&mut self, board: Board) -> bool {
        let (rows, cols) = (board.tiling.rows, board.tiling.cols);
        let fits = rows.max(cols) <= 65_000 && rows * cols < 1 << 28;
        fits && (rows * cols <= MOST_SUBGOALS || self.sample(board).subgoals <= MOST_SUBGOALS)
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, board: Board) -> Sample {
        match self.sample {
            Some(sample) => sample,
            None => *self.sample.insert(Sample::of(board)),
        }
    }

    /// Makes sure that the window holds the ends, and `margin` cells round them.
    fn cover(&mut self, cpu: Cpu, Pair { board, start, goal }: Pair, margin: usize) {
        let whole = [board.tiling.rows, board.tiling.cols].map(|n| 0..n.next_multiple_of(SIDE));
        let around = |a: usize, b: usize, end: usize| {
            let first = a.min(b).saturating_sub(margin) / SIDE * SIDE;
            first..(a.max(b) + margin + 1).next_multiple_of(SIDE).min(end)
        };
        let wanted =
            [around(start.row, goal.row, whole[0].end), around(start.col, goal.col, whole[1].end)];
        let held = &self.graph.window.bounds;
        if held.iter().zip(&wanted).all(|(has, to)| has.start <= to.start && to.end <= has.end) {
            return;
        }
        // Windows give way to the whole grid once they have cost half as much.
        let cells = |[rows, cols]: &Bounds| rows.len() * cols.len();
        self.cells_in_windows += cells(&wanted);
        let bounds = if 2 * self.cells_in_windows >= cells(&whole) { whole } else { wanted };
        work::prepare(|| work::count(cells(&bounds) / 2, 1));
        let window = cpu.run_scalar(
            #[inline(always)]
            || Window::new(board.without_opened(), bounds),
        );
        (self.graph, self.landmarks) = (Graph::new(cpu, window), Landmarks::default());
        self.astar.forget();
    }

    /// No route that leaves the window is shorter. One that touches a line is as long as one to the
    /// goal's mirror image in it.
    fn shortest_outside(&self, pair: Pair, metric: Metric) -> u64 {
        let (Pair { board, start, goal }, [rows, cols]) = (pair, &self.graph.window.bounds);
        let by_way_of = |lines: &Range<usize>, all: usize, ends: usize, across: usize| {
            let before = (lines.start > 0).then(|| ends + 2 - 2 * lines.start);
            let after = (lines.end < all).then(|| 2 * lines.end - ends);
            let length = |along| metric.between(Cell::default(), Cell::new(along, across));
            before.into_iter().chain(after).map(length).min().unwrap_or(u64::MAX)
        };
        let [cols_apart, rows_apart] = pair.apart();
        let by_a_row = by_way_of(rows, board.tiling.rows, start.row + goal.row, cols_apart);
        by_a_row.min(by_way_of(cols, board.tiling.cols, start.col + goal.col, rows_apart))
    }

    /// The least cost, unless its whole part is over the board's limit on moves, and the `corners`
    /// of a route. No route of two legs joins the pair.
    pub(super) fn find(
        &mut self,
        cpu: Cpu,
        (pair, metric, ties): (Pair, Metric, Ties),
        flood: &mut GoalFlood,
        corners: Option<&mut Vec<Cell>>,
    ) -> Finding<Cost> {
        let Pair { board, start, goal } = pair;
        let (starts, goals, limit) = ([start], [goal], board.max_moves);
        let too_long = metric.straight * (u64::from(limit) + 1);
        let mut margin = MARGIN + start.chebyshev(goal) / 4;
        loop {
            self.cover(cpu, pair, margin.min(limit as usize));
            let outside = self.shortest_outside(pair, metric);
            let Self { graph, astar, landmarks, cells_in_windows, .. } = self;
            if outside == u64::MAX && landmarks.are_due(graph, metric) {
                work::prepare(|| landmarks.place(astar, graph, metric, cpu, board));
            }
            // The search runs backwards, so that the route can be read off forwards.
            astar.set_ends(graph, goal, Some(start));
            let errand =
                Errand { cpu, metric, too_long: too_long.min(outside), ties: corners.is_some() };
            let watched = if landmarks.reach_target(astar) { &[][..] } else { &starts };
            let monitor = &mut flood.monitor(cpu, board, &goals, watched);
            let ending = astar.search(graph, landmarks, errand, monitor);
            work::count(astar.links.len(), 16);
            match ending {
                Ending::Found => break,
                Ending::WalledIn => return Finding::NoRoute,
                _ if too_long <= outside => return Finding::NoRoute,
                // Either the window or walls have shut the goal in.
                Ending::Exhausted
                    if flood
                        .monitor(cpu, board, &starts, &goals)
                        .stops_within(*cells_in_windows) =>
                {
                    return Finding::NoRoute;
                }
                _ => margin *= 4,
            }
        }
        if let Some(corners) = corners {
            let route = cpu.run_scalar(
                #[inline(always)]
                || match ties {
                    Ties::Best => {
                        self.straightest.route(&mut self.graph, &self.astar.links, metric)
                    }
                    Ties::Any => Some(any_route(&self.graph, &self.astar.links, metric)),
                },
            );
            let Some(route) = route else { return Finding::Undecided };
            *corners = route;
        }
        Finding::Found(metric.cost(self.graph.nodes[TARGET].length))
    }
}
