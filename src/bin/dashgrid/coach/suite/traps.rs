//! Small cases, each aimed at one known mistake.

use super::Test;
use crate::coach::cases::{from_rows, reversed};

pub(crate) fn all() -> Vec<Test> {
    let crossing = from_rows("...#. #.... .....", 2, [3, 5, 1, 1]);
    let overtaking = from_rows("...#. #....", 2, [1, 1, 1, 5]);
    let (floor, wall) = (".".repeat(69), "#".repeat(67));
    let far_crossing = from_rows(&format!("{floor}# .{wall}.# {floor}."), 69, [1, 1, 3, 70]);
    vec![
        Test::new("one-cell", from_rows(".", 1, [1, 1, 1, 1]))
            .about("start-is-goal: the answer is 0, and no move is possible."),
        Test::new("already-there", from_rows("... ...", 2, [2, 2, 2, 2]))
            .about("start-is-goal: the answer is 0, not a move out and a move back."),
        Test::new("short-move", from_rows("...", 2, [1, 1, 1, 2]))
            .about("exactly-k: the move ends before k cells, with no wall to stop it."),
        Test::new("full-move", from_rows("...", 2, [1, 1, 1, 3]))
            .about("k-off-by-one: one move of exactly k cells."),
        Test::new("one-cell-too-far", from_rows("...", 1, [1, 1, 1, 3]))
            .about("k-off-by-one: k + 1 cells take two moves."),
        Test::new("wall-between", from_rows(".#.", 2, [1, 1, 1, 3]))
            .about("jumps-walls: the goal is within k cells, but behind a wall."),
        Test::new("corner", from_rows(".. ..", 2, [1, 1, 2, 2]))
            .about("steps-over-k: a move cannot bend, so two steps round a corner are two moves."),
        Test::new("row-first", from_rows(".#. ... ...", 1, [1, 1, 1, 3]))
            .about("swapped-coordinates: read as column and row, the goal is another open cell."),
        Test::new("crossing", crossing.clone()).about(
            "stops-at-visited: a ray must cross the layer being built, in any order of directions.",
        ),
        Test::new("crossing-reversed", reversed(&crossing))
            .about("stops-at-visited, in a search that begins at the goal."),
        Test::new("overtaking", overtaking.clone())
            .about("direction-flags: a ray must overtake an earlier one that had less reach left."),
        Test::new("overtaking-reversed", reversed(&overtaking))
            .about("direction-flags, in a search that begins at the goal."),
        Test::new("crossing-far", far_crossing)
            .about("A ray must cross the layer being built after more cells than a word has bits."),
    ]
}
