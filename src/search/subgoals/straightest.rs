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
//! each place, from the goal back to the start, hands its rays to the places before it, together
//! with those that are still passing it by. A ray is dropped when it lies wholly behind another that
//! is as cheap, or behind the wall where that one ends. That leaves only a few.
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
}

#[derive(Debug)]
struct Place {
    node: u32,
    /// For each bend, the rays of earlier places end before they are so many steps past this one.
    reach: [u16; 16],
    /// A bit for each bend that has some reach.
    bends: u16,
    /// The hops to it from places that are not in order yet.
    waits_for: u32,
    /// The hops from it, and the rays that it hands on.
    hops: Range<u32>,
    rays: Range<u32>,
    /// For each octant, the best way on that leaves along it.
    leaving: [Onward; 8],
}

/// An edge of a shortest route, as two octants with their steps. The second may have none.
#[derive(Clone, Copy, Debug)]
struct Hop {
    to: u32,
    legs: [(u8, u16); 2],
}

/// A ray back from a later place, as seen from an earlier one.
#[derive(Clone, Copy, Debug)]
struct Ray {
    /// The way on for a route that has joined the ray.
    onward: Onward,
    /// A *bend* is the octant that leads to the ray, and its neighbour that leads along it.
    bend: [u8; 2],
    /// The steps from the place to the ray, and the steps that the ray has left from there.
    aside: u16,
    left: u16,
    /// The cells beyond its end that no ray passes.
    blocked: u16,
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

impl Place {
    fn new(node: usize) -> Self {
        Self {
            node: node as u32,
            reach: [0; 16],
            bends: 0,
            waits_for: 0,
            hops: 0..0,
            rays: 0..0,
            leaving: [NO_WAY; 8],
        }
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
        let (Self { places, hops, rays, .. }, nodes) = (self, &mut graph.nodes);
        places.clear();
        hops.clear();
        rays.clear();
        places.push(Place::new(TARGET));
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
                hops.with_room(1).push(Hop { to: there.place, legs });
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
            for hop in self.places[at].hops.clone() {
                let Hop { to, legs: [(one, steps), (other, more)] } = self.hops[hop as usize];
                self.places[to as usize].waits_for -= 1;
                if self.places[to as usize].waits_for == 0 {
                    self.ready.with_room(1).push(to);
                }
                let mut pass = |first: u8, last: u8, aside: u16| {
                    let (here, bend) = (&self.places[at], number([first, last]));
                    let own = graph.ray(here.node as usize, usize::from(first % 8)) as u16;
                    let reach =
                        here.reach[bend].max(own + u16::from(own > 0)).saturating_sub(aside);
                    let later = &mut self.places[to as usize];
                    later.reach[bend] = later.reach[bend].max(reach);
                    later.bends |= u16::from(reach > 0) << bend;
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
        let Self { places, hops, rays, .. } = self;
        let (node, first_ray) = (places[at].node as usize, rays.len());
        let mut leaving = [if node == SOURCE { at as u64 } else { NO_WAY }; 8];
        for hop in places[at].hops.clone() {
            let Hop { to, legs: [(one, steps), (other, more)] } = hops[hop as usize];
            let (later, is_first) = (&places[to as usize], rays.len() == first_ray);
            if more == 0 {
                let (heading, run) = (usize::from(one % 8), u64::from(steps) * STEP);
                leaving[heading] =
                    leaving[heading].min(later.onward(to as usize, heading, turns) + run);
            }
            let along =
                |octant| u16::from(octant == one) * steps + u16::from(octant == other) * more;
            for nth in later.rays.clone() {
                let ray @ Ray { bend: [first, last], .. } = rays[nth as usize];
                let (back, aside) = (along(last), ray.aside + along(first));
                if (back > ray.left)
                    | (aside == 0)
                    | (along(first).wrapping_add(back) != steps.wrapping_add(more))
                {
                    continue;
                }
                let (first, joined) =
                    (usize::from(first % 8), ray.onward + TURN + u64::from(aside) * STEP);
                let crosses = graph.ray(node, first) >= aside.into();
                leaving[first] = leaving[first].min(if crosses { joined } else { NO_WAY });
                if aside < places[at].reach[number(ray.bend)] {
                    let ray = Ray { aside, left: ray.left - back, ..ray };
                    // The rays of one place do not hide each other.
                    if is_first { rays.with_room(1).push(ray) } else { keep(rays, first_ray, ray) }
                }
            }
        }

        let place = &mut places[at];
        place.leaving = leaving;
        for number in Bitboard(place.bends.into()).bits().map(|number| number as usize) {
            let (last, side) =
                (number / 2, if number % 2 == 0 { turns.apart } else { 8 - turns.apart });
            if let (left @ 1.., blocked) = graph.ray_and_blocked(node, last ^ 4) {
                let (onward, last) =
                    (by_way_of(at, last, place.onward(at, last, turns)), last as u8);
                let bend = [(last + side) % 8, last];
                keep(rays, first_ray, Ray { onward, bend, aside: 0, left, blocked });
            }
        }
        place.rays = first_ray as u32..rays.len() as u32;
    }
}

/// Adds a ray to those from `first` on, and drops what is hidden.
#[inline(always)]
fn keep(rays: &mut Vec<Ray>, first: usize, ray: Ray) {
    let hides = |a: &Ray, b: &Ray| {
        let as_long = a.left.saturating_add(a.blocked) >= b.left;
        (a.bend == b.bend) & (a.onward / TURN <= b.onward / TURN) & (a.aside <= b.aside) & as_long
    };
    let mut nth = first;
    while let Some(other) = rays.get(nth) {
        if hides(other, &ray) {
            return;
        } else if hides(&ray, other) {
            rays.swap_remove(nth);
        } else {
            nth += 1;
        }
    }
    rays.with_room(1).push(ray);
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
