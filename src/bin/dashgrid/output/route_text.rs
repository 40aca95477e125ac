//! A route as text for people.

use std::io::{self, Write};

use dashgrid::{Cell, MapView, Outcome, Query, Route, Rule, RunLimit};

use super::words::{any_of, counted, length};

pub(crate) fn write(
    out: &mut impl Write,
    view: &MapView,
    query: &Query,
    outcome: &Outcome,
) -> io::Result<()> {
    if outcome.found().is_none() {
        let ends = between(view, query.starts(), query.goals());
        writeln!(out, "no route {ends}{}", within(view, query))?;
    }
    let Some(route) = outcome.route() else { return Ok(()) };
    if let Outcome::Nearest(_) = outcome {
        let gap = query.goals().iter().map(|goal| goal.manhattan(route.end())).min().unwrap_or(0);
        write!(out, "the nearest ends {} short: ", counted(gap, "cell"))?;
    }
    summary(out, view, route, query.run_limit())?;
    writeln!(out, "{}", between(view, &[route.start()], &[route.end()]))?;
    legs(out, view, query, route)
}

fn between(view: &MapView, starts: &[Cell], goals: &[Cell]) -> String {
    let [starts, goals] = [starts, goals].map(|cells| any_of(view, cells));
    format!("from {starts} to {goals} ({})", view.coords().description())
}

fn within(view: &MapView, query: &Query) -> String {
    match (query.max_moves(), query.max_cost()) {
        (Some(most), _) => {
            format!(" within {} at k = {}", counted(most, "move"), query.run_limit())
        }
        // The query's limit is on the point of rounding up.
        (_, Some(most)) => {
            format!(
                " within a cost of {}",
                length(view, (most - view.ruler().cells(4e-7)).max(0.0))
            )
        }
        _ => String::new(),
    }
}

fn summary(out: &mut impl Write, view: &MapView, route: &Route, k: RunLimit) -> io::Result<()> {
    let is_priced = route.rule() == Rule::LeastCost;
    if is_priced {
        write!(out, "cost {}, ", length(view, route.cost()))?;
    }
    write!(out, "{}, {}", counted(route.moves(), "move"), counted(route.length(), "cell"))?;
    if view.frame().is_some() {
        write!(out, " ({})", length(view, route.distance()))?;
    } else if route.legs().any(|leg| leg.direction.is_diagonal()) {
        write!(out, " (distance {})", length(view, route.distance()))?;
    }
    write!(out, ", {}", counted(route.turns(), "turn"))?;
    if is_priced {
        write!(out, ", {}° of rotation", route.rotation())?;
    }
    writeln!(out, " at k = {k}")
}

/// The legs, between the headings at the ends if those were asked for.
fn legs(out: &mut impl Write, view: &MapView, query: &Query, route: &Route) -> io::Result<()> {
    let movement = query.movement();
    let [first, last] = [
        movement.facing().next().and(route.start_heading()),
        movement.arrive().next().and(route.end_heading()),
    ]
    .map(|heading| heading.map(|heading| format!("facing {heading}")));
    let legs = route.legs().map(|leg| match view.frame() {
        Some(_) => format!("{} {}", leg.direction, length(view, leg.distance())),
        None => format!("{} {}", leg.direction, leg.length),
    });
    let mut parts = first.into_iter().chain(legs).chain(last).peekable();
    while let Some(part) = parts.next() {
        write!(out, "{part}{}", if parts.peek().is_some() { ", " } else { "\n" })?;
    }
    Ok(())
}
