//! ROS occupancy maps, by the rules of Nav2's map loader.

use std::io::{self, Read};
use std::path::PathBuf;
use std::{fmt, result};

use image::metadata::Orientation;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use super::cells::Cells;
use super::image::{Pixel, UNKNOWN_GREY, decode};
use super::key::{Key, Meaning, Usual, not_for};
use super::loaded::{Map, MapFormat};
use super::options::{MapOptions, Unknown};
use crate::format::error::{Position, ReadError, Result, quoted};
use crate::format::note::Note;
use crate::format::text::lines::words;
use crate::format::text::{BYTE_ORDER_MARK, Text, is_blank, is_line_end};
use crate::grid::builder::GridBuilder;
use crate::{Advice, Coords, Frame, Message};

const MAX_CHARS: usize = 1 << 16;
/// The parser's time grows with the square of their depth.
const MAX_BRACKETS: usize = 1 << 10;

/// `supply` turns the image's name into what it is to be called, and its content.
pub(super) fn read<I: Read>(
    text: &mut Text,
    supply: impl FnOnce(&str) -> (PathBuf, io::Result<I>),
    options: &MapOptions,
) -> Result<Map> {
    let source = tidied(text)?;
    let yaml = Yaml::parse(&source)?;
    let [Number(x), Number(y), Number(yaw)] = yaml.origin;
    let frame = Frame::new(yaml.resolution, [x, y], yaw)
        .map_err(|cause| ReadError::malformed(cause.to_string()).at(place_of("origin", &source)))?;
    if options.occupancy_weight.is_some() && yaml.mode == Mode::Trinary {
        let hint = "only `scale` and `raw` have partly occupied cells";
        return Err(not_for("occupancy_weight", "a map in `trinary` mode").with_hint(hint));
    }
    let (path, file) = supply(&yaml.image);
    let map = file
        .map_err(ReadError::from)
        .and_then(|mut file| yaml.apply(&mut file, options, Coords::Metres(frame)));
    let mut map =
        map.map_err(|error| error.after(path.display()).at(place_of("image", &source)))?;
    map.notes.extend((frame.yaw() != 0.0).then_some(Note::YawApplied));
    Ok(Map { image_path: Some(path), ..map })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Trinary,
    Scale,
    Raw,
}

/// A cell's occupancy out of 100, or one of the two values after that.
type Occupancy = u8;
const UNKNOWN: Occupancy = 101;
/// Nav2's saver writes unknown space as a grey that its own thresholds make free.
const UNKNOWN_BUT_FREE: Occupancy = 102;

/// The keys that Nav2 reads. Any others are ignored, and as there a number may be in quotes.
#[derive(Deserialize)]
struct Yaml {
    image: String,
    #[serde(deserialize_with = "resolution")]
    resolution: f64,
    origin: [Number; 3],
    #[serde(deserialize_with = "switch")]
    negate: bool,
    #[serde(deserialize_with = "threshold")]
    occupied_thresh: f32,
    #[serde(deserialize_with = "threshold")]
    free_thresh: f32,
    #[serde(default, deserialize_with = "mode")]
    mode: Mode,
}

#[derive(Clone, Copy, Deserialize)]
struct Number(#[serde(deserialize_with = "number")] f64);

impl Yaml {
    fn parse(source: &str) -> Result<Self> {
        // Like Nav2, this reads only the first document.
        let first = serde_yaml_ng::Deserializer::from_str(source).next();
        let parsed =
            first.map_or_else(|| Err(de::Error::missing_field("image")), Self::deserialize);
        parsed.map_err(|error| {
            let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
            // The place goes in front, as for every format.
            let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
            let at = match cause.strip_prefix("duplicate field ") {
                Some(key) => place_of(key.trim_matches('`'), source),
                None => Position { line: line as u64, column: column as u64 },
            };
            ReadError::malformed(format!("cannot read the YAML: {cause:.200}")).at(at)
        })
    }

    /// The loader works in 32-bit floats, which decides ties at a threshold.
    fn occupancy(&self, pixel: Pixel) -> Occupancy {
        let (free, occupied) = (self.free_thresh, self.occupied_thresh);
        let grey = pixel.narrow_grey();
        let brightness = f32::from(grey) / 255.0;
        let share = if self.negate { brightness } else { 1.0 - brightness };
        let is_unseen = grey == UNKNOWN_GREY && !self.negate;
        match self.mode {
            Mode::Raw => grey.min(UNKNOWN),
            _ if !pixel.is_opaque() => UNKNOWN,
            Mode::Trinary if is_unseen && share <= free => UNKNOWN_BUT_FREE,
            _ if share <= free => 0,
            _ if share >= occupied => 100,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => ((share - free) / (occupied - free) * 100.0).round_ties_even() as u8,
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

/// The last line that starts with `key`, or the first line: the parser keeps no places.
fn place_of(key: &str, source: &str) -> Position {
    let has_key =
        |line: &str| words(line).next().is_some_and(|word| word.split(':').next() == Some(key));
    let found = source.lines().zip(1..).filter(|(line, _)| has_key(line)).last();
    Position { line: found.map_or(1, |(_, number)| number), column: 1 }
}

/// Reads one word while the parser is still at it, so that a fault gets its line and column.
struct Word<T>(&'static str, fn(&str) -> Option<T>);

impl<T> Visitor<'_> for Word<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> result::Result<T, E> {
        let Self(expected, parse) = self;
        parse(&word.to_ascii_lowercase())
            .ok_or_else(|| E::custom(format!("expected {expected}, found {}", quoted(word))))
    }
}

fn number<'de, D: Deserializer<'de>>(source: D) -> result::Result<f64, D::Error> {
    source
        .deserialize_str(Word("a number", |word| word.parse().ok().filter(|n: &f64| n.is_finite())))
}

fn resolution<'de, D: Deserializer<'de>>(source: D) -> result::Result<f64, D::Error> {
    source.deserialize_str(Word("a number from 0.00001 to 1000000", |word| {
        Frame::new(word.parse().ok()?, [0.0; 2], 0.0).ok().map(Frame::resolution)
    }))
}

fn threshold<'de, D: Deserializer<'de>>(source: D) -> result::Result<f32, D::Error> {
    source.deserialize_str(Word("a number from 0 to 1", |word| {
        word.parse().ok().filter(|share| (0.0..=1.0).contains(share)).map(|share: f64| share as f32)
    }))
}

fn switch<'de, D: Deserializer<'de>>(source: D) -> result::Result<bool, D::Error> {
    source.deserialize_str(Word("0, 1, `true` or `false`", |word| match word {
        "0" | "false" | "no" | "off" => Some(false),
        "1" | "true" | "yes" | "on" => Some(true),
        _ => None,
    }))
}

fn mode<'de, D: Deserializer<'de>>(source: D) -> result::Result<Mode, D::Error> {
    source.deserialize_str(Word("`trinary`, `scale` or `raw`", |word| match word {
        "trinary" => Some(Mode::Trinary),
        "scale" => Some(Mode::Scale),
        "raw" => Some(Mode::Raw),
        _ => None,
    }))
}

/// The whole text, with plain line ends, and plain spaces wherever a blank is not inside a value.
fn tidied(text: &mut Text) -> Result<String> {
    let mut source = String::new();
    for _ in 0..=MAX_CHARS {
        let Some(c) = text.peek()? else {
            if source.matches(['[', '{']).count() > MAX_BRACKETS {
                return Err(text.over_limit(MAX_BRACKETS, "opening brackets in YAML"));
            }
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
