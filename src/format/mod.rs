//! Readers and writers for contest cases, maps and query lists.
//!
//! | To | Use |
//! |---|---|
//! | Read a map in any format | [`Map`], [`MapOptions`] |
//! | Read or write contest cases | [`CaseReader`], [`Case`] |
//! | Read many queries or points on one map | [`QueryList`], [`PointList`], [`ListOptions`] |
//! | Write moves or costs as CSV or `.npy` | [`Table`] |
//!
//! Text may be UTF-8, or UTF-16 with its byte-order mark, with any line ends and any kind of blank.
//! Bad input gives a [`ReadError`] with its place, and memory follows the data read, never a size
//! that it claims.

mod contest;
mod error;
mod list;
mod map;
mod note;
mod table;
mod text;

pub use contest::{Case, CaseReader, Layout, OwnEnds};
pub use error::{Position, ReadError, ReadErrorKind};
pub use list::{ListOptions, ListedPoint, ListedQuery, PointList, QueryList};
pub use map::{Map, MapFormat, MapOptions, Unknown, WhyClosed};
pub use note::Note;
pub use table::Table;
