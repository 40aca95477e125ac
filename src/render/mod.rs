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
mod shape;
mod svg;
mod terminal;
mod window;

use crate::{Cell, Field, Grid, Query, Route};
pub use terminal::Terminal;

/// A grid, and what to draw on it.
///
/// Drawing takes time linear in the grid's cells. A large grid is scaled down, so the size of the
/// picture, and the memory that it needs, are bounded. It is also cropped to its open cells if most
/// of it is a margin of walls. Whatever lies outside the grid is left out.
///
/// The look of the pictures may change between releases.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scene<'a> {
    grid: &'a Grid,
    starts: &'a [Cell],
    goals: &'a [Cell],
    route: Option<&'a Route>,
    field: Option<&'a Field>,
    title: Option<&'a str>,
}

impl<'a> Scene<'a> {
    /// Just the walls.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, starts: &[], goals: &[], route: None, field: None, title: None }
    }

    /// Marks the query's starts `S` and its goals `G`.
    pub fn with_query(self, query: &'a Query) -> Self {
        Self { starts: query.starts(), goals: query.goals(), ..self }
    }

    /// Draws a route, with a stop at the end of each move where there is room.
    pub fn with_route(self, route: impl Into<Option<&'a Route>>) -> Self {
        let on_grid = |route: &&Route| route.corners().all(|corner| self.grid.contains(corner));
        Self { route: route.into().filter(on_grid), ..self }
    }

    /// Draws a field as a heat map, and on a small grid writes its moves in each cell.
    pub fn with_field(self, field: impl Into<Option<&'a Field>>) -> Self {
        Self { field: field.into(), ..self }
    }

    /// Names the picture in an SVG's or a PNG's metadata. Any text is safe.
    pub fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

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
    pub fn write_png(&self, out: impl std::io::Write) -> std::io::Result<()> {
        png::write(&figure::compose(self), out)
    }
}

/// "1 move", "2 moves".
fn count_of_moves(moves: u32) -> String {
    format!("{moves} move{}", if moves == 1 { "" } else { "s" })
}
