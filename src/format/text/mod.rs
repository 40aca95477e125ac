//! Reading text, with no knowledge of any format, and the kinds of character that give it its shape.

mod cursor;
pub(super) mod lines;
pub(super) mod rows;
mod words;

#[cfg(feature = "image")]
pub(super) use cursor::decoded;
pub(super) use cursor::{Cursor, Decoded, Text};

pub(crate) const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';
const ZERO_WIDTH_SPACE: char = '\u{200B}';
/// These follow a character such as `⬛`, to say how it is drawn.
const AS_TEXT: char = '\u{FE0E}';
const AS_EMOJI: char = '\u{FE0F}';

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Joining files leaves byte-order marks and Ctrl-Z in the middle, so they are blanks anywhere.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    (c.is_whitespace() && !is_line_end(c)) || is_invisible(c)
}

/// A blank that takes no room.
#[inline]
fn is_invisible(c: char) -> bool {
    matches!(c, BYTE_ORDER_MARK | CTRL_Z | ZERO_WIDTH_SPACE | AS_TEXT | AS_EMOJI)
}

/// Whether `c` stands between the words of a line.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | '，' | ';' | '；')
}

/// The ASCII for what word processors and input methods write in its place, and nothing for a
/// character that cannot be seen.
pub(crate) fn plain(c: char) -> Option<char> {
    Some(match c {
        '，' => ',',
        '；' => ';',
        '−' => '-',
        _ if is_invisible(c) => return None,
        _ if is_blank(c) && c != '\t' => ' ',
        _ => c,
    })
}

/// Whether `c` can begin a title: a letter, perhaps in an encoding that is not read.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}
