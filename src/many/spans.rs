//! The *spans* of a grid: the longest stretches of open cells along its rows, or along its columns.

use std::ops::Range;

use super::meter::{Halt, Meter, part};
use crate::grid::tiling::SIDE;
use crate::{Cell, Grid};

/// Reading a grid is a small part of building an index.
const SHARE_OF_BUILD: f64 = 0.02;

/// The lines that spans lie on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// A cell's line, and its place on that line.
    #[inline]
    pub(super) fn split(self, Cell { row, col }: Cell) -> (usize, usize) {
        if self == Self::Rows { (row, col) } else { (col, row) }
    }

    #[inline]
    pub(super) fn cell(self, line: usize, place: usize) -> Cell {
        Cell::from(self.split(Cell::new(line, place)))
    }
}

/// The places of a span's first and last cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub first: u32,
    pub last: u32,
}

/// Spans are numbered along each line, and line after line.
pub(super) struct Spans {
    axis: Axis,
    line_length: usize,
    /// The first cell of each span.
    firsts: Ranks,
    /// The spans before each line, and then all.
    before_line: Vec<u32>,
    pub extents: Vec<Extent>,
}

impl Spans {
    pub(super) fn new(grid: &Grid, axis: Axis, meter: &mut Meter) -> Result<Self, Halt> {
        meter.begin(SHARE_OF_BUILD, 0)?;
        let (lines, line_length) = axis.split(Cell::new(grid.rows(), grid.cols()));
        let mut firsts = Ranks::new(lines * line_length, meter)?;
        let (mut before_line, mut extents) = (vec![0], Vec::<Extent>::new());
        meter.claim::<u32>(lines)?;
        for line in 0..lines {
            // An empty tile follows each line's last, so every span ends.
            let (mut first, mut carry) = (0, 0);
            for start in (0..line_length + SIDE).step_by(SIDE) {
                let open = eight_cells(grid, axis, axis.cell(line, start));
                let mut changes = open ^ (open << 1 | carry);
                carry = open >> 7;
                while changes != 0 {
                    let bit = changes.trailing_zeros();
                    changes &= changes - 1;
                    if open >> bit & 1 != 0 {
                        first = start as u32 + bit;
                        firsts.push(line * line_length + first as usize);
                    } else {
                        extents.push(Extent { first, last: start as u32 + bit - 1 });
                    }
                }
            }
            let added = extents.len() - before_line[line] as usize;
            before_line.push(extents.len() as u32);
            meter.claim::<Extent>(added)?;
            meter.count(line_length / 2 + 15 * added + 5, part(line + 1, lines))?;
        }
        extents.shrink_to_fit();
        Ok(Self { axis, line_length, firsts, before_line, extents })
    }

    /// The span of an open cell.
    #[inline]
    pub(super) fn of(&self, cell: Cell) -> usize {
        let (line, place) = self.axis.split(cell);
        self.firsts.through(line * self.line_length + place) - 1
    }

    /// The span of any cell, unless it is a wall or off the grid.
    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        let (line, place) = self.axis.split(cell);
        if line >= self.line_count() || place >= self.line_length {
            return None;
        }
        let span = self.firsts.through(line * self.line_length + place).checked_sub(1)?;
        (self.on_line(line).contains(&span) && place <= self.extents[span].last as usize)
            .then_some(span)
    }

    pub(super) fn line_count(&self) -> usize {
        self.before_line.len() - 1
    }

    pub(super) fn line_length(&self) -> usize {
        self.line_length
    }

    pub(super) fn on_line(&self, line: usize) -> Range<usize> {
        self.before_line[line] as usize..self.before_line[line + 1] as usize
    }

    /// Visits each span with each that it touches on the next line, so that neither number ever
    /// falls. With `corners`, touching at a corner is enough.
    pub(super) fn for_each_touching(
        &self,
        corners: bool,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), Halt> {
        meter.begin(SHARE_OF_BUILD, 0)?;
        let slack = u32::from(corners);
        for line in 1..self.line_count() {
            let (mut these, mut next) = (self.on_line(line - 1), self.on_line(line));
            meter.count(20 * these.len() + 5, part(line, self.line_count()))?;
            while !these.is_empty() && !next.is_empty() {
                let (this, other) = (self.extents[these.start], self.extents[next.start]);
                if this.first.max(other.first) <= this.last.min(other.last) + slack {
                    visit(these.start, next.start);
                }
                if this.last < other.last { these.start += 1 } else { next.start += 1 }
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        self.firsts.memory() + size_of_val(&self.before_line[..]) + size_of_val(&self.extents[..])
    }
}

/// A bit for each cell of a tile's line, from the cell that begins it.
#[inline]
fn eight_cells(grid: &Grid, axis: Axis, first: Cell) -> u8 {
    /// Multiplying by this moves the lowest bit of byte n to bit 56 + n.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (tile, bit) = grid.tiling().tile_and_bit(first);
    let from_first = grid.tiles()[tile].0 >> bit;
    match axis {
        Axis::Rows => from_first as u8,
        Axis::Columns => ((from_first & 0x0101_0101_0101_0101).wrapping_mul(GATHER) >> 56) as u8,
    }
}

/// A set of positions that counts its members before any position, in constant time.
struct Ranks {
    /// For each 64 positions, their bits and the members before them.
    blocks: Vec<(u64, u32)>,
    len: u32,
}

impl Ranks {
    /// An empty set, which may hold positions under `end`.
    fn new(end: usize, meter: &mut Meter) -> Result<Self, Halt> {
        meter.claim::<(u64, u32)>(end.div_ceil(64))?;
        Ok(Self { blocks: Vec::with_capacity(end.div_ceil(64)), len: 0 })
    }

    /// Adds a position that is past all the others.
    #[inline]
    fn push(&mut self, position: usize) {
        self.blocks.resize(position / 64 + 1, (0, self.len));
        self.blocks[position / 64].0 |= 1 << (position % 64);
        self.len += 1;
    }

    /// The number of members up to `position`, itself included.
    #[inline]
    fn through(&self, position: usize) -> usize {
        let count =
            |&(bits, before): &(u64, u32)| before + (bits << (63 - position % 64)).count_ones();
        self.blocks.get(position / 64).map_or(self.len, count) as usize
    }

    fn memory(&self) -> usize {
        size_of_val(&self.blocks[..])
    }
}
