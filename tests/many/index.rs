use std::ops::ControlFlow;

use dashgrid::{
    Batch, Cell, Direction, Grid, Index, IndexBuilder, IndexError, Movement, Query, QueryError,
    RunLimit, Solver, Stage,
};

use super::checks::{check_labels, labelled, open_cells};
use super::maps;

#[test]
fn labels_match_the_oracle_on_all_tiny_grids() {
    for (rows, cols) in [(1, 1), (1, 7), (7, 1), (2, 5), (5, 2), (3, 4), (4, 3)] {
        maps::all(rows, cols).for_each(|grid| check_labels(&grid, usize::MAX));
    }
}

#[test]
fn labels_match_the_oracle_on_noise() {
    for seed in 0..60 {
        let (rows, cols) = (5 + seed % 23, 5 + seed * 7 % 29);
        check_labels(&maps::noise(rows, cols, [0.02, 0.1, 0.25, 0.38][seed % 4], seed as u64), 12);
    }
}

#[test]
fn labels_match_the_oracle_on_structured_maps() {
    for seed in 0..45 {
        check_labels(&maps::shapes(10 + seed % 41, 10 + seed * 5 % 57, seed as u64), 8);
    }
    // These have enough nodes for some to be contracted.
    [0.15, 0.3].into_iter().for_each(|walls| check_labels(&maps::noise(100, 90, walls, 1), 1));
    maps::families(47, 65).chain(maps::families(64, 24)).for_each(|grid| check_labels(&grid, 5));
}

#[test]
fn every_option_gives_the_solvers_answer() {
    let mut solver = Solver::new();
    for (seed, (grid, options)) in maps::with_rules(500).enumerate() {
        // The second index was built for another way of moving.
        let indexes =
            [options.movement(), labelled()[seed % 5].1].map(|m| Index::new(&grid, m).unwrap());
        let ends = Vec::from_iter(grid.cells().chain([Cell::new(9, 0)]));
        for n in 0..20 {
            let pick = |step: usize, count| {
                Vec::from_iter((1..=count).map(|i| ends[(seed + n * step + i * 31) % ends.len()]))
            };
            let query = (options.clone().with_starts(pick(7, 1 + usize::from(n % 5 == 0))))
                .with_goals(pick(n % 11 + 3, 1 + usize::from(n % 7 == 0)))
                .with_initial_costs((n % 9 == 1).then_some(2.5));
            for index in &indexes {
                assert_eq!(index.cost_of(&query), solver.cost(&grid, &query), "{query:?} {grid:?}");
            }
        }
    }
}

#[test]
fn a_query_with_no_way_of_moving_takes_the_index_s() {
    let index = Index::new(&Grid::new(5, 5).unwrap(), labelled()[0].1).unwrap();
    let (a, b) = (Cell::new(0, 0), Cell::new(4, 4));
    let bare = Query::between(a, b);
    for (query, cost) in [
        (bare.clone(), Some(8.0)),
        (bare.clone().with_max_moves(7), None),
        (bare.clone().with_movement(Movement::new()), Some(2.0)),
        (bare.with_run_limit(RunLimit::new(2).unwrap()), Some(4.0)),
    ] {
        assert_eq!(index.cost_of(&query), Ok(cost));
        assert_eq!(Batch::on_index(&index, &query).costs(&[a], &[b]).unwrap().get(0, 0), cost);
    }
}

#[test]
fn blocked_ends_join_components() {
    let grid: Grid = ".##.".parse().unwrap();
    let index = Index::new(&grid, Movement::new()).unwrap();
    let cost = |a, b| {
        index.cost_of(&Query::between(Cell::new(0, a), Cell::new(0, b)).with_blocked_ends(true))
    };
    assert_eq!(
        [cost(1, 2), cost(0, 1), cost(0, 2), cost(1, 1)],
        [Some(1.0), Some(1.0), None, Some(0.0)].map(Ok)
    );
}

#[test]
fn past_the_cap_it_searches_and_gives_the_same_answers() {
    let grid = maps::noise(60, 60, 0.3, 1);
    let points = Vec::from_iter(open_cells(&grid).into_iter().step_by(131));
    for (_, movement) in labelled() {
        let whole = Index::new(&grid, movement).unwrap();
        let with_cap =
            |cap| IndexBuilder::new(&grid, movement).with_memory_cap(cap).build().unwrap();
        let [bare, with_components] = [0, whole.memory() / 2].map(with_cap);
        assert!(
            bare.memory() < with_components.memory()
                && with_components.memory() <= whole.memory() / 2
        );
        for capped in [bare, with_components] {
            assert!(!capped.has_labels());
            assert_eq!(capped.matrix(&points, &points), whole.matrix(&points, &points));
            assert_eq!(
                capped.costs(&points[1..], &points[..points.len() - 1]),
                whole.costs(&points[1..], &points[..points.len() - 1])
            );
        }
    }
}

#[test]
fn a_slanted_wall_costs_no_more_labels_than_a_straight_one() {
    let memory = |is_wall: fn(usize, usize) -> bool| {
        let grid =
            Grid::from_fn(201, 201, |at| !is_wall(at.row.abs_diff(100), at.col.abs_diff(100)));
        Index::new(&grid.unwrap(), labelled()[0].1).unwrap().memory()
    };
    assert_eq!(
        memory(|down, across| down + across < 80),
        memory(|down, across| down.max(across) < 80)
    );
}

#[test]
fn the_build_reports_and_can_be_stopped() {
    let (grid, mut reports) = (maps::noise(100, 100, 0.2, 1), Vec::new());
    let record = |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    };
    IndexBuilder::new(&grid, Movement::new()).with_progress(record).build().unwrap();
    assert!(!reports.is_empty() && reports.is_sorted_by_key(|report| report.fraction));
    assert!(
        reports.iter().all(|r| r.stage == Stage::Indexing && (0.0..=1.0).contains(&r.fraction))
    );

    let stopped =
        IndexBuilder::new(&grid, Movement::new()).with_progress(|_| ControlFlow::Break(()));
    assert_eq!(stopped.build().unwrap_err(), IndexError::Stopped);
}

#[test]
fn a_bad_way_of_moving_is_refused() {
    let built =
        Index::new(&Grid::new(2, 2).unwrap(), Movement::new().with_facing([Direction::UpLeft]));
    assert_eq!(built.unwrap_err(), QueryError::DiagonalHeading(Direction::UpLeft).into());
}

#[test]
fn it_outlives_its_grid_and_serves_many_threads() {
    let index = Index::new(&Grid::new(50, 50).unwrap(), labelled()[0].1).unwrap();
    let index = std::sync::Arc::new(index);
    let threads = [10, 20, 30].map(|side| {
        let index = index.clone();
        std::thread::spawn(move || index.cost(Cell::new(0, 0), Cell::new(side, side)))
    });
    assert_eq!(
        threads.map(|thread| thread.join().unwrap()),
        [20.0, 40.0, 60.0].map(|n| Ok(Some(n)))
    );
}
