//! Maps large enough for long corridors, deep layers and sparse fields.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

use super::checks::{Map, best, check_field, check_moves, check_route, query, solvers};
use crate::common::dice::Dice;
use crate::common::oracle;

#[test]
fn every_family_from_its_ends_and_from_the_middle() {
    let mut solvers = solvers();
    for &family in Family::ALL.iter() {
        let made = Recipe::new(family, 150, 211).with_seed(5).generate().unwrap();
        let map = Map::from_grid(&made.grid);
        let open = map.open_spots();
        for k in [1, 2, 3, 4, 8, 10, 1000] {
            for start in [(made.start.row, made.start.col), open[open.len() / 3]] {
                let moves = oracle::moves(&map.open, k, &[start]);
                check_field(&mut solvers, &map, &query(k, &[start], &[]), &moves);
                let goals = open.iter().step_by(open.len() / 20).copied();
                for goal in goals.chain([(made.goal.row, made.goal.col)]) {
                    let query = query(k, &[start], &[goal]);
                    let expected = best(&moves, query.goals());
                    check_moves(&mut solvers, &map, &query, expected);
                    if let Some(moves @ 1..) = expected {
                        let limited = |most: u32| query.clone().with_max_moves(most);
                        check_moves(&mut solvers, &map, &limited(moves), expected);
                        check_moves(&mut solvers, &map, &limited(moves - 1), None);
                    }
                }
            }
        }
    }
}

#[test]
fn answers_above_65535() {
    // 300 rows of 499 steps each, joined by 299 links of two steps at alternate ends.
    let link = |row: usize| if row % 4 == 1 { 499 } else { 0 };
    let snake = Map::from_fn(599, 500, |(row, col)| row % 2 == 0 || col == link(row));
    let (cells, turns) = (300 * 499 + 299 * 2, 2 * 299);
    for (k, moves) in [(1, cells as u32), (2, 300 * 250 + 299)] {
        let query = query(k, &[(0, 0)], &[(598, 0)]);
        check_moves(&mut solvers(), &snake, &query, Some(moves));
        check_route(&mut solvers(), &snake, &query, Some((moves, cells, turns)));
        check_field(&mut solvers(), &snake, &query, &oracle::moves(&snake.open, k, &[(0, 0)]));
    }
}

#[test]
fn one_long_row_and_one_long_column() {
    for (rows, cols) in [(1, 200_000), (200_000, 1)] {
        let map = Map::from_fn(rows, cols, |_| true);
        for k in [1, 3, 65_536, 199_998, 199_999, u64::MAX] {
            let query = query(k, &[(rows - 1, cols - 1)], &[(0, 0)]);
            let moves = 199_999_u64.div_ceil(k) as u32;
            check_moves(&mut solvers(), &map, &query, Some(moves));
            check_route(&mut solvers(), &map, &query, Some((moves, 199_999, 0)));
        }
    }
}

/// Two fronts run towards each other in the same corridor, and must not pass.
#[test]
fn a_ring_is_shared_between_its_two_fronts() {
    let mut solvers = solvers();
    let on_ring = |(row, col)| (row == 20 || row == 22) || (row == 21 && (col == 0 || col == 299));
    let map = Map::from_fn(60, 300, |(row, col)| {
        on_ring((row, col)) || (row > 22 && col == 170) || row > 50
    });
    for k in 1..=9 {
        for start in (0..300).step_by(7).map(|col| (20, col)) {
            let moves = oracle::moves(&map.open, k, &[start]);
            let query = query(k, &[start], &[(59, 0)]);
            check_moves(&mut solvers, &map, &query, best(&moves, query.goals()));
        }
    }
}

#[test]
fn a_small_range_on_a_large_grid() {
    let grid = Grid::new(3000, 3000).unwrap();
    let centre = Cell::new(1503, 2000);
    let range = Query::starting_at(centre).with_run_limit(RunLimit::ONE).with_max_moves(9);
    let mut solver = Solver::new();
    let field = solver.field(&grid, &range).unwrap();
    assert_eq!(field.reached_count(), 1 + 2 * 9 * 10);
    for cell in (1480..1520).flat_map(|row| (1980..2020).map(move |col| Cell::new(row, col))) {
        let moves = Some(cell.manhattan(centre) as u32).filter(|&moves| moves <= 9);
        assert_eq!(field.moves(cell), moves);
        assert_eq!(solver.route_in(&field, cell).map(|route| route.moves()), moves);
    }
}

/// Corridors that bend at random, and now and then fork, cross or run side by side.
#[test]
fn winding_corridors() {
    let mut solvers = solvers();
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let mut roll = |sides: usize| dice.below(sides);
        let (mut grid, mut here) = (vec![vec![false; 120]; 120], [roll(20), roll(20)]);
        let longest_leg = [1, 3, 12, 30][roll(4)];
        let mut dug = vec![(here[0], here[1])];
        for leg in 0..10 + roll(60) {
            let step = if roll(5) == 0 { -1 } else { 1 };
            for _ in 0..=roll(longest_leg) {
                here[leg % 2] = here[leg % 2].saturating_add_signed(step).min(119);
                dug.push((here[0], here[1]));
            }
        }
        dug.iter().for_each(|&(row, col)| grid[row][col] = true);
        let map = Map::from_fn(120, 120, |(row, col)| grid[row][col]);
        for k in [1, 2, 3, 9, 1000] {
            let start = dug[roll(2) * roll(dug.len())];
            let moves = oracle::moves(&map.open, k, &[start]);
            for goal in [dug[roll(dug.len())], dug[dug.len() - 1]] {
                let query = query(k, &[start], &[goal]);
                let (expected, most) = (best(&moves, query.goals()), roll(100) as u32);
                check_moves(&mut solvers, &map, &query, expected);
                let limited = query.with_max_moves(most);
                check_moves(&mut solvers, &map, &limited, expected.filter(|&moves| moves <= most));
            }
        }
    }
}

/// Working memory is reused at a different place for each query on a grid of this size.
#[test]
fn short_queries_all_over_a_large_grid() {
    const SIDE: usize = 21;
    let inside = Recipe::new(Family::Random, SIDE - 1, SIDE - 1).generate().unwrap();
    let room = Map::from_grid(&inside.grid);
    let grid = Grid::from_fn(75 * SIDE - 1, 80 * SIDE - 1, |cell| {
        inside.grid.is_open(Cell::new(cell.row % SIDE, cell.col % SIDE))
    })
    .unwrap();
    let (open, mut solvers) = (room.open_spots(), solvers());
    let rooms =
        [(0, 0), (74, 79), (0, 79), (74, 0)].into_iter().chain((0..75).map(|n| (n, n * 7 % 80)));
    for (nth, (down, across)) in rooms.enumerate() {
        let moved = |(row, col)| (down * SIDE + row, across * SIDE + col);
        let (start, goal) = (open[nth * 13 % open.len()], open[nth * 101 % open.len()]);
        for k in [1, 3, 1000] {
            let expected = oracle::costs(&room.open, k, &[start])[goal.0][goal.1];
            let query = query(k, &[moved(start)], &[moved(goal)]);
            for solver in &mut solvers {
                let (moves, field) =
                    (expected.map(|cost| cost.0), solver.field(&grid, &query).unwrap());
                assert_eq!(solver.fewest_moves(&grid, &query), Ok(moves));
                assert_eq!(field.moves(query.goals()[0]), moves);
                let route = solver.route(&grid, &query).unwrap().into_route();
                assert_eq!(route.map(|r| (r.moves(), r.length(), r.turns())), expected);
            }
        }
    }
}

#[test]
fn a_route_over_ground_so_open_that_it_is_traced_in_parts() {
    let walls = [(0, 300), (300, 0), (599, 300), (300, 599), (200, 200), (401, 403)];
    let map = Map::from_fn(600, 600, |spot| !walls.contains(&spot));
    let expected = oracle::costs(&map.open, 2, &[(0, 0)])[599][599];
    check_route(&mut solvers(), &map, &query(2, &[(0, 0)], &[(599, 599)]), expected);
}
