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
//! with those that are still passing it by. A ray is dropped when another is as cheap, as near and
//! as long, which leaves only a few.
//!
//! Of routes that turn as little, the one whose next turn comes soonest is taken, and then the
//! first direction clockwise from the right. In four directions `trace/best_steps.rs` does the
//! same, so both give the very same route.

use std::ops::Range;

use super::Metric;
use super::astar::Link;
use super::graph::{Graph, SOURCE, TARGET};
use crate::array::array_of;
use crate::grid::bitboard::Bitboard;
use crate::room::Room;
use crate::{Cell, Direction};

#[derive(Debug, Default)]
pub(super) struct Straightest {
    /// The nodes on shortest routes, as found from the start.
    places: Vec<Place>,
    by_length: Vec<(u64, u32)>,
    hops: Vec<Hop>,
    rays: Vec<Ray>,
}

#[derive(Debug, Default)]
struct Place {
    node: usize,
    /// The hops from it, and the rays that it hands on.
    hops: Range<usize>,
    rays: Range<usize>,
    /// For each bend, the part of a ray that earlier places can join.
    in_reach: [Reach; 16],
    /// For each octant, the best way on after arriving along it.
    onward: [Onward; 8],
}

/// An edge of a shortest route, as two octants with their steps. The second may have none.
#[derive(Clone, Copy, Debug)]
struct Hop {
    to: u32,
    legs: [(u8, u16); 2],
}

/// A *bend* is two neighbouring octants: the first leads to a ray, and the last along it. They are
/// numbered by the last, and by the side that the first is on.
#[inline(always)]
fn bend_of(first: u8, last: u8) -> usize {
    usize::from(2 * last + first.wrapping_sub(last) % 8 / 4) % 16
}

#[derive(Clone, Copy, Debug, Default)]
struct Reach {
    /// The rays of earlier places end before they are so many steps past this one.
    aside: u16,
    /// Those places are at most so many steps back.
    back: u16,
}

/// A ray back from a later place, as seen from an earlier one.
#[derive(Clone, Copy, Debug)]
struct Ray {
    /// The way on for a route that has joined the ray.
    onward: Onward,
    first: u8,
    last: u8,
    /// The steps from the place to the ray, and the steps that the ray has left from there.
    aside: u16,
    left: u16,
}

/// From the top: the turning still to come, the steps to the next turn, the octant after that turn,
/// and the first place on that leg. So the better of two is the smaller.
type Onward = u64;
const MOST_PLACES: u64 = 1 << 21;
const OCTANT: Onward = MOST_PLACES;
const STEP: Onward = OCTANT << 3;
const TURN: Onward = STEP << 16;

/// The way on that turns into `octant` at once, and follows `rest` from a place on that leg.
#[inline(always)]
fn by_way_of(place: usize, octant: usize, rest: Onward) -> Onward {
    rest / TURN * TURN + octant as u64 * OCTANT + place as u64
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
        // The octants between neighbouring directions.
        let apart = if metric == Metric::MANHATTAN { 2 } else { 1 };
        // The fewest moves count turns, and the least cost counts degrees.
        let most = if metric == Metric::OCTILE { 4 } else { 1 };
        let turning: [[u64; 8]; 8] = array_of(|from: usize| {
            array_of(|to| from.abs_diff(to).min(8 - from.abs_diff(to)).min(most) as u64 * TURN)
        });
        self.gather(graph, links, metric);
        (self.places.len() < MOST_PLACES as usize).then_some(())?;
        self.measure_reach(graph, apart);
        for nth in 0..self.by_length.len() {
            self.hand_on(graph, self.by_length[nth].1 as usize, apart, &turning);
        }

        let mut place = &self.places[0];
        let mut heading = (0..8).min_by_key(|&way| place.onward[way] / TURN)?;
        let mut corners = vec![graph.nodes[TARGET].cell()];
        while place.node != SOURCE {
            let (here, onward) = (graph.nodes[place.node].cell(), place.onward[heading]);
            let steps = (onward % TURN / STEP) as usize;
            corners.with_room(1).push(here.wrapping_step(Direction::CLOCKWISE[heading], steps));
            place = &self.places[(onward % OCTANT) as usize];
            heading = (onward % STEP / OCTANT) as usize;
        }
        corners.push(graph.nodes[SOURCE].cell());
        Some(corners)
    }

    /// Lists the places and their hops.
    #[inline(always)]
    fn gather(&mut self, graph: &mut Graph, links: &[Link], metric: Metric) {
        let (Self { places, by_length, hops, rays }, nodes) = (self, &mut graph.nodes);
        places.clear();
        by_length.clear();
        hops.clear();
        rays.clear();
        places.push(Place { node: TARGET, ..Place::default() });
        while let Some(place) = places.get(by_length.len()) {
            let (here, first_hop) = (nodes[place.node], hops.len());
            for node in Link::sources(links, here.link) {
                let there = &mut nodes[node];
                if there.place == 0 {
                    there.place = places.len() as u32;
                    places.with_room(1).push(Place { node, ..Place::default() });
                }
                let legs = metric.legs(here.cell(), there.cell());
                hops.with_room(1).push(Hop { to: there.place, legs });
            }
            places[by_length.len()].hops = first_hop..hops.len();
            let nth = by_length.len() as u32;
            by_length.with_room(1).push((here.length, nth));
        }
        places.iter().for_each(|place| nodes[place.node].place = 0);
        by_length.sort_unstable();
    }

    /// Rays are cut to what is in reach, so that most end soon or tie with others.
    #[inline(always)]
    fn measure_reach(&mut self, graph: &mut Graph, apart: u8) {
        for &(_, at) in self.by_length.iter().rev() {
            let Place { node, ref hops, .. } = self.places[at as usize];
            for &Hop { to, legs: [(one, steps), (other, more)] } in &self.hops[hops.clone()] {
                let mut pass = |(first, aside): (u8, u16), (last, back): (u8, u16)| {
                    let (bend, own) = (bend_of(first, last), graph.ray(node, first.into()) as u16);
                    let earlier = self.places[at as usize].in_reach[bend];
                    let reach = earlier.aside.max(own + u16::from(own > 0)).saturating_sub(aside);
                    let back = back * u16::from(reach > 0)
                        + earlier.back * u16::from(earlier.aside > aside);
                    let later = &mut self.places[to as usize].in_reach[bend];
                    *later = Reach { aside: later.aside.max(reach), back: later.back.max(back) };
                };
                let others = if more > 0 {
                    &[other][..]
                } else {
                    &[(one + apart) % 8, (one + 8 - apart) % 8]
                };
                for &other in others {
                    pass((one, steps), (other, more));
                    pass((other, more), (one, steps));
                }
            }
        }
    }

    /// Finds the ways on from a place, and its rays. All later places have theirs.
    #[inline(always)]
    fn hand_on(&mut self, graph: &mut Graph, at: usize, apart: u8, turning: &[[u64; 8]; 8]) {
        let Self { places, hops, rays, .. } = self;
        let (&Place { node, in_reach, .. }, first_ray) = (&places[at], rays.len());
        let mut onward = [if node == SOURCE { at as u64 } else { Onward::MAX }; 8];
        let mut leave = |octant: u8, rest: Onward| {
            let octant = usize::from(octant % 8);
            if rest / TURN <= onward[octant] / TURN {
                let (turned, ahead) = (by_way_of(at, octant, rest), onward[octant].min(rest));
                onward = array_of(|heading| onward[heading].min(turned + turning[octant][heading]));
                onward[octant] = ahead;
            }
        };

        for hop in &hops[places[at].hops.clone()] {
            let (later, [(one, steps), (other, more)]) = (&places[hop.to as usize], hop.legs);
            if more == 0 {
                leave(one, later.onward[usize::from(one)] + u64::from(steps) * STEP);
            }
            let along =
                |octant| u16::from(octant == one) * steps + u16::from(octant == other) * more;
            for nth in later.rays.clone() {
                let ray @ Ray { onward, first, last, aside, left } = rays[nth];
                let (back, aside) = (along(last), aside + along(first));
                if (back > left) | (aside == 0) | (along(first) != steps + more - back) {
                    continue;
                }
                if graph.ray(node, first.into()) >= aside.into() {
                    let turn = turning[usize::from(first)][usize::from(last)];
                    leave(first, onward + turn + u64::from(aside) * STEP);
                }
                let reach = in_reach[bend_of(first, last)];
                if aside < reach.aside {
                    keep(rays, first_ray, Ray { aside, left: reach.back.min(left - back), ..ray });
                }
            }
        }

        let wanted =
            (0..16).fold(0, |bends, bend| bends | u64::from(in_reach[bend].back > 0) << bend);
        for bend in Bitboard(wanted).bits().map(|bend| bend as usize) {
            let (last, side) = (bend / 2, if bend % 2 == 0 { apart } else { 8 - apart });
            let left = in_reach[bend].back.min(graph.ray(node, last ^ 4) as u16);
            if left > 0 {
                let (onward, last) = (by_way_of(at, last, onward[last]), last as u8);
                keep(
                    rays,
                    first_ray,
                    Ray { onward, first: (last + side) % 8, last, aside: 0, left },
                );
            }
        }
        (places[at].onward, places[at].rays) = (onward, first_ray..rays.len());
    }
}

/// Adds a ray to those from `first` on, and drops what is outdone.
#[inline(always)]
fn keep(rays: &mut Vec<Ray>, first: usize, ray: Ray) {
    let outdoes = |a: Ray, b: Ray| {
        let as_cheap = a.onward / TURN <= b.onward / TURN;
        (a.first == b.first)
            & (a.last == b.last)
            & as_cheap
            & (a.aside <= b.aside)
            & (a.left >= b.left)
    };
    let (mut kept, mut is_outdone) = (first, false);
    for nth in first..rays.len() {
        let other = rays[nth];
        is_outdone |= outdoes(other, ray);
        rays[kept] = other;
        kept += usize::from(is_outdone | !outdoes(ray, other));
    }
    rays.truncate(kept);
    if !is_outdone {
        rays.with_room(1).push(ray);
    }
}
