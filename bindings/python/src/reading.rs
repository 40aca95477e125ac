//! The keywords of reading a map, and what the readers say, as exceptions and warnings.

use std::ffi::CString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dashgrid::format::{Legend, Map, MapFormat, MapOptions, Note, ReadError, ReadErrorKind};
use dashgrid::{Grid, Message, Options, Setting};
use pyo3::exceptions::{PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::args::{Arg, Keywords, Object, for_each_keyword};
use crate::long_call::{self, Span};
use crate::options::{self, VIEW};

const FORMATS: [(&str, MapFormat); 6] = [
    ("contest", MapFormat::Contest),
    ("text", MapFormat::Text),
    ("movingai", MapFormat::MovingAi),
    ("image", MapFormat::Image),
    ("ros", MapFormat::Ros),
    ("npy", MapFormat::Npy),
];

/// The keywords that say what a map's symbols mean.
pub(crate) const SYMBOLS: &[&str] = &["invert", "wall", "open", "start", "goal"];

/// A file's starts and goals may be walls: a search says so if they are used.
pub(crate) fn default_options() -> MapOptions {
    MapOptions::new().with_start_on_wall(true).with_goal_on_wall(true)
}

/// `options` with one of [`SYMBOLS`].
pub(crate) fn with_symbols(options: &MapOptions, name: &str, arg: Arg) -> PyResult<MapOptions> {
    let with: fn(Legend, String) -> Legend = match name {
        "wall" => Legend::with_wall,
        "open" => Legend::with_open,
        "start" => Legend::with_start,
        "goal" => Legend::with_goal,
        _ => return Ok(options.clone().with_invert(arg.flag()?)),
    };
    const EXPECTED: &str = "characters such as '#|', or numbers such as [1, 3]";
    let value = |arg: Arg| arg.real().map(|n| n.to_string()).ok_or_else(|| arg.bad_type(EXPECTED));
    let symbols =
        arg.text(EXPECTED).or_else(|_| arg.one_or_more(value).map(|all| all.join(",")))?;
    if symbols.is_empty() {
        return Err(arg.bad_value(EXPECTED));
    }
    Ok(options.clone().with_legend(with(options.legend().clone(), symbols)))
}

/// Reads the map for `load`. The keywords that are not about reading go into `view`.
pub(crate) fn map_at(
    path: &Object,
    keywords: Option<&Keywords>,
    view: &mut Options,
) -> PyResult<Map> {
    let (py, path) = (path.py(), Arg::new("path", path).path()?);
    let (mut options, mut masks) = (default_options(), Vec::new());
    let allowed = [&["map_format", "unknown", "keep_out"], SYMBOLS, VIEW];
    for_each_keyword("load", keywords, &allowed, |name, arg| {
        match name {
            "map_format" => options = options.clone().with_format(arg.choice(&FORMATS)?),
            "unknown" => {
                let is_open = arg.choice(&[("wall", false), ("open", true)])?;
                options = options.clone().with_unknown_open(is_open);
            }
            "keep_out" => masks = arg.one_or_more(|mask| mask.path())?,
            _ if VIEW.contains(&name) => options::set(view, name, arg)?,
            _ => options = with_symbols(&options, name, arg)?,
        }
        Ok(())
    })?;
    read_with_masks(py, &path, options, &masks)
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
        map.keep_out(&mask).map_err(|error| exception(py, error.with_path(path)))?;
    }
    Ok(map)
}

fn read(py: Python, path: &Path, options: MapOptions) -> PyResult<Map> {
    let file = path.to_owned();
    let map = long_call::run(py, Span::Long, move |_| options.open(file))?;
    let map = map.map_err(|error| exception(py, error))?;
    warn(py, path, &map.notes)?;
    Ok(map)
}

pub(crate) fn grid_in_text(text: &Object, keywords: Option<&Keywords>) -> PyResult<Grid> {
    let (py, text) = (text.py(), Arg::new("text", text).file_content()?);
    let mut options = default_options();
    for_each_keyword("from_text", keywords, &[SYMBOLS], |name, arg| {
        with_symbols(&options, name, arg).map(|amended| options = amended)
    })?;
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

/// The `OSError` that `open` would raise, or a `ValueError` with the place.
pub(crate) fn exception(py: Python, error: ReadError) -> PyErr {
    let (name, message) = (error.path().unwrap_or("text".as_ref()), error.message());
    let code = match error.kind() {
        ReadErrorKind::Io(ErrorKind::NotFound) => "ENOENT",
        ReadErrorKind::Io(ErrorKind::PermissionDenied) => "EACCES",
        ReadErrorKind::Io(ErrorKind::IsADirectory) => "EISDIR",
        ReadErrorKind::Io(ErrorKind::NotADirectory) => "ENOTDIR",
        ReadErrorKind::Io(ErrorKind::InvalidFilename) => "ENAMETOOLONG",
        ReadErrorKind::Io(kind) if kind != ErrorKind::InvalidInput => "EIO",
        _ => {
            let place = error.position().map(|at| format!(":{at}")).unwrap_or_default();
            let (name, message) = (name.display(), with_keywords(message));
            return PyValueError::new_err(format!("{name}{place}: {message}"));
        }
    };
    let message = message.split(" (os error").next().unwrap_or(message).to_owned();
    match py.import("errno").and_then(|errno| errno.getattr(code)) {
        Ok(number) => PyOSError::new_err((number.unbind(), message, name.as_os_str().to_owned())),
        Err(error) => error,
    }
}

pub(crate) fn warn(py: Python, name: &Path, notes: &[Note]) -> PyResult<()> {
    notes.iter().try_for_each(|note| {
        let message = format!("{}: {}", name.display(), with_keywords(&note.to_string()));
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

/// The readers' advice names the command's flags.
fn with_keywords(message: &str) -> String {
    const EXAMPLES: [(&str, &str); 6] = [
        ("--start @", "start=\"@\""),
        ("--wall '#'", "wall=\"#\""),
        ("--wall 1,3", "wall=[1, 3]"),
        ("--open -1", "open=-1"),
        ("--invert", "invert=True"),
        ("--map-format text", "map_format=\"text\""),
    ];
    let message = EXAMPLES.iter().fold(message.to_owned(), |text, (a, b)| text.replace(a, b));
    SYMBOLS.iter().fold(message, |message, keyword| {
        message.replace(&format!("--{keyword}"), &format!("{keyword}="))
    })
}
