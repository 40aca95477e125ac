//! Whole routes and fields of the least distance: what most people ask for.

use dashgrid::{Cell, Diagonals, Grid, Movement, Query, Route, RunLimit, Solver};

use super::least_cost::priced;
use super::moves::query;
use crate::baselines::{Buckets, JumpPoints4, JumpPoints8};
use crate::scenario::{Scenario, sample};
use crate::stopwatch::race;
use crate::table;

const QUERIES: usize = 500;
const FIELDS: usize = 4;

pub(crate) fn run(scenarios: &[Scenario]) {
    let (four, eight) = (priced::<4>(0), priced::<8>(0));
    let title = "A whole shortest route, against jump point search's cost alone";
    let headings = ["Best in four", "Any in four", "Best in eight", "Any in eight"];
    table::print(title, headings, scenarios, |scenario| {
        [(four, false), (four, true), (eight, false), (eight, true)]
            .map(|(movement, any)| routes(scenario, movement, any))
    });

    let king = Movement::new().with_diagonals(Diagonals::Clear).with_run_limit(RunLimit::ONE);
    let title = "The best route under other rules for diagonals, against the same search in eight";
    table::print(title, ["Cut one", "Cut both", "Fewest steps"], scenarios, |scenario| {
        [eight.with_diagonals(Diagonals::CutOne), eight.with_diagonals(Diagonals::CutBoth), king]
            .map(|movement| routes(scenario, movement, false))
    });

    let title = "A field in eight directions, against a bucket queue that cuts no corner";
    table::print(title, ["Distance", "Cut one", "Fewest steps"], scenarios, |scenario| {
        [eight, eight.with_diagonals(Diagonals::CutOne), king].map(|rule| fields(scenario, rule))
    });
}

/// Both sides begin each round afresh, so that whatever they prepare is paid for.
fn routes(scenario: &Scenario, movement: Movement, any: bool) -> [f64; 2] {
    let (grid, pairs) = (&scenario.grid, Vec::from_iter(sample(&scenario.pairs, QUERIES).copied()));
    let each = |search: &mut dyn FnMut(Cell, Cell) -> Option<f64>| {
        Vec::from_iter(pairs.iter().map(|&(start, goal)| search(start, goal)))
    };
    let theirs = || match movement.diagonals() {
        Diagonals::Off => {
            let mut jumps = JumpPoints4::new(grid);
            each(&mut |start, goal| jumps.fewest_steps(start, goal).map(f64::from))
        }
        _ => {
            let mut jumps = JumpPoints8::new(grid);
            each(&mut |start, goal| jumps.least_distance(start, goal))
        }
    };
    let ours = || {
        let mut solver = Solver::new();
        each(&mut |start, goal| {
            let query = query(start, goal, movement).with_any_route(any);
            solver.route(grid, &query).unwrap().found().map(Route::cost)
        })
    };
    race_and_compare(movement, theirs, ours)
}

fn fields(Scenario { grid, pairs, .. }: &Scenario, movement: Movement) -> [f64; 2] {
    let (mut buckets, mut solver) = (Buckets::<8, 1>::new(grid, 0.0), Solver::new());
    let mut field = |grid: &Grid, start, goal| {
        let query = Query::starting_at(start).with_movement(movement);
        solver.cost_field(grid, &query).unwrap().cost(goal)
    };
    race_and_compare(
        movement,
        || sample(pairs, FIELDS).map(|&(start, goal)| buckets.cost::<true>(start, goal)).collect(),
        || sample(pairs, FIELDS).map(|&(start, goal)| field(grid, start, goal)).collect(),
    )
}

/// Each side's seconds a query. Under a rule that the rival lacks, ours must cost no more.
fn race_and_compare(
    movement: Movement,
    mut theirs: impl FnMut() -> Vec<Option<f64>>,
    mut ours: impl FnMut() -> Vec<Option<f64>>,
) -> [f64; 2] {
    let (mut expected, mut found) = Default::default();
    let times = race([&mut || expected = theirs(), &mut || found = ours()]);
    let is_same_rule = movement == priced::<4>(0) || movement == priced::<8>(0);
    for (expected, found) in expected.iter().zip(&found) {
        let [expected, found] = [expected, found].map(|cost| cost.unwrap_or(f64::MAX));
        assert!(found <= expected + 1e-5 && (!is_same_rule || found >= expected - 1e-5));
    }
    times.map(|seconds| seconds / found.len() as f64)
}
