//! The file that people paste into the judge.

#[path = "../../examples/submission.rs"]
#[allow(dead_code, reason = "its `main` only connects `answer` to the standard streams")]
mod program;

use dashgrid::generate::{Family, Recipe};

use super::checks::Map;
use crate::common::oracle;

#[test]
fn it_passes_the_samples_and_the_pitfalls() {
    for (input, answer) in [
        ("3 4 4\n....\n###.\n....\n1 1 3 1\n", 3),
        ("3 4 1\r\n....\r\n###.\r\n....\r\n1 1 3 1\r\n", 8),
        ("2 2 1\n.#\n#.\n1 1 2 2\n", -1),
        ("1 1 1\n.\n1 1 1 1\n", 0),
        ("3 5 2\n...#.\n#....\n.....\n3 5 1 1\n", 3),
        ("2 5 2\n...#.\n#....\n1 1 1 5\n", 4),
    ] {
        assert_eq!(program::answer(input), answer, "{input}");
    }
}

#[test]
fn it_matches_the_plain_search() {
    for seed in 0..3000 {
        let (rows, cols, k) = (1 + seed % 11, 1 + seed % 13, 1 + seed as u64 % 5);
        let recipe = Recipe::new(Family::Random, rows, cols).with_seed(seed as u64);
        let map = Map::from_grid(&recipe.generate().unwrap().grid);
        let open = map.open_spots();
        let ((r1, c1), (r2, c2)) = (open[seed % open.len()], open[seed / 7 % open.len()]);
        let ends = format!("{} {} {} {}", r1 + 1, c1 + 1, r2 + 1, c2 + 1);
        let input = format!("{rows} {cols} {k}\n{}{ends}\n", map.grid);
        let expected = oracle::moves(&map.open, k, &[(r1, c1)])[r2][c2].map_or(-1, i64::from);
        assert_eq!(program::answer(&input), expected, "{input}");
    }
}
