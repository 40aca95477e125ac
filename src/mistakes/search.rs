//! The one search behind every model, right or with a fault.

use std::collections::VecDeque;

use super::fault::{Fault, Flood, Recall};
use super::run::{Effort, MOST_CELLS, ModelError, Ray, Stop, UNREACHED};
use crate::format::Case;
use crate::{Cell, Direction, Grid};

/// About a tenth of a second, and four times what the right search takes on the largest grid.
const MOST_STEPS: u64 = 1 << 24;

pub(super) struct Search<'a> {
    grid: &'a Grid,
    k: u64,
    /// The cells in the longest move that this search makes.
    reach: usize,
    fault: Option<Fault>,
    order: [Direction; 4],
    /// The loop over lengths is outside the loop over directions.
    lengths_first: bool,
    /// The cells to expand, each with the moves that it was found at.
    waiting: VecDeque<(Cell, u32)>,
    layers: Vec<u32>,
    /// What a depth-first search would print for each cell, if that were the goal. It returns on
    /// meeting the goal, though it may improve the cell's layer later.
    first_met: Vec<u32>,
    flags: Vec<u8>,
    efforts: Vec<Effort>,
    steps: u64,
    /// A trace shows every wasted step. A run only counts them, since they come to billions.
    is_traced: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        case: &'a Case,
        origin: Cell,
        fault: Option<Fault>,
        order: [Direction; 4],
        lengths_first: bool,
    ) -> Self {
        let (grid, k) = (&case.grid, case.run_limit.get());
        let cells = grid.rows() * grid.cols();
        let mut search = Self {
            grid,
            k,
            // No ray runs this far, and a greater length might not fit in a `usize`.
            reach: fault.map_or(k, |fault| fault.reach(k)).min(MOST_CELLS as u64) as usize,
            fault,
            order,
            lengths_first,
            waiting: VecDeque::new(),
            layers: vec![UNREACHED; cells],
            first_met: vec![UNREACHED; cells],
            flags: vec![0; cells],
            efforts: vec![Effort::default(); cells],
            steps: 0,
            is_traced: false,
        };
        if grid.is_open(origin) {
            search.queue(origin, 0);
        }
        search
    }

    /// Each cell's layer and effort, in reading order.
    pub(super) fn run(mut self) -> Result<(Vec<u32>, Vec<Effort>), ModelError> {
        use Fault::{IgnoresK, IgnoresKButPrunes, NeverPrunes, PrunesAtLowerLayers};
        let overscans = self.fault.take_if(|fault| {
            matches!(fault, NeverPrunes | PrunesAtLowerLayers | IgnoresK | IgnoresKButPrunes)
        });
        while let Some((from, layer)) = self.next_cell() {
            self.expand(from, layer)?;
        }
        if let Some(fault) = overscans {
            self.count_scans(fault);
        }
        Ok((self.first_met, self.efforts))
    }

    pub(super) fn trace(mut self, most: usize) -> Result<Vec<Ray>, ModelError> {
        self.is_traced = true;
        let mut all = Vec::new();
        while all.len() < most
            && let Some((from, layer)) = self.next_cell()
        {
            let older = self.waiting.len();
            let lengths = self.expand(from, layer)?;
            let rays = self.order.into_iter().zip(lengths);
            all.extend(rays.map(|(way, length)| self.describe((from, layer), way, length, older)));
        }
        all.truncate(most);
        Ok(all)
    }

    /// Casts the rays of one cell, and gives their lengths.
    #[inline(always)]
    fn expand(&mut self, from: Cell, layer: u32) -> Result<[usize; 4], ModelError> {
        let (older, mut lengths) = (self.waiting.len(), [0; 4]);
        if self.lengths_first {
            for length in 1.. {
                for (way, so_far) in self.order.into_iter().zip(&mut lengths) {
                    if *so_far + 1 == length && self.reaches((from, layer), way, length) {
                        *so_far = length;
                    }
                }
                if !lengths.contains(&length) {
                    break;
                }
            }
        } else {
            for (way, length) in self.order.into_iter().zip(&mut lengths) {
                while self.reaches((from, layer), way, *length + 1) {
                    *length += 1;
                }
            }
        }
        if self.recurses() {
            // The stack is only ever pushed and popped at its back, so this moves nothing.
            self.waiting.make_contiguous()[older..].reverse();
        }
        if self.steps > MOST_STEPS { Err(ModelError::TooSlow) } else { Ok(lengths) }
    }

    #[inline(always)]
    fn next_cell(&mut self) -> Option<(Cell, u32)> {
        loop {
            let (cell, moves) = match self.fault {
                Some(Fault::DepthFirst(_)) => self.waiting.pop_back()?,
                _ => self.waiting.pop_front()?,
            };
            let at = self.index(cell);
            if self.recurses() {
                if !self.is_news(at, moves) {
                    continue;
                }
                self.layers[at] = moves;
            }
            self.meet(at);
            return Some((cell, self.layers[at]));
        }
    }

    /// Looks at the next cell of a ray, and says whether the ray gets there.
    #[inline(always)]
    fn reaches(&mut self, (origin, layer): (Cell, u32), way: Direction, length: usize) -> bool {
        let (grid, fault) = (self.grid, self.fault);
        if length > self.longest_ray() {
            return false;
        }
        let (cell, from) = (origin.wrapping_step(way, length), self.index(origin));
        if !grid.contains(cell) {
            let idle_steps = self.idle_steps(length - 1);
            add(&mut self.efforts[from].idle_steps, idle_steps);
            return false;
        }
        let (at, is_open) = (self.index(cell), grid.is_open(cell));
        let ends = match fault {
            _ if !is_open => !matches!(fault, Some(Fault::JumpsWalls | Fault::LeapsK)),
            Some(Fault::FlagsDirections(recall)) => self.flag(at, way.octant(), recall),
            Some(Fault::FlagsAxes(recall)) => self.flag(at, way.octant() % 4, recall),
            _ => Fault::prunes(fault, self.layers[at], layer),
        };
        if ends {
            return false;
        }
        self.steps += 1;

        let may_land = match fault {
            Some(Fault::RunsAllK | Fault::LeapsK) => length == self.reach,
            Some(Fault::SlidesK) => {
                length == self.reach || !grid.is_open(cell.wrapping_step(way, 1))
            }
            _ => length <= self.reach,
        };
        let queues_again = fault == Some(Fault::QueuesAgain);
        let mut copies = 1;
        if queues_again && !self.is_traced {
            // This ray stands for those of every copy of its cell.
            copies = self.efforts[from].queueings;
            let uncounted = copies - u64::from(self.layers[at] == UNREACHED);
            add(&mut self.efforts[at].queueings, uncounted);
        }
        add(&mut self.efforts[at].scans, copies);
        if is_open && may_land && (self.is_news(at, layer + 1) || queues_again && self.is_traced) {
            self.queue(cell, layer + 1);
        }
        true
    }

    fn longest_ray(&self) -> usize {
        let ignores_k = matches!(self.fault, Some(Fault::IgnoresK | Fault::IgnoresKButPrunes));
        if ignores_k { usize::MAX } else { self.reach }
    }

    /// Those of a ray that leaves the grid after so many cells.
    fn idle_steps(&self, length: usize) -> u64 {
        if self.fault == Some(Fault::Idles) { self.k - length as u64 } else { 0 }
    }

    #[inline(always)]
    fn queue(&mut self, cell: Cell, moves: u32) {
        let at = self.index(cell);
        self.waiting.push_back((cell, moves));
        add(&mut self.efforts[at].queueings, 1);
        if !self.recurses() {
            self.layers[at] = moves;
        }
        if self.fault == Some(Fault::DepthFirst(Flood::ImprovingStack)) {
            self.meet(at);
        }
    }

    fn meet(&mut self, at: usize) {
        if self.first_met[at] == UNREACHED {
            self.first_met[at] = self.layers[at];
        }
    }

    /// A recursion is a stack whose cells are marked as they leave it, and pushed in reverse.
    fn recurses(&self) -> bool {
        matches!(self.fault, Some(Fault::DepthFirst(Flood::Recursion | Flood::ImprovingRecursion)))
    }

    fn is_news(&self, at: usize, moves: u32) -> bool {
        match self.fault {
            Some(Fault::DepthFirst(Flood::Recursion | Flood::Stack)) => {
                self.layers[at] == UNREACHED
            }
            _ => moves < self.layers[at],
        }
    }

    /// Notes a ray's entry into a cell, and says whether the cell had that flag already.
    fn flag(&mut self, at: usize, kind: usize, recall: Recall) -> bool {
        let (before, flag) = (self.flags[at], 1 << kind);
        self.flags[at] = match recall {
            Recall::Every => before | flag,
            Recall::First if self.layers[at] != UNREACHED => before,
            Recall::First | Recall::Last => flag,
        };
        before & flag != 0
    }

    /// A ray that has just been cast, and where it departs from the rules. So many `older` cells
    /// were waiting before.
    fn describe(
        &self,
        (from, layer): (Cell, u32),
        direction: Direction,
        length: usize,
        older: usize,
    ) -> Ray {
        let mut queued = Vec::from_iter(self.waiting.range(older..).map(|&(cell, _)| cell));
        queued.retain(|&cell| from.direction_to(cell) == direction);
        if self.recurses() {
            queued.reverse();
        }
        let cells = (1..=self.k.min(MOST_CELLS as u64) as usize)
            .map(|length| from.wrapping_step(direction, length))
            .take_while(|&cell| self.grid.is_open(cell));
        let longest_move = cells.clone().count();
        let layer_of = |&cell: &Cell| self.layers[self.index(cell)];
        let right = cells.take_while(|cell| !self.recurses() && layer_of(cell) > layer);
        let missed = right.filter(|cell| layer_of(cell) == UNREACHED).collect();
        let strays =
            queued.iter().copied().filter(|at| at.manhattan(from) > longest_move).collect();
        let stop = match from.wrapping_step(direction, length + 1) {
            _ if length == self.longest_ray() => Stop::Limit,
            next if self.grid.is_open(next) => Stop::Visited(next),
            next if self.grid.contains(next) => Stop::Wall(next),
            _ => Stop::Edge { idle_steps: self.idle_steps(length) },
        };
        Ray { from, layer, direction, length, stop, queued, missed, strays }
    }

    /// Works out from the right layers, in linear time, how often `fault` would scan each cell.
    fn count_scans(&mut self, fault: Fault) {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let heeds_k = matches!(fault, Fault::NeverPrunes | Fault::PrunesAtLowerLayers);
        let reach = if heeds_k { self.reach } else { usize::MAX };
        let across = (0..rows).map(|row| (row * cols..(row + 1) * cols).step_by(1));
        let down = (0..cols).map(|col| (col..rows * cols).step_by(cols));
        self.efforts.iter_mut().for_each(|effort| effort.scans = 0);
        for line in across.chain(down) {
            let mut line: Vec<usize> = line.collect();
            for _ in 0..2 {
                // Rays run towards the line's head. A cell that one passes stops no later ray,
                // which would have ended at the first one's origin.
                let mut stoppers: Vec<usize> = Vec::new();
                let mut changes = vec![0_i64; line.len()];
                for (place, &at) in line.iter().enumerate() {
                    let origin = self.layers[at];
                    if origin != UNREACHED {
                        let is_passed = |&mut behind: &mut usize| {
                            let layer = self.layers[line[behind]];
                            layer != UNREACHED && !Fault::prunes(Some(fault), layer, origin)
                        };
                        while stoppers.pop_if(is_passed).is_some() {}
                        let room = place - stoppers.last().map_or(0, |behind| behind + 1);
                        changes[place - room.min(reach)] += 1;
                        changes[place] -= 1;
                    }
                    stoppers.push(place);
                }
                let mut rays = 0;
                for (&at, change) in line.iter().zip(changes) {
                    rays += change;
                    self.efforts[at].scans += rays as u64;
                }
                line.reverse();
            }
        }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.grid.cols() + cell.col
    }
}

fn add(count: &mut u64, more: u64) {
    *count = count.saturating_add(more);
}
