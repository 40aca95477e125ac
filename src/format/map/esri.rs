//! ESRI ASCII grids: keywords with their values, then the cells from the top row down.
//!
//! The header alone says where a row ends. Line ends are blanks like any other.

use super::cells::Cells;
use super::key::{Key, Meaning, Usual};
use super::loaded::{Map, MapFormat};
use super::options::MapOptions;
use super::symbol::Symbol;
use crate::format::error::{Position, ReadError, Result, counted, quoted};
use crate::format::note::Note;
use crate::format::text::lines::{Line, Lines, number, words};
use crate::format::text::rows::Size;
use crate::format::text::{Text, is_letter};
use crate::{Coords, Frame, FrameError, Grid};

/// GDAL writes the last two in place of `cellsize`.
const KEYWORDS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "nodata_value",
    "dx",
    "dy",
];
const DEFAULT_NO_DATA: f64 = -9999.0;

/// Whether `text` starts with a keyword and a number, and then another keyword.
pub(super) fn starts(text: &str) -> bool {
    let mut words = words(text);
    words.next().and_then(keyword).is_some()
        && words.next().is_some_and(|word| word.parse::<f64>().is_ok())
        && words.take(2).any(|word| keyword(word).is_some())
}

pub(super) fn read(text: &mut Text, options: &MapOptions) -> Result<Map> {
    let titles =
        text.skip_titles(|text, first| Ok(is_letter(first) && !starts(&text.preview()?)))?;
    let mut lines = Lines::new(text, 4 * Grid::MAX_SIDE)?;
    let (header, first, words_read) = Header::read(&mut lines)?;
    let (size, frame) = (header.size()?, header.frame()?);
    let no_data = Symbol::Number(header.get("nodata_value").map_or(DEFAULT_NO_DATA, |(n, _)| n));
    let mut cells = Cells::new(Key::of_values(options, Usual::Array)?);

    let (mut next, mut skipped) = (Some(first), words_read);
    while let Some(line) = next {
        for word in line.text.split_ascii_whitespace().skip(std::mem::take(&mut skipped)) {
            if cells.next_cell().row == size.rows {
                let expected = format!("the end of the input after {}", counted(size.rows, "row"));
                return Err(ReadError::expected(line.at(word), expected, quoted(word)));
            }
            match Symbol::Number(value(&line, word)?) {
                symbol if symbol == no_data && !cells.key.names(symbol) => cells.put(Meaning::WALL),
                symbol => cells.push(symbol),
            }
            .map_err(|error| error.at(line.at(word)))?;
            if cells.next_cell().col == size.cols {
                cells.end_row()?;
            }
        }
        next = lines.next()?;
    }
    let (wanted, cell) = (size.rows * size.cols, cells.next_cell());
    if cell.row < size.rows {
        let expected = format_args!("{} of {}", counted(size.rows, "row"), size.cols);
        let found = format_args!("only {} of the {wanted} values", cell.row * size.cols + cell.col);
        return Err(ReadError::expected(lines.end(), expected, found));
    }
    let mut map = cells.into_map(MapFormat::Esri, Coords::Metres(frame))?;
    map.notes.extend(Note::titles(titles));
    Ok(map)
}

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// ArcGIS writes decimal commas where the computer's language has them.
#[inline]
fn value(line: &Line, word: &str) -> Result<f64> {
    number(word, true).ok_or_else(|| ReadError::expected(line.at(word), "a number", quoted(word)))
}

struct Header {
    entries: Vec<(&'static str, f64, Position)>,
    end: Position,
}

impl Header {
    /// Also gives the line on which the cells start, and how many of its words come before them.
    fn read(lines: &mut Lines) -> Result<(Self, Line, usize)> {
        let mut entries = Vec::new();
        while let Some(line) = lines.next()? {
            let (mut words, before) = (line.text.split_ascii_whitespace(), entries.len());
            while let Some(word) = words.next() {
                let at = line.at(word);
                let Some(name) = keyword(word) else {
                    if number(word, true).is_none() {
                        return Err(ReadError::expected(at, "a keyword or a number", quoted(word)));
                    }
                    let words_read = 2 * (entries.len() - before);
                    return Ok((Self { entries, end: at }, line, words_read));
                };
                if entries.iter().any(|&(seen, ..)| seen == name) {
                    return Err(ReadError::expected(at, format_args!("`{name}` once"), "it again"));
                }
                let missing = || ReadError::expected(line.end(), "a number", "the end of the line");
                let word = words.next().ok_or_else(missing)?;
                entries.push((name, value(&line, word)?, line.at(word)));
            }
        }
        Err(ReadError::expected(lines.end(), "an ESRI grid's cells", "the end of the input"))
    }

    fn get(&self, name: &str) -> Option<(f64, Position)> {
        self.entries.iter().find(|entry| entry.0 == name).map(|&(_, value, at)| (value, at))
    }

    fn required(&self, name: &str) -> Result<(f64, Position)> {
        let missing = || ReadError::expected(self.end, format_args!("`{name}`"), "the first cell");
        self.get(name).ok_or_else(missing)
    }

    fn size(&self) -> Result<Size> {
        let count = |name| match self.required(name)? {
            (count, at) if count >= 0.0 && count.fract() == 0.0 => Ok((count as u64, at)),
            (count, at) => Err(ReadError::expected(at, "a whole number", Symbol::Number(count))),
        };
        Size::new(count("nrows")?, count("ncols")?)
    }

    fn frame(&self) -> Result<Frame> {
        let (side, side_at) = match (self.get("dx"), self.get("dy")) {
            (Some((dx, at)), Some((dy, _))) if (dx / dy - 1.0).abs() < 1e-6 => (dx, at),
            (Some((_, at)), Some(_)) => {
                let message = "the cells are not square: resample the raster so that they are";
                return Err(ReadError::unsupported(message).at(at));
            }
            _ => self.required("cellsize")?,
        };
        let edge = |corner, centre| match (self.get(corner), self.get(centre)) {
            (Some(_), Some((_, at))) => {
                Err(ReadError::expected(at, format_args!("`{corner}` or `{centre}`"), "both"))
            }
            (None, Some((centre, at))) => Ok((centre - side / 2.0, at)),
            _ => self.required(corner),
        };
        let [(x, at), (y, _)] = [edge("xllcorner", "xllcenter")?, edge("yllcorner", "yllcenter")?];
        Frame::new(side, [x, y], 0.0).map_err(|cause| {
            let at = if cause == FrameError::Resolution { side_at } else { at };
            ReadError::malformed(cause.to_string()).at(at)
        })
    }
}
