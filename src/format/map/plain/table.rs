//! Rows of equal length, read as they arrive: fields, or without a legend characters too.

use super::margins::{self, SizeLine, Spacing, is_hashed, is_prose};
use crate::format::error::{ReadError, Result, counted, quoted};
use crate::format::map::cells::Cells;
use crate::format::map::key::{Key, legend_hint};
use crate::format::map::loaded::{Map, MapFormat};
use crate::format::map::symbol::Symbol;
use crate::format::note::Note;
use crate::format::text::is_separator;
use crate::format::text::lines::{Line, Lines, Splitter, bare, count_from, heads_an_index, words};
use crate::{Advice, Coords, Message};

const EXPECTED: &str = "a map (rows of `.` and `#`, or of `0` and `1`)";
const MAX_COMMENTS: usize = 1000;

/// Without a `splitter`, each character is a cell.
pub(super) fn read(mut lines: Lines, splitter: Option<Splitter>, key: Key) -> Result<Map> {
    let has_legend = key.options.legend().is_some();
    let labels = key.options.skip_cols.unwrap_or(0);
    let mut table = Table { splitter, labels, is_sheet: false, cells: Cells::new(key) };
    let top = table.take_top(&mut lines)?;

    let (mut comments, mut spacing) = (0, Spacing::default());
    let (mut empty_line, mut empty_row, mut at_signs, mut has_hash) = (None, None, 0, false);
    while let Some(line) = lines.next()? {
        if !line.is_filled() {
            let has_fields = table.delimiter().is_some_and(|c| line.text.contains(c));
            if !(has_fields && table.is_sheet) {
                empty_line = empty_line.or(has_fields.then_some(line.number));
                continue;
            }
        }
        if has_legend {
            if let Some(gap) = empty_line.filter(|_| table.cells.grid.rows() > 0) {
                return Err(margins::empty_row(gap));
            }
            spacing.see(line.number)?;
        }
        if top.has_comments && table.cells.grid.rows() > 0 && table.is_comment(&line) {
            comments += 1;
            if comments > MAX_COMMENTS {
                let message = format!("found more than {MAX_COMMENTS} comments");
                return Err(ReadError::too_large(message).at(line.start()));
            }
            continue;
        }
        table.read_row(&line).map_err(|error| match top.first_row {
            // Whether the first line is a row shows only in itself or in the next.
            Some(first) if table.cells.grid.rows() < 2 && top.is_doubtful => {
                error.with_hint(margins::skip_rows(first))
            }
            _ => error,
        })?;
        empty_row = empty_row.or(empty_line.take());
        if !has_legend && at_signs < 2 {
            at_signs += memchr::memchr_iter(b'@', line.text.as_bytes()).take(2).count();
            has_hash = has_hash || line.text.contains('#');
        }
    }
    if table.cells.grid.rows() == 0 {
        let words = format!("only {} of words", counted(top.titles, "line"));
        return Err(match top.titles {
            0 => ReadError::expected(lines.end(), EXPECTED, "the end of the input"),
            _ => ReadError::expected(lines.end(), EXPECTED, words).with_hint(legend_hint()),
        });
    }

    let mut map = table.cells.into_map(MapFormat::Text, Coords::RowCol)?;
    match top.size {
        // Where empty fields are cells, those after the size may fill it out to a row.
        Some((size, false)) if table.is_sheet && size.fields == map.grid.cols() => {
            return Err(size.may_be_row());
        }
        Some((size, false)) => size.check(&map.grid)?,
        Some((size, true)) if size.fits(map.grid.rows() - 1, map.grid.cols()) => {
            return Err(size.may_be_row());
        }
        _ => {}
    }
    let lone_at_sign = (at_signs == 1 && has_hash).then_some(Note::LoneAtSignIsWall);
    let notes = [Note::titles(top.titles + comments), empty_row.map(Note::EmptyRowSkipped)];
    map.notes.extend(notes.into_iter().chain([top.left_note, lone_at_sign]).flatten());
    Ok(map)
}

struct Table<'a> {
    splitter: Option<Splitter>,
    /// The fields or characters before each row's cells.
    labels: usize,
    /// Whether the floor is left empty, so that every field is a cell.
    is_sheet: bool,
    cells: Cells<'a>,
}

/// What the top lines show of the whole.
#[derive(Default)]
struct Top {
    titles: usize,
    /// A first line that may give the size, and whether it is read as a row all the same.
    size: Option<(SizeLine, bool)>,
    first_row: Option<u64>,
    /// Whether the first row differs from the rest in a way that a title would.
    is_doubtful: bool,
    /// Whether the rows are numbers, among which `#` starts a comment.
    has_comments: bool,
    left_note: Option<Note>,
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

    /// What would be the cells of `line`, up to the last that is not empty.
    fn split<'l>(&self, line: &'l Line) -> Vec<&'l str> {
        match &self.splitter {
            Some(splitter) => splitter.filled(&line.text).into_iter().skip(self.labels).collect(),
            None => self.packed(line).split_inclusive(|_| true).collect(),
        }
    }

    /// How many cells `line` would have.
    fn width(&self, line: &Line) -> usize {
        match &self.splitter {
            Some(_) => self.split(line).len(),
            None => self.packed(line).chars().count(),
        }
    }

    fn symbol(&self, field: &str) -> Option<Symbol> {
        Symbol::of_field(field, self.delimiter() == Some(';'))
    }

    fn is_cell(&self, field: &str) -> bool {
        self.symbol(field).and_then(|symbol| self.cells.key.peek(symbol)).is_some()
    }

    /// Whether `line` is a word and then cells, between delimiters.
    fn has_label(&self, line: &Line) -> bool {
        self.delimiter().is_some()
            && self.split(line).split_first().is_some_and(|(label, cells)| {
                label.starts_with(char::is_alphabetic)
                    && self.symbol(label).is_none()
                    && !cells.is_empty()
                    && cells.iter().all(|field| self.is_cell(field))
            })
    }

    /// NumPy writes its header and footer after `#`.
    fn is_comment(&self, line: &Line) -> bool {
        let is_cell = |field: &&str| *field == "#" || self.is_cell(field);
        is_hashed(&line.text)
            && !(Some(self.width(line)) == self.cells.cols && self.split(line).iter().all(is_cell))
    }

    /// Drops the lines above the first row, and finds the columns to the left of the cells.
    fn take_top(&mut self, lines: &mut Lines) -> Result<Top> {
        let (options, filled) = (self.cells.key.options, lines.filled_top());
        let is_number = |word| matches!(self.symbol(word), Some(Symbol::Number(_)));
        let rows = filled.iter().filter(|line| !line.text.trim_start().starts_with('#'));
        let has_comments = rows.clone().any(|line| words(&line.text).all(is_number))
            && rows.rev().take(1).any(|line| !line.text.contains('#'));
        let (mut top, mut rest) = (Top { has_comments, ..Top::default() }, &filled[..]);
        if options.skip_rows.is_none() {
            rest = self.skip_headings(rest, &mut top)?;
        }
        if let [.., a, b] = filled[..]
            && options.skip_cols.is_none()
            && top.left_note.is_none()
            && [a, b].iter().all(|line| self.has_label(line))
        {
            let hint = Message::from(Advice::number("skip_cols", 1)) + " skips them";
            let error = ReadError::malformed("the rows start with labels, which are not cells");
            return Err(error.at(a.start()).with_hint(hint));
        }
        let above = filled[..filled.len() - rest.len()].last().map_or(0, |line| line.number);
        top.first_row = rest.first().map(|line| line.number);
        if self.splitter.is_some() && !rest.is_empty() {
            self.judge_columns(rest, &mut top)?;
        }
        lines.drop_through(above);
        Ok(top)
    }

    /// Gives the lines below any titles, and below a size or a pandas header.
    fn skip_headings<'t>(
        &mut self,
        lines: &'t [&'t Line],
        top: &mut Top,
    ) -> Result<&'t [&'t Line]> {
        let options = self.cells.key.options;
        let last_row = lines.iter().rfind(|line| !is_hashed(&line.text));
        self.cells.cols = last_row.map(|line| self.width(line));
        let is_title = |line: &Line| match self.labels {
            0 => is_prose(&line.text, options) || top.has_comments && self.is_comment(line),
            _ => self.split(line).iter().all(|field| is_prose(field, options)),
        };
        let is_header = |nth| options.skip_cols.is_none() && self.is_pandas(&lines[nth..]);
        top.titles =
            (0..lines.len()).take_while(|&nth| !is_header(nth) && is_title(lines[nth])).count();
        let has_header = is_header(top.titles);
        self.cells.cols = None;
        let (titles, rest) = lines.split_at(top.titles);
        if has_header {
            (self.labels, top.left_note) = (1, Some(Note::IndexSkipped));
            return Ok(&rest[1..]);
        }
        let Some((first, others)) = rest.split_first() else { return Ok(rest) };
        let (width, next_width) = (self.width(first), others.first().map(|line| self.width(line)));

        if let Some((size, next_width)) = SizeLine::of(first).zip(next_width) {
            let has_cells = self.split(first).iter().all(|field| self.is_cell(field));
            let is_row = width == next_width && has_cells;
            // A short row of 0 and 1 is not a size.
            if is_row || size.numbers == 2 || !has_cells || size.fits(next_width, next_width) {
                top.size = (!is_row || size.numbers == 2).then_some((size, is_row));
                return Ok(if is_row { rest } else { others });
            }
        }
        // Names such as `c0,c1` are not cells under any legend.
        let has_value = |line| self.split(line).iter().any(|field| self.symbol(field).is_some());
        if let Some(title) =
            titles.last().filter(|title| self.width(title) == width && has_value(title))
            && !(top.has_comments && title.text.trim_start().starts_with('#'))
        {
            return Err(margins::may_be_row(title.start(), title.number, "a title"));
        }
        let is_named = |word| self.symbol(word).is_some() || !word.contains(char::is_alphabetic);
        top.is_doubtful = next_width.is_some_and(|next| next != width)
            || !words(&first.text).all(is_named)
            || first.text.trim_start().starts_with(char::is_alphabetic);
        Ok(rest)
    }

    /// Whether these lines start with a header whose first cell is empty, and not with a row whose
    /// first cell is floor.
    fn is_pandas(&self, lines: &[&Line]) -> bool {
        let ([header, first, ..], Some(_)) = (lines, self.delimiter()) else { return false };
        let names = self.split(header);
        let are_labels = |fields: &[&str]| {
            fields.iter().all(|field| self.symbol(field).is_none())
                || fields.len() > 1 && (0..2).any(|first| count_from(first, fields.iter().copied()))
        };
        let index = lines[1..].iter().filter_map(|line| self.split(line).first().copied());
        heads_an_index(&names, &self.split(first))
            && (self.cells.key.options.legend().is_none()
                || are_labels(&names[1..])
                || are_labels(&Vec::from_iter(index)))
    }

    /// Refuses a header or an index that could be cells, and says what empty fields are.
    fn judge_columns(&mut self, lines: &[&Line], top: &mut Top) -> Result<()> {
        let (key, at) = (&self.cells.key, lines[0].start());
        let rows = Vec::from_iter(lines.iter().map(|line| self.split(line)));
        if key.options.skip_rows.is_none() && top.left_note.is_none() {
            let is_wordy = |row: &Vec<&str>| margins::is_wordy(&row.concat(), key, false);
            let is_word = rows[0].iter().all(|field| field.chars().count() < 2)
                && is_wordy(&rows[0])
                && !rows.iter().all(is_wordy);
            if rows.len() > 1
                && (margins::may_be_names(&rows[0], rows[1..].iter().flatten().copied(), key)
                    || key.options.legend().is_some() && (is_word || rows[0] == ["0", "1"]))
            {
                return Err(margins::may_be_row(at, at.line, "a header"));
            }
        }
        let guesses_left = key.options.skip_cols.is_none() && top.left_note.is_none();
        let firsts =
            Vec::from_iter(rows.iter().map(|row| row.first().copied().unwrap_or_default()));
        // R counts from 1, but so may a slope, whose other columns rise too.
        let counts_alone = rows.len() > 2
            && count_from(1, firsts.iter().copied())
            && rows.last().is_some_and(|row| !row[1..].contains(&row[0]));
        let others = rows.iter().flat_map(|row| row.iter().skip(1).copied());
        if guesses_left
            && rows[0].len() > 1
            && (counts_alone || margins::may_be_names(&firsts, others, key))
        {
            return Err(margins::may_be_cells(at, 1, "the labels of an index"));
        }

        // The floor is left empty if a row has a gap or ends early, or if nothing else is floor.
        let indents =
            rows.iter().map(|row| row.iter().take_while(|field| field.is_empty()).count());
        let indent = indents.min().unwrap_or(0);
        let has_gap = |row: &Vec<&str>| row[indent..].contains(&"") || row.len() != rows[0].len();
        let is_floor = |field: &&str| {
            let meaning = self.symbol(field).and_then(|symbol| key.peek(symbol));
            !field.is_empty()
                && meaning.is_some_and(|meaning| meaning.is_open && !meaning.is_mark())
        };
        self.is_sheet = self.delimiter().is_some()
            && key.peek(Symbol::BLANK).is_some_and(|blank| {
                key.names(Symbol::BLANK)
                    || rows.iter().any(has_gap)
                    || blank.is_open && !rows.iter().flatten().any(is_floor)
            });
        if guesses_left && !self.is_sheet && indent > 0 {
            (self.labels, top.left_note) = (indent, Some(Note::EmptyColumnSkipped));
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
                && self.cells.try_bytes(&Vec::from_iter(text.bytes().step_by(2)))?
            {
                return self.cells.end_line(line);
            }
        }
        let are_commas_decimal = splitter.delimiter == Some(';');
        for field in splitter.fields(text).skip(self.labels) {
            let Some(symbol) = Symbol::of_field(field, are_commas_decimal) else {
                let error = self.cells.key.is_not_a_cell(&quoted(field));
                return Err(error.at(line.at(field)));
            };
            if self.cells.room() > 0 || !field.is_empty() {
                self.cells.push_at(symbol, line, field)?;
            }
        }
        self.cells.end_line(line)
    }
}
