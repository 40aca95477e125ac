//! Single steps in four directions: the nodes are the *forks*, where the way down or up divides.
//!
//! ```text
//! . . F . . . F . .    This run leads to three below it. A fork is the last cell above
//! . . . # # . . # .    each of those but the rightmost.
//! ```
//!
//! From any cell one *walk* goes down and one up. It keeps its column until a wall pushes it aside,
//! and passes to the right of a wall that divides the way. Given the runs that a route crosses, no
//! route is shorter than the one that moves sideways as late as it can. So some shortest route
//! follows a walk, and can leave it only past the nearest fork to the left or right. Walls that
//! merely slant make no nodes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter, part};
use crate::many::runs::{Axis, Runs, Span};
use crate::{Cell, Grid};

const DOWN: usize = 0;
const UP: usize = 1;
/// The least width of a room, as seen from a door.
const ROOM: u32 = 6;

pub(crate) struct Forks {
    runs: Runs,
    /// By run, and one more for the ends.
    before: Vec<Before>,
    /// Down and up, from each run to the next run with a fork, or to a dead end.
    hops: [Vec<Hop>; 2],
    /// By node, in reading order.
    fork_cols: Vec<u32>,
    fork_runs: Vec<u32>,
}

/// What the runs before one have.
#[derive(Clone, Copy, Default)]
struct Before {
    hops: [u32; 2],
    forks: u32,
}

impl Forks {
    pub(crate) fn new(grid: &Grid, meter: &mut Meter) -> Result<Self, Halt> {
        let runs = Runs::new(grid, Axis::Rows, meter)?;
        let (spans, count) = (&runs.spans, runs.spans.len());
        // Fewer than two pairs of runs touch for each run.
        meter.claim::<(Before, [[Hop; 2]; 2])>(count)?;
        let (mut before, mut hops) = (vec![Before::default(); count + 1], [vec![], vec![]]);
        runs.for_each_touching(false, meter, |upper, lower| {
            for (way, from, to) in [(DOWN, upper, lower), (UP, lower, upper)] {
                before[from + 1].hops[way] += 1;
                hops[way].push(Hop::onto(to, spans[to]));
            }
        })?;
        hops.iter_mut().for_each(Vec::shrink_to_fit);

        let mut forks = Self { runs, before, hops, fork_cols: vec![], fork_runs: vec![] };
        forks.find_forks(meter)?;
        // Each hop is joined to one that is already whole.
        let pairs = forks.hops[DOWN].len();
        meter.begin(0.02, 0)?;
        for nth in 0..pairs {
            forks.lengthen(DOWN, pairs - 1 - nth);
            forks.lengthen(UP, nth);
            meter.count(20, part(nth + 1, pairs))?;
        }
        Ok(forks)
    }

    /// Also turns the counts of hops into running totals.
    fn find_forks(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.begin(0.02, 0)?;
        let (mut cols, count) = (Vec::new(), self.runs.spans.len());
        for run in 0..count {
            for way in [DOWN, UP] {
                self.before[run + 1].hops[way] += self.before[run].hops[way];
                cols.extend(self.exits(run, way).iter().rev().skip(1).map(|hop| hop.gate.last));
            }
            if self.is_door(run) {
                cols.push(self.runs.spans[run].first);
            }
            cols.sort_unstable();
            cols.dedup();
            self.fork_cols.append(&mut cols);
            self.fork_runs.resize(self.fork_cols.len(), run as u32);
            self.before[run + 1].forks = self.fork_cols.len() as u32;
            meter.count(20, part(run + 1, count))?;
        }
        Ok(())
    }

    /// Whether a run is one cell between two rooms. It counts as a fork, so that walks end there and
    /// do not gather the forks of every room beyond.
    fn is_door(&self, run: usize) -> bool {
        let width = |run: usize| self.runs.spans[run].last - self.runs.spans[run].first + 1;
        let is_room = |way| self.exits(run, way).iter().any(|hop| width(hop.next as usize) >= ROOM);
        width(run) == 1 && is_room(DOWN) && is_room(UP)
    }

    fn lengthen(&mut self, way: usize, place: usize) {
        let hop = self.hops[way][place];
        if let Some(&rest) = self.only_way_on(hop.next as usize, way) {
            self.hops[way][place] = hop.then(rest);
        }
    }

    /// The hop from a run that has no fork.
    #[inline]
    fn only_way_on(&self, run: usize, way: usize) -> Option<&Hop> {
        self.exits(run, way).first().filter(|_| self.forks(run).1.is_empty())
    }

    #[inline(always)]
    fn exits(&self, run: usize, way: usize) -> &[Hop] {
        &self.hops[way]
            [self.before[run].hops[way] as usize..self.before[run + 1].hops[way] as usize]
    }

    /// The hop that a walk takes from a cell.
    #[inline(always)]
    fn exit(&self, run: usize, way: usize, col: u32) -> Option<&Hop> {
        let exits = self.exits(run, way);
        let spans = &self.runs.spans[exits.first()?.next as usize..][..exits.len() - 1];
        Some(&exits[count_before(spans, |span| span.last < col)])
    }

    /// A run's first node, and the columns of all its nodes.
    #[inline(always)]
    fn forks(&self, run: usize) -> (usize, &[u32]) {
        let first = self.before[run].forks as usize;
        (first, &self.fork_cols[first..self.before[run + 1].forks as usize])
    }

    /// Visits the nearest forks to each side, and breaks if the walk stands on one.
    #[inline(always)]
    fn look(&self, walk: &mut Walk, visit: &mut impl FnMut(usize, u64)) -> ControlFlow<()> {
        let (first, cols) = self.forks(walk.run);
        let next = count_before(cols, |&col| col < walk.col);
        if cols.get(next) == Some(&walk.col) {
            visit(first + next, walk.steps.into());
            return Break(());
        }
        self.look_aside(walk, next.wrapping_sub(1), next, visit);
        Continue(())
    }

    /// Visits two forks, given by their places in the run, if they exist and need it.
    #[inline(always)]
    fn look_aside(
        &self,
        walk: &mut Walk,
        left: usize,
        right: usize,
        visit: &mut impl FnMut(usize, u64),
    ) {
        let (first, cols) = self.forks(walk.run);
        if let Some(&col) = cols.get(left)
            && walk.col - col < walk.left
        {
            walk.left = walk.col - col;
            visit(first + left, (walk.steps + walk.left).into());
        }
        if let Some(&col) = cols.get(right)
            && col - walk.col < walk.right
        {
            walk.right = col - walk.col;
            visit(first + right, (walk.steps + walk.right).into());
        }
    }

    #[inline(always)]
    fn follow<'a>(
        &'a self,
        mut walk: Walk,
        mut hop: &'a Hop,
        way: usize,
        visit: &mut impl FnMut(usize, u64),
    ) {
        while walk.take(hop).is_continue()
            && self.look(&mut walk, visit).is_continue()
            && let Some(next) = self.exit(walk.run, way, walk.col)
        {
            hop = next;
        }
    }

    /// The steps of the walk down from one cell and along the run of the other, if it gets there.
    fn direct(&self, from: Cell, to: Cell) -> Option<u32> {
        let (mut walk, goal) = (Walk::new(self.runs.of(from), from.col as u32), self.runs.of(to));
        let beyond_goal = self.only_way_on(goal, DOWN).map(|hop| hop.target);
        while walk.run < goal {
            self.look(&mut walk, &mut |_, _| {}).continue_value()?;
            let hop = self.exit(walk.run, DOWN, walk.col)?;
            if Some(hop.target) != beyond_goal {
                walk.take(hop).continue_value()?;
                continue;
            }
            // The hop may pass over the goal, so it is made a row at a time.
            let mut next = hop.next as usize;
            loop {
                let col = clamp(walk.col, self.runs.spans[next]);
                (walk.run, walk.steps, walk.col) =
                    (next, walk.steps + 1 + col.abs_diff(walk.col), col);
                if next >= goal {
                    break;
                }
                next = self.exits(next, DOWN)[0].next as usize;
            }
        }
        (walk.run == goal).then(|| walk.steps + walk.col.abs_diff(to.col as u32))
    }
}

impl Network for Forks {
    type Distance = u32;

    fn node_count(&self) -> usize {
        self.fork_cols.len()
    }

    /// A route from a fork can take the exit on either side of it without passing another.
    fn edges(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        let mut walk = Walk::new(self.fork_runs[node] as usize, self.fork_cols[node]);
        let place = node - self.forks(walk.run).0;
        self.look_aside(&mut walk, place.wrapping_sub(1), place + 1, &mut visit);
        for way in [DOWN, UP] {
            let [here, beside] = [0, 1].map(|right| self.exit(walk.run, way, walk.col + right));
            let beside = beside.filter(|beside| here.is_some_and(|here| here.next != beside.next));
            here.into_iter().chain(beside).for_each(|hop| self.follow(walk, hop, way, &mut visit));
        }
    }

    #[inline]
    fn entrances(&self, cell: Cell, mut visit: impl FnMut(usize, u64)) {
        let mut walk = Walk::new(self.runs.of(cell), cell.col as u32);
        if self.look(&mut walk, &mut visit).is_continue() {
            for way in [DOWN, UP] {
                if let Some(hop) = self.exit(walk.run, way, walk.col) {
                    self.follow(walk, hop, way, &mut visit);
                }
            }
        }
    }

    #[inline]
    fn cost(&self, [a, b]: [Cell; 2], by_graph: impl FnOnce() -> Option<u64>) -> Option<Cost> {
        let steps = match self.direct(a.min(b), a.max(b)).map(u64::from) {
            Some(steps) if steps == a.manhattan(b) as u64 => steps,
            direct => direct.into_iter().chain(by_graph()).min()?,
        };
        Some(Cost::STRAIGHT.times(steps))
    }

    fn memory(&self) -> usize {
        let lists = size_of_val(&self.hops[DOWN][..]) + size_of_val(&self.fork_cols[..]);
        self.runs.memory() + size_of_val(&self.before[..]) + 2 * lists
    }
}

/// As `partition_point`. Most runs have one fork, and that case needs no loop.
#[inline(always)]
fn count_before<T>(sorted: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    match sorted {
        [] => 0,
        [only] => usize::from(is_before(only)),
        _ => sorted.partition_point(is_before),
    }
}

/// The way from one run, over any number of rows, to another.
///
/// Each row clamps the column to its run, and clamps in a row come to one clamp and one shift.
#[derive(Clone, Copy, Debug)]
struct Hop {
    /// The run on the next row.
    next: u32,
    target: u32,
    /// The columns that get through with no needless step. Others first move to the nearest.
    gate: Span,
    /// The columns that all then move to the right.
    shift: i32,
    steps: u32,
}

impl Hop {
    /// One row on, to the run `next`.
    fn onto(next: usize, gate: Span) -> Self {
        Self { next: next as u32, target: next as u32, gate, shift: 0, steps: 1 }
    }

    /// A hop of one row, and then `rest`.
    fn then(self, rest: Self) -> Self {
        let gate = Span {
            first: clamp(rest.gate.first, self.gate),
            last: clamp(rest.gate.last, self.gate),
        };
        // It is 0 unless the two gates lie apart.
        let gap = clamp(gate.first, rest.gate) as i32 - gate.first as i32;
        let steps = 1 + gap.unsigned_abs() + rest.steps;
        Self { next: self.next, target: rest.target, gate, shift: gap + rest.shift, steps }
    }

    /// The column where a walk from `col` lands, and its steps.
    #[inline(always)]
    fn land(&self, col: u32) -> (u32, u32) {
        let through = clamp(col, self.gate);
        (through.wrapping_add_signed(self.shift), col.abs_diff(through) + self.steps)
    }
}

#[inline(always)]
fn clamp(col: u32, span: Span) -> u32 {
    col.max(span.first).min(span.last)
}

/// Further than any column.
const NOTHING_SEEN: u32 = 1 << 30;

/// A walk down the rows or up them, and the forks that it has seen.
#[derive(Clone, Copy)]
struct Walk {
    run: usize,
    col: u32,
    steps: u32,
    /// How far to the left and to the right there is a cell of this run that a fork already seen
    /// reaches as soon as the walk does. The forks from there outwards need no visit.
    left: u32,
    right: u32,
}

impl Walk {
    #[inline]
    fn new(run: usize, col: u32) -> Self {
        Self { run, col, steps: 0, left: NOTHING_SEEN, right: NOTHING_SEEN }
    }

    /// Breaks if a fork already seen gets to the same cell as soon.
    #[inline(always)]
    fn take(&mut self, hop: &Hop) -> ControlFlow<()> {
        let Self { col, left, right, .. } = *self;
        let (landing, steps) = hop.land(col);
        // A cell beyond the gate has to step back towards the walk, and so falls behind.
        let left = match col.checked_sub(left) {
            Some(seen) if seen >= hop.gate.first => landing - hop.land(seen).0,
            _ => NOTHING_SEEN,
        };
        let right = if col + right <= hop.gate.last {
            hop.land(col + right).0 - landing
        } else {
            NOTHING_SEEN
        };
        *self =
            Self { run: hop.target as usize, col: landing, steps: self.steps + steps, left, right };
        if left.min(right) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
