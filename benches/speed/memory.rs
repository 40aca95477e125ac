//! The peak resident memory of one search, as Linux reports it.
//!
//! Each case runs in a process of its own, where no memory that an earlier one freed can hide it.

use std::process::{self, Command};

use dashgrid::generate::{Family, Generated, Recipe};
use dashgrid::{Cell, Diagonals, Grid, Movement, Query, RunLimit, Solver, TurnCost};

/// The argument that makes this program run one case.
pub(crate) const ONE_CASE: &str = "memory-case";

const SIDE: usize = 2000;
const MAPS: [&str; 5] = ["Open, one long wall", "20% walls", "Rooms", "Maze", "Weights"];
const WORKS: [&str; 2] = ["route", "field"];

fn movements() -> [(&'static str, Movement); 7] {
    let at = |k| Movement::new().with_run_limit(RunLimit::new(k).unwrap());
    let priced = |cells| Movement::new().with_turn_cost(TurnCost::new(cells).unwrap());
    [
        ("k = 1", at(1)),
        ("k = 2", at(2)),
        ("Unlimited k", Movement::new()),
        ("Diagonals, k = 2", at(2).with_diagonals(Diagonals::Clear)),
        ("Diagonal distance", priced(0.0).with_diagonals(Diagonals::Clear)),
        ("C = 5", priced(5.0)),
        ("Diagonals, C = 5", priced(5.0).with_diagonals(Diagonals::Clear)),
    ]
}

pub(crate) fn run() {
    println!("\n## Peak memory on {SIDE}×{SIDE}, beside the grid (bytes a cell)\n");
    println!("| Work | {} |\n|---|{}", MAPS.join(" | "), "--:|".repeat(MAPS.len()));
    let mut cases = 0_usize..;
    for (movement, _) in movements() {
        for work in WORKS {
            print!("| {:24} |", format!("{movement}: {work}"));
            for case in cases.by_ref().take(MAPS.len()) {
                let mut command = Command::new(std::env::current_exe().unwrap());
                let output = command.args([ONE_CASE, &case.to_string()]).output().unwrap();
                assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                print!(" {:>6} |", String::from_utf8_lossy(&output.stdout));
            }
            println!();
        }
    }
}

pub(crate) fn run_case(case: usize) {
    let (row, map) = (case / MAPS.len(), case % MAPS.len());
    let (work, (_, movement)) = (WORKS[row % WORKS.len()], movements()[row / WORKS.len()]);
    let (grid, start, goal) = match map {
        0 => open_ground(),
        1 => generated(Recipe::new(Family::Random, SIDE, SIDE).with_density(0.2)),
        2 => generated(Recipe::new(Family::Rooms, SIDE, SIDE)),
        3 => generated(Recipe::new(Family::Maze, SIDE, SIDE)),
        _ => (crate::terrain::noise(SIDE), Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 1)),
    };
    if grid.has_weights() && movement.run_limit() != RunLimit::UNLIMITED {
        return print!("n/a");
    }
    let query = Query::between(start, goal).with_movement(movement);

    // This sets the peak back to what is resident now.
    let before =
        std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| peak_bytes(process::id()));
    let cost = match work {
        "route" => Solver::new().route(&grid, &query).unwrap().found().unwrap().cost(),
        _ => Solver::new().cost_field(&grid, &query).unwrap().cost(goal).unwrap(),
    };
    match before.zip(peak_bytes(process::id())) {
        Some((before, peak)) => print!("{:.2}", (peak - before) / SIDE.pow(2) as f64),
        None => print!("n/a"),
    }
    assert!((Solver::new().cost(&grid, &query).unwrap().unwrap() - cost).abs() < 1e-5);
}

/// A wall closes the goal's row but for its far end, and another bars the two-leg way there.
fn open_ground() -> (Grid, Cell, Cell) {
    let is_wall =
        |cell: Cell| cell.row == SIDE - 2 && cell.col < SIDE - 1 || cell == Cell::new(0, SIDE - 1);
    let grid = Grid::from_fn(SIDE, SIDE, |cell| !is_wall(cell)).unwrap();
    (grid, Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 3))
}

fn generated(recipe: Recipe) -> (Grid, Cell, Cell) {
    let Generated { grid, start, goal, .. } = recipe.with_seed(1).generate().unwrap();
    (grid, start, goal)
}

/// The most memory that a running process has had resident.
pub(crate) fn peak_bytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
