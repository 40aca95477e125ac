//! Builds a grid row by row.
