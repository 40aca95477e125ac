//! A route as text for people.

use std::io::{self, Write};

use dashgrid::{Cell, MapView, Outcome, Query, Route, Rule, RunLimit, SmoothLine};

use super::{any_of, counted, length};
use crate::args::map::LoadedMap;

pub(crate) fn write(
    out: &mut impl Write,
    map: &LoadedMap,
    query: &Query,
    outcome: &Outcome,
    line: Option<&SmoothLine>,
) -> io::Result<()> {
    let view = &map.view;
    if outcome.found().is_none() {
        let ends = between(view, query.starts(), query.goals());
        writeln!(out, "no route {ends}{}", within(map))?;
    }
    let Some(route) = outcome.route() else { return Ok(()) };
    if let Outcome::Nearest(_) = outcome {
        let gap = query.goals().iter().map(|goal| goal.manhattan(route.end())).min().unwrap_or(0);
        write!(out, "the nearest ends {} short: ", counted(gap, "cell"))?;
    }
    summary(out, view, route, query.run_limit())?;
    writeln!(out, "{}", between(view, &[route.start()], &[route.end()]))?;
    legs(out, view, query, route)?;
    let Some(line) = line else { return Ok(()) };
    write!(out, "smooth, {} long:", length(view, line.distance()))?;
    line.points.iter().try_for_each(|&cell| write!(out, " {}", view.point(cell)))?;
    writeln!(out)
}

fn between(view: &MapView, starts: &[Cell], goals: &[Cell]) -> String {
    let [starts, goals] = [starts, goals].map(|cells| any_of(view, cells));
    format!("from {starts} to {goals} ({})", view.coords().description())
}

fn within(LoadedMap { view, query, options, .. }: &LoadedMap) -> String {
    match (options.max_moves, options.max_cost) {
        (Some(most), _) => {
            format!(" within {} at k = {}", counted(most, "move"), query.run_limit())
        }
        (_, Some(most)) => format!(" within a cost of {}", length(view, view.ruler().cells(most))),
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
