//! Pictures of grids, routes and fields: in a terminal, as SVG and as PNG.
//!
//! ```
//! use dashgrid::render::{Scene, Terminal};
//! use dashgrid::{Cell, Grid, Query, Solver};
//!
//! let grid = Grid::from_rows([[true, true, true], [false, false, true], [true, true, true]])?;
//! let query = Query::between(Cell::new(0, 0), Cell::new(2, 0));
//! let outcome = Solver::new().route(&grid, &query)?;
//!
//! let scene = Scene::new(&grid).with_query(&query).with_route(outcome.route());
//! assert!(scene.to_text(Terminal::new(80, 24)).contains("│S━━━o │"));
//! assert!(scene.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod figure;
#[cfg(feature = "image")]
mod lettering;
mod palette;
#[cfg(feature = "image")]
mod png;
mod scales;
mod scene;
mod shape;
mod svg;
mod terminal;

pub use scene::{FieldRef, Scene};
pub use terminal::Terminal;

impl Scene<'_> {
    /// Lines of text that fit `terminal`: the picture, then its key.
    #[must_use]
    pub fn to_text(&self, terminal: Terminal) -> String {
        terminal::draw(self, terminal)
    }

    /// An SVG document, at most about 1,300 pixels on a side.
    #[must_use]
    pub fn to_svg(&self) -> String {
        svg::Document(&figure::compose(self)).to_string()
    }

    /// Writes the picture of [`to_svg`](Self::to_svg) as a PNG. Needs the `image` feature.
    ///
    /// # Errors
    /// Those of `out`.
    #[cfg(feature = "image")]
    pub fn write_png(&self, mut out: impl std::io::Write) -> std::io::Result<()> {
        png::write(&figure::compose(self), &mut out)
    }
}
