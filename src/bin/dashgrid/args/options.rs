//! The flags for the library's [`Options`]: what moves, how, and how far.

use std::num::{IntErrorKind, ParseIntError};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dashgrid::{CoordsName, CutCorners, Direction, Named, Options, RunLimit, StepCost};

const MOVES: &str = "Moves";
const LEAST_COST: &str = "Least cost (distance × weight + C × quarter turns)";
const BODY: &str = "Body and ends";

#[derive(clap::Args)]
pub(super) struct OptionFlags {
    /// The most cells that one move runs [default: the file's, or else inf]
    #[arg(short = 'k', long, value_name = "N|inf", allow_negative_numbers = true)]
    #[arg(help_heading = MOVES)]
    run_limit: Option<RunLimit>,

    /// Also move along diagonals, between two open cells; such a step is √2 long
    #[arg(long, help_heading = MOVES)]
    diagonal: bool,

    /// How many of the two cells beside a diagonal step may be walls; implies --diagonal
    #[arg(long, value_name = "WALLS", value_parser = named::<CutCorners>(), help_heading = MOVES)]
    cut_corners: Option<CutCorners>,

    /// Search no further than N moves; a range in steps needs -k 1
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    #[arg(help_heading = MOVES)]
    max_moves: Option<u32>,

    /// Take the least distance, then the least rotation: C = 0
    #[arg(long, help_heading = LEAST_COST)]
    shortest: bool,

    /// The price of a quarter turn, in the map's units: cells, or those of a ROS map or an ESRI grid
    #[arg(long, value_name = "C", allow_negative_numbers = true, help_heading = LEAST_COST)]
    turn_cost: Option<f64>,

    /// The heading at the start, such as up, down-left or NE; repeat it for any of several
    #[arg(long, value_name = "DIR", help_heading = LEAST_COST)]
    facing: Vec<Direction>,

    /// The heading wanted at the goal; repeat it for any of several
    #[arg(long, value_name = "DIR", help_heading = LEAST_COST)]
    arrive: Vec<Direction>,

    /// The first step must go this way; repeat it for any of several
    #[arg(long, value_name = "DIR", help_heading = LEAST_COST)]
    leave: Vec<Direction>,

    /// The last step must go this way; repeat it for any of several
    #[arg(long, value_name = "DIR", help_heading = LEAST_COST)]
    enter: Vec<Direction>,

    /// Every straight leg has at least N steps
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    #[arg(help_heading = LEAST_COST)]
    min_leg: Option<u32>,

    /// Every straight leg has at most N steps
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    #[arg(help_heading = LEAST_COST)]
    max_leg: Option<u32>,

    /// The length of a diagonal step for the cost, from 1 to 2; implies --diagonal
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = LEAST_COST)]
    diagonal_cost: Option<f64>,

    /// With weights, whether a step pays that of the cell entered, or the mean of its two cells
    #[arg(long, value_name = "WEIGHT", value_parser = named::<StepCost>())]
    #[arg(default_value = "entered", help_heading = MOVES)]
    step_cost: StepCost,

    /// Search no further than a cost of X, in the map's units
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = LEAST_COST)]
    max_cost: Option<f64>,

    /// Keep a round body of radius R, in the map's units, off the walls and the edge
    #[arg(long, value_name = "R", allow_negative_numbers = true, help_heading = BODY)]
    radius: Option<f64>,

    /// Move a body that covers so many cells, placed by its top left cell
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = size)]
    #[arg(allow_negative_numbers = true, help_heading = BODY)]
    size: Option<[usize; 2]>,

    /// Keep off the walls where there is room: cells within D of one, beyond --radius, weigh more
    #[arg(long, value_name = "D", allow_negative_numbers = true, help_heading = BODY)]
    clearance: Option<f64>,

    /// The factor at a wall, which falls evenly to 1 at --clearance [default: 5]
    #[arg(long, value_name = "W", allow_negative_numbers = true, help_heading = BODY)]
    clearance_weight: Option<f64>,

    /// Move an end or a via point that --radius or --size closes to the nearest cell that stays open
    #[arg(long, help_heading = BODY)]
    snap: bool,

    /// Count the starts, goals and via points as open, to leave an occupied cell or to reach one
    #[arg(long, help_heading = BODY)]
    blocked_ends: bool,

    /// Let an end or a via point that is a wall stand for the open cells that share a side with it; not for a body larger than a cell
    #[arg(long, help_heading = BODY)]
    beside: bool,

    /// How points are written, in and out [default: by the map's format]
    #[arg(long, value_parser = named::<CoordsName>(), help_heading = "Map")]
    coords: Option<CoordsName>,
}

impl OptionFlags {
    pub(super) fn options(&self) -> Options {
        Options {
            k: self.run_limit,
            diagonal: self.diagonal.then_some(true),
            cut_corners: self.cut_corners,
            shortest: self.shortest,
            turn_cost: self.turn_cost,
            facing: self.facing.clone(),
            arrive: self.arrive.clone(),
            leave: self.leave.clone(),
            enter: self.enter.clone(),
            min_leg: self.min_leg,
            max_leg: self.max_leg,
            diagonal_cost: self.diagonal_cost,
            step_cost: self.step_cost,
            beside: self.beside,
            max_moves: self.max_moves,
            max_cost: self.max_cost,
            blocked_ends: self.blocked_ends,
            coords: self.coords,
            radius: self.radius,
            size: self.size,
            clearance: self.clearance,
            clearance_weight: self.clearance_weight,
            snap: self.snap,
            ..Options::default()
        }
    }
}

/// Help and completions show only the usual name of each value.
pub(super) fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let shown = |&(name, value): &(_, T)| PossibleValue::new(name).hide(value.name() != name);
    PossibleValuesParser::new(T::NAMES.iter().map(shown))
        .map(|name| T::named(&name).expect("it is one of the names"))
}

/// No route has 2³² steps, so any larger number means the same.
fn count(text: &str) -> Result<u32, &'static str> {
    text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u32::MAX),
        _ => Err("expected a whole number from 0"),
    })
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = || Some([rows.trim().parse().ok()?, cols.trim().parse().ok()?]);
    sides().ok_or("expected N or ROWSxCOLS in whole cells from 1, such as 2 or 2x3")
}
