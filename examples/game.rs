//! One turn of a tactics game: show the hero's move range, open a door, and route again.

use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

const DUNGEON: &str = "
    ......#.....
    .####.#.###.
    ....#.#...#.
    .##.#.###.#.
    .#........#.
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut dungeon: Grid = DUNGEON.parse()?;
    let (hero, door, chest) = (Cell::new(0, 0), Cell::new(0, 6), Cell::new(4, 11));
    let dash = Query::between(hero, chest).with_run_limit(RunLimit::new(3)?);
    let mut solver = Solver::new();

    println!("Within three dashes:");
    let range = solver.field(&dungeon, &dash.clone().with_max_moves(3))?;
    for row in 0..dungeon.rows() {
        let symbol = |cell| match range.moves(cell) {
            Some(moves) => moves.to_string(),
            None if dungeon.is_open(cell) => ".".to_owned(),
            None => "#".to_owned(),
        };
        let cells = (0..dungeon.cols()).map(|col| Cell::new(row, col));
        println!("  {}", String::from_iter(cells.map(symbol)));
    }

    for state in ["shut", "open"] {
        match solver.route(&dungeon, &dash)?.route() {
            Some(route) => {
                let legs = route.legs().map(|leg| format!("{} {}", leg.direction, leg.length));
                let legs = Vec::from_iter(legs).join(", ");
                println!("With the door {state}, {} dashes: {legs}", route.moves());
            }
            None => println!("With the door {state}, there is no way to the chest."),
        }
        dungeon.toggle(door)?;
    }
    Ok(())
}
