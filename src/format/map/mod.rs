//! Maps: a file for each format, and the choice between them.
//!
//! A reader finds the *symbols* in its file, a [`Key`](key::Key) says what each means under the
//! options, and [`Cells`](cells::Cells) gathers the meanings into a [`Map`].

mod cells;
mod esri;
#[cfg(feature = "image")]
mod image;
mod keep_out;
mod key;
mod loaded;
mod movingai;
mod npy;
mod options;
mod plain;
mod read;
mod recognise;
#[cfg(feature = "image")]
mod ros;
mod symbol;

pub use loaded::{Map, MapFormat, WhyClosed};
pub use options::{MapOptions, Unknown};
