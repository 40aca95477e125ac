//! `dashgrid.load` and `dashgrid.Map`

use std::path::{Path, PathBuf};

use dashgrid::format::{Map, MapFormat, MapOptions};
use dashgrid::{Body, Cell, Coords, MapView, Point, PointError, RunLimit};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::args::{Arg, Keywords, Object, for_each_keyword};
use crate::cells::{tuple, tuples};
use crate::grid::PyGrid;
use crate::long_call::{self, Span};
use crate::reading;

const KEYWORDS: &[&str] =
    &["map_format", "unknown", "keep_out", "coords", "radius", "size", "snap"];
const FORMATS: [(&str, MapFormat); 6] = [
    ("contest", MapFormat::Contest),
    ("text", MapFormat::Text),
    ("movingai", MapFormat::MovingAi),
    ("image", MapFormat::Image),
    ("ros", MapFormat::Ros),
    ("npy", MapFormat::Npy),
];
/// Metres are not known before the map is read.
const COORDS: [(&str, Option<Coords>); 5] = [
    ("row-col", Some(Coords::RowCol)),
    ("row-col0", Some(Coords::RowCol0)),
    ("xy", Some(Coords::Xy)),
    ("metres", None),
    ("meters", None),
];

/// Read a map: text, CSV, a contest case, a Moving AI map, a .npy, an image or a ROS YAML.
///
/// The keywords are the command's flags. What it prints as notes are warnings here.
///
/// map_format: 'contest', 'text', 'movingai', 'image', 'ros' or 'npy', if it is not recognised.
/// invert: Swap open and wall in an image, an array or a 0/1 map.
/// wall, open, start, goal: The characters or the numbers that stand for such cells.
/// unknown: Whether the unknown cells of a ROS map are 'wall' or 'open'.
/// keep_out: The path of a map whose walls are added, or several.
/// coords: How points are written: 'row-col' from 1, 'row-col0', 'xy' or 'metres'.
/// radius, size: As in `Grid.inflated`, except that on a ROS map the radius is in metres.
/// snap: Move the starts, the goals and `to_cell`'s answers to the nearest cell where that body fits.
///
/// >>> import pathlib
/// >>> _ = pathlib.Path("hall.txt").write_text("S.#\n..G\n")
/// >>> hall = load("hall.txt")
/// >>> hall.starts, hall.goals
/// ([(0, 0)], [(1, 2)])
/// >>> hall.grid.cost(hall.starts, hall.goals)
/// 3
#[pyfunction]
#[pyo3(
    signature = (path, **keywords),
    text_signature = "(path, *, map_format=None, invert=False, wall=None, open=None, start=None, \
        goal=None, unknown='wall', keep_out=None, coords=None, radius=0.0, size=1, snap=False)"
)]
pub(crate) fn load(path: &Object, keywords: Option<&Keywords>) -> PyResult<PyMap> {
    let (py, path) = (path.py(), Arg::new("path", path).path()?);
    let (mut options, mut masks, mut coords) = (reading::default_options(), Vec::new(), None);
    let (mut radius, mut size, mut snap) = (0.0, Body::CELL, false);
    for_each_keyword("load", keywords, &[KEYWORDS, reading::SYMBOLS], |name, arg| {
        match name {
            "map_format" => options = options.clone().with_format(arg.choice(&FORMATS)?),
            "unknown" => {
                let is_open = arg.choice(&[("wall", false), ("open", true)])?;
                options = options.clone().with_unknown_open(is_open);
            }
            "keep_out" => masks = arg.one_or_more(|mask| mask.path())?,
            "coords" => coords = Some(arg.choice(&COORDS)?),
            "radius" => radius = arg.length()?,
            "size" => size = arg.size()?,
            "snap" => snap = arg.flag()?,
            _ => options = reading::with_symbols(&options, name, arg)?,
        }
        Ok(())
    })?;

    let map = read_with_masks(py, &path, options, &masks)?;
    let frame = map.frame();
    let coords = coords.map_or(Some(map.coords), |named| named.or(frame.map(Coords::Metres)));
    let coords = coords.ok_or_else(|| {
        PyValueError::new_err("coords: metres need a ROS map, whose YAML gives the scale")
    })?;
    let view = MapView::new(map.grid).with_frame(frame).with_coords(coords);
    let body = size.with_radius(view.ruler().cells(radius)).expect("a length is a number from 0");
    let span = Span::of_searches(1, view.grid());
    let (view, grid, [starts, goals]) = long_call::run(py, span, move |_| {
        let view = view.with_body(body);
        let place = |cell| snapped(&view, snap, cell);
        let ends = [map.starts, map.goals].map(|cells| cells.into_iter().map(place).collect());
        let grid = PyGrid::from(view.grid().clone());
        (view, grid, ends)
    })?;
    Ok(PyMap { grid: Py::new(py, grid)?, view, snap, starts, goals, run_limit: map.run_limit })
}

fn read_with_masks(
    py: Python,
    path: &Path,
    options: MapOptions,
    masks: &[PathBuf],
) -> PyResult<Map> {
    let mut map = read(py, path, options)?;
    for path in masks {
        let mask = read(py, path, MapOptions::for_keep_out())?;
        map.keep_out(&mask).map_err(|error| reading::exception(py, error.with_path(path)))?;
    }
    Ok(map)
}

fn read(py: Python, path: &Path, options: MapOptions) -> PyResult<Map> {
    let file = path.to_owned();
    let map = long_call::run(py, Span::Long, move |_| options.open(file))?;
    let map = map.map_err(|error| reading::exception(py, error))?;
    reading::warn(py, path, &map.notes)?;
    Ok(map)
}

/// A cell that cannot be moved stays, for a search to accept or refuse.
fn snapped(view: &MapView, snap: bool, cell: Cell) -> Cell {
    snap.then(|| view.snap(cell)).flatten().unwrap_or(cell)
}

/// A grid that `load` read, with whatever else its file holds.
///
/// A *point* names a cell as that kind of file's users do: see `coords`.
///
/// >>> import pathlib
/// >>> _ = pathlib.Path("lab.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..@\n...\n")
/// >>> lab = load("lab.map")
/// >>> lab.coords, lab.to_cell((2, 1)), lab.to_point((0, 1))
/// ('xy', (1, 2), (1, 0))
#[pyclass(name = "Map", module = "dashgrid", frozen)]
pub(crate) struct PyMap {
    /// The cells to search. It is the same object each time, so edits last.
    #[pyo3(get)]
    grid: Py<PyGrid>,
    view: MapView,
    snap: bool,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    run_limit: Option<RunLimit>,
}

#[pymethods]
impl PyMap {
    /// A list of the cells that the file marks as starts.
    #[getter]
    fn starts(&self) -> Vec<(usize, usize)> {
        tuples(&self.starts)
    }

    /// A list of the cells that the file marks as goals.
    #[getter]
    fn goals(&self) -> Vec<(usize, usize)> {
        tuples(&self.goals)
    }

    /// A contest case's run limit, or None. A search uses it only if you pass it on.
    #[getter]
    fn k(&self) -> Option<u64> {
        self.run_limit.map(RunLimit::get)
    }

    /// The side of a cell in metres on a ROS map, or None.
    #[getter]
    fn resolution(&self) -> Option<f64> {
        self.view.frame().map(|frame| frame.resolution())
    }

    /// How points are written: 'row-col' from 1, 'row-col0', 'xy' from the top left, or 'metres'.
    #[getter]
    fn coords(&self) -> &'static str {
        self.view.coords().name()
    }

    /// Return the cell, as (row, col) from 0, that holds a point. It may be a wall.
    fn to_cell(&self, point: &Object) -> PyResult<(usize, usize)> {
        let (arg, coords) = (Arg::new("point", point), self.view.coords());
        let numbers = arg.point()?;
        let cell = coords.cell(numbers, self.view.grid()).map_err(|error| {
            let fault = match error {
                PointError::Outside => "is outside the map".into(),
                _ => format!("is not a cell: {error}"),
            };
            arg.error(format_args!("{} ({}) {fault}", Point(numbers), coords.description()))
        })?;
        Ok(tuple(point.py().detach(|| snapped(&self.view, self.snap, cell))))
    }

    /// Return the point that names a cell. In metres it is the cell's centre.
    fn to_point<'py>(&self, cell: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, cell) = (cell.py(), Arg::new("cell", cell).cell_on(self.view.grid())?);
        let Point([a, b]) = self.view.point(cell);
        match self.view.coords() {
            Coords::Metres(_) => (a, b).into_bound_py_any(py),
            _ => (a as usize, b as usize).into_bound_py_any(py),
        }
    }

    fn __repr__(&self) -> String {
        let grid = self.view.grid();
        format!("<Map of {}x{} cells: coords='{}'>", grid.rows(), grid.cols(), self.coords())
    }
}
