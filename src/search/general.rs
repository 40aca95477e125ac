//! The search that takes every model: A* over trips (Hart, Nilsson and Raphael, 1968).
//!
//! It takes the cheapest trip from a heap, lets the model extend it by a step in each direction,
//! and keeps those of the longer trips that no other outdoes. So a cell holds only as many trips as
//! the rules need to tell apart: one for a plain shortest route, and one for each heading, length
//! of leg and via point passed where those matter. It knows no rule itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::scratch::cell_set::CellSet;
use super::scratch::per_tile::TileRecords;
use crate::field::table::TileCosts;
use crate::field::tile_index::position;
use crate::grid::tiling::SIDE;
use crate::model::{Model, NOISE, Trip, cells_for};
use crate::room::{self, Room};
use crate::{Cell, work};

/// The working memory.
#[derive(Debug, Default)]
pub(super) struct General {
    /// Every trip that was ever kept. A link is a place in here plus one, or 0 for none.
    nodes: Vec<Node>,
    /// For each stage, the first of the trips that each cell keeps of each class.
    kept: Vec<TileRecords<Links>>,
    heap: BinaryHeap<Reverse<Entry>>,
    goals: CellSet,
}

#[derive(Debug)]
struct Node {
    trip: Trip,
    parent: u32,
    /// The next trip that is kept with this one, or [`OUTDONE`].
    next: u32,
}

const OUTDONE: u32 = u32::MAX;

#[derive(Debug)]
struct Links([[u32; 8]; SIDE * SIDE]);

impl Default for Links {
    fn default() -> Self {
        Self([[0; 8]; SIDE * SIDE])
    }
}

/// In the order of [`Model::compare`], so that a trip is seldom outdone after it was extended.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The cost with the least that the rest can cost.
    promise: i64,
    distance: i64,
    turning: u32,
    run: u32,
    link: Reverse<u32>,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Goals,
    EveryCell,
    /// Also those in the middle of a leg, or on a detour before a via point.
    EveryTrip,
}

impl General {
    /// The cost and the corners of the best route.
    pub(super) fn route(&mut self, model: Model) -> Option<(f64, Vec<Cell>)> {
        let (link, end) = self.search(model, Aim::Goals, &mut |_| {})?;
        let node = |link: u32| self.nodes.get(position(link));
        let back = std::iter::successors(node(link), |last| node(last.parent));
        let mut corners = room::collect(back.map(|node| node.trip.cell));
        corners.reverse();
        Some((end.cost, corners))
    }

    /// Writes the cost of every cell that a route may end on.
    pub(super) fn field(&mut self, model: Model, costs: &mut TileRecords<TileCosts>) {
        self.search(model, Aim::EveryCell, &mut |end| lower(costs, model, end.cell, end.cost));
    }

    /// Writes the cost of the best route by way of every cell. `back` is the reverse of `out`.
    pub(super) fn field_through(out: Model, back: Model, costs: &mut TileRecords<TileCosts>) {
        let [outs, backs] = [out, back].map(|model| {
            let mut search = Self::default();
            search.search(model, Aim::EveryTrip, &mut |_| {});
            let kept = search.nodes.into_iter().filter(|node| node.next != OUTDONE);
            let mut trips = room::collect(kept.map(|node| node.trip));
            trips.sort_unstable_by_key(|trip| trip.cell);
            trips
        });
        for outs in outs.chunk_by(|a, b| a.cell == b.cell) {
            let cell = outs[0].cell;
            let backs = backs[backs.partition_point(|trip| trip.cell < cell)..].iter();
            let backs = backs.take_while(|trip| trip.cell == cell);
            let joined = backs.flat_map(|back| outs.iter().filter_map(|trip| out.join(trip, back)));
            joined
                .filter(|&cost| cost <= out.limit())
                .for_each(|cost| lower(costs, out, cell, cost));
        }
    }

    /// Shows each way that a route may end to `on_end`, and gives the best that is on a goal.
    fn search(
        &mut self,
        model: Model,
        aim: Aim,
        on_end: &mut dyn FnMut(&Trip),
    ) -> Option<(u32, Trip)> {
        let (tiling, query) = (model.grid.tiling(), model.query);
        let &centre = query.starts().first()?;
        let goals = if aim == Aim::Goals { query.goals() } else { &[] };
        if aim == Aim::Goals {
            self.goals.reset_to(tiling, (!goals.is_empty()).then_some(goals)?);
        }
        self.nodes.clear();
        self.heap.clear();
        self.kept.resize_with(query.via().len() + 1, Default::default);
        self.kept.iter_mut().for_each(|kept| kept.reset(tiling, centre));
        let guide = Guide::new(model, goals, aim);
        for trip in model.beginnings() {
            self.queue(model, &guide, trip, 0, 0);
        }

        let limit = model.limit();
        // For each stage, the highest promise that is still of use.
        let mut bounds = vec![limit; self.kept.len()];
        let mut best: Option<(u32, Trip)> = None;
        let exceeds = |promise: f64, bound: f64| promise > bound + 2.0 * NOISE * bound.abs();
        while let Some(Reverse(Entry { link: Reverse(link), .. })) = self.heap.pop() {
            let Node { trip, next, parent } = self.nodes[position(link)];
            let (promise, stage) = (guide.promise(model, &trip), trip.stage as usize);
            if exceeds(promise, best.map_or(limit, |(_, end)| end.cost)) {
                break;
            }
            if next == OUTDONE || exceeds(promise, bounds[stage]) {
                continue;
            }
            if aim != Aim::EveryTrip && parent != 0 {
                // Trips that have yet to come to a via point that this one just reached are late.
                let before = self.nodes[position(parent)].trip.stage as usize;
                if before < stage && model.useful_excess_at(query.via()[before]).is_finite() {
                    let unstaged = Trip { stage: before as u32, ..trip };
                    let excess = model.useful_excess_at(query.via()[before]);
                    bounds[before] = bounds[before].min(guide.promise(model, &unstaged) + excess);
                }
            }
            if let Some(end) = model.finish(&trip).filter(|end| end.cost <= limit) {
                on_end(&end);
                let is_goal = aim == Aim::Goals && self.goals.contains(tiling, end.cell);
                if is_goal && best.is_none_or(|(_, best)| model.compare(&end, &best).is_lt()) {
                    best = Some((link, end));
                }
            }
            for &way in model.ways() {
                let mut next = model.step(&trip, way);
                // A trip that has no choice need not be kept.
                while let Some(short) =
                    next.filter(|t| aim != Aim::EveryTrip && model.must_go_straight(t))
                {
                    next = model.step(&short, way);
                }
                if let Some(next) = next {
                    self.offer(model, &guide, next, link);
                }
            }
        }
        best
    }

    /// Keeps `trip` unless another outdoes it, and drops those that it outdoes.
    fn offer(&mut self, model: Model, guide: &Guide, trip: Trip, parent: u32) {
        let (tile, bit) = model.grid.tiling().tile_and_bit(trip.cell);
        let links = self.kept[trip.stage as usize].get_or_default(tile);
        let first = &mut links.0[bit as usize][model.class_of(&trip)];
        let mut link = *first;
        while let Some(other) = self.nodes.get(position(link)) {
            if model.outdoes(&other.trip, &trip) {
                return;
            }
            link = other.next;
        }
        let (mut link, mut rest) = (*first, 0);
        while let Some(other) = self.nodes.get_mut(position(link)) {
            let stays = !model.outdoes(&trip, &other.trip);
            let next = std::mem::replace(&mut other.next, if stays { rest } else { OUTDONE });
            (rest, link) = (if stays { link } else { rest }, next);
        }
        *first = self.nodes.len() as u32 + 1;
        self.queue(model, guide, trip, parent, rest);
    }

    fn queue(&mut self, model: Model, guide: &Guide, trip: Trip, parent: u32, next: u32) {
        work::count(1, 100);
        self.nodes.with_room(1).push(Node { trip, parent, next });
        let link = Reverse(u32::try_from(self.nodes.len()).expect("the states have a limit"));
        let (distance, turning) =
            if model.breaks_ties { (rounded(trip.distance), trip.turning) } else { (0, 0) };
        let promise = rounded(guide.promise(model, &trip));
        self.heap.with_room(1).push(Reverse(Entry {
            promise,
            distance,
            turning,
            run: trip.run,
            link,
        }));
    }
}

/// A lower bound on the rest of a route, from the lengths between the via points and the goals.
struct Guide {
    /// For each stage, the rectangle to head for, and the least length after it.
    stages: Vec<Option<(Rectangle, f64)>>,
}

impl Guide {
    fn new(model: Model, goals: &[Cell], aim: Aim) -> Self {
        let mut stages = vec![Rectangle::around(goals).map(|goals| (goals, 0.0))];
        for &via in model.query.via().iter().rev() {
            let beside = cells_for(model.grid, via).filter(|_| model.weight(via).is_infinite());
            let here = Rectangle::around(&Vec::from_iter(beside.chain([via])));
            let after = stages[stages.len() - 1]
                .zip(here)
                .map(|((next, after), here)| after + here.length_to(next, model));
            stages.push(
                here.filter(|_| aim != Aim::EveryTrip).map(|here| (here, after.unwrap_or(0.0))),
            );
        }
        stages.reverse();
        Self { stages }
    }

    /// No route that goes on from `trip` costs less.
    fn promise(&self, model: Model, trip: &Trip) -> f64 {
        let Some((ahead, after)) = self.stages[trip.stage as usize] else { return trip.cost };
        let here = Rectangle { first: trip.cell, last: trip.cell };
        trip.cost + model.least_cost_over(trip, here.length_to(ahead, model) + after)
    }
}

/// The cells from the top left one to the bottom right one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub first: Cell,
    pub last: Cell,
}

impl Rectangle {
    /// The smallest that holds `cells`, if there are any.
    pub(super) fn around(cells: &[Cell]) -> Option<Self> {
        cells.iter().map(|&cell| Self { first: cell, last: cell }).reduce(|a, b| Self {
            first: Cell::new(a.first.row.min(b.first.row), a.first.col.min(b.first.col)),
            last: Cell::new(a.last.row.max(b.last.row), a.last.col.max(b.last.col)),
        })
    }

    /// The rows and the columns.
    #[inline(always)]
    pub(super) fn size(self) -> [usize; 2] {
        [self.last.row - self.first.row + 1, self.last.col - self.first.col + 1]
    }

    /// No way between the two is shorter.
    #[inline(always)]
    pub(super) fn length_to(self, other: Self, model: Model) -> f64 {
        let gap = |line: fn(Cell) -> usize| {
            let before = line(other.first).saturating_sub(line(self.last));
            before.max(line(self.first).saturating_sub(line(other.last)))
        };
        model.length_across(gap(|cell| cell.row), gap(|cell| cell.col))
    }
}

/// An integer that sorts as `cost` does.
#[inline(always)]
pub(super) fn sortable(cost: f64) -> i64 {
    let bits = cost.to_bits().cast_signed();
    bits ^ ((bits >> 63) & i64::MAX)
}

/// The same without the digits that rounding disturbs, so that costs which tie mostly get one.
fn rounded(cost: f64) -> i64 {
    (sortable(cost) + (1 << 11)) >> 12
}

/// Lowers the cost of `cell` to `cost`, unless it is less already.
pub(super) fn lower(costs: &mut TileRecords<TileCosts>, model: Model, cell: Cell, cost: f64) {
    let (tile, bit) = model.grid.tiling().tile_and_bit(cell);
    let least = &mut costs.get_or_default(tile).0[bit as usize];
    *least = least.min(cost);
}
