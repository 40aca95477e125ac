//! A map in any format, with whatever else its file says.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::{ReadError, ReadErrorKind, Result};
use super::text::Text;
use super::{Note, contest, movingai, plain, recognise};
use crate::{Cell, Coords, Endpoint, Frame, Grid, Query, RunLimit};

/// The kinds of file that hold a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// A contest [`Case`](super::Case).
    Contest,
    /// Rows of `.` and `#` or `@`, or of `0` and `1`, with optional `S` and `G`.
    Text,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// PNG, PBM, PGM, PPM or BMP, where dark pixels are walls. Needs the `image` feature.
    Image,
    /// A ROS `map.yaml` with its image. Needs the `image` feature.
    Ros,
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
        })
    }
}

/// How to read a [`Map`], where the defaults will not do.
///
/// ```
/// use dashgrid::format::MapOptions;
///
/// let map = MapOptions::new().with_invert(true).read("1,1\n0,1\n".as_bytes())?;
/// assert_eq!(map.grid.to_string(), "..\n#.\n");
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct MapOptions {
    format: Option<MapFormat>,
    invert: bool,
    unknown_open: bool,
    ends: EndRules,
}

/// What becomes of the starts and goals that a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EndRules {
    without_starts: bool,
    without_goals: bool,
    goal_on_wall: bool,
}

impl EndRules {
    pub fn keeps(self, endpoint: Endpoint) -> bool {
        match endpoint {
            Endpoint::Start => !self.without_starts,
            Endpoint::Goal => !self.without_goals,
        }
    }

    pub fn needs_open(self, endpoint: Endpoint) -> bool {
        self.keeps(endpoint) && !(endpoint == Endpoint::Goal && self.goal_on_wall)
    }
}

impl MapOptions {
    /// The defaults, as [`Map::open`] and [`Map::read`] use them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the format. With `None`, the default, it is recognised from the content.
    pub fn with_format(self, format: impl Into<Option<MapFormat>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Swaps open and wall in an image or a 0/1 map. For any other map, that is an error.
    pub fn with_invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Opens the unknown cells of a ROS map, which are walls by default.
    pub fn with_unknown_open(self, unknown_open: bool) -> Self {
        Self { unknown_open, ..self }
    }

    /// Leaves out the file's starts, or its goals, for a caller that has its own. They may then be
    /// walls or off the grid.
    pub fn without(mut self, endpoint: Endpoint) -> Self {
        match endpoint {
            Endpoint::Start => self.ends.without_starts = true,
            Endpoint::Goal => self.ends.without_goals = true,
        }
        self
    }

    /// Accepts a goal that is a wall, for a caller that will ask for the
    /// [nearest](Query::with_nearest) cell.
    pub fn with_goal_on_wall(mut self, allowed: bool) -> Self {
        self.ends.goal_on_wall = allowed;
        self
    }

    /// Reads the map in a file, in time linear in its cells.
    ///
    /// # Errors
    /// The file cannot be read, breaks its format's rules or is over a limit. The error names it.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Map, ReadError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        let map = File::open(path).map_err(ReadError::from);
        map.and_then(|mut file| self.load(&mut file, folder)).map_err(|error| error.with_path(path))
    }

    /// Reads a map from `source`. A ROS map's image is then sought from the current folder.
    ///
    /// # Errors
    /// As [`open`](Self::open), without the name.
    pub fn read(&self, mut source: impl Read) -> Result<Map, ReadError> {
        self.load(&mut source, Path::new(""))
    }

    #[cfg_attr(not(feature = "image"), expect(unused_variables))]
    fn load(&self, source: &mut dyn Read, folder: &Path) -> Result<Map> {
        let mut head = Vec::new();
        source.take(recognise::HEAD_BYTES).read_to_end(&mut head)?;
        let format = self.format.map_or_else(|| recognise::map_format(&head), Ok)?;
        // A terminal that has given its end of input would wait again if it were asked.
        let rest = if head.len() as u64 == recognise::HEAD_BYTES { u64::MAX } else { 0 };
        let source: &mut dyn Read = &mut head.chain(source.take(rest));
        let mut map = match format {
            MapFormat::Text => plain::read(&mut Text::new(source), self.invert),
            #[cfg(feature = "image")]
            MapFormat::Image => super::image::read(source, self.invert),
            #[cfg(not(feature = "image"))]
            MapFormat::Image | MapFormat::Ros => Err(ReadError::new(
                ReadErrorKind::Unsupported,
                format_args!("reading this {format} needs dashgrid's `image` feature"),
            )),
            _ if self.invert => Err(cannot_invert(format)),
            MapFormat::Contest => contest::read_map(&mut Text::new(source), self.ends),
            MapFormat::MovingAi => movingai::read(&mut Text::new(source)),
            #[cfg(feature = "image")]
            MapFormat::Ros => super::ros::read(&mut Text::new(source), folder, self.unknown_open),
        }?;
        map.starts.retain(|_| self.ends.keeps(Endpoint::Start));
        map.goals.retain(|_| self.ends.keeps(Endpoint::Goal));
        Ok(map)
    }
}

pub(super) fn cannot_invert(what: impl fmt::Display) -> ReadError {
    let message = format_args!("only an image or a 0/1 map can be inverted, and this is a {what}");
    ReadError::new(ReadErrorKind::Unsupported, message)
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
    /// The open cells and the walls.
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
    /// Notes and warnings to pass on to the user.
    pub notes: Vec<Note>,
}

impl Map {
    /// Reads the map in a file, whose format is recognised from its content.
    ///
    /// # Errors
    /// See [`MapOptions::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        MapOptions::new().open(path)
    }

    /// Reads a map, whose format is recognised from its content.
    ///
    /// # Errors
    /// See [`MapOptions::read`].
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        MapOptions::new().read(source)
    }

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
        let (starts, goals, notes) = Default::default();
        Self { grid, format, coords, starts, goals, run_limit: None, image_path: None, notes }
    }
}
