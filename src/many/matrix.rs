//! A matrix, a line at a time: by one field for the line, or by one pass over the labels.

use std::iter::successors;
use std::ops::ControlFlow;

use super::costs::Costs;
use super::index::Index;
use super::indexing::Workload;
use super::labels::Targets;
use super::meter::{Halt, Meter};
use super::parts::{Usable, Worker, checked, within_limit};
use crate::grid::bitboard::Bitboard;
use crate::model::{Model, cells_for};
use crate::room::{self, Room};
use crate::{Cell, CostField, Direction, Grid, Query, Rule};

/// Labels take about as long for one cell as a field takes for this many.
const CELLS_A_LOOKUP: usize = 64;
/// So few lookups take little time and memory either way.
const FEW_LOOKUPS: usize = 4096;

/// The rows of a matrix, or its columns if they are fewer.
pub(super) struct Lines<'a> {
    grid: &'a Grid,
    options: &'a Query,
    pub are_columns: bool,
    /// The end that each line's routes share, and their other ends.
    shared: &'a [Cell],
    others: &'a [Cell],
    /// Whether any end is a wall that counts as open.
    opens_walls: bool,
    labelled: Option<Result<Targets, Halt>>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        options: &'a Query,
        points: &'a [Cell],
        targets: &'a [Cell],
    ) -> Self {
        let are_columns = targets.len() < points.len();
        let (shared, others) = if are_columns { (targets, points) } else { (points, targets) };
        let opens_walls =
            !options.beside() && !points.iter().chain(targets).all(|&end| grid.is_open(end));
        Self { grid, options, are_columns, shared, others, opens_walls, labelled: None }
    }

    fn by_search(&self, ends: [Cell; 2], parts: Usable, worker: &mut Worker) -> Option<f64> {
        let [start, goal] = if self.are_columns { [ends[1], ends[0]] } else { ends };
        parts.cost(self.grid, &self.options.for_pair(start, goal), worker)
    }

    fn by_field(&self, shared: Cell, parts: Usable, worker: &mut Worker) -> Vec<f64> {
        let Self { grid, options, .. } = *self;
        let field = checked(match self.are_columns {
            true => worker.solver.field_toward(grid, &options.clone().with_goals([shared])),
            false => worker.solver.cost_field(grid, &options.clone().with_starts([shared])),
        });
        let pair = options.for_pair(shared, shared);
        let model = Model { backward: !self.are_columns, ..Model::new(grid, &pair) };
        let mut opened = room::zeroed(if self.opens_walls { grid.tiles().len() } else { 0 });
        numbers(self.others.iter().map(|&other| {
            if !self.opens_walls
                || other == shared
                || grid.is_open(other)
                || options.via().contains(&other)
            {
                let cells = cells_for(grid, other).filter(|_| options.beside()).chain([other]);
                cells.filter_map(|cell| field.cost(cell)).reduce(f64::min)
            } else if model.opening_an_end_affects_one_move() {
                let walls = [shared, other]
                    .map(|end| (!grid.is_open(end)).then(|| grid.tiling().locate(end)));
                walls.iter().flatten().for_each(|&(tile, cell)| opened[tile] |= cell);
                let cost = one_move_beyond(&field, Model { opened: &opened, ..model }, other);
                walls.iter().flatten().for_each(|&(tile, _)| opened[tile] = Bitboard::EMPTY);
                cost
            } else {
                self.by_search([shared, other], parts, worker)
            }
        }))
    }
}

impl Workload for Lines<'_> {
    type Answer = Vec<f64>;

    fn len(&self) -> usize {
        self.shared.len()
    }

    fn lookups(&self) -> Option<usize> {
        let most = FEW_LOOKUPS.max(self.grid.rows() * self.grid.cols() / CELLS_A_LOOKUP);
        let cells = |ends: &[Cell]| ends.iter().flat_map(|&end| cells_for(self.grid, end)).count();
        let lookups = cells(self.others) * cells(self.shared).div_ceil(self.shared.len().max(1));
        (!self.opens_walls && lookups <= most).then_some(lookups)
    }

    fn prepare(&mut self, parts: Usable) {
        if let (None, Some(labels)) = (&self.labelled, parts.labels)
            && self.lookups().is_some()
        {
            let cells = self.others.iter().flat_map(|&end| cells_for(self.grid, end)).collect();
            let go_on = &mut |_| ControlFlow::Continue(());
            self.labelled =
                Some(labels.targets(cells, &mut Meter::new(Index::MEMORY_CAP, u64::MAX, go_on)));
        }
    }

    fn answer(&self, line: usize, parts: Usable, worker: &mut Worker) -> Vec<f64> {
        let (grid, shared) = (self.grid, self.shared[line]);
        if let (Some(labels), Some(Ok(targets))) = (parts.labels, &self.labelled) {
            // Labels are only for costs that are the same both ways.
            let mut costs =
                labels.row(&mut cells_for(grid, shared), targets, &mut worker.scratch).into_iter();
            numbers(self.others.iter().map(|&other| {
                let least = costs.by_ref().take(cells_for(grid, other).count()).flatten().min();
                within_limit(least?, self.options)
            }))
        } else if let &[other] = self.others {
            numbers([self.by_search([shared, other], parts, worker)].into_iter())
        } else {
            self.by_field(shared, parts, worker)
        }
    }
}

/// The cost of a wall that `field` never entered. The model's steps lead from it into the field.
fn one_move_beyond(field: &CostField, model: Model, wall: Cell) -> Option<f64> {
    let along = |&way: &Direction| {
        let step = |&cell: &Cell| {
            model.step_cost(cell, way).is_finite().then(|| cell.wrapping_step(way, 1))
        };
        let mut costs = successors(step(&wall), step).map_while(|cell| field.cost(cell));
        match model.rule() {
            Rule::LeastCost => Some(costs.next()? + model.step_cost(wall, way)),
            Rule::FewestMoves => {
                let k = model.query.run_limit().on_any_grid();
                Some(costs.take(k).reduce(f64::min)? + 1.0)
            }
        }
    };
    model.ways().iter().filter_map(along).reduce(f64::min).filter(|&cost| cost <= model.limit())
}

fn numbers(costs: impl ExactSizeIterator<Item = Option<f64>>) -> Vec<f64> {
    let mut numbers = Vec::new();
    numbers.with_room(costs.len()).extend(costs.map(|cost| cost.unwrap_or(Costs::NO_ROUTE)));
    numbers
}
