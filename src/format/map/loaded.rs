//! A map as it was read, with whatever else its file says.

use std::fmt;
use std::path::PathBuf;

use crate::format::note::Note;
use crate::{Cell, Coords, Frame, Grid, Message, Query, RunLimit};

/// The kinds of file that hold a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// A contest [`Case`](crate::format::Case).
    Contest,
    /// Rows of `.` and `#` or `@`, or of `0` and `1`, with optional marks; or any text under a
    /// [legend](super::MapOptions).
    Text,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// PNG, JPEG, GIF, BMP, PBM, PGM or PPM, where dark pixels are walls. Needs the `image` feature.
    Image,
    /// A ROS `map.yaml` with its image. Needs the `image` feature.
    Ros,
    /// A NumPy `.npy` array of two dimensions, where 0 is open.
    Npy,
    /// An ESRI ASCII grid, where 0 is open.
    Esri,
}

/// The format's name for people, such as "Moving AI map".
impl fmt::Display for MapFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Contest => "contest case",
            Self::Text => "plain-text map",
            Self::MovingAi => "Moving AI map",
            Self::Image => "image",
            Self::Ros => "ROS map",
            Self::Npy => "NumPy array",
            Self::Esri => "ESRI grid",
        })
    }
}

/// A grid, and whatever else its file holds.
///
/// ```
/// use dashgrid::Cell;
/// use dashgrid::format::{Map, MapFormat};
///
/// let map = Map::read("S.#\n..G\n".as_bytes())?;
/// assert_eq!(map.format, MapFormat::Text);
/// assert_eq!(map.query().goals(), [Cell::new(1, 2)]);
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The open cells and the walls, with any weights and exits.
    pub grid: Grid,
    /// The format that it was read as.
    pub format: MapFormat,
    /// How the users of that format write points.
    pub coords: Coords,
    /// The starts that the file gives, in reading order.
    pub starts: Vec<Cell>,
    /// The goals that the file gives, in reading order.
    pub goals: Vec<Cell>,
    /// The run limit, if the file gives one.
    pub run_limit: Option<RunLimit>,
    /// The file that the cells came from, if the map only names it, as a ROS map does.
    pub image_path: Option<PathBuf>,
    /// What to tell a user who puts an end on a wall.
    pub why_closed: WhyClosed,
    /// Notes to pass on to the user.
    pub notes: Vec<Note>,
}

impl Map {
    /// The file's starts, goals and run limit, as a query to use or to amend.
    pub fn query(&self) -> Query {
        Query::new()
            .with_starts(self.starts.iter().copied())
            .with_goals(self.goals.iter().copied())
            .with_run_limit(self.run_limit.unwrap_or_default())
    }

    /// Where the grid lies in the world, if the file says.
    pub fn frame(&self) -> Option<Frame> {
        match self.coords {
            Coords::Metres(frame) => Some(frame),
            _ => None,
        }
    }

    pub(super) fn new(grid: Grid, format: MapFormat, coords: Coords) -> Self {
        let (starts, goals, run_limit, image_path, why_closed, notes) = Default::default();
        Self { grid, format, coords, starts, goals, run_limit, image_path, why_closed, notes }
    }
}

/// Why the walls of a [`Map`] are walls, as far as its file and its masks say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhyClosed(Vec<(Option<Grid>, Message)>);

impl WhyClosed {
    /// The end of a sentence about a closed `cell`, such as "is a wall".
    pub fn of(&self, cell: Cell) -> Message {
        let holds = |walls: &Option<Grid>| walls.as_ref().is_none_or(|walls| !walls.is_open(cell));
        let latest = self.0.iter().rfind(|(walls, _)| holds(walls));
        latest.map_or_else(|| "is a wall".into(), |(_, why)| why.clone())
    }

    /// Gives a reason for the walls of a grid, or for all. It comes before the earlier ones.
    pub(super) fn add(&mut self, walls: Option<Grid>, why: impl Into<Message>) {
        self.0.push((walls, why.into()));
    }
}
