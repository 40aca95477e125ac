//! Reads a source file as editors save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::coach::process::MIB;

const MOST_MIB: u64 = 16;

/// The file's text, without a byte order mark.
pub fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_MIB * MIB + 1).read_to_end(&mut bytes)? as u64 > MOST_MIB * MIB {
        return Err(io::Error::other(format!("the source is over {MOST_MIB} MiB")));
    }
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| from_code_page(bytes), str::to_owned),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// Keeps the ASCII and blanks out the rest, which a program has in its comments. Every tool reads
/// the result, whatever encoding the file declares.
fn from_code_page(mut bytes: &[u8]) -> String {
    let mut text = String::new();
    loop {
        let (character, rest) = match bytes {
            [] => return text,
            [byte @ ..0x80, rest @ ..] => (char::from(*byte), rest),
            // In GBK and Shift JIS a character's second byte can be a backslash, which at the end
            // of a comment would swallow the next line.
            [_, 0x80.. | b'\\', rest @ ..] | [_, rest @ ..] => ('_', rest),
        };
        text.push(character);
        bytes = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_survives_every_encoding() {
        for (bytes, text) in [
            ("a // é".as_bytes(), "a // é"),
            (b"\xef\xbb\xbfa", "a"),
            (b"\xff\xfea\0\xe9\0", "aé"),
            (b"\xfe\xff\0a\0\xe9", "aé"),
            (b"/* caf\xe9*/ a", "/* caf_*/ a"),
            (b"// \xb9\xe3\x95\\\na", "// __\na"),
        ] {
            assert_eq!(decode(bytes), text);
        }
    }
}
