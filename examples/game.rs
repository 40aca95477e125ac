//! A game loop: the hero walks to a chest, and one flow leads any number of monsters after her.

use dashgrid::{Cell, Diagonals, Grid, Movement, Query, RunLimit, Solver};

const DUNGEON: &str = "
    ......#.....
    .####.#.###.
    ....#.#...#.
    .##.#.###.#.
    .#........#.
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut dungeon: Grid = DUNGEON.parse()?;
    let (door, mud, chest) = (Cell::new(0, 6), Cell::new(0, 3), Cell::new(4, 11));
    dungeon.set_weight(mud, 4.0)?;
    let (mut hero, mut monsters) = (Cell::new(0, 0), [Cell::new(4, 0), Cell::new(4, 2)]);
    let walk = Query::new().with_movement(Movement::new().with_diagonals(Diagonals::Clear));
    // A solver keeps its working memory, so one serves the whole game.
    let mut solver = Solver::new();

    for turn in 1.. {
        if turn == 2 {
            dungeon.set_open(door, true)?;
        }
        let dash = walk.clone().with_starts([hero]).with_goals([chest]);
        let outcome = solver.route(&dungeon, &dash.with_run_limit(RunLimit::new(3)?))?;
        hero = outcome.route().ok_or("the chest is out of reach")?.first_moves(1).end();

        let flow = solver.flow(&dungeon, &walk.clone().with_goals([hero]))?;
        for monster in &mut monsters {
            *monster = flow.step(*monster).and_then(|way| monster.step(way, 1)).unwrap_or(*monster);
        }
        let [first, second] = monsters;
        println!("Turn {turn}: the hero is at {hero}, the monsters at {first} and {second}");
        if hero == chest || monsters.contains(&hero) {
            break;
        }
    }
    println!("{}", if hero == chest { "She has the chest." } else { "She is caught." });
    Ok(())
}
