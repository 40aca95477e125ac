//! Maps: a file for each format, and the choice between them.
//!
//! A reader finds the *symbols* in its file, a [`Key`](key::Key) says what each means under the
//! options, and [`Cells`](cells::Cells) gathers the meanings into a [`Map`].

mod cells;
mod esri;
#[cfg(feature = "image")]
mod image;
mod keep_out;
mod key;
mod loaded;
mod movingai;
mod npy;
mod options;
mod plain;
mod recognise;
#[cfg(feature = "image")]
mod ros;
mod symbol;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::format::contest::{OwnEnds, has_another_case, read_case, skip_titles};
use crate::format::error::{ReadError, Result};
use crate::format::note::Note;
use crate::format::text::{Cursor, Text};
use crate::grid::is_weight;
use crate::{Advice, Coords, Message};
use key::{not_for, weight_range};
pub use loaded::{Map, MapFormat, WhyClosed};
use options::first_given;
pub use options::{MapOptions, Unknown};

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
}

impl MapOptions {
    /// Reads the map in a file, in time linear in its cells. A ROS map's image is opened wherever
    /// its YAML says: for a file that you do not trust, use [`read_with_image`].
    ///
    /// [`read_with_image`]: Self::read_with_image
    ///
    /// # Errors
    /// The file cannot be read, breaks its format's rules or is over a limit. The error names it.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Map, ReadError> {
        let path = path.as_ref();
        let map = File::open(path).map_err(ReadError::from).and_then(|mut file| {
            self.load(&mut file, &mut |name| open_image(path.parent().unwrap_or(path).join(name)))
        });
        map.map_err(|error| error.with_path(path))
    }

    /// Reads a map from `source`. A ROS map's image is then sought from the current folder.
    ///
    /// # Errors
    /// As [`open`](Self::open), without the name.
    pub fn read(&self, mut source: impl Read) -> Result<Map, ReadError> {
        self.load(&mut source, &mut |name| open_image(name.into()))
    }

    /// Reads a map from `source`, and opens no file. If it is a ROS map, `image` is called once
    /// with the image's name as the YAML writes it, and supplies the image.
    ///
    /// ```
    /// # #[cfg(feature = "image")] {
    /// use dashgrid::format::MapOptions;
    ///
    /// let yaml = "{image: hall.pgm, resolution: 0.05, origin: [0, 0, 0], negate: 0,
    ///     occupied_thresh: 0.65, free_thresh: 0.196}";
    /// let map = MapOptions::new().read_with_image(yaml.as_bytes(), |name| {
    ///     assert_eq!(name, "hall.pgm");
    ///     Ok("P2 2 1 255 254 0".as_bytes())
    /// })?;
    /// assert_eq!(map.grid.to_string(), ".#\n");
    /// # }
    /// # Ok::<(), dashgrid::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// As [`read`](Self::read). An error from `image` is reported with the image's name.
    pub fn read_with_image<I: Read>(
        &self,
        mut source: impl Read,
        mut image: impl FnMut(&str) -> io::Result<I>,
    ) -> Result<Map, ReadError> {
        self.load(&mut source, &mut |name| (name.into(), image(name).map(|i| Box::new(i) as _)))
    }

    /// `image` turns a name into what the image is to be called, and its content.
    #[cfg_attr(not(feature = "image"), expect(unused_variables))]
    fn load<'a>(
        &self,
        source: &mut dyn Read,
        image: &mut dyn FnMut(&str) -> Supplied<'a>,
    ) -> Result<Map> {
        self.check()?;
        let mut head = Vec::new();
        source.take(recognise::SIGNATURE_BYTES).read_to_end(&mut head)?;
        // A terminal that has given its end of input would wait again if it were asked.
        let rest = if head.len() as u64 == recognise::SIGNATURE_BYTES { u64::MAX } else { 0 };
        let source: &mut dyn Read = &mut head.chain(source.take(rest));

        let mut map = match self.map_format.or(recognise::binary_format(&head)?) {
            Some(format @ MapFormat::Npy) => {
                self.check_fits(format)?;
                npy::read(&mut BufReader::new(source), self)
            }
            #[cfg(feature = "image")]
            Some(format @ MapFormat::Image) => {
                self.check_fits(format)?;
                image::read(source, self)
            }
            named => {
                let text: &mut Text = &mut Cursor::new(source);
                text.skip_lines(self.skip_rows.unwrap_or(0))?;
                let format = named.map_or_else(|| recognise::text_format(&text.preview()?), Ok)?;
                self.check_fits(format)?;
                match format {
                    MapFormat::Text => plain::read(text, self),
                    MapFormat::Contest => read_first_case(text, self),
                    MapFormat::MovingAi => movingai::read(text, self),
                    MapFormat::Esri => esri::read(text, self),
                    #[cfg(feature = "image")]
                    MapFormat::Ros => ros::read(text, image, self),
                    _ => Err(ReadError::unsupported(format_args!(
                        "reading this {format} needs dashgrid's `image` feature"
                    ))),
                }
            }
        }?;
        let is_for_mask = *self == Self::for_keep_out();
        if self.unknown == Unknown::Open && map.format != MapFormat::Ros && !is_for_mask {
            map.notes.push(Note::NoUnknownCells);
        }
        map.starts.retain(|_| self.own_starts != OwnEnds::Ignored);
        map.goals.retain(|_| self.own_goals != OwnEnds::Ignored);
        Ok(map)
    }

    /// Checks the options against each other.
    fn check(&self) -> Result<()> {
        let refuse = |option, fault: Message| {
            Err(ReadError::unsupported(Message::from(Advice::option(option)) + fault))
        };
        let weights = self.weight.iter().map(|&(_, weight)| ("weight", weight));
        let mut weights = weights.chain(self.occupancy_weight.map(|w| ("occupancy_weight", w)));
        if let Some((option, weight)) = weights.find(|&(_, weight)| !is_weight(weight)) {
            let fault = Message::from(format!(" takes {}, found {weight}; ", weight_range()));
            return refuse(option, fault + Advice::option("wall") + " names walls");
        }
        if let Some(grey) = self.threshold.filter(|grey| !(0.0..=65536.0).contains(grey)) {
            return refuse(
                "threshold",
                format!(" takes a grey from 0 to 65536, found {grey}").into(),
            );
        }
        let deciding = [
            ("wall", !self.wall.is_empty()),
            ("open", !self.open.is_empty()),
            ("weights", self.weights),
        ];
        match (
            first_given(deciding),
            first_given([("invert", self.invert), ("threshold", self.threshold.is_some())]),
        ) {
            (Some(option), Some(other)) => {
                let fault = Message::from(" says which cells are walls, so leave out ");
                refuse(option, fault + Advice::option(other))
            }
            _ => Ok(()),
        }
    }

    /// Checks that every option that is given means something in `format`.
    fn check_fits(&self, format: MapFormat) -> Result<()> {
        use MapFormat::{Contest, Image, MovingAi, Npy, Ros, Text};
        let is_fixed = matches!(format, Contest | Ros);
        let misfits = [
            ("skip_rows", self.skip_rows > Some(0) && matches!(format, Image | Npy)),
            ("skip_cols", self.skip_cols > Some(0) && format != Text),
            ("invert", self.invert && (is_fixed || format == MovingAi)),
            ("threshold", self.threshold.is_some() && format != Image),
            ("occupancy_weight", self.occupancy_weight.is_some() && format != Ros),
            ("weights", self.weights && format == MovingAi),
            (self.legend().unwrap_or_default(), self.legend().is_some() && is_fixed),
        ];
        let Some(option) = first_given(misfits) else { return Ok(()) };
        let error = not_for(option, format_args!("this {format}"));
        Err(match format {
            Contest => error.with_hint(
                Message::from("if it is plain text, give ") + Advice::text("map_format", "text"),
            ),
            Ros if option == "weights" => error
                .with_hint(Message::from(Advice::option("occupancy_weight")) + " weighs its greys"),
            _ => error,
        })
    }
}

/// Reads the first contest case as a map, and notes whether others follow.
fn read_first_case(text: &mut Text, options: &MapOptions) -> Result<Map> {
    let titles = skip_titles(text)?;
    let case = read_case(text, [options.own_starts, options.own_goals])?;
    let more = has_another_case(text)?.then_some(Note::FirstCaseOnly);
    Ok(Map {
        starts: vec![case.start],
        goals: vec![case.goal],
        run_limit: Some(case.run_limit),
        notes: titles.into_iter().chain(more).collect(),
        ..Map::new(case.grid, MapFormat::Contest, Coords::RowCol)
    })
}

type Supplied<'a> = (PathBuf, io::Result<Box<dyn Read + 'a>>);

fn open_image(path: PathBuf) -> Supplied<'static> {
    let file = File::open(&path).map(|file| Box::new(file) as _);
    (path, file)
}
