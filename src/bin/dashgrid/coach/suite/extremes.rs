//! Cases at the limits of the constraints.

use dashgrid::Cell;
use dashgrid::generate::{Family, Recipe};

use super::shapes::{
    LARGEST_SIDE, corner_to_corner, open_floor, sealed_floor, staircase, switchback_floor, zigzag,
};
use super::{Test, fitted};
use crate::coach::cases::{self, from_rows, reversed, transposed, upside_down};
use crate::coach::problem::{Problem, Quantity};

/// Cases of ten thousand cells at most, with some quantity at its limit.
pub(crate) fn edges(problem: Problem) -> Vec<Test> {
    let most_k = *problem.range(Quantity::RunLimit).end();
    let row = |k| cases::from_recipe(Recipe::new(Family::Open, 1, LARGEST_SIDE), k);
    let tests = [
        Test::new("two-cells", from_rows("..", 1, [1, 2, 1, 1]))
            .about("The smallest grid with a move."),
        Test::new("largest-k", from_rows("..# ... #..", most_k, [1, 1, 3, 3]))
            .about("k is far longer than the grid: catches rays that run off the edge."),
        Test::new("no-wrapping", from_rows("##. .##", 3, [1, 3, 2, 1]))
            .about("The end of a row is not next to the start of the following one."),
        Test::new("long-row", row(1)).about("One row, a cell at a time: catches short rows."),
        Test::new("long-column", reversed(&transposed(&row(7))))
            .about("One column, upwards: catches rows and columns mixed up."),
        Test::new("long-move", row(999))
            .about("One move of 999 cells: catches a narrow run length."),
        Test::new("nearly-one-move", transposed(&row(998)))
            .about("999 cells with k = 998: catches a k that is rounded or ignored when large."),
        Test::new("many-turns", staircase(100, most_k)).about(
            "The largest k and thousands of moves: catches a cost that counts k for each move.",
        ),
        Test::new("many-routes", open_floor(20))
            .about("marks-on-pop: billions of best routes cross a small open grid."),
    ];
    fitted(tests, problem)
}

/// Cases with the cells of a square of this side, by rising k, so that those which only a slow
/// program fails come last. The purposes speak of [`LARGEST_SIDE`].
pub(crate) fn large(problem: Problem, side: usize) -> Vec<Test> {
    let most_k = *problem.range(Quantity::RunLimit).end();
    let mut tests = squares(side, most_k);
    tests.extend(strips(side * side, most_k));
    tests.retain(|test| problem.allows(&test.case));
    tests.sort_by_key(|test| test.case.run_limit);
    tests
}

fn squares(side: usize, most_k: u64) -> Vec<Test> {
    let family = |family, k| cases::from_recipe(Recipe::new(family, side, side), k);
    let scattered = |density, k| {
        cases::from_recipe(Recipe::new(Family::Random, side, side).with_density(density), k)
    };
    let last = side - 1;
    let on_border = |Cell { row, col }| row % last == 0 || col % last == 0;
    vec![
        Test::new("snake", family(Family::Snake, 1)).about(
            "Half a million moves: catches a 16-bit distance, a small infinity and deep recursion.",
        ),
        Test::new("open", open_floor(side)).about(
            "Every cell is queued and the goal is the last: catches arrays that are too small.",
        ),
        Test::new(
            "border",
            upside_down(&corner_to_corner(side, side, 2, |cell| {
                on_border(cell) && cell != Cell::new(0, 1)
            })),
        )
        .about("The route hugs the last row and column: catches arrays one too small."),
        Test::new("scattered", reversed(&scattered(0.3, 3))).about(
            "30% walls, from the last cell to the first: catches slips that need a long route.",
        ),
        Test::new("maze", family(Family::Maze, 4)).about("A maze: catches deep recursion."),
        Test::new("rooms", family(Family::Rooms, 9))
            .about("Rooms and doors: catches a search that improves the same cell many times."),
        Test::new("sparse", scattered(0.01, 150))
            .about("1% walls and long moves: catches slips that need a large k."),
        Test::new("spiral", family(Family::Spiral, 600))
            .about("A spiral of long corridors: catches rays that scan a corridor again."),
        Test::new("staircase", staircase(side, most_k))
            .about("The largest k and 665,000 moves: catches moves × k in too narrow a number."),
        Test::new("sealed-goal", sealed_floor(side, most_k))
            .about("rescans: an open grid and the largest k, with the goal walled in."),
        Test::new("sealed-start", reversed(&upside_down(&sealed_floor(side, most_k))))
            .about("rescans, in a search that begins at the goal."),
        Test::new(
            "divided",
            corner_to_corner(side, side, most_k, |cell| cell.row + cell.col != last),
        )
        .about("rescans, in a search from both ends: a diagonal wall parts them."),
        Test::new("last-corner", switchback_floor(side, most_k))
            .about("rescans, in a program that first rules out -1: the goal is reached last."),
    ]
}

/// Shapes that only a limit on the number of cells allows.
fn strips(cells: usize, most_k: u64) -> Vec<Test> {
    let strip = |family, rows: usize, k| {
        cases::from_recipe(Recipe::new(family, rows, cells / rows).with_density(0.1), k)
    };
    vec![
        Test::new("longest-row", strip(Family::Open, 1, 1)).about(
            "999,999 moves along one row: catches fixed square arrays and a small infinity.",
        ),
        Test::new("longest-column", reversed(&strip(Family::Open, cells, 70_000)))
            .about("One column of a million cells: catches 16-bit coordinates and costly rows."),
        Test::new("wide", strip(Family::Random, 100, 5)).about(
            "100 rows of 10,000 cells: catches a cell packed into a number with too small a base.",
        ),
        Test::new("longest-move", strip(Family::Open, 1, most_k))
            .about("One move of 999,999 cells: catches a side × k that overflows."),
        Test::new("zigzag", zigzag(cells / 2, most_k))
            .about("Two rows, the largest k and 500,000 moves: catches moves × k in 32 bits."),
        Test::new("sealed-strip", strip(Family::Sealed, 2, most_k)).about(
            "rescans: two rows of 500,000 cells and the largest k, with the goal walled in.",
        ),
    ]
}
