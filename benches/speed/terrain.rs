//! Routes and fields over weights.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Diagonals, Grid, Movement, Query, Solver, TurnCost};

use crate::baselines::Buckets;
use crate::scenario::Scenario;
use crate::stopwatch::race;
use crate::table;

const SIDE: usize = 1000;
const PRICE: f64 = 3.0;

pub(crate) fn run() {
    let maps = [("noise", noise(SIDE)), ("patches", patches(SIDE)), ("slopes", slopes(SIDE))];
    let maps = maps.map(|(name, grid)| Scenario::scattered(name, grid, 20));
    let title = "Weights on 1000×1000, against a bucket queue that finds only the cost (µs)";
    let works = ["Route", "Field", "Route, C = 3"];
    table::print(&format!("{title}: four directions"), works, &maps, measure::<4>);
    table::print(&format!("{title}: eight directions"), works, &maps, measure::<8>);

    let spiral = |side| {
        let walls = Recipe::new(Family::Spiral, side, side).generate().unwrap().grid;
        weighted(side, |at| if walls.is_open(at) { 1.0 + dice(at, 9) } else { f64::INFINITY })
    };
    let extremes = |side| weighted(side, |at| 10_f64.powf(dice(at, 9) - 3.0));
    let kinds: [(&str, &dyn Fn(usize) -> Grid); 3] =
        [("noise", &noise), ("a spiral", &spiral), ("weights of 0.001 to 100,000", &extremes)];
    println!();
    for (name, map) in kinds {
        let [mut small, mut large] = [SIDE, 3162].map(|side| {
            let (grid, mut solver) = (map(side), Solver::new());
            let query = Query::starting_at(Cell::new(0, 0));
            move || {
                let field = solver.cost_field(&grid, &query).unwrap();
                assert!(field.reached_count() > side * side / 3);
            }
        });
        let [small, large] = race([&mut small, &mut large]);
        let (millis, growth) = (small * 1e3, large / small);
        println!("- A field on {name}: {millis:.1} ms, and {growth:.1}× on ten times the cells");
    }
}

fn measure<const WAYS: usize>(map: &Scenario) -> [[f64; 2]; 3] {
    let diagonals = if WAYS == 8 { Diagonals::Clear } else { Diagonals::Off };
    let (grid, free) = (&map.grid, Movement::new().with_diagonals(diagonals));
    let priced = free.with_turn_cost(TurnCost::new(PRICE).unwrap());
    let route = |movement| {
        let mut solver = Solver::new();
        move |start, goal| {
            let query = Query::between(start, goal).with_movement(movement);
            solver.route(grid, &query).unwrap().found().map(|route| route.cost())
        }
    };
    let mut solver = Solver::new();
    let mut field = |start, goal| {
        solver.cost_field(grid, &Query::starting_at(start).with_movement(free)).unwrap().cost(goal)
    };
    let mut buckets = Buckets::<WAYS, 1>::new(grid, 0.0);
    let mut headed = Buckets::<WAYS, WAYS>::new(grid, PRICE);
    [
        map.race(20, [&mut |start, goal| buckets.cost::<false>(start, goal), &mut route(free)]),
        map.race(4, [&mut |start, goal| buckets.cost::<true>(start, goal), &mut field]),
        map.race(6, [&mut |start, goal| headed.cost::<false>(start, goal), &mut route(priced)]),
    ]
}

/// Each cell weighs 1 to 9.
pub(crate) fn noise(side: usize) -> Grid {
    weighted(side, |cell| 1.0 + dice(cell, 9))
}

/// Lakes, marsh, grass, forest and rock, by their height.
fn patches(side: usize) -> Grid {
    weighted(side, |cell| match height(cell) {
        ..-2.0 => f64::INFINITY,
        ..-1.2 => 7.0,
        ..0.4 => 1.0,
        ..1.6 => 2.0,
        _ => 4.0,
    })
}

fn slopes(side: usize) -> Grid {
    weighted(side, |cell| 1.0 + 3.0 * height(cell).abs())
}

fn height(Cell { row, col }: Cell) -> f64 {
    let waves = [(0.031, 0.007), (-0.012, 0.026), (0.019, 0.022), (0.004, -0.037)];
    waves.iter().map(|(down, across)| (down * row as f64 + across * col as f64).sin()).sum()
}

/// A whole number below `count`, as if by chance.
pub(crate) fn dice(Cell { row, col }: Cell, count: u64) -> f64 {
    let mix = |n: u64| (n ^ n >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mix(mix((row << 32 | col) as u64)) >> 32) % count) as f64
}

fn weighted(side: usize, weight: impl Fn(Cell) -> f64) -> Grid {
    let weights = (0..side * side).map(|at| weight(Cell::new(at / side, at % side)));
    Grid::from_weights(side, side, Vec::from_iter(weights)).unwrap()
}
