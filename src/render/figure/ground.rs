//! The floor, its weights and exits, the field, the walls, and the key under them.

use super::{Drawing, SMALLEST_LINED_CELL, arrowhead, turned};
use crate::Direction::{Up, UpLeft, UpRight};
use crate::render::blocks::{Mark, SOLID};
use crate::render::palette::{FLOOR, INK, PAPER, WALL};
use crate::render::scales::{Bands, Numbers, ScaleBar};
use crate::render::scene::Scene;
use crate::render::shape::{DIGIT_WIDTH, Paint, Shape, Stripe};

const BORDER: f32 = 5.0;
const BAR_WIDTH: usize = 128;
const BAR_HEIGHT: usize = 10;
const TEXT_SIZE: f32 = 13.0;

impl Drawing<'_> {
    pub(super) fn floor(&mut self) {
        let size = [self.width as f32, self.height as f32];
        self.add(Shape::RoundedRect { corner: [0.0; 2], size, radius: 12.0 }, PAPER);
        let ([left, top], [right, bottom]) = self.map_corners();
        for (outset, colour) in [(BORDER, WALL), (0.0, FLOOR)] {
            let corner = [left - outset, top - outset];
            let size = [right - left + 2.0 * outset, bottom - top + 2.0 * outset];
            self.add(Shape::RoundedRect { corner, size, radius: outset }, colour);
        }
    }

    /// Colours the lowest `height` of each block.
    pub(super) fn shade(&mut self, bands: Bands, height: usize) {
        // A colour carries on under the walls, which makes for far fewer stripes.
        let stripes = self.stripes(bands.count, |block, on_left| {
            bands.band(block).or(on_left.filter(|_| block.wall == SOLID))
        });
        for (band, mut stripes) in stripes.into_iter().enumerate().filter(|(_, s)| !s.is_empty()) {
            stripes.iter_mut().for_each(|stripe| stripe.top += self.block_height - height);
            self.add(Shape::Stripes { stripes, height, sharp: true }, bands.colour(band));
        }
    }

    /// Faint lines between the cells.
    pub(super) fn grid_lines(&mut self) {
        if self.block_size() < SMALLEST_LINED_CELL as f32 {
            return;
        }
        let ([left, top], [right, bottom]) = self.map_corners();
        let level = (1..self.blocks.rows).map(|row| top + (row * self.block_height) as f32 - 0.5);
        let upright = (1..self.blocks.cols).map(|col| left + (col * self.block_width) as f32 - 0.5);
        let lines = (level.map(|y| vec![[left + 0.5, y], [right - 0.5, y]]))
            .chain(upright.map(|x| vec![[x, top + 0.5], [x, bottom - 0.5]]))
            .collect();
        self.add(Shape::Lines { lines, width: 1.0 }, Paint { colour: PAPER, opacity: 0.55 });
    }

    pub(super) fn walls(&mut self, opacity: f32) {
        let stripes = self.stripes(SOLID.into(), |block, _| usize::from(block.wall).checked_sub(1));
        for (quarters, stripes) in (1..=SOLID).zip(stripes) {
            let opacity = opacity * f32::from(quarters) / f32::from(SOLID);
            self.add_stripes(stripes, Paint { colour: WALL, opacity });
        }
    }

    /// A small arrow in each cell, under its number if it has one.
    pub(super) fn flow(&mut self) {
        let side = self.block_size();
        if side < SMALLEST_LINED_CELL as f32 {
            return;
        }
        let (drop, reach) = if self.is_numbered() { (0.13, 0.2) } else { (0.0, 0.3) };
        let (reach, wing) = (reach * side, reach * side * 0.7);
        let arrows = self.blocks.placed().filter_map(|(place, block)| {
            let ([x, y], way) = (self.centre(place), block.flow?);
            let centre = [x, y + drop * side];
            let shaft = turned(centre, way, [(-reach, 0.0), (reach, 0.0)]);
            Some([shaft, arrowhead(centre, way, reach, wing)])
        });
        self.add_lines(arrows.flatten().collect(), (side * 0.04).max(1.0), INK);
    }

    /// An arrowhead at each side by which a one-way cell may be left, or a cross if there is none.
    pub(super) fn exits(&mut self) {
        let side = self.block_size();
        if side < SMALLEST_LINED_CELL as f32 {
            return;
        }
        let mut lines = Vec::new();
        for (place, block) in self.blocks.placed() {
            let (Some(exits), centre) = (block.exits, self.centre(place)) else { continue };
            lines.extend(exits.iter().map(|way| arrowhead(centre, way, 0.44 * side, 0.15 * side)));
            let stroke = |way| turned(centre, way, [(-0.5 * side, 0.0), (0.5 * side, 0.0)]);
            lines.extend([UpLeft, UpRight].into_iter().filter(|_| exits.is_empty()).map(stroke));
        }
        self.add_lines(lines, (side * 0.06).max(1.2), INK);
    }

    /// The moves or the cost in each cell: in its middle, or near its top if something else is there.
    pub(super) fn numbers(&mut self, numbers: Numbers) {
        if !self.is_numbered() {
            return;
        }
        let side = self.block_size();
        for (place, block) in self.blocks.placed() {
            let (Some(cost), [x, y]) = (block.cost(), self.centre(place)) else { continue };
            let text = numbers.text(cost);
            // A corner that the route does not run through.
            let corner = if block.links_to(UpLeft) { 1.0 } else { -1.0 };
            let is_top_free = [UpLeft, Up, UpRight].into_iter().all(|way| !block.links_to(way));
            // In sides of the cell, but for the characters that fit before the text shrinks.
            let ([across, down], size, characters) = match block.mark {
                Some(Mark::Start | Mark::Via) => continue,
                Some(Mark::Stop) => ([0.0, 0.0], 0.34, 2.2),
                Some(Mark::Goal) => ([0.35 * corner, -0.35], 0.21, 2.2),
                None if block.flow.is_some() => ([0.0, -0.3], 0.25, 5.0),
                None if block.links == 0 => ([0.0, 0.0], 0.34, 3.4),
                None if is_top_free && text.len() > 2 => ([0.0, -0.29], 0.25, 5.0),
                None => ([0.29 * corner, -0.29], 0.25, 2.5),
            };
            let centre = [x + side * across, y + side * down];
            let size = side * size * (characters / text.len() as f32).min(1.0);
            let bold = block.mark == Some(Mark::Stop);
            self.add(Shape::Label { text, centre, size, bold }, INK);
        }
    }

    pub(super) fn colour_bar(&mut self, row: usize, before: &str, bands: Bands, after: &str) {
        let (width, top) = (BAR_WIDTH / bands.count, self.key_row(row) - BAR_HEIGHT / 2);
        let left = self.label_bar(row, before, (width * bands.count) as f32, after);
        for band in 0..bands.count {
            let stripes = vec![Stripe { left: left as usize + band * width, top, width }];
            let shape = Shape::Stripes { stripes, height: BAR_HEIGHT, sharp: true };
            self.add(shape, bands.colour(band));
        }
    }

    pub(super) fn scale_bar(&mut self, scene: &Scene, row: usize) {
        let pixel = self.blocks.col_step as f64 / self.block_width as f64;
        let Some(bar) = ScaleBar::of(scene, pixel, BAR_WIDTH as f64) else { return };
        let length = bar.length.round() as f32;
        let left = self.label_bar(row, "0", length, &bar.text);
        let [top, bottom] = [-3.0, 3.0].map(|offset| self.key_row(row) as f32 + offset);
        let line = vec![[left, top], [left, bottom], [left + length, bottom], [left + length, top]];
        self.add(Shape::Lines { lines: vec![line], width: 2.0 }, INK);
    }

    /// Writes the texts on either side of a bar, with the three centred. Gives the bar's left end.
    fn label_bar(&mut self, row: usize, before: &str, length: f32, after: &str) -> f32 {
        let rooms = [before, after].map(|text| (text.len() + 2) as f32 * DIGIT_WIDTH * TEXT_SIZE);
        let left = ((self.width as f32 - length + rooms[0] - rooms[1]) / 2.0).floor();
        for (text, x) in [(before, left - rooms[0] / 2.0), (after, left + length + rooms[1] / 2.0)]
        {
            let (text, centre) = (text.to_owned(), [x, self.key_row(row) as f32]);
            self.add(Shape::Label { text, centre, size: TEXT_SIZE, bold: false }, INK);
        }
        left
    }
}
