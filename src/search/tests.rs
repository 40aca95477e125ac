//! Each fast path is taken where it should be. What a search leaves in its memory tells.

use super::PlainSearches;
use crate::generate::{Family, Generated, Recipe};
use crate::model::Model;
use crate::search::plan::{Plan, Wanted};
use crate::{Cell, Diagonals, Direction, Grid, Movement, Query, RunLimit, Solver};

const SIDE: usize = 401;
const TILES: usize = SIDE.div_ceil(8).pow(2);

fn across(recipe: Recipe, k: u64) -> (Grid, Query) {
    let Generated { grid, start, goal } = recipe.generate().unwrap();
    (grid, Query::between(start, goal).with_run_limit(RunLimit::new(k).unwrap()))
}

fn map(family: Family) -> Recipe {
    Recipe::new(family, SIDE, SIDE).with_density(0.03).with_seed(1)
}

fn after_counting((grid, query): (Grid, Query)) -> PlainSearches {
    let mut solver = Solver::new();
    assert!(solver.fewest_moves(&grid, &query).unwrap().is_some());
    solver.plain
}

fn tiles_in_layers(memory: &PlainSearches) -> usize {
    memory.from_starts.seen.occupied_tiles() + memory.from_goals.seen.occupied_tiles()
}

#[test]
fn two_clear_legs_need_no_search() {
    let memory = after_counting(across(map(Family::Open), 1));
    assert_eq!((tiles_in_layers(&memory), memory.hadlock.seen.occupied_tiles()), (0, 0));
}

#[test]
fn the_probe_crosses_scattered_walls_without_layers() {
    let (grid, query) = across(map(Family::Random), 3);
    assert!(Solver::new().route(&grid, &query).unwrap().found().unwrap().turns() > 1);
    // The probe borrows the starts' set of cells, but not their frontier.
    let PlainSearches { from_starts, from_goals, .. } = after_counting((grid, query));
    assert_eq!((from_starts.frontier.len(), from_goals.seen.occupied_tiles()), (0, 0));
}

#[test]
fn single_steps_are_counted_by_detours() {
    let memory = after_counting(across(map(Family::Random), 1));
    assert_eq!(tiles_in_layers(&memory), 0);
    assert!((1..TILES / 10).contains(&memory.hadlock.seen.occupied_tiles()));
}

#[test]
fn corridors_are_skipped_along_and_round_their_bends() {
    for family in [Family::Snake, Family::Spiral] {
        assert!(tiles_in_layers(&after_counting(across(map(family), 2))) < 20);
    }
}

#[test]
fn a_route_to_a_sealed_goal_leaves_the_rest_unexplored() {
    for k in [1, 3] {
        let ((grid, query), mut solver) = (across(map(Family::Sealed), k), Solver::new());
        assert_eq!(solver.route(&grid, &query).unwrap().route(), None);
        let memory = &solver.plain;
        assert!(tiles_in_layers(memory) + memory.hadlock.seen.occupied_tiles() < 20);
    }
}

#[test]
fn subgoals_take_over_once_repaid_and_an_edit_ends_that() {
    let mut grid = Grid::from_fn(SIDE, SIDE, |cell| cell.col != 200 || cell.row > 390).unwrap();
    let query = Query::between(Cell::new(0, 150), Cell::new(0, 250)).with_run_limit(RunLimit::ONE);
    let mut solver = Solver::new();
    let mut tiles_flooded = |grid: &Grid, steps| {
        solver.plain.hadlock = Default::default();
        assert_eq!(solver.fewest_moves(grid, &query), Ok(Some(steps)));
        solver.plain.hadlock.seen.occupied_tiles()
    };
    let repeated = [(); 4].map(|()| tiles_flooded(&grid, 2 * 391 + 100));
    assert!(repeated[0] > 200 && repeated[3] == 0, "{repeated:?}");

    grid.toggle(Cell::new(50, 200)).unwrap();
    assert!(tiles_flooded(&grid, 2 * 50 + 100) > 50);
}

#[test]
fn each_rule_gets_its_search() {
    let (mut grid, query) = across(map(Family::Open), 1);
    let right = query.clone().with_movement(Movement::new().with_leave([Direction::Right]));
    let plan = |grid, query| {
        Plan::choose(
            Model { breaks_ties: true, ..Model::new(grid, query) },
            Wanted::Route,
            &mut Default::default(),
        )
    };
    let plain = grid.clone();
    assert!(matches!(plan(&plain, &right), Plan::PricedLoops(..)));
    let slanting = right.clone().with_movement(right.movement().with_diagonals(Diagonals::Clear));
    assert!(matches!(plan(&plain, &slanting), Plan::Inner(..)));
    let (maze, from) = across(map(Family::Maze), 1);
    let from = from
        .with_movement(slanting.movement().with_leave([]).with_turn_cost(crate::TurnCost::ZERO));
    let field =
        |grid| Plan::choose(Model::new(grid, &from), Wanted::Field, &mut Default::default());
    assert!(matches!((field(&plain), field(&maze)), (Plan::Sweep(_), Plan::Plain(_))));
    grid.set_weight(Cell::new(1, 1), 2.0).unwrap();
    assert!([&query, &right].iter().all(|query| matches!(plan(&grid, query), Plan::Sweep(_))));
    // The property tests reach the general search in this way.
    let by_way_of_start = query.clone().with_via(query.starts().to_vec());
    assert!(matches!(plan(&plain, &by_way_of_start), Plan::General));
    let any = Model::new(&plain, &by_way_of_start);
    assert!(matches!(Plan::choose(any, Wanted::Route, &mut Default::default()), Plan::Stages(_)));
}
