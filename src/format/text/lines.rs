//! Text a line at a time, and the words, fields and numbers of a line.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cursor::{MAX_GAP_CHARS, Text};
use super::words::MAX_WORD_BYTES;
use super::{is_line_end, is_separator};
use crate::format::error::{Position, Result};

/// The top of a text ends once it has so many lines and bytes, by any of these pairs.
const TOP_ENDS: [(usize, usize); 3] = [(4096, 0), (32, 1 << 16), (4, 1 << 24)];

/// A line without its end. Its only blanks are spaces and tabs.
#[derive(Clone, Copy)]
pub(crate) struct Line<T = String> {
    pub(crate) number: u64,
    pub(crate) text: T,
}

impl<T: AsRef<str>> Line<T> {
    /// The place of `piece`, which is a slice of this line.
    pub(crate) fn at(&self, piece: &str) -> Position {
        let text = self.text.as_ref();
        let before = &text[..piece.as_ptr().addr() - text.as_ptr().addr()];
        Position { line: self.number, column: before.chars().count() as u64 + 1 }
    }

    pub(crate) fn start(&self) -> Position {
        Position { line: self.number, column: 1 }
    }

    /// The place after its last word.
    pub(crate) fn end(&self) -> Position {
        let text = self.text.as_ref();
        self.at(&text[text.trim_end_matches(is_separator).len()..])
    }

    /// Whether it has more than separators.
    pub(crate) fn is_filled(&self) -> bool {
        !self.text.as_ref().chars().all(is_separator)
    }
}

/// The lines of a text, but for those of no length. The top ones can be looked at first.
pub(crate) struct Lines<'a> {
    text: &'a mut Text<'a>,
    top: VecDeque<Line>,
    most_chars: usize,
    /// The characters since the last line that was filled.
    gap: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a mut Text<'a>, most_chars: usize) -> Result<Self> {
        let (mut lines, mut bytes) = (Self { text, top: VecDeque::new(), most_chars, gap: 0 }, 0);
        while TOP_ENDS.iter().all(|&(count, size)| lines.top.len() < count || bytes < size)
            && let Some(line) = lines.read()?
        {
            bytes += line.text.len();
            lines.top.push_back(line);
        }
        Ok(lines)
    }

    /// What is left of the top lines.
    pub(crate) fn top(&self) -> impl Iterator<Item = &Line> + Clone {
        self.top.iter()
    }

    /// The same without those that hold only separators.
    pub(crate) fn filled_top(&self) -> Vec<&Line> {
        self.top().filter(|line| line.is_filled()).collect()
    }

    /// Drops the top lines up to the one with this number.
    pub(crate) fn drop_through(&mut self, number: u64) {
        self.top.retain(|line| line.number > number);
    }

    /// Drops a first line such as `sep=;`, with which Excel names its delimiter, and gives that.
    pub(crate) fn take_delimiter(&mut self) -> Option<char> {
        let line = self.top().find(|line| line.is_filled())?;
        let named = line.text.trim_start_matches([' ', '\t', '"']).strip_prefix("sep=")?;
        let delimiter = named.chars().next().filter(char::is_ascii)?;
        self.drop_through(line.number);
        Some(delimiter)
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line>> {
        self.top.pop_front().map_or_else(|| self.read(), |line| Ok(Some(line)))
    }

    /// Where the text ends, once it has.
    pub(crate) fn end(&self) -> Position {
        self.text.position()
    }

    fn read(&mut self) -> Result<Option<Line>> {
        if self.text.skip(is_line_end)?.is_none() {
            return Ok(None);
        }
        let number = self.text.position().line;
        let line = Line { number, text: self.text.rest_of_line(self.most_chars)? };
        self.gap = if line.is_filled() { 0 } else { self.gap + line.text.len() + 1 };
        if self.gap > MAX_GAP_CHARS {
            return Err(self.text.over_limit(MAX_GAP_CHARS, "blanks and separators in a row"));
        }
        Ok(Some(line))
    }
}

/// The words between any separators, without their quotes.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| is_separator(c) || is_line_end(c) || c == '"').filter(|word| !word.is_empty())
}

/// Divides lines into fields: as CSV does if there is a delimiter, and otherwise at blanks.
pub(crate) struct Splitter {
    pub(crate) delimiter: Option<char>,
    /// Made for the first quoted field, since its tables take longer than a small map does.
    quoted: RefCell<Option<Reader>>,
}

impl Splitter {
    /// Commas come last, since they may be decimal ones between the others.
    pub(crate) const DELIMITERS: [char; 3] = [';', '\t', ','];

    /// `delimiter` is ASCII.
    pub(crate) fn new(delimiter: Option<char>) -> Self {
        Self { delimiter, quoted: RefCell::new(None) }
    }

    /// The fields, as slices of `line` without the blanks and quotes around them.
    pub(crate) fn fields<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest?;
            let (text, len) = match self.delimiter {
                None => {
                    let text = Some(text.trim_ascii_start()).filter(|text| !text.is_empty())?;
                    (text, text.bytes().position(|byte| byte <= b' '))
                }
                Some(delimiter) if text.starts_with('"') => {
                    (text, self.quoted_len(text, delimiter))
                }
                Some(delimiter) => (text, text.bytes().position(|byte| byte == delimiter as u8)),
            };
            rest = len.map(|len| &text[len + 1..]);
            Some(bare(&text[..len.unwrap_or(text.len())]))
        })
    }

    /// The fields up to the last one that is not empty.
    pub(crate) fn filled<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let mut fields = Vec::from_iter(self.fields(line.trim_end_matches(is_separator)));
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1));
        fields
    }

    /// The bytes of the quoted field at the start of `text`, if a delimiter follows it.
    fn quoted_len(&self, text: &str, delimiter: char) -> Option<usize> {
        let (mut slot, mut len) = (self.quoted.borrow_mut(), 0);
        let reader =
            slot.get_or_insert_with(|| ReaderBuilder::new().delimiter(delimiter as u8).build());
        reader.reset();
        while len < text.len() {
            let (result, read, _) = reader.read_field(&text.as_bytes()[len..], &mut [0; 64]);
            len += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                return Some(len - 1);
            }
        }
        None
    }
}

/// A field without the blanks and the pair of quotes around it.
pub(crate) fn bare(field: &str) -> &str {
    let field = field.trim_ascii();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim_ascii)
}

/// A number, perhaps with a decimal comma. `1,000` may be a thousand, and so is a number only
/// where commas are sure to be decimal, as they are between semicolons.
#[inline]
pub(crate) fn number(field: &str, are_commas_decimal: bool) -> Option<f64> {
    field.parse().ok().or_else(|| {
        let (whole, fraction) = field.split_once(',').filter(|_| field.len() <= MAX_WORD_BYTES)?;
        let is_decimal = are_commas_decimal || fraction.len() != 3 || whole == "0";
        let has_digits = !whole.is_empty() && fraction.starts_with(|c: char| c.is_ascii_digit());
        format!("{whole}.{fraction}").parse().ok().filter(|_| is_decimal && has_digits)
    })
}

/// Whether `words` are whole numbers that count up from `first`.
pub(crate) fn count_from<'a>(first: usize, words: impl IntoIterator<Item = &'a str>) -> bool {
    words.into_iter().zip(first..).all(|(word, expected)| word.parse() == Ok(expected))
}

/// Whether these are the fields of the first two lines as pandas writes a table: an empty cell
/// and the names of the columns, then a label and a value for each name.
pub(crate) fn heads_an_index(header: &[&str], row: &[&str]) -> bool {
    let fits = matches!((header, row), (["", _, ..], [label, ..]) if !label.is_empty());
    let mut seen = HashSet::new();
    fits && header.len() == row.len() && header.iter().all(|&name| seen.insert(name))
}
