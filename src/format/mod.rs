//! Readers and writers for contest cases, maps and query lists.

mod contest;
mod encoding;
mod error;
mod note;
mod rows;
mod text;

pub use contest::{Case, CaseReader, Layout};
pub use error::{Position, ReadError, ReadErrorKind};
pub use note::Note;
