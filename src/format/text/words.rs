//! Reads words, numbers and title lines at the cursor.

use std::fmt::Display;

use super::cursor::Text;
use super::{is_line_end, is_separator};
use crate::format::error::{Position, ReadError, Result, quoted};

pub(super) const MAX_WORD_BYTES: usize = 1 << 12;
const MAX_TITLE_CHARS: usize = 1 << 20;
const MAX_TITLE_LINES: usize = 1000;

/// A run of characters between separators.
#[derive(Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: Position,
}

impl Word<'_> {
    pub(crate) fn is_not(&self, expected: impl Display) -> ReadError {
        ReadError::expected(self.at, expected, quoted(self.text))
    }
}

impl Text<'_> {
    /// Skips to the next word of this line, if it has one, and peeks its first character.
    #[inline]
    pub(crate) fn next_in_line(&mut self) -> Result<Option<char>> {
        Ok(self.skip(is_separator)?.filter(|&c| !is_line_end(c)))
    }

    /// Skips to the next word on any line, and peeks its first character.
    #[inline]
    pub(crate) fn next_in_text(&mut self) -> Result<Option<char>> {
        self.skip(|c| is_line_end(c) || is_separator(c))
    }

    /// Consumes the word that starts here, and gives it without the quotes that spreadsheets add.
    pub(crate) fn word(&mut self) -> Result<Word<'_>> {
        let at = self.position();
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
    pub(crate) fn whole_number(&mut self, what: impl Display) -> Result<(u64, Position)> {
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
    pub(crate) fn end_line(&mut self, after: &str) -> Result<()> {
        match self.next_in_line()? {
            None => Ok(()),
            Some(_) => Err(self.word()?.is_not(format_args!("the end of the line after {after}"))),
        }
    }

    /// Skips lines for as long as `is_title` says so at their first word, and counts them.
    pub(crate) fn skip_titles(
        &mut self,
        mut is_title: impl FnMut(&mut Self, char) -> Result<bool>,
    ) -> Result<usize> {
        let mut skipped = 0;
        while let Some(first) = self.next_in_text()?
            && is_title(self, first)?
        {
            skipped += 1;
            if skipped > MAX_TITLE_LINES {
                return Err(self.over_limit(MAX_TITLE_LINES, "title lines"));
            }
            self.rest_of_line(MAX_TITLE_CHARS)?;
        }
        Ok(skipped)
    }

    /// Skips whatever stands on the first `count` lines.
    pub(crate) fn skip_lines(&mut self, count: usize) -> Result<()> {
        while self.position().line <= count as u64 && self.peek()?.is_some() {
            self.rest_of_line(MAX_TITLE_CHARS)?;
            self.skip(is_line_end)?;
        }
        Ok(())
    }
}
