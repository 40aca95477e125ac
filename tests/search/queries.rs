//! Building grids and queries, their errors, and reading a route.

use dashgrid::Direction::{Down, Left, Right, UpLeft};
use dashgrid::{
    Cell, Endpoint, Grid, GridError, Movement, Query, QueryError, Route, RunLimit, RunLimitError,
    Solver, TurnCost,
};

use super::checks::{Map, cell, query};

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

#[test]
fn a_grid_is_built_from_a_flat_slice() {
    for (rows, cols) in [(1, 1), (3, 8), (9, 7), (17, 25)] {
        let is_open = |at: usize| at * at % 7 < 3;
        let flat = Vec::from_iter((0..rows * cols).map(is_open));
        let expected = Grid::from_fn(rows, cols, |cell| is_open(cell.row * cols + cell.col));
        assert_eq!(Grid::from_slice(rows, cols, &flat), expected);
    }
    let short = Grid::from_slice(2, 2, &[true; 3]);
    assert_eq!(short, Err(GridError::WrongLength { found: 3, expected: 4 }));
}

#[test]
fn options_that_do_not_fit_each_other_are_typed_errors() {
    let (grid, plain) = (Grid::new(2, 2).unwrap(), query(1, &[(0, 0)], &[(1, 1)]));
    let facing = |way| plain.clone().with_movement(Movement::new().with_facing([way]));
    for (query, error) in [
        (facing(UpLeft), QueryError::DiagonalHeading(UpLeft)),
        (facing(Left).with_max_moves(3), QueryError::MaxMovesUnderLeastCost),
        (plain.clone().with_max_cost(3.0), QueryError::MaxCostUnderFewestMoves),
        (facing(Left).with_max_cost(-1.0), QueryError::BadMaxCost),
        (facing(Left).with_max_cost(f64::NAN), QueryError::BadMaxCost),
    ] {
        assert_eq!(Solver::new().route(&grid, &query), Err(error));
    }
    assert_eq!(Solver::new().fewest_moves(&grid, &facing(Left)), Err(QueryError::NeedsFewestMoves));
    assert_eq!(
        Solver::new().cost(&grid, &facing(Left).with_max_cost(f64::INFINITY)),
        Ok(Some(2.0))
    );
}

#[test]
fn a_route_that_is_cut_short_keeps_its_first_heading_and_drops_its_last() {
    let movement = Movement::new().with_turn_cost(TurnCost::new(10.0).unwrap());
    let query = query(2, &[(0, 0)], &[(2, 0)]);
    let movement =
        movement.with_run_limit(query.run_limit()).with_facing([Down]).with_arrive([Right]);
    let outcome =
        Solver::new().route(&Map::parse(".... ###. ....").grid, &query.with_movement(movement));
    let route = outcome.unwrap().into_found().unwrap();
    let summary =
        |route: &Route| (route.end(), route.rotation(), route.cost(), route.end_heading());
    assert_eq!(summary(&route.first_moves(99)), (cell((2, 0)), 450, 58.0, Some(Right)));
    assert_eq!(summary(&route.first_moves(3)), (cell((2, 3)), 180, 25.0, Some(Down)));
    assert_eq!(summary(&route.first_moves(0)), (cell((0, 0)), 0, 0.0, Some(Down)));
}

#[test]
fn a_route_to_the_nearest_cell_is_not_one_that_was_found() {
    let query = query(1, &[(0, 0)], &[(0, 3)]).with_nearest(true);
    let outcome = Solver::new().route(&Map::parse("..#.").grid, &query).unwrap();
    assert_eq!((outcome.route().map(Route::end), outcome.found()), (Some(cell((0, 1))), None));
}

#[test]
fn any_rows_of_a_field_are_copied() {
    let map = Map::from_fn(21, 19, |(row, col)| row % 2 == 0 || col == row % 4 * 9 - 9);
    let field = Solver::new().field(&map.grid, &query(1, &[(0, 0)], &[])).unwrap();
    assert!(field.deepest() > 128);
    for (first, count) in [(0, 21), (3, 2), (5, 14), (16, 9), (usize::MAX, 1), (4, 0)] {
        let mut copied = vec![0; count * 19];
        field.copy_rows(first, &mut copied);
        let moves = |at: usize| field.moves(Cell::new(first.saturating_add(at / 19), at % 19));
        assert!((0..count * 19).map(|at| moves(at).map_or(-1, u32::cast_signed)).eq(copied));
    }
}
