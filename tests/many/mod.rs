//! Components, the index, batches and matrices.

mod batches;
mod checks;
mod components;
mod index;
mod maps;
mod oracle;
