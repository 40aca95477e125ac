//! Mutation tests: every model of a mistake must fail the suite.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

use clap::ValueEnum;
use dashgrid::Cell;

use super::*;
use crate::coach::mistakes::{Fault, Model, work};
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
fn a_model_without_faults_passes_in_all_24_orders() {
    assert_eq!(Model::SOUND.in_every_order().count(), 24);
    let tests = traps_every_way(Problem::Cf877d);
    assert!(Model::SOUND.in_every_order().all(|model| !kills(&tests, |case| model.answer(case))));
}

#[test]
fn the_traps_alone_kill_every_wrong_model_in_every_order() {
    for (problem, suite) in &*SUITES {
        let traps: Vec<Test> = suite.iter().take_while(|t| t.name != "tangle").cloned().collect();
        // `all` has only the subtle faults in every order.
        let blunt = Fault::BLUNT.map(Model::with_fault).into_iter().flat_map(Model::in_every_order);
        for model in blunt.chain(Model::all(problem.ends_may_coincide())) {
            assert!(kills(&traps, |case| model.answer(case)), "{problem}: {model:?} survives");
        }
    }
}

#[test]
fn the_slow_models_take_too_many_steps() {
    for (problem, suite) in &*SUITES {
        // With no route, returning on sight of the goal saves nothing.
        let hopeless = suite.iter().rev().map(|t| &t.case).filter(|case| cases::answer(case) < 0);
        for ends_at_lower_layers in [false, true] {
            let slow = |case| work::cells_scanned(case, ends_at_lower_layers) > TOO_MANY_STEPS;
            assert!(hopeless.clone().any(slow), "{problem}");
        }
        let mut stepwise = small(suite).filter(|case| case.run_limit.get() == 1);
        assert!(stepwise.any(|case| work::copies_queued(case) > TOO_MANY_STEPS), "{problem}");
    }
}

/// Takes the newest cell from the queue, not the oldest.
fn depth_first_flood(model: Model, case: &Case) -> i64 {
    let cells: Vec<Cell> = cases::cells(&case.grid).collect();
    let mut seen = vec![false; cells.len()];
    let mut stack = vec![(case.start, 0)];
    while let Some((from, moves)) = stack.pop() {
        if from == case.goal {
            return moves;
        }
        let new = model.rays(case, from).into_iter().flatten();
        let new = new.filter(|&at| !std::mem::replace(&mut seen[at], true));
        stack.extend(new.map(|at| (cells[at], moves + 1)));
    }
    -1
}

/// Dijkstra's algorithm on (moves, cells run), settling a cell once whatever the direction.
fn shared_run_length(model: Model, case: &Case) -> i64 {
    let cells: Vec<Cell> = cases::cells(&case.grid).collect();
    let mut settled = std::collections::HashSet::new();
    let k = case.run_limit.get();
    let mut heap = BinaryHeap::from([Reverse((0, k, 0, case.start))]);
    while let Some(Reverse((moves, run, facing, from))) = heap.pop() {
        if from == case.goal {
            return moves;
        }
        if settled.insert(from) {
            for (way, mut ray) in model.rays(case, from).into_iter().enumerate() {
                let cost = if way == facing && run < k { (moves, run + 1) } else { (moves + 1, 1) };
                heap.extend(ray.next().map(|at| Reverse((cost.0, cost.1, way, cells[at]))));
            }
        }
    }
    -1
}

#[test]
fn faults_without_a_name_are_caught_too() {
    for (problem, suite) in &*SUITES {
        for model in Model::SOUND.in_every_order() {
            for search in [depth_first_flood, shared_run_length] {
                assert!(kills(suite, |case| Some(search(model, case))), "{problem}: {model:?}");
            }
        }
        assert!(suite.iter().any(|test| cases::answer(&test.case) > 400_000), "{problem}");
        assert!(suite.iter().any(|test| test.case.goal == Cell::new(999, 999)), "{problem}");
    }
}
