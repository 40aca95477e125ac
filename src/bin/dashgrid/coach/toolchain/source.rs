//! Reads a source file as editors save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::coach::process::MIB;

const MOST_MIB: u64 = 16;

/// The file's bytes, without a byte order mark, and in UTF-8 if they were in UTF-16.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_MIB * MIB + 1).read_to_end(&mut bytes)? as u64 > MOST_MIB * MIB {
        return Err(io::Error::other(format!("the source is over {MOST_MIB} MiB")));
    }
    Ok(match &bytes[..] {
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.to_vec(),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => bytes,
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}
