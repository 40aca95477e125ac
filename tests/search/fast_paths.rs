//! Each fast path is taken where it should be, and none costs much more than it spares. The count of
//! work tells, where a clock could not.

use dashgrid::generate::{Family, Generated, Recipe};
use dashgrid::{Cell, Diagonals, Grid, Movement, Query, RunLimit, Solver, TurnCost, work};

fn work_of<T>(search: impl FnOnce() -> T) -> u64 {
    let before = work::so_far();
    search();
    work::so_far() - before
}

fn across(family: Family, k: u64) -> (Grid, Query) {
    let recipe = Recipe::new(family, 401, 401).with_density(0.03).with_seed(1);
    let Generated { grid, start, goal, .. } = recipe.generate().unwrap();
    (grid, Query::between(start, goal).with_run_limit(RunLimit::new(k).unwrap()))
}

/// Each way of moving that the subgoals serve.
fn movements() -> impl Iterator<Item = Movement> {
    let rules = [Diagonals::Off, Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
    rules.into_iter().flat_map(|diagonals| {
        let movement = Movement::new().with_diagonals(diagonals);
        [movement.with_run_limit(RunLimit::ONE), movement.with_turn_cost(TurnCost::ZERO)]
    })
}

#[test]
fn a_shortcut_spares_most_of_the_layers() {
    for (shortcut, family, k, spared) in [
        ("two legs", Family::Open, 1, u64::MAX),
        ("the greedy probe", Family::Random, 3, 20),
        ("Hadlock's algorithm", Family::Random, 1, 20),
        ("a straight corridor", Family::Snake, 2, 20),
        ("its bends", Family::Spiral, 2, 20),
    ] {
        let (grid, query) = across(family, k);
        let count = work_of(|| Solver::new().fewest_moves(&grid, &query).unwrap().unwrap());
        // A route from two starts gets no shortcut.
        let twice = query.clone().with_starts(query.starts().repeat(2));
        let layers = work_of(|| Solver::new().route(&grid, &twice));
        assert!(count.saturating_mul(spared) < layers, "{shortcut}: {count} of {layers}");
    }
}

#[test]
fn a_route_to_a_sealed_goal_leaves_the_rest_unexplored() {
    for k in [1, 3] {
        let (grid, query) = across(Family::Sealed, k);
        let route =
            work_of(|| assert_eq!(Solver::new().route(&grid, &query).unwrap().route(), None));
        assert!(100 * route < work_of(|| Solver::new().field(&grid, &query)), "{route}");
    }
}

#[test]
fn subgoals_take_over_once_repaid_and_an_edit_ends_that() {
    let mut grid = Grid::from_fn(401, 401, |cell| cell.col != 200 || cell.row > 390).unwrap();
    let query = Query::between(Cell::new(0, 150), Cell::new(0, 250)).with_run_limit(RunLimit::ONE);
    let mut solver = Solver::new();
    let mut count = |grid: &Grid, steps| {
        work_of(|| assert_eq!(solver.fewest_moves(grid, &query), Ok(Some(steps))))
    };
    let repeated = [(); 4].map(|()| count(&grid, 2 * 391 + 100));
    assert!(20 * repeated[3] < repeated[0], "{repeated:?}");

    grid.toggle(Cell::new(380, 200)).unwrap();
    assert!(2 * count(&grid, 2 * 380 + 100) > repeated[0]);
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
        let (mut solver, mut differs) = (Solver::new(), false);
        for (nth, ends) in cells.windows(2).take(120).enumerate() {
            let query = Query::between(ends[0], ends[1])
                .with_movement(movement)
                .with_any_route(nth % 3 == 0);
            let (mut old, mut new) = (None, None);
            let old_work = work_of(|| old = Some(solver.route(&grid, &query)));
            differs |= old_work != work_of(|| new = Some(Solver::new().route(&grid, &query)));
            assert_eq!(old, new, "{family} {query:?}");
        }
        assert!(differs || family == Family::Random, "{family} {movement:?}");
    }
}

#[test]
fn one_short_route_makes_no_large_graph() {
    let is_wall = |Cell { row, col }| (row % 10, col % 10) == (1, 1) || row == 50 && col < 100;
    let grid = Grid::from_fn(2000, 2000, |cell| !is_wall(cell)).unwrap();
    for movement in movements() {
        let query = Query::between(Cell::new(49, 90), Cell::new(52, 90)).with_movement(movement);
        let units = work_of(|| Solver::new().route(&grid, &query.with_any_route(true)));
        assert!((1..20_000).contains(&units), "{movement:?}: {units}");
    }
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
            let query = query.clone().with_movement(movement).with_any_route(any);
            // In four directions, it takes some queries to repay the graph.
            let (mut solver, times) =
                (Solver::new(), if movement.diagonals() == Diagonals::Off { 20 } else { 1 });
            let units = (0..times).map(|_| work_of(|| solver.route(&grid, &query))).max().unwrap();
            // A search by cell takes about as much. Work that is cubic in the side takes far more.
            assert!(
                (1..100 * (side * side) as u64).contains(&units),
                "{nth} {movement:?}: {units}"
            );
        }
    }
}
