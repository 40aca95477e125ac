//! `dashgrid gen`

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dashgrid::RunLimit;
use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};

use super::Judge;
use crate::coach::problem::Quantity;
use crate::exit::{Exit, Failure};
use crate::messages;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dashgrid gen maze --rows 31 --cols 41 -k 5 --seed 7 > maze.in")]
pub(crate) struct Args {
    /// The kind of map
    #[arg(value_parser = PossibleValuesParser::new(Family::ALL.iter().map(|family| family.name()))
        .try_map(|name| name.parse::<Family>()))]
    family: Family,
    /// The number of rows
    #[arg(long, value_name = "N", default_value_t = 10)]
    rows: u64,
    /// The number of columns
    #[arg(long, value_name = "N", default_value_t = 10)]
    cols: u64,
    /// The run limit: the most cells in one move
    #[arg(short, long = "run-limit", value_name = "N", default_value = "3")]
    #[arg(allow_negative_numbers = true)]
    k: RunLimit,
    /// The share of walls in the random family, from 0 to 1 [default: 0.2]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    density: Option<f64>,
    /// Picks one map of the random, rooms and maze families
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    judge: Judge,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    let Args { family, rows, cols, k, density, seed, judge: Judge { problem } } = args;
    problem.check_size(rows, cols).map_err(Failure::new)?;
    problem.check_quantity(Quantity::RunLimit, k.get()).map_err(Failure::new)?;
    let map = Recipe::new(family, rows as usize, cols as usize)
        .with_seed(seed)
        .with_density(density.unwrap_or(Recipe::DEFAULT_DENSITY))
        .generate()
        .map_err(Failure::new)?;
    problem.check_ends(map.start == map.goal).map_err(|rule| {
        Failure::new(format_args!("{rule}, and a {rows}×{cols} grid has no room for that"))
    })?;
    if density.is_some() && family != Family::Random {
        messages::warning(format_args!("--density has no effect on the {family} family"));
    }
    let case = Case::new(map.grid, k, map.start, map.goal);
    io::stdout().write_all(&problem.input(&case)).map_err(Failure::output)?;
    Ok(Exit::Done)
}
