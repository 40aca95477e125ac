//! Readers and writers for contest cases, maps and query lists.
//!
//! | To | Use |
//! |---|---|
//! | Read a map in any format | [`Map`], [`MapOptions`] |
//! | Read or write contest cases | [`CaseReader`], [`Case`] |
//! | Read many queries on one map | [`QueryList`] |
//! | Write a [`Field`](crate::Field) | [`write_csv`], [`write_npy`] |
//!
//! Text may be UTF-8 or UTF-16, with any line ends and any kind of blank. Bad input gives a
//! [`ReadError`] with its place, and memory follows the data read, never a size that it claims.

mod contest;
mod encoding;
mod error;
#[cfg(feature = "image")]
mod image;
mod map;
mod movingai;
#[cfg(feature = "image")]
mod netpbm;
mod note;
mod plain;
mod queries;
mod recognise;
#[cfg(feature = "image")]
mod ros;
mod rows;
mod table;
mod text;
#[cfg(feature = "image")]
mod yaml;

pub use contest::{Case, CaseReader, Layout};
pub use error::{Position, ReadError, ReadErrorKind};
pub use map::{Map, MapFormat, MapOptions};
pub use note::Note;
pub use queries::{ListedQuery, QueryList};
pub use table::{write_csv, write_npy};
