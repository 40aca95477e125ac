//! The diagnoses, tried on simulated programs.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use dashgrid::Solver;
use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model};

use super::{Diagnosis, Trend, answers, costs};
use crate::coach::cases;
use crate::coach::checker::Checker;
use crate::coach::judgement::Judgement;
use crate::coach::problem::Problem;
use crate::coach::program::BuiltProgram;
use crate::coach::suite::shapes::{open_floor, sealed_floor};
use crate::coach::suite::{Plan, traps_every_way};
use crate::coach::trial::{Program, Trial, Verdict, acting_as, costing, printing};
use crate::process::{Ending, Usage};

const LIMIT: Duration = Duration::from_secs(2);

fn from_answers(problem: Problem, mut program: impl Program) -> Option<Diagnosis> {
    let trials = traps_every_way(problem).into_iter().map(|test| program(&test.case));
    let failure = trials.map(Result::unwrap).find(|trial| !trial.passed()).unwrap();
    answers::diagnose(&failure, problem, 0, &mut program).unwrap()
}

/// Every model of a mistake with few forms, and a spread of the others.
fn some_models() -> impl Iterator<Item = Model> {
    let mut seen = HashMap::<Vec<Mistake>, usize>::new();
    Model::all().filter(|model| !model.mistakes().any(Mistake::is_only_slow)).filter(move |model| {
        let count = seen.entry(model.mistakes().collect()).or_default();
        *count += 1;
        *count <= if model.mistakes().count() == 1 { 3 } else { 1 } || count.is_multiple_of(293)
    })
}

#[test]
fn a_model_is_diagnosed_as_itself() {
    for model in some_models() {
        let found = from_answers(Problem::Cf877d, acting_as(model));
        let found = found.unwrap_or_else(|| panic!("{model:?} was not recognised"));
        let mut named: Vec<Mistake> = [found.mistake].into_iter().chain(found.also).collect();
        named.sort_by_key(|&mistake| mistake == Mistake::StartIsGoal);
        assert_eq!(named, Vec::from_iter(model.mistakes()), "{model:?}");
    }
}

#[test]
fn a_likeness_on_some_cases_is_not_enough() {
    let shows = |mistake: &&Mistake| !mistake.is_only_slow() && **mistake != Mistake::StartIsGoal;
    for &mistake in Mistake::ALL.iter().filter(shows) {
        let narrow_only = |case: &Case| {
            acting_as(if case.grid.cols() <= 5 { Model::of(mistake) } else { Model::RIGHT })(case)
        };
        assert_eq!(from_answers(Problem::Boj16930, narrow_only), None, "{mistake}");
    }
}

#[test]
fn any_output_may_stand_for_no_route() {
    for output in ["0", "2147483647", "NO", ""] {
        let program = |case: &Case| match cases::answer(case) {
            -1 => Ok(printing(case, output)),
            moves => Ok(printing(case, moves)),
        };
        let found = from_answers(Problem::Cf877d, program).map(|found| found.mistake);
        assert_eq!(found, Some(Mistake::NoRouteValue), "{output:?}");
    }
}

type Finding = (Option<Mistake>, Option<Trend>);

/// What is found of a right program that ran out of time on `case`, and takes `cost` nanoseconds.
fn from_times(case: Case, cost: impl Fn(&Case) -> f64) -> Finding {
    let problem = if case.run_limit.get() > 1000 { Problem::Abc170f } else { Problem::Cf877d };
    let execute = &mut |case: &Case, _, limit, _| {
        assert!(problem.allows(case));
        Ok(costing(case, Duration::from_secs_f64(cost(case) / 1e9), limit))
    };
    let failure = &mut Trial::judge(&case, costing(&case, Duration::MAX, LIMIT));
    let program = &mut BuiltProgram::new(execute, problem, LIMIT);
    let (found, growth) = costs::diagnose(failure, problem, Duration::ZERO, program).unwrap();
    (found.map(|found| found.mistake), growth.map(|growth| growth.trend()))
}

/// A case on which every slow mistake but `marks-on-pop` wastes much.
fn strip() -> Case {
    cases::from_rows(&".".repeat(20_000), 100_000, [1, 1, 1, 20_000])
}

/// What `find` gives for a key. The same large cases are timed again and again.
fn remembered<K: PartialEq, V: Clone>(
    memory: &Mutex<Vec<(K, V)>>,
    key: K,
    find: impl FnOnce() -> V,
) -> V {
    let known = memory.lock().unwrap().iter().find(|it| it.0 == key).map(|it| it.1.clone());
    known.unwrap_or_else(|| {
        let value = find();
        memory.lock().unwrap().push((key, value.clone()));
        value
    })
}

fn work(model: Model, case: &Case) -> f64 {
    static WORKS: Mutex<Vec<((Model, Case), f64)>> = Mutex::new(Vec::new());
    remembered(&WORKS, (model, case.clone()), || model.run(case).unwrap().work() as f64)
}

/// The sum over the cells of `per_cell`, which is given the size of the cell's layer.
fn by_layer(case: &Case, per_cell: impl Fn(f64) -> f64) -> f64 {
    static SIZES: Mutex<Vec<(Case, Vec<f64>)>> = Mutex::new(Vec::new());
    let sizes = remembered(&SIZES, case.clone(), || {
        let field = Solver::new().field(&case.grid, &case.query()).unwrap();
        let mut sizes = vec![0.0; field.deepest() as usize + 1];
        field.reached().for_each(|(_, layer)| sizes[layer as usize] += 1.0);
        sizes
    });
    sizes.iter().map(|&size| size * per_cell(size)).sum()
}

#[test]
fn slow_mistakes_are_named_in_fast_and_in_slow_languages() {
    for mistake in [Mistake::Rescans, Mistake::IdlesOffTheGrid, Mistake::RaysIgnoreK] {
        let slow =
            Model::all().filter(|model| model.mistakes().eq([mistake])).map(|it| (it, 200.0));
        for (model, step) in slow.chain([(Model::of(mistake), 0.4)]) {
            let cost = |case: &Case| step * (work(model, case) + by_layer(case, |_| 15.0));
            assert_eq!(from_times(strip(), cost).0, Some(mistake), "{model:?} at {step} ns");
        }
    }
}

#[test]
fn a_mistake_is_blamed_only_for_a_failure_that_it_explains() {
    // Both fail a floor at k = 1 for their cost for each cell. Only one fails with long moves.
    for (step, found) in [(200.0, Some(Mistake::Rescans)), (5.0, None)] {
        let cost = |case: &Case| step * work(Model::of(Mistake::Rescans), case);
        assert_eq!(from_times(open_floor(1000), cost).0, found);
    }
}

/// `cost` on a machine whose speed halves for the runs in `slow`.
fn slowed(slow: Range<usize>, cost: impl Fn(&Case) -> f64) -> impl Fn(&Case) -> f64 {
    let runs = Cell::new(0);
    move |case| cost(case) * if slow.contains(&runs.replace(runs.get() + 1)) { 2.2 } else { 1.0 }
}

#[test]
fn a_slow_spell_of_the_machine_does_not_change_the_name() {
    let rescanning = |case: &Case| 500.0 * work(Model::of(Mistake::Rescans), case);
    let heap = |case: &Case| by_layer(case, |size| 20_000.0 * (1.0 + size.log2()));
    for slow in (3..24).step_by(2).flat_map(|first| [first..first + 1, first..first + 7]) {
        let name = |cost: &dyn Fn(&Case) -> f64| from_times(strip(), slowed(slow.clone(), cost)).0;
        assert_eq!((name(&rescanning), name(&heap)), (Some(Mistake::Rescans), None), "{slow:?}");
    }
}

#[test]
fn other_reasons_to_be_slow_get_no_name_but_their_trend() {
    let found = |cost: &dyn Fn(&Case) -> f64| from_times(sealed_floor(1000, 1000), cost);
    let cells = |case: &Case| cases::cell_count(case) as f64;
    for unit in [200.0, 5000.0] {
        let heap = |case: &Case| by_layer(case, |size| unit * (1.0 + size.log2().powi(2)));
        let shifting_queue = |case: &Case| by_layer(case, |size| unit * (1.0 + size / 20.0));
        let improving = |case: &Case| {
            unit / 2e5 * by_layer(case, |_| 1.0) * work(Model::of(Mistake::Rescans), case)
        };
        let copying_rows = |case: &Case| unit / 20.0 * cells(case) * case.grid.cols() as f64;
        assert_eq!(found(&heap).0, None, "{unit}");
        assert_eq!(found(&shifting_queue), (None, Some(Trend::RunLimit)), "{unit}");
        assert_eq!(found(&improving), (None, Some(Trend::RunLimit)), "{unit}");
        assert_eq!(found(&copying_rows), (None, Some(Trend::Side)), "{unit}");
    }
    assert_eq!(found(&|case| 3000.0 * cells(case)), (None, Some(Trend::Cells)));
    // Whatever made this one fail, it was not the floor's cells.
    assert_eq!(found(&|case| 30.0 * cells(case)), (None, None));
}

fn judge(run: impl Fn(&Case, Duration) -> Usage) -> (Verdict, bool, Option<Mistake>) {
    let checker = Checker { plan: Plan::new(Problem::Cf877d, 0, Vec::new()), python: None };
    let execute = &mut |case: &Case, _, limit, _| Ok(run(case, limit));
    let program = &mut BuiltProgram::new(execute, Problem::Cf877d, LIMIT);
    let Ok(Judgement::Rejected(found)) = checker.judge(program, true, &|_| {}) else { panic!() };
    (found.failure.verdict, found.right_answers > 0, found.diagnosis.map(|found| found.mistake))
}

#[test]
fn a_blow_up_is_named_only_when_it_takes_memory() {
    for (bytes_per_copy, mistake) in [(1, Some(Mistake::MarksOnPop)), (0, None)] {
        let run = |case: &Case, limit| {
            let copies = work(Model::of(Mistake::MarksOnPop), case) as u64;
            let usage = costing(case, Duration::from_nanos(copies), limit);
            Usage { peak_memory: copies * bytes_per_copy, ..usage }
        };
        assert_eq!(judge(run), (Verdict::TimeLimit, true, mistake));
    }
}

#[test]
fn after_a_timeout_the_smaller_tests_still_run() {
    let slow =
        |case: &Case, limit| costing(case, LIMIT / 50_000 * cases::cell_count(case) as u32, limit);
    assert_eq!(judge(slow), (Verdict::TimeLimit, true, None));
    let also_crashes = |case: &Case, limit| match (case.grid.rows(), case.run_limit.get()) {
        (120, 600) => Usage { ending: Ending::Crash("exit code 1".into()), ..Usage::default() },
        _ => slow(case, limit),
    };
    assert_eq!(judge(also_crashes), (Verdict::RuntimeError, false, None));
}
