//! Tells a map's format from its beginning.

use super::loaded::MapFormat;
use super::{esri, movingai, npy};
use crate::format::contest::Symbols;
use crate::format::error::{ReadError, Result};
use crate::format::text::lines::words;
use crate::format::text::rows::Alphabet;
use crate::format::text::{Cursor, Text, is_letter, is_line_end, is_separator};
use crate::{Advice, Message};

/// How much of a file holds its signature, or the name of an archive's first member.
pub(super) const SIGNATURE_BYTES: u64 = 512;

/// The format, if the file starts with a signature. Common kinds that are not read are refused.
pub(super) fn binary_format(head: &[u8]) -> Result<Option<MapFormat>> {
    let refusal = match head {
        _ if head.starts_with(npy::SIGNATURE) => return Ok(Some(MapFormat::Npy)),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
            "TIFF images are not read: save it as a PNG, or a raster as an ESRI ASCII grid"
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            "WebP images are not read: save it as a PNG"
        }
        [b'P', b'K', 3, 4, ..] if memchr::memmem::find(head, b".npy").is_some() => {
            "this is an .npz archive of NumPy arrays: save the map alone with numpy.save"
        }
        [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, ..] => {
            "this is an archive or a workbook: unpack it, or save it as CSV"
        }
        _ => return Ok(is_image(head)?.then_some(MapFormat::Image)),
    };
    Err(ReadError::unsupported(refusal))
}

/// The Netpbm and BMP signatures are letters that a title could start with, so more is checked.
fn is_image(head: &[u8]) -> Result<bool> {
    Ok(match head {
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'B', b'M', ..] => head.iter().take(18).any(|&byte| byte == 0),
        _ => {
            let text = Text::preview(&mut Cursor::new(head))?;
            let [b'P', kind @ b'1'..=b'6', rest @ ..] = text.as_bytes() else { return Ok(false) };
            let has_header = rest.first().is_some_and(u8::is_ascii_whitespace)
                && matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..] | []);
            if has_header && *kind > b'3' && !head.starts_with(b"P") {
                return Err(saved_as_text());
            }
            has_header
        }
    })
}

pub(super) fn saved_as_text() -> ReadError {
    ReadError::malformed(
        "this binary image was saved as text, which changes its pixels: save it as binary",
    )
}

/// The format of a text that starts with `top`. Plain text is the fallback, so that its reader says
/// what is wrong with an unknown file.
pub(super) fn text_format(top: &str) -> Result<MapFormat> {
    let mut rest = top.trim_start_matches(is_gap);
    refuse_project_file(rest)?;
    // Any line that starts with a letter may be a title.
    while rest.starts_with(is_letter) {
        if movingai::starts(rest) {
            return Ok(MapFormat::MovingAi);
        } else if esri::starts(rest) {
            return Ok(MapFormat::Esri);
        }
        rest = rest.trim_start_matches(|c| !is_line_end(c)).trim_start_matches(is_gap);
    }
    Ok(if is_contest(rest) {
        MapFormat::Contest
    } else if is_ros(top) {
        MapFormat::Ros
    } else {
        MapFormat::Text
    })
}

fn is_gap(c: char) -> bool {
    is_separator(c) || is_line_end(c)
}

/// Three whole numbers, and later a row of contest cells.
fn is_contest(text: &str) -> bool {
    let is_row = |line: &str| {
        line.trim_start_matches(is_gap).starts_with(Symbols::holds)
            && !line.contains(|c: char| c.is_ascii_digit())
            && !line.split(is_gap).any(|word| word.len() > 1 && word.starts_with(is_letter))
    };
    // A table of numbers may hold `#` too, but it has more than a case's seven before it.
    let is_table = || words(text).take_while(|word| !word.starts_with(Symbols::holds)).count() > 8;
    words(text).take(3).filter(|word| word.parse::<i128>().is_ok()).count() == 3
        && !is_table()
        && text.split(is_line_end).any(is_row)
}

/// The key `image`, or two of the others, so that a file that lacks one is still told so.
fn is_ros(text: &str) -> bool {
    const OTHER_KEYS: [&str; 5] =
        ["resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    // A key opens its line, or is in braces. "Source image: a.png" is a title.
    let opens_entry = |c| is_line_end(c) || matches!(c, '{' | ',');
    let keys = text.split(':').rev().skip(1).filter_map(|before| before.rsplit(opens_entry).next());
    let keys = Vec::from_iter(keys.map(|key| key.trim_matches(|c| is_gap(c) || "\"'".contains(c))));
    keys.contains(&"image") || OTHER_KEYS.iter().filter(|key| keys.contains(key)).count() >= 2
}

/// Says what to export in place of a level editor's JSON or XML.
fn refuse_project_file(text: &str) -> Result<()> {
    const LDTK: [&str; 4] =
        ["\"LDtk\"", "\"jsonVersion\"", "\"layerInstances\"", "\"uniqueIdentifer\""];
    const TILED: [&str; 4] = ["tiledversion", "tilewidth", "\"compressionlevel\"", "\"layers\""];
    let has_any = |keys: [&str; 4]| keys.iter().any(|key| text.contains(key));
    // A ROS map's YAML may be JSON too, with any keys beside its own.
    let message = if !text.starts_with(['{', '<']) || text.contains("free_thresh") {
        return Ok(());
    } else if has_any(LDTK) {
        Message::from(
            "this is an LDtk project file, which is not read, but a layer's CSV export is: \
             turn on the super simple export, and name the wall values as in ",
        ) + Advice::number("wall", "1,3")
    } else if has_any(TILED) {
        Message::from(
            "this is a Tiled project file, which is not read, but a layer's CSV export is: \
             export as CSV, and name the empty tiles with ",
        ) + Advice::number("open", -1)
    } else {
        return Ok(());
    };
    Err(ReadError::unsupported(message))
}
