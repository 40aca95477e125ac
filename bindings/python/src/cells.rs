//! Cells, and other pairs of numbers, from Python's tuples, lists and arrays.

use dashgrid::room;
use dashgrid::{Cell, Grid};
use numpy::{PyArrayDescrMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyIterator, PyTuple};

use crate::args::{Arg, Object, all_of};
use crate::long_call::guarded;

const CELL: &str = "a cell as (row, col), in whole numbers";

impl<'py> Arg<'_, 'py> {
    pub(crate) fn cell(self) -> PyResult<Cell> {
        let [row, col] = self.pair(CELL)?.map(|index| self.part(&index).integer());
        let (row, col) = row.zip(col).ok_or_else(|| self.bad_type(CELL))?;
        self.cell_at(row, col)
    }

    pub(crate) fn cell_on(self, grid: &Grid) -> PyResult<Cell> {
        let cell = self.cell()?;
        if grid.contains(cell) { Ok(cell) } else { Err(outside(&self.name(), cell, grid)) }
    }

    /// One cell, or any collection of them.
    pub(crate) fn cells(self) -> PyResult<Vec<Cell>> {
        if let Ok(array) = self.value.cast::<PyUntypedArray>()
            && matches!((array.shape(), array.dtype().kind()), ([_, 2], b'i' | b'u'))
        {
            let numbers: PyReadonlyArray2<i64> =
                array.call_method1("astype", ("i8", "C"))?.extract()?;
            let pairs = numbers.as_slice()?.as_chunks().0.iter().enumerate();
            return all_of(pairs.map(|(nth, &[row, col])| self.at(nth).cell_at(row, col)));
        }
        self.pairs(&|arg| arg.cell())
    }

    /// The same, or the true cells of a bool array of this shape.
    pub(crate) fn cells_or_mask(self, shape: (usize, usize)) -> PyResult<Vec<Cell>> {
        match self.value.cast::<PyUntypedArray>().ok().filter(|array| array.dtype().kind() == b'b')
        {
            None => self.cells(),
            Some(mask) if mask.shape() == [shape.0, shape.1] => {
                self.part(&mask.py().import("numpy")?.call_method1("argwhere", (mask,))?).cells()
            }
            Some(_) => Err(self.bad_value(format_args!("a mask of the grid's shape, {shape:?}"))),
        }
    }

    /// Reads one pair of numbers, or each of a collection of them.
    pub(crate) fn pairs(self, read: &dyn Fn(Arg) -> PyResult<Cell>) -> PyResult<Vec<Cell>> {
        if let Ok(tuple) = self.value.cast::<PyTuple>() {
            if tuple.get_item(0).is_ok_and(|first| first.is_instance_of::<PyInt>()) {
                return Ok(vec![read(self)?]);
            }
            let is_line = |item: Object| item.cast::<PyUntypedArray>().is_ok_and(|a| a.ndim() == 1);
            if tuple.len() == 2 && tuple.iter().all(is_line) {
                return Err(self.error(
                    "a tuple of two arrays may be two cells, or rows and columns as np.where gives \
                     them; give a list of cells, or np.argwhere(mask)",
                ));
            }
        } else if self.value.hasattr("__array__")?
            && !self.value.is_exact_instance_of::<PyUntypedArray>()
        {
            // Looping over a table of pandas would give its column names.
            let array = self.value.py().import("numpy")?.call_method1("asarray", (self.value,))?;
            return self.part(&array).pairs(read);
        }
        let items = self.items()?;
        let items = items.ok_or_else(|| self.bad_type("a pair of numbers, or several"))?;
        let is_number = |item: &Object| item.len().is_err() && self.part(item).real().is_some();
        if !items.first().is_some_and(is_number) {
            all_of(items.iter().enumerate().map(|(nth, item)| read(self.part(item).at(nth))))
        } else if self.value.is_instance_of::<PyIterator>() {
            // It is used up, so its items stand for it.
            Ok(vec![read(self.part(PyTuple::new(self.value.py(), items)?.as_any()))?])
        } else {
            Ok(vec![read(self)?])
        }
    }

    fn cell_at(self, row: i64, col: i64) -> PyResult<Cell> {
        match (row.try_into(), col.try_into()) {
            (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
            _ => Err(self.error(format_args!(
                "({row}, {col}) is outside the grid; a negative index does not wrap"
            ))),
        }
    }

    pub(crate) fn point(self) -> PyResult<[f64; 2]> {
        const EXPECTED: &str = "a pair of finite numbers";
        match self.pair(EXPECTED)?.map(|number| self.part(&number).real()) {
            [Some(a), Some(b)] if a.is_finite() && b.is_finite() => Ok([a, b]),
            [Some(_), Some(_)] => Err(self.bad_value(EXPECTED)),
            _ => Err(self.bad_type(EXPECTED)),
        }
    }

    /// A body of `n` by `n` cells, or of `(rows, cols)`.
    pub(crate) fn size(self) -> PyResult<[usize; 2]> {
        let sides = match self.integer() {
            Some(_) => [self.value.clone(), self.value.clone()],
            None => self.pair("a whole number, or (rows, cols)")?,
        };
        let [rows, cols] = sides.map(|side| self.part(&side).count(1));
        Ok([rows?, cols?])
    }

    fn pair(self, expected: &str) -> PyResult<[Object<'py>; 2]> {
        if self.value.is_instance_of::<PyTuple>()
            && let Ok(pair) = self.value.extract::<(_, _)>()
        {
            return Ok(pair.into());
        }
        let items = self.ordered()?.items()?.ok_or_else(|| self.bad_type(expected))?;
        items.try_into().map_err(|_| self.bad_value(expected))
    }
}

pub(crate) fn outside(name: &str, cell: Cell, grid: &Grid) -> PyErr {
    let (cell, shape) = (tuple(cell), (grid.rows(), grid.cols()));
    let fits_swapped = grid.contains(Cell::new(cell.1, cell.0));
    let hint = if fits_swapped { "; a cell is (row, col), not (x, y)" } else { "" };
    PyValueError::new_err(format!(
        "{name}: {cell:?} is outside the grid, whose shape is {shape:?}{hint}"
    ))
}

pub(crate) fn tuple(cell: Cell) -> (usize, usize) {
    (cell.row, cell.col)
}

/// Goes before so many small tuples are made, since PyO3 panics if Python cannot make one.
pub(crate) fn expect_tuples(count: usize) -> PyResult<()> {
    guarded(|| room::expect(200 * count))
}

pub(crate) fn tuples(cells: &[Cell]) -> Vec<(usize, usize)> {
    room::collect(cells.iter().copied().map(tuple))
}
