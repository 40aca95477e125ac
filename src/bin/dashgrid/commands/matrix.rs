//! `dashgrid matrix`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use dashgrid::format::{OwnEnds, Table};
use dashgrid::report::MatrixReport;
use dashgrid::{Cell, Endpoint};

use crate::args::batch::BatchArgs;
use crate::args::is_stdin;
use crate::args::map::{LoadedMap, Locator, MapArgs};
use crate::args::query_file::ListArgs;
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
    list: ListArgs,

    #[command(flatten)]
    work: BatchArgs,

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
    let points = &read(&args.list, &args.points, &map, Endpoint::Start)?;
    let targets =
        args.to.as_ref().map(|path| read(&args.list, path, &map, Endpoint::Goal)).transpose()?;
    let targets = targets.as_ref().unwrap_or(points);

    let bar = Bar::new();
    let batch = args.work.batch(&map).with_progress(move |progress| {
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

fn read(
    list: &ListArgs,
    path: &Path,
    map: &LoadedMap,
    endpoint: Endpoint,
) -> Result<Vec<Cell>, Failure> {
    let (listed, mut ends) = (list.points(path, map.view.coords())?, Locator::new(map, path));
    let cells =
        listed.iter().map(|listed| ends.locate(Some(endpoint), listed.point, Some(listed.line)));
    cells.collect::<Result<_, _>>().map_err(Failure::new)
}
