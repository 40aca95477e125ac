//! Takes a list's titles and header, and then the numbers of its lines one by one.

use super::header::{self, Header, delimiter_of};
use crate::format::error::{Position, ReadError, Result, counted, quoted};
use crate::format::note::Note;
use crate::format::text::lines::{Line, Lines, Splitter, bare, number};
use crate::format::text::{Text, is_separator};
use crate::{Advice, Coords, Message};

const MAX_LINES: usize = 1 << 24;
const MAX_LINE_CHARS: usize = 1 << 20;
const MAX_LINES_IN_QUOTES: usize = 100;

/// How to read a [`QueryList`](super::QueryList) or a [`PointList`](super::PointList).
///
/// ```
/// use dashgrid::Coords;
/// use dashgrid::format::{ListOptions, PointList};
///
/// let options = ListOptions { columns: vec!["x".into(), "y".into()], ..Default::default() };
/// let list = PointList::read("name,y,x\nDock A,7,2\n".as_bytes(), Coords::Xy, &options)?;
/// assert_eq!(list.points[0].point, [2.0, 7.0]);
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListOptions {
    /// The columns that hold the numbers: four for a query, two for a point. Each is a name in the
    /// header, or a number from 1. The other columns may then hold anything.
    pub columns: Vec<String>,
    /// Whether the list has a header, for one that does not show it.
    pub header: Option<bool>,
}

/// A list of `N` numbers on a line.
pub(super) struct ListReader<'a, const N: usize> {
    lines: Lines<'a>,
    columns: Columns<N>,
    /// Set where a line holds more than its numbers, and must be split as strict CSV.
    splitter: Option<Splitter>,
    notes: Vec<Note>,
}

impl<'a, const N: usize> ListReader<'a, N> {
    /// Reads up to the first line of data. `what` says what a line's numbers make up.
    pub(super) fn new(
        text: &'a mut Text<'a>,
        coords: Coords,
        options: &ListOptions,
        what: &'static str,
    ) -> Result<Self> {
        let mut lines = Lines::new(text, MAX_LINE_CHARS)?;
        let (named_delimiter, picked) = (lines.take_delimiter(), &options.columns);
        let top = lines.filled_top();
        if lines.top().next().is_none() && named_delimiter.is_none() {
            let expected = format_args!("lines of {N} numbers ({what})");
            return Err(ReadError::expected(lines.end(), expected, "the end of the input"));
        }
        let header = Header::find(&top, N, picked, options.header)?;
        let mut notes = Vec::from_iter(header.as_ref().and_then(|h| Note::titles(h.titles)));
        let columns = Columns::new(picked, header.as_ref(), coords, what, &mut notes)?;

        let first = top.get(header.as_ref().map_or(0, |header| header.titles + 1));
        let delimiter = named_delimiter
            .or(header.as_ref().and_then(|header| header.delimiter))
            .or_else(|| delimiter_of(&first?.text));
        let is_strict = header.as_ref().is_some_and(|h| h.has_index) || !picked.is_empty();
        let splitter = (is_strict && delimiter.is_some()).then(|| Splitter::new(delimiter));
        lines.drop_through(header.map_or(0, |header| header.line.number));
        Ok(Self { lines, columns, splitter, notes })
    }

    pub(super) fn skip_first_if(&mut self, test: fn(&Record) -> Result<bool>) -> Result<bool> {
        let Some(line) = self.lines.top().find(|line| line.is_filled()) else { return Ok(false) };
        let is_skipped = test(&self.record(line))?;
        if is_skipped {
            self.lines.drop_through(line.number);
        }
        Ok(is_skipped)
    }

    /// An item for each line that is left, and the notes.
    pub(super) fn collect<T>(
        mut self,
        item: impl Fn(&Record, &Columns<N>) -> Result<T>,
    ) -> Result<(Vec<T>, Vec<Note>)> {
        let mut items = Vec::new();
        while let Some(mut line) = self.lines.next()? {
            self.join_quoted_lines(&mut line)?;
            let record = self.record(&line);
            if record.fields.iter().all(|field| field.is_empty()) {
                continue;
            }
            if items.len() == MAX_LINES {
                let message = format!("found more than {MAX_LINES} lines of data");
                return Err(ReadError::too_large(message).at(line.start()));
            }
            items.try_reserve(1)?;
            items.push(item(&record, &self.columns)?);
        }
        Ok((items, self.notes))
    }

    /// Adds to `line` those that a quoted field runs on to.
    fn join_quoted_lines(&mut self, line: &mut Line) -> Result<()> {
        let Some(splitter) = self.splitter.as_ref().filter(|_| line.text.contains('"')) else {
            return Ok(());
        };
        for _ in 0..MAX_LINES_IN_QUOTES {
            let last = splitter.fields(&line.text).last().unwrap_or_default();
            if !last.starts_with('"') || last.matches('"').count().is_multiple_of(2) {
                return Ok(());
            }
            let Some(more) = self.lines.next()? else { break };
            line.text = format!("{} {}", line.text, more.text);
        }
        Err(ReadError::malformed("a quote that opens on this line is not closed").at(line.start()))
    }

    fn record<'l>(&self, line: &'l Line) -> Record<'l> {
        let fields = match &self.splitter {
            Some(splitter) => splitter.filled(&line.text),
            None => loose_fields(line.text.trim_matches(is_separator), N),
        };
        Record { line, fields }
    }
}

/// The fields of a line of `count` numbers, which may have any separators between them.
fn loose_fields(line: &str, count: usize) -> Vec<&str> {
    // Commas are decimal if the line is divided without them. In `1,2;3,4` they are not.
    let wide = |line| str::split(line, [';', '\t']).map(|f| bare(f.trim_matches(is_separator)));
    if line.contains(',') && wide(line).count() >= count.min(3) {
        return wide(line).collect();
    }
    let mut fields = Vec::with_capacity(count);
    for piece in line.split([',', ';']).map(bare) {
        fields.extend(piece.split_ascii_whitespace().map(bare));
        fields.extend(piece.is_empty().then_some(piece));
    }
    fields
}

/// The fields of one line.
pub(super) struct Record<'a> {
    line: &'a Line,
    pub(super) fields: Vec<&'a str>,
}

impl Record<'_> {
    pub(super) fn line(&self) -> u64 {
        self.line.number
    }

    pub(super) fn position(&self, index: usize) -> Position {
        self.line.at(self.fields[index])
    }

    pub(super) fn number(&self, index: usize) -> Option<f64> {
        let field = self.fields[index];
        field.parse().ok().or_else(|| number(field, self.line.text.contains(';')))
    }

    /// The fields at `indices`, which the line has, as coordinates.
    pub(super) fn numbers<const N: usize>(
        &self,
        indices: [usize; N],
        coords: Coords,
    ) -> Result<[f64; N]> {
        let counts_cells = !matches!(coords, Coords::Metres(_));
        let expected = if counts_cells { "a whole number" } else { "a number" };
        let fits = |number: &f64| number.is_finite() && !(counts_cells && number.fract() != 0.0);
        let mut numbers = [0.0; N];
        for (number, index) in numbers.iter_mut().zip(indices) {
            let parsed = self.number(index).filter(fits);
            *number = parsed.ok_or_else(|| self.is_not(index, expected))?;
        }
        Ok(numbers)
    }

    pub(super) fn is_not(&self, index: usize, expected: &str) -> ReadError {
        let found = match self.fields[index] {
            "" => "an empty field".into(),
            field => quoted(field),
        };
        ReadError::expected(self.position(index), expected, found)
    }

    pub(super) fn miscounted(&self, index: usize, expected: &str) -> ReadError {
        ReadError::expected(self.position(index), expected, counted(self.fields.len(), "field"))
    }
}

/// Where the `N` numbers of a line are.
pub(super) struct Columns<const N: usize> {
    indices: [usize; N],
    /// Whether the user chose them. If not, a line ends with the last one.
    are_picked: bool,
    /// The header's, if there is one. A line with more has a stray delimiter, which shifts them.
    most_fields: usize,
    /// What the numbers make up, such as "a point".
    what: &'static str,
}

impl<const N: usize> Columns<N> {
    fn new(
        picked: &[String],
        header: Option<&Header>,
        coords: Coords,
        what: &'static str,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let mut indices = std::array::from_fn(|index| index);
        if !picked.is_empty() {
            if picked.len() != N {
                let fault = format!(" needs {N} columns ({what}), found {}", picked.len());
                return Err(ReadError::unsupported(
                    Message::from(Advice::option("columns")) + fault,
                ));
            }
            indices.copy_from_slice(&header::columns(picked, header)?);
            notes.extend(header::is_x_for_row(&picked[0], coords).then_some(Note::XIsRow));
        } else if let Some(header) = header {
            let order = header.order::<N>(coords)?;
            notes.extend(header.has_index.then_some(Note::IndexSkipped));
            notes.extend((!header.has_index && order == indices).then_some(Note::HeaderSkipped));
            notes.extend((order != indices).then_some(Note::HeaderObeyed));
            indices = order.map(|index| index + usize::from(header.has_index));
        }
        let full_header = header.filter(|h| indices.iter().all(|&index| index < h.names.len()));
        let most_fields = full_header
            .filter(|header| header.delimiter.is_some())
            .map_or(usize::MAX, |header| header.names.len());
        Ok(Self { indices, are_picked: !picked.is_empty(), most_fields, what })
    }

    pub(super) fn numbers(&self, record: &Record, coords: Coords) -> Result<[f64; N]> {
        let (len, needed) = (record.fields.len(), self.indices.into_iter().fold(0, usize::max) + 1);
        let most = if self.are_picked { self.most_fields } else { needed };
        if (needed..=most).contains(&len) {
            return record.numbers(self.indices, coords);
        }
        let expected = match (self.are_picked, len < needed) {
            (true, true) => format!("at least {}", counted(needed, "field")),
            (true, false) => format!("{} as in the header", counted(most, "field")),
            (false, _) if needed > N => format!("an index and {N} numbers ({})", self.what),
            (false, _) => format!("{N} numbers ({})", self.what),
        };
        let error = record.miscounted((len - 1).min(most), &expected);
        let hint = Message::from(Advice::option("columns")) + " picks among more columns";
        Err(if len < needed || self.are_picked { error } else { error.with_hint(hint) })
    }
}
