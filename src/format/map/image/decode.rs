//! Decodes an image file, within limits.

use std::io::{self, Cursor, ErrorKind, Read};

use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::metadata::Orientation;
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::Grid;
use crate::format::error::{ReadError, Result};
use crate::format::map::recognise::saved_as_text;
use crate::format::text::decoded;

const MAX_PIXELS: u64 = 1 << 28;
/// The most that may come before the pixels, and that a decoder may use beside them.
const MAX_OVERHEAD_BYTES: u64 = 1 << 24;
/// More than the longest spelling of a pixel, `65535 65535 65535 ` in a plain PPM.
const MAX_BYTES_PER_PIXEL: u64 = 32;
/// The densest that any format packs them: a bit each, under Deflate's best ratio.
const MAX_PIXELS_PER_BYTE: u64 = 8 * 1032;

/// The samples of an image, row after row as its file stores them.
pub(crate) struct Image {
    pub(super) samples: Vec<u8>,
    pub(super) width: usize,
    pub(super) colour: ColorType,
    /// The number that the file writes for white.
    pub(super) white: u16,
    /// What turns it the way that a viewer shows it.
    pub(crate) orientation: Orientation,
}

pub(crate) fn decode(source: &mut dyn Read) -> Result<Image> {
    // The text forms of PBM, PGM and PPM may have been through an editor.
    let source = &mut decoded(source);
    let mut file = Vec::new();
    append(source, MAX_OVERHEAD_BYTES, &mut file)?;
    let format = format_of(&file)?;
    let (width, height) = decoder(&file, format)?.dimensions();
    let pixels = check_size(width, height)?;
    append(source, pixels * MAX_BYTES_PER_PIXEL, &mut file)?;
    if pixels > MAX_PIXELS_PER_BYTE * file.len() as u64 {
        return Err(truncated());
    }
    let white = read_netpbm_header(&mut file)?;

    let mut decoder = decoder(&file, format)?;
    if format == ImageFormat::Jpeg {
        check_jpeg(&file, pixels)?;
    }
    let orientation = decoder.orientation().map_err(undecodable)?;
    // Zeros take no memory until they are written, so a damaged file fails at once.
    let samples = usize::try_from(decoder.total_bytes()).map(bytemuck::allocation::try_zeroed_vec);
    let Ok(Ok(mut samples)) = samples else {
        return Err(io::Error::from(ErrorKind::OutOfMemory).into());
    };
    let colour = decoder.color_type();
    decoder.read_image(&mut samples).map_err(undecodable)?;
    let is_wide = colour.bytes_per_pixel() > colour.channel_count();
    let white = white.unwrap_or(if is_wide { u16::MAX } else { u8::MAX.into() });
    Ok(Image { samples, width: width as usize, colour, white, orientation })
}

/// Gives the white of a PBM, PGM or PPM. One blank ends a binary one's header, so the LF of a CRLF
/// would be taken for the first pixel, and is removed.
fn read_netpbm_header(file: &mut Vec<u8>) -> Result<Option<u16>> {
    let Ok(decoder) = PnmDecoder::new(Cursor::new(&file[..])) else { return Ok(None) };
    let bits = u64::from(decoder.original_color_type().bits_per_pixel());
    let (cursor, header) = decoder.into_inner();
    let end = cursor.position() as usize;
    let is_binary = header.subtype().sample_encoding() == SampleEncoding::Binary;
    if is_binary && file[end - 1..].starts_with(b"\r\n") {
        let row_bytes = (u64::from(header.width()) * bits).div_ceil(8);
        match ((file.len() - end) as u64).saturating_sub(row_bytes * u64::from(header.height())) {
            // The header ends in a CR alone, or the image is cut short.
            0 if !file[..end].windows(2).any(|pair| pair == b"\r\n") => {}
            0 | 1 => _ = file.remove(end),
            _ => return Err(saved_as_text()),
        }
    }
    Ok(header.maximal_sample().try_into().ok())
}

/// Reads up to `most` bytes. Left to grow its own vector, `read_to_end` can abort for lack of memory.
fn append(source: &mut dyn Read, most: u64, file: &mut Vec<u8>) -> Result<()> {
    const PIECE: usize = 1 << 16;
    let mut source = source.take(most);
    loop {
        file.try_reserve(2 * PIECE)?;
        if source.by_ref().take(PIECE as u64).read_to_end(file)? < PIECE {
            return Ok(());
        }
    }
}

fn format_of(file: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm};
    match image::guess_format(file) {
        Ok(format @ (Png | Jpeg | Gif | Bmp | Pnm)) => Ok(format),
        _ => Err(ReadError::unsupported("expected a PNG, JPEG, GIF, BMP, PBM, PGM or PPM image")),
    }
}

/// Reads the header, and nothing more.
fn decoder(file: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_OVERHEAD_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits);
    reader.into_decoder().map_err(undecodable)
}

fn check_size(width: u32, height: u32) -> Result<u64> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 {
        Err(ReadError::malformed("the image has no pixels"))
    } else if pixels > MAX_PIXELS || width.max(height) as usize > Grid::MAX_SIDE {
        Err(ReadError::too_large(format_args!(
            "a {width}×{height} image is too large: the limits are 2^24 on a side and 2^28 pixels"
        )))
    } else {
        Ok(pixels)
    }
}

/// The decoder paints the missing part of a JPEG grey, where the others fail.
fn check_jpeg(file: &[u8], pixels: u64) -> Result<()> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: &[u8] = b"\xFF\xD9";
    // The segments before the first scan may hold a thumbnail, with an end of its own.
    let mut rest = &file[2..];
    loop {
        rest = match *rest {
            [0xFF, 0xFF, ..] => &rest[1..],
            [0xFF, marker, high, low, ..] if marker != START_OF_SCAN => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => break,
        };
    }
    // Every block of 8×8 pixels takes at least a bit.
    match memchr::memmem::find(rest, END_OF_IMAGE) {
        Some(len) if 8 * 64 * len as u64 >= pixels => Ok(()),
        _ => Err(truncated()),
    }
}

fn truncated() -> ReadError {
    ReadError::malformed("the image is cut short")
}

fn undecodable(error: ImageError) -> ReadError {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => truncated(),
        ImageError::Limits(_) => ReadError::too_large(
            "the image is too large: a row, or the metadata, takes more than 16 MiB",
        ),
        _ => ReadError::malformed(format!("cannot decode the image: {:.200}", error.to_string())),
    }
}
