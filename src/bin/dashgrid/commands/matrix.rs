//! `dashgrid matrix`

use std::ops::ControlFlow;
use std::path::PathBuf;

use dashgrid::Endpoint;
use dashgrid::format::{OwnEnds, Table};
use dashgrid::report::MatrixReport;

use crate::args::is_stdin;
use crate::args::many::ManyArgs;
use crate::args::map::MapArgs;
use crate::exit::{Exit, Failure};
use crate::memory;
use crate::output::progress::Bar;
use crate::output::save::{Drafts, ending_in};
use crate::output::{json_line, print};

const DETAILS: &str = "\
Prints CSV with no header: a row for each point and a column for each target, in the order of the \
files. Each number is the fewest moves or the least cost, or -1 for no route. A point off the map, \
or on a closed cell that no flag allows, is an error.

Examples:
  dashgrid matrix floor.txt stations.csv -k 1
  dashgrid matrix map.yaml robots.csv --to docks.csv --diagonal --shortest --out costs.npy";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapArgs,

    /// Lines of two numbers; `-` is standard input
    points: PathBuf,

    /// The targets, in the same form [default: the points themselves]
    #[arg(long, value_name = "POINTS")]
    to: Option<PathBuf>,

    #[command(flatten)]
    many: ManyArgs,

    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Write the matrix to FILE.csv or FILE.npy, and print no CSV
    #[arg(long, value_name = "FILE", value_parser = ending_in(["csv", "npy"]))]
    #[arg(help_heading = "Output")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise("fewer --threads, --index never, fewer points or a smaller map would take less");
    let lists = || [&args.points].into_iter().chain(&args.to).map(PathBuf::as_path);
    if usize::from(args.map.file.is_stdin()) + lists().filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::new("only one of the map, the points and --to can be standard input"));
    }
    let map = args.map.load(args.map.options(), [OwnEnds::Ignored; 2])?;
    let points = &args.many.points(&args.points, &map, Endpoint::Start)?;
    let targets =
        args.to.as_ref().map(|path| args.many.points(path, &map, Endpoint::Goal)).transpose()?;
    let targets = targets.as_ref().unwrap_or(points);

    let bar = Bar::new();
    let batch = args.many.batch(&map).with_progress(move |progress| {
        bar.show(progress);
        ControlFlow::Continue(())
    });
    let costs = batch.matrix(points, targets).map_err(Failure::new)?;

    let rule = map.query.rule_on(map.view.grid());
    let table = Table::of_costs(costs.as_slice(), costs.cols(), rule).with_frame(map.view.frame());
    if let Some(path) = &args.out {
        let mut drafts = Drafts::sparing(map.files().chain(lists()));
        drafts.write_table(path, table)?;
        drafts.publish()?;
    }
    if args.json {
        print(|out| json_line(out, &MatrixReport::new(&map.view, points, targets, &costs, rule)))?;
    } else if args.out.is_none() {
        print(|out| table.write_csv(out))?;
    }
    Ok(Exit::Done)
}
