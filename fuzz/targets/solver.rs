//! Both kernels against the plain oracles: moves, fields and routes.
#![no_main]

#[path = "../../tests/common/oracle.rs"]
mod oracle;

use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

/// Five tiles and a bit, and small enough for the oracles.
const MAX_SIDE: usize = 42;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[rows, cols, k, limit, a, b, c, d], walls)) = data.split_first_chunk() else {
        return;
    };
    let [rows, cols] = [rows, cols].map(|side| usize::from(side) % MAX_SIDE + 1);
    let k = if k == u8::MAX { u64::MAX } else { u64::from(k) % MAX_SIDE as u64 + 1 };
    let max_moves = (limit < 32).then_some(u32::from(limit));
    let [start, goal] =
        [(a, b), (c, d)].map(|(row, col)| (usize::from(row) % rows, usize::from(col) % cols));

    let mut open = vec![vec![true; cols]; rows];
    for (index, is_open) in open.iter_mut().flatten().enumerate() {
        let is_wall = walls.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 == 1);
        *is_open = !is_wall || [start, goal].contains(&(index / cols, index % cols));
    }
    let allowed = |moves: &u32| max_moves.is_none_or(|most| *moves <= most);
    let layers = oracle::moves(&open, k, &[start]);
    let costs = oracle::costs(&open, k, &[start]);
    let cost_of = |(row, col): (usize, usize)| costs[row][col].filter(|cost| allowed(&cost.0));
    let gap = |(row, col): (usize, usize)| row.abs_diff(goal.0) + col.abs_diff(goal.1);
    let cells = (0..rows * cols).map(|index| (index / cols, index % cols));
    let nearest = cells.filter_map(|cell| Some((gap(cell), cost_of(cell)?))).min();
    let best = cost_of(goal);

    let grid = Grid::from_rows(&open).unwrap();
    let query = Query::between(Cell::new(start.0, start.1), Cell::new(goal.0, goal.1))
        .with_run_limit(RunLimit::new(k).unwrap())
        .with_max_moves(max_moves);
    for mut solver in [Solver::new(), Solver::portable()] {
        assert_eq!(solver.fewest_moves(&grid, &query), Ok(best.map(|cost| cost.0)));

        let field = solver.field(&grid, &query).unwrap();
        for (row, expected) in layers.iter().enumerate() {
            assert!(field.row(row).eq(expected.iter().map(|moves| moves.filter(allowed))));
        }

        // How far from the goal a route ends, and what it costs.
        let mut walked = |query: &Query| {
            let route = solver.route(&grid, query).unwrap().into_route()?;
            let stops = Vec::from_iter(route.waypoints().iter().map(|cell| (cell.row, cell.col)));
            assert_eq!(stops[0], start);
            let cost = oracle::walk(&open, k, &stops).expect("the route breaks a rule");
            Some((gap(stops[stops.len() - 1]), cost))
        };
        assert_eq!(walked(&query), best.map(|cost| (0, cost)));
        assert_eq!(walked(&query.clone().with_nearest(true)), nearest);
        let any = walked(&query.clone().with_any_route(true));
        assert_eq!(any.map(|(gap, cost)| (gap, cost.0)), best.map(|cost| (0, cost.0)));
    }
});
