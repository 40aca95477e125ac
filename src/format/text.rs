//! A cursor over a stream of text, which every text format is read through.
//!
//! It holds one small buffer whatever the length of a line, and asks its source for more only when
//! the next character is not there yet. Everything that it skips or collects has a limit, so that
//! an endless line ends in an error.

use std::fmt::{self, Display};
use std::io::Read;

use super::encoding::Decoder;
use super::error::{Position, ReadError, Result, quoted};

const BUFFER_BYTES: usize = 1 << 16;
/// How far [`Text::upcoming`] sees.
const LOOKAHEAD_BYTES: usize = 256;
const MAX_WORD_BYTES: usize = 1 << 12;
const MAX_GAP_CHARS: usize = 1 << 24;
const MAX_TITLE_CHARS: usize = 1 << 20;
const MAX_TITLE_LINES: usize = 1000;

pub(super) const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';
const ZERO_WIDTH_SPACE: char = '\u{200B}';

#[inline]
pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Joining files leaves byte-order marks and Ctrl-Z in the middle, so they are blanks anywhere.
#[inline]
pub(super) fn is_blank(c: char) -> bool {
    (c.is_whitespace() && !is_line_end(c))
        || matches!(c, BYTE_ORDER_MARK | CTRL_Z | ZERO_WIDTH_SPACE)
}

/// The comma or semicolon that `c` is, in either width.
#[inline]
fn delimiter(c: char) -> Option<char> {
    match c {
        ',' | '，' => Some(','),
        ';' | '；' => Some(';'),
        _ => None,
    }
}

/// Whether `c` stands between the words of a line.
#[inline]
pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || delimiter(c).is_some()
}

/// Whether `c` can begin a title: a letter, perhaps in an encoding that is not read.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

/// The words of an [upcoming line](Text::upcoming_line), without their quotes and stray bytes.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let splits = |c| is_separator(c) || c == '"' || c == char::REPLACEMENT_CHARACTER;
    line.split(splits).filter(|word| !word.is_empty())
}

/// What a byte that is not UTF-8 is read as.
fn stray(byte: u8) -> char {
    match byte {
        // The no-break space of the Windows and ISO code pages.
        0xA0 => '\u{A0}',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// The delimiters in a run of separators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub delimiters: usize,
    last: Option<char>,
}

impl Gap {
    /// Adds `c` to the run, if it is a separator.
    pub fn takes(&mut self, c: char) -> bool {
        if let found @ Some(_) = delimiter(c) {
            *self = Self { delimiters: self.delimiters + 1, last: found };
        }
        is_separator(c)
    }
}

/// A run of characters between separators.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub at: Position,
}

impl Word<'_> {
    pub fn is_not(&self, expected: impl Display) -> ReadError {
        ReadError::expected(self.at, expected, quoted(self.text))
    }
}

pub(super) struct Text<R> {
    source: Decoder<R>,
    buffer: Box<[u8]>,
    /// `buffer[start..end]` is read from the source and not yet consumed.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The bytes behind the last non-ASCII character peeked, which may not be valid UTF-8.
    wide_bytes: usize,
    position: Position,
    line_ended_in_cr: bool,
    word: String,
}

impl<R> fmt::Debug for Text<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("position", &self.position).finish_non_exhaustive()
    }
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Decoder::new(source),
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

    /// The place of the next character.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The next character. A byte that is not UTF-8 is U+FFFD.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>> {
        match self.buffered().first() {
            Some(&byte) if byte.is_ascii() => Ok(Some(byte.into())),
            _ => self.peek_slowly(),
        }
    }

    /// The next character, unless the line ends here.
    #[inline]
    pub fn peek_in_line(&mut self) -> Result<Option<char>> {
        Ok(self.peek()?.filter(|&c| !is_line_end(c)))
    }

    /// Consumes `c`, which was just peeked.
    #[inline]
    pub fn advance(&mut self, c: char) {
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
    pub fn run(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> &[u8] {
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
    pub fn clean_line(&mut self, len: usize, wanted: impl Fn(u8) -> bool) -> Option<&[u8]> {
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

    /// The next few hundred bytes, left unconsumed. Unlike the rest, this waits beyond the line.
    pub fn upcoming(&mut self) -> Result<&[u8]> {
        while self.buffered().len() < LOOKAHEAD_BYTES && self.refill()? {}
        let bytes = self.buffered();
        Ok(&bytes[..bytes.len().min(LOOKAHEAD_BYTES)])
    }

    /// As much of this line as is [`upcoming`](Self::upcoming), to judge it by before reading it.
    pub fn upcoming_line(&mut self) -> Result<String> {
        let chars = self.upcoming()?.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().copied().map(stray))
        });
        Ok(chars.take_while(|&c| !is_line_end(c)).collect())
    }

    /// Skips the characters that are `ignored`, and peeks the next.
    #[inline]
    pub fn skip(&mut self, mut ignored: impl FnMut(char) -> bool) -> Result<Option<char>> {
        for _ in 0..=MAX_GAP_CHARS {
            match self.peek()? {
                Some(c) if ignored(c) => self.advance(c),
                next => return Ok(next),
            }
        }
        Err(self.over_limit(MAX_GAP_CHARS, "blanks and separators in a row"))
    }

    /// Skips to the next word of this line, if it has one, and peeks its first character.
    #[inline]
    pub fn next_in_line(&mut self) -> Result<Option<char>> {
        Ok(self.skip(is_separator)?.filter(|&c| !is_line_end(c)))
    }

    /// Skips to the next word on any line, and peeks its first character.
    #[inline]
    pub fn next_in_text(&mut self) -> Result<Option<char>> {
        self.skip(|c| is_line_end(c) || is_separator(c))
    }

    /// Skips to the next field of this line, if it has one. An empty field on the way is an error.
    pub fn gap_to_next_field(&mut self) -> Result<Option<Gap>> {
        let (at, mut gap) = (self.position, Gap::default());
        match self.skip(|c| gap.takes(c))?.filter(|&c| !is_line_end(c)) {
            Some(_) if gap.delimiters > 1 => {
                Err(ReadError::expected(at, "a value in every field", "an empty one"))
            }
            next => Ok(next.map(|_| gap)),
        }
    }

    /// Consumes the word that starts here, and gives it without the quotes that spreadsheets add.
    pub fn word(&mut self) -> Result<Word<'_>> {
        let at = self.position;
        self.word.clear();
        while let Some(c) = self.peek_in_line()?.filter(|&c| !is_separator(c)) {
            if c.is_control() {
                return Err(self.unexpected("text", Some(c)));
            }
            if self.word.len() >= MAX_WORD_BYTES {
                let what = format!("bytes in the word {}", quoted(&self.word));
                return Err(self.over_limit(MAX_WORD_BYTES, &what).at(at));
            }
            self.word.push(c);
            self.advance(c);
        }
        let unquoted = self.word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Ok(Word { text: unquoted.unwrap_or(&self.word), at })
    }

    /// Consumes the next word on any line, which must be `what`: a whole number.
    pub fn whole_number(&mut self, what: impl Display) -> Result<(u64, Position)> {
        if self.next_in_text()?.is_none() {
            return Err(self.unexpected(what, None));
        }
        let word = self.word()?;
        match word.text.parse() {
            Ok(number) => Ok((number, word.at)),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(word.is_not(format_args!("{what} (a number below 2^64)")))
            }
            Err(_) => Err(word.is_not(format_args!("{what} (a whole number)"))),
        }
    }

    /// Checks that only separators are left on the line, whose end stays unconsumed.
    pub fn end_line(&mut self, after: &str) -> Result<()> {
        match self.next_in_line()? {
            None => Ok(()),
            Some(_) => Err(self.word()?.is_not(format_args!("the end of the line after {after}"))),
        }
    }

    /// Skips lines for as long as `is_title` says so at their first word, and counts them.
    pub fn skip_titles(
        &mut self,
        mut is_title: impl FnMut(&mut Self, char) -> Result<bool>,
    ) -> Result<usize> {
        let mut skipped = 0;
        while let Some(first) = self.next_in_text()?
            && is_title(self, first)?
        {
            self.skip_title(&mut skipped)?;
        }
        Ok(skipped)
    }

    /// Consumes and gives a line of prose, and adds it to the count of those `skipped`.
    pub fn skip_title(&mut self, skipped: &mut usize) -> Result<String> {
        *skipped += 1;
        if *skipped > MAX_TITLE_LINES {
            return Err(self.over_limit(MAX_TITLE_LINES, "title lines"));
        }
        let mut title = String::new();
        for _ in 0..=MAX_TITLE_CHARS {
            match self.peek_in_line()? {
                None => return Ok(title),
                Some(c) if c.is_ascii_control() && !is_blank(c) => {
                    return Err(self.unexpected("text", Some(c)));
                }
                Some(c) => {
                    title.push(c);
                    self.advance(c);
                }
            }
        }
        Err(self.over_limit(MAX_TITLE_CHARS, "characters in a title line"))
    }

    /// The error for finding `found`, just peeked, in place of `expected`.
    #[cold]
    pub fn unexpected(&self, expected: impl Display, found: Option<char>) -> ReadError {
        let found = match found {
            None => "the end of the input".into(),
            Some(char::REPLACEMENT_CHARACTER) => "bytes that are neither UTF-8 nor UTF-16".into(),
            Some(c) if c.is_control() => {
                format!("the control character U+{:04X}: is this a binary file?", u32::from(c))
            }
            Some(c) if c.is_ascii() => quoted(&c.to_string()),
            Some(c) => format!("{} (U+{:04X})", quoted(&c.to_string()), u32::from(c)),
        };
        ReadError::expected(self.position, expected, found)
    }

    #[cold]
    pub fn over_limit(&self, limit: usize, what: &str) -> ReadError {
        ReadError::too_large(format_args!("found more than {limit} {what}")).at(self.position)
    }

    #[inline]
    fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[cold]
    fn peek_slowly(&mut self) -> Result<Option<char>> {
        loop {
            let bytes = self.buffered();
            let bytes = &bytes[..bytes.len().min(4)];
            if let Some(c) = bytes.utf8_chunks().next().and_then(|s| s.valid().chars().next()) {
                self.wide_bytes = c.len_utf8();
                return Ok(Some(c));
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
            let len = self.source.read(&mut self.buffer[self.end..])?;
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
