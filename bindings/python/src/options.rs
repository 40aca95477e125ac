//! The keywords of a search as the library's [`Options`], and its refusals as exceptions.

use std::num::NonZeroUsize;

use dashgrid::{Direction, Endpoint, Grid, Message, Named, Options, QueryError, RunLimit};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::args::{Arg, Keywords, for_each_keyword};
use crate::cells::{outside, tuple};
use crate::reading;

/// Keywords that are taken together.
pub(crate) type Group = &'static [&'static str];

pub(crate) const DIAGONALS: Group = &["diagonal", "cut_corners"];
#[rustfmt::skip]
pub(crate) const MOVEMENT: Group = &[
    "k", "diagonal", "cut_corners", "shortest", "turn_cost", "facing", "arrive", "leave", "enter",
    "min_leg", "max_leg", "diagonal_cost", "step_cost",
];
pub(crate) const LIMITS: Group = &["max_moves", "max_cost", "blocked_ends", "beside", "via"];
pub(crate) const THREADS: Group = &["threads"];
pub(crate) const VIEW: Group =
    &["coords", "radius", "size", "clearance", "clearance_weight", "snap"];

/// What a call's keywords ask for: the library's options, and those that only Python has or that
/// need a grid to be read.
#[derive(Default)]
pub(crate) struct Asked {
    pub(crate) options: Options,
    pub(crate) via: Option<Py<PyAny>>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) toward: bool,
    pub(crate) initial: Option<Vec<f64>>,
    /// With whether it was given as an `int`.
    pub(crate) fill: Option<(f64, bool)>,
}

impl Asked {
    /// Options that are left out keep their values in `options`, but k is 1 if that has none.
    pub(crate) fn read(
        mut options: Options,
        function: &str,
        keywords: Option<&Keywords>,
        allowed: &[Group],
    ) -> PyResult<Self> {
        options.k.get_or_insert(RunLimit::ONE);
        let mut asked = Self { options, ..Self::default() };
        for_each_keyword(function, keywords, allowed, |name, arg| {
            match name {
                "via" => asked.via = Some(arg.ordered()?.value.clone().unbind()),
                "threads" => asked.threads = NonZeroUsize::new(arg.count(1)?),
                "toward" => asked.toward = arg.flag()?,
                "initial" => {
                    let costs = arg.ordered()?.one_or_more(|cost| cost.number())?;
                    if costs.is_empty() {
                        return Err(arg.bad_value("a cost for each cell"));
                    }
                    asked.initial = Some(costs);
                }
                "fill" => asked.fill = Some((arg.number()?, arg.integer().is_some())),
                _ => set(&mut asked.options, name, arg)?,
            }
            Ok(())
        })?;
        Ok(asked)
    }
}

pub(crate) fn set(options: &mut Options, name: &str, arg: Arg) -> PyResult<()> {
    let steps = |least| arg.limit(least).map(|n| Some(n.try_into().unwrap_or(u32::MAX)));
    match name {
        "k" => options.k = RunLimit::new(arg.limit(1)?).ok(),
        "diagonal" => options.diagonal = Some(arg.flag()?),
        "cut_corners" => options.cut_corners = Some(arg.choice(Named::NAMES)?),
        "diagonal_cost" => options.diagonal_cost = Some(arg.number()?),
        "step_cost" => options.step_cost = arg.choice(Named::NAMES)?,
        "shortest" => options.shortest = arg.flag()?,
        "turn_cost" => options.turn_cost = Some(arg.number()?),
        "facing" => options.facing = arg.directions()?,
        "arrive" => options.arrive = arg.directions()?,
        "leave" => options.leave = arg.directions()?,
        "enter" => options.enter = arg.directions()?,
        "min_leg" => options.min_leg = steps(1)?,
        "max_leg" => options.max_leg = steps(1)?,
        "max_moves" => options.max_moves = steps(0)?,
        "max_cost" => options.max_cost = Some(arg.number()?),
        "blocked_ends" => options.blocked_ends = arg.flag()?,
        "beside" => options.beside = arg.flag()?,
        "nearest" => options.nearest = arg.flag()?,
        "any" => options.any = arg.flag()?,
        "smooth" => options.smooth = arg.flag()?,
        "coords" => options.coords = Some(arg.choice(Named::NAMES)?),
        "radius" => options.radius = Some(arg.number()?),
        "size" => options.size = Some(arg.size()?),
        "clearance" => options.clearance = Some(arg.number()?),
        "clearance_weight" => options.clearance_weight = Some(arg.number()?),
        "snap" => options.snap = arg.flag()?,
        _ => unreachable!("{name} is in no group"),
    }
    Ok(())
}

impl Arg<'_, '_> {
    pub(crate) fn directions(self) -> PyResult<Vec<Direction>> {
        self.one_or_more(|arg| {
            let name = arg.text("a direction such as 'up', 'down-left' or 'NE'")?;
            name.parse().map_err(|cause| arg.error(format_args!("{cause}, found {name:?}")))
        })
    }
}

pub(crate) fn refusal(message: Message) -> PyErr {
    PyValueError::new_err(reading::keywords(&message))
}

/// `name` gives the argument that holds an end.
pub(crate) fn query_error(
    error: QueryError,
    options: &Options,
    grid: &Grid,
    name: impl Fn(Endpoint) -> String,
) -> PyErr {
    let on_wall = |name: &str, cell| {
        PyValueError::new_err(format!(
            "{name}: {:?} is a wall; beside=True would stop next to it, and blocked_ends=True \
             would count it as open",
            tuple(cell)
        ))
    };
    match error {
        QueryError::Missing(end) => {
            PyValueError::new_err(format!("{}: expected at least one cell", name(end)))
        }
        QueryError::Outside(end, cell) => outside(&name(end), cell, grid),
        QueryError::ViaOutside(cell) => outside("via", cell, grid),
        QueryError::OnWall(end, cell) => on_wall(&name(end), cell),
        QueryError::ViaOnWall(cell) => on_wall("via", cell),
        _ => refusal(options.explain(error)),
    }
}
