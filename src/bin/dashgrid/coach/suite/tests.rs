//! Mutation tests: every model of a mistake must fail the suite.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::LazyLock;

use clap::ValueEnum;
use dashgrid::Cell;
use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model};

use super::shapes::{switchback_floor, winding_road};
use super::{Test, random, samples, secret, traps_every_way};
use crate::coach::cases::{self, model_answer};
use crate::coach::problem::{Problem, Quantity};
use crate::coach::validator::validate;

/// More than any judge's machine takes within the time limit.
const TOO_MANY_STEPS: u64 = 1_500_000_000;

static SUITES: LazyLock<Vec<(Problem, Vec<Test>)>> = LazyLock::new(|| {
    let suite = |&problem| (problem, [samples(problem), secret(problem)].concat());
    Problem::value_variants().iter().map(suite).collect()
});

fn small(tests: &[Test]) -> impl Iterator<Item = &Case> {
    tests.iter().map(|test| &test.case).filter(|case| cases::cell_count(case) < 20_000)
}

fn kills(tests: &[Test], answer: impl Fn(&Case) -> Option<i64>) -> bool {
    small(tests).any(|case| answer(case).is_some_and(|answer| answer != cases::answer(case)))
}

#[test]
fn every_test_is_valid_and_the_suite_is_compact() {
    for (problem, suite) in &*SUITES {
        assert!(suite.len() <= 60, "{problem} has {} tests", suite.len());
        let others = traps_every_way(*problem).into_iter().chain(random(*problem, 1).take(100));
        for test in suite.iter().cloned().chain(others) {
            let verdict = validate(&problem.input(&test.case), *problem);
            assert!(verdict.is_ok(), "{problem}, {}: {verdict:?}", test.name);
        }
    }
}

#[test]
fn the_samples_have_their_published_answers() {
    assert_eq!(Problem::Cf877d.samples().map(|case| cases::answer(&case)), [3, 8, -1]);
    assert_eq!(Problem::Abc170f.samples().map(|case| cases::answer(&case)), [5, 2, -1]);
}

#[test]
fn every_wrong_model_fails_in_every_order() {
    for (problem, suite) in &*SUITES {
        let shows = |m: Mistake| {
            !m.is_only_slow() && (m != Mistake::StartIsGoal || problem.ends_may_coincide())
        };
        let traps = suite.iter().take_while(|test| test.name != "long-route").count();
        for model in Model::all().filter(|model| model.mistakes().all(shows)) {
            // The traps alone must do, except for a search that may happen on the best route.
            let is_lucky = model.mistakes().any(|mistake| mistake == Mistake::DepthFirst);
            let tests = if is_lucky { suite } else { &suite[..traps] };
            assert!(
                kills(tests, |case| model_answer(&model, case)),
                "{problem}: {model:?} survives"
            );
        }
        assert!(!kills(suite, |case| model_answer(&Model::RIGHT, case)), "{problem}");
    }
}

#[test]
fn the_slow_models_take_too_many_steps() {
    for (problem, suite) in &*SUITES {
        // With no route, returning on sight of the goal saves nothing.
        let hopeless = suite.iter().rev().map(|t| &t.case).filter(|case| cases::answer(case) < 0);
        let is_slow = |model: Model, case| model.run(case).unwrap().work() > TOO_MANY_STEPS;
        for model in Model::all().filter(|model| model.mistakes().eq([Mistake::Rescans])) {
            assert!(hopeless.clone().any(|case| is_slow(model, case)), "{problem}: {model:?}");
        }
        let mut stepwise = small(suite).filter(|case| case.run_limit.get() == 1);
        assert!(stepwise.any(|case| is_slow(Model::of(Mistake::MarksOnPop), case)), "{problem}");
    }
}

#[test]
fn the_largest_k_meets_a_long_answer() {
    for (problem, suite) in &*SUITES {
        let most_k = *problem.range(Quantity::RunLimit).end();
        let with_most_k = suite.iter().filter(|test| test.case.run_limit.get() == most_k);
        let longest = with_most_k.map(|test| cases::answer(&test.case)).max();
        assert!(longest > Some(660_000), "{problem}: {longest:?}");
    }
}

#[test]
fn no_search_arrives_early_on_the_shapes_that_are_timed() {
    for case in [switchback_floor(64, 64), winding_road(32, 64, 1, 32), winding_road(64, 64, 8, 32)]
    {
        for case in [cases::reversed(&case), case] {
            let layers = Model::RIGHT.run(&case).unwrap();
            let last_expanded = layers.moves(case.goal).unwrap() - 2;
            let open = || case.grid.cells().filter(|&cell| case.grid.is_open(cell));
            let expanded = open().filter(|&cell| layers.moves(cell).unwrap() <= last_expanded);
            assert!(expanded.count() * 5 > open().count() * 4);
        }
    }
}

/// Dijkstra's algorithm on (moves, cells run), settling a cell once whatever the direction.
fn shared_run_length(directions: [(isize, isize); 4], case: &Case) -> i64 {
    let mut settled = HashSet::new();
    let k = case.run_limit.get();
    let mut heap = BinaryHeap::from([Reverse((0, k, 0, case.start))]);
    while let Some(Reverse((moves, run, facing, from))) = heap.pop() {
        if from == case.goal {
            return moves;
        }
        if !settled.insert(from) {
            continue;
        }
        for (way, (down, across)) in directions.into_iter().enumerate() {
            let to =
                Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(across));
            let cost = if way == facing && run < k { (moves, run + 1) } else { (moves + 1, 1) };
            heap.extend(case.grid.is_open(to).then_some(Reverse((cost.0, cost.1, way, to))));
        }
    }
    -1
}

#[test]
fn faults_without_a_name_are_caught_too() {
    const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let orders = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| STEPS[digits >> shift & 3]));
    let orders = orders.filter(|order| STEPS.iter().all(|step| order.contains(step)));
    for (problem, suite) in &*SUITES {
        for order in orders.clone() {
            assert!(
                kills(suite, |case| Some(shared_run_length(order, case))),
                "{problem}: {order:?}"
            );
        }
        assert!(suite.iter().any(|test| test.case.goal == Cell::new(999, 999)), "{problem}");
    }
}
