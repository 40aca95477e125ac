//! Text under a legend, where every character is a cell.
//!
//! Editors add and trim blanks, so the map is the smallest rectangle around what is drawn. Where
//! that ends is known only at the last line, and the text is kept until then.

use super::margins::{self, SizeLine, Spacing, name_it};
use crate::format::error::{ReadError, Result, quoted};
use crate::format::map::cells::Cells;
use crate::format::map::key::Key;
use crate::format::map::loaded::{Map, MapFormat};
use crate::format::map::symbol::Symbol;
use crate::format::note::Note;
use crate::format::text::lines::{Line, Lines, count_from};
use crate::grid::builder::BuildError;
use crate::{Coords, Grid};

pub(super) fn read(mut lines: Lines, key: Key) -> Result<Map> {
    let options = key.options;
    let size = match lines.filled_top()[..] {
        [first, second, ..] if options.skip_rows.is_none() => SizeLine::of(first)
            .filter(|size| size.numbers == 2 || first.text.trim().len() < second.text.trim().len())
            .map(|size| (size, first.number)),
        _ => None,
    };
    lines.drop_through(size.as_ref().map_or(0, |&(_, line)| line));
    let drawing = Drawing::read(&mut lines, options.skip_cols.unwrap_or(0))?;
    if options.skip_rows.is_none() {
        drawing.refuse_titles(&key)?;
    }
    drawing.refuse_other_text(&key)?;

    // Where a symbol is drawn for the floor and no blank stands among the cells, blanks are no cells.
    let blank = key.peek(Symbol::BLANK);
    let is_named = key.names(Symbol::BLANK);
    let indent =
        drawing.rows().map(|(_, row)| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let has_floor = drawing.rows().any(|(_, row)| row.contains(|c| matches!(c, '.' | '0'..='9')));
    let is_solid = blank.is_none()
        || has_floor && !is_named && !drawing.rows().any(|(_, row)| row[indent..].contains(' '));
    let is_blank_open = blank.is_some_and(|blank| blank.is_open);
    let indent = if options.skip_cols.is_some() { 0 } else { indent };
    if indent > 0 && !is_solid && is_blank_open {
        return Err(margins::may_be_cells(drawing.first().start(), indent, "blanks"));
    }
    let indent = if is_solid { indent } else { 0 };
    let fills_rows = !(is_solid && is_blank_open);
    // In `# S   #`, every other character only spaces the cells out.
    let is_spaced = !is_named
        && drawing
            .rows()
            .all(|(_, row)| row[indent..].chars().skip(1).step_by(2).all(|c| c == ' '))
        && drawing.rows().any(|(_, row)| row.trim_start().replace("   ", "").contains(' '));
    let step = 1 + usize::from(is_spaced);

    let (mut cells, mut spacing) = (Cells::new(key), Spacing::default());
    cells.cols = Some((drawing.cols - indent).div_ceil(step));
    let (mut above, mut below) = ("", drawing.rows().skip(1).map(|(_, row)| row));
    for (line, row) in drawing.lines() {
        match row.is_empty() {
            true if is_solid => continue,
            true if !is_named => return Err(margins::several_levels(line.number)),
            _ => spacing.see(line.number)?,
        }
        let beside = [std::mem::replace(&mut above, row), below.next().unwrap_or_default()];
        let (whole, row) = (row, &row[indent..]);
        if is_spaced {
            let mut symbols = row.char_indices().step_by(2);
            symbols.try_for_each(|(at, c)| cells.push_at(Symbol::of_char(c), &line, &row[at..]))?;
        } else {
            cells.push_chars(&line, row)?;
        }
        if cells.room() > 0
            && blank.is_some()
            && (fills_rows || is_walled_off(whole, beside, &cells.key))
        {
            (0..cells.room()).try_for_each(|_| cells.push(Symbol::BLANK))?;
        }
        let hint = || name_it("to fill short rows, add the blank");
        cells.end_line(&line).map_err(|error| error.with_hint(hint()))?;
    }
    let mut map = cells.into_map(MapFormat::Text, Coords::RowCol)?;
    size.map_or(Ok(()), |(size, _)| size.check(&map.grid))?;
    map.notes.extend((indent > 0).then_some(Note::EmptyColumnSkipped));
    Ok(map)
}

/// Whether only walls touch the space after a short `row`, so that no route depends on what it is.
fn is_walled_off(row: &str, beside: [&str; 2], key: &Key) -> bool {
    let len = row.chars().count();
    let mut around =
        beside.iter().flat_map(|other| other.chars().skip(len)).chain(row.chars().next_back());
    around.all(|c| key.peek(Symbol::of_char(c)).is_some_and(|meaning| !meaning.is_open))
}

/// The lines from the first that has a symbol to the last, without the blanks after them.
struct Drawing {
    text: String,
    first_line: u64,
    /// The characters before each row's cells.
    labels: usize,
    cols: usize,
}

impl Drawing {
    fn read(lines: &mut Lines, labels: usize) -> Result<Self> {
        let (mut drawing, mut last) =
            (Self { text: String::new(), first_line: 0, labels, cols: 0 }, 0);
        while let Some(line) = lines.next()? {
            let text = line.text.trim_end();
            let cols = text.chars().count().saturating_sub(labels);
            if cols == 0 {
                continue;
            }
            if drawing.cols == 0 {
                (drawing.first_line, last) = (line.number, line.number);
            }
            drawing.cols = drawing.cols.max(cols);
            let rows = usize::try_from(line.number + 1 - drawing.first_line).unwrap_or(usize::MAX);
            let too_large = |_| ReadError::from(BuildError::TooLarge).at(line.start());
            Grid::checked_tiling(rows, drawing.cols).map_err(too_large)?;
            let line_ends = (line.number - std::mem::replace(&mut last, line.number)) as usize;
            drawing.text.try_reserve(line_ends + text.len())?;
            drawing.text.extend(std::iter::repeat_n('\n', line_ends));
            drawing.text.push_str(text);
        }
        match drawing.cols {
            0 => Err(ReadError::expected(lines.end(), "a map", "the end of the input")),
            _ => Ok(drawing),
        }
    }

    /// Each line, with the part of it that is cells.
    fn lines(&self) -> impl Iterator<Item = (Line<&str>, &str)> + Clone {
        self.text.split('\n').zip(self.first_line..).map(|(text, number)| {
            let start = text.char_indices().nth(self.labels).map_or(text.len(), |(at, _)| at);
            (Line { number, text }, &text[start..])
        })
    }

    /// Those that are not empty.
    fn rows(&self) -> impl Iterator<Item = (Line<&str>, &str)> + Clone {
        self.lines().filter(|(_, row)| !row.is_empty())
    }

    fn first(&self) -> Line<&str> {
        Line { number: self.first_line, text: &self.text }
    }

    /// Refuses lines at the top that have words, unless every line does.
    fn refuse_titles(&self, key: &Key) -> Result<()> {
        match self.rows().take_while(|(_, row)| has_word(row, key)).last() {
            Some((last, _)) if self.rows().any(|(line, _)| line.number > last.number) => {
                Err(margins::may_be_row(self.first().start(), last.number, "a title"))
            }
            _ => Ok(()),
        }
    }

    /// Refuses what would open a way round the map: numbers before the rows, punctuation after
    /// them, or a line of other text.
    fn refuse_other_text(&self, key: &Key) -> Result<()> {
        let labels =
            self.rows().map(|(_, row)| row.trim_start().split_once(' ').unwrap_or_default().0);
        if key.options.skip_cols.is_none()
            && self.rows().nth(2).is_some()
            && (0..2).any(|first| count_from(first, labels.clone()))
        {
            let width = |(_, row): (_, &str)| {
                row.trim_start().find(' ').map(|len| row.len() - row.trim_start().len() + len + 1)
            };
            let width = self.rows().filter_map(width).max().unwrap_or(0);
            return Err(margins::may_be_cells(self.first().start(), width, "their numbers"));
        }
        if !key.opens_the_rest() {
            return Ok(());
        }
        let ends_every_row =
            |&c: &char| !key.names(Symbol::Char(c)) && self.rows().all(|(_, row)| row.ends_with(c));
        if let Some(c) = [',', ';', '"', '\''].into_iter().find(ends_every_row) {
            let message =
                format!("every row ends in {}, which may be a cell", quoted(&c.to_string()));
            let error = ReadError::malformed(message).at(self.first().start());
            return Err(error.with_hint(name_it("remove it, or add it")));
        }
        let footer = self
            .rows()
            .last()
            .filter(|(_, row)| margins::is_prose(row, key.options) && has_word(row, key));
        let footer = footer.filter(|_| self.rows().any(|(_, row)| !has_word(row, key)));
        let Some(line) = self.foreign_line(key).or(footer.map(|(line, _)| line)) else {
            return Ok(());
        };
        if line.number == self.first_line {
            return Err(margins::may_be_row(line.start(), line.number, "a title"));
        }
        let error = ReadError::malformed("this line may be a caption, or a row").at(line.start());
        Err(error.with_hint(name_it("remove it, or add its symbols")))
    }

    /// The first line that has no wall, and mostly symbols that the lines with walls lack.
    fn foreign_line(&self, key: &Key) -> Option<Line<&str>> {
        let is_named = |c| key.names(Symbol::of_char(c));
        let has_named = |row: &str| row.contains(is_named);
        self.rows().find(|(_, row)| has_named(row))?;
        // Rows that are all wall do not show what the floor is.
        self.rows()
            .find(|(_, row)| row.contains('.') || has_named(row) && !row.chars().all(is_named))?;
        let mut is_known = vec![false; char::MAX as usize + 1];
        for (_, row) in self.rows().filter(|(_, row)| has_named(row)) {
            row.chars().for_each(|c| is_known[c as usize] = true);
        }
        let are_digits_cells = ('0'..='9').any(|c| is_known[c as usize]);
        let is_cell = |c: char| {
            is_known[c as usize] || ".0SG".contains(c) || are_digits_cells && c.is_ascii_digit()
        };
        let is_foreign = |row: &str| {
            let drawn = row.chars().filter(|&c| c != ' ');
            drawn.map(|c| if is_cell(c) { -1 } else { 1 }).sum::<i64>() > 0
        };
        // With `skip_rows`, the user has vouched for the top.
        let is_vouched = |(_, row): &(_, &str)| key.options.skip_rows.is_some() && !has_named(row);
        let mut rows = self.rows().skip_while(is_vouched);
        rows.find(|(_, row)| !has_named(row) && is_foreign(row)).map(|(line, _)| line)
    }
}

fn has_word(row: &str, key: &Key) -> bool {
    let digits_count = !key.options.weights && !('0'..='9').any(|c| key.names(Symbol::of_char(c)));
    row.split(' ').any(|word| margins::is_wordy(word, key, digits_count))
}
