//! `dashgrid field`

use dashgrid::format::Table;
use dashgrid::report::FieldReport;
use dashgrid::{Endpoint, Point, Solver};

use crate::args::map::{MapArgs, unless_given};
use crate::exit::{Exit, Failure};
use crate::memory;
use crate::output::pictures::{PictureArgs, scene};
use crate::output::save::{Drafts, Target};
use crate::output::table_file::TableFile;
use crate::output::{field_text, json_line, print};

const DETAILS: &str = "\
Gives the fewest moves, or with --shortest, --turn-cost, --facing or --arrive the least cost. Prints
a table unless another output is asked for. In JSON, CSV and .npy the rows run from the top, and -1
is a wall or a cell out of reach.

Examples:
  dashgrid field level.txt --from 4,7 -k 1 --max-moves 5
  dashgrid field maze.png --from 0,0 --diagonal --shortest --out costs.npy --draw costs.png";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// A start; repeat it to count from the nearest of several [default: the file's]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    from: Vec<Point>,

    #[command(flatten)]
    map: MapArgs,

    /// Print one JSON object
    #[arg(long, conflicts_with = "show", help_heading = "Output")]
    json: bool,

    /// Write the field to FILE.csv or FILE.npy: moves as int32, costs as float64
    #[arg(long, value_name = "FILE", value_parser = TableFile::parser(), help_heading = "Output")]
    out: Option<Target<TableFile>>,

    #[command(flatten)]
    pictures: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise("--max-moves or --max-cost, no picture, or a smaller map would take less");
    let map =
        args.map.load(args.map.options(), unless_given(&args.from, &[]).with_goal_on_wall(true))?;
    let query = map.query.clone().with_starts(map.ends(Endpoint::Start, &args.from)?);
    // The file's goals are drawn, and --blocked-ends opens them.
    let (view, query) = (&map.view, query.with_goals(map.goals.iter().copied()));
    let field =
        Solver::new().cost_field(view.grid(), &query).map_err(|error| map.refusal(error))?;

    let scene = scene(view, &query, &field);
    let mut drafts = Drafts::sparing(map.files());
    if let Some(target) = &args.out {
        target.write(Table::of_field(&field).with_frame(view.frame()), &mut drafts)?;
    }
    args.pictures.draw(scene, &map.name, &mut drafts)?;
    drafts.publish()?;

    args.pictures.show(scene)?;
    if args.json {
        print(|out| json_line(out, &FieldReport::new(view, &field)))?;
    } else {
        print(|out| field_text::summary(out, view, &field))?;
        if args.out.is_none() && !args.pictures.are_wanted() {
            print(|out| field_text::table(out, view, &field))?;
        }
    }
    Ok(Exit::Done)
}
