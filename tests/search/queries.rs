//! Building grids and queries, their errors, and reading a route.

use dashgrid::Direction::{Down, Left, Right};
use dashgrid::{
    Cell, Endpoint, Grid, GridError, Query, QueryError, RunLimit, RunLimitError, Solver,
};

use crate::checks::{Map, cell, query};

#[test]
fn bad_sizes_are_refused() {
    assert_eq!(Grid::new(0, 5), Err(GridError::Empty));
    assert_eq!(Grid::from_rows([[true; 0]]), Err(GridError::Empty));
    for (rows, cols) in [(1, Grid::MAX_SIDE + 1), (65_536, 32_769), (usize::MAX, usize::MAX)] {
        assert_eq!(Grid::new(rows, cols), Err(GridError::TooLarge { rows, cols }));
    }
    let ragged = Grid::from_rows([vec![true; 3], vec![true; 2]]);
    assert_eq!(ragged, Err(GridError::Ragged { row: 1, found: 2, expected: 3 }));
}

#[test]
fn a_new_grid_is_open_inside_and_nowhere_else() {
    for (rows, cols) in [(1, 1), (7, 9), (8, 8), (17, 16)] {
        assert_eq!(Grid::new(rows, cols), Grid::from_fn(rows, cols, |_| true));
    }
}

#[test]
fn a_cell_off_the_grid_cannot_be_changed() {
    let mut grid = Grid::new(2, 2).unwrap();
    let outside = Cell::new(0, 2);
    assert_eq!(grid.set_open(outside, true), Err(GridError::Outside(outside)));
    assert!(!grid.is_open(outside));
}

#[test]
fn run_limits_are_parsed_and_printed() {
    assert_eq!("0".parse::<RunLimit>(), Err(RunLimitError::Zero));
    assert_eq!("18446744073709551616".parse::<RunLimit>(), Err(RunLimitError::TooLarge));
    assert_eq!("-1".parse::<RunLimit>(), Err(RunLimitError::Malformed));
    for text in ["1", "1000", "inf"] {
        assert_eq!(text.parse::<RunLimit>().unwrap().to_string(), text);
    }
}

#[test]
fn bad_endpoints_are_typed_errors() {
    let (grid, mut solver) = (Map::parse(".#").grid, Solver::new());
    let (open, wall, outside) = ((0, 0), (0, 1), (usize::MAX, 0));
    for (query, error) in [
        (query(1, &[], &[open]), QueryError::Missing(Endpoint::Start)),
        (query(1, &[open], &[]), QueryError::Missing(Endpoint::Goal)),
        (query(1, &[open, wall], &[open]), QueryError::OnWall(Endpoint::Start, cell(wall))),
        (query(1, &[open], &[wall]), QueryError::OnWall(Endpoint::Goal, cell(wall))),
        (query(1, &[outside], &[open]), QueryError::Outside(Endpoint::Start, cell(outside))),
        (query(1, &[open], &[outside]), QueryError::Outside(Endpoint::Goal, cell(outside))),
    ] {
        assert_eq!(solver.fewest_moves(&grid, &query), Err(error));
        assert_eq!(solver.route(&grid, &query), Err(error));
    }
}

#[test]
fn a_route_is_read_as_waypoints_legs_corners_or_cells() {
    let map = Map::parse(".... ###. ....");
    let outcome = Solver::new().route(&map.grid, &query(2, &[(0, 0)], &[(2, 0)])).unwrap();
    let route = outcome.route().unwrap();
    assert_eq!(route.waypoints(), [(0, 0), (0, 2), (0, 3), (2, 3), (2, 1), (2, 0)].map(cell));
    assert!(route.corners().eq([(0, 0), (0, 3), (2, 3), (2, 0)].map(cell)));
    assert!(route.legs().map(|leg| (leg.direction, leg.length)).eq([
        (Right, 3),
        (Down, 2),
        (Left, 3)
    ]));
    let cells = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 2), (2, 1), (2, 0)];
    assert!(route.cells().eq(cells.map(cell)));
}

#[test]
fn a_route_of_no_moves_holds_just_the_start() {
    let (grid, here) = (Grid::new(3, 3).unwrap(), Cell::new(1, 2));
    let outcome = Solver::new().route(&grid, &Query::between(here, here)).unwrap();
    let route = outcome.route().unwrap();
    assert_eq!((route.waypoints(), route.moves(), route.turns()), (&[here][..], 0, 0));
    assert!(route.corners().eq([here]));
}

#[test]
fn a_field_keeps_its_routes_when_the_grid_changes() {
    let (mut grid, mut solver) = (Map::parse(".... ###. ....").grid, Solver::new());
    let query = query(4, &[(0, 0)], &[(2, 0)]);
    let field = solver.field(&grid, &query).unwrap();
    grid.toggle(Cell::new(1, 0)).unwrap();
    assert_eq!(solver.fewest_moves(&grid, &query), Ok(Some(1)));
    assert_eq!(solver.route_in(&field, Cell::new(2, 0)).unwrap().moves(), 3);
}

#[test]
fn the_main_types_can_be_owned_and_shared_by_any_thread() {
    let (grid, query) =
        (Grid::new(1, 5).unwrap(), Query::between(Cell::new(0, 0), Cell::new(0, 4)));
    let mut solver = Solver::new();
    let (field, outcome) =
        (solver.field(&grid, &query).unwrap(), solver.route(&grid, &query).unwrap());
    let shared = std::sync::Arc::new((grid, query, solver, field, outcome));
    let moves = std::thread::spawn(move || (shared.3.deepest(), shared.4.route().unwrap().moves()));
    assert_eq!(moves.join().unwrap(), (1, 1));
}
