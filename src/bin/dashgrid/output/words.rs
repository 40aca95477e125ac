//! Counts, costs and lists of cells, as people read them.

use dashgrid::{Cell, MapView, Rule};

pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A search's cost in the user's units, with at most six decimals.
pub(crate) fn rounded_cost(view: &MapView, cost: f64, rule: Rule) -> f64 {
    (view.ruler().cost(cost, rule) * 1e6).round() / 1e6
}

/// So many cells, or as many metres with their unit.
pub(super) fn length(view: &MapView, cells: f64) -> String {
    let unit = if view.frame().is_some() { " m" } else { "" };
    format!("{}{unit}", rounded_cost(view, cells, Rule::LeastCost))
}

pub(super) fn any_of(view: &MapView, cells: &[Cell]) -> String {
    const MOST_LISTED: usize = 3;
    if cells.len() > MOST_LISTED {
        return format!("any of {} cells", cells.len());
    }
    Vec::from_iter(cells.iter().map(|&cell| view.point(cell).to_string())).join(" or ")
}
