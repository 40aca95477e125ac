//! Routes, fields and matrices in the shape that `dashgrid --json` prints. Needs the `serde` feature.
//!
//! Points and costs are in the coordinates and units of a [`MapView`]. Keys may be added in later
//! releases. Lists are written as they are made, so a report holds at most one row.
//!
//! ```
//! use dashgrid::report::RouteReport;
//! use dashgrid::{Cell, Grid, MapView, Query, Solver};
//!
//! let view = MapView::new(Grid::new(1, 4)?);
//! let query = Query::between(Cell::new(0, 0), Cell::new(0, 3));
//! let outcome = Solver::new().route(view.grid(), &query)?;
//! let json = serde_json::to_value(RouteReport::new(&view, &outcome))?;
//! assert_eq!(json["waypoints"].to_string(), "[[0,0],[0,3]]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{
    Cell, CostField, Costs, Direction, Flow, MapView, Outcome, Point, Route, Rule, SmoothLine,
};

/// How the search for a route ended, and the route if there is one.
#[derive(Clone, Copy, Debug)]
pub struct RouteReport<'a> {
    view: &'a MapView,
    status: &'static str,
    route: Option<&'a Route>,
    line: Option<&'a SmoothLine>,
}

impl<'a> RouteReport<'a> {
    /// The report of `outcome`.
    pub fn new(view: &'a MapView, outcome: &'a Outcome) -> Self {
        let status = match outcome {
            Outcome::Found(_) => "found",
            Outcome::Nearest(_) => "nearest",
            Outcome::OverLimit => "over-limit",
            Outcome::Unreachable => "unreachable",
        };
        Self { view, status, route: outcome.route(), line: None }
    }

    /// Adds the route's smooth line, which the poses then follow.
    #[must_use]
    pub fn with_smooth(self, line: Option<&'a SmoothLine>) -> Self {
        Self { line, ..self }
    }

    /// The report of a query in a list whose ends could not be [located](MapView::locate).
    pub fn invalid(view: &'a MapView) -> Self {
        Self { view, status: "invalid", route: None, line: None }
    }
}

impl Serialize for RouteReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let view = self.view;
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("status", self.status)?;
        keys.serialize_entry("coords", view.coords().name())?;
        let Some(route) = self.route else { return keys.end() };
        keys.serialize_entry("moves", &route.moves())?;
        keys.serialize_entry("length", &route.length())?;
        if let Some(frame) = view.frame() {
            keys.serialize_entry("length_metres", &frame.metres(route.distance()))?;
        }
        keys.serialize_entry("turns", &route.turns())?;
        keys.serialize_entry("distance", &Number(route.distance()))?;
        keys.serialize_entry("rotation", &route.rotation())?;
        keys.serialize_entry("cost", &Number(view.ruler().cost(route.cost(), route.rule())))?;
        keys.serialize_entry("waypoints", &points(view, route.waypoints()))?;
        keys.serialize_entry("corners", &List(|| route.corners().map(|cell| view.point(cell))))?;
        if let Some(line) = self.line {
            keys.serialize_entry("smooth", &points(view, &line.points))?;
            keys.serialize_entry("smooth_distance", &Number(line.distance()))?;
            if let Some(frame) = view.frame() {
                keys.serialize_entry("smooth_metres", &frame.metres(line.distance()))?;
            }
        }
        if let Some(poses) = view.ruler().poses(route, self.line) {
            keys.serialize_entry("poses", &poses)?;
        }
        keys.end()
    }
}

/// The ends of a field, and its moves or costs in rows from the top, with -1 out of reach.
#[derive(Clone, Copy, Debug)]
pub struct FieldReport<'a> {
    view: &'a MapView,
    field: &'a CostField,
    ends: [&'a [Cell]; 2],
    flow: Option<&'a Flow>,
}

impl<'a> FieldReport<'a> {
    /// The report of a `field` from its starts.
    pub fn new(view: &'a MapView, field: &'a CostField) -> Self {
        Self { view, field, ends: [field.starts(), &[]], flow: None }
    }

    /// For a field toward goals, which has no `starts`, or one by way of each cell.
    #[must_use]
    pub fn with_ends(self, starts: &'a [Cell], goals: &'a [Cell]) -> Self {
        Self { ends: [starts, goals], ..self }
    }

    /// Adds rows that name the direction of each cell's next step.
    #[must_use]
    pub fn with_flow(self, flow: Option<&'a Flow>) -> Self {
        Self { flow, ..self }
    }
}

impl Serialize for FieldReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { view, field, ends, flow } = *self;
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("coords", view.coords().name())?;
        for (key, cells) in ["starts", "goals"].iter().zip(ends).filter(|(_, all)| !all.is_empty())
        {
            keys.serialize_entry(key, &points(view, cells))?;
        }
        if let Some(moves) = field.as_moves() {
            let row = |row| {
                let mut numbers = vec![0; moves.cols()];
                moves.copy_rows(row, &mut numbers);
                numbers
            };
            keys.serialize_entry("moves", &List(|| (0..moves.rows()).map(row)))?;
        } else {
            let number = |cost| table_entry(view, cost, field.rule());
            let row = |row| {
                let mut costs = vec![0.0; field.cols()];
                field.copy_rows(row, &mut costs);
                Vec::from_iter(costs.into_iter().map(number))
            };
            keys.serialize_entry("costs", &List(|| (0..field.rows()).map(row)))?;
        }
        if let Some(flow) = flow {
            let row = |row| {
                List(move || (0..field.cols()).map(move |col| flow.step(Cell::new(row, col))))
            };
            keys.serialize_entry("flow", &List(|| (0..field.rows()).map(row)))?;
        }
        keys.end()
    }
}

/// The points and targets of a matrix, and its costs in a row for each point, with -1 for no route.
#[derive(Clone, Copy, Debug)]
pub struct MatrixReport<'a> {
    view: &'a MapView,
    points: &'a [Cell],
    targets: &'a [Cell],
    costs: &'a Costs,
    rule: Rule,
}

impl<'a> MatrixReport<'a> {
    /// The report of the `costs` from `points` to `targets`, as `rule` counts them.
    pub fn new(
        view: &'a MapView,
        points: &'a [Cell],
        targets: &'a [Cell],
        costs: &'a Costs,
        rule: Rule,
    ) -> Self {
        Self { view, points, targets, costs, rule }
    }
}

impl Serialize for MatrixReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { view, costs, rule, .. } = *self;
        let row = |row| {
            let costs = &costs.as_slice()[row * costs.cols()..][..costs.cols()];
            List(move || costs.iter().map(move |&cost| table_entry(view, cost, rule)))
        };
        let mut keys = serializer.serialize_map(Some(4))?;
        keys.serialize_entry("coords", view.coords().name())?;
        keys.serialize_entry("points", &points(view, self.points))?;
        keys.serialize_entry("targets", &points(view, self.targets))?;
        keys.serialize_entry("costs", &List(|| (0..costs.rows()).map(row)))?;
        keys.end()
    }
}

/// A cost in the view's units, or the -1 that stands for none.
fn table_entry(view: &MapView, cost: f64, rule: Rule) -> Number {
    Number(if cost < 0.0 { cost } else { view.ruler().cost(cost, rule) })
}

/// A pair of whole numbers has no decimal points, so that it can index an array as it is.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.map(whole) {
            [Some(a), Some(b)] => [a, b].serialize(serializer),
            _ => self.0.serialize(serializer),
        }
    }
}

/// The name, such as `down-left`.
impl Serialize for Direction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn points(view: &MapView, cells: &[Cell]) -> impl Serialize {
    List(|| cells.iter().map(|&cell| view.point(cell)))
}

/// A number that has no decimal point if it is whole.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match whole(self.0) {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}

#[inline]
fn whole(number: f64) -> Option<i64> {
    Some(number as i64).filter(|&whole| whole as f64 == number)
}

/// A list that is written as its items are made.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
