//! The library, for the page alone: no promise covers these bindings.
//!
//! Small values cross as JSON, in the shapes of `src/library/types.ts`. Terrain crosses as in
//! `src/state/terrain.ts`, and a cell as its place in reading order.

mod advice;
pub mod lesson;
pub mod maps;
pub mod problem;
