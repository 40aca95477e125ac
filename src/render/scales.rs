//! What a key explains: the colours and numbers of a field, and the length of the scale bar.

use super::palette::{HEAT, Rgb};
use super::scene::Scene;
use crate::Rule;
use crate::grid::coords::six_decimals;

/// The range of a scene's field, and how its costs are written.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    /// In moves or in cells, as the field has them. The range always includes 0.
    pub(super) lowest: f64,
    pub(super) highest: f64,
    pub(super) are_moves: bool,
    /// The side of a cell, if costs are in metres.
    metres: Option<f64>,
}

impl Numbers {
    pub(super) fn of(scene: &Scene) -> Option<Self> {
        let (field, mut lowest, mut highest) = (scene.field?, 0_f64, 0_f64);
        field.for_each_reached(scene.grid, |_, cost| {
            (lowest, highest) = (lowest.min(cost), highest.max(cost));
        });
        let are_moves = field.rule() == Rule::FewestMoves;
        let metres = scene.frame.filter(|_| !are_moves).map(|frame| frame.resolution());
        Some(Self { lowest, highest, are_moves, metres })
    }

    pub(super) fn vary(&self) -> bool {
        self.lowest < self.highest
    }

    /// With enough decimals to tell a straight step from a diagonal one.
    pub(super) fn text(self, cost: f64) -> String {
        let cell = self.metres.unwrap_or(1.0);
        let scale = 10_f64.powi((2.5 / cell).log10().ceil().max(0.0) as i32);
        // Adding 0 drops the sign of -0.
        ((cost * cell * scale).round() / scale + 0.0).to_string()
    }

    /// "1 move", "12 moves", "cost 12.4" or "cost 0.62 m".
    pub(super) fn highest_in_words(self) -> String {
        let highest = self.text(self.highest);
        match (self.are_moves, self.metres) {
            (true, _) => format!("{highest} move{}", if highest == "1" { "" } else { "s" }),
            (false, None) => format!("cost {highest}"),
            (false, Some(_)) => format!("cost {highest} m"),
        }
    }

    /// One colour for each move or cell of cost, or fewer where those are too many to tell apart.
    pub(super) fn heat(self, most_bands: usize) -> Bands {
        let span = (self.highest - self.lowest).floor() + 1.0;
        Bands { lowest: self.lowest, span, count: most_bands.min(span as usize), colours: &HEAT }
    }
}

/// A range of values, cut into equal bands of colour.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    lowest: f64,
    span: f64,
    pub(super) count: usize,
    colours: &'static [Rgb],
}

impl Bands {
    pub(super) fn band(self, value: f64) -> usize {
        (((value - self.lowest) * self.count as f64 / self.span) as usize).min(self.count - 1)
    }

    pub(super) fn colour(self, band: usize) -> Rgb {
        let stops = self.colours;
        let along = band as f32 * (stops.len() - 1) as f32 / (self.count - 1).max(1) as f32;
        let stop = (along as usize).min(stops.len() - 2);
        stops[stop].mixed(stops[stop + 1], along - stop as f32)
    }
}

/// A round number of metres, and its length in a picture.
pub(super) struct ScaleBar {
    pub(super) text: String,
    pub(super) length: f64,
}

impl ScaleBar {
    /// The longest of 1, 2 or 5 times a power of ten that fits in `room` pixels or characters, each
    /// of which is `unit` cells across.
    pub(super) fn of(scene: &Scene, unit: f64, room: f64) -> Option<Self> {
        let unit = unit * scene.frame?.resolution();
        let power = 10_f64.powi((unit * room).log10().floor() as i32);
        let fits = |metres: &f64| metres / unit <= room;
        let metres = [5.0 * power, 2.0 * power].into_iter().find(fits).unwrap_or(power);
        Some(Self { text: format!("{} m", six_decimals(metres)), length: metres / unit })
    }
}
