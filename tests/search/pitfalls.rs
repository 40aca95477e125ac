//! The ways that people get this problem wrong.

use super::checks::{Map, check_moves, query, solvers};

#[test]
fn a_ray_crosses_cells_of_the_layer_being_built() {
    let map = Map::parse("...#. #.... .....");
    check_moves(&mut solvers(), &map, &query(2, &[(2, 4)], &[(0, 0)]), Some(3));
}

#[test]
fn the_start_may_be_the_goal() {
    check_moves(&mut solvers(), &Map::parse("."), &query(1, &[(0, 0)], &[(0, 0)]), Some(0));
}

/// A search that scans k cells from every cell takes billions of steps here.
#[test]
fn a_sealed_goal_with_long_runs_needs_no_rescans() {
    let map = Map::from_fn(1000, 1000, |spot| spot != (998, 999) && spot != (999, 998));
    let query = query(1000, &[(0, 0)], &[(999, 999)]);
    check_moves(&mut solvers(), &map, &query, None);
    let field = solvers()[0].field(&map.grid, &query).unwrap();
    assert_eq!((field.reached_count(), field.deepest()), (999_997, 2));
}

#[test]
fn a_ray_goes_on_where_an_earlier_one_ran_out() {
    let map = Map::parse("...#. #....");
    check_moves(&mut solvers(), &map, &query(2, &[(0, 0)], &[(0, 4)]), Some(4));
}
