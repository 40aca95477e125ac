//! What each rule costs in time, on 1000×1000.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{
    Cell, Diagonals, Direction, Directions, Grid, Movement, Query, RunLimit, Solver, TurnCost,
};

use crate::scenario::Scenario;
use crate::stopwatch::race;
use crate::terrain::{dice, noise};

const SIDE: usize = 1000;
const QUERIES: usize = 8;

/// Finds the cost of some work on a grid, between two cells.
type Work<'a> = &'a dyn Fn(&mut Solver, &Grid, Query) -> Option<f64>;

pub(crate) fn run() {
    let generated = |family, density| {
        Recipe::new(family, SIDE, SIDE).with_density(density).with_seed(1).generate().unwrap().grid
    };
    let rooms = Recipe::new(Family::Rooms, SIDE, SIDE).with_seed(1).generate().unwrap().grid;
    let maps =
        [("10% walls", generated(Family::Random, 0.1)), ("Rooms", rooms), ("Weights", noise(SIDE))];
    let maps = maps.map(|(name, grid)| Scenario::scattered(name, grid, QUERIES));

    let priced = Movement::new().with_turn_cost(TurnCost::new(2.0).unwrap());
    let (out, back) = ([Direction::Right], [Direction::Up]);
    let route = |movement| {
        move |solver: &mut Solver, grid: &Grid, query: Query| {
            let outcome = solver.route(grid, &query.with_movement(movement)).unwrap();
            outcome.found().map(|route| route.cost())
        }
    };
    let steps = Movement::new().with_turn_cost(TurnCost::ZERO);
    let moves = |grid: &Grid| {
        if grid.has_weights() {
            steps
        } else {
            Movement::new().with_run_limit(RunLimit::new(8).unwrap())
        }
    };
    let by_way_of = |solver: &mut Solver, grid: &Grid, query: Query| {
        let middle =
            (SIDE / 2..).map(|col| Cell::new(SIDE / 2 + 1, col)).find(|&c| grid.is_open(c));
        route(moves(grid))(solver, grid, query.with_via(middle))
    };
    let from = |solver: &mut Solver, grid: &Grid, query: Query| {
        let field = solver.cost_field(grid, &query.clone().with_movement(steps)).unwrap();
        field.cost(query.goals()[0])
    };
    let toward = |solver: &mut Solver, grid: &Grid, query: Query| {
        let field = solver.field_toward(grid, &query.clone().with_movement(steps)).unwrap();
        field.cost(query.starts()[0])
    };
    let flow = |solver: &mut Solver, grid: &Grid, query: Query| {
        let flow = solver.flow(grid, &query.clone().with_movement(steps)).unwrap();
        flow.costs().cost(query.starts()[0])
    };
    let through = |solver: &mut Solver, grid: &Grid, query: Query| {
        let field = solver.field_through(grid, &query.clone().with_movement(steps)).unwrap();
        field.cost(query.goals()[0])
    };
    let plain = |solver: &mut Solver, grid: &Grid, query| route(moves(grid))(solver, grid, query);
    let headed = route(priced.with_facing(out).with_arrive(back));

    println!("\n## Rules on 1000×1000: ms, and how many times the work beside it that is\n");
    println!("| Work | Beside | {} |", maps.each_ref().map(|map| &*map.name).join(" | "));
    println!("|---|---|--:|--:|--:|");
    let row = |name: &str, work: Work, beside: &str, simpler: Work, change: fn(&mut Grid)| {
        print!("| {name} | {beside} |");
        for Scenario { grid, pairs, .. } in &maps {
            let mut changed = grid.clone();
            change(&mut changed);
            let timed = |work: Work, grid: &Grid, solver: &mut Solver| {
                Vec::from_iter(pairs.iter().map(|&(a, b)| work(solver, grid, Query::between(a, b))))
            };
            let (mut one, mut other) = (Solver::new(), Solver::new());
            let (mut costs, mut least) = Default::default();
            let [ours, base] = race([&mut || costs = timed(work, &changed, &mut one), &mut || {
                least = timed(simpler, grid, &mut other);
            }]);
            // The tests hold the rules to an oracle. Here, a rule must make no route cheaper.
            let value = |cost: &Option<f64>| cost.unwrap_or(f64::INFINITY);
            assert!(costs.iter().zip(&least).all(|(a, b)| value(a) >= value(b) - 1e-6), "{name}");
            print!(" {:.1} ({:.1}×) |", ours * 1e3 / QUERIES as f64, ours / base);
        }
        println!();
    };
    let hard = route(priced.with_leave(out).with_enter(back));
    row("Hard headings, C = 2", &hard, "Priced headings", &headed, |_| {});
    let slanting = priced.with_diagonals(Diagonals::Clear);
    let hard = route(slanting.with_leave(out).with_enter(back));
    let headed = route(slanting.with_facing(out).with_arrive(back));
    row("The same with diagonals", &hard, "Priced headings", &headed, |_| {});
    row(
        "Legs of 3 or more, C = 2",
        &route(priced.with_min_leg(3)),
        "No legs",
        &route(priced),
        |_| {},
    );
    row(
        "Legs of 8 or fewer, C = 2",
        &route(priced.with_max_leg(8)),
        "No legs",
        &route(priced),
        |_| {},
    );
    row("One-way cells, least cost", &route(steps), "None", &route(steps), add_exits);
    row("One-way cells, k = 8", &plain, "None", &plain, add_exits);
    row("A via point, k = 8", &by_way_of, "None", &plain, |_| {});
    let any = |solver: &mut Solver, grid: &Grid, query: Query| {
        by_way_of(solver, grid, query.with_any_route(true))
    };
    row("The same, for any route", &any, "None", &plain, |_| {});
    row("A field toward a goal", &toward, "A field from a start", &from, |_| {});
    row("A flow", &flow, "A field from a start", &from, |_| {});
    row("A field by way of each cell", &through, "A field from a start", &from, |_| {});
}

/// One cell in ten can be left only one way.
fn add_exits(grid: &mut Grid) {
    for cell in (0..SIDE * SIDE).map(|at| Cell::new(at / SIDE, at % SIDE)) {
        if let Some(&way) = Direction::STRAIGHT.get(dice(cell, 40) as usize) {
            grid.set_exits(cell, Directions::from_iter([way])).unwrap();
        }
    }
}
