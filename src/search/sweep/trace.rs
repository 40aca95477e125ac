//! Finds the route of least rotation among those of least cost, from the costs that a sweep left.
//!
//! A step is *tight* if it accounts for all the cost that it adds, and the routes of least cost are
//! those of tight steps. This goes back along them from the goals, by Dial's algorithm on the
//! rotation: a straight step adds none, so it runs on at once, and a turn waits in a bucket.

use super::{Costs, Task};
use crate::model::{Trip, is_tie};
use crate::search::scratch::tile_records::TileRecords;
use crate::{Cell, Direction, Directions};

#[derive(Debug, Default)]
pub(super) struct Tracer {
    marks: TileRecords<TileMarks>,
    /// By the eighths of a turn so far. No one turn is over four.
    buckets: [Vec<Entry>; 5],
}

#[derive(Debug)]
struct TileMarks([Marks; 64]);

impl Default for TileMarks {
    fn default() -> Self {
        Self([Marks::default(); 64])
    }
}

/// What is known of the steps into a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    /// Without headings, those that are tight.
    tight: Option<Directions>,
    done: u8,
    /// For each that is done, the step after it.
    onward: [Option<Direction>; 8],
}

/// A step into a cell, or with none a start, and the step after it unless that is a goal.
#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: Cell,
    way: Option<Direction>,
    onward: Option<Direction>,
}

impl Tracer {
    /// Some goal has the cost `least`.
    pub(super) fn corners(&mut self, task: Task, costs: &Costs, least: f64) -> Vec<Cell> {
        let (model, tiling) = (task.model, task.model.grid.tiling());
        let (goals, movement) = (model.query.goals(), &model.query.movement);
        self.marks.reset(tiling, goals[0]);
        self.buckets.iter_mut().for_each(Vec::clear);
        let mut starts = Vec::from_iter(model.beginnings());
        starts.sort_unstable_by(|a, b| a.cell.cmp(&b.cell).then(a.cost.total_cmp(&b.cost)));
        starts.dedup_by_key(|trip| trip.cell);
        let start_at = |cell| {
            starts.binary_search_by_key(&cell, |trip| trip.cell).ok().map(|nth| &starts[nth])
        };
        let bucket = |turned: usize, degrees: u32| {
            (turned + if model.breaks_ties { degrees as usize / 45 } else { 0 }) % 5
        };

        let endings = task.endings();
        for &cell in goals {
            let fits = |cost: f64| accounts_for(cost, least, model.weight(cell));
            for way in self.ways_into(task, costs, cell).iter() {
                if fits(costs.get(task.plane_of(way), cell) + endings[task.plane_of(way)]) {
                    let entry = Entry { cell, way: Some(way), onward: None };
                    self.buckets[bucket(0, movement.arrive.degrees_from(way))].push(entry);
                }
            }
            if let Some(end) =
                start_at(cell).and_then(|trip| model.finish(trip)).filter(|end| fits(end.cost))
            {
                self.buckets[bucket(0, end.turning)].push(Entry { cell, way: None, onward: None });
            }
        }

        for turned in (0..5).cycle() {
            assert!(
                self.buckets.iter().any(|bucket| !bucket.is_empty()),
                "tight steps lead to a start"
            );
            while let Some(Entry { mut cell, way, mut onward }) = self.buckets[turned].pop() {
                let Some(way) = way else { return self.follow(task, cell, onward) };
                loop {
                    let marks = self.marks_of(task, cell);
                    if Directions(marks.done).contains(way) {
                        break;
                    }
                    marks.done |= 1 << way.octant();
                    marks.onward[way.octant()] = onward;
                    let (cost, from) = (
                        costs.get(task.plane_of(way), cell),
                        cell.wrapping_step(way.opposite(), 1),
                    );
                    (cell, onward) = (from, Some(way));

                    let mut before = self.ways_into(task, costs, cell);
                    let leads_here = |trip: &Trip| {
                        let step = model.step(trip, way);
                        step.is_some_and(|next| {
                            accounts_for(next.cost, cost, model.weight(next.cell))
                        })
                    };
                    if task.headed {
                        let trip = |last| Trip {
                            cell,
                            heading: Some(last),
                            cost: costs.get(task.plane_of(last), cell),
                            ..Trip::default()
                        };
                        before = before
                            .iter()
                            .filter(|&last| trip(last).cost <= cost && leads_here(&trip(last)))
                            .collect();
                    }
                    for last in before.iter().filter(|&last| last != way) {
                        let entry = Entry { cell, way: Some(last), onward };
                        self.buckets[bucket(turned, last.degrees_to(way))].push(entry);
                    }
                    if start_at(cell).is_some_and(leads_here) {
                        let entry = Entry { cell, way: None, onward };
                        self.buckets[bucket(turned, movement.facing.degrees_from(way))].push(entry);
                    }
                    if !before.contains(way) {
                        break;
                    }
                }
            }
        }
        unreachable!("the buckets go round for ever")
    }

    /// The steps that a route of least cost may take into `cell`: with headings any that has a
    /// cost, and without them the tight ones.
    #[inline(always)]
    fn ways_into(&mut self, task: Task, costs: &Costs, cell: Cell) -> Directions {
        let (model, ways) = (task.model, task.model.ways().iter().copied());
        if task.headed {
            return ways.filter(|&way| costs.get(task.plane_of(way), cell).is_finite()).collect();
        }
        *self.marks_of(task, cell).tight.get_or_insert_with(|| {
            let cost = costs.get(0, cell);
            let is_tight = |&way: &Direction| {
                let from = cell.wrapping_step(way.opposite(), 1);
                model.grid.contains(from) && costs.get(0, from) <= cost && cost.is_finite() && {
                    let paid = model.step_cost(from, way);
                    accounts_for(costs.get(0, from) + paid, cost, paid)
                }
            };
            ways.filter(is_tight).collect()
        })
    }

    #[inline(always)]
    fn marks_of(&mut self, task: Task, cell: Cell) -> &mut Marks {
        let (tile, bit) = task.model.grid.tiling().tile_and_bit(cell);
        &mut self.marks.get_or_default(tile).0[bit as usize]
    }

    /// The corners from `start` on.
    fn follow(&mut self, task: Task, start: Cell, mut onward: Option<Direction>) -> Vec<Cell> {
        let (mut corners, mut cell) = (vec![start], start);
        while let Some(way) = onward {
            cell = cell.wrapping_step(way, 1);
            onward = self.marks_of(task, cell).onward[way.octant()];
            corners.extend((onward != Some(way)).then_some(cell));
        }
        corners
    }
}

/// Whether a sum that ends with a step of about `step` is no more than `cost`, but for rounding.
#[inline(always)]
fn accounts_for(sum: f64, cost: f64, step: f64) -> bool {
    sum <= cost || is_tie(cost, sum, step)
}
