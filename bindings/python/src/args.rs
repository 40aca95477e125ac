//! Python's values as numbers, words and paths. Every error names its argument.

use dashgrid::room::{self, Room};
use std::fmt::Display;
use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyMapping, PySet, PyString};

use crate::long_call::guarded;

pub(crate) type Object<'py> = Bound<'py, PyAny>;

/// A value, and the argument that it was given as.
#[derive(Clone, Copy)]
pub(crate) struct Arg<'a, 'py> {
    name: &'a str,
    /// Its place in the argument, if that is a list.
    position: Option<usize>,
    pub(crate) value: &'a Object<'py>,
}

impl<'a, 'py> Arg<'a, 'py> {
    pub(crate) fn new(name: &'a str, value: &'a Object<'py>) -> Self {
        Self { name, position: None, value }
    }

    /// An argument whose default is `None`.
    pub(crate) fn optional(name: &'a str, value: Option<&'a Object<'py>>) -> Option<Self> {
        value.filter(|value| !value.is_none()).map(|value| Self::new(name, value))
    }

    /// A part of this argument.
    pub(crate) fn part(self, value: &'a Object<'py>) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn at(self, position: usize) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn name(self) -> String {
        self.position.map_or(self.name.into(), |position| format!("{}[{position}]", self.name))
    }

    pub(crate) fn error(self, cause: impl Display) -> PyErr {
        PyValueError::new_err(format!("{}: {cause}", self.name()))
    }

    pub(crate) fn bad_value(self, expected: impl Display) -> PyErr {
        self.error(format_args!("expected {expected}, found {}", self.shown()))
    }

    pub(crate) fn bad_type(self, expected: impl Display) -> PyErr {
        let kind = self.value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        let (name, shown) = (self.name(), self.shown());
        PyTypeError::new_err(format!("{name}: expected {expected}, found {shown} ({kind})"))
    }

    fn shown(self) -> String {
        let reprlib = self.value.py().import("reprlib");
        let short = reprlib.and_then(|reprlib| reprlib.call_method1("repr", (self.value,)));
        short.map_or("a value too large to show".into(), |text| text.to_string())
    }

    pub(crate) fn flag(self) -> PyResult<bool> {
        const EXPECTED: &str = "True or False";
        self.value.extract().or_else(|_| match self.integer() {
            Some(number @ (0 | 1)) => Ok(number == 1),
            Some(_) => Err(self.bad_value(EXPECTED)),
            None => Err(self.bad_type(EXPECTED)),
        })
    }

    /// What Python takes for an index, other than a bool. One too large becomes the largest.
    pub(crate) fn integer(self) -> Option<i64> {
        match self.value.extract() {
            Ok(_) if self.value.is_instance_of::<PyBool>() => None,
            Ok(number) => Some(number),
            Err(error) => self.overflow(error).map(|infinity| infinity as i64),
        }
    }

    /// A whole number from `least`.
    pub(crate) fn count(self, least: usize) -> PyResult<usize> {
        let expected = format_args!("a whole number from {least}");
        match self.integer().ok_or_else(|| self.bad_type(expected))? {
            number if number < least as i64 => Err(self.bad_value(expected)),
            number => Ok(number.try_into().unwrap_or(usize::MAX)),
        }
    }

    /// A whole number from `least`, or infinity, which becomes the largest.
    pub(crate) fn limit(self, least: u8) -> PyResult<u64> {
        let expected = format_args!("a whole number from {least}, or math.inf");
        match self.real().ok_or_else(|| self.bad_type(expected))? {
            number if number >= least.into() && number == number.trunc() => Ok(number as u64),
            _ => Err(self.bad_value(expected)),
        }
    }

    pub(crate) fn number(self) -> PyResult<f64> {
        self.real().ok_or_else(|| self.bad_type("a number"))
    }

    /// Any number other than a bool.
    pub(crate) fn real(self) -> Option<f64> {
        let number = self.value.extract().map_or_else(|error| self.overflow(error), Some);
        number.filter(|_| !self.value.is_instance_of::<PyBool>())
    }

    /// The infinity with the value's sign, if `error` says that it is too large.
    fn overflow(self, error: PyErr) -> Option<f64> {
        error.is_instance_of::<PyOverflowError>(self.value.py()).then_some(())?;
        Some(if self.value.lt(0).ok()? { f64::NEG_INFINITY } else { f64::INFINITY })
    }

    pub(crate) fn text(self, expected: impl Display) -> PyResult<String> {
        let text = self.value.cast::<PyString>().map_err(|_| self.bad_type(expected))?;
        Ok(text.to_string_lossy().into_owned())
    }

    /// A `str` as UTF-8, or `bytes` as they are.
    pub(crate) fn file_content(self) -> PyResult<Vec<u8>> {
        let bytes = match self.value.cast::<PyString>() {
            Ok(text) => text.call_method1("encode", ("utf-8", "replace"))?,
            Err(_) => self.value.clone(),
        };
        let bytes = bytes.cast::<PyBytes>().map_err(|_| self.bad_type("a str or bytes"))?;
        guarded(|| room::copy(bytes.as_bytes()))
    }

    /// What one of some words stands for.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> PyResult<T> {
        let words = Vec::from_iter(choices.iter().map(|(word, _)| format!("'{word}'")));
        let expected = format_args!("one of {}", words.join(", "));
        let given = self.text(expected)?;
        let chosen = choices.iter().find(|(word, _)| *word == given);
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| self.bad_value(expected))
    }

    pub(crate) fn path(self) -> PyResult<PathBuf> {
        let name = self.value.py().import("os")?.call_method1("fsdecode", (self.value,));
        name.map_err(|_| self.bad_type("a path"))?.extract()
    }

    /// The items of anything that can be looped over, other than text. A dict is refused, since
    /// its values would be dropped.
    pub(crate) fn items(self) -> PyResult<Option<Vec<Object<'py>>>> {
        if self.value.is_instance_of::<PyString>() || self.value.is_instance_of::<PyBytes>() {
            return Ok(None);
        } else if self.value.is_instance_of::<PyMapping>() {
            return Err(self.bad_type("list(d) or list(d.values()), to say which part is meant"));
        }
        self.value.try_iter().ok().map(all_of).transpose()
    }

    /// Refuses a set, where the order of the items matters.
    pub(crate) fn ordered(self) -> PyResult<Self> {
        let is_set =
            self.value.is_instance_of::<PySet>() || self.value.is_instance_of::<PyFrozenSet>();
        if is_set { Err(self.bad_type("items in an order, as in a list")) } else { Ok(self) }
    }

    /// Reads one value, or each of several.
    pub(crate) fn one_or_more<T>(self, read: impl Fn(Arg) -> PyResult<T>) -> PyResult<Vec<T>> {
        let Some(items) = self.items()? else { return Ok(vec![read(self)?]) };
        all_of(items.iter().enumerate().map(|(nth, item)| read(self.part(item).at(nth))))
    }
}

/// As `collect`, but a lack of memory is an exception.
pub(crate) fn all_of<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    guarded(|| {
        let mut all = Vec::new();
        for item in items {
            all.with_room(1).push(item?);
        }
        Ok(all)
    })?
}

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

/// Hands over the keyword arguments of `function`, and refuses any that is not `allowed`. One that
/// is `None` counts as left out.
pub(crate) fn for_each_keyword(
    function: &str,
    keywords: Option<&Keywords>,
    allowed: &[&[&str]],
    mut read: impl FnMut(&str, Arg) -> PyResult<()>,
) -> PyResult<()> {
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.cast::<PyString>()?.to_string_lossy();
        if !allowed.iter().any(|group| group.contains(&&*name)) {
            let known = allowed.concat().join(", ");
            return Err(PyTypeError::new_err(format!(
                "{function}() got an unexpected keyword argument '{name}'; it takes {known}"
            )));
        }
        if let Some(arg) = Arg::optional(&name, Some(&value)) {
            read(&name, arg)?;
        }
    }
    Ok(())
}
