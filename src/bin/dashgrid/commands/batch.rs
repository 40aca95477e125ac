//! `dashgrid batch`

use std::cell::RefCell;
use std::io::Write;
use std::path::PathBuf;

use dashgrid::format::{ListedQuery, OwnEnds, QueryList};
use dashgrid::report::RouteReport;
use dashgrid::{Cell, Endpoint, Options};

use crate::args::is_stdin;
use crate::args::many::ManyArgs;
use crate::args::map::{Locator, MapArgs};
use crate::exit::{Exit, Failure};
use crate::output::progress::{AnswerLines, Bar};
use crate::output::{json_line, rounded_cost};
use crate::{memory, messages};

const DETAILS: &str = "\
Prints a line for each query, in order: the fewest moves or the least cost, -1 for no route, or \
`invalid` if an end is off the map, or on a closed cell that no flag allows. Invalid queries are \
named on standard error, and the exit code stays 0.

Examples:
  dashgrid batch arena.map arena.map.scen -k 8
  dashgrid batch arena.map arena.map.scen --diagonal --shortest --json
  printf '1,1,3,4\\n3,4,1,2\\n' | dashgrid batch floor.txt -";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapArgs,

    /// A Moving AI .scen (always x,y), or lines of four numbers: start, goal; `-` is standard input
    queries: PathBuf,

    #[command(flatten)]
    many: ManyArgs,

    /// Print each query's route, as one JSON object on a line
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// With --json: if the goal cannot be reached, end on the reachable cell that is nearest to it
    #[arg(long, requires = "json", help_heading = "Output")]
    nearest: bool,

    /// With --json: take any route of fewest moves or least cost, which can be quicker
    #[arg(long, requires = "json", help_heading = "Output")]
    any: bool,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise(
        "fewer --threads, --index never, fewer queries or a smaller map would take less",
    );
    if args.map.file.is_stdin() && is_stdin(&args.queries) {
        return Err(Failure::new("the map and the queries cannot both be standard input"));
    }
    let options = Options { nearest: args.nearest, any: args.any, ..args.map.options() };
    let mut map = args.map.load(options, [OwnEnds::Ignored; 2])?;
    let QueryList { coords, queries, .. } = args.many.queries(&args.queries, &map)?;
    map.view = map.view.with_coords(coords);
    let Pairs { starts, goals, invalid } = Pairs::of(queries, Locator::new(&map, &args.queries));

    let (view, rule, bar) = (&map.view, map.query.rule_on(map.view.grid()), Bar::new());
    let invalid_line =
        if args.json { json(RouteReport::invalid(view)) } else { b"invalid\n".into() };
    let lines = RefCell::new(AnswerLines::new(&bar, &invalid, &invalid_line));
    let batch = args.many.batch(&map).with_progress(|progress| {
        bar.show(progress);
        lines.borrow_mut().flush()
    });
    let answered = if args.json {
        let report = |_, outcome| json(RouteReport::new(view, &outcome));
        batch.for_each_route(&starts, &goals, report, |line| {
            lines.borrow_mut().push(|out| out.write_all(&line))
        })
    } else {
        batch.for_each_cost(&starts, &goals, |cost| {
            let cost = cost.map_or(-1.0, |cost| rounded_cost(view, cost, rule));
            // Whole numbers print several times as fast.
            lines.borrow_mut().push(|out| match cost as i64 {
                whole if whole as f64 == cost => writeln!(out, "{whole}"),
                _ => writeln!(out, "{cost}"),
            })
        })
    };
    lines.into_inner().finish().map_err(Failure::output)?;
    answered.map(|()| Exit::Done).map_err(Failure::new)
}

/// The ends of the valid queries, and the positions of the others.
#[derive(Default)]
struct Pairs {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    invalid: Vec<usize>,
}

impl Pairs {
    fn of(queries: Vec<ListedQuery>, mut ends: Locator) -> Self {
        let mut pairs = Self::default();
        for (position, ListedQuery { line, start, goal, .. }) in queries.into_iter().enumerate() {
            let mut locate = |endpoint, point| ends.locate(Some(endpoint), point, Some(line));
            let start = locate(Endpoint::Start, start);
            match start.and_then(|start| Ok((start, locate(Endpoint::Goal, goal)?))) {
                Ok((start, goal)) => {
                    pairs.starts.push(start);
                    pairs.goals.push(goal);
                }
                Err(cause) => {
                    messages::warning(cause);
                    pairs.invalid.push(position);
                }
            }
        }
        pairs
    }
}

fn json(report: RouteReport) -> Vec<u8> {
    let mut line = Vec::new();
    json_line(&mut line, &report).expect("writing to memory cannot fail");
    line
}
