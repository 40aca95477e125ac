//! What every front end needs: the user's options, points, units and body, as queries and cells.

mod map_view;
mod options;
mod ruler;
mod smooth;
mod snap;

pub use map_view::{End, MapView};
pub use options::{CoordsName, CutCorners, Named, Options};
pub use ruler::Ruler;
pub use smooth::SmoothLine;
