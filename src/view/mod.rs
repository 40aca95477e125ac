//! What every front end needs: the user's options, points, units and body, as queries and cells.

mod options;
mod ruler;
mod smooth;
mod snap;

use std::sync::OnceLock;

use crate::format::{Map, WhyClosed};
use crate::render::Scene;
use crate::{
    Body, Cell, Coords, Endpoint, Frame, Grid, GridError, Message, Point, PointError, Query,
};
pub use options::{CoordsName, CutCorners, Named, Options};
use options::{fault, named, on};
pub use ruler::Ruler;
pub use smooth::SmoothLine;
use snap::NearestPlaces;

/// A grid with the way that its user names cells, measures lengths and takes up room.
///
/// ```
/// use dashgrid::{Body, Cell, Coords, Endpoint, Grid, MapView, Query};
///
/// let hall = MapView::new(Grid::new(3, 5)?).with_coords(Coords::RowCol);
/// let hall = hall.with_body(Body::CELL.with_radius(1.0)?);
/// let dock = |view: &MapView| view.locate(Endpoint::Start, [1.0, 3.0], &Query::new());
/// assert!(dock(&hall).is_err());
/// assert_eq!(dock(&hall.with_snap(true))?.cell, Cell::new(1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapView {
    map_grid: Grid,
    /// `None` if it would equal the map's.
    body_grid: Option<Grid>,
    ruler: Ruler,
    is_edited: bool,
    body: Body,
    snap: bool,
    why_closed: WhyClosed,
    nearest_places: OnceLock<NearestPlaces>,
}

/// A start or a goal that a query can use. See [`MapView::locate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// The cell to give the query.
    pub cell: Cell,
    /// For the user, if the end has moved or the body does not fit on it.
    pub note: Option<Message>,
}

impl Map {
    /// The map in the coordinates and for the body that `options` give.
    ///
    /// # Errors
    /// Those of [`MapView::with_options`].
    pub fn into_view(self, options: &Options) -> Result<MapView, Message> {
        let view = MapView::new(self.grid).with_coords(self.coords);
        MapView { why_closed: self.why_closed, ..view }.with_options(options)
    }
}

impl MapView {
    /// Points are [`Coords::RowCol0`], lengths are in cells, and the body is one cell.
    pub fn new(grid: Grid) -> Self {
        Self {
            ruler: Ruler { rows: grid.rows(), ..Ruler::CELLS },
            map_grid: grid,
            body_grid: None,
            is_edited: false,
            body: Body::CELL,
            snap: false,
            why_closed: WhyClosed::default(),
            nearest_places: OnceLock::new(),
        }
    }

    /// Sets the coordinates, the body and snapping, and multiplies the weights by any clearance.
    ///
    /// # Errors
    /// If a value is out of range, or metres are asked of a map without a frame.
    pub fn with_options(mut self, options: &Options) -> Result<Self, Message> {
        let (coords, body) = (options.coords(self.ruler)?, options.body(self.ruler)?);
        self = self.with_coords(coords);
        if let Some(clearance) = options.clearance(self.ruler)? {
            self.map_grid =
                self.map_grid.with_clearance(clearance, body.radius()).map_err(|error| {
                    let GridError::BadWeight(cell) = error else { return error.to_string().into() };
                    let option =
                        options.clearance_weight.map_or("clearance", |_| "clearance_weight");
                    let (least, most) = (Grid::MIN_WEIGHT, Grid::MAX_WEIGHT);
                    fault(option, "it takes the weight of ")
                        + self.describe(self.point(cell))
                        + format!("out of the range from {least} to {most}")
                })?;
        }
        Ok(self.with_body(body).with_snap(options.snap))
    }

    /// Sets how points are written. [`Coords::Metres`] also sets the frame.
    pub fn with_coords(mut self, coords: Coords) -> Self {
        self.ruler.coords = coords;
        if let Coords::Metres(frame) = coords { self.with_frame(frame) } else { self }
    }

    /// Puts lengths and costs in metres, however points are written.
    pub fn with_frame(mut self, frame: impl Into<Option<Frame>>) -> Self {
        self.ruler.frame = frame.into();
        self
    }

    /// Closes the cells where `body` does not fit, by [`Grid::for_body`].
    pub fn with_body(self, body: Body) -> Self {
        let body_grid = (body != Body::CELL).then(|| self.map_grid.for_body(body));
        Self { body, body_grid, is_edited: false, nearest_places: OnceLock::new(), ..self }
    }

    /// Replaces the [grid to search](Self::grid) by one of the same size, as it was stored.
    pub fn with_grid(self, grid: Grid) -> Self {
        let is_edited = grid.cells().any(|cell| self.grid().is_open(cell) != grid.is_open(cell));
        let grid = grid.marked_for_body(self.grid().is_for_body());
        Self { body_grid: Some(grid), is_edited, nearest_places: OnceLock::new(), ..self }
    }

    /// Lets [`locate`](Self::locate) move an end that the body closes, by [`snap`](Self::snap).
    pub fn with_snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// The grid to search: the places where the body fits.
    pub fn grid(&self) -> &Grid {
        self.body_grid.as_ref().unwrap_or(&self.map_grid)
    }

    /// That grid, to edit; it must keep its size. With a body, the map's own walls stay as they are.
    pub fn grid_mut(&mut self) -> &mut Grid {
        self.nearest_places.take();
        self.is_edited = true;
        self.body_grid.as_mut().unwrap_or(&mut self.map_grid)
    }

    /// The map's own walls.
    pub fn map_grid(&self) -> &Grid {
        &self.map_grid
    }

    /// A picture of the map, with its scale and the body. The walls are the map's own, unless
    /// the grid has been edited.
    pub fn scene(&self) -> Scene<'_> {
        let walls = if self.is_edited { self.grid() } else { &self.map_grid };
        Scene::new(walls).with_body(self.body).with_frame(self.frame())
    }

    /// The coordinates and the units.
    pub fn ruler(&self) -> Ruler {
        self.ruler
    }

    /// How points are written.
    pub fn coords(&self) -> Coords {
        self.ruler.coords
    }

    /// Where the grid lies in the world, if lengths are in metres.
    pub fn frame(&self) -> Option<Frame> {
        self.ruler.frame
    }

    /// What moves.
    pub fn body(&self) -> Body {
        self.body
    }

    /// Whether ends [snap](Self::with_snap).
    pub fn snaps(&self) -> bool {
        self.snap
    }

    /// The point that names `cell`.
    pub fn point(&self, cell: Cell) -> Point {
        self.ruler.point(cell)
    }

    /// The cell that holds `point`, open or not.
    ///
    /// # Errors
    /// If there is none. The message starts with the point.
    pub fn cell(&self, point: Point) -> Result<Cell, Message> {
        self.coords().cell(point.0, &self.map_grid).map_err(|error| match error {
            PointError::Outside => self.describe(point) + self.outside(point),
            PointError::NotWhole => self.describe(point) + format!("is not a cell: {error}"),
        })
    }

    /// The nearest cell where the body fits, counting straight steps over the map's own open cells.
    /// Ties go to the first in reading order. A wall has none.
    ///
    /// The first cell that has to move takes time linear in the grid's cells, and up to 4 bytes for
    /// each of them. Every later one takes constant time, until the grid is edited.
    pub fn snap(&self, cell: Cell) -> Option<Cell> {
        if self.grid().is_open(cell) {
            Some(cell)
        } else if self.map_grid.is_open(cell) {
            self.nearest_places
                .get_or_init(|| NearestPlaces::find(&self.map_grid, self.grid()))
                .of(cell)
        } else {
            None
        }
    }

    /// The cell for a start or a goal of `query`, or with no `endpoint` for a via point. It is open
    /// in [`grid`](Self::grid), unless the query has [blocked ends](Query::with_blocked_ends), goes
    /// [beside](Query::with_beside) walls, or takes the cell [nearest](Query::with_nearest) a goal.
    ///
    /// # Errors
    /// If the point names no cell, or a closed one that the query cannot use.
    pub fn locate(
        &self,
        endpoint: impl Into<Option<Endpoint>>,
        point: impl Into<Point>,
        query: &Query,
    ) -> Result<End, Message> {
        let (endpoint, point) = (endpoint.into(), point.into());
        let the_end =
            || Message::from(endpoint.map_or("the via point ".into(), |end| format!("the {end} ")));
        let cell = self.cell(point).map_err(|fault| the_end() + fault)?;
        let may_be_missed = endpoint == Some(Endpoint::Goal) && query.nearest();
        let may_be_closed = query.blocked_ends() || may_be_missed;
        let is_wall = !self.map_grid.is_open(cell);
        if self.grid().is_open(cell) || (is_wall && (may_be_closed || query.beside())) {
            return Ok(End { cell, note: None });
        }
        let the_end = the_end() + self.describe(point);
        if is_wall {
            return Err(the_end + self.why_closed.of(cell));
        }
        let closed = the_end + "is open, but " + self.body_options() + " closes it";
        const TOO_NEAR: &str = ": it is too near a wall or the edge";
        let noted = |cell, note| Ok(End { cell, note: Some(note) });
        match self.snap.then(|| self.snap(cell)) {
            Some(Some(to)) => noted(to, closed + format!(", so it moves to {}", self.point(to))),
            _ if query.blocked_ends() => noted(
                cell,
                closed + TOO_NEAR + "; " + on("blocked_ends") + " lets the body overlap",
            ),
            _ if may_be_closed => noted(cell, closed + TOO_NEAR),
            Some(None) => {
                let closed = closed + " and every cell that it is joined to, so ";
                Err(closed + named("snap") + " cannot move it")
            }
            None => Err(closed + TOO_NEAR + "; " + on("snap") + " moves it to where the body fits"),
        }
    }

    fn describe(&self, point: Point) -> Message {
        format!("{point} ({}) ", self.coords().description()).into()
    }

    fn body_options(&self) -> Message {
        match (self.body.radius() > 0.0, (self.body.rows(), self.body.cols()) != (1, 1)) {
            (true, true) => named("radius") + " with " + named("size"),
            (true, false) => named("radius"),
            (false, _) => named("size"),
        }
    }

    fn outside(&self, Point([a, b]): Point) -> String {
        let (bottom, right) = (self.map_grid.rows() - 1, self.map_grid.cols() - 1);
        let [top_left, top_right, bottom_right, bottom_left] =
            [(0, 0), (0, right), (bottom, right), (bottom, 0)].map(|cell| self.point(cell.into()));
        let extent = match self.coords() {
            Coords::Metres(frame) if frame.yaw() != 0.0 => format!(
                "is turned by its yaw and has the corners {bottom_left}, {bottom_right}, \
                 {top_right} and {top_left}"
            ),
            Coords::Metres(_) => format!("runs from {bottom_left} to {top_right}"),
            _ => format!("runs from {top_left} to {bottom_right}"),
        };
        let hint = match self.coords().cell([b, a], &self.map_grid) {
            Ok(_) => format!("; the swapped pair {} would fit", Point([b, a])),
            Err(_) => String::new(),
        };
        format!("is outside the map, which {extent}{hint}")
    }
}
