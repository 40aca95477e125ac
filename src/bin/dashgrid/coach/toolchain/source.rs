//! Reads a source file as editors save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::process::MIB;

const MOST_MIB: u64 = 16;

/// The file's text, without a byte order mark.
pub(super) fn read(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_MIB * MIB {
        return Err(io::Error::other(format!("the source is over {MOST_MIB} MiB")));
    }
    decode(file)
}

fn decode(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(source).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(text);
    }
    // What a program has in a code page is its comments. Blanked out, they suit every tool,
    // whatever encoding the file declares. In GBK and Shift JIS a character's second byte can be
    // a backslash, which at the end of a comment would swallow the next line.
    Ok(text.replace("\u{fffd}\\", "_").replace(|c: char| !c.is_ascii(), "_"))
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
            assert_eq!(decode(bytes).unwrap(), text);
        }
    }
}
