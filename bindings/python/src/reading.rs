//! The keywords of reading a map, and what the readers say, as exceptions and warnings.

use std::ffi::CString;
use std::io::{self, ErrorKind};
use std::path::Path;

use dashgrid::format::{Map, MapOptions, Note, OwnEnds, ReadError, ReadErrorKind};
use dashgrid::{Grid, Message, Named, Options, Setting};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::args::{Arg, Keywords, Object, for_each_keyword};
use crate::long_call::{self, Span};
use crate::options::{self, Group, VIEW};

/// The keywords that say how any text is read.
#[rustfmt::skip]
const TEXT: Group = &[
    "map_format", "skip_rows", "skip_cols", "invert", "threshold", "wall", "open", "start", "goal",
    "weights", "weight", "exits",
];
const FILES: Group = &["unknown", "occupancy_weight", "keep_out"];

/// A file's starts and goals may be walls: a search says so if they are used.
fn default_options() -> MapOptions {
    let (own_starts, own_goals) = (OwnEnds::OpenOrWall, OwnEnds::OpenOrWall);
    MapOptions { own_starts, own_goals, ..MapOptions::new() }
}

fn set(options: &mut MapOptions, name: &str, arg: Arg) -> PyResult<()> {
    match name {
        "map_format" => options.map_format = Some(arg.choice(Named::NAMES)?),
        "skip_rows" => options.skip_rows = Some(arg.count(0)?),
        "skip_cols" => options.skip_cols = Some(arg.count(0)?),
        "invert" => options.invert = arg.flag()?,
        "threshold" => options.threshold = Some(arg.number()?),
        "unknown" => options.unknown = arg.choice(Named::NAMES)?,
        "wall" => options.wall = arg.symbols()?,
        "open" => options.open = arg.symbols()?,
        "start" => options.start = arg.symbols()?,
        "goal" => options.goal = arg.symbols()?,
        "weights" => options.weights = arg.flag()?,
        "weight" => options.weight = arg.by_symbols("{'~': 3}", |weight| weight.number())?,
        "occupancy_weight" => options.occupancy_weight = Some(arg.number()?),
        "exits" => {
            let ways = |ways: Arg| Ok(ways.directions()?.into_iter().collect());
            options.exits = arg.by_symbols("{'>': 'right'}", ways)?;
        }
        _ => unreachable!("{name} is in no group"),
    }
    Ok(())
}

impl Arg<'_, '_> {
    /// One list of a legend, as the command would be given it.
    fn symbols(self) -> PyResult<String> {
        const EXPECTED: &str = "characters such as '#|', numbers such as [1, 3], or '50-80'";
        let value =
            |arg: Arg| arg.real().map(|n| n.to_string()).ok_or_else(|| arg.bad_type(EXPECTED));
        let symbols =
            self.text(EXPECTED).or_else(|_| self.one_or_more(value).map(|all| all.join(",")))?;
        if symbols.is_empty() { Err(self.bad_value(EXPECTED)) } else { Ok(symbols) }
    }

    /// The items of a dict whose keys are symbols.
    fn by_symbols<T>(
        self,
        example: &str,
        read: impl Fn(Arg) -> PyResult<T>,
    ) -> PyResult<Vec<(String, T)>> {
        let is_no_dict = |_| self.bad_type(format_args!("a dict such as {example}"));
        let item = |item: Object| {
            let (symbols, value): (Object, Object) = item.extract()?;
            Ok((self.part(&symbols).symbols()?, read(self.part(&value))?))
        };
        self.value.cast::<PyMapping>().map_err(is_no_dict)?.items()?.iter().map(item).collect()
    }
}

/// Reads the map for `load`. The keywords that are not about reading go into `view`.
pub(crate) fn map_at(
    path: &Object,
    keywords: Option<&Keywords>,
    view: &mut Options,
) -> PyResult<Map> {
    let (py, path) = (path.py(), Arg::new("path", path).path()?);
    let (mut options, mut masks) = (default_options(), Vec::new());
    for_each_keyword("load", keywords, &[TEXT, FILES, VIEW], |name, arg| match name {
        "keep_out" => arg.one_or_more(|mask| mask.path()).map(|paths| masks = paths),
        _ if VIEW.contains(&name) => options::set(view, name, arg),
        _ => set(&mut options, name, arg),
    })?;
    let mut map = read(py, &path, options)?.map_err(|error| exception(py, error))?;
    for path in masks {
        let mask = read(py, &path, MapOptions::for_keep_out())?.map_err(ReadError::in_mask);
        let added = long_call::guarded(|| mask.and_then(|mask| map.keep_out(&mask)))?;
        added.map_err(|error| exception(py, error.with_path(path)))?;
    }
    Ok(map)
}

/// Reads one file, and warns of its notes.
fn read(py: Python, path: &Path, options: MapOptions) -> PyResult<Result<Map, ReadError>> {
    let file = path.to_owned();
    let map = long_call::run(py, Span::Long, move |_| options.open(file))?;
    map.iter().try_for_each(|map| warn(py, path, &map.notes))?;
    Ok(map)
}

pub(crate) fn grid_in_text(text: &Object, keywords: Option<&Keywords>) -> PyResult<Grid> {
    let (py, text) = (text.py(), Arg::new("text", text).file_content()?);
    let mut options = default_options();
    for_each_keyword("from_text", keywords, &[TEXT], |name, arg| set(&mut options, name, arg))?;
    let map = long_call::run(py, Span::of_cells(text.len()), move |_| {
        let cause = "a ROS map needs its image, so read it with load()";
        let no_image =
            |_: &str| Err::<io::Empty, _>(io::Error::new(ErrorKind::InvalidInput, cause));
        options.read_with_image(&text[..], no_image)
    })?;
    let map = map.map_err(|error| exception(py, error))?;
    warn(py, "text".as_ref(), &map.notes)?;
    Ok(map.grid)
}

/// The `OSError` that `open` would raise, a `MemoryError`, or a `ValueError` with the place.
pub(crate) fn exception(py: Python, error: ReadError) -> PyErr {
    let (name, message) = (error.path().unwrap_or("text".as_ref()), keywords(error.message()));
    let code = match error.kind() {
        ReadErrorKind::Io(ErrorKind::OutOfMemory) => {
            return PyMemoryError::new_err(format!("{}: {message}", name.display()));
        }
        ReadErrorKind::Io(ErrorKind::NotFound) => "ENOENT",
        ReadErrorKind::Io(ErrorKind::PermissionDenied) => "EACCES",
        ReadErrorKind::Io(ErrorKind::IsADirectory) => "EISDIR",
        ReadErrorKind::Io(ErrorKind::NotADirectory) => "ENOTDIR",
        ReadErrorKind::Io(ErrorKind::InvalidFilename) => "ENAMETOOLONG",
        ReadErrorKind::Io(kind) if kind != ErrorKind::InvalidInput => "EIO",
        _ => {
            let place = error.position().map(|at| format!(":{at}")).unwrap_or_default();
            return PyValueError::new_err(format!("{}{place}: {message}", name.display()));
        }
    };
    match py.import("errno").and_then(|errno| errno.getattr(code)) {
        Ok(number) => PyOSError::new_err((number.unbind(), message, name.as_os_str().to_owned())),
        Err(error) => error,
    }
}

pub(crate) fn warn(py: Python, name: &Path, notes: &[Note]) -> PyResult<()> {
    notes.iter().try_for_each(|note| {
        let message = format!("{}: {}", name.display(), keywords(&note.message()));
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
    })
}

/// A message of the library, with its advice as keywords.
pub(crate) fn keywords(message: &Message) -> String {
    message.worded(|advice| match (advice.option, &advice.value) {
        (option, Setting::Any) => option.into(),
        (option, Setting::Switch(on)) => format!("{option}={}", if *on { "True" } else { "False" }),
        (option, Setting::Number(many)) if many.contains(',') => format!("{option}=[{many}]"),
        (option, Setting::Number(number)) => format!("{option}={number}"),
        (option, Setting::Text(text)) => format!("{option}={text:?}"),
    })
}
