//! Every tiny grid, with every start, goal and run limit.

use dashgrid::Query;

use crate::checks::{Map, best, cell, check_field, check_moves, check_route, query, solvers};
use crate::oracle::{self, Spot};

/// Calls `check` with every grid of up to `most_cells`, every start, and every run limit that can
/// make a difference there.
fn for_every_start(most_cells: usize, mut check: impl FnMut(&Map, u64, Spot)) {
    for rows in 1..=most_cells {
        for cols in 1..=most_cells / rows {
            // On a single line, only the walls on each side of the start can matter.
            let matters =
                |open: &u32| rows.min(cols) > 1 || open.count_ones() as usize + 2 >= rows * cols;
            for open in (0..1_u32 << (rows * cols)).filter(matters) {
                let map =
                    Map::from_fn(rows, cols, |(row, col)| open >> (row * cols + col) & 1 == 1);
                for k in (1..rows.max(cols) as u64).chain([u64::MAX]) {
                    map.open_spots().into_iter().for_each(|start| check(&map, k, start));
                }
            }
        }
    }
}

fn to_every_goal(map: &Map, k: u64, start: Spot) -> impl Iterator<Item = Query> {
    let run_limit = k.try_into().unwrap();
    let to = move |goal| Query::between(cell(start), cell(goal)).with_run_limit(run_limit);
    map.open_spots().into_iter().map(to)
}

#[test]
fn moves_on_all_grids_of_up_to_12_cells() {
    let mut solvers = solvers();
    for_every_start(12, |map, k, start| {
        let moves = oracle::moves(&map.open, k, &[start]);
        for query in to_every_goal(map, k, start) {
            check_moves(&mut solvers, map, &query, best(&moves, query.goals()));
        }
    });
}

#[test]
fn fields_on_all_grids_of_up_to_12_cells() {
    let mut solvers = solvers();
    for_every_start(12, |map, k, start| {
        let moves = oracle::moves(&map.open, k, &[start]);
        check_field(&mut solvers, map, &query(k, &[start], &[]), &moves);
    });
}

#[test]
fn routes_on_all_grids_of_up_to_12_cells() {
    let mut solvers = solvers();
    for_every_start(12, |map, k, start| {
        let costs = oracle::costs(&map.open, k, &[start]);
        for query in to_every_goal(map, k, start) {
            check_route(&mut solvers, map, &query, best(&costs, query.goals()));
        }
    });
}
