//! Every tiny grid, with every start, goal and run limit.

use std::cell::LazyCell;

use dashgrid::Query;

use super::checks::{Map, best, cell, check_field, check_moves, check_route, query, solvers};
use crate::common::oracle::{self, Spot};

fn all_maps(most_cells: usize) -> impl Iterator<Item = Map> {
    let sizes =
        (1..=most_cells).flat_map(move |rows| (1..=most_cells / rows).map(move |n| (rows, n)));
    sizes.flat_map(|(rows, cols)| {
        // On a single line, only the walls on each side of the start can matter.
        let matters =
            move |open: &u32| rows.min(cols) > 1 || open.count_ones() as usize + 2 >= rows * cols;
        (0..1_u32 << (rows * cols)).filter(matters).map(move |open| {
            Map::from_fn(rows, cols, |(row, col)| open >> (row * cols + col) & 1 == 1)
        })
    })
}

/// The goals for which each open cell is in reach of an end. A cell that is not might as well be a
/// wall, and that grid has its own turn.
fn goals_for(map: &Map, start: Spot) -> Vec<Spot> {
    let out_of_reach = |ends: &[Spot]| {
        let (mut spots, moves) = (map.open_spots(), oracle::moves(&map.open, 1, ends));
        spots.retain(|&(row, col)| moves[row][col].is_none());
        spots
    };
    let rest = out_of_reach(&[start]);
    match rest.first() {
        None => map.open_spots(),
        Some(&goal) if out_of_reach(&[start, goal]).is_empty() => rest,
        Some(_) => Vec::new(),
    }
}

#[test]
fn fields_moves_and_routes_on_all_grids_of_up_to_12_cells() {
    let mut solvers = solvers();
    for map in all_maps(12) {
        for start in map.open_spots() {
            let goals = goals_for(&map, start);
            for k in (1..map.grid.rows().max(map.grid.cols()) as u64).chain([u64::MAX]) {
                let (from, moves) =
                    (query(k, &[start], &[]), oracle::moves(&map.open, k, &[start]));
                check_field(&mut solvers, &map, &from, &moves);
                let costs = LazyCell::new(|| oracle::costs(&map.open, k, &[start]));
                for &goal in &goals {
                    let query =
                        Query::between(cell(start), cell(goal)).with_movement(from.movement());
                    check_moves(&mut solvers, &map, &query, best(&moves, query.goals()));
                    check_route(&mut solvers, &map, &query, best(&costs, query.goals()));
                }
            }
        }
    }
}
