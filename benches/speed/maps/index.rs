//! The index: its queries, and what building it takes.

use std::num::NonZeroUsize;
use std::time::Instant;

use dashgrid::{Batch, Cell, Grid, Index, Indexing, Movement, Query, RunLimit};

use super::least_cost::{against, priced};
use crate::baselines::{Contraction, JumpPoints4, JumpPoints8};
use crate::scenario::{Scenario, Search, sample};
use crate::stopwatch::race;
use crate::table;

/// The index gets every query, so that its labels do not all stay in the nearest cache.
const RIVAL_QUERIES: usize = 200;
/// `fast_paths` takes minutes on a map of more cells.
const MOST_CELLS_CONTRACTED: usize = 300_000;
/// Beyond so many seconds, the build alone stands for `--index always`.
const LONGEST_REPEATED_BUILD: f64 = 0.2;

fn movements() -> [Movement; 3] {
    [Movement::new().with_run_limit(RunLimit::ONE), Movement::new(), priced::<8>(0)]
}

pub(crate) fn queries(scenarios: &[Scenario]) {
    let title = "A query with the index, against jump point search or, at unlimited k, the solver";
    table::print(title, ["k = 1", "Unlimited", "Diagonal"], scenarios, |scenario| {
        let (mut four, mut eight) =
            (JumpPoints4::new(&scenario.grid), JumpPoints8::new(&scenario.grid));
        let [steps, legs, diagonal] = movements().map(|movement| build(&scenario.grid, movement));
        let mut by_legs = |s, g| legs.cost(s, g).unwrap();
        let [_, solver] = against(scenario, RIVAL_QUERIES, legs.movement(), &mut by_legs);
        [
            query(scenario, &steps, &mut |s, g| four.fewest_steps(s, g).map(f64::from)),
            [solver, query_alone(scenario, &legs)],
            query(scenario, &diagonal, &mut |s, g| eight.least_distance(s, g)),
        ]
    });
}

pub(crate) fn builds(scenarios: &[Scenario]) {
    println!("\n## Building the index (ms, MB)\n");
    println!("| Map | k = 1 | Unlimited | Diagonal |\n|---|--:|--:|--:|");
    for Scenario { name, grid, .. } in scenarios {
        print!("| {name:22} |");
        for (seconds, bytes) in movements().map(|movement| time_and_size(grid, movement)) {
            print!(" {:7.1}, {:6.2} |", seconds * 1e3, bytes as f64 / 1e6);
        }
        println!();
    }
}

/// Each entry is for the size of job at which `auto` does worst.
pub(crate) fn choice(scenarios: &[Scenario]) {
    for (job, sizes) in
        [("batch", &[100, 300, 1000, 3000, 10_000][..]), ("matrix", &[30, 100, 300])]
    {
        let title = format!("A {job} with `--index auto`, against the better of the other two");
        table::print(&title, ["k = 1", "Unlimited", "Diagonal"], scenarios, |scenario| {
            let Scenario { grid, pairs, .. } = scenario;
            movements().map(|movement| {
                let options = Query::new().with_movement(movement);
                let (building, _) = time_and_size(grid, movement);
                let times = sizes.iter().map(|&size| {
                    let pairs = Vec::from_iter(sample(pairs, size).copied());
                    let (starts, goals): (Vec<_>, Vec<_>) =
                        pairs.into_iter().cycle().take(size).unzip();
                    let answers = |indexing| {
                        let batch = Batch::new(grid, &options).with_indexing(indexing);
                        match (job, batch.with_threads(NonZeroUsize::MIN)) {
                            ("batch", batch) => batch.costs(&starts, &goals).unwrap(),
                            (_, batch) => batch.matrix(&starts, &goals).unwrap(),
                        }
                    };
                    let expected = answers(Indexing::Never);
                    let check = |indexing| assert_eq!(answers(indexing), expected);
                    let is_repeated = building < LONGEST_REPEATED_BUILD;
                    let [always, never, auto] = race([
                        &mut || {
                            if is_repeated {
                                check(Indexing::Always)
                            }
                        },
                        &mut || check(Indexing::Never),
                        &mut || check(Indexing::Auto),
                    ]);
                    [never.min(if is_repeated { always } else { building }), auto]
                });
                times.min_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).unwrap()
            })
        });
    }
}

/// `fast_paths` is built once, since that takes up to half a minute.
pub(crate) fn contraction(scenarios: &[Scenario]) {
    let fits = |s: &&Scenario| s.grid.rows() * s.grid.cols() <= MOST_CELLS_CONTRACTED;
    let (title, headings) =
        ("The index at k = 1, against fast_paths", ["Query, µs", "Build, ms", "MB"]);
    table::print(title, headings, scenarios.iter().filter(fits), |scenario| {
        let ([steps, ..], began) = (movements(), Instant::now());
        let mut theirs = Contraction::new(&scenario.grid);
        let their_seconds = began.elapsed().as_secs_f64();
        let (seconds, bytes) = time_and_size(&scenario.grid, steps);
        let index = build(&scenario.grid, steps);
        [
            query(scenario, &index, &mut |s, g| theirs.fewest_steps(s, g).map(f64::from)),
            [their_seconds, seconds].map(|seconds| seconds / 1e3),
            [theirs.memory(), bytes].map(|bytes| bytes as f64 / 1e12),
        ]
    });
}

fn build(grid: &Grid, movement: Movement) -> Index {
    let index = Index::new(grid, movement).unwrap();
    assert!(index.has_labels());
    index
}

fn time_and_size(grid: &Grid, movement: Movement) -> (f64, usize) {
    let mut bytes = 0;
    let [seconds] = race([&mut || bytes = build(grid, movement).memory()]);
    (seconds, bytes)
}

/// The rival's seconds a query, and then the index's.
fn query(scenario: &Scenario, index: &Index, rival: Search) -> [f64; 2] {
    let [theirs, _] = scenario.race(RIVAL_QUERIES, [rival, &mut |s, g| index.cost(s, g).unwrap()]);
    [theirs, query_alone(scenario, index)]
}

fn query_alone(scenario: &Scenario, index: &Index) -> f64 {
    scenario.race(usize::MAX, [&mut |start: Cell, goal| index.cost(start, goal).unwrap()])[0]
}
