//! Coordinate conventions.

/// A convention.
#[derive(Debug)]
pub struct Coords;

/// A map frame.
#[derive(Debug)]
pub struct Frame;
