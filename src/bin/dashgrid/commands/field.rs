//! `dashgrid field`

use std::path::PathBuf;

use dashgrid::format::{OwnEnds, Table};
use dashgrid::report::FieldReport;
use dashgrid::{Endpoint, Point, Solver};

use crate::args::map::{MapArgs, unless_given};
use crate::exit::{Exit, Failure};
use crate::memory;
use crate::output::pictures::PictureArgs;
use crate::output::save::{Drafts, ending_in};
use crate::output::{field_text, json_line, print};

const DETAILS: &str = "\
Gives the fewest moves, or with weights or a flag under `Least cost` the least cost: from the \
starts, or with --to toward the goals, or with --from and --to of the best route by way of each \
cell. Prints a table unless another output is asked for. In JSON, CSV and .npy the rows run from \
the top, and -1 is a wall or a cell out of reach.

Examples:
  dashgrid field level.txt --from 4,7 -k 1 --max-moves 5
  dashgrid field level.txt --to 1,1 -k 1 --flow
  dashgrid field maze.png --from 0,0 --diagonal --shortest --out costs.npy --draw costs.png";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// A start; repeat it to count from the nearest of several [default: the file's]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    from: Vec<Point>,

    /// A goal to count toward; repeat it for the nearest of several
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    to: Vec<Point>,

    /// Also give each cell's next step toward the goals: those of --to, or else the file's; --out does not hold it
    #[arg(long)]
    flow: bool,

    #[command(flatten)]
    map: MapArgs,

    /// Print one JSON object
    #[arg(long, conflicts_with = "show", help_heading = "Output")]
    json: bool,

    /// Write the field to FILE.csv or FILE.npy: moves as int32, costs as float64
    #[arg(long, value_name = "FILE", value_parser = ending_in(["csv", "npy"]))]
    #[arg(help_heading = "Output")]
    out: Option<PathBuf>,

    #[command(flatten)]
    pictures: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise("--max-moves or --max-cost, no picture, or a smaller map would take less");
    let is_toward = args.flow || !args.to.is_empty();
    if args.flow && args.to.is_empty() && !args.from.is_empty() {
        return Err(Failure::new("--flow leads toward goals: give --to in place of --from"));
    }
    if args.flow && args.out.is_some() && !args.json && !args.pictures.are_wanted() {
        return Err(Failure::new("--out holds only numbers: for --flow, add --json or a picture"));
    }
    let own_starts = if is_toward { OwnEnds::Ignored } else { unless_given(&args.from, false) };
    let own_goals = unless_given(&args.to, !is_toward);
    let map = args.map.load(args.map.options(), [own_starts, own_goals])?;
    let has_starts = !is_toward || !args.from.is_empty();
    let starts = if has_starts { map.ends(Endpoint::Start, &args.from)? } else { Vec::new() };
    // In a field from the starts, the file's goals are drawn, and --blocked-ends opens them.
    let goals = if is_toward { map.ends(Endpoint::Goal, &args.to)? } else { map.goals.clone() };
    let (view, query) = (&map.view, map.query.clone().with_starts(starts).with_goals(goals));

    let (grid, mut solver, refusal) = (view.grid(), Solver::new(), |error| map.refusal(error));
    let flow = args.flow.then(|| solver.flow(grid, &query)).transpose().map_err(refusal)?;
    let field = match &flow {
        _ if !is_toward => &solver.cost_field(grid, &query).map_err(refusal)?,
        _ if has_starts => &solver.field_through(grid, &query).map_err(refusal)?,
        Some(flow) => flow.costs(),
        None => &solver.field_toward(grid, &query).map_err(refusal)?,
    };
    let [starts, goals] = [query.starts(), if is_toward { query.goals() } else { &[] }];

    let mut steps = Vec::new();
    if let Some(flow) = flow.as_ref().filter(|_| args.pictures.are_wanted()) {
        steps.extend(grid.cells().map(|cell| flow.step(cell)));
    }
    let scene = view.scene().with_query(&query).with_field(field).with_flow(&steps);
    let mut drafts = Drafts::sparing(map.files());
    if let Some(path) = &args.out {
        drafts.write_table(path, Table::of_field(field).with_frame(view.frame()))?;
    }
    args.pictures.draw(scene, &map.name, &mut drafts)?;
    drafts.publish()?;

    args.pictures.show(scene)?;
    if args.json {
        let report = FieldReport::new(view, field).with_ends(starts, goals);
        print(|out| json_line(out, &report.with_flow(flow.as_ref())))?;
    } else {
        print(|out| field_text::summary(out, view, field, [starts, goals]))?;
        if args.out.is_none() && !args.pictures.are_wanted() {
            print(|out| field_text::table(out, view, field, flow.as_ref()))?;
        }
    }
    Ok(Exit::Done)
}
