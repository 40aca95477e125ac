//! NumPy arrays, in and out. `dashgrid/_arrays.py` checks those that come in.
//!
//! What makes an array panics if there is no memory, so it runs in a [`guarded`] call.

use bytemuck::Zeroable;
use dashgrid::room;
use dashgrid::{Cell, Coords, CostField, Costs, Grid, GridError, Rule, Ruler};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::args::{Arg, Object};
use crate::call::Call;
use crate::cells::tuple;
use crate::long_call::guarded;

const LIMITS: (usize, usize) = (Grid::MAX_SIDE, Grid::MAX_CELLS);

impl<'py> Arg<'_, 'py> {
    fn checked(self, function: &str, more: impl IntoPyObject<'py>) -> PyResult<Object<'py>> {
        let module = self.value.py().import("dashgrid._arrays")?;
        module.call_method1(function, (self.name(), self.value, more, LIMITS))
    }

    /// A new array of the open cells: this one's non-zero cells, or else its zeros.
    pub(crate) fn open_mask(self, nonzero_is_open: bool) -> PyResult<Object<'py>> {
        self.checked("open_mask", nonzero_is_open)
    }

    /// The grid of a mask that [`Self::open_mask`] made.
    pub(crate) fn grid(self) -> PyResult<Grid> {
        let mask: PyReadonlyArray2<bool> = self.value.extract()?;
        let (rows, cols, open) = (mask.shape()[0], mask.shape()[1], mask.as_slice()?);
        let grid = self.value.py().detach(|| guarded(|| Grid::from_slice(rows, cols, open)))?;
        grid.map_err(|cause| self.error(cause))
    }

    /// The grid of these weights, with walls wherever a `mask` is false.
    pub(crate) fn weighted_grid(self, mask: Option<Object<'py>>) -> PyResult<Grid> {
        let array: PyReadonlyArray2<f64> = self.checked("weights", mask)?.extract()?;
        let (rows, cols, given) = (array.shape()[0], array.shape()[1], array.as_slice()?);
        let weights = guarded(|| room::copy(given))?;
        let grid =
            self.value.py().detach(|| guarded(|| Grid::from_weights(rows, cols, weights)))?;
        grid.map_err(|error| match error {
            GridError::BadWeight(cell) => {
                let found = given[cell.row * cols + cell.col];
                self.error(format_args!(
                    "the cell {:?} is {found}; {}",
                    tuple(cell),
                    weights_range()
                ))
            }
            _ => self.error(error),
        })
    }

    /// A cost for each cell of `grid` in reading order, which is NaN out of reach, and the rule
    /// that the array's type suggests.
    pub(crate) fn field(self, grid: &Grid) -> PyResult<(Vec<f64>, Rule)> {
        let (costs, are_whole): (PyReadonlyArray2<f64>, bool) =
            self.checked("costs", (grid.rows(), grid.cols()))?.extract()?;
        let (costs, rule) =
            (costs.as_slice()?, if are_whole { Rule::FewestMoves } else { Rule::LeastCost });
        Ok((guarded(|| room::copy(costs))?, rule))
    }
}

pub(crate) fn weights_range() -> String {
    format!("a weight is from {:e} to {:e}, or inf for a wall", Grid::MIN_WEIGHT, Grid::MAX_WEIGHT)
}

/// Moves or costs, in reading order. They can be made without the GIL.
pub(crate) enum Numbers {
    Moves(Array2<i32>),
    Costs(Array2<f64>),
}

impl Numbers {
    pub(crate) fn of_field(field: &CostField, call: &Call) -> Self {
        let (rows, cols, ruler, rule) =
            (field.rows(), field.cols(), call.source.ruler(), call.rule());
        let default =
            if call.asked.initial.is_some() { (f64::INFINITY, false) } else { (-1.0, true) };
        let (fill, is_int) = call.asked.fill.unwrap_or(default);
        if let Some(field) = field.as_moves().filter(|_| is_int && f64::from(fill as i32) == fill) {
            let mut moves = room::zeroed(rows * cols);
            field.copy_rows(0, &mut moves);
            if fill != -1.0 {
                moves.iter_mut().filter(|moves| **moves < 0).for_each(|moves| *moves = fill as i32);
            }
            return Self::Moves(in_rows(rows, cols, moves));
        }
        let mut costs = room::zeroed(rows * cols);
        if ruler.frame.is_none() {
            field.copy_rows_or(0, &mut costs, fill);
        } else {
            field.copy_rows_or(0, &mut costs, f64::NAN);
            for cost in &mut costs {
                *cost = if cost.is_nan() { fill } else { ruler.cost(*cost, rule) };
            }
        }
        Self::Costs(in_rows(rows, cols, costs))
    }

    pub(crate) fn of_costs(costs: Costs, rule: Rule, ruler: Ruler) -> Self {
        let (rows, cols, mut costs) = (costs.rows(), costs.cols(), costs.into_vec());
        if rule == Rule::FewestMoves {
            let mut moves = room::zeroed(costs.len());
            moves.iter_mut().zip(costs).for_each(|(moves, cost)| *moves = cost as i32);
            return Self::Moves(in_rows(rows, cols, moves));
        }
        costs.iter_mut().filter(|cost| **cost > 0.0).for_each(|cost| *cost = ruler.length(*cost));
        Self::Costs(in_rows(rows, cols, costs))
    }

    pub(crate) fn into_array(self, py: Python<'_>) -> Object<'_> {
        match self {
            Self::Moves(moves) => moves.into_pyarray(py).into_any(),
            Self::Costs(costs) => costs.into_pyarray(py).into_any(),
        }
    }
}

/// One cost: an `int` if it counts moves, and otherwise a `float`.
pub(crate) fn number(
    py: Python<'_>,
    cost: Option<f64>,
    rule: Rule,
    ruler: Ruler,
) -> PyResult<Object<'_>> {
    match rule {
        Rule::FewestMoves => cost.map(|moves| moves as u32).into_bound_py_any(py),
        _ => cost.map(|cost| ruler.length(cost)).into_bound_py_any(py),
    }
}

/// An (n, 2) array of `count` cells as points: floats in a frame, and otherwise whole numbers.
pub(crate) fn of_points(
    py: Python<'_>,
    ruler: Ruler,
    count: usize,
    cells: impl Iterator<Item = Cell>,
) -> PyResult<Object<'_>> {
    fn pairs<T: Element + Zeroable>(
        py: Python<'_>,
        count: usize,
        pairs: impl Iterator<Item = [T; 2]>,
    ) -> Object<'_> {
        let mut all = room::zeroed(count);
        pairs.enumerate().for_each(|(nth, pair)| all[nth] = pair);
        in_rows(count, 2, all.into_flattened()).into_pyarray(py).into_any()
    }
    guarded(|| match ruler.coords {
        Coords::RowCol0 => pairs(py, count, cells.map(|cell| [cell.row as i64, cell.col as i64])),
        Coords::Metres(_) => pairs(py, count, cells.map(|cell| ruler.point(cell).0)),
        _ => pairs(py, count, cells.map(|cell| ruler.point(cell).0.map(|n| n as i64))),
    })
}

/// A value for each cell, in reading order.
pub(crate) fn of_each_cell<T: Zeroable>(grid: &Grid, value: impl Fn(Cell) -> T) -> Vec<T> {
    let mut values = room::zeroed(grid.rows() * grid.cols());
    for (row, line) in values.chunks_mut(grid.cols()).enumerate() {
        line.iter_mut().enumerate().for_each(|(col, slot)| *slot = value(Cell::new(row, col)));
    }
    values
}

pub(crate) fn in_rows<T>(rows: usize, cols: usize, values: Vec<T>) -> Array2<T> {
    Array2::from_shape_vec((rows, cols), values).expect("there is a value for every place")
}
