//! Cases at the limits of the constraints.

use dashgrid::Cell;
use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};

use super::{Test, fitted};
use crate::coach::cases::{self, reversed, sketch, transposed, upside_down};
use crate::coach::problem::{Problem, Quantity};

/// The side of the largest square, on every judge.
pub const LARGEST_SIDE: usize = 1000;

/// Corner to corner without walls, a cell at a time.
pub fn open_floor(side: usize) -> Case {
    cases::from_recipe(Recipe::new(Family::Open, side, side), 1)
}

/// No walls but those round the goal, so that a search cannot return early.
pub fn sealed_floor(side: usize, k: u64) -> Case {
    cases::from_recipe(Recipe::new(Family::Sealed, side, side), k)
}

/// Cases of a few thousand cells at most, with one quantity at its limit.
pub fn edges(problem: Problem) -> Vec<Test> {
    let most_k = *problem.range(Quantity::RunLimit).end();
    let row = |k| cases::from_recipe(Recipe::new(Family::Open, 1, LARGEST_SIDE), k);
    let tests = [
        Test::new("two-cells", "The smallest grid with a move.", sketch("..", 1, [1, 2, 1, 1])),
        Test::new(
            "largest-k",
            "k is far longer than the grid: catches rays that run off the edge.",
            sketch("..# ... #..", most_k, [1, 1, 3, 3]),
        ),
        Test::new(
            "no-wrapping",
            "The end of a row is not next to the start of the following one.",
            sketch("##. .##", 3, [1, 3, 2, 1]),
        ),
        Test::new("long-row", "One row, a cell at a time: catches short rows.", row(1)),
        Test::new(
            "long-column",
            "One column, upwards: catches rows and columns mixed up.",
            reversed(&transposed(&row(7))),
        ),
        Test::new("long-move", "One move of 999 cells: catches a narrow run length.", row(999)),
        Test::new(
            "nearly-one-move",
            "999 cells with k = 998: catches a k that is rounded or ignored when large.",
            transposed(&row(998)),
        ),
        Test::new(
            "many-routes",
            "marks-on-pop: billions of best routes cross a small open grid.",
            open_floor(20),
        ),
    ];
    fitted(tests, problem)
}

/// Cases of a million cells, by rising k, so that those which only a slow program fails come last.
pub fn full_size(problem: Problem) -> Vec<Test> {
    let most_k = *problem.range(Quantity::RunLimit).end();
    let mut tests = squares(most_k);
    tests.extend(strips(most_k));
    tests.retain(|test| problem.allows(&test.case));
    tests.sort_by_key(|test| test.case.run_limit);
    tests
}

fn squares(most_k: u64) -> Vec<Test> {
    let family = |family, k| cases::from_recipe(Recipe::new(family, LARGEST_SIDE, LARGEST_SIDE), k);
    let scattered = |density, k| {
        cases::from_recipe(
            Recipe::new(Family::Random, LARGEST_SIDE, LARGEST_SIDE).with_density(density),
            k,
        )
    };
    let last = LARGEST_SIDE - 1;
    let drawn = |is_open: &dyn Fn(Cell) -> bool, k, goal| {
        Case::new(
            cases::grid(LARGEST_SIDE, LARGEST_SIDE, is_open),
            cases::run_limit(k),
            Cell::new(0, 0),
            goal,
        )
    };
    let far_corner = Cell::new(last, last);
    let on_last_lines = |cell: Cell| cell.row == last || cell.col == last;
    let on_border = |cell: Cell| on_last_lines(cell) || cell.row == 0 || cell.col == 0;
    // Three walls along the bottom, with gaps at alternate ends.
    let switchbacks = |cell: Cell| match last - cell.row {
        1 | 5 => cell.col == 0,
        3 => cell.col == last,
        _ => true,
    };
    vec![
        Test::new(
            "snake",
            "Half a million moves: catches a 16-bit distance, a small infinity and deep recursion.",
            family(Family::Snake, 1),
        ),
        Test::new(
            "open",
            "Every cell is queued and the goal is the last: catches arrays that are too small.",
            open_floor(LARGEST_SIDE),
        ),
        Test::new(
            "border",
            "The route hugs the last row and column: catches arrays one too small.",
            upside_down(&drawn(&|cell| on_border(cell) && cell != Cell::new(0, 1), 2, far_corner)),
        ),
        Test::new(
            "scattered",
            "30% walls, from the last cell to the first: catches slips that need a long route.",
            reversed(&scattered(0.3, 3)),
        ),
        Test::new("maze", "A maze: catches deep recursion.", family(Family::Maze, 4)),
        Test::new(
            "rooms",
            "Rooms and doors: catches a search that improves the same cell many times.",
            family(Family::Rooms, 9),
        ),
        Test::new(
            "sparse",
            "1% walls and long moves: catches slips that need a large k.",
            scattered(0.01, 150),
        ),
        Test::new(
            "spiral",
            "A spiral of long corridors: catches rays that scan a corridor again.",
            family(Family::Spiral, 600),
        ),
        Test::new(
            "sealed-goal",
            "rescans: an open grid and the largest k, with the goal walled in.",
            sealed_floor(LARGEST_SIDE, most_k),
        ),
        Test::new(
            "sealed-start",
            "rescans, in a search that begins at the goal.",
            reversed(&upside_down(&sealed_floor(LARGEST_SIDE, most_k))),
        ),
        Test::new(
            "divided",
            "rescans, in a search from both ends: a diagonal wall parts them.",
            drawn(&|cell| cell.row + cell.col != last, most_k, far_corner),
        ),
        Test::new(
            "last-corner",
            "rescans, in a program that first rules out -1: the goal is reached last.",
            drawn(&switchbacks, most_k, far_corner),
        ),
    ]
}

/// Shapes that only a limit on the number of cells allows.
fn strips(most_k: u64) -> Vec<Test> {
    let strip = |family, rows: usize, k| {
        cases::from_recipe(
            Recipe::new(family, rows, LARGEST_SIDE * LARGEST_SIDE / rows).with_density(0.1),
            k,
        )
    };
    vec![
        Test::new(
            "longest-row",
            "999,999 moves along one row: catches fixed square arrays and a small infinity.",
            strip(Family::Open, 1, 1),
        ),
        Test::new(
            "longest-column",
            "One column of a million cells: catches 16-bit coordinates and costly rows.",
            reversed(&strip(Family::Open, LARGEST_SIDE * LARGEST_SIDE, 70_000)),
        ),
        Test::new(
            "wide",
            "100 rows of 10,000 cells: catches a cell packed into a number with too small a base.",
            strip(Family::Random, 100, 5),
        ),
        Test::new(
            "sealed-strip",
            "rescans: two rows of 500,000 cells and the largest k, with the goal walled in.",
            strip(Family::Sealed, 2, most_k),
        ),
    ]
}
