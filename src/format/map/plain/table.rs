//! Rows of equal length, read as they arrive: fields, or without a legend characters too.

use super::margins::{self, SizeLine, Spacing, is_prose};
use crate::format::error::{ReadError, ReadErrorKind, Result, counted, quoted};
use crate::format::map::cells::Cells;
use crate::format::map::key::{Key, legend_hint};
use crate::format::map::loaded::{Map, MapFormat};
use crate::format::map::symbol::Symbol;
use crate::format::note::Note;
use crate::format::text::is_separator;
use crate::format::text::lines::{Line, Lines, Splitter, bare, heads_an_index, words};
use crate::{Advice, Coords, Message};

const MAX_COMMENTS: usize = 1000;
/// A row may be millions of cells long, and so many tell enough of it.
const CELLS_JUDGED: usize = 1 << 10;

/// Without a `splitter`, each character is a cell.
pub(super) fn read(mut lines: Lines, splitter: Option<Splitter>, key: Key) -> Result<Map> {
    let (options, top) = (key.options, lines.filled_top());
    // NumPy writes its header and footer after `#`, which is then no cell.
    let texts = || top.iter().map(|line| line.text.trim_start());
    let has_comments = texts().any(|text| words(text).all(|word| word.parse::<f64>().is_ok()))
        && texts().all(|text| text.starts_with('#') || !text.contains('#'));
    let labels = options.skip_cols.unwrap_or(0);
    let (is_sheet, titles, left_note, cells) = (false, 0, None, Cells::new(key));
    let mut table = Table { splitter, labels, has_comments, is_sheet, titles, left_note, cells };

    let (rows, size) = table.find_rows(&top);
    let Some(first) = rows.first() else {
        let expected = "a map (rows of `.` and `#`, or of `0` and `1`)";
        let words = format!("only {} of words", counted(table.titles, "line"));
        return Err(match table.titles {
            0 => ReadError::expected(lines.end(), expected, "the end of the input"),
            _ => ReadError::expected(lines.end(), expected, words).with_hint(legend_hint()),
        });
    };
    let (first_line, cols) = (first.number, table.split(first).len());
    let is_row = |line: &&Line| line.number == first_line || !table.is_comment(line, Some(cols));
    let judged = Vec::from_iter(rows.iter().copied().filter(is_row));
    let is_uneven = judged.get(1).is_some_and(|next| table.split(next).len() != cols);
    table.judge_edges(&judged)?;
    lines.drop_through(top[..top.len() - rows.len()].last().map_or(0, |line| line.number));

    let (mut spacing, mut empty_line, mut empty_row) = (Spacing::default(), None, None);
    let (mut comments, mut at_signs, mut has_hash) = (0, 0, false);
    while let Some(line) = lines.next()? {
        let (rows, has_fields) =
            (table.cells.grid.rows(), table.delimiter().is_some_and(|c| line.text.contains(c)));
        if !(line.is_filled() || has_fields && table.is_sheet) {
            empty_line = empty_line.or(has_fields.then_some(line.number));
            continue;
        } else if rows == 0 && table.titles > 0 && !line.is_filled() {
            return Err(margins::may_be_row(line.start(), line.number, "a gap under the title"));
        }
        if options.legend().is_some() {
            empty_line.filter(|_| rows > 0).map_or(Ok(()), |gap| Err(margins::empty_line(gap)))?;
            spacing.see(line.number)?;
        } else if at_signs < 2 {
            at_signs += memchr::memchr_iter(b'@', line.text.as_bytes()).take(2).count();
            has_hash = has_hash || line.text.contains('#');
        }
        if rows > 0 && table.is_comment(&line, table.cells.cols) {
            comments += 1;
            if comments > MAX_COMMENTS {
                let message = format!("found more than {MAX_COMMENTS} comments");
                return Err(ReadError::too_large(message).at(line.start()));
            }
            continue;
        }
        table.read_row(&line).map_err(|error| {
            let hint = Message::from(format!("if line {first_line} is a title, give "));
            let is_malformed = error.kind() == ReadErrorKind::Malformed;
            let is_first =
                rows <= usize::from(is_uneven) && !words(&line.text).any(|it| it == "NA");
            match is_malformed && options.skip_rows.is_none() && is_first {
                true => error.with_hint(hint + Advice::number("skip_rows", first_line)),
                false => error,
            }
        })?;
        empty_row = empty_row.or(empty_line.take());
    }

    let mut map = table.cells.into_map(MapFormat::Text, Coords::RowCol)?;
    size.map_or(Ok(()), |size| size.check(&map.grid))?;
    let lone_at_sign = (at_signs == 1 && has_hash).then_some(Note::LoneAtSignIsWall);
    let notes = [Note::titles(table.titles + comments), empty_row.map(Note::EmptyRowSkipped)];
    map.notes.extend(notes.into_iter().chain([table.left_note, lone_at_sign]).flatten());
    Ok(map)
}

struct Table<'a> {
    splitter: Option<Splitter>,
    /// The fields or characters before each row's cells.
    labels: usize,
    has_comments: bool,
    /// Whether the floor is left empty, so that every field is a cell.
    is_sheet: bool,
    titles: usize,
    left_note: Option<Note>,
    cells: Cells<'a>,
}

impl Table<'_> {
    fn delimiter(&self) -> Option<char> {
        self.splitter.as_ref()?.delimiter
    }

    /// A row of characters, without its label and whatever a spreadsheet puts around it.
    fn packed<'l>(&self, line: &'l Line) -> &'l str {
        let start = line.text.char_indices().nth(self.labels).map_or(line.text.len(), |(at, _)| at);
        bare(line.text[start..].trim_matches(is_separator))
    }

    /// What would be the first cells of `line`, up to the last that is not empty.
    fn split<'l>(&self, line: &'l Line) -> Vec<&'l str> {
        match &self.splitter {
            Some(splitter) => {
                let fields = splitter.fields(line.text.trim_end_matches(is_separator));
                fields.skip(self.labels).take(CELLS_JUDGED).collect()
            }
            None => self.packed(line).split_inclusive(|_| true).take(CELLS_JUDGED).collect(),
        }
    }

    fn symbol(&self, field: &str) -> Option<Symbol> {
        // R's missing value is a cell only if the legend says what it is.
        let missing = || {
            Some(Symbol::Number(f64::NAN)).filter(|&nan| field == "NA" && self.cells.key.names(nan))
        };
        Symbol::of_field(field, self.delimiter() == Some(';')).or_else(missing)
    }

    fn is_cell(&self, field: &str) -> bool {
        self.symbol(field).and_then(|symbol| self.cells.key.peek(symbol)).is_some()
    }

    /// Whether `line` starts with a lone `#`, and is no row of `cols` cells.
    fn is_comment(&self, line: &Line, cols: Option<usize>) -> bool {
        let is_row = |fields: Vec<&str>| {
            cols.is_some_and(|cols| fields.len() == cols.min(CELLS_JUDGED))
                && fields.iter().all(|&f| f == "#" || self.is_cell(f))
        };
        self.has_comments && margins::is_hashed(&line.text) && !is_row(self.split(line))
    }

    /// Gives the `top` lines from the first row on, and a size that the map must fit.
    fn find_rows<'t>(&mut self, top: &'t [&'t Line]) -> (&'t [&'t Line], Option<SizeLine>) {
        let options = self.cells.key.options;
        if options.skip_rows.is_some() {
            return (top, None);
        }
        let last = top.iter().rfind(|line| !margins::is_hashed(&line.text));
        let cols = last.map(|line| self.split(line).len());
        // A line as wide as the map is a row, unless it is all names such as `c0,c1`.
        let may_be_row = |fields: Vec<&str>| {
            self.labels > 0
                || Some(fields.len()) == cols && fields.iter().any(|f| self.symbol(f).is_some())
        };
        let is_title = |line: &Line| {
            is_prose(&line.text, options) && !may_be_row(self.split(line))
                || self.is_comment(line, cols)
        };
        let is_above = |&nth: &usize| !self.is_pandas(&top[nth..]) && is_title(top[nth]);
        self.titles = (0..top.len()).take_while(is_above).count();
        let rest @ [first, others @ ..] = &top[self.titles..] else { return (&[], None) };
        if self.is_pandas(rest) {
            (self.labels, self.left_note) = (1, Some(Note::IndexSkipped));
            return (others, None);
        }
        let fields = self.split(first);
        let Some((size, next)) = SizeLine::of(first).zip(others.first()) else {
            return (rest, None);
        };
        // In a sheet, the empty fields after it may fill it out to a row.
        let is_as_wide = fields.len() == self.split(next).len()
            || first.text.trim_end_matches(' ').ends_with(Splitter::DELIMITERS)
                && self.has_empty_floor(others);
        let is_row = is_as_wide && fields.iter().all(|field| self.is_cell(field));
        (if is_row { rest } else { others }, size.unless_row(is_row))
    }

    /// Whether these lines start with a header whose first cell is empty, and not because it is floor.
    fn is_pandas(&self, lines: &[&Line]) -> bool {
        matches!(lines, [header, first, ..] if heads_an_index(&self.split(header), &self.split(first)))
            && self.cells.key.options.skip_cols.is_none()
            && !self.has_empty_floor(&lines[1..])
    }

    /// The floor is left empty if a row has a gap or ends early, or if nothing else is floor.
    fn has_empty_floor(&self, lines: &[&Line]) -> bool {
        let key = &self.cells.key;
        let Some(blank) = self.delimiter().and_then(|_| key.peek(Symbol::BLANK)) else {
            return false;
        };
        let rows = Vec::from_iter(lines.iter().map(|line| self.split(line)));
        let indent = indent(&rows);
        let is_floor = |field: &&str| {
            let meaning = self.symbol(field).and_then(|symbol| key.peek(symbol));
            !field.is_empty() && meaning.is_some_and(|it| it.is_open && !it.is_mark())
        };
        key.names(Symbol::BLANK)
            || rows.iter().any(|row| row[indent..].contains(&"") || row.len() != rows[0].len())
            || blank.is_open && !rows.iter().flatten().any(is_floor)
    }

    /// Says what empty fields are, and refuses a first row or column that may be labels.
    fn judge_edges(&mut self, lines: &[&Line]) -> Result<()> {
        self.is_sheet = self.has_empty_floor(lines);
        if self.splitter.is_none() || self.left_note.is_some() {
            return Ok(());
        }
        let (key, at) = (&self.cells.key, lines[0].start());
        let rows = Vec::from_iter(lines.iter().map(|line| self.split(line)));
        let indent = indent(&rows);
        let rows = Vec::from_iter(rows.iter().map(|row| &row[indent..]));
        let header = rows[0].strip_prefix(&[""]).unwrap_or(rows[0]);
        // On an even slope the edges rise as every other row and column does.
        let number = |field: &str| field.parse().unwrap_or(f64::NAN);
        let is_slope = rows.iter().all(|row| {
            let lift = |(cell, top): (&&str, &&str)| number(cell) - number(top);
            let mut lifts = row.iter().zip(rows[0]).map(lift);
            lifts.next().is_some_and(|first| lifts.all(|lift| lift == first))
        });
        if key.options.skip_rows.is_none()
            && !is_slope
            && margins::may_be_labels(header, &rows[1..], key)
        {
            return Err(margins::may_be_row(at, at.line, "a header"));
        } else if key.options.skip_cols.is_some() {
            return Ok(());
        }
        let (index, others): (Vec<&str>, Vec<_>) =
            rows.iter().filter_map(|row| row.split_first()).unzip();
        if !is_slope && margins::may_be_labels(&index, &others, key) {
            return Err(margins::may_be_cells(at, indent + 1, "the labels of an index"));
        } else if !self.is_sheet && indent > 0 {
            (self.labels, self.left_note) = (indent, Some(Note::EmptyColumnSkipped));
        }
        Ok(())
    }

    fn read_row(&mut self, line: &Line) -> Result<()> {
        let Some(splitter) = &self.splitter else {
            self.cells.push_chars(line, self.packed(line))?;
            return self.cells.end_line(line);
        };
        let text =
            if self.is_sheet { &line.text } else { line.text.trim_end_matches(is_separator) };
        if self.labels == 0 && self.cells.room() == text.len().div_ceil(2) {
            // Most tables are one byte a cell.
            let separator = splitter.delimiter.unwrap_or(' ') as u8;
            if text.len() % 2 == 1
                && text.bytes().skip(1).step_by(2).all(|byte| byte == separator)
                && self.cells.try_bytes(text.bytes().step_by(2))?
            {
                return self.cells.end_line(line);
            }
        }
        for field in splitter.fields(text).skip(self.labels) {
            let Some(symbol) = self.symbol(field) else {
                let error = self.cells.key.is_not_a_cell(&quoted(field));
                let hint = splitter.delimiter.filter(|&c| !text.contains(c));
                let hint = hint.map(|c| margins::name_it(&format!("if {c:?} is a cell, add it")));
                let as_wall = Message::from(Advice::text("wall", "nan")) + " would make it a wall";
                let hint = hint.or((field == "NA").then_some(as_wall));
                return Err(hint.into_iter().fold(error.at(line.at(field)), ReadError::with_hint));
            };
            if self.cells.room() > 0 || !field.is_empty() {
                self.cells.push_at(symbol, line, field)?;
            }
        }
        self.cells.end_line(line)
    }
}

/// How many fields are empty at the start of every row.
fn indent(rows: &[Vec<&str>]) -> usize {
    let empty = |row: &Vec<&str>| row.iter().take_while(|field| field.is_empty()).count();
    rows.iter().map(empty).min().unwrap_or(0)
}
