//! Turns a stream in UTF-8 or UTF-16 into UTF-8.

use std::io::{self, Read};

const CTRL_Z: u8 = 0x1A;

/// A source of UTF-8. It waits for more input only when it has nothing to give.
#[derive(Debug)]
pub(super) struct Decoder<R> {
    source: R,
    encoding: Encoding,
}

#[derive(Debug)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16(Utf16),
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: Encoding::Undecided }
    }

    fn read_first(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut len = read_some(&mut self.source, out)?;
        if len == 1 {
            len += read_some(&mut self.source, &mut out[1..])?;
        }
        // Without a byte-order mark, UTF-16 shows in the zero half of an ASCII character.
        let unit = match out[..len] {
            [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, ..] => u16::from_le_bytes,
            [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', ..] => u16::from_be_bytes,
            _ => {
                self.encoding = Encoding::Utf8;
                return Ok(len);
            }
        };
        self.encoding = Encoding::Utf16(Utf16 { unit, pending: out[..len].to_vec() });
        self.read(out)
    }
}

impl<R: Read> Read for Decoder<R> {
    /// Fills some of `out`, which has room for any character. 0 is the end of the input.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match &mut self.encoding {
            Encoding::Undecided => self.read_first(out),
            Encoding::Utf8 => read_some(&mut self.source, out),
            Encoding::Utf16(utf16) => utf16.read(&mut self.source, out),
        }
    }
}

#[derive(Debug)]
struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// Read, and not yet decoded.
    pending: Vec<u8>,
}

impl Utf16 {
    fn read(&mut self, source: &mut impl Read, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let written = self.decode(out);
            if written > 0 {
                return Ok(written);
            }
            let len = read_some(source, out)?;
            if len == 0 {
                // DOS tools end a file with one byte, whatever its encoding.
                let whole = matches!(self.pending[..], [] | [CTRL_Z]);
                self.pending.clear();
                let cut = char::REPLACEMENT_CHARACTER;
                return Ok(if whole { 0 } else { cut.encode_utf8(out).len() });
            }
            self.pending.extend_from_slice(&out[..len]);
        }
    }

    fn decode(&mut self, out: &mut [u8]) -> usize {
        let (mut units, _) = self.pending.as_chunks::<2>();
        if let [complete @ .., last] = units
            && (0xD800..0xDC00).contains(&(self.unit)(*last))
        {
            // The other half of this surrogate pair is still to come.
            units = complete;
        }
        let (mut used, mut written) = (0, 0);
        for decoded in char::decode_utf16(units.iter().copied().map(self.unit)) {
            let c = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            let Some(room) = out.get_mut(written..written + c.len_utf8()) else { break };
            written += c.encode_utf8(room).len();
            used += 2 * c.len_utf16();
        }
        self.pending.drain(..used);
        written
    }
}

fn read_some(source: &mut impl Read, out: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(out) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
