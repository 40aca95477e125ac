use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};

use dashgrid::{
    Batch, BatchError, Cell, Diagonals, Endpoint, Grid, Indexing, Query, QueryError, Route,
    RunLimit, Solver, Stage,
};

use super::checks::{is_close, labelled, open_cells};
use super::maps;

const INDEXINGS: [Indexing; 3] = [Indexing::Auto, Indexing::Always, Indexing::Never];

fn pair(options: &Query, start: Cell, goal: Cell) -> Query {
    options.clone().with_starts([start]).with_goals([goal])
}

/// Some of the cells that may be ends.
fn ends(grid: &Grid, options: &Query, count: usize, step: usize) -> Vec<Cell> {
    let walls_too = options.blocked_ends() || options.beside();
    let allowed = Vec::from_iter(grid.cells().filter(|&at| walls_too || grid.is_open(at)));
    (0..count).map(|n| allowed[n * step % allowed.len()]).collect()
}

#[test]
fn matrices_give_the_solvers_answers() {
    let mut solver = Solver::new();
    for (grid, options) in maps::with_rules(500) {
        for (rows, cols) in [(3, 12), (12, 3), (1, 1), (0, 4), (4, 0)] {
            let (points, targets) =
                (ends(&grid, &options, rows, 17), ends(&grid, &options, cols, 7));
            let pairs = points.iter().flat_map(|&a| targets.iter().map(move |&b| (a, b)));
            let expected = Vec::from_iter(
                pairs.map(|(a, b)| solver.cost(&grid, &pair(&options, a, b)).unwrap()),
            );
            for indexing in [Indexing::Always, Indexing::Never] {
                let matrix = Batch::new(&grid, &options)
                    .with_indexing(indexing)
                    .matrix(&points, &targets)
                    .unwrap();
                assert_eq!(
                    (matrix.rows(), matrix.cols(), matrix.iter().len()),
                    (rows, cols, expected.len())
                );
                for (n, (found, &expected)) in matrix.iter().zip(&expected).enumerate() {
                    let query = || pair(&options, points[n / cols], targets[n % cols]);
                    assert!(
                        is_close(found, expected),
                        "{indexing:?}: {found:?}, not {expected:?}: {:?} on {grid:?}",
                        query()
                    );
                }
            }
        }
    }
}

#[test]
fn batches_give_the_solvers_costs_and_routes() {
    let mut solver = Solver::new();
    for (seed, (grid, options)) in maps::with_rules(200).enumerate() {
        let options = options.with_nearest(seed % 3 == 0).with_any_route(seed % 2 == 0);
        let (starts, goals) = (ends(&grid, &options, 16, 17), ends(&grid, &options, 16, 7));
        let queries =
            Vec::from_iter(starts.iter().zip(&goals).map(|(&a, &b)| pair(&options, a, b)));
        let costs = Vec::from_iter(queries.iter().map(|query| solver.cost(&grid, query).unwrap()));
        let routes = Vec::from_iter(
            queries.iter().map(|query| solver.route(&grid, query).unwrap()).enumerate(),
        );
        for indexing in INDEXINGS {
            let batch = || Batch::new(&grid, &options).with_indexing(indexing);
            assert_eq!(
                Vec::from_iter(batch().costs(&starts, &goals).unwrap().iter()),
                costs,
                "{options:?}"
            );
            let mut found = Vec::new();
            let keep = |route| {
                found.push(route);
                Continue(())
            };
            batch().for_each_route(&starts, &goals, |n, outcome| (n, outcome), keep).unwrap();
            assert_eq!(found, routes, "{options:?}");
        }
    }
}

#[test]
fn a_pair_gets_one_route_and_cost_whatever_the_threads_the_order_and_the_index() {
    let grid = maps::shapes(90, 90, 1);
    let diagonal_steps = labelled()[0].1.with_diagonals(Diagonals::Clear);
    for movement in labelled().map(|it| it.1).into_iter().chain([diagonal_steps]) {
        let options = Query::new().with_movement(movement).with_any_route(true);
        let [mut starts, mut goals] = [7919, 104_729].map(|step| ends(&grid, &options, 200, step));
        // A new solver remembers nothing.
        let route = |(&a, &b)| Solver::new().route(&grid, &pair(&options, a, b)).unwrap();
        let mut expected = Vec::from_iter(starts.iter().zip(&goals).map(route));
        for (indexing, threads) in INDEXINGS.into_iter().zip([1024, 2, 1]) {
            let threads = NonZeroUsize::new(threads);
            let batch =
                || Batch::new(&grid, &options).with_indexing(indexing).with_threads(threads);
            let costs = expected.iter().map(|outcome| outcome.route().map(Route::cost));
            assert!(batch().costs(&starts, &goals).unwrap().iter().eq(costs), "{movement:?}");
            let mut routes = expected.iter();
            let compare = |found| {
                assert_eq!(Some(&found), routes.next(), "{movement:?}");
                Continue(())
            };
            batch().for_each_route(&starts, &goals, |_, outcome| outcome, compare).unwrap();
            assert_eq!(routes.len(), 0);
            starts.reverse();
            goals.reverse();
            expected.reverse();
        }
    }
}

#[test]
fn either_callback_stops_the_work() {
    let (grid, options) = (maps::noise(40, 40, 0.2, 1), Query::new().with_run_limit(RunLimit::ONE));
    let points = open_cells(&grid);
    for (indexing, first_stage) in
        [(Indexing::Always, Stage::Indexing), (Indexing::Never, Stage::Answering)]
    {
        let (batch, mut stages) =
            (|| Batch::new(&grid, &options).with_indexing(indexing), Vec::new());
        let stopping = batch().with_progress(|progress| {
            stages.push(progress.stage);
            Break(())
        });
        assert_eq!(stopping.matrix(&points, &points), Err(BatchError::Stopped));
        assert_eq!(stages, [first_stage]);

        let mut delivered = 0;
        let stopped = batch().for_each_cost(&points, &points, |_| {
            delivered += 1;
            if delivered < 3 { Continue(()) } else { Break(()) }
        });
        assert_eq!((stopped, delivered), (Err(BatchError::Stopped), 3));
    }
}

#[test]
fn bad_input_is_named_before_any_work() {
    let (grid, options): (Grid, _) = (".#".parse().unwrap(), Query::new());
    let batch = || Batch::new(&grid, &options).with_progress(|_| panic!("the work began"));
    let [open, wall, outside] = [0, 1, 2].map(|col| Cell::new(0, col));
    let at = |position, error| Err(BatchError::End { position, error });

    assert_eq!(
        batch().costs(&[open, wall], &[open; 2]),
        at(1, QueryError::OnWall(Endpoint::Start, wall))
    );
    assert_eq!(
        batch().matrix(&[open; 2], &[outside]),
        at(0, QueryError::Outside(Endpoint::Goal, outside))
    );
    assert_eq!(batch().costs(&[open], &[]), Err(BatchError::Unpaired { starts: 1, goals: 0 }));
    let many = vec![open; 20_000];
    assert_eq!(
        batch().matrix(&many, &many),
        Err(BatchError::TooLarge { rows: 20_000, cols: 20_000 })
    );
    let mixed = Batch::new(&grid, &options.clone().with_max_cost(1.0)).costs(&[], &[]);
    assert_eq!(mixed, Err(QueryError::MaxCostUnderFewestMoves.into()));
}
