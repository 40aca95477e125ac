//! Errors that name their place.

use std::collections::TryReserveError;
use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::Message;
use crate::grid::builder::BuildError;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: u64,
    /// In characters, counted from 1.
    pub column: u64,
}

/// `line:column`
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// The broad cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be opened or read, or does not fit in memory.
    Io(io::ErrorKind),
    /// The input breaks the rules of its format.
    Malformed,
    /// The input is over a limit.
    TooLarge,
    /// The format is not one that this build reads, or an option does not apply to it.
    Unsupported,
}

/// Why an input could not be read.
///
/// It prints as `file:line:column: cause`, without the parts that are not known.
///
/// ```
/// use dashgrid::format::CaseReader;
///
/// let error = CaseReader::new("1 2 1\n.x\n".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(
///     error.with_path("case.txt").to_string(),
///     "case.txt:2:2: expected a cell (`.`, `#` or `@`), found `x`",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ReadErrorKind,
    path: Option<PathBuf>,
    position: Option<Position>,
    message: Message,
}

impl ReadError {
    /// The broad cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The file, if the input was one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The place, if the fault has one.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The cause in words, without the file and the place. The wording may change.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The cause after the file and the place, as the error prints.
    pub fn placed(&self) -> Message {
        let place = match (self.path(), self.position()) {
            (Some(path), Some(position)) => format!("{}:{position}: ", path.display()),
            (Some(path), None) => format!("{}: ", path.display()),
            (None, Some(position)) => format!("{position}: "),
            (None, None) => String::new(),
        };
        Message::from(place) + self.message().clone()
    }

    /// Names the input, for an error that came from a reader.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// For an error in a keep-out mask, to which the options that it advises would not apply.
    #[must_use]
    pub fn in_mask(self) -> Self {
        if self.message().advice().next().is_none() {
            return self;
        }
        self.with_hint("but a keep-out mask is read with the defaults, so change the file")
    }

    #[cold]
    pub(super) fn new(kind: ReadErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details { kind, path: None, position: None, message: message.into() }))
    }

    pub(super) fn malformed(message: impl Into<Message>) -> Self {
        Self::new(ReadErrorKind::Malformed, message)
    }

    pub(super) fn too_large(message: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::TooLarge, message.to_string())
    }

    pub(super) fn unsupported(message: impl Into<Message>) -> Self {
        Self::new(ReadErrorKind::Unsupported, message)
    }

    pub(super) fn expected(
        at: Position,
        expected: impl fmt::Display,
        found: impl fmt::Display,
    ) -> Self {
        Self::malformed(format!("expected {expected}, found {found}")).at(at)
    }

    pub(super) fn with_hint(mut self, hint: impl Into<Message>) -> Self {
        self.0.message = self.0.message + "; " + hint;
        self
    }

    /// Puts a `place` that is no line of a text before the cause.
    pub(super) fn after(mut self, place: impl fmt::Display) -> Self {
        self.0.message = Message::from(format!("{place}: ")) + self.0.message;
        self
    }

    pub(super) fn at(mut self, position: Position) -> Self {
        self.0.position = Some(position);
        self
    }
}

impl From<BuildError> for ReadError {
    fn from(cause: BuildError) -> Self {
        match cause {
            BuildError::TooLarge => Self::too_large(cause),
            BuildError::OutOfMemory => io::Error::from(io::ErrorKind::OutOfMemory).into(),
        }
    }
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        io::Error::from(io::ErrorKind::OutOfMemory).into()
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            kind @ io::ErrorKind::OutOfMemory => {
                Self::new(ReadErrorKind::Io(kind), "there is not enough memory to read it")
            }
            kind @ io::ErrorKind::IsADirectory => {
                Self::new(ReadErrorKind::Io(kind), "expected a file, found a folder")
            }
            kind => {
                // The system's words will do without its number.
                let number = error.raw_os_error().map(|number| format!(" (os error {number})"));
                let words = error.to_string().replace(&number.unwrap_or_default(), "");
                Self::new(ReadErrorKind::Io(kind), words)
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.placed().fmt(f)
    }
}

impl error::Error for ReadError {}

/// A piece of the input as a message shows it: in backquotes, short, and safe to print.
pub(super) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 32;
    let mut chars = text.chars();
    let mut shown = String::from('`');
    for c in chars.by_ref().take(MOST_SHOWN) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown + if chars.next().is_some() { "…`" } else { "`" }
}

/// A character that should not be there, as a message shows it.
pub(super) fn described(c: char) -> String {
    match c {
        char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8: save the file as UTF-8".into(),
        '\0' => "a zero byte: is this a binary file? If it is text, save it as UTF-8".into(),
        _ if c.is_control() => {
            format!("the control character U+{:04X}: is this a binary file?", u32::from(c))
        }
        _ if c.is_ascii() => quoted(&c.to_string()),
        _ => format!("{} (U+{:04X})", quoted(&c.to_string()), u32::from(c)),
    }
}

/// "1 row", "2 rows".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
