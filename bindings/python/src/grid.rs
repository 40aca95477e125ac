//! `dashgrid.Grid`

use std::sync::Arc;

use dashgrid::room;
use dashgrid::{Cell, Components, Directions, Grid, GridError, MapView, Options, Ruler};
use numpy::{Element, IntoPyArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::args::{Arg, Keywords, Object, for_each_keyword};
use crate::arrays::{self, in_rows, of_each_cell};
use crate::call::{Call, Source};
use crate::cells::outside;
use crate::index::PyIndex;
use crate::long_call::guarded;
use crate::options::{self, Asked, DIAGONALS, MOVEMENT, refusal};
use crate::pickles::{self, Reduced};
use crate::reading;
use crate::searchable::Searchable;
use crate::shared_view::SharedView;

/// A rectangle of open cells and walls, which any number of threads may search at once.
///
/// Give a 2-D array or nested list, which is copied. A cell is (row, col) from 0.
///
/// open: A mask of the open cells: bools, or 0 and one positive number.
/// walls: Non-zero is a wall.
/// weights: What it costs to enter each cell, with inf for a wall. It may go with either mask.
///
/// >>> grid = Grid(walls=[[0, 0, 1], [1, 1, 0]])
/// >>> grid == Grid(open=[[True, True, False], [False, False, True]])
/// True
/// >>> print(grid)
/// ..#
/// ##.
/// >>> Grid(weights=[[1, 9, 1], [1, 2, 1]]).cost((0, 0), (0, 2))
/// 5.0
#[pyclass(name = "Grid", module = "dashgrid", extends = Searchable, frozen)]
pub(crate) struct PyGrid(pub(crate) Arc<SharedView>);

impl PyGrid {
    pub(crate) fn of(view: MapView) -> PyClassInitializer<Self> {
        let shared = Arc::new(SharedView::new(view));
        let searches = Searchable { shared: Arc::clone(&shared), marks: None };
        PyClassInitializer::from(searches).add_subclass(Self(shared))
    }

    /// Makes one change to each of the cells, or to none if one is off the grid.
    fn edit(
        &self,
        cells: &Object,
        change: impl Fn(&mut Grid, Cell) -> Result<(), GridError>,
    ) -> PyResult<Result<(), GridError>> {
        let cells = Arg::new("cell", cells).cells_or_mask(self.shape())?;
        let view = self.0.snapshot();
        if let Some(&cell) = cells.iter().find(|&&cell| !view.grid().contains(cell)) {
            return Err(outside("cell", cell, view.grid()));
        }
        // An edit copies a grid that is still held.
        drop(view);
        self.0.edit(|grid| cells.into_iter().try_for_each(|cell| change(grid, cell)))
    }

    fn of_cell<T>(&self, cell: &Object, value: impl Fn(&Grid, Cell) -> T) -> PyResult<T> {
        let view = self.0.snapshot();
        Ok(value(view.grid(), Arg::new("cell", cell).cell_on(view.grid())?))
    }

    fn array<'py, T: Element + 'static>(
        &self,
        py: Python<'py>,
        values: impl FnOnce(&Grid) -> Vec<T> + Send + 'static,
    ) -> PyResult<Object<'py>> {
        let (rows, cols) = self.shape();
        let values = self.0.read(py, |view| values(view.grid()))?;
        Ok(in_rows(rows, cols, values).into_pyarray(py).into_any())
    }
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(
        signature = (*unnamed, open=None, walls=None, weights=None),
        text_signature = "(*, open=None, walls=None, weights=None)"
    )]
    fn new(
        unnamed: &Bound<PyTuple>,
        open: Option<&Object>,
        walls: Option<&Object>,
        weights: Option<&Object>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let masks = Vec::from_iter(
            [Arg::optional("open", open), Arg::optional("walls", walls)].into_iter().flatten(),
        );
        let grid = match (unnamed.len(), &masks[..], Arg::optional("weights", weights)) {
            (0, [], Some(weights)) => weights.weighted_grid(None)?,
            (0, [mask], Some(weights)) => {
                weights.weighted_grid(Some(mask.open_mask(open.is_some())?))?
            }
            (0, [mask], None) => mask.part(&mask.open_mask(open.is_some())?).grid()?,
            _ => {
                return Err(PyTypeError::new_err(
                    "say what non-zero means: give Grid(open=array), Grid(walls=array) or \
                     Grid(weights=array)",
                ));
            }
        };
        Ok(Self::of(MapView::new(grid)))
    }

    /// Read rows of '.' and '#', or any other map that is text. The keywords are those of `load`.
    ///
    /// >>> Grid.from_text("..#\n...").shape
    /// (2, 3)
    /// >>> Grid.from_text("|@ $|", wall="|").open_mask().tolist()
    /// [[False, True, True, True, False]]
    #[staticmethod]
    #[pyo3(signature = (text, **options))]
    fn from_text(text: &Object, options: Option<&Keywords>) -> PyResult<Py<Self>> {
        Py::new(text.py(), Self::of(MapView::new(reading::grid_in_text(text, options)?)))
    }

    /// The rows and the columns.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let view = self.0.snapshot();
        (view.grid().rows(), view.grid().cols())
    }

    /// Return whether a cell is open. One outside the grid is a ValueError.
    fn is_open(&self, cell: &Object) -> PyResult<bool> {
        self.of_cell(cell, Grid::is_open)
    }

    /// Return a cell's weight, which is inf for a wall.
    fn weight(&self, cell: &Object) -> PyResult<f64> {
        self.of_cell(cell, Grid::weight)
    }

    /// Return a list of the directions in which a cell may be left, walls aside.
    fn exits(&self, cell: &Object) -> PyResult<Vec<String>> {
        Ok(self.of_cell(cell, Grid::exits)?.iter().map(|way| way.to_string()).collect())
    }

    /// Open a cell, several or those of a bool mask, or make them walls, in constant time for each.
    ///
    /// >>> grid = Grid.from_text(".##.")
    /// >>> grid.set_open([(0, 1), (0, 2)], True)
    /// >>> grid.is_open((0, 1)), grid.cost((0, 0), (0, 3))
    /// (True, 3)
    fn set_open(&self, cell: &Object, open: &Object) -> PyResult<()> {
        let arg = Arg::new("open", open);
        let open = arg.flag()?;
        self.edit(cell, |grid, cell| grid.set_open(cell, open))?.map_err(|cause| arg.error(cause))
    }

    /// Open a cell or several with this weight, or make them walls if it is inf. It takes constant
    /// time for each, but for a grid's first weight, which gives the other cells a weight of 1.
    ///
    /// >>> grid = Grid.from_text("...")
    /// >>> grid.set_weight((0, 1), 2.5)
    /// >>> grid.cost((0, 0), (0, 2))
    /// 3.5
    fn set_weight(&self, cell: &Object, weight: &Object) -> PyResult<()> {
        let arg = Arg::new("weight", weight);
        let weight = arg.number()?;
        let edited = self.edit(cell, |grid, cell| grid.set_weight(cell, weight))?;
        edited.map_err(|_| arg.error(format_args!("{}, not {weight}", arrays::weights_range())))
    }

    /// Let a cell or several be left only in a direction or several, or with None in any.
    ///
    /// >>> grid = Grid.from_text("...")
    /// >>> grid.set_exits((0, 1), "right")
    /// >>> grid.cost((0, 0), (0, 2)), grid.cost((0, 2), (0, 0))
    /// (2, None)
    fn set_exits(&self, cell: &Object, exits: &Object) -> PyResult<()> {
        let arg = Arg::new("exits", exits);
        let ways =
            if exits.is_none() { Directions::ALL } else { arg.directions()?.into_iter().collect() };
        self.edit(cell, |grid, cell| grid.set_exits(cell, ways))?.map_err(|cause| arg.error(cause))
    }

    /// Return a new bool array that is True where the grid is open.
    fn open_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.array(py, |grid| of_each_cell(grid, |cell| grid.is_open(cell)))
    }

    /// Return a new float64 array of the weights, with inf on walls.
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.array(py, |grid| of_each_cell(grid, |cell| grid.weight(cell)))
    }

    /// Return a grid of the places where a larger body fits. Its smooth lines keep the radius.
    ///
    /// radius: Close every cell whose centre is nearer than this to a wall's square or the edge.
    /// size: The body covers n by n cells, or (rows, cols), and is placed by its top left cell.
    /// clearance: Weigh the cells that are within this of a wall, beyond the radius, so that routes keep off.
    /// clearance_weight: The factor at a wall, which falls evenly to 1. The default is 5.
    ///
    /// >>> print(Grid.from_text("...#\n....").inflated(size=2))
    /// ..##
    /// ####
    #[pyo3(signature = (radius=None, **options))]
    fn inflated(
        &self,
        py: Python,
        radius: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Py<Self>> {
        let radius = Arg::optional("radius", radius).map(Arg::number).transpose()?;
        let mut body = Options { radius, ..Options::default() };
        for_each_keyword(
            "inflated",
            options,
            &[&["size", "clearance", "clearance_weight"]],
            |name, arg| options::set(&mut body, name, arg),
        )?;
        let view =
            self.0.read(py, move |view| MapView::new(view.grid().clone()).with_options(&body))?;
        Py::new(py, Self::of(view.map_err(refusal)?))
    }

    /// Return a grid with the same cells, to edit apart from this one.
    fn copy(&self, py: Python) -> PyResult<Py<Self>> {
        Py::new(py, Self::of(self.0.read(py, MapView::clone)?))
    }

    /// Return int32 labels from 0, equal where steps join two cells, exits aside, and -1 on walls.
    ///
    /// It takes diagonal and cut_corners. Only cut_corners='both' joins more than straight steps do.
    ///
    /// >>> Grid.from_text("..#.").components().tolist()
    /// [[0, 0, -1, 1]]
    #[pyo3(signature = (**options))]
    fn components<'py>(
        &self,
        py: Python<'py>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let asked = Asked::read(Options::default(), "components", options, &[DIAGONALS])?;
        let diagonals = asked.options.movement(Ruler::CELLS).map_err(refusal)?.diagonals();
        self.array(py, move |grid| {
            let mut labels = room::zeroed(grid.rows() * grid.cols());
            Components::new(grid, diagonals).copy_rows(0, &mut labels);
            labels
        })
    }

    /// Build an `Index` of the grid as it is now, for the options of `route` from k to step_cost.
    #[pyo3(signature = (**options))]
    fn index(&self, py: Python, options: Option<&Keywords>) -> PyResult<PyIndex> {
        let asked = Asked::read(Options::default(), "index", options, &[MOVEMENT])?;
        PyIndex::build(py, Call::new(py, Source::Grid(self.0.snapshot()), asked)?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.snapshot().grid() == other.0.snapshot().grid()
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import("dashgrid._arrays")?.call_method1("text", (self.open_mask(py)?,))
    }

    fn __repr__(&self) -> String {
        let (rows, cols) = self.shape();
        format!("<Grid of {rows}x{cols} cells>")
    }

    fn __copy__(&self, py: Python) -> PyResult<Py<Self>> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Object) -> PyResult<Py<Self>> {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, pickles::of_view(py, &self.0.snapshot())?))
    }

    /// Stored pickles call this, so its name never changes.
    #[classmethod]
    #[pyo3(signature = (*state))]
    fn _unpickle(class: &Bound<PyType>, state: &Bound<PyTuple>) -> PyResult<Py<Self>> {
        Py::new(class.py(), Self::of(guarded(|| pickles::view_of(state))??))
    }
}
