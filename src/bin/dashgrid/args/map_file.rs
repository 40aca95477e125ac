//! The flags that say which map file to read and how, and the reading.

use std::io;
use std::path::{Path, PathBuf};

use dashgrid::format::{Map, MapFormat, MapOptions, OwnEnds, ReadError, Unknown};
use dashgrid::{Direction, Directions};

use super::options::named;
use super::{input_name, is_stdin};
use crate::exit::Failure;
use crate::messages;

#[derive(clap::Args)]
pub(crate) struct MapFile {
    /// Text, CSV, a contest case, a Moving AI map, a .npy, an ESRI grid, an image or a ROS YAML; `-` is standard input
    map: PathBuf,

    /// The map's format [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", value_parser = named::<MapFormat>())]
    #[arg(help_heading = "Map")]
    map_format: Option<MapFormat>,

    /// Skip the file's first N lines, and take no other for a title, a size or a header
    #[arg(long, value_name = "N", help_heading = "Map")]
    skip_rows: Option<usize>,

    /// Skip the first N fields or characters of each row, and take no other for an index
    #[arg(long, value_name = "N", help_heading = "Map")]
    skip_cols: Option<usize>,

    /// Swap open and wall in an image, a mask or a 0/1 map
    #[arg(long, help_heading = "Map")]
    invert: bool,

    /// In an image, a grey below N is a wall [default: halfway to white]
    #[arg(long, value_name = "N", help_heading = "Map")]
    threshold: Option<f64>,

    /// What the unknown cells of a ROS map are
    #[arg(long, value_name = "KIND", default_value = "wall", value_parser = named::<Unknown>())]
    #[arg(help_heading = "Map")]
    unknown: Unknown,

    /// Close the cells that another map's walls overlap; may be repeated
    #[arg(long, value_name = "MAP", help_heading = "Map")]
    keep_out: Vec<PathBuf>,

    /// The walls: characters, as '#|-', or values and ranges, as 1,3,50-80; alone, the rest is open
    #[arg(long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    wall: Option<String>,

    /// The open cells; alone, the rest is wall
    #[arg(long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    open: Option<String>,

    /// The symbols that mark starts [default: S]
    #[arg(long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    start: Option<String>,

    /// The symbols that mark goals [default: G; without --wall or --open, also E]
    #[arg(long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    goal: Option<String>,

    /// The map's numbers or greys are weights; infinity, no-data and what --wall names are walls
    #[arg(long, help_heading = "Legend")]
    weights: bool,

    /// That symbol, value or range is open and weighs W, as in '~=3'; may be repeated
    #[arg(long, value_name = "SYMBOL=W", value_parser = weight, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    weight: Vec<(String, f64)>,

    /// Open a ROS map's partly occupied cells, at a weight that rises from 1 to W with the occupancy
    #[arg(long, value_name = "W", allow_negative_numbers = true, help_heading = "Legend")]
    occupancy_weight: Option<f64>,

    /// That symbol or value is open, and can be left only those ways, as in '>=right'; may be repeated
    #[arg(long, value_name = "SYMBOL=DIR,...", value_parser = exits, allow_hyphen_values = true)]
    #[arg(help_heading = "Legend")]
    exits: Vec<(String, Directions)>,
}

impl MapFile {
    /// What messages call the map.
    pub(crate) fn name(&self) -> &Path {
        input_name(&self.map)
    }

    pub(crate) fn is_stdin(&self) -> bool {
        is_stdin(&self.map)
    }

    /// Reads the map and its masks, and prints their notes. `own` says what becomes of the file's
    /// starts and of its goals. Also gives the other files that were read.
    pub(crate) fn load(&self, own: [OwnEnds; 2]) -> Result<(Map, Vec<PathBuf>), Failure> {
        let mut map = read(&self.map, &self.options(own))?;
        let mut files = Vec::from_iter(map.image_path.clone());
        for path in &self.keep_out {
            let mask = read(path, &MapOptions::for_keep_out()).map_err(ReadError::in_mask)?;
            map.keep_out(&mask).map_err(|error| error.with_path(input_name(path)))?;
            files.extend([path.clone()].into_iter().chain(mask.image_path));
        }
        Ok((map, files))
    }

    fn options(&self, [own_starts, own_goals]: [OwnEnds; 2]) -> MapOptions {
        let [wall, open, start, goal] = [&self.wall, &self.open, &self.start, &self.goal]
            .map(|symbols| symbols.clone().unwrap_or_default());
        MapOptions {
            map_format: self.map_format,
            skip_rows: self.skip_rows,
            skip_cols: self.skip_cols,
            invert: self.invert,
            threshold: self.threshold,
            unknown: self.unknown,
            wall,
            open,
            start,
            goal,
            weights: self.weights,
            weight: self.weight.clone(),
            occupancy_weight: self.occupancy_weight,
            exits: self.exits.clone(),
            own_starts,
            own_goals,
        }
    }
}

/// Reads one file, and prints its notes.
fn read(path: &Path, options: &MapOptions) -> Result<Map, ReadError> {
    let name = input_name(path);
    let map = if is_stdin(path) { options.read(io::stdin().lock()) } else { options.open(path) };
    let map = map.map_err(|error| error.with_path(name))?;
    for note in &map.notes {
        messages::note(format_args!("{}: {}", name.display(), messages::flags(&note.message())));
    }
    Ok(map)
}

/// The symbols before the last `=`, and the value after it.
fn entry<'a>(text: &'a str, expected: &str) -> Result<(String, &'a str), String> {
    let (list, value) = text.rsplit_once('=').ok_or(expected)?;
    if list.strip_prefix('=').unwrap_or(list).trim_end_matches('=').contains('=') {
        return Err("repeat the flag for each value; as a symbol, `=` goes first".into());
    }
    Ok((symbols(list)?, value))
}

fn weight(text: &str) -> Result<(String, f64), String> {
    let (list, weight) = entry(text, "expected SYMBOL=W, such as '~=3'")?;
    Ok((list, weight.trim().parse().map_err(|_| "expected a number after `=`")?))
}

fn exits(text: &str) -> Result<(String, Directions), String> {
    let (list, ways) = entry(text, "expected SYMBOL=DIR, such as '>=right'")?;
    let ways: Result<_, _> = ways.split(',').map(|way| way.trim().parse::<Direction>()).collect();
    Ok((list, ways.map_err(|error| error.to_string())?))
}

/// Symbols may be dashes, so a flag whose own were forgotten would take the next flag for them.
fn symbols(text: &str) -> Result<String, &'static str> {
    let is_flag = text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    if text.is_empty() || is_flag {
        return Err("expected characters or values; a shell needs '#' and '>' in quotes");
    }
    Ok(text.into())
}
