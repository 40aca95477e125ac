//! What a picture shows.

use std::slice;

use crate::{Body, Cell, CostField, Direction, Field, Frame, Grid, Movement, Query, Route, Rule};

/// A grid, with its weights and one-way cells, and what to draw on it.
///
/// Drawing takes time linear in the grid's cells. A large grid is scaled down, so the size of the
/// picture, and the memory that it needs, are bounded. It is also cropped to its open cells if most
/// of it is a margin of walls. Whatever lies outside the grid is left out.
///
/// The look of the pictures may change between releases.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) starts: &'a [Cell],
    pub(super) goals: &'a [Cell],
    pub(super) via: &'a [Cell],
    pub(super) movement: Movement,
    pub(super) body: Body,
    pub(super) frame: Option<Frame>,
    routes: &'a [Route],
    pub(super) smooth: &'a [Cell],
    pub(super) field: Option<FieldRef<'a>>,
    pub(super) flow: &'a [Option<Direction>],
    pub(super) title: Option<&'a str>,
}

impl<'a> Scene<'a> {
    /// Just the grid.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            starts: &[],
            goals: &[],
            via: &[],
            movement: Movement::new(),
            body: Body::CELL,
            frame: None,
            routes: &[],
            smooth: &[],
            field: None,
            flow: &[],
            title: None,
        }
    }

    /// Marks the query's starts `S` and its goals `G`, with arrows for their headings, and its via
    /// points.
    pub fn with_query(self, query: &'a Query) -> Self {
        let (starts, goals, via) = (query.starts(), query.goals(), query.via());
        Self { starts, goals, via, movement: query.movement(), ..self }
    }

    /// Draws a route, with a stop at the end of each move where there is room.
    pub fn with_route(self, route: impl Into<Option<&'a Route>>) -> Self {
        self.with_routes(route.into().map_or(&[], slice::from_ref))
    }

    /// Draws routes in colours of their own, in place of any given before.
    pub fn with_routes(self, routes: &'a [Route]) -> Self {
        Self { routes, ..self }
    }

    /// Draws a line at any angle through the centres of `points`, over the route.
    pub fn with_smooth(self, points: &'a [Cell]) -> Self {
        let is_on_grid = points.iter().all(|&point| self.grid.contains(point));
        Self { smooth: if is_on_grid { points } else { &[] }, ..self }
    }

    /// Draws a field as a heat map, and on a small grid writes its moves or cost in each cell. Under
    /// a route, the grid's weights take the place of the heat map.
    pub fn with_field(self, field: impl Into<FieldRef<'a>>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// Draws an arrow for each cell's next step, where they fit. `steps` is in reading order.
    pub fn with_flow(self, steps: &'a [Option<Direction>]) -> Self {
        Self { flow: steps, ..self }
    }

    /// Draws a body at the ends. The scene's grid should be the map's own, not the body's.
    pub fn with_body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    /// Adds a scale bar, and writes costs in metres.
    pub fn with_frame(self, frame: impl Into<Option<Frame>>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// Names the picture in an SVG's or a PNG's metadata. Any text is safe.
    pub fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Those that lie on the grid.
    pub(super) fn routes(&self) -> impl Iterator<Item = &'a Route> + use<'a> {
        let grid = self.grid;
        self.routes.iter().filter(move |route| route.corners().all(|corner| grid.contains(corner)))
    }

    pub(super) fn has_route(&self) -> bool {
        self.routes().next().is_some()
    }

    pub(super) fn route_ends(&self) -> impl Iterator<Item = Cell> + use<'a> {
        self.routes().flat_map(|route| [route.start(), route.end()])
    }

    /// The cells at which the body is drawn: the first few starts, goals and ends of routes.
    pub(super) fn body_places(&self) -> Vec<Cell> {
        const MOST_OF_A_KIND: usize = 8;
        let ends =
            [self.starts, self.goals].map(|cells| cells.iter().take(MOST_OF_A_KIND).copied());
        let route = self.route_ends().take(2 * MOST_OF_A_KIND);
        let mut places = Vec::from_iter(ends.into_iter().flatten().chain(route));
        places.retain(|&cell| self.body != Body::CELL && self.grid.contains(cell));
        places.sort_unstable();
        places.dedup();
        places
    }
}

/// The costs that a [`Scene`] shows: a [`Field`], a [`CostField`] or plain numbers.
#[derive(Clone, Copy, Debug)]
pub struct FieldRef<'a>(Source<'a>);

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Moves(&'a Field),
    Costs(&'a CostField),
    Numbers(&'a [f64], Rule),
}

impl<'a> From<&'a Field> for FieldRef<'a> {
    fn from(field: &'a Field) -> Self {
        Self(Source::Moves(field))
    }
}

impl<'a> From<&'a CostField> for FieldRef<'a> {
    fn from(field: &'a CostField) -> Self {
        Self(Source::Costs(field))
    }
}

impl<'a> FieldRef<'a> {
    /// A number for each cell of the scene's grid, in reading order. `rule` says whether they are
    /// moves or costs. A cell whose number is missing, NaN or beyond ±10¹⁵ is out of reach.
    pub fn of_numbers(numbers: &'a [f64], rule: Rule) -> Self {
        Self(Source::Numbers(numbers, rule))
    }

    pub(super) fn rule(self) -> Rule {
        match self.0 {
            Source::Moves(_) => Rule::FewestMoves,
            Source::Costs(field) => field.rule(),
            Source::Numbers(_, rule) => rule,
        }
    }

    pub(super) fn for_each_reached(self, grid: &Grid, mut visit: impl FnMut(Cell, f64)) {
        match self.0 {
            Source::Moves(field) => field.reached().for_each(|(cell, n)| visit(cell, n.into())),
            Source::Costs(field) => field.reached().for_each(|(cell, cost)| visit(cell, cost)),
            Source::Numbers(numbers, _) => {
                let (rows, cols) = (grid.rows(), grid.cols());
                let numbers = numbers.iter().take(rows * cols).enumerate();
                for (nth, &cost) in numbers.filter(|(_, cost)| cost.abs() <= 1e15) {
                    visit(Cell::new(nth / cols, nth % cols), cost);
                }
            }
        }
    }
}
