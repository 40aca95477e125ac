//! Codeforces 877D and Baekjoon 16930 in O(nm). Paste this file into the judge.

use std::collections::VecDeque;
use std::io::Read;

const UNSEEN: u32 = u32::MAX;
/// One step in each direction. Adding `BACK` with wrapping subtracts 1, and 0 - 1 is off the grid.
const STEPS: [(usize, usize); 4] = [(0, 1), (1, 0), (0, BACK), (BACK, 0)];
const BACK: usize = usize::MAX;

type Cell = (usize, usize);

fn fewest_moves(grid: &[&[u8]], k: usize, start: Cell, goal: Cell) -> Option<u32> {
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut moves = vec![vec![UNSEEN; cols]; rows];
    let mut queue = VecDeque::new();
    moves[start.0][start.1] = 0;
    queue.push_back(start);

    while let Some(from) = queue.pop_front() {
        let layer = moves[from.0][from.1];
        if from == goal {
            return Some(layer);
        }
        for &(down, right) in &STEPS {
            let (mut row, mut col) = from;
            for _ in 0..k {
                row = row.wrapping_add(down);
                col = col.wrapping_add(right);
                if row >= rows || col >= cols || grid[row][col] == b'#' {
                    break;
                }
                // A cell of this layer or an earlier one casts its own ray, at least as far.
                // A cell of the next layer does not yet, so the ray must pass over it.
                if moves[row][col] <= layer {
                    break;
                }
                if moves[row][col] == UNSEEN {
                    moves[row][col] = layer + 1;
                    queue.push_back((row, col));
                }
            }
        }
    }
    None
}

/// Visible to the test that includes this file.
pub(crate) fn answer(input: &str) -> i64 {
    let words: Vec<&str> = input.split_whitespace().collect();
    let number = |at: usize| words[at].parse::<usize>().expect("a number");
    let cell = |at: usize| (number(at) - 1, number(at + 1) - 1);
    let (rows, k) = (number(0), number(2));
    let grid: Vec<&[u8]> = words[3..3 + rows].iter().map(|row| row.as_bytes()).collect();
    fewest_moves(&grid, k, cell(3 + rows), cell(5 + rows)).map_or(-1, i64::from)
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("text on standard input");
    println!("{}", answer(&input));
}
