//! The steps that the slow mistakes take when the search runs to its end.
//!
//! Taking billions of steps in 24 orders would make a slow test, so they are counted in linear time.
//! A test shows the counts to equal those of the real searches, in every order.

use std::collections::VecDeque;

use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Solver};

use super::Model;
use crate::coach::cases;

/// The cells that rays look at, when they end at a lower layer (`<` for `<=`), or else only at
/// walls, as they do with no pruning or with `continue` for `break`.
pub fn cells_scanned(case: &Case, ends_at_lower_layers: bool) -> u64 {
    let field = Solver::new().field(&case.grid, &case.query()).unwrap();
    let height = |cell| field.moves(cell).map(|layer| layer * u32::from(ends_at_lower_layers));
    let (rows, cols) = (case.grid.rows(), case.grid.cols());
    let across = (0..rows).map(|r| (0..cols).map(|c| height(Cell::new(r, c))).collect::<Vec<_>>());
    let down = (0..cols).map(|c| (0..rows).map(|r| height(Cell::new(r, c))).collect());

    let mut scanned = 0;
    for line in across.chain(down) {
        for line in [line.iter().rev().copied().collect(), line] {
            // A ray back along the line ends at the nearest lower cell, and a wall is the lowest.
            let mut lower: Vec<usize> = Vec::new();
            for (at, height) in line.iter().enumerate() {
                while lower.pop_if(|&mut behind| line[behind] >= *height).is_some() {}
                let length = at - lower.last().map_or(0, |behind| behind + 1);
                scanned += height.map_or(0, |_| case.run_limit.get().min(length as u64));
                lower.push(at);
            }
        }
    }
    scanned
}

/// The entries that pass through the queue at k = 1 when cells are marked on leaving it: one for
/// each best route to each cell.
pub fn copies_queued(case: &Case) -> u64 {
    let layers = Model::SOUND.layers(case);
    let mut reached: Vec<_> = cases::cells(&case.grid).enumerate().collect();
    reached.retain(|&(at, _)| layers[at] >= 0);
    reached.sort_by_key(|&(at, _)| layers[at]);
    let mut routes = vec![0_u64; layers.len()];
    for (at, cell) in reached {
        let neighbours = Model::SOUND.rays(case, cell).into_iter().flatten();
        let before = neighbours.filter(|&other| layers[other] < layers[at]);
        routes[at] = before.map(|other| routes[other]).fold(0, u64::saturating_add).max(1);
    }
    routes.into_iter().fold(0, u64::saturating_add)
}

/// Runs the real search, and gives the cells that it scanned and the entries that it queued.
fn search(model: Model, case: &Case, ends_at_lower_layers: bool, marks_on_pop: bool) -> (u64, u64) {
    let cells: Vec<Cell> = cases::cells(&case.grid).collect();
    let start = cells.iter().position(|&cell| cell == case.start).unwrap();
    let mut layers = vec![u64::MAX; cells.len()];
    let mut queue = VecDeque::from([(start, 0)]);
    let (mut scanned, mut queued) = (0, 0);
    while let Some((from, layer)) = queue.pop_front() {
        queued += 1;
        layers[from] = layer;
        for ray in model.rays(case, cells[from]) {
            for at in ray {
                if ends_at_lower_layers && layers[at] < layer {
                    break;
                }
                scanned += 1;
                if layers[at] == u64::MAX {
                    queue.push_back((at, layer + 1));
                    layers[at] = if marks_on_pop { u64::MAX } else { layer + 1 };
                }
            }
        }
    }
    (scanned, queued)
}

#[test]
fn the_counts_are_those_of_the_real_searches_in_every_order() {
    for family in [Family::Open, Family::Sealed, Family::Random, Family::Rooms] {
        let case = |k| cases::from_recipe(Recipe::new(family, 6, 8), k);
        for model in Model::SOUND.in_every_order() {
            for (case, ends) in [(case(3), false), (case(3), true), (case(9), true)] {
                assert_eq!(search(model, &case, ends, false).0, cells_scanned(&case, ends));
            }
            assert_eq!(search(model, &case(1), false, true).1, copies_queued(&case(1)));
        }
    }
}
