//! Results as text, JSON, pictures and files.

pub(crate) mod field_text;
pub(crate) mod pictures;
pub(crate) mod progress;
pub(crate) mod route_text;
pub(crate) mod save;

use std::io::{self, BufWriter, StdoutLock, Write};

use dashgrid::{Cell, MapView, Rule};

use crate::exit::Failure;

/// Streams results to standard output.
pub(crate) fn print(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)
}

/// Writes one object on one line.
pub(crate) fn json_line(out: &mut impl Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A search's cost in the user's units, with at most six decimals.
pub(crate) fn rounded_cost(view: &MapView, cost: f64, rule: Rule) -> f64 {
    (view.ruler().cost(cost, rule) * 1e6).round() / 1e6
}

/// So many cells, or as many metres with their unit.
fn length(view: &MapView, cells: f64) -> String {
    let unit = if view.frame().is_some() { " m" } else { "" };
    format!("{}{unit}", rounded_cost(view, cells, Rule::LeastCost))
}

fn any_of(view: &MapView, cells: &[Cell]) -> String {
    const MOST_LISTED: usize = 3;
    if cells.len() > MOST_LISTED {
        return format!("any of {} cells", cells.len());
    }
    Vec::from_iter(cells.iter().map(|&cell| view.point(cell).to_string())).join(" or ")
}
