//! The pruned breadth-first search, on a flat array.

use dashgrid::{Cell, Grid};

use super::{Flat, UNSEEN};

pub struct Bfs {
    flat: Flat,
    /// Every cell that the last search reached, in order.
    queue: Vec<u32>,
    reached: usize,
}

impl Bfs {
    pub fn new(grid: &Grid) -> Self {
        let flat = Flat::new(grid);
        Self { queue: vec![0; flat.marks.len()], flat, reached: 0 }
    }

    pub fn fewest_moves(&mut self, start: Cell, goal: Cell, k: usize) -> Option<u32> {
        self.search(start, self.flat.index(goal), k);
        self.moves(goal)
    }

    /// Finds the moves to every cell, and counts the cells reached.
    pub fn field(&mut self, start: Cell, k: usize) -> usize {
        self.search(start, usize::MAX, k);
        self.reached
    }

    /// The moves to an open cell, as the last search found them.
    pub fn moves(&self, cell: Cell) -> Option<u32> {
        let mark = self.flat.marks[self.flat.index(cell)];
        (mark != UNSEEN).then(|| mark - 1)
    }

    fn search(&mut self, start: Cell, goal: usize, k: usize) {
        let (start, width) = (self.flat.index(start), self.flat.width as isize);
        let (marks, queue) = (&mut self.flat.marks[..], &mut self.queue[..]);
        queue[..self.reached].iter().for_each(|&at| marks[at as usize] = UNSEEN);
        marks[start] = 1;
        queue[0] = start as u32;
        let steps = [1, width, -1, -width];
        self.reached = match k {
            1 => spread(marks, queue, steps, goal, 1),
            _ => spread(marks, queue, steps, goal, k),
        };
    }
}

/// Inlined, so that k = 1 gets a copy without the innermost loop.
#[inline(always)]
fn spread(marks: &mut [u32], queue: &mut [u32], steps: [isize; 4], goal: usize, k: usize) -> usize {
    let (mut head, mut tail) = (0, 1);
    while head < tail && marks.get(goal).is_none_or(|&mark| mark == UNSEEN) {
        let from = queue[head] as usize;
        head += 1;
        let mark = marks[from];
        for step in steps {
            let mut at = from;
            for _ in 0..k {
                at = at.wrapping_add_signed(step);
                if marks[at] == UNSEEN {
                    marks[at] = mark + 1;
                    queue[tail] = at as u32;
                    tail += 1;
                } else if marks[at] <= mark {
                    break;
                }
            }
        }
    }
    tail
}
