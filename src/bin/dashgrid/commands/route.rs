//! `dashgrid route`

use dashgrid::report::RouteReport;
use dashgrid::{Endpoint, Options, Point, Solver};

use crate::args::map::{MapArgs, unless_given};
use crate::exit::{Exit, Failure};
use crate::memory;
use crate::output::pictures::PictureArgs;
use crate::output::save::Drafts;
use crate::output::{json_line, print, route_text};

const DETAILS: &str = "\
The route has the fewest moves; among those, the least distance; among those, the fewest turns. So \
-k 1 gives the fewest steps, and -k inf the fewest turns. With weights, or a flag under `Least \
cost`, it has the least cost instead. Exits with 0 if there is a route, and 1 if there is none.

Examples:
  dashgrid route floor.txt --from 1,1 --to 9,20 --show
  dashgrid route arena.map --from 3,7 --to 40,12 --diagonal --shortest
  dashgrid route map.yaml --from -2.0,0.5 --to 1.5,0 --radius 0.2 --snap --turn-cost 0.5 --json";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// A start; repeat it for the best of several [default: the file's]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    from: Vec<Point>,

    /// A goal; repeat it for the best of several [default: the file's]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    to: Vec<Point>,

    /// If no goal can be reached, end on the reachable cell that is nearest to one; via points must be in reach
    #[arg(long)]
    nearest: bool,

    /// Take any route of fewest moves or least cost, which can be quicker
    #[arg(long)]
    any: bool,

    /// Also give a line at any angle, which keeps off the walls
    #[arg(long)]
    smooth: bool,

    #[command(flatten)]
    map: MapArgs,

    /// Print one JSON object
    #[arg(long, conflicts_with = "show", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    pictures: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise(
        "--any, --max-moves or --max-cost, no picture, or a smaller map would take less",
    );
    let Args { nearest, any, smooth, .. } = args;
    let options = Options { nearest, any, smooth, ..args.map.options() };
    let own = [unless_given(&args.from, false), unless_given(&args.to, nearest)];
    let map = args.map.load(options, own)?;
    let query = (map.query.clone())
        .with_starts(map.ends(Endpoint::Start, &args.from)?)
        .with_goals(map.ends(Endpoint::Goal, &args.to)?);

    let (view, mut solver) = (&map.view, Solver::new());
    let outcome = solver.route(view.grid(), &query).map_err(|error| map.refusal(error))?;
    let line = outcome.route().filter(|_| smooth).map(|route| view.smooth(route, &query));
    let line = line.transpose()?;
    if args.pictures.are_wanted() {
        // With via points a field counts from the last of them, which tells nothing of the route.
        let field = query.via().is_empty().then(|| solver.cost_field(view.grid(), &query));
        let field = field.transpose().map_err(|error| map.refusal(error))?;
        let scene = view.scene().with_query(&query).with_route(outcome.route());
        let scene = field.as_ref().map_or(scene, |field| scene.with_field(field));
        let scene = scene.with_smooth(line.as_ref().map_or(&[], |line| &line.points));
        let mut drafts = Drafts::sparing(map.files());
        args.pictures.draw(scene, &map.name, &mut drafts)?;
        drafts.publish()?;
        args.pictures.show(scene)?;
    }
    if args.json {
        print(|out| json_line(out, &RouteReport::new(view, &outcome).with_smooth(line.as_ref())))?;
    } else {
        print(|out| route_text::write(out, &map, &query, &outcome, line.as_ref()))?;
    }
    Ok(if outcome.route().is_some() { Exit::Done } else { Exit::No })
}
