//! The flags that several commands share.

pub(crate) mod batch;
pub(crate) mod input;
pub(crate) mod map;
pub(crate) mod map_file;
mod options;
pub(crate) mod query_file;
