//! The arguments that say which map to read, and how.

use std::io;
use std::num::{IntErrorKind, ParseIntError};
use std::path::{Path, PathBuf};

use dashgrid::format::{Map, MapFormat, MapOptions};
use dashgrid::{Coords, Endpoint, RunLimit};

use super::point::Point;
use super::site::Site;
use crate::exit::Failure;
use crate::messages;

#[derive(clap::Args)]
pub struct MapArgs {
    /// A contest case, plain text, a Moving AI map, an image or a ROS YAML; `-` is standard input
    pub map: PathBuf,

    /// The most cells that one move runs [default: the file's, or else inf]
    #[arg(short = 'k', long, value_name = "N|inf", allow_negative_numbers = true)]
    run_limit: Option<RunLimit>,

    /// How points are written, in and out [default: by the map's format]
    #[arg(long, help_heading = "Map")]
    coords: Option<CoordsName>,

    /// Close every cell within R of a wall or of the cells beyond the edge; in metres on a ROS map
    #[arg(long, value_name = "R", value_parser = radius, allow_negative_numbers = true)]
    #[arg(help_heading = "Map")]
    radius: Option<f64>,

    /// The map's format [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", help_heading = "Map")]
    map_format: Option<FormatName>,

    /// Swap open and wall in an image or a 0/1 map
    #[arg(long, help_heading = "Map")]
    invert: bool,

    /// What the unknown cells of a ROS map are
    #[arg(long, value_name = "KIND", default_value = "wall", help_heading = "Map")]
    unknown: Unknown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CoordsName {
    RowCol,
    RowCol0,
    Xy,
    #[value(alias = "meters")]
    Metres,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Contest,
    Text,
    Movingai,
    Image,
    Ros,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Unknown {
    Wall,
    Open,
}

impl MapArgs {
    /// `ends` says which of the file's own starts and goals the command uses.
    pub fn load(&self, ends: MapOptions) -> Result<Site, Failure> {
        let name = input_name(&self.map);
        let mut map = self.read(ends)?;
        for note in &map.notes {
            let tell = if note.is_warning() { messages::warning } else { messages::note };
            tell(format!("{}: {note}", name.display()));
        }
        if self.unknown == Unknown::Open && map.format != MapFormat::Ros {
            let cause = "only a ROS map has unknown cells, so --unknown changes nothing";
            messages::warning(format_args!("{}: {cause}", name.display()));
        }
        let coords = match self.coords {
            None => map.coords,
            Some(CoordsName::RowCol) => Coords::RowCol,
            Some(CoordsName::RowCol0) => Coords::RowCol0,
            Some(CoordsName::Xy) => Coords::Xy,
            Some(CoordsName::Metres) => map.frame().map(Coords::Metres).ok_or_else(|| {
                Failure::at(name, "--coords metres needs a ROS map, whose YAML gives the scale")
            })?,
        };
        map.run_limit = self.run_limit.or(map.run_limit);
        Ok(Site::new(name, map, coords, self.radius))
    }

    fn read(&self, ends: MapOptions) -> Result<Map, Failure> {
        let format = self.map_format.map(|name| match name {
            FormatName::Contest => MapFormat::Contest,
            FormatName::Text => MapFormat::Text,
            FormatName::Movingai => MapFormat::MovingAi,
            FormatName::Image => MapFormat::Image,
            FormatName::Ros => MapFormat::Ros,
        });
        let options = ends
            .with_format(format)
            .with_invert(self.invert)
            .with_unknown_open(self.unknown == Unknown::Open);
        let map = if is_stdin(&self.map) {
            options.read(io::stdin().lock())
        } else {
            options.open(&self.map)
        };
        map.map_err(|error| Failure::new(error.with_path(input_name(&self.map))))
    }
}

/// Flags replace the file's starts or goals, which then need not be valid.
pub fn unless_given(options: MapOptions, end: Endpoint, given: &[Point]) -> MapOptions {
    if given.is_empty() { options } else { options.without(end) }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn input_name(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("<stdin>") } else { path }
}

/// No route has 2³² moves, so any larger limit means the same.
pub fn move_limit(text: &str) -> Result<u32, &'static str> {
    text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u32::MAX),
        _ => Err("expected a whole number from 0"),
    })
}

fn radius(text: &str) -> Result<f64, &'static str> {
    let radius = text.parse().ok().filter(|radius: &f64| radius.is_finite() && *radius >= 0.0);
    radius.ok_or("expected a number from 0, such as 1.5")
}
