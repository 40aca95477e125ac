//! Gathers a map from its symbols: the walls, the weights, the exits and the marks.

use super::key::{Key, Meaning};
use super::loaded::{Map, MapFormat};
use super::symbol::Symbol;
use crate::format::error::{Position, ReadError, Result};
use crate::format::note::Note;
use crate::format::text::lines::Line;
use crate::format::text::rows::wrong_length;
use crate::grid::builder::GridBuilder;
use crate::grid::is_weight;
use crate::{Advice, Cell, Coords, Directions, Message};

const MAX_MARKS: usize = 1 << 20;
/// Symbols are taken in blocks, whose tests and copies the compiler vectorises.
const BLOCK: usize = 64;
const ASCII: usize = 128;

/// Rows of equal length, arriving in reading order.
pub(super) struct Cells<'a> {
    pub(super) key: Key<'a>,
    /// The meanings so far of ASCII characters, and after them of whole numbers of 16 bits.
    known: Vec<Option<Meaning>>,
    /// The last plain wall and plain open cell that were looked up. Most maps have little else.
    plain_bytes: [u8; 2],
    plain_numbers: [f64; 2],
    pub(super) grid: GridBuilder,
    /// Known once the first row has ended.
    pub(super) cols: Option<usize>,
    weights: Option<Vec<f64>>,
    exits: Option<Vec<Directions>>,
    marks: [Vec<Cell>; 2],
}

impl<'a> Cells<'a> {
    pub(super) fn new(key: Key<'a>) -> Self {
        let options = key.options;
        let has_weights =
            options.weights || !options.weight.is_empty() || options.occupancy_weight.is_some();
        Self {
            key,
            known: Vec::new(),
            plain_bytes: [u8::MAX; 2],
            plain_numbers: [f64::NAN; 2],
            grid: GridBuilder::default(),
            cols: None,
            weights: has_weights.then(Vec::new),
            exits: (!options.exits.is_empty()).then(Vec::new),
            marks: Default::default(),
        }
    }

    /// The cell that comes next.
    pub(super) fn next_cell(&self) -> Cell {
        Cell::new(self.grid.rows(), self.grid.row_len())
    }

    /// Adds a cell to the row.
    #[inline]
    pub(super) fn push(&mut self, symbol: Symbol) -> Result<()> {
        let slot = match symbol {
            Symbol::Char(c) => c.is_ascii().then_some(c as usize),
            Symbol::Number(n) => (f64::from(n as u16) == n).then(|| ASCII + n as usize),
        };
        match slot.and_then(|slot| *self.known.get(slot)?) {
            Some(meaning) => self.put(meaning),
            None => self.look_up(symbol, slot).and_then(|meaning| self.put(meaning)),
        }
    }

    fn look_up(&mut self, symbol: Symbol, slot: Option<usize>) -> Result<Meaning> {
        let meaning = self.key.meaning(symbol)?;
        let Some(slot) = slot else { return Ok(meaning) };
        self.known.resize(self.known.len().max(slot + 1), None);
        self.known[slot] = Some(meaning);
        if meaning == Meaning::plain(meaning.is_open) {
            let side = usize::from(meaning.is_open);
            match slot.checked_sub(ASCII) {
                None => self.plain_bytes[side] = slot as u8,
                Some(number) => self.plain_numbers[side] = number as f64,
            }
            if let Some(digit @ 0..10) = slot.checked_sub(ASCII) {
                self.plain_bytes[side] = b'0' + digit as u8;
            }
        }
        Ok(meaning)
    }

    /// Adds a cell whose meaning the reader knows itself.
    #[inline]
    pub(super) fn put(&mut self, meaning: Meaning) -> Result<()> {
        if meaning.is_mark() {
            self.mark(meaning)?;
        }
        repeat(&mut self.weights, meaning.weight, 1)?;
        repeat(&mut self.exits, meaning.exits, 1)?;
        Ok(self.grid.push(meaning.is_open)?)
    }

    /// Adds cells that are only open or walls.
    #[inline]
    pub(super) fn put_plain(&mut self, open: impl ExactSizeIterator<Item = bool>) -> Result<()> {
        repeat(&mut self.weights, 1.0, open.len())?;
        repeat(&mut self.exits, Directions::ALL, open.len())?;
        Ok(self.grid.extend(open)?)
    }

    #[cold]
    fn mark(&mut self, meaning: Meaning) -> Result<()> {
        let (cell, kinds) =
            (self.next_cell(), [(meaning.is_start, "starts"), (meaning.is_goal, "goals")]);
        for (marks, (_, what)) in self.marks.iter_mut().zip(kinds).filter(|(_, kind)| kind.0) {
            if marks.len() == MAX_MARKS {
                let message = format!("found more than {MAX_MARKS} cells marked as {what}");
                return Err(ReadError::too_large(message));
            }
            marks.try_reserve(1)?;
            marks.push(cell);
        }
        Ok(())
    }

    /// Adds `items` at once, if each is one of the two that are `plain`.
    #[inline]
    fn try_plain<T: Copy + PartialEq>(
        &mut self,
        items: impl ExactSizeIterator<Item = T> + Clone,
        [wall, open]: [T; 2],
    ) -> Result<bool> {
        let fits = items.clone().fold(true, |all, item| all & ((item == wall) | (item == open)));
        if fits {
            self.put_plain(items.map(|item| item == open))?;
        }
        Ok(fits)
    }

    /// Adds cells of an array. After an error, the [next cell](Self::next_cell) is the faulty one.
    pub(super) fn push_numbers(&mut self, numbers: &[f64]) -> Result<()> {
        for block in numbers.chunks(BLOCK) {
            let is_own_weight = |number| is_weight(number) | (number == f64::INFINITY);
            if let Some(weights) = self.weights.as_mut().filter(|_| self.key.names_nothing())
                && block.iter().fold(true, |all, &number| all & is_own_weight(number))
            {
                // The grid makes walls of the infinities when it takes the weights.
                weights.try_reserve(block.len())?;
                weights.extend_from_slice(block);
                self.grid.extend(std::iter::repeat_n(true, block.len()))?;
            } else if !self.try_plain(block.iter().copied(), self.plain_numbers)? {
                block.iter().try_for_each(|&number| self.push(Symbol::Number(number)))?;
            }
        }
        Ok(())
    }

    /// Adds a cell for each character of `text`, a slice of `line`, as far as the row goes.
    pub(super) fn push_chars(&mut self, line: &Line<impl AsRef<str>>, text: &str) -> Result<()> {
        let mut rest = text;
        while !rest.is_empty() {
            let len = rest.len().min(BLOCK).min(self.room());
            if len > 0
                && self
                    .try_bytes(rest.as_bytes()[..len].iter().copied())
                    .map_err(|e| e.at(line.at(rest)))?
            {
                rest = &rest[len..];
                continue;
            }
            for c in rest.chars().take(BLOCK) {
                self.push_at(Symbol::of_char(c), line, rest)?;
                rest = &rest[c.len_utf8()..];
            }
        }
        Ok(())
    }

    /// Adds a cell for each byte, if all are plain ones that have been seen before.
    #[inline]
    pub(super) fn try_bytes(
        &mut self,
        bytes: impl ExactSizeIterator<Item = u8> + Clone,
    ) -> Result<bool> {
        self.try_plain(bytes, self.plain_bytes)
    }

    /// Adds the cell that starts at `piece` of `line`, if the row has room for it.
    #[inline]
    pub(super) fn push_at(
        &mut self,
        symbol: Symbol,
        line: &Line<impl AsRef<str>>,
        piece: &str,
    ) -> Result<()> {
        match self.room() {
            0 => Err(wrong_length(line.at(piece), self.grid.row_len(), None)),
            _ => self.push(symbol).map_err(|error| error.at(line.at(piece))),
        }
    }

    /// How many more cells the row may have.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.cols.unwrap_or(usize::MAX) - self.grid.row_len()
    }

    /// Ends a row that is as long as the first.
    pub(super) fn end_row(&mut self) -> Result<()> {
        self.cols = Some(self.grid.row_len());
        Ok(self.grid.end_row()?)
    }

    /// Ends the row on `line`, which must be as long as the first.
    pub(super) fn end_line(&mut self, line: &Line<impl AsRef<str>>) -> Result<()> {
        self.end_row_at(|| line.end())
    }

    /// The same for a row that may share its line.
    pub(super) fn end_row_at(&mut self, at: impl Fn() -> Position) -> Result<()> {
        match (self.cols, self.grid.row_len()) {
            (Some(cols), len) if len < cols => Err(wrong_length(at(), cols, Some(len))),
            (_, 0) => Err(ReadError::expected(at(), "a row", "no cells")),
            _ => self.end_row().map_err(|error| error.at(at())),
        }
    }

    /// The map, of which at least one row has ended.
    pub(super) fn into_map(self, format: MapFormat, coords: Coords) -> Result<Map> {
        self.key.check_fit()?;
        let mut grid = self.grid.finish()?;
        if let Some(mut weights) = self.weights {
            weights.shrink_to_fit();
            grid = grid.with_weights(weights).expect("each cell has a weight in range");
        }
        for (place, exits) in self.exits.into_iter().flatten().enumerate() {
            if exits != Directions::ALL {
                let cell = Cell::new(place / grid.cols(), place % grid.cols());
                grid.set_exits(cell, exits).expect("the cell is on the grid");
            }
        }
        let [starts, goals] = self.marks;
        let mut map = Map { starts, goals, ..Map::new(grid, format, coords) };
        if self.key.has_numbers() && !self.key.options.invert && format != MapFormat::Image {
            let (meant, option) = match self.key.is_mask {
                true => ("1 is walkable", "invert"),
                false => ("the numbers are weights", "weights"),
            };
            let why = format!("is a wall, since only 0 is open; if {meant}, give ");
            map.why_closed.add(None, Message::from(why) + Advice::switch(option, true));
            map.notes.extend((!self.key.is_mask).then_some(Note::NumbersAreWalls));
        }
        Ok(map)
    }
}

/// Adds `count` of `value` to a table, if the map has that table.
#[inline]
fn repeat<T: Copy>(table: &mut Option<Vec<T>>, value: T, count: usize) -> Result<()> {
    if let Some(table) = table {
        table.try_reserve(count)?;
        table.extend(std::iter::repeat_n(value, count));
    }
    Ok(())
}
