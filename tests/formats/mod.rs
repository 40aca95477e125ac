//! Reading and writing cases, maps, points and queries, through the library.

mod arrays;
mod bodies;
mod cases;
mod coords;
#[cfg(feature = "image")]
mod images;
mod legends;
mod limits;
mod pictures;
mod query_lists;
#[cfg(feature = "image")]
mod ros_maps;
mod support;
mod tables;
mod terrain;
mod text_maps;
