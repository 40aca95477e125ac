//! What pickles hold. Stored ones must keep loading, so nothing here changes, and a later release
//! only adds keys. `tests/pickles/` has a sample of each version.

use dashgrid::room;
use dashgrid::{
    Body, Cell, Coords, CoordsName, Diagonals, Direction, Directions, Frame, Grid, MapView,
    Movement, Named, Options, Query, Route, Ruler, SmoothLine, TurnCost,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use crate::args::{Arg, Keywords, Object};
use crate::arrays::of_each_cell;
use crate::cells::{expect_tuples, tuples};
use crate::long_call::guarded;
use crate::options::{Asked, MOVEMENT, refusal};
use crate::route::PyRoute;

/// What `__reduce__` gives: a function, and its arguments.
pub(crate) type Reduced<'py> = (Object<'py>, Bound<'py, PyTuple>);

/// The rows, the columns and a bit for each cell in reading order, set if it is open, with the
/// lowest bit of each byte first. A dict follows if there is more to say.
pub(crate) fn of_view<'py>(py: Python<'py>, view: &MapView) -> PyResult<Bound<'py, PyTuple>> {
    let more = PyDict::new(py);
    if !std::ptr::eq(view.grid(), view.map_grid()) {
        let body = view.body();
        more.set_item("body", (body.rows(), body.cols(), body.radius()))?;
        more.set_item("map", of_grid(view.map_grid(), PyDict::new(py))?)?;
    }
    if view.coords() != Coords::RowCol0 || view.frame().is_some() || view.snaps() {
        more.set_item("snap", view.snaps())?;
        more.set_item("ruler", of_ruler(view.ruler()))?;
    }
    of_grid(view.grid(), more)
}

/// Weights are little-endian doubles. Exits are a byte a cell, with a bit for each direction
/// clockwise from the right.
fn of_grid<'py>(grid: &Grid, more: Keywords<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, rows, cols) = (more.py(), grid.rows(), grid.cols());
    let bytes =
        |len, fill: &dyn Fn(&mut [u8])| PyBytes::new_with(py, len, |all| guarded(|| fill(all)));
    if let Some(weights) = grid.weights() {
        let fill = |all: &mut [u8]| {
            let slots = all.as_chunks_mut().0.iter_mut().zip(weights);
            slots.for_each(|(slot, weight)| *slot = weight.to_le_bytes());
        };
        more.set_item("weights", bytes(8 * weights.len(), &fill)?)?;
    }
    if grid.has_exits() {
        let bit = |cell, nth: usize| u8::from(grid.exits(cell).contains(Direction::CLOCKWISE[nth]));
        let exits = |cell| (0..8).map(|nth| bit(cell, nth) << nth).sum();
        let fill = |all: &mut [u8]| all.copy_from_slice(&of_each_cell(grid, exits));
        more.set_item("exits", bytes(rows * cols, &fill)?)?;
    }
    if grid.is_for_body() {
        more.set_item("for_body", true)?;
    }
    let bits = bytes((rows * cols).div_ceil(8), &|bits| {
        for row in 0..rows {
            for (col, nth) in (0..cols).zip(row * cols..) {
                bits[nth / 8] |= u8::from(grid.is_open(Cell::new(row, col))) << (nth % 8);
            }
        }
    })?;
    if more.is_empty() {
        (rows, cols, bits).into_pyobject(py)
    } else {
        (rows, cols, bits, more).into_pyobject(py)
    }
}

pub(crate) fn view_of(state: &Bound<PyTuple>) -> PyResult<MapView> {
    let (grid, more) = grid_of(state)?;
    let mut view = match key::<Bound<PyTuple>>(&more, "map")?.zip(key(&more, "body")?) {
        Some((map, (rows, cols, radius))) => {
            let body = Body::new(rows, cols).and_then(|body| body.with_radius(radius));
            MapView::new(grid_of(&map)?.0).with_body(body.map_err(damaged)?).with_grid(grid)
        }
        None => MapView::new(grid),
    };
    if let Some(Ruler { coords, frame, .. }) = key(&more, "ruler")?.map(ruler_of).transpose()? {
        view = view.with_coords(coords).with_frame(frame);
    }
    Ok(view.with_snap(key(&more, "snap")?.unwrap_or(false)))
}

fn grid_of<'py>(state: &Bound<'py, PyTuple>) -> PyResult<(Grid, Keywords<'py>)> {
    let (rows, cols, bits): (usize, usize, Bound<PyBytes>) = state.get_slice(0, 3).extract()?;
    let (more, bits) = (more_in(state, 3)?, bits.as_bytes());
    let cells = rows.checked_mul(cols).filter(|cells| cells.div_ceil(8) == bits.len());
    let cells = cells.ok_or_else(|| damaged("its size"))?;
    let is_set = |bits: &[u8], nth: usize| bits[nth / 8] >> (nth % 8) & 1 == 1;
    let grid = Grid::from_fn(rows, cols, |cell| is_set(bits, cell.row * cols + cell.col));
    let mut grid = grid.map_err(damaged)?.marked_for_body(key(&more, "for_body")?.unwrap_or(false));
    if let Some(bytes) = key::<Bound<PyBytes>>(&more, "weights")? {
        let (stored, mut weights) = (bytes.as_bytes().as_chunks().0, room::zeroed(cells));
        weights
            .iter_mut()
            .zip(stored)
            .for_each(|(weight, &bytes)| *weight = f64::from_le_bytes(bytes));
        grid = grid.with_weights(weights).map_err(damaged)?;
    }
    if let Some(bytes) = key::<Bound<PyBytes>>(&more, "exits")? {
        // A grid that has had exits differs from one that never had, even if none is left.
        grid.set_exits(Cell::new(0, 0), []).map_err(damaged)?;
        for (nth, &exits) in bytes.as_bytes().iter().enumerate() {
            let ways =
                (0..8).filter(|&way| is_set(&[exits], way)).map(|way| Direction::CLOCKWISE[way]);
            let cell = Cell::new(nth / cols, nth % cols);
            grid.set_exits(cell, Directions::from_iter(ways)).map_err(damaged)?;
        }
    }
    Ok((grid, more))
}

/// Cells, the starts, the goals, the way of moving as keywords, and a dict. With that dict, the
/// cells are the waypoints. The first version has none, and they are the corners.
pub(crate) fn of_route<'py>(py: Python<'py>, found: &PyRoute) -> PyResult<Bound<'py, PyTuple>> {
    let (PyRoute { route, query, reached, line, ruler }, more) = (found, PyDict::new(py));
    let points = line.as_ref().map_or(0, |line| line.points.len());
    let lists = [route.waypoints(), query.starts(), query.via(), query.goals()].map(<[_]>::len);
    expect_tuples(points + lists.iter().sum::<usize>())?;
    more.set_item("costs", route.costs())?;
    more.set_item("via", tuples(query.via()))?;
    more.set_item("reached", reached)?;
    more.set_item("smooth", line.as_ref().map(|line| tuples(&line.points)))?;
    more.set_item("ruler", of_ruler(*ruler))?;
    let [waypoints, starts, goals] = [route.waypoints(), query.starts(), query.goals()].map(tuples);
    (waypoints, starts, goals, of_movement(py, route.movement())?, more).into_pyobject(py)
}

pub(crate) fn route_of(state: &Bound<PyTuple>) -> PyResult<PyRoute> {
    let cells = |list: Object| Arg::new("the pickle", &list).cells();
    let [stops, starts, goals] = [0, 1, 2].map(|nth| cells(state.get_item(nth)?));
    let (keywords, more) = (more_in(state, 3)?, more_in(state, 4)?);
    let asked = Asked::read(Options::default(), "_unpickle", Some(&keywords), &[MOVEMENT])?;
    let movement = asked.options.movement(Ruler::CELLS).map_err(refusal)?;
    let route = match key::<Vec<f64>>(&more, "costs")? {
        Some(costs) => Route::from_parts(stops?, movement, &costs),
        None => Route::from_corners(stops?, movement),
    };
    let route = route.ok_or_else(|| damaged("its cells are no route"))?;
    let query = Query::new().with_starts(starts?).with_goals(goals?).with_movement(movement);
    Ok(PyRoute {
        reached: key(&more, "reached")?.unwrap_or_else(|| query.goals().contains(&route.end())),
        query: query.with_via(key(&more, "via")?.map(cells).transpose()?.unwrap_or_default()),
        line: key(&more, "smooth")?.map(cells).transpose()?.map(|points| SmoothLine { points }),
        ruler: key(&more, "ruler")?.map_or(Ok(Ruler::CELLS), ruler_of)?,
        route,
    })
}

fn of_movement(py: Python<'_>, movement: Movement) -> PyResult<Keywords<'_>> {
    let names =
        |ways: &mut dyn Iterator<Item = Direction>| Vec::from_iter(ways.map(|way| way.to_string()));
    let cut_corners = match movement.diagonals() {
        Diagonals::CutOne => Some("one"),
        Diagonals::CutBoth => Some("both"),
        _ => None,
    };
    let keywords = PyDict::new(py);
    keywords.set_item("diagonal", movement.diagonals() != Diagonals::Off)?;
    keywords.set_item("cut_corners", cut_corners)?;
    keywords.set_item("diagonal_cost", movement.diagonal_cost())?;
    keywords.set_item("step_cost", movement.step_cost().name())?;
    keywords.set_item("turn_cost", movement.turn_cost().map(TurnCost::cells))?;
    keywords.set_item("facing", names(&mut movement.facing()))?;
    keywords.set_item("arrive", names(&mut movement.arrive()))?;
    keywords.set_item("leave", names(&mut movement.leave()))?;
    keywords.set_item("enter", names(&mut movement.enter()))?;
    keywords.set_item("min_leg", movement.min_leg())?;
    keywords.set_item("max_leg", movement.max_leg())?;
    Ok(keywords)
}

/// The name of the coordinates, the frame's resolution, origin and yaw, and the rows.
type StoredRuler = (String, Option<(f64, [f64; 2], f64)>, usize);

fn of_ruler(Ruler { coords, frame, rows }: Ruler) -> StoredRuler {
    (coords.name().into(), frame.map(|f| (f.resolution(), f.origin(), f.yaw())), rows)
}

fn ruler_of((name, frame, rows): StoredRuler) -> PyResult<Ruler> {
    let frame = frame.map(|(resolution, origin, yaw)| Frame::new(resolution, origin, yaw));
    let frame = frame.transpose().map_err(damaged)?;
    let coords = CoordsName::named(&name).and_then(|name| name.coords(frame));
    Ok(Ruler { coords: coords.ok_or_else(|| damaged(name))?, frame, rows })
}

fn more_in<'py>(state: &Bound<'py, PyTuple>, nth: usize) -> PyResult<Keywords<'py>> {
    let more = state.get_item(nth).ok().filter(|more| !more.is_none());
    more.map_or_else(|| Ok(PyDict::new(state.py())), |more| Ok(more.cast_into()?))
}

fn key<'py, T: FromPyObjectOwned<'py>>(more: &Keywords<'py>, key: &str) -> PyResult<Option<T>> {
    let value = more.get_item(key)?.filter(|value| !value.is_none());
    value.map(|value| value.extract().map_err(Into::into)).transpose()
}

fn damaged(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("the pickle is damaged: {cause}"))
}
