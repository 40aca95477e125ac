//! The seeded families, and inflating their walls.

use std::collections::HashMap;

use dashgrid::generate::{Family, Generated, Recipe, RecipeError};
use dashgrid::{Cell, Grid, GridError};

fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| grid.is_open(cell))
}

fn open_neighbours(grid: &Grid, Cell { row, col }: Cell) -> impl Iterator<Item = Cell> {
    [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]
        .into_iter()
        .map(|(row, col)| Cell::new(row, col))
        .filter(|&cell| grid.is_open(cell))
}

/// Single steps from the start to every cell that it reaches.
fn steps(map: &Generated) -> HashMap<Cell, usize> {
    let (mut steps, mut queue) = (HashMap::from([(map.start, 0)]), vec![map.start]);
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        next += 1;
        for neighbour in open_neighbours(&map.grid, cell) {
            if !steps.contains_key(&neighbour) {
                steps.insert(neighbour, steps[&cell] + 1);
                queue.push(neighbour);
            }
        }
    }
    steps
}

fn every_size(family: Family) -> impl Iterator<Item = Generated> {
    let small = (1..=13).flat_map(|rows| (1..=13).map(move |cols| (rows, cols)));
    small.chain([(1, 100), (100, 2), (96, 97)]).zip(0..).map(move |((rows, cols), seed)| {
        let map = Recipe::new(family, rows, cols).with_seed(seed).generate().unwrap();
        assert_eq!((map.grid.rows(), map.grid.cols()), (rows, cols));
        map
    })
}

#[test]
fn the_ends_are_open_and_differ() {
    for map in Family::ALL.iter().copied().flat_map(every_size) {
        assert!(map.grid.is_open(map.start) && map.grid.is_open(map.goal), "{map:?}");
        assert_eq!(map.start == map.goal, map.grid.cells().count() == 1, "{map:?}");
    }
}

#[test]
fn a_sealed_goal_is_out_of_reach() {
    for map in every_size(Family::Sealed).filter(|map| map.grid.cells().count() > 2) {
        assert!(!steps(&map).contains_key(&map.goal), "{map:?}");
    }
}

#[test]
fn every_room_is_in_reach() {
    for map in every_size(Family::Rooms) {
        assert_eq!(steps(&map).len(), open_cells(&map.grid).count(), "{map:?}");
    }
}

#[test]
fn a_maze_is_a_tree() {
    for map in every_size(Family::Maze) {
        let open = || open_cells(&map.grid);
        let links = open().flat_map(|cell| open_neighbours(&map.grid, cell)).count() / 2;
        assert_eq!((steps(&map).len(), links + 1), (open().count(), open().count()), "{map:?}");
    }
}

#[test]
fn snakes_and_spirals_are_one_long_corridor() {
    for map in every_size(Family::Snake).chain(every_size(Family::Spiral)) {
        let open = open_cells(&map.grid).count();
        assert_eq!(steps(&map)[&map.goal], open - 1, "{map:?}");
        assert!(2 * open >= map.grid.cells().count(), "{map:?}");
    }
}

#[test]
fn the_density_is_the_share_of_walls() {
    let open = |density| {
        let map = Recipe::new(Family::Random, 20, 500).with_density(density).generate().unwrap();
        open_cells(&map.grid).count()
    };
    assert_eq!((open(0.0), open(1.0)), (10_000, 2));
    assert!(open(0.35).abs_diff(6_500) < 200);
}

#[test]
fn a_bad_size_or_density_is_an_error() {
    for &family in Family::ALL {
        let sized = |rows, cols| Recipe::new(family, rows, cols).generate().unwrap_err();
        assert_eq!(sized(0, 5), RecipeError::Size(GridError::Empty));
        assert!(matches!(sized(usize::MAX, 2), RecipeError::Size(GridError::TooLarge { .. })));
        for density in [-0.1, 1.5, f64::NAN] {
            let made = Recipe::new(family, 5, 5).with_density(density).generate();
            assert!(matches!(made, Err(RecipeError::Density(_))));
        }
    }
}

#[test]
fn families_parse_from_their_names() {
    for &family in Family::ALL {
        assert_eq!(family.to_string().parse(), Ok(family));
    }
    assert!("cave".parse::<Family>().unwrap_err().to_string().contains("rooms, maze"));
}

/// These values are a promise to users: a change here breaks every saved seed.
#[test]
fn a_recipe_gives_the_same_map_for_ever() {
    let fingerprint = |family, rows, cols| {
        let map = Recipe::new(family, rows, cols).with_seed(2024).generate().unwrap();
        let text = format!("{}{} {}", map.grid, map.goal.row, map.goal.col);
        text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(16_777_619) ^ u32::from(byte))
    };
    let found: Vec<_> = (Family::ALL.iter())
        .map(|&family| (family.name(), fingerprint(family, 10, 13), fingerprint(family, 201, 230)))
        .collect();
    let pinned = [
        ("open", 2572270994, 1635726029),
        ("sealed", 3357445036, 449840817),
        ("random", 3211954716, 2221752804),
        ("rooms", 3088653244, 3322102001),
        ("maze", 1622675564, 2370205065),
        ("snake", 1582616494, 1456368849),
        ("spiral", 720527005, 2675326549),
    ];
    assert_eq!(found, pinned);
}
