//! A* over the subgoals, guided by the distance without walls and, in time, by landmarks.

use super::Metric;
use super::graph::{Graph, SOURCE, TARGET, UNREACHED, unpack};
use crate::Cell;
use crate::array::array_of;
use crate::room::{self, Room};
use crate::search::backend::Cpu;
use crate::search::board::Board;
use crate::search::monitor::{GoalFlood, Monitor};

/// Keys that agree but for so many low bits share a bucket of the queue.
pub(super) const BUCKET_BITS: u32 = 29;

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub cpu: Cpu,
    pub metric: Metric,
    pub too_long: u64,
    /// Whether to go on until every subgoal on any shortest route is settled.
    pub ties: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Found,
    TooLong,
    Exhausted,
    /// The monitor's flood from the target has run dry.
    WalledIn,
}

/// An edge that gave a node the shortest route so far, or one as short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    from: u32,
    to: u32,
    /// The link before it that is as short, if any. Links are counted from 1.
    tie: u32,
}

impl Link {
    /// The nodes that a link and its ties come from.
    #[inline(always)]
    pub(super) fn sources(links: &[Self], mut link: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let Self { from, tie, .. } = links[link.checked_sub(1)? as usize];
            link = tie;
            Some(from as usize)
        })
    }
}

/// What one search leaves in a graph's nodes is taken out again by the next.
#[derive(Debug, Default)]
pub(super) struct AStar {
    queue: BucketQueue,
    pub links: Vec<Link>,
    source_edges: Vec<u32>,
    target_edges: Vec<u32>,
}

impl AStar {
    /// For a new graph, which has nothing to take out.
    pub(super) fn forget(&mut self) {
        self.links.clear();
        self.target_edges.clear();
    }

    /// Without a target, a search covers all that its source leads to.
    pub(super) fn set_ends(&mut self, graph: &mut Graph, source: Cell, target: Option<Cell>) {
        for link in self.links.drain(..) {
            let node = &mut graph.nodes[link.to as usize];
            (node.length, node.settled) = (UNREACHED, false);
        }
        let edges = &mut self.target_edges;
        edges.drain(..).for_each(|edge| graph.nodes[unpack(edge).0].joins_target = false);
        target.into_iter().for_each(|target| graph.move_end(TARGET, target, edges));
        edges.iter().for_each(|&edge| graph.nodes[unpack(edge).0].joins_target = true);
        graph.move_end(SOURCE, source, &mut self.source_edges);
        graph.nodes[SOURCE].length = 0;
    }

    /// Gives the graph's nodes their lengths from its source, as far as its target.
    pub(super) fn search(
        &mut self,
        graph: &mut Graph,
        landmarks: &mut Landmarks,
        errand: Errand,
        monitor: &mut Monitor,
    ) -> Ending {
        let (metric, target) = (errand.metric, graph.nodes[TARGET].cell());
        if landmarks.metric == Some(metric) {
            return errand.cpu.run_scalar(
                #[inline(always)]
                || {
                    let sides = landmarks.sides_of_target(graph, &self.target_edges, metric);
                    self.settle(
                        graph,
                        errand,
                        monitor,
                        #[inline(always)]
                        |node, cell| {
                            metric.between(cell, target).max(landmarks.bound(node, &sides))
                        },
                    )
                },
            );
        }
        let ending = self.settle(graph, errand, monitor, |_, cell| metric.between(cell, target));
        // Where walls hardly lengthen a route, as among scattered ones, landmarks tell no more.
        let source = graph.nodes[SOURCE].cell();
        let direct = metric.between(source, target);
        if graph.nodes[TARGET].length > direct + direct / 16 {
            landmarks.links_without += self.links.len();
            landmarks.near = source;
        }
        ending
    }

    /// `bound` gives a consistent lower bound from a node and its cell to the target, which is exact
    /// for the target's neighbours.
    #[inline(always)]
    fn settle(
        &mut self,
        graph: &mut Graph,
        Errand { metric, mut too_long, ties, .. }: Errand,
        monitor: &mut Monitor,
        bound: impl Fn(usize, Cell) -> u64,
    ) -> Ending {
        let Self { queue, links, source_edges, .. } = self;
        let mut least = u64::MAX;
        for (node, bearing) in source_edges.iter().copied().map(unpack) {
            let (source, there) = (graph.nodes[SOURCE].cell(), &graph.nodes[node]);
            if there.leads_on(bearing) {
                least = least.min(metric.between(source, there.cell()) + bound(node, there.cell()));
            }
        }
        queue.clear();

        let (mut from, mut edges, mut ending) =
            (SOURCE as u32, &source_edges[..], Ending::Exhausted);
        loop {
            let (cell, so_far) =
                (graph.nodes[from as usize].cell(), graph.nodes[from as usize].length);
            links.with_room(edges.len() + 1);
            for &edge in edges {
                let (to, bearing) = unpack(edge);
                let there = &mut graph.nodes[to];
                let length = so_far + metric.between(cell, there.cell());
                if length < there.length {
                    links.push(Link { from, to: to as u32, tie: 0 });
                    (there.length, there.link, there.arrival) =
                        (length, links.len() as u32, bearing);
                    if there.leads_on(bearing) {
                        queue.push(length + bound(to, there.cell()) - least, to as u32);
                    }
                } else if (length == there.length) & ties {
                    links.push(Link { from, to: to as u32, tie: there.link });
                    there.link = links.len() as u32;
                }
            }

            let Some((key, node)) = queue.pop(|node| !graph.nodes[node].settled) else {
                return ending;
            };
            if least + key >= too_long {
                return if ending == Ending::Found { ending } else { Ending::TooLong };
            } else if monitor.stops_after(1) {
                return Ending::WalledIn;
            }
            (from, graph.nodes[node].settled) = (node as u32, true);
            if graph.nodes[node].joins_target {
                let end = &mut graph.nodes[TARGET];
                links.push(Link { from, to: TARGET as u32, tie: end.link });
                (end.length, end.link) = (least + key, links.len() as u32);
                (too_long, ending) = (end.length + 1, Ending::Found);
                if !ties {
                    return ending;
                }
            }
            let onward = graph.onward(node);
            edges = &graph.edges[onward];
        }
    }
}

const LANDMARKS: usize = 8;
/// Landmarks are placed when searches have made so many links for each subgoal.
const DUE_AFTER: usize = 2;
/// They take 64 bytes a subgoal, so a graph of more goes without.
const MOST_NODES: usize = 1 << 20;
/// Lengths are cut off here, so that they are exact as floats, which vectors compare best.
const FURTHEST: u64 = 1 << 52;

type Lengths = [f64; LANDMARKS];

/// A few far subgoals, and the length from each to every other (Goldberg and Harrelson, 2005). A
/// route is no shorter than the difference between its ends' lengths, and that bound knows of walls.
#[derive(Debug, Default)]
pub(super) struct Landmarks {
    /// What the lengths are in, once there are some.
    pub metric: Option<Metric>,
    /// For each node. They are 0 where no route leads to the landmarks.
    lengths: Vec<Lengths>,
    /// The links that searches have made, where landmarks might have spared some.
    links_without: usize,
    near: Cell,
}

impl Landmarks {
    pub(super) fn are_due(&self, graph: &Graph, metric: Metric) -> bool {
        let nodes = graph.window.subgoals + 2;
        self.metric != Some(metric)
            && nodes <= MOST_NODES
            && self.links_without >= DUE_AFTER * nodes
    }

    /// Puts them where routes from the last of those searches lead, each as far as can be from those before.
    #[inline(never)]
    pub(super) fn place(
        &mut self,
        astar: &mut AStar,
        graph: &mut Graph,
        metric: Metric,
        cpu: Cpu,
        board: &Board,
    ) {
        let mut lengths: Vec<Lengths> = room::zeroed(graph.window.subgoals + 2);
        let (mut flood, mut landmark) = (GoalFlood::default(), SOURCE);
        astar.set_ends(graph, self.near, None);
        // The first search only finds the first landmark, whose lengths then take its place.
        for nth in std::iter::once(0).chain(0..LANDMARKS) {
            astar.set_ends(graph, graph.nodes[landmark].cell(), None);
            let errand = Errand { cpu, metric, too_long: u64::MAX, ties: false };
            astar.settle(graph, errand, &mut flood.monitor(cpu, board, &[], &[]), |_, _| 0);
            let reached = astar.links.iter().map(|link| link.to as usize);
            for node in reached.clone() {
                lengths[node][nth] = graph.nodes[node].length.min(FURTHEST) as f64;
            }
            lengths[landmark][nth] = 0.0;
            let remoteness =
                |node: usize| lengths[node][..=nth].iter().map(|it| it.sqrt()).sum::<f64>();
            let candidates = reached.step_by(1 + astar.links.len() / 1024);
            landmark = candidates.max_by_key(|&node| remoteness(node) as u64).unwrap_or(landmark);
        }
        *self = Self { metric: Some(metric), lengths, ..Self::default() };
    }

    /// Whether routes lead from them to the target, which then is not shut in a small space.
    pub(super) fn reach_target(&self, astar: &AStar) -> bool {
        let lengths = astar.target_edges.first().and_then(|&edge| self.lengths.get(unpack(edge).0));
        lengths.is_some_and(|lengths| lengths[0] > 0.0)
    }

    /// The target's lengths, as they count for nodes that are nearer to a landmark than it is, and
    /// for those that are further.
    #[inline(always)]
    fn sides_of_target(&self, graph: &Graph, edges: &[u32], metric: Metric) -> [Lengths; 2] {
        let [mut nearer, mut further] =
            [[FURTHEST as f64; LANDMARKS], [-(FURTHEST as f64); LANDMARKS]];
        for (node, _) in edges.iter().copied().map(unpack) {
            let last = metric.between(graph.nodes[node].cell(), graph.nodes[TARGET].cell());
            let (lengths, last) = (self.lengths[node], last as f64);
            nearer = array_of(|at| -larger(-nearer[at], -(lengths[at] + last)));
            further = array_of(|at| larger(further[at], lengths[at] - last));
        }
        [nearer, further]
    }

    #[inline(always)]
    fn bound(&self, node: usize, [nearer, further]: &[Lengths; 2]) -> u64 {
        let lengths = &self.lengths[node];
        let gaps: Lengths =
            array_of(|at| larger(nearer[at] - lengths[at], lengths[at] - further[at]));
        let half: [f64; 4] = array_of(|at| larger(gaps[at], gaps[at + 4]));
        larger(larger(half[0], half[2]), larger(half[1], half[3])).max(0.0) as i64 as u64
    }
}

/// One instruction, where `f64::max` takes three.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A priority queue of nodes, for keys that never fall below the last one taken. Of equal keys the
/// newest comes first, so that a search runs straight at the target while it can.
#[derive(Debug, Default)]
struct BucketQueue {
    /// The items of later buckets, each with a link to the one before it in its bucket.
    waiting: Vec<(Item, u32)>,
    /// A link to the newest item of each bucket: its position plus one, or 0 for none.
    buckets: Vec<u32>,
    /// The bucket being worked off, and its items, the least on top.
    lowest: usize,
    stack: Vec<Item>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    low_bits: u32,
    node: u32,
}

impl BucketQueue {
    fn clear(&mut self) {
        self.waiting.clear();
        self.buckets.clear();
        self.stack.clear();
        self.lowest = 0;
    }

    #[inline(always)]
    fn push(&mut self, key: u64, node: u32) {
        let (item, bucket) = (Item { low_bits: key as u32, node }, (key >> BUCKET_BITS) as usize);
        if bucket == self.lowest {
            let stack = self.stack.with_room(1);
            if stack.last().is_some_and(|top| top.low_bits < item.low_bits) {
                let place = stack.partition_point(|other| other.low_bits >= item.low_bits);
                return stack.insert(place, item);
            }
            return stack.push(item);
        } else if let Some(more) = bucket.checked_sub(self.buckets.len()) {
            self.buckets.with_room(more + 256).resize(bucket + 256, 0);
        }
        self.waiting.with_room(1).push((item, self.buckets[bucket]));
        self.buckets[bucket] = self.waiting.len() as u32;
    }

    /// The least key and its node. Nodes that are not `wanted` are dropped.
    #[inline(always)]
    fn pop(&mut self, wanted: impl Fn(usize) -> bool) -> Option<(u64, usize)> {
        loop {
            while let Some(Item { low_bits, node }) = self.stack.pop() {
                if wanted(node as usize) {
                    let key = (self.lowest as u64) << BUCKET_BITS | u64::from(low_bits);
                    return Some((key, node as usize));
                }
            }
            self.lowest += 1;
            self.lowest += self.buckets.get(self.lowest..)?.iter().position(|&link| link != 0)?;
            let mut link = self.buckets[self.lowest];
            while let Some(position) = link.checked_sub(1) {
                let (item, older) = self.waiting[position as usize];
                if wanted(item.node as usize) {
                    self.stack.with_room(1).push(item);
                }
                link = older;
            }
            self.stack.sort_unstable_by_key(|item| !item.low_bits);
        }
    }
}
