//! What the graph has been used for changes no route, and its work goes with the cells. The tests in
//! `tests/search/` hold its routes to the oracle.

use super::Subgoals;
use crate::generate::{Family, Recipe};
use crate::{Cell, Diagonals, Grid, Movement, Query, RunLimit, Solver, TurnCost, work};

/// Each way of moving that the graph serves.
fn movements() -> impl Iterator<Item = Movement> {
    let rules = [Diagonals::Off, Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
    rules.into_iter().flat_map(|diagonals| {
        let movement = Movement::new().with_diagonals(diagonals);
        [movement.with_run_limit(RunLimit::ONE), movement.with_turn_cost(TurnCost::ZERO)]
    })
}

/// The graph for `movement`, as if other searches had repaid it.
fn repaid<'a>(solver: &'a mut Solver, grid: &Grid, movement: Movement) -> &'a mut Subgoals {
    let subgoals = &mut solver.plain.subgoals[movement.diagonals as usize];
    (subgoals.stamp, subgoals.tally.steps) = (grid.stamp(), u64::MAX / 2);
    subgoals
}

/// A new solver has a small window or, in four directions, none. The old one has landmarks.
#[test]
fn a_new_solver_gives_the_routes_of_an_old_one() {
    let maps =
        [(Family::Random, 0.02), (Family::Random, 0.2), (Family::Rooms, 0.1), (Family::Maze, 0.1)];
    for ((family, density), movement) in
        maps.iter().flat_map(|map| movements().map(move |m| (*map, m)))
    {
        let grid =
            Recipe::new(family, 67, 90).with_density(density).with_seed(3).generate().unwrap().grid;
        let cells = (0..500).map(|nth| Cell::new(nth * 29 % 67, nth * nth % 89));
        let cells = Vec::from_iter(cells.filter(|&cell| grid.is_open(cell)));
        let mut old = Solver::new();
        repaid(&mut old, &grid, movement);
        for (nth, ends) in cells.windows(2).take(120).enumerate() {
            let query = Query::between(ends[0], ends[1])
                .with_movement(movement)
                .with_any_route(nth % 3 == 0);
            assert_eq!(
                old.route(&grid, &query),
                Solver::new().route(&grid, &query),
                "{family} {query:?}"
            );
        }
        let has_landmarks = repaid(&mut old, &grid, movement).landmarks.metric.is_some();
        assert!(has_landmarks || family == Family::Random, "{family} {movement:?}");
    }
}

#[test]
fn a_short_query_works_on_a_small_window() {
    let grid =
        Grid::from_fn(2000, 2000, |cell| cell.col != 900 || cell.row.abs_diff(700) > 5).unwrap();
    let (mut solver, movement) = (Solver::new(), movements().nth(3).unwrap());
    let query = Query::between(Cell::new(700, 899), Cell::new(700, 901)).with_movement(movement);
    assert_eq!(solver.cost(&grid, &query), Ok(Some(14.0)));
    let [rows, cols] = &repaid(&mut solver, &grid, movement).graph.window.bounds;
    assert!((1..64 * 64).contains(&(rows.len() * cols.len())));
}

#[test]
fn one_route_in_four_directions_makes_no_large_graph() {
    let is_wall = |Cell { row, col }| (row % 10, col % 10) == (1, 1) || row == 50 && col < 100;
    let (grid, mut solver) =
        (Grid::from_fn(2000, 2000, |cell| !is_wall(cell)).unwrap(), Solver::new());
    let query = Query::between(Cell::new(0, 0), Cell::new(99, 0)).with_run_limit(RunLimit::ONE);
    let route = solver.route(&grid, &query.with_any_route(true)).unwrap().into_found();
    assert_eq!(route.map(|route| route.moves()), Some(299));
    assert!(solver.plain.subgoals[Diagonals::Off as usize].graph.nodes.is_empty());
}

#[test]
fn work_goes_with_the_cells_on_regular_patterns() {
    let patterns: [fn(usize, usize, usize) -> bool; 4] = [
        // Pillars; pillars between long shelves; a saw for a ceiling; and walls along both diagonals.
        |row, col, _| row % 4 == 2 && col % 4 == 2,
        |row, col, side| {
            row % 4 == 2 && (col % 4 == 2 || row % 16 == 2 && (8..side - 8).contains(&col))
        },
        |row, col, side| row == 0 && col % 2 == 1 || row + col == side && row > 2,
        |row, col, side| row == col + 2 || (row + col) / 2 == side / 2 && row > side / 8,
    ];
    let side = 256;
    for (nth, is_wall) in patterns.into_iter().enumerate() {
        // A bar before the goal makes the search cover the map.
        let is_bar = |at: Cell| at.row == side - 4 && (at.col == 0 || at.col > side / 4);
        let grid =
            Grid::from_fn(side, side, |at| !is_wall(at.row, at.col, side) && !is_bar(at)).unwrap();
        let query = Query::between(Cell::new(0, 0), Cell::new(side - 1, side - 1));
        for (movement, any) in
            movements().flat_map(|movement| [(movement, false), (movement, true)])
        {
            let (mut solver, before) = (Solver::new(), work::so_far());
            repaid(&mut solver, &grid, movement);
            solver
                .route(&grid, &query.clone().with_movement(movement).with_any_route(any))
                .unwrap();
            // A search by cell takes about as much. Work that is cubic in the side takes far more.
            let units = work::so_far() - before;
            assert!(
                (1..100 * (side * side) as u64).contains(&units),
                "{nth} {movement:?}: {units}"
            );
        }
    }
}
