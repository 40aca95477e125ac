//! Text under a legend, where every character is a cell.
//!
//! Editors add and trim blanks, so the map is the smallest rectangle around what is drawn. Where
//! that ends is known only at the last line, and the text is kept until then.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::margins::{self, SizeLine, Spacing, name_it};
use crate::format::error::{ReadError, Result};
use crate::format::map::cells::Cells;
use crate::format::map::key::Key;
use crate::format::map::loaded::{Map, MapFormat};
use crate::format::map::symbol::Symbol;
use crate::format::note::Note;
use crate::format::text::lines::{Line, Lines, count_from};
use crate::format::text::{is_letter, is_separator};
use crate::grid::builder::BuildError;
use crate::{Coords, Grid};

pub(super) fn read(mut lines: Lines, key: Key) -> Result<Map> {
    let options = key.options;
    let size = match lines.filled_top()[..] {
        [first, second, ..] if options.skip_rows.is_none() => SizeLine::of(first).filter(|_| {
            first.text.trim().contains(is_separator)
                || first.text.trim().len() < second.text.trim().len()
        }),
        _ => None,
    };
    lines.drop_through(size.as_ref().map_or(0, |size| size.at.line));
    let is_named = key.names(Symbol::BLANK);
    let keeps_blanks = is_named && options.skip_cols == Some(0);
    let drawing = Drawing::read(&mut lines, options.skip_cols.unwrap_or(0), keeps_blanks)?;
    drawing.refuse_other_lines(&key)?;
    drawing.refuse_other_columns(&key)?;

    // Where a symbol is drawn for the floor and no blank stands among the cells, blanks are no cells.
    let blank = key.peek(Symbol::BLANK);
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
            true if !is_named => return Err(margins::empty_line(line.number)),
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
    size.map_or(Ok(()), |size| size.check(&map.grid))?;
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
    fn read(lines: &mut Lines, labels: usize, keeps_blanks: bool) -> Result<Self> {
        let (mut drawing, mut last) =
            (Self { text: String::new(), first_line: 0, labels, cols: 0 }, 0);
        while let Some(line) = lines.next()? {
            let text = if keeps_blanks { &line.text } else { line.text.trim_end() };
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

    /// Refuses a title, a caption, or a line that divides levels.
    fn refuse_other_lines(&self, key: &Key) -> Result<()> {
        let is_named = |c| key.names(Symbol::of_char(c));
        let is_free = |c| is_letter(c) && !"SG".contains(c) && !is_named(c);
        let has_word = |row: &str| {
            row.chars().zip(row.chars().skip(1)).any(|(a, b)| a != b && is_free(a) && is_free(b))
        };
        // The map's symbols are those beside a wall, away from the first and last lines and any sentence.
        let has_wall = |row: &str| row.contains(|c| c == '.' || is_named(c));
        let known = LazyCell::new(|| {
            let inner = self.rows().skip(1).zip(self.rows().skip(2)).map(|((_, row), _)| row);
            let sure = inner.filter(|row| has_wall(row) && !(row.contains(' ') && has_word(row)));
            let mut known = BTreeSet::new();
            known.extend(self.text.contains('.').then_some('.'));
            // The table spares the set all but a few characters.
            let mut last = ['\0'; 64];
            let is_new = |&c: &char| std::mem::replace(&mut last[c as usize % 64], c) != c;
            known.extend(sure.flat_map(str::chars).filter(is_new));
            known
        });
        let is_text = |(_, row): &(_, &str)| {
            let is_number = |rest: &str| {
                let is_new = |c: char| c.is_ascii_digit() && !known.contains(&c) && !is_named(c);
                rest.contains(is_new) && rest.chars().all(|c| c == ' ' || c.is_ascii_digit())
            };
            row.starts_with("; ")
                || row.strip_prefix('#').is_some_and(|rest| rest.len() < 16 && is_number(rest))
                || has_word(row) && row.contains(|c| is_free(c) && !known.contains(&c))
        };
        // A line with none of them would be open, and a way round the map.
        let is_foreign = |(_, row): &(_, &str)| {
            let is_drawn = |c| !" SG".contains(c);
            key.opens_the_rest()
                && !has_wall(row)
                && !(row.contains(['S', 'G']) && row.chars().count() == self.cols)
                && row.contains(is_drawn)
                && !row.contains(|c| is_drawn(c) && known.contains(&c))
                && known.iter().any(|&c| !is_named(c) && !"SG".contains(c))
        };

        let is_title = |row: &_| is_text(row) || is_foreign(row);
        let titles = self.rows().take_while(is_title).last();
        if let Some((last, _)) =
            titles.filter(|_| key.options.skip_rows.is_none() && self.text.contains('\n'))
        {
            return Err(margins::may_be_row(self.first().start(), last.number, "a title"));
        }
        let mut rest = self.rows().skip_while(is_title);
        let footer = rest.clone().last().filter(|row| key.opens_the_rest() && is_text(row));
        rest.find(is_foreign).or(footer).map_or(Ok(()), |(line, _)| {
            let error = ReadError::malformed("this line may be a caption, or a row");
            Err(error
                .at(line.start())
                .with_hint(name_it("remove it, or add each of the map's symbols")))
        })
    }

    /// Refuses numbers before the rows, and punctuation after them.
    fn refuse_other_columns(&self, key: &Key) -> Result<()> {
        let (at, is_guessed) = (self.first().start(), key.options.skip_cols.is_none());
        let labels =
            self.rows().map(|(_, row)| row.trim_start().split_once(' ').unwrap_or_default().0);
        let are_numbered = (0..2).any(|first| count_from(first, labels.clone()));
        if let Some((_, last)) = self.rows().skip(2).last().filter(|_| is_guessed && are_numbered) {
            let cells = last.trim_start().trim_start_matches(|c| c != ' ');
            return Err(margins::may_be_cells(at, last.len() - cells.len() + 1, "their numbers"));
        }
        let ends_all =
            |&c: &char| !key.names(Symbol::Char(c)) && self.rows().all(|(_, row)| row.ends_with(c));
        let end = [',', ';', '"', '\''].into_iter().find(ends_all).filter(|_| key.opens_the_rest());
        end.map_or(Ok(()), |c| {
            let error =
                ReadError::malformed(format!("every row ends in `{c}`, which may be a cell"));
            Err(error.at(at).with_hint(name_it("remove it, or add it")))
        })
    }
}
