//! How a map is to be read.

use super::loaded::MapFormat;
use crate::Directions;
use crate::format::contest::OwnEnds;

/// How to read a [`Map`](super::Map). The command's flags, Python's keywords and the page's
/// settings are these fields, under the same names.
///
/// The *legend* is the fields that name symbols. Each takes characters, as in `"#|-"`, or for a map
/// of numbers values and ranges, as in `"1,3,50-80"`.
///
/// | Named | Every other symbol is |
/// |---|---|
/// | `wall` alone | Open |
/// | `open` alone | A wall |
/// | Both | An error |
/// | Neither | What it is without a legend |
///
/// ```
/// use dashgrid::Cell;
/// use dashgrid::format::MapOptions;
///
/// let options = MapOptions { wall: "|-".into(), start: "@".into(), ..MapOptions::new() };
/// let map = options.read("---\n|@\n| $\n".as_bytes())?;
/// assert_eq!(map.grid.to_string(), "###\n#..\n#..\n");
/// assert_eq!(map.starts, [Cell::new(1, 1)]);
/// # Ok::<(), dashgrid::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
#[must_use]
pub struct MapOptions {
    /// The format, if it is not to be recognised from the content.
    pub map_format: Option<MapFormat>,
    /// Skips this many lines of a text first. No line is then taken for a title, size or header.
    pub skip_rows: Option<usize>,
    /// Skips this many fields or characters of each row. No column is then taken for an index.
    pub skip_cols: Option<usize>,
    /// Swaps open and wall in an image, a mask or a 0/1 map.
    pub invert: bool,
    /// In an image, a grey below this is a wall. By default it is halfway to white.
    pub threshold: Option<f64>,
    /// What the unknown cells of a ROS map are.
    pub unknown: Unknown,
    /// The symbols of walls.
    pub wall: String,
    /// The symbols of open cells.
    pub open: String,
    /// The symbols that mark starts, in place of `S`.
    pub start: String,
    /// The symbols that mark goals, in place of `G`.
    pub goal: String,
    /// Reads the map's numbers, or an image's greys, as weights. Infinity and no-data are walls,
    /// as is what `wall` names.
    pub weights: bool,
    /// Symbols that are open, each with its weight. A later one may make an exception to a
    /// range, but not replace all of an earlier value or range.
    pub weight: Vec<(String, f64)>,
    /// Opens the partly occupied cells of a ROS map in `scale` or `raw` mode. Their weights rise
    /// from 1 when free to this when fully occupied.
    pub occupancy_weight: Option<f64>,
    /// Symbols that are open, each with the only directions in which it can be left. Those
    /// given for one symbol add up.
    pub exits: Vec<(String, Directions)>,
    /// What becomes of the file's own starts.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub own_starts: OwnEnds,
    /// What becomes of the file's own goals.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub own_goals: OwnEnds,
}

/// What the unknown cells of a ROS map are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// No route enters them.
    #[default]
    Wall,
    /// They are as good as free space.
    Open,
}

impl MapOptions {
    /// The defaults, as [`Map::open`](super::Map::open) uses them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every list of symbols in the legend.
    pub(super) fn lists(&self) -> impl Iterator<Item = &String> {
        let weights = self.weight.iter().map(|(list, _)| list);
        let exits = self.exits.iter().map(|(list, _)| list);
        [&self.wall, &self.open, &self.start, &self.goal].into_iter().chain(weights).chain(exits)
    }

    /// The first option that gives symbols a meaning, if any does.
    pub(super) fn legend(&self) -> Option<&'static str> {
        first_given([
            ("wall", !self.wall.is_empty()),
            ("open", !self.open.is_empty()),
            ("start", !self.start.is_empty()),
            ("goal", !self.goal.is_empty()),
            ("weights", self.weights),
            ("weight", !self.weight.is_empty()),
            ("exits", !self.exits.is_empty()),
        ])
    }
}

/// The first of these options that is given.
pub(super) fn first_given<const N: usize>(
    options: [(&'static str, bool); N],
) -> Option<&'static str> {
    options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
}
