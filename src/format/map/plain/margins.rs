//! What stands around a map's cells: titles, a size, numbers on its edges, and other levels.
//!
//! A line is skipped only if it cannot be a row. One that could be either is refused.

use std::collections::HashSet;

use crate::format::error::{Position, ReadError, Result};
use crate::format::map::key::{Key, Meaning, Usual};
use crate::format::map::options::MapOptions;
use crate::format::map::symbol::Symbol::{self, Char, Number};
use crate::format::text::lines::{Line, Splitter, words};
use crate::format::text::{is_letter, is_separator};
use crate::{Advice, Grid, Message};

/// Whether `line` starts as a title or a comment does, and has a word that is not made of cells.
pub(super) fn is_prose(line: &str, options: &MapOptions) -> bool {
    // A row may be millions of cells long, and its start tells enough.
    let line = line.get(..1 << 12).unwrap_or(line);
    let is_cell = |c| {
        Usual::Text.meaning(Symbol::of_char(c)).is_some() || options.lists().any(|l| l.contains(c))
    };
    let is_word = |word: &str| {
        let mut pairs = word.chars().zip(word.chars().skip(1));
        pairs.any(|(a, b)| is_letter(a) && is_letter(b))
            && !word.chars().all(is_cell)
            && Symbol::of_field(word, true).is_none()
    };
    let opening = line.trim_start_matches(|c| is_separator(c) || c == '"');
    (opening.starts_with(is_letter) || is_hashed(opening) || opening.starts_with("//"))
        && words(line).any(is_word)
}

/// Whether `line` starts with a `#` that stands alone.
pub(super) fn is_hashed(line: &str) -> bool {
    line.split_ascii_whitespace().next() == Some("#")
}

/// The error for the lines from `first` to `last`, which may be `what` or rows.
pub(super) fn may_be_row(first: Position, last: u64, what: &str) -> ReadError {
    settled_by("skip_rows", last, "it", format!("this line may be {what}, or a row")).at(first)
}

/// The error for the first `count` columns, which may be `what` or cells.
pub(super) fn may_be_cells(at: Position, count: usize, what: &str) -> ReadError {
    let fault = format!("the rows start with {what}, which may be cells");
    settled_by("skip_cols", count as u64, "them", fault).at(at)
}

fn settled_by(option: &'static str, count: u64, it: &str, fault: String) -> ReadError {
    let hint = Message::from(Advice::number(option, count)) + format!(" skips {it}, and ");
    ReadError::malformed(fault).with_hint(hint + Advice::number(option, 0) + format!(" reads {it}"))
}

/// Whether a table's first row or column may name the `others`: its fields all differ, and they
/// rise, number the lines from 0, are whole numbers unlike the cells, or outnumber the other symbols.
pub(super) fn may_be_labels(edge: &[&str], others: &[&[&str]], key: &Key) -> bool {
    let (mut seen, symbol) = (HashSet::new(), |name: &str| Symbol::of_field(name, true));
    if edge.len() < 2 || !edge.iter().all(|&name| !name.is_empty() && seen.insert(name)) {
        return false;
    }
    let rise = edge.windows(2).all(|pair| match (symbol(pair[0]), symbol(pair[1])) {
        (Some(Number(a)), Some(Number(b))) => 0.0 <= a && a < b && a.fract() + b.fract() == 0.0,
        (Some(Char(a)), Some(Char(b))) => is_letter(a) && a as u32 + 1 == b as u32,
        (a, b) => a.or(b).is_none() && pair[0].starts_with(is_letter),
    });
    let is_plain = |name: &&str| {
        !name.is_empty() && !symbol(name).and_then(|it| key.peek(it)).is_some_and(Meaning::is_mark)
    };
    let cells = others.concat();
    let mut symbols = HashSet::from_iter(cells.iter().copied());
    // `1,2,3` over `4,5,6` is what people type for a table, and no sign of a header.
    let is_sample = symbols.union(&seen).count().min(9) == edge.len() + cells.len();
    symbols.retain(is_plain);
    let names =
        edge.iter().filter(|name| name.contains(char::is_alphanumeric) && is_plain(name)).count();
    let whole = |name: &&str| name.parse::<usize>().ok();
    let highest = edge.iter().try_fold(0, |highest, name| Some(whole(name)?.max(highest)));
    let stand_out = symbols.iter().all(|cell| whole(cell).is_none())
        || symbols.len() <= 2 && symbols.is_disjoint(&seen);
    let are_more =
        key.options.legend().is_some() && cells.len() > names && names > symbols.len().max(2);
    match edge {
        _ if cells.is_empty() => false,
        _ if highest.is_some() && stand_out && !symbols.is_empty() && !is_sample => true,
        ["0", "1"] => !symbols.is_subset(&seen),
        [_, _] => false,
        _ => {
            highest.is_some_and(|nth| nth < names)
                || rise && edge[0] == "0"
                || !is_sample && (rise || are_more)
        }
    }
}

/// A line that gives the numbers of rows and columns, in either order, or one number for both.
pub(super) struct SizeLine {
    pub(super) at: Position,
    sides: Vec<usize>,
    /// Whether it was read as a row, which it could be.
    is_row: bool,
}

impl SizeLine {
    pub(super) fn of(line: &Line) -> Option<Self> {
        Some(Self { at: line.start(), sides: Self::sides(&line.text)?, is_row: false })
    }

    pub(super) fn sides(text: &str) -> Option<Vec<usize>> {
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let sides: Vec<usize> = words(text).take(3).map(side).collect::<Option<_>>()?;
        // An empty field before a number is a cell.
        let mut fields =
            text.trim_start().trim_end_matches(is_separator).split(Splitter::DELIMITERS);
        (matches!(sides.len(), 1 | 2) && !fields.any(str::is_empty)).then_some(sides)
    }

    /// One number that makes a row is no size.
    pub(super) fn unless_row(self, is_row: bool) -> Option<Self> {
        (self.sides.len() == 2 || !is_row).then_some(Self { is_row, ..self })
    }

    /// A line that was skipped must fit the map below it, and one that was read must not.
    pub(super) fn check(&self, grid: &Grid) -> Result<()> {
        let (rows, cols) = (grid.rows() - usize::from(self.is_row), grid.cols());
        let sides = [self.sides[0], self.sides[self.sides.len() - 1]];
        match (self.is_row, sides == [rows, cols] || sides == [cols, rows]) {
            (true, true) => Err(may_be_row(self.at, self.at.line, "the map's size")),
            (false, false) => {
                let fault =
                    format!("this line is no row, nor the size of the {rows}×{cols} cells below");
                Err(settled_by("skip_rows", self.at.line, "it", fault).at(self.at))
            }
            _ => Ok(()),
        }
    }
}

/// Tells empty lines that divide levels from those that follow every row.
#[derive(Default)]
pub(super) struct Spacing {
    last: Option<u64>,
    step: Option<u64>,
}

impl Spacing {
    /// Takes the line of the next row.
    pub(super) fn see(&mut self, line: u64) -> Result<()> {
        let Some(last) = self.last.replace(line) else { return Ok(()) };
        match *self.step.get_or_insert(line - last) {
            step if step == line - last => Ok(()),
            step => Err(empty_line(if step < line - last { last + 1 } else { last - 1 })),
        }
    }
}

/// Ends advice to put a symbol in the legend.
pub(super) fn name_it(start: &str) -> Message {
    Message::from(start) + " to " + Advice::option("open") + " or " + Advice::option("wall")
}

/// The error for an empty line between rows, under a legend.
pub(super) fn empty_line(line: u64) -> ReadError {
    let hint = name_it("keep one level in a file, with no gap, or if this is a row, add the blank");
    let error = ReadError::malformed("an empty line divides the rows, as if into several levels");
    error.at(Position { line, column: 1 }).with_hint(hint)
}
