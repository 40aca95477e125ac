//! Wall inflation.
