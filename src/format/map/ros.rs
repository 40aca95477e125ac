//! ROS occupancy maps, by the rules of Nav2's map loader.

use std::io::{self, Read};
use std::path::PathBuf;

use image::metadata::Orientation;
use serde_saphyr::{Location, MessageFormatter, Spanned, UserMessageFormatter};

use super::cells::Cells;
use super::image::{Pixel, UNKNOWN_GREY, decode};
use super::key::{Key, Meaning, Usual, not_for};
use super::loaded::{Map, MapFormat};
use super::options::{MapOptions, Unknown};
use crate::format::error::{Position, ReadError, Result, quoted};
use crate::format::note::Note;
use crate::format::text::{BYTE_ORDER_MARK, Text, is_blank, is_line_end};
use crate::grid::builder::GridBuilder;
use crate::{Advice, Coords, Frame, FrameError, Message};

const MAX_CHARS: usize = 1 << 16;
/// An alias counts as all that it stands for.
const MAX_NODES: usize = 1 << 13;

/// `supply` turns the image's name into what it is to be called, and its content.
pub(super) fn read<I: Read>(
    text: &mut Text<impl Read>,
    supply: impl FnOnce(&str) -> (PathBuf, io::Result<I>),
    options: &MapOptions,
) -> Result<Map> {
    let yaml = Yaml::read(text)?;
    let (frame, rules) = (yaml.frame()?, yaml.rules()?);
    if options.occupancy_weight.is_some() && rules.mode == Mode::Trinary {
        let hint = "only `scale` and `raw` have partly occupied cells";
        return Err(not_for("occupancy_weight", "a map in `trinary` mode").with_hint(hint));
    }
    let (path, file) = supply(&yaml.image.value);
    let map = file
        .map_err(ReadError::from)
        .and_then(|mut file| rules.apply(&mut file, options, Coords::Metres(frame)));
    let mut map = map.map_err(|error| error.after(path.display()).at(place(&yaml.image)))?;
    map.notes.extend((frame.yaw() != 0.0).then_some(Note::YawApplied));
    Ok(Map { image_path: Some(path), ..map })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// A cell's occupancy out of 100, or one of the two values after that.
type Occupancy = u8;
const UNKNOWN: Occupancy = 101;
/// Nav2's saver writes unknown space as a grey that its own thresholds make free.
const UNKNOWN_BUT_FREE: Occupancy = 102;

/// How a pixel is read. The loader works in 32-bit floats, which decides ties at a threshold.
struct Rules {
    mode: Mode,
    negate: bool,
    free: f32,
    occupied: f32,
}

impl Rules {
    fn occupancy(&self, pixel: Pixel) -> Occupancy {
        let grey = pixel.narrow_grey();
        let brightness = f32::from(grey) / 255.0;
        let share = if self.negate { brightness } else { 1.0 - brightness };
        let is_unseen = grey == UNKNOWN_GREY && !self.negate;
        match self.mode {
            Mode::Raw => grey.min(UNKNOWN),
            _ if !pixel.is_opaque() => UNKNOWN,
            Mode::Trinary if is_unseen && share <= self.free => UNKNOWN_BUT_FREE,
            _ if share <= self.free => 0,
            _ if share >= self.occupied => 100,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => {
                ((share - self.free) / (self.occupied - self.free) * 100.0).round_ties_even() as u8
            }
        }
    }

    fn apply(&self, file: &mut dyn Read, options: &MapOptions, coords: Coords) -> Result<Map> {
        let mut image = decode(file)?;
        // The frame is that of the rows as they are stored.
        image.orientation = Orientation::NoTransforms;
        let opens_unknown = options.unknown == Unknown::Open;
        let is_open = |&percent: &u8| (percent == 0) | ((percent >= UNKNOWN) & opens_unknown);
        let is_partial = |percent: &u8| (1..100).contains(percent);
        let mut cells = Cells::new(Key::of_values(options, Usual::Array)?);
        let (mut partial, mut has_free_205) = (GridBuilder::default(), false);
        image.for_each_row(
            |pixel| self.occupancy(pixel),
            |row| {
                has_free_205 |= row.contains(&UNKNOWN_BUT_FREE);
                if let Some(most) = options.occupancy_weight {
                    for percent in row {
                        let weight = 1.0 + (most - 1.0) * f64::from(*percent) / 100.0;
                        cells.put(match is_partial(percent) {
                            true => Meaning { weight, ..Meaning::OPEN },
                            false => Meaning::plain(is_open(percent)),
                        })?;
                    }
                    return cells.end_row();
                }
                if self.mode != Mode::Trinary {
                    partial.extend(row.iter().map(|percent| !is_partial(percent)))?;
                    partial.end_row()?;
                }
                cells.put_plain(row.iter().map(is_open))?;
                cells.end_row()
            },
        )?;

        let mut map = cells.into_map(MapFormat::Ros, coords)?;
        if !opens_unknown {
            map.why_closed.add(None, "is a wall or unknown space");
            map.notes.extend(has_free_205.then_some(Note::Grey205IsUnknown));
        }
        if partial.rows() > 0 {
            let why = Message::from("is partly occupied, and so closed; ")
                + Advice::option("occupancy_weight")
                + " opens such cells at a price";
            map.why_closed.add(Some(partial.finish()?), why);
        }
        Ok(map)
    }
}

/// The keys that Nav2 reads. Any others are ignored, and as there a number may be in quotes.
#[derive(serde::Deserialize)]
struct Yaml {
    image: Spanned<String>,
    resolution: Spanned<String>,
    origin: Spanned<Vec<Spanned<String>>>,
    negate: Spanned<String>,
    occupied_thresh: Spanned<String>,
    free_thresh: Spanned<String>,
    mode: Option<Spanned<String>>,
}

impl Yaml {
    fn read(text: &mut Text<impl Read>) -> Result<Self> {
        let source = tidied(text)?;
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! { max_depth: 32, max_nodes: MAX_NODES },
            with_snippet: false,
        };
        serde_saphyr::from_str_with_options(&source, options).map_err(|error| {
            let cause = UserMessageFormatter.format_message(&error);
            let fault = ReadError::malformed(format!("cannot read the YAML: {cause:.200}"));
            fault.at(error.location().map_or(text.position(), position))
        })
    }

    fn frame(&self) -> Result<Frame> {
        let [x, y, yaw] = &self.origin.value[..] else {
            let found = format_args!("a list of {}", self.origin.value.len());
            return Err(ReadError::expected(
                place(&self.origin),
                "`origin` as `[x, y, yaw]`",
                found,
            ));
        };
        Frame::new(number(&self.resolution)?, [number(x)?, number(y)?], number(yaw)?).map_err(
            |cause| {
                let is_origin = cause != FrameError::Resolution;
                let at = if is_origin { place(&self.origin) } else { place(&self.resolution) };
                ReadError::malformed(cause.to_string()).at(at)
            },
        )
    }

    fn rules(&self) -> Result<Rules> {
        let mode = match self.mode.as_ref().map(|mode| (mode, mode.value.to_ascii_lowercase())) {
            None => Mode::Trinary,
            Some((mode, name)) => match name.as_str() {
                "trinary" => Mode::Trinary,
                "scale" => Mode::Scale,
                "raw" => Mode::Raw,
                _ => return Err(is_not(mode, "`mode` as `trinary`, `scale` or `raw`")),
            },
        };
        let negate = match self.negate.value.to_ascii_lowercase().as_str() {
            "0" | "false" | "no" | "off" => false,
            "1" | "true" | "yes" | "on" => true,
            _ => return Err(is_not(&self.negate, "`negate` as 0, 1, `true` or `false`")),
        };
        let threshold = |word| match number(word)? {
            share @ 0.0..=1.0 => Ok(share as f32),
            _ => Err(is_not(word, "a threshold from 0 to 1")),
        };
        let (occupied, free) = (threshold(&self.occupied_thresh)?, threshold(&self.free_thresh)?);
        Ok(Rules { mode, negate, free, occupied })
    }
}

fn number(word: &Spanned<String>) -> Result<f64> {
    let number = word.value.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| is_not(word, "a number"))
}

fn is_not(word: &Spanned<String>, expected: &str) -> ReadError {
    ReadError::expected(place(word), expected, quoted(&word.value))
}

fn place<T>(value: &Spanned<T>) -> Position {
    position(value.referenced)
}

fn position(location: Location) -> Position {
    Position { line: location.line(), column: location.column() }
}

/// The whole text, with plain line ends, and plain spaces wherever a blank is not inside a value.
fn tidied(text: &mut Text<impl Read>) -> Result<String> {
    let mut source = String::new();
    for _ in 0..=MAX_CHARS {
        let Some(c) = text.peek()? else {
            trim_line(&mut source);
            return Ok(source);
        };
        if c.is_ascii_control() && !is_blank(c) && !is_line_end(c) {
            return Err(text.unexpected("text", Some(c)));
        }
        let line = text.position().line;
        text.advance(c);
        if text.position().line > line {
            trim_line(&mut source);
            source.push('\n');
        } else if !is_line_end(c) && c != BYTE_ORDER_MARK {
            let follows_syntax =
                source.is_empty() || source.ends_with(['\n', ' ', ':', ',', '[', '-']);
            source.push(if is_blank(c) && follows_syntax { ' ' } else { c });
        }
    }
    Err(text.over_limit(MAX_CHARS, "characters of YAML"))
}

fn trim_line(source: &mut String) {
    source.truncate(source.trim_end_matches(is_blank).len());
}
