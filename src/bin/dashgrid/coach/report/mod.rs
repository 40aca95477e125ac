//! What `check` tells the coach: in full for one program, and a table, CSV or JSON for a class.

mod advice;
pub(crate) mod class;
mod entry;
pub(crate) mod files;
pub(crate) mod full;
mod prose;

pub(crate) use entry::Entry;
