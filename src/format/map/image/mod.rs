//! Images as maps: PNG, JPEG, GIF, BMP, PBM, PGM and PPM.

mod decode;

use std::io::Read;

use image::metadata::Orientation;

use super::cells::Cells;
use super::key::{Key, Meaning, Usual};
use super::loaded::{Map, MapFormat};
use super::options::MapOptions;
use super::symbol::Symbol;
use crate::format::error::{ReadError, Result};
use crate::{Advice, Cell, Coords, Message};
pub(super) use decode::{Image, decode};

/// What mapping tools paint the space that they have not seen, out of 255.
pub(super) const UNKNOWN_GREY: u8 = 205;

pub(super) fn read(source: &mut dyn Read, options: &MapOptions) -> Result<Map> {
    let image = decode(source)?;
    let white = image.white;
    let threshold = options.threshold.unwrap_or((white / 2 + 1).into());
    let mut cells = Cells::new(Key::of_values(options, Usual::Greys(threshold))?);
    let (lightest_wall, mut greys) = (threshold.ceil() as i32 - 1, Greys::new(white));
    let value = |pixel: Pixel| (pixel.over_white(white), pixel.alpha == 0);
    image.for_each_row(value, |row| {
        greys.count(row.iter().map(|&(grey, _)| grey));
        if options.legend().is_none() {
            let is_open =
                |&(grey, _): &(u16, _)| (i32::from(grey) > lightest_wall) != options.invert;
            cells.put_plain(row.iter().map(is_open))?;
            return cells.end_row();
        }
        for &(grey, is_clear) in row {
            // In a raster of weights, a pixel that is not there has no data.
            let added = match is_clear && options.weights {
                true => cells.put(Meaning::WALL),
                false => cells.push(Symbol::Number(grey.into())),
            };
            let Cell { row, col } = cells.next_cell();
            added.map_err(|error| error.after(format_args!("at the pixel {col},{row}")))?;
        }
        cells.end_row()
    })?;
    if options.threshold.is_none() && options.weight.is_empty() && cells.key.keeps_usual() {
        greys.check(options.invert)?;
    }
    cells.into_map(MapFormat::Image, Coords::Xy)
}

/// What an image's greys say of whether mid-grey divides its walls from its floor.
struct Greys {
    white: u16,
    darkest: u16,
    lightest: u16,
    unknown: usize,
    /// Neither black nor white, to within the 254 that mapping tools write.
    between: usize,
}

impl Greys {
    fn new(white: u16) -> Self {
        Self { white, darkest: white, lightest: 0, unknown: 0, between: 0 }
    }

    /// A grey out of 255, in the image's own scale.
    fn own(&self, grey: u8) -> u16 {
        (u32::from(grey) * u32::from(self.white) / 255) as u16
    }

    fn count(&mut self, row: impl Iterator<Item = u16> + Clone) {
        let (unknown, between) = (self.own(UNKNOWN_GREY), 1..self.own(254));
        self.darkest = row.clone().fold(self.darkest, u16::min);
        self.lightest = row.clone().fold(self.lightest, u16::max);
        self.unknown += row.clone().filter(|&grey| grey == unknown).count();
        self.between += row.filter(|grey| between.contains(grey)).count();
    }

    fn check(&self, invert: bool) -> Result<()> {
        let Self { white, darkest, lightest, .. } = *self;
        let threshold = |grey: u16| Advice::number("threshold", grey);
        let message = if darkest < lightest && (darkest > white / 2) == (lightest > white / 2) {
            let side = if darkest > white / 2 { "light" } else { "dark" };
            let fault = format!("the greys, {darkest} to {lightest}, are all {side}: with ");
            Message::from(fault)
                + threshold(darkest.midpoint(lightest) + 1)
                + " the darker ones are walls, or if they are weights, give "
                + Advice::switch("weights", true)
        // A smooth edge has a little of every grey.
        } else if !invert && white.is_multiple_of(255) && 2 * self.unknown > self.between {
            Message::from(
                "grey 205 is unknown space in a ROS map: give the map's YAML and not its image, \
                 or make it a wall with ",
            ) + threshold(self.own(UNKNOWN_GREY) + 1)
        } else {
            return Ok(());
        };
        Err(ReadError::malformed(message))
    }
}

/// Brightness and opacity, each in 16 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pixel {
    grey: u16,
    alpha: u16,
}

impl Pixel {
    const FULL: u32 = u16::MAX as u32;

    /// From the samples of a grey or colour pixel, with or without alpha.
    fn new(samples: &[u16]) -> Self {
        // The weights of ITU-R BT.601.
        let luma = |[r, g, b]: [u32; 3]| ((299 * r + 587 * g + 114 * b + 500) / 1000) as u16;
        let (grey, alpha) = match *samples {
            [grey, alpha] => (grey, alpha),
            [r, g, b] => (luma([r, g, b].map(u32::from)), u16::MAX),
            [r, g, b, alpha] => (luma([r, g, b].map(u32::from)), alpha),
            _ => (samples[0], u16::MAX),
        };
        Self { grey, alpha }
    }

    pub(super) fn is_opaque(self) -> bool {
        self.alpha == u16::MAX
    }

    /// The brightness out of 255, without regard to opacity.
    pub(super) fn narrow_grey(self) -> u8 {
        Self::share(self.grey.into(), 255) as u8
    }

    /// The brightness out of `white`, on a white background.
    fn over_white(self, white: u16) -> u16 {
        let darkness = Self::share(Self::FULL - u32::from(self.grey), self.alpha);
        Self::share(Self::FULL - darkness, white) as u16
    }

    /// `sample`, out of 16 bits, as the nearest number out of `whole`.
    fn share(sample: u32, whole: u16) -> u32 {
        (sample * u32::from(whole) + Self::FULL / 2) / Self::FULL
    }
}

impl Image {
    /// Gives `take` the `value` of each pixel, a row at a time, as a viewer shows them.
    pub(super) fn for_each_row<T: Copy>(
        &self,
        value: impl Fn(Pixel) -> T,
        mut take: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        let channels = usize::from(self.colour.channel_count());
        let pixel_bytes = usize::from(self.colour.bytes_per_pixel());
        let value = |bytes: &[u8]| {
            let mut wide = [0; 4];
            for (channel, sample) in wide[..channels].iter_mut().enumerate() {
                *sample = match pixel_bytes == channels {
                    true => u16::from_ne_bytes([bytes[channel]; 2]),
                    false => u16::from_ne_bytes([bytes[2 * channel], bytes[2 * channel + 1]]),
                };
            }
            value(Pixel::new(&wide[..channels]))
        };
        // Most maps are 8-bit grey, and have only these pixels to judge.
        let greys: Option<[T; 256]> =
            (pixel_bytes == 1).then(|| std::array::from_fn(|grey| value(&[grey as u8])));

        // A camera stores a photograph on its side, and says so.
        let (is_turned, flips_rows, flips_cols) = match self.orientation {
            Orientation::NoTransforms => (false, false, false),
            Orientation::FlipHorizontal => (false, false, true),
            Orientation::FlipVertical => (false, true, false),
            Orientation::Rotate180 => (false, true, true),
            Orientation::Rotate90FlipH => (true, false, false),
            Orientation::Rotate90 => (true, false, true),
            Orientation::Rotate270 => (true, true, false),
            Orientation::Rotate270FlipH => (true, true, true),
        };
        let (width, height) = (self.width, self.samples.len() / pixel_bytes / self.width);
        let (rows, cols, down, across) =
            if is_turned { (width, height, 1, width) } else { (height, width, width, 1) };
        let mut values = Vec::new();
        values.try_reserve_exact(cols)?;
        for row in 0..rows {
            let first = down * if flips_rows { rows - 1 - row } else { row };
            let samples = &self.samples[first * pixel_bytes..];
            values.clear();
            match greys.as_ref().filter(|_| !is_turned) {
                Some(greys) => {
                    values.extend(samples[..cols].iter().map(|&g| greys[usize::from(g)]))
                }
                None => values.extend(samples.chunks(across * pixel_bytes).take(cols).map(value)),
            }
            if flips_cols {
                values.reverse();
            }
            take(&values)?;
        }
        Ok(())
    }
}
