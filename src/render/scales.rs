//! What a key explains: the colours and numbers of a field and of weights, and the length of the scale bar.

use super::blocks::Block;
use super::palette::{HEAT, Rgb, WEIGHT};
use super::scene::Scene;
use crate::grid::coords::six_decimals;
use crate::{Cell, Grid, Rule};

/// The range of a scene's field, and how its costs are written.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    /// In moves or in cells, as the field has them. The range always includes 0.
    pub(super) lowest: f64,
    pub(super) highest: f64,
    pub(super) are_moves: bool,
    /// The side of a cell, if costs are in metres.
    metres: Option<f64>,
    /// The cost of the cheapest step, if that is under 1.
    step: f64,
}

impl Numbers {
    pub(super) fn of(scene: &Scene) -> Option<Self> {
        let (field, mut lowest, mut highest) = (scene.field?, 0_f64, 0_f64);
        field.for_each_reached(scene.grid, |_, cost| {
            (lowest, highest) = (lowest.min(cost), highest.max(cost));
        });
        let are_moves = field.rule() == Rule::FewestMoves;
        let metres = scene.frame.filter(|_| !are_moves).map(|frame| frame.resolution());
        let step = Weights::of(scene.grid).map_or(1.0, |weights| weights.lightest.min(1.0));
        Some(Self { lowest, highest, are_moves, metres, step })
    }

    pub(super) fn vary(&self) -> bool {
        self.lowest < self.highest
    }

    /// With enough decimals to tell a straight step from a diagonal one.
    pub(super) fn text(self, cost: f64) -> String {
        let cell = self.metres.unwrap_or(1.0);
        let scale = 10_f64.powi((2.5 / (cell * self.step)).log10().ceil().max(0.0) as i32);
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

    /// One colour for each move or step of cost, or fewer where those are too many to tell apart.
    pub(super) fn heat(self, most_bands: usize) -> Bands {
        let steps = ((self.highest - self.lowest) / self.step).floor() + 1.0;
        let (span, count) = (steps * self.step, most_bands.min(steps as usize));
        Bands { value_of: Block::cost, lowest: self.lowest, span, count, colours: &HEAT }
    }
}

/// The range of the open cells' weights.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    lightest: f64,
    heaviest: f64,
}

impl Weights {
    pub(super) fn of(grid: &Grid) -> Option<Self> {
        let (mut lightest, mut heaviest) = (f64::INFINITY, 0_f64);
        for (row, weights) in grid.weights()?.chunks(grid.cols()).enumerate() {
            let open =
                weights.iter().enumerate().filter(|&(col, _)| grid.is_open(Cell::new(row, col)));
            open.for_each(|(_, &weight)| {
                (lightest, heaviest) = (lightest.min(weight), heaviest.max(weight))
            });
        }
        Some(Self { lightest, heaviest })
    }

    pub(super) fn vary(&self) -> bool {
        self.lightest < self.heaviest
    }

    /// The lightest and the heaviest.
    pub(super) fn in_words(self) -> [String; 2] {
        [self.lightest, self.heaviest].map(|weight| {
            let decimals = (3.0 - weight.log10().floor()).max(0.0);
            let scale = 10_f64.powi(decimals as i32);
            ((weight * scale).round() / scale).to_string()
        })
    }

    /// By ratio, since one map's weights may differ a millionfold.
    pub(super) fn shades(self, count: usize) -> Bands {
        let (lowest, span) = (self.lightest.ln(), (self.heaviest / self.lightest).ln());
        let value_of = |block: Block| block.weight().map(f64::ln);
        Bands { value_of, lowest, span, count, colours: &WEIGHT }
    }
}

/// A range of the blocks' values, cut into equal bands of colour.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    value_of: fn(Block) -> Option<f64>,
    lowest: f64,
    span: f64,
    pub(super) count: usize,
    colours: &'static [Rgb],
}

impl Bands {
    pub(super) fn band(self, block: Block) -> Option<usize> {
        let band = ((self.value_of)(block)? - self.lowest) * self.count as f64 / self.span;
        Some((band as usize).min(self.count - 1))
    }

    pub(super) fn colour(self, band: usize) -> Rgb {
        let colours = self.colours;
        let along = band as f32 * (colours.len() - 1) as f32 / (self.count - 1).max(1) as f32;
        let nth = (along as usize).min(colours.len() - 2);
        colours[nth].mixed(colours[nth + 1], along - nth as f32)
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
