//! `dashgrid.Picture`

use std::sync::Arc;

use dashgrid::render::{FieldRef, Scene};
use dashgrid::{Cell, Grid, Query, Route, Rule};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::args::{Arg, Object};
use crate::long_call::{self, Span};
use crate::route::PyRoute;

/// What `Grid.draw` drew. It shows in a notebook, and later edits of the grid do not change it.
#[pyclass(name = "Picture", module = "dashgrid", frozen)]
pub(crate) struct PyPicture(Arc<Subject>);

struct Subject {
    grid: Grid,
    /// The ends to mark.
    query: Query,
    route: Option<Route>,
    field: Option<(Vec<f64>, Rule)>,
}

impl PyPicture {
    pub(crate) fn new(grid: Grid, route: Option<Arg>, field: Option<Arg>) -> PyResult<Self> {
        let mut field = field.map(|field| field.field(&grid)).transpose()?;
        // `Grid.field` marks what is out of reach with -1.
        let costs = field.iter_mut().flat_map(|(costs, _)| costs);
        costs.filter(|cost| **cost < 0.0).for_each(|cost| *cost = f64::NAN);
        let (query, route) = match route {
            Some(arg) => {
                let route = arg.value.cast::<PyRoute>().map_err(|_| arg.bad_type("a Route"))?.get();
                if !route.route.corners().all(|corner| grid.contains(corner)) {
                    return Err(arg.error("it runs outside this grid"));
                }
                (route.query.clone(), Some(route.route.clone()))
            }
            None => {
                let costs = field.iter().flat_map(|(costs, _)| costs).enumerate();
                let starts = costs.filter(|&(_, &cost)| cost == 0.0);
                let cell = |(nth, _)| Cell::new(nth / grid.cols(), nth % grid.cols());
                (Query::new().with_starts(starts.map(cell)), None)
            }
        };
        Ok(Self(Arc::new(Subject { grid, query, route, field })))
    }

    fn render<T: Send + 'static>(&self, py: Python, render: fn(Scene) -> T) -> PyResult<T> {
        let subject = Arc::clone(&self.0);
        long_call::run(py, Span::of_searches(1, &subject.grid), move |_| {
            let Subject { grid, query, route, field } = &*subject;
            let scene = Scene::new(grid).with_query(query).with_route(route.as_ref());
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
        format!("<Picture of a {}x{} grid>", self.0.grid.rows(), self.0.grid.cols())
    }
}
