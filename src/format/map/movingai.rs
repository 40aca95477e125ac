//! The `.map` files of the Moving AI benchmarks.

use super::cells::Cells;
use super::key::{Key, Usual, legend_hint};
use super::loaded::{Map, MapFormat};
use super::options::MapOptions;
use crate::format::error::{Position, ReadError, Result, counted, quoted};
use crate::format::note::Note;
use crate::format::text::lines::{Line, words};
use crate::format::text::rows::{self, Alphabet, Size};
use crate::format::text::{Text, is_letter, is_separator};
use crate::{Coords, Grid, Message};

struct Terrain;

impl Alphabet for Terrain {
    const CELL: &str = "`.`, `G`, `S`, `@`, `O`, `T` or `W`";

    fn hint() -> Option<Message> {
        Some(legend_hint())
    }

    fn is_cell(byte: u8) -> bool {
        Self::is_open(byte) | (byte == b'@') | (byte == b'O') | (byte == b'T') | (byte == b'W')
    }

    fn is_open(byte: u8) -> bool {
        (byte == b'.') | (byte == b'G') | (byte == b'S')
    }
}

pub(super) fn read(text: &mut Text, options: &MapOptions) -> Result<Map> {
    let titles = text.skip_titles(|text, first| {
        Ok(is_letter(first) && !(matches!(first, 't' | 'T') && starts(&text.preview()?)))
    })?;
    let next = text.peek()?;
    if !next.is_some_and(is_letter) {
        return Err(text.unexpected("a line `type octile`", next));
    }
    read_type(text)?;
    let size = read_size(text)?;
    let map = match options.legend() {
        None => Map::new(rows::read::<Terrain>(text, size)?, MapFormat::MovingAi, Coords::Xy),
        Some(_) => read_by_key(text, size, Key::of_characters(options, Usual::MovingAi)?)?,
    };
    if text.next_in_text()?.is_some() {
        let expected = format!("the end of the input after {}", counted(size.rows, "row"));
        return Err(ReadError::expected(text.position(), expected, "another line"));
    }
    Ok(Map { notes: Vec::from_iter(Note::titles(titles)), ..map })
}

/// Whether `text` starts with `type octile`, or with any other type and a size.
pub(super) fn starts(text: &str) -> bool {
    let first = Vec::from_iter(words(text).take(3).map(str::to_ascii_lowercase));
    let first = Vec::from_iter(first.iter().map(String::as_str));
    matches!(first[..], ["type", "octile", ..] | ["type", _, "height" | "width"])
}

fn read_type(text: &mut Text) -> Result<()> {
    text.word()?;
    text.next_in_text()?;
    let word = text.word()?;
    if word.text.eq_ignore_ascii_case("octile") {
        return Ok(());
    }
    let found = quoted(word.text);
    let message =
        format_args!("Moving AI maps of type {found} are not read, only those of `octile`");
    Err(ReadError::unsupported(message).at(word.at))
}

/// The rows, under a legend.
fn read_by_key(text: &mut Text, size: Size, key: Key) -> Result<Map> {
    let mut cells = Cells::new(key);
    cells.cols = Some(size.cols);
    for row in 1..=size.rows {
        if text.next_in_text()?.is_none() {
            return Err(text.unexpected(format_args!("row {row} of {}", size.rows), None));
        }
        let Position { line: number, column } = text.position();
        let mut line = Line { number, text: text.rest_of_line(4 * Grid::MAX_SIDE)? };
        line.text.try_reserve(column as usize)?;
        line.text.insert_str(0, &" ".repeat(column as usize - 1));
        line.text.split(is_separator).try_for_each(|run| cells.push_chars(&line, run))?;
        cells.end_line(&line)?;
    }
    cells.into_map(MapFormat::MovingAi, Coords::Xy)
}

/// `height` and `width` in either order, then `map`.
fn read_size(text: &mut Text) -> Result<Size> {
    let (mut height, mut width) = (None, None);
    loop {
        let expected = match (height, width) {
            (None, _) => "`height`",
            (_, None) => "`width`",
            _ => "`map`",
        };
        if text.next_in_text()?.is_none() {
            return Err(text.unexpected(expected, None));
        }
        let word = text.word()?;
        match (word.text.to_ascii_lowercase().as_str(), height, width) {
            ("height", None, _) => height = Some(text.whole_number("the height")?),
            ("width", _, None) => width = Some(text.whole_number("the width")?),
            ("map", Some(height), Some(width)) => return Size::new(height, width),
            _ => return Err(word.is_not(expected)),
        }
    }
}
