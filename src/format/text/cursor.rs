//! A cursor over a stream of text, which every text format is read through.
//!
//! It holds one small buffer whatever the length of a line, and asks its source for more only when
//! the next character is not there yet. Everything that it skips or collects has a limit, so that
//! an endless line ends in an error.

use std::fmt::{self, Display};
use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{BYTE_ORDER_MARK, is_blank, is_line_end, plain};
use crate::format::error::{Position, ReadError, Result, described};

const BUFFER_BYTES: usize = 1 << 16;
pub(super) const MAX_GAP_CHARS: usize = 1 << 24;

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// `source` without its byte-order mark, and as UTF-8 if the mark was that of UTF-16.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// What a byte that is not UTF-8 is read as.
fn stray(byte: u8) -> char {
    match byte {
        // The no-break space of the Windows and ISO code pages.
        0xA0 => '\u{A0}',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// The cursor as readers borrow it: over any source, so that each is compiled once.
pub(crate) type Text<'a> = Cursor<dyn Read + 'a>;

pub(crate) struct Cursor<S: ?Sized> {
    buffer: Box<[u8]>,
    /// `buffer[start..end]` is read from the source and not yet consumed.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The bytes behind the last non-ASCII character peeked, which may not be valid UTF-8.
    wide_bytes: usize,
    position: Position,
    line_ended_in_cr: bool,
    /// Holds the last word read.
    pub(super) word: String,
    source: S,
}

impl<S> fmt::Debug for Cursor<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").field("position", &self.position).finish_non_exhaustive()
    }
}

impl<R: Read> Cursor<Decoded<R>> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source: decoded(source),
            buffer: vec![0; BUFFER_BYTES].into(),
            start: 0,
            end: 0,
            exhausted: false,
            wide_bytes: 0,
            position: Position { line: 1, column: 1 },
            line_ended_in_cr: false,
            word: String::new(),
        }
    }
}

impl Text<'_> {
    /// The place of the next character.
    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// The next character. A byte that is not UTF-8 is U+FFFD.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<char>> {
        match self.buffered().first() {
            Some(&byte) if byte.is_ascii() => Ok(Some(byte.into())),
            _ => self.peek_slowly(),
        }
    }

    /// The next character, unless the line ends here.
    #[inline]
    pub(crate) fn peek_in_line(&mut self) -> Result<Option<char>> {
        Ok(self.peek()?.filter(|&c| !is_line_end(c)))
    }

    /// Consumes `c`, which was just peeked.
    #[inline]
    pub(crate) fn advance(&mut self, c: char) {
        self.start += if c.is_ascii() { 1 } else { self.wide_bytes };
        if is_line_end(c) {
            // The two halves of a CRLF are taken one by one, so that a CR never waits for an LF.
            let completes_crlf = c == '\n' && self.line_ended_in_cr && self.position.column == 1;
            self.position.line += u64::from(!completes_crlf);
            self.position.column = 1;
            self.line_ended_in_cr = c == '\r';
        } else {
            self.position.column += u64::from(c != BYTE_ORDER_MARK);
        }
    }

    /// Consumes up to `most` of the buffered bytes, while they are `wanted`. That must hold only
    /// for ASCII within a line, and is vectorised if it has no branches.
    #[inline]
    pub(crate) fn take_while(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> &[u8] {
        const BLOCK: usize = 32;
        let bytes = &self.buffer[self.start..self.end];
        let bytes = &bytes[..most.min(bytes.len())];
        let all_wanted = |block: &&[u8; BLOCK]| all(*block, &wanted);
        let mut len = BLOCK * bytes.as_chunks().0.iter().take_while(all_wanted).count();
        len += bytes[len..].iter().take_while(|&&byte| wanted(byte)).count();
        self.start += len;
        self.position.column += len as u64;
        &bytes[..len]
    }

    /// From the end of a line, consumes the next line if it is buffered and is exactly `len` bytes
    /// that are `wanted`, as in [`run`](Self::run). Its own end stays unconsumed.
    #[inline]
    pub(crate) fn clean_line(&mut self, len: usize, wanted: impl Fn(u8) -> bool) -> Option<&[u8]> {
        let bytes = &self.buffer[self.start..self.end];
        let (ending, rest) = match bytes {
            [b'\n', rest @ ..] => (1, rest),
            [b'\r', b'\n', rest @ ..] => (2, rest),
            _ => return None,
        };
        let (line, [b'\n' | b'\r', ..]) = rest.split_at_checked(len)? else { return None };
        if !all(line, wanted) {
            return None;
        }
        self.start += ending + len;
        self.position = Position { line: self.position.line + 1, column: len as u64 + 1 };
        Some(line)
    }

    /// Consumes the rest of the line, which may have `most` characters, and gives it [`plain`].
    pub(crate) fn rest_of_line(&mut self, most: usize) -> Result<String> {
        let (mut line, mut len) = (String::new(), 0);
        loop {
            let ascii =
                self.take_while(most - len, |byte| (b' '..=b'~').contains(&byte) | (byte == b'\t'));
            line.try_reserve(ascii.len() + 4)?;
            line.push_str(str::from_utf8(ascii).expect("only ASCII was taken"));
            len += ascii.len() + 1;
            match self.peek_in_line()? {
                None => return Ok(line),
                Some(_) if len > most => return Err(self.over_limit(most, "characters in a line")),
                Some(c) if c.is_ascii_control() && !is_blank(c) => {
                    return Err(self.unexpected("text", Some(c)));
                }
                Some(c) => {
                    line.extend(plain(c));
                    self.advance(c);
                }
            }
        }
    }

    /// As much of the text as the buffer holds, left unconsumed, to learn a file's format from.
    /// Unlike the rest, this waits beyond the line.
    pub(crate) fn preview(&mut self) -> Result<String> {
        let mut text = String::new();
        for chunk in self.look_ahead(BUFFER_BYTES)?.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(stray));
        }
        Ok(text)
    }

    /// Skips the characters that are `ignored`, and peeks the next.
    #[inline]
    pub(crate) fn skip(&mut self, mut ignored: impl FnMut(char) -> bool) -> Result<Option<char>> {
        for _ in 0..=MAX_GAP_CHARS {
            match self.peek()? {
                Some(c) if ignored(c) => self.advance(c),
                next => return Ok(next),
            }
        }
        Err(self.over_limit(MAX_GAP_CHARS, "blanks and separators in a row"))
    }

    /// The error for finding `found`, just peeked, in place of `expected`.
    #[cold]
    pub(crate) fn unexpected(&self, expected: impl Display, found: Option<char>) -> ReadError {
        let found = found.map_or("the end of the input".into(), described);
        ReadError::expected(self.position, expected, found)
    }

    #[cold]
    pub(crate) fn over_limit(&self, limit: usize, what: &str) -> ReadError {
        ReadError::too_large(format_args!("found more than {limit} {what}")).at(self.position)
    }

    #[inline]
    fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn look_ahead(&mut self, most: usize) -> Result<&[u8]> {
        while self.buffered().len() < most && self.refill()? {}
        let bytes = self.buffered();
        Ok(&bytes[..bytes.len().min(most)])
    }

    #[cold]
    fn peek_slowly(&mut self) -> Result<Option<char>> {
        loop {
            let bytes = self.buffered();
            let bytes = &bytes[..bytes.len().min(4)];
            if let Some(c) = bytes.utf8_chunks().next().and_then(|s| s.valid().chars().next()) {
                self.wide_bytes = c.len_utf8();
                // DOS tools end a file with one byte of Ctrl-Z, which is half a character of UTF-16.
                // It is read as a blank of the same length.
                let is_half = c == char::REPLACEMENT_CHARACTER && self.look_ahead(4)?.len() == 3;
                return Ok(Some(if is_half { BYTE_ORDER_MARK } else { c }));
            }
            let is_invalid = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
            if is_invalid || !self.refill()? {
                self.wide_bytes = 1;
                return Ok(self.buffered().first().copied().map(stray));
            }
        }
    }

    /// Reads once more, keeping the few bytes that are buffered. False at the end of the input.
    fn refill(&mut self) -> Result<bool> {
        if !self.exhausted {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            let len = loop {
                match self.source.read(&mut self.buffer[self.end..]) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    result => break result?,
                }
            };
            self.end += len;
            self.exhausted = len == 0;
        }
        Ok(!self.exhausted)
    }
}

/// Unlike `Iterator::all`, this never stops early, which lets it be vectorised.
#[inline]
fn all(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(0, |unwanted, &byte| unwanted | u8::from(!wanted(byte))) == 0
}
