//! `dashgrid.load` and `dashgrid.Map`

use std::mem::take;
use std::sync::Arc;

use dashgrid::{Cell, Coords, MapView, Options, Point, RunLimit};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::args::{Arg, Keywords, Object};
use crate::cells::{expect_tuples, tuple, tuples};
use crate::grid::PyGrid;
use crate::long_call::{self, Span, guarded};
use crate::options::refusal;
use crate::pickles::Reduced;
use crate::reading;
use crate::searchable::{Marks, Searchable};

/// Read a map: text, CSV, a contest case, a Moving AI map, a .npy, an ESRI grid, an image or a ROS YAML.
///
/// The keywords are the command's flags. What it prints as notes are warnings here.
///
/// map_format: 'contest', 'text', 'movingai', 'image', 'ros', 'npy' or 'esri', if it is not recognised.
/// skip_rows, skip_cols: Skip so many lines, or fields or characters of each row, and no others.
/// invert: Swap open and wall in an image, a mask or a 0/1 map.
/// threshold: In an image, a grey below this is a wall.
/// wall, open, start, goal: The characters, numbers or ranges ('50-80') that stand for such cells.
/// weights: The map's numbers or greys are weights.
/// weight, exits: Dicts from such symbols to a weight, or to the directions in which they can be left.
/// unknown: Whether the unknown cells of a ROS map are 'wall' or 'open'.
/// occupancy_weight: Open a ROS map's partly occupied cells, at weights that rise from 1 to this.
/// keep_out: The path of a map whose walls are added, or several.
/// coords: How points are written: 'row-col' from 1, 'row-col0', 'xy' or 'metres'.
/// radius, size, clearance, clearance_weight: As in `Grid.inflated`, but in the map's units.
/// snap: Move the ends of searches, the marks and `to_cell`'s answers to the nearest cell where that body fits.
///
/// >>> import pathlib
/// >>> _ = pathlib.Path("hall.txt").write_text("S.#\n..G\n")
/// >>> hall = load("hall.txt")
/// >>> hall.starts, hall.goals
/// ([(0, 0)], [(1, 2)])
/// >>> hall.cost()
/// 3
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub(crate) fn load(path: &Object, options: Option<&Keywords>) -> PyResult<Py<PyMap>> {
    let (py, mut view_options) = (path.py(), Options::default());
    let mut map = reading::map_at(path, options, &mut view_options)?;
    let marks =
        Marks { starts: take(&mut map.starts), goals: take(&mut map.goals), k: map.run_limit };
    let span = Span::of_searches(1, &map.grid);
    let view = long_call::run(py, span, move |_| map.into_view(&view_options))?.map_err(refusal)?;
    PyMap::of(Bound::new(py, PyGrid::of(view))?, marks)
}

/// A grid that `load` read, with whatever else its file holds.
///
/// Its searches take and give *points*, which name cells as that kind of file's users do: see
/// `coords`. Lengths and costs are in its units, such as metres on a ROS map.
///
/// >>> import pathlib
/// >>> _ = pathlib.Path("lab.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..@\n...\n")
/// >>> lab = load("lab.map")
/// >>> lab.coords, lab.to_cell((2, 1)), lab.to_point((0, 1))
/// ('xy', (1, 2), (1, 0))
/// >>> lab.route((0, 0), (2, 1)).corners.tolist()
/// [[0, 0], [0, 1], [2, 1]]
#[pyclass(name = "Map", module = "dashgrid", extends = Searchable, frozen)]
pub(crate) struct PyMap {
    /// The same cells, to edit or to search by (row, col). The map sees every edit.
    #[pyo3(get)]
    grid: Py<PyGrid>,
    marks: Arc<Marks>,
}

impl PyMap {
    fn of(grid: Bound<PyGrid>, marks: Marks) -> PyResult<Py<Self>> {
        let (py, marks) = (grid.py(), Arc::new(marks));
        let searches =
            Searchable { shared: Arc::clone(&grid.get().0), marks: Some(Arc::clone(&marks)) };
        Py::new(
            py,
            PyClassInitializer::from(searches).add_subclass(Self { grid: grid.unbind(), marks }),
        )
    }

    fn view(&self) -> Arc<MapView> {
        self.grid.get().0.snapshot()
    }

    /// A cell that cannot be moved stays, for a search to accept or refuse.
    fn snapped(&self, py: Python, cells: &[Cell]) -> PyResult<Vec<(usize, usize)>> {
        let view = self.view();
        let snapped =
            |&cell: &Cell| tuple(view.snaps().then(|| view.snap(cell)).flatten().unwrap_or(cell));
        expect_tuples(cells.len())?;
        py.detach(|| guarded(|| cells.iter().map(snapped).collect()))
    }
}

#[pymethods]
impl PyMap {
    /// A list of the cells, as (row, col), that the file marks as starts. They suit `grid`.
    #[getter]
    fn starts(&self, py: Python) -> PyResult<Vec<(usize, usize)>> {
        self.snapped(py, &self.marks.starts)
    }

    /// A list of the cells, as (row, col), that the file marks as goals. They suit `grid`.
    #[getter]
    fn goals(&self, py: Python) -> PyResult<Vec<(usize, usize)>> {
        self.snapped(py, &self.marks.goals)
    }

    /// A contest case's run limit, or None. The map's own searches use it by default.
    #[getter]
    fn k(&self) -> Option<u64> {
        self.marks.k.map(RunLimit::get)
    }

    /// The side of a cell in metres on a ROS map, or None.
    #[getter]
    fn resolution(&self) -> Option<f64> {
        self.view().frame().map(|frame| frame.resolution())
    }

    /// How points are written: 'row-col' from 1, 'row-col0', 'xy' from the top left, or 'metres'.
    #[getter]
    fn coords(&self) -> &'static str {
        self.view().coords().name()
    }

    /// Return the cell, as (row, col) from 0, that holds a point. It may be a wall.
    fn to_cell(&self, point: &Object) -> PyResult<(usize, usize)> {
        let arg = Arg::new("point", point);
        let cell = self.view().cell(Point(arg.point()?)).map_err(|cause| arg.error(cause))?;
        Ok(self.snapped(point.py(), &[cell])?[0])
    }

    /// Return the point that names a cell. In metres it is the cell's centre.
    fn to_point<'py>(&self, cell: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, cell) = (cell.py(), Arg::new("cell", cell).cell_on(self.view().grid())?);
        let Point([a, b]) = self.view().point(cell);
        match self.view().coords() {
            Coords::Metres(_) => (a, b).into_bound_py_any(py),
            _ => (a as usize, b as usize).into_bound_py_any(py),
        }
    }

    fn __repr__(&self) -> String {
        let view = self.view();
        let grid = view.grid();
        format!("<Map of {}x{} cells: coords='{}'>", grid.rows(), grid.cols(), self.coords())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        expect_tuples(self.marks.starts.len() + self.marks.goals.len())?;
        let state = (&self.grid, tuples(&self.marks.starts), tuples(&self.marks.goals), self.k());
        Ok((py.get_type::<Self>().getattr("_unpickle")?, state.into_pyobject(py)?))
    }

    /// Stored pickles call this, so its name and its arguments never change.
    #[classmethod]
    fn _unpickle(
        _class: &Bound<PyType>,
        grid: Bound<PyGrid>,
        starts: &Object,
        goals: &Object,
        k: Option<u64>,
    ) -> PyResult<Py<Self>> {
        let (starts, goals) =
            (Arg::new("starts", starts).cells()?, Arg::new("goals", goals).cells()?);
        Self::of(grid, Marks { starts, goals, k: k.and_then(|k| RunLimit::new(k).ok()) })
    }
}
