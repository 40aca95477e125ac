//! Of all the shortest routes, the one that turns least.
//!
//! A leg that touches no subgoal can slide back along the leg before it until it does, and the
//! route neither grows nor turns more. So some best route has a subgoal, or an end, on every leg.
//! From one of those *places* to the next it follows a ray from the first, and turns at most once,
//! where a ray back from the second crosses:
//!
//! ```text
//! a > > > > > > > x . . .
//! # # # o           \
//! # # # # # # o       \
//! # # # # # # # # #     b
//! ```
//!
//! The two need not share an edge, since the route may pass wide of the subgoals between them. So
//! each place, from the goal back to the start, puts its ray on top of a list of those that are still
//! passing it by, and hands that to the places before it. The lists share their tails. A ray is dropped
//! when it lies wholly behind another that is as cheap, or behind the wall where that one ends.
//!
//! A leg that has slid back has a wall beside or just ahead of one of its places, which *anchors* it.
//! Only such legs look along the list, and beside a slanting wall those are the short ones.
//!
//! Of routes that turn as little, the one whose next turn comes soonest is taken, and then the
//! first direction clockwise from the right. In four directions `trace/best_steps.rs` does the
//! same, so both give the very same route.

use std::ops::Range;

use super::Metric;
use super::astar::Link;
use super::graph::{Graph, SOURCE, TARGET};
use crate::grid::bitboard::Bitboard;
use crate::room::Room;
use crate::{Cell, Direction, work};

#[derive(Debug, Default)]
pub(super) struct Straightest {
    /// The nodes on shortest routes, as found from the start.
    places: Vec<Place>,
    /// Each place before those that it has hops to, and the places that are ready to come next.
    order: Vec<u32>,
    ready: Vec<u32>,
    hops: Vec<Hop>,
    rays: Vec<Ray>,
    /// The first ray of each list.
    lists: Vec<u32>,
}

/// A *bend* is the octant that leads to a ray, and its neighbour that leads along it.
#[derive(Debug)]
struct Place {
    node: u32,
    /// A bit for each bend that has some reach.
    bends: u16,
    /// A bit for each octant in which an earlier place anchors a leg through it.
    anchored: u8,
    /// The hops to it from places that are not in order yet.
    waits_for: u32,
    hops: Range<u32>,
    /// Where its lists of rays begin: one for each of its `bends`.
    lists: u32,
    /// For each octant, the best way on that leaves along it. Until that is known, it holds the
    /// place's [`Lengths`], since most of a hall's subgoals can be places.
    leaving: [Onward; 8],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Lengths {
    /// For each bend, the rays of earlier places end before they are so many steps past this one.
    reach: [u16; 16],
    /// By octant, the cells that its own rays pass, where they are anchored.
    own: [u16; 16],
}

/// An edge of a shortest route, as two octants with their steps. The second may have none.
#[derive(Clone, Copy, Debug)]
struct Hop {
    to: u32,
    legs: [(u8, u16); 2],
    /// A bit for each bend whose rays are of use from beyond it.
    bends: u16,
}

/// A ray back from a place, in the [coordinates](Turns::coordinates) of a bend.
#[derive(Clone, Copy, Debug)]
struct Ray {
    /// The way on for a route that has joined the ray.
    onward: Onward,
    line: i32,
    /// Its last cell, and the last of those beyond that no ray passes.
    end: i32,
    shadow: i32,
    /// The next in its list, whose line is no nearer.
    next: u32,
}

impl Ray {
    /// It is the first of all rays, and ends every list.
    const NONE: Self = Self { onward: 0, line: i32::MAX, end: i32::MIN, shadow: i32::MAX, next: 0 };

    /// `other` is no nearer.
    #[inline(always)]
    fn hides(&self, other: &Self) -> bool {
        (self.onward / TURN <= other.onward / TURN) & (self.shadow <= other.end)
    }
}

/// From the top: the turning still to come, the steps to the next turn, the octant after that turn,
/// and the first place on that leg. So the better of two is the smaller.
type Onward = u64;
const MOST_PLACES: u64 = 1 << 21;
const OCTANT: Onward = MOST_PLACES;
const STEP: Onward = OCTANT << 3;
const TURN: Onward = STEP << 16;
const NO_WAY: Onward = Onward::MAX - 4 * TURN;

/// The way on that turns into `octant` at once, and follows `rest` from a place on that leg.
#[inline(always)]
fn by_way_of(place: usize, octant: usize, rest: Onward) -> Onward {
    rest / TURN * TURN + octant as u64 * OCTANT + place as u64
}

/// Bends are numbered by their last octant, and by the side that the first is on.
#[inline(always)]
fn number([first, last]: [u8; 2]) -> usize {
    usize::from(2 * last + first.wrapping_sub(last) % 8 / 4) % 16
}

/// The octants between neighbouring directions, and what a turn by 90° counts as.
#[derive(Clone, Copy)]
struct Turns {
    apart: u8,
    right_angle: Onward,
}

impl Turns {
    /// The octants of the bend with this [`number`].
    #[inline(always)]
    fn bend(self, number: usize) -> [usize; 2] {
        let side = usize::from(if number.is_multiple_of(2) { self.apart } else { 8 - self.apart });
        [(number / 2 + side) % 8, number / 2 % 8]
    }

    /// The steps along each of a bend's octants that lead to `cell` from the grid's corner.
    #[inline(always)]
    fn coordinates(self, number: usize, cell: Cell) -> [i32; 2] {
        let [first, last] = self.bend(number);
        let (first, last) =
            (Direction::CLOCKWISE[first].offset(), Direction::CLOCKWISE[last].offset());
        let (cell, cross) =
            ((cell.row as isize, cell.col as isize), |a: (isize, isize), b: (isize, isize)| {
                a.0 * b.1 - a.1 * b.0
            });
        let sign = cross(first, last);
        [(sign * cross(cell, last)) as i32, (sign * cross(first, cell)) as i32]
    }
}

impl Place {
    fn new(node: usize) -> Self {
        Self {
            node: node as u32,
            bends: 0,
            anchored: 0,
            waits_for: 0,
            hops: 0..0,
            lists: 0,
            leaving: [0; 8],
        }
    }

    #[inline(always)]
    fn lengths(&mut self) -> &mut Lengths {
        bytemuck::cast_mut(&mut self.leaving)
    }

    /// The best way on from the place `at`, after arriving along `heading`. A shortest route never
    /// turns by more than 90°.
    #[inline(always)]
    fn onward(&self, at: usize, heading: usize, turns: Turns) -> Onward {
        let turned = |eighths: usize| {
            let octant = (heading + eighths) % 8;
            by_way_of(at, octant, self.leaving[octant])
        };
        let by_90 = turned(2).min(turned(6)) + turns.right_angle;
        self.leaving[heading % 8].min(turned(1).min(turned(7)) + TURN).min(by_90)
    }
}

impl Straightest {
    /// The corners, unless the places are too many. A search from the goal has given each of them
    /// all its links.
    #[inline(always)]
    pub(super) fn route(
        &mut self,
        graph: &mut Graph,
        links: &[Link],
        metric: Metric,
    ) -> Option<Vec<Cell>> {
        // The fewest moves count turns, and the least cost counts degrees.
        let turns = Turns {
            apart: if metric == Metric::MANHATTAN { 2 } else { 1 },
            right_angle: if metric == Metric::OCTILE { 2 * TURN } else { TURN },
        };
        self.gather(graph, links, metric);
        (self.places.len() < MOST_PLACES as usize).then_some(())?;
        self.measure_reach(graph, turns);
        while let Some(at) = self.order.pop() {
            self.hand_on(graph, at as usize, turns);
        }
        work::count(self.hops.len() + self.rays.len(), 20);

        let (mut at, mut corners) = (0, vec![graph.nodes[TARGET].cell()]);
        let mut heading = (0..8).min_by_key(|&way| self.places[0].leaving[way] / TURN)?;
        while self.places[at].node as usize != SOURCE {
            let here = graph.nodes[self.places[at].node as usize].cell();
            let onward = self.places[at].onward(at, heading, turns);
            let steps = (onward % TURN / STEP) as usize;
            corners.with_room(2).push(here.wrapping_step(Direction::CLOCKWISE[heading], steps));
            (at, heading) = ((onward % OCTANT) as usize, (onward % STEP / OCTANT) as usize);
        }
        corners.push(graph.nodes[SOURCE].cell());
        Some(corners)
    }

    /// Lists the places and their hops.
    #[inline(always)]
    fn gather(&mut self, graph: &mut Graph, links: &[Link], metric: Metric) {
        let (Self { places, hops, rays, lists, .. }, nodes) = (self, &mut graph.nodes);
        places.clear();
        hops.clear();
        rays.clear();
        lists.clear();
        rays.push(Ray::NONE);
        places.push(Place { anchored: u8::MAX, ..Place::new(TARGET) });
        let mut nth = 0;
        while let Some(place) = places.get(nth) {
            let first_hop = hops.len();
            let here = &nodes[place.node as usize];
            let (cell, link) = (here.cell(), here.link);
            for node in Link::sources(links, link) {
                let there = &mut nodes[node];
                if there.place == 0 {
                    there.place = places.len() as u32;
                    places.with_room(1).push(Place::new(node));
                }
                places[there.place as usize].waits_for += 1;
                let legs = metric.legs(cell, there.cell());
                hops.with_room(1).push(Hop { to: there.place, legs, bends: 0 });
            }
            places[nth].hops = first_hop as u32..hops.len() as u32;
            nth += 1;
        }
        places.iter().for_each(|place| nodes[place.node as usize].place = 0);
    }

    /// Puts the places in order, and finds how far aside a ray can be from each and still be crossed
    /// from an earlier one.
    #[inline(always)]
    fn measure_reach(&mut self, graph: &mut Graph, Turns { apart, .. }: Turns) {
        self.ready.push(0);
        while let Some(at) = self.ready.pop().map(|at| at as usize) {
            self.order.with_room(1).push(at as u32);
            let node = self.places[at].node as usize;
            let anchored = self.places[at].anchored | graph.anchors(node);
            for hop in self.places[at].hops.clone() {
                let hop = &mut self.hops[hop as usize];
                let (to, [(one, steps), (other, more)]) = (hop.to as usize, hop.legs);
                let [here, later] = self.places.get_disjoint_mut([at, to]).expect("a hop leads on");
                later.anchored |= anchored & u8::from(more == 0) << one;
                later.waits_for -= 1;
                if later.waits_for == 0 {
                    self.ready.with_room(1).push(hop.to);
                }
                let mut pass = |first: u8, last: u8, aside: u16| {
                    let (bend, first) = (number([first, last]), usize::from(first % 8));
                    let own = graph.ray(node, first) as u16 * u16::from(anchored >> first & 1);
                    let reach = here.lengths().reach[bend]
                        .max(own + u16::from(own > 0))
                        .saturating_sub(aside);
                    here.lengths().own[first] = own;
                    later.lengths().reach[bend] = later.lengths().reach[bend].max(reach);
                    hop.bends |= u16::from(reach > 0) << bend;
                    later.bends |= hop.bends;
                };
                let other = if more > 0 { other } else { one + apart };
                pass(one, other, steps);
                pass(other, one, more);
                if more == 0 {
                    pass(one, one + 8 - apart, steps);
                    pass(one + 8 - apart, one, 0);
                }
            }
        }
    }

    /// Finds the ways on from a place, and its rays. All later places have theirs.
    #[inline(always)]
    fn hand_on(&mut self, graph: &mut Graph, at: usize, turns: Turns) {
        let Self { places, hops, rays, lists, .. } = self;
        let (node, mut merged) = (places[at].node as usize, [0; 16]);
        let Lengths { reach, own } = *places[at].lengths();
        let (here, cell) = (&places[at], graph.nodes[node].cell());
        let mut leaving = [if node == SOURCE { at as u64 } else { NO_WAY }; 8];
        for &Hop { to, legs: [(one, steps), (_, more)], bends } in
            &hops[here.hops.start as usize..here.hops.end as usize]
        {
            let later = &places[to as usize];
            if more == 0 {
                let (heading, run) = (usize::from(one % 8), u64::from(steps) * STEP);
                leaving[heading] =
                    leaving[heading].min(later.onward(to as usize, heading, turns) + run);
            }
            for bend in Bitboard(bends.into()).bits().map(|bend| bend as usize % 16) {
                let ([first, _], [line, level]) = (turns.bend(bend), turns.coordinates(bend, cell));
                let list =
                    lists[(later.lists + (later.bends & !(!0 << bend)).count_ones()) as usize];
                let mut ray = &rays[list as usize];
                while ray.line <= line + i32::from(own[first]) {
                    let joined = ray.onward + TURN + (ray.line - line) as u64 * STEP;
                    leaving[first] =
                        leaving[first].min(if ray.end <= level { joined } else { NO_WAY });
                    ray = &rays[ray.next as usize];
                }
                let beyond = line + i32::from(reach[bend]);
                merged[bend] = merge(rays, [merged[bend], list], level, beyond);
            }
        }

        let place = &mut places[at];
        (place.leaving, place.lists) = (leaving, lists.len() as u32);
        for bend in Bitboard(place.bends.into()).bits().map(|bend| bend as usize % 16) {
            let ([_, last], [line, level]) = (turns.bend(bend), turns.coordinates(bend, cell));
            if let (left @ 1.., blocked) = graph.ray_and_blocked(node, last ^ 4) {
                let (onward, end) =
                    (by_way_of(at, last, place.onward(at, last, turns)), level - i32::from(left));
                let mut ray =
                    Ray { onward, line, end, shadow: end - i32::from(blocked), next: merged[bend] };
                while let other = &rays[ray.next as usize]
                    && (other.end > level) | ray.hides(other)
                {
                    ray.next = other.next;
                }
                merged[bend] = rays.len() as u32;
                rays.with_room(1).push(ray);
            }
            lists.with_room(1).push(merged[bend]);
        }
    }
}

/// One list for two, as far as the line `beyond`. Of the rays that it copies, it drops those that are
/// hidden or do not come back to `level`.
#[inline(always)]
fn merge(rays: &mut Vec<Ray>, [mut one, mut other]: [u32; 2], level: i32, beyond: i32) -> u32 {
    // Of those kept, the last is about the cheapest. It and the longest hide nearly all that any does.
    let (first, mut last, mut longest) = (rays.len(), Ray::NONE, Ray::NONE);
    let tail = loop {
        if rays[other as usize].line < rays[one as usize].line {
            (one, other) = (other, one);
        }
        let ray = rays[one as usize];
        if ray.line >= beyond {
            break 0;
        } else if other == 0 || other == one {
            break one;
        } else if (ray.end <= level) & !last.hides(&ray) & !longest.hides(&ray) {
            (last, longest) = (ray, if ray.shadow <= longest.shadow { ray } else { longest });
            let next = rays.len() as u32 + 1;
            rays.with_room(1).push(Ray { next, ..ray });
        }
        one = ray.next;
    };
    let Some(last) = rays[first..].last_mut() else { return tail };
    last.next = tail;
    first as u32
}

/// Some shortest route, for less work: from each place, the link to the first cell in reading
/// order. Its two legs may come in either order, and going straight on spares a turn.
pub(super) fn any_route(graph: &Graph, links: &[Link], metric: Metric) -> Vec<Cell> {
    let (mut node, mut heading) = (TARGET, None);
    let mut corners = vec![graph.nodes[TARGET].cell()];
    while node != SOURCE {
        let (here, next) = (graph.nodes[node].cell(), Link::sources(links, graph.nodes[node].link));
        node = next.min_by_key(|&next| graph.nodes[next].cell()).expect("a link led here");
        let there = graph.nodes[node].cell();
        let [mut first, mut second] = metric.legs(here, there);
        if second.1 == 0 {
            second = first;
        } else if heading == Some(second.0) {
            (first, second) = (second, first);
        }
        let corner = here.wrapping_step(Direction::CLOCKWISE[usize::from(first.0)], first.1.into());
        corners.with_room(2).extend([corner, there]);
        heading = Some(second.0);
    }
    corners
}
