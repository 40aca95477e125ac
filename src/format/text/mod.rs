//! Reading text, with no knowledge of any format.

mod chars;
mod cursor;
pub(super) mod lines;
pub(super) mod rows;
mod words;

#[cfg(feature = "image")]
pub(super) use chars::{BYTE_ORDER_MARK, is_blank};
pub(super) use chars::{is_letter, is_line_end, is_separator, plain};
pub(super) use cursor::Text;
#[cfg(feature = "image")]
pub(super) use cursor::decoded;
