//! Single steps in four directions: the nodes are the *forks*, where the way down or up divides.
//!
//! ```text
//! . . F . . . F . .    This span leads to three below it. A fork is the last cell above
//! . . . # # . . # .    each of those but the rightmost.
//! ```
//!
//! From any cell one *walk* goes down and one up. It keeps its column until a wall pushes it aside,
//! and passes to the right of a wall that divides the way. Given the spans that a route crosses, no
//! route is shorter than the one that moves sideways as late as it can. So some shortest route
//! follows a walk, and can leave it only past the nearest fork to the left or right. Walls that
//! merely slant make no nodes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Network;
use crate::cost::Cost;
use crate::many::meter::{Halt, Meter, part};
use crate::many::spans::{Axis, Extent, Spans};
use crate::{Cell, Grid};

const DOWN: usize = 0;
const UP: usize = 1;
/// The least width of a room, as seen from a door.
const ROOM: u32 = 6;

pub(crate) struct Forks {
    spans: Spans,
    /// By span, and one more for the ends.
    before: Vec<Before>,
    /// Down and up, from each span to the next span with a fork, or to a dead end.
    hops: [Vec<Hop>; 2],
    /// By node, in reading order.
    fork_cols: Vec<u32>,
    fork_spans: Vec<u32>,
}

/// What the spans before one have.
#[derive(Clone, Copy, Default)]
struct Before {
    hops: [u32; 2],
    forks: u32,
}

impl Forks {
    pub(crate) fn new(grid: &Grid, meter: &mut Meter) -> Result<Self, Halt> {
        let spans = Spans::new(grid, Axis::Rows, meter)?;
        let (extents, count) = (&spans.extents, spans.extents.len());
        // Fewer than two pairs of spans touch for each span.
        meter.claim::<(Before, [[Hop; 2]; 2])>(count)?;
        let (mut before, mut hops) = (vec![Before::default(); count + 1], [vec![], vec![]]);
        spans.for_each_touching(false, meter, |upper, lower| {
            for (way, from, to) in [(DOWN, upper, lower), (UP, lower, upper)] {
                before[from + 1].hops[way] += 1;
                hops[way].push(Hop::onto(to, extents[to]));
            }
        })?;
        hops.iter_mut().for_each(Vec::shrink_to_fit);

        let mut forks = Self { spans, before, hops, fork_cols: vec![], fork_spans: vec![] };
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
        let (mut cols, count) = (Vec::new(), self.spans.extents.len());
        for span in 0..count {
            for way in [DOWN, UP] {
                self.before[span + 1].hops[way] += self.before[span].hops[way];
                cols.extend(
                    self.hops_from(span, way).iter().rev().skip(1).map(|hop| hop.gate.last),
                );
            }
            if self.is_door(span) {
                cols.push(self.spans.extents[span].first);
            }
            cols.sort_unstable();
            cols.dedup();
            self.fork_cols.append(&mut cols);
            self.fork_spans.resize(self.fork_cols.len(), span as u32);
            self.before[span + 1].forks = self.fork_cols.len() as u32;
            meter.count(20, part(span + 1, count))?;
        }
        Ok(())
    }

    /// Whether a span is one cell between two rooms. It counts as a fork, so that walks end there and
    /// do not gather the forks of every room beyond.
    fn is_door(&self, span: usize) -> bool {
        let width =
            |span: usize| self.spans.extents[span].last - self.spans.extents[span].first + 1;
        let is_room =
            |way| self.hops_from(span, way).iter().any(|hop| width(hop.next as usize) >= ROOM);
        width(span) == 1 && is_room(DOWN) && is_room(UP)
    }

    fn lengthen(&mut self, way: usize, place: usize) {
        let hop = self.hops[way][place];
        if let Some(&rest) = self.only_way_on(hop.next as usize, way) {
            self.hops[way][place] = hop.then(rest);
        }
    }

    /// The hop from a span that has no fork.
    #[inline]
    fn only_way_on(&self, span: usize, way: usize) -> Option<&Hop> {
        self.hops_from(span, way).first().filter(|_| self.forks(span).1.is_empty())
    }

    #[inline(always)]
    fn hops_from(&self, span: usize, way: usize) -> &[Hop] {
        &self.hops[way]
            [self.before[span].hops[way] as usize..self.before[span + 1].hops[way] as usize]
    }

    /// The hop that a walk takes from a cell.
    #[inline(always)]
    fn hop_at(&self, span: usize, way: usize, col: u32) -> Option<&Hop> {
        let hops = self.hops_from(span, way);
        let extents = &self.spans.extents[hops.first()?.next as usize..][..hops.len() - 1];
        Some(&hops[count_before(extents, |extent| extent.last < col)])
    }

    /// A span's first node, and the columns of all its nodes.
    #[inline(always)]
    fn forks(&self, span: usize) -> (usize, &[u32]) {
        let first = self.before[span].forks as usize;
        (first, &self.fork_cols[first..self.before[span + 1].forks as usize])
    }

    /// Visits the nearest forks to each side, and breaks if the walk stands on one.
    #[inline(always)]
    fn look(&self, walk: &mut Walk, visit: &mut impl FnMut(usize, u64)) -> ControlFlow<()> {
        let (first, cols) = self.forks(walk.span);
        let next = count_before(cols, |&col| col < walk.col);
        if cols.get(next) == Some(&walk.col) {
            visit(first + next, walk.steps.into());
            return Break(());
        }
        self.look_aside(walk, next.wrapping_sub(1), next, visit);
        Continue(())
    }

    /// Visits two forks, given by their places in the span, if they exist and need it.
    #[inline(always)]
    fn look_aside(
        &self,
        walk: &mut Walk,
        left: usize,
        right: usize,
        visit: &mut impl FnMut(usize, u64),
    ) {
        let (first, cols) = self.forks(walk.span);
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
            && let Some(next) = self.hop_at(walk.span, way, walk.col)
        {
            hop = next;
        }
    }

    /// The steps of the walk down from one cell and along the span of the other, if it gets there.
    fn direct(&self, from: Cell, to: Cell) -> Option<u32> {
        let (mut walk, goal) = (Walk::new(self.spans.of(from), from.col as u32), self.spans.of(to));
        let beyond_goal = self.only_way_on(goal, DOWN).map(|hop| hop.target);
        while walk.span < goal {
            self.look(&mut walk, &mut |_, _| {}).continue_value()?;
            let hop = self.hop_at(walk.span, DOWN, walk.col)?;
            if Some(hop.target) != beyond_goal {
                walk.take(hop).continue_value()?;
                continue;
            }
            // The hop may pass over the goal, so it is made a row at a time.
            let mut next = hop.next as usize;
            loop {
                let col = clamp(walk.col, self.spans.extents[next]);
                (walk.span, walk.steps, walk.col) =
                    (next, walk.steps + 1 + col.abs_diff(walk.col), col);
                if next >= goal {
                    break;
                }
                next = self.hops_from(next, DOWN)[0].next as usize;
            }
        }
        (walk.span == goal).then(|| walk.steps + walk.col.abs_diff(to.col as u32))
    }
}

impl Network for Forks {
    type Distance = u32;

    fn node_count(&self) -> usize {
        self.fork_cols.len()
    }

    /// A route from a fork can take the exit on either side of it without passing another.
    fn edges(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        let mut walk = Walk::new(self.fork_spans[node] as usize, self.fork_cols[node]);
        let place = node - self.forks(walk.span).0;
        self.look_aside(&mut walk, place.wrapping_sub(1), place + 1, &mut visit);
        for way in [DOWN, UP] {
            let [here, beside] = [0, 1].map(|right| self.hop_at(walk.span, way, walk.col + right));
            let beside = beside.filter(|beside| here.is_some_and(|here| here.next != beside.next));
            here.into_iter().chain(beside).for_each(|hop| self.follow(walk, hop, way, &mut visit));
        }
    }

    #[inline]
    fn entrances(&self, cell: Cell, mut visit: impl FnMut(usize, u64)) {
        let mut walk = Walk::new(self.spans.of(cell), cell.col as u32);
        if self.look(&mut walk, &mut visit).is_continue() {
            for way in [DOWN, UP] {
                if let Some(hop) = self.hop_at(walk.span, way, walk.col) {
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
        self.spans.memory() + size_of_val(&self.before[..]) + 2 * lists
    }
}

/// As `partition_point`. Most spans have one fork, and that case needs no loop.
#[inline(always)]
fn count_before<T>(sorted: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    match sorted {
        [] => 0,
        [only] => usize::from(is_before(only)),
        _ => sorted.partition_point(is_before),
    }
}

/// The way from one span, over any number of rows, to another.
///
/// Each row clamps the column to its span, and clamps in a row come to one clamp and one shift.
#[derive(Clone, Copy, Debug)]
struct Hop {
    /// The span on the next row.
    next: u32,
    target: u32,
    /// The columns that get through with no needless step. Others first move to the nearest.
    gate: Extent,
    /// The columns that all then move to the right.
    shift: i32,
    steps: u32,
}

impl Hop {
    /// One row on, to the span `next`.
    fn onto(next: usize, gate: Extent) -> Self {
        Self { next: next as u32, target: next as u32, gate, shift: 0, steps: 1 }
    }

    /// A hop of one row, and then `rest`.
    fn then(self, rest: Self) -> Self {
        let gate = Extent {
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
fn clamp(col: u32, extent: Extent) -> u32 {
    col.max(extent.first).min(extent.last)
}

/// Further than any column.
const NOTHING_SEEN: u32 = 1 << 30;

/// A walk down the rows or up them, and the forks that it has seen.
#[derive(Clone, Copy)]
struct Walk {
    span: usize,
    col: u32,
    steps: u32,
    /// How far to the left and to the right there is a cell of this span that a fork already seen
    /// reaches as soon as the walk does. The forks from there outwards need no visit.
    left: u32,
    right: u32,
}

impl Walk {
    #[inline]
    fn new(span: usize, col: u32) -> Self {
        Self { span, col, steps: 0, left: NOTHING_SEEN, right: NOTHING_SEEN }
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
        *self = Self {
            span: hop.target as usize,
            col: landing,
            steps: self.steps + steps,
            left,
            right,
        };
        if left.min(right) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
