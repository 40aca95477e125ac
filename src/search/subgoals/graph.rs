//! The subgoals of a window and the edges between them, worked out as searches come to them.
//!
//! An edge joins two subgoals whose *parallelogram* holds no wall and no other subgoal. That is the
//! ground covered by all the routes between them that would be shortest on an empty grid. Those mix
//! steps in two neighbouring directions, in any order.

use std::ops::Range;

use super::window::Window;
use crate::grid::bitboard::Bitboard;
use crate::room::{self, Room};
use crate::search::backend::Cpu;
use crate::{Cell, Diagonals, Direction, work};

/// The nodes that stand for a query's ends. Their edges lead to subgoals, but none lead back.
pub(super) const SOURCE: usize = 0;
pub(super) const TARGET: usize = 1;
pub(super) const UNREACHED: u64 = u64::MAX;

#[derive(Debug, Default)]
pub(super) struct Graph {
    cpu: Cpu,
    pub window: Window,
    pub nodes: Vec<Node>,
    /// Lists of edges, each after its length.
    pub edges: Vec<u32>,
    /// For each subgoal in reading order, its node, or 0 before an edge has led to it.
    by_rank: Vec<u32>,
}

/// All but `onward` lies in one line of the cache.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Node {
    row: u16,
    col: u16,

    // These belong to one search.
    /// Its place among the nodes on shortest routes, or 0.
    pub place: u32,
    /// The length of the shortest routes to it so far, the newest of their last links, and the
    /// bearing of the oldest.
    pub length: u64,
    pub link: u32,
    pub arrival: Bearing,
    pub settled: bool,
    pub joins_target: bool,

    // These are worked out when they are first needed. In the arrays, 0 stands for not yet.
    /// The bearings of arrival from which it has been seen to lead nowhere.
    pub dead_ends: u16,
    /// The bearings that have been scanned, and where the edges on them are.
    scanned: u16,
    edges: Range<u32>,
    /// For each octant, the steps to the wall or subgoal that ends the ray, and one more than the
    /// cells from there on that no ray passes.
    rays: [u16; 8],
    blocked: [u8; 8],
    anchors: u8,
    /// For each bearing of arrival, where the edges that lead on begin.
    onward: [u32; 16],
}

/// Sixteenths of a turn, clockwise from the right. An edge that keeps to one direction has that
/// direction's bearing, and any other has the one midway between its two. A `u16` is a set of them.
pub(super) type Bearing = u8;

/// The node that an edge leads to, and its bearing.
#[inline(always)]
pub(super) fn unpack(edge: u32) -> (usize, Bearing) {
    (edge as usize / 16, edge as Bearing % 16)
}

impl Node {
    fn new(cell: Cell) -> Self {
        Self { row: cell.row as u16, col: cell.col as u16, length: UNREACHED, ..Self::default() }
    }

    /// Whether a route that arrives on this bearing might get anywhere.
    #[inline(always)]
    pub(super) fn leads_on(&self, bearing: Bearing) -> bool {
        (self.dead_ends >> bearing & 1 == 0) | self.joins_target
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }
}

impl Graph {
    pub(super) fn new(cpu: Cpu, window: Window) -> Self {
        let (nodes, by_rank) = (vec![Node::default(); 2], room::zeroed(window.subgoals));
        Self { cpu, window, nodes, edges: Vec::new(), by_rank }
    }

    /// Puts the source or the target on `cell`, and lists its edges.
    pub(super) fn move_end(&mut self, end: usize, cell: Cell, edges: &mut Vec<u32>) {
        self.nodes[end] = Node::new(cell);
        let first = self.edges.len();
        self.add_edges(end, u16::MAX);
        edges.clear();
        edges.extend(self.edges.drain(first..));
    }

    /// The edges by which a shortest route can go on from a subgoal's arrival.
    #[inline(always)]
    pub(super) fn onward(&mut self, node: usize) -> Range<usize> {
        let first = match self.nodes[node].onward[usize::from(self.nodes[node].arrival % 16)] {
            0 => self.add_onward(node),
            first => first as usize,
        };
        first..first + self.edges[first - 1] as usize
    }

    #[inline(never)]
    fn add_onward(&mut self, node: usize) -> usize {
        let arrival = self.nodes[node].arrival;
        let bearings = self.bearings_after(self.nodes[node].cell(), arrival.into());
        let Node { scanned, edges: Range { start: begin, end }, .. } = self.nodes[node];
        let mut all = begin as usize..end as usize;
        self.edges.with_room(all.len() + 1).push(0);
        let first = self.edges.len();
        for nth in all.clone() {
            let edge = self.edges[nth];
            self.edges.extend((bearings >> unpack(edge).1 & 1 == 1).then_some(edge));
        }
        let new = self.edges.len();
        work::prepare(|| self.add_edges(node, bearings & !scanned));
        let count = self.edges.len() - first;
        if self.edges.len() > new {
            // The new edges and a copy of the old ones are all that are known.
            self.edges.with_room(all.len()).extend_from_within(all);
            all = new..self.edges.len();
        }
        (self.nodes[node].scanned, self.nodes[node].edges) =
            (scanned | bearings, all.start as u32..all.end as u32);
        self.edges[first - 1] = count as u32;
        self.nodes[node].dead_ends |= u16::from(count == 0) << arrival;
        self.nodes[node].onward[usize::from(arrival)] = first as u32;
        first
    }

    /// Since the steps of an edge come in any order, each direction of one edge must fit each of
    /// the next: by a turn of 45° at most, or of 90° round a wall. In four directions, only turning
    /// back is ruled out.
    fn bearings_after(&self, cell: Cell, arrival: usize) -> u16 {
        let diagonals = self.window.diagonals;
        let spread = if diagonals == Diagonals::Off { 4 - (arrival & 2) } else { 2 - arrival % 2 };
        // A turn by 90° is between straight steps if no corner is cut, and between diagonals if so.
        let round_wall = |octant: usize| {
            let turns =
                diagonals != Diagonals::Off && (octant % 2 == 1) == (diagonals == Diagonals::Clear);
            let beside = cell.wrapping_step(Direction::CLOCKWISE[octant % 8], 1);
            2 * usize::from(turns && !self.window.is_open(beside))
        };
        let left = spread + round_wall(arrival.div_ceil(2) + 5);
        let right = spread + round_wall(arrival / 2 + 3);
        (!(!0_u16 << (left + 1 + right))).rotate_left((16 + arrival - left) as u32)
    }

    fn add_edges(&mut self, node: usize, bearings: u16) {
        self.cpu.run_scalar(
            #[inline(always)]
            || self.scan(node, bearings),
        );
    }

    /// Rays end at subgoals, so over all of those no cell is swept twice on one bearing, and there
    /// is at most one edge for each cell swept.
    #[inline(always)]
    fn scan(&mut self, node: usize, bearings: u16) {
        let (from, straight) = (self.nodes[node].cell(), self.window.diagonals == Diagonals::Off);
        let bearings = if straight { bearings & 0x5555 } else { bearings };
        for bearing in Bitboard(bearings.into()).bits().map(|bearing| bearing as usize) {
            let [along, across] = self.window.octants_of(bearing);
            let mut ray = |octant| (Direction::CLOCKWISE[octant], self.ray(node, octant));
            let (along, across) = (ray(along), ray(across));
            work::count(4 + along.1, 4);
            let Self { window, nodes, edges, by_rank, .. } = self;
            window.follow(
                from,
                along,
                across,
                #[inline(always)]
                |cell| {
                    let to = &mut by_rank[window.rank(cell)];
                    if *to == 0 {
                        *to = nodes.len() as u32;
                        nodes.with_room(1).push(Node::new(cell));
                    }
                    edges.with_room(1).push(16 * *to + bearing as u32);
                },
            );
        }
    }

    /// A bit for each octant in which a node has a wall beside it, or slantwise ahead.
    #[inline(always)]
    pub(super) fn anchors(&mut self, node: usize) -> u8 {
        let here = &mut self.nodes[node];
        if here.anchors == 0 {
            let is_wall =
                |&way: &Direction| !self.window.is_open(here.cell().wrapping_step(way, 1));
            let walls = Direction::CLOCKWISE.into_iter().filter(is_wall);
            here.anchors =
                walls.fold(0, |all, way| all | 0b1100_0110_u8.rotate_left(way.octant() as u32));
        }
        here.anchors
    }

    /// The cells that a node's ray passes, and some of those in a row beyond it that no ray does.
    #[inline(always)]
    pub(super) fn ray_and_blocked(&mut self, node: usize, octant: usize) -> (u16, u16) {
        if self.nodes[node].blocked[octant] == 0 {
            let way = Direction::CLOCKWISE[octant];
            let end = self.nodes[node].cell().wrapping_step(way, self.ray(node, octant));
            self.nodes[node].blocked[octant] = self.window.blocked_after(end, way) + 1;
        }
        let Node { rays, blocked, .. } = &self.nodes[node];
        (rays[octant] - 1, u16::from(blocked[octant]) - 1)
    }

    /// The cells that a node's ray passes before it is blocked or comes to a subgoal.
    #[inline(always)]
    pub(super) fn ray(&mut self, node: usize, octant: usize) -> usize {
        #[inline(never)]
        fn cast(window: &Window, from: Cell, octant: usize) -> usize {
            window.ray(from, Direction::CLOCKWISE[octant])
        }
        let here = &mut self.nodes[node];
        let (cell, steps) = (here.cell(), &mut here.rays[octant]);
        if *steps == 0 {
            *steps = cast(&self.window, cell, octant) as u16 + 1;
        }
        usize::from(*steps) - 1
    }
}
