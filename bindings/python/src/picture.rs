//! `dashgrid.Picture`

use std::sync::Arc;

use dashgrid::render::{FieldRef, Scene};
use dashgrid::room;
use dashgrid::{Cell, Query, Route, Rule};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::args::{Arg, Object};
use crate::call::Source;
use crate::long_call::{self, Span};
use crate::route::PyRoute;

/// What `draw` drew. It shows in a notebook, and later edits of the grid do not change it.
#[pyclass(name = "Picture", module = "dashgrid", frozen)]
pub(crate) struct PyPicture(Arc<Subject>);

struct Subject {
    source: Source,
    /// The ends to mark.
    query: Query,
    routes: Vec<Route>,
    /// A single route's.
    line: Vec<Cell>,
    field: Option<(Vec<f64>, Rule)>,
}

impl PyPicture {
    pub(crate) fn new(source: Source, routes: Option<Arg>, field: Option<Arg>) -> PyResult<Self> {
        let grid = source.grid();
        let mut field = field.map(|field| field.field(grid)).transpose()?;
        if let Some((costs, Rule::LeastCost)) = &mut field {
            costs.iter_mut().for_each(|cost| *cost = source.ruler().cells(*cost));
        }
        let read = |arg: Arg| {
            let found = arg.value.cast::<PyRoute>().map_err(|_| arg.bad_type("a Route"))?;
            let fits = found.get().route.corners().all(|corner| grid.contains(corner));
            if fits {
                Ok(found.clone().unbind())
            } else {
                Err(arg.error("it runs outside this grid"))
            }
        };
        let found = routes.map(|routes| routes.one_or_more(read)).transpose()?.unwrap_or_default();
        let found = Vec::from_iter(found.iter().map(Py::get));
        let all = |cells: fn(&Query) -> &[Cell]| {
            found.iter().flat_map(move |one| cells(&one.query)).copied()
        };
        let (query, line) = match (&found[..], &field) {
            ([one], _) => {
                (one.query.clone(), one.line.as_ref().map(|line| room::copy(&line.points)))
            }
            ([], Some((costs, _))) if !costs.iter().any(|&cost| cost < 0.0) => {
                let starts = (0..costs.len()).filter(|&nth| costs[nth] == 0.0);
                let cell = |nth| Cell::new(nth / grid.cols(), nth % grid.cols());
                (Query::new().with_starts(starts.map(cell)), None)
            }
            _ => (Query::new().with_starts(all(Query::starts)).with_goals(all(Query::goals)), None),
        };
        room::expect(found.iter().map(|one| 32 * one.route.waypoints().len()).sum());
        let routes = found.iter().map(|one| one.route.clone()).collect();
        Ok(Self(Arc::new(Subject { source, query, routes, line: line.unwrap_or_default(), field })))
    }

    fn render<T: Send + 'static>(&self, py: Python, render: fn(Scene) -> T) -> PyResult<T> {
        let subject = Arc::clone(&self.0);
        long_call::run(py, Span::of_searches(1, subject.source.grid()), move |_| {
            let Subject { source, query, routes, line, field } = &*subject;
            // A point is copied for each stroke, and then written as text.
            let points = routes.iter().map(|route| route.waypoints().len()).sum::<usize>();
            room::expect(128 * (points + line.len()));
            let scene = match source {
                Source::Map(view) => view.scene(),
                other => Scene::new(other.grid()),
            };
            let scene = scene.with_query(query).with_routes(routes).with_smooth(line);
            let field = field.as_ref().map(|(costs, rule)| FieldRef::of_numbers(costs, *rule));
            render(field.map_or(scene, |field| scene.with_field(field)))
        })
    }
}

#[pymethods]
impl PyPicture {
    /// Write the picture to a file, whose name ends in .svg or .png.
    ///
    /// >>> Grid.from_text("..\n#.").draw().save("corner.png")
    fn save(&self, path: &Object) -> PyResult<()> {
        let (py, arg) = (path.py(), Arg::new("path", path));
        let path = arg.path()?;
        let content = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => self._repr_svg_(py)?.into_bytes(),
            Some("png") => self.render(py, |scene| {
                let mut png = Vec::new();
                scene.write_png(&mut png).map(|()| png)
            })??,
            _ => return Err(arg.bad_value("a name that ends in .svg or .png")),
        };
        // Python's own errors carry the number and the file's name.
        path.into_pyobject(py)?.call_method1("write_bytes", (PyBytes::new(py, &content),))?;
        Ok(())
    }

    /// The picture as an SVG document.
    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.render(py, |scene| scene.to_svg())
    }

    fn __repr__(&self) -> String {
        let grid = self.0.source.grid();
        format!("<Picture of a {}x{} grid>", grid.rows(), grid.cols())
    }
}
