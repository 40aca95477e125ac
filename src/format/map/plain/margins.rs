//! What stands around a map's cells: titles, a size, numbers on its edges, and other levels.
//!
//! A line is skipped only if it cannot be a row. One that could be either is refused.

use std::collections::HashSet;

use crate::format::error::{Position, ReadError, Result, counted};
use crate::format::map::key::{Key, Usual};
use crate::format::map::options::MapOptions;
use crate::format::map::symbol::Symbol;
use crate::format::text::lines::{Line, Splitter, count_from, words};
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

/// Under a legend any character may be a cell. This tells whether most of `word` is different
/// letters or digits that have no meaning of their own, as a word has and a row seldom does.
pub(super) fn is_wordy(word: &str, key: &Key, digits_count: bool) -> bool {
    const LONGEST_WORD: usize = 40;
    let len = word.chars().take(LONGEST_WORD + 1).count();
    let counts = |&c: &char| {
        (is_letter(c) || digits_count && c.is_ascii_digit())
            && !matches!(c, 'S' | 'G')
            && !key.names(Symbol::of_char(c))
    };
    let mut letters = Vec::from_iter(word.chars().take(len).filter(counts));
    letters.sort_unstable();
    letters.dedup();
    len <= LONGEST_WORD && 2 * letters.len() > len
}

/// The error for lines, up to the one at `last`, that may be `what` or rows.
pub(super) fn may_be_row(first: Position, last: u64, what: &str) -> ReadError {
    ReadError::malformed(format!("this line may be {what}, or a row"))
        .at(first)
        .with_hint(skip_rows(last))
}

/// What to say when it is not clear whether the lines up to this one are rows.
pub(super) fn skip_rows(last: u64) -> Message {
    Message::from(Advice::number("skip_rows", last))
        + " skips it, and "
        + Advice::number("skip_rows", 0)
        + " reads it"
}

/// The error for the first `count` columns, which may be `what` or cells.
pub(super) fn may_be_cells(at: Position, count: usize, what: &str) -> ReadError {
    let hint = Message::from(Advice::number("skip_cols", count))
        + " skips them, and "
        + Advice::number("skip_cols", 0)
        + " reads them";
    ReadError::malformed(format!("the rows start with {what}, which may be cells"))
        .at(at)
        .with_hint(hint)
}

/// Whether a table's first row or column may name the `others`: it counts from 0, as pandas does,
/// or it is unlike them. Names all differ, where cells repeat.
pub(super) fn may_be_names<'a>(
    edge: &[&'a str],
    others: impl Iterator<Item = &'a str> + Clone,
    key: &Key,
) -> bool {
    let counts_from = |first| edge.len() > 2 && count_from(first, edge.iter().copied());
    let mut seen = HashSet::new();
    if key.options.legend().is_none() || counts_from(0) {
        return counts_from(0);
    } else if !edge.iter().all(|name| !name.is_empty() && seen.insert(name)) {
        return false;
    }
    let symbols = HashSet::<&str>::from_iter(others.clone());
    let is_strange = |name: &&&str| {
        let has_meaning = |symbol| {
            key.options.weights || key.names(symbol) || matches!(symbol, Symbol::Char('S' | 'G'))
        };
        !symbols.contains(**name) && !Symbol::of_field(name, true).is_none_or(has_meaning)
    };
    let strangers = edge.iter().filter(is_strange).count();
    (1..=others.count() / 2).contains(&symbols.len())
        && (strangers > usize::from(edge.len() < 3)
            || counts_from(1) && edge.iter().any(|name| !symbols.contains(name)))
}

/// A line that gives the numbers of rows and columns, in either order, or one number for both.
pub(super) struct SizeLine {
    at: Position,
    sides: [usize; 2],
    pub(super) numbers: usize,
    /// With the empty ones after the numbers.
    pub(super) fields: usize,
}

impl SizeLine {
    pub(super) fn of(line: &Line<impl AsRef<str>>) -> Option<Self> {
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let text = line.text.as_ref();
        let sides: Vec<usize> = words(text).take(3).map(side).collect::<Option<_>>()?;
        let ([a @ b] | [a, b]) = sides[..] else { return None };
        let fields = text.trim_start().split(Splitter::DELIMITERS);
        // An empty field before a number is a cell.
        let has_gap = fields
            .clone()
            .skip_while(|field| words(field).next().is_some())
            .any(|field| words(field).next().is_some());
        (!has_gap).then(|| Self {
            at: line.start(),
            sides: [a, b],
            numbers: sides.len(),
            fields: fields.count(),
        })
    }

    pub(super) fn fits(&self, rows: usize, cols: usize) -> bool {
        self.sides == [rows, cols] || self.sides == [cols, rows]
    }

    /// Checks the map that was read without this line.
    pub(super) fn check(&self, grid: &Grid) -> Result<()> {
        if self.fits(grid.rows(), grid.cols()) {
            return Ok(());
        }
        let expected = format_args!(
            "a row, or the size of the {} of {} below",
            counted(grid.rows(), "row"),
            grid.cols()
        );
        Err(ReadError::expected(self.at, expected, "neither").with_hint(skip_rows(self.at.line)))
    }

    /// The error for a line that was read as a row, and is the size of the others.
    pub(super) fn may_be_row(&self) -> ReadError {
        may_be_row(self.at, self.at.line, "the map's size")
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
            step => Err(several_levels(if step < line - last { last + 1 } else { last - 1 })),
        }
    }
}

/// The error for a line of empty fields between rows, under a legend.
pub(super) fn empty_row(line: u64) -> ReadError {
    let error = ReadError::malformed("this line of empty fields may be a row, or a gap");
    error.at(Position { line, column: 1 }).with_hint(name_it("remove it, or add the blank"))
}

/// Ends advice to put a symbol in the legend.
pub(super) fn name_it(start: &str) -> Message {
    Message::from(start) + " to " + Advice::option("open") + " or " + Advice::option("wall")
}

/// The error for an empty line between rows, under a legend.
pub(super) fn several_levels(line: u64) -> ReadError {
    let hint = name_it("keep one level in a file, with no gap, or if this is a row, add the blank");
    let error = ReadError::malformed("an empty line divides the rows, as if into several levels");
    error.at(Position { line, column: 1 }).with_hint(hint)
}
