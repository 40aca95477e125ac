//! Pictures of grids, routes and fields.
