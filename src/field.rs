//! Moves to every cell.

/// Moves to every cell.
#[derive(Debug)]
pub struct Field;
