//! A figure as a PNG image.
//!
//! Edges are smoothed by distance: a pixel whose centre lies on a shape's edge is half covered.

use std::io::{self, Write};
use std::ops::Range;

use super::lettering;
use super::palette::{PAPER, Rgb};
use super::shape::{Figure, Paint, Point, Shape};
use crate::room;

pub(super) fn write(figure: &Figure, out: &mut dyn Write) -> io::Result<()> {
    let Figure { width, height, .. } = *figure;
    let mut canvas = Canvas {
        width,
        height,
        pixels: room::collect(std::iter::repeat_n(PAPER.0, width * height)),
    };
    for (shape, paint) in &figure.shapes {
        canvas.draw(shape, *paint);
    }

    // Encoding to memory leaves the errors of `out` as they are.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    if let Some(title) = figure.title {
        encoder.add_itxt_chunk("Title".to_owned(), title.replace('\0', "\u{fffd}"))?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    out.write_all(&bytes)
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn draw(&mut self, shape: &Shape, paint: Paint) {
        match *shape {
            Shape::RoundedRect { corner: [x, y], size: [width, height], radius } => {
                let (left, right) = (x + radius, x + width - radius);
                let (top, bottom) = (y + radius, y + height - radius);
                self.fill(&[[x, y], [x + width, y + height]], 0.0, paint, |[x, y]| {
                    let beyond = [(left - x).max(x - right), (top - y).max(y - bottom)];
                    let inside = beyond[0].max(beyond[1]).min(0.0);
                    norm(beyond.map(|length| length.max(0.0))) + inside - radius
                });
            }
            Shape::Stripes { ref stripes, height, .. } => {
                for stripe in stripes {
                    for y in stripe.top..stripe.top + height {
                        (0..stripe.width).for_each(|x| self.blend(stripe.left + x, y, paint, 1.0));
                    }
                }
            }
            Shape::Lines { ref lines, width } => {
                for stretch in lines.iter().flat_map(|line| line.windows(2)) {
                    self.stretch(stretch[0], stretch[1], width, paint);
                }
            }
            Shape::Label { ref text, centre, size, bold } => {
                let width = size * if bold { 0.14 } else { 0.09 };
                for line in lettering::lines(text, centre, size) {
                    self.stroke(&line, width, paint);
                }
            }
        }
    }

    /// Takes time in proportion to the pixels that it paints, even on a slant.
    fn stretch(&mut self, from: Point, to: Point, width: f32, paint: Paint) {
        let (reach, [dx, dy]) = (width / 2.0, between(from, to));
        for y in span([from[1], to[1]], reach, self.height) {
            // The part of the stretch that is within reach of this row.
            let shares = [-reach - 1.0, reach + 2.0].map(|off| (y as f32 + off - from[1]) / dy);
            let shares = if dy == 0.0 { [0.0, 1.0] } else { shares.map(|s| s.clamp(0.0, 1.0)) };
            let across = span(shares.map(|share| from[0] + share * dx), reach, self.width);
            self.fill_row(y, across, paint, |point| distance_to_stretch(point, from, to) - reach);
        }
    }

    /// Takes time in proportion to the line's points times the area of its bounding box.
    fn stroke(&mut self, line: &[Point], width: f32, paint: Paint) {
        self.fill(line, width / 2.0, paint, |point| {
            let distances =
                line.windows(2).map(|ends| distance_to_stretch(point, ends[0], ends[1]));
            distances.fold(f32::INFINITY, f32::min) - width / 2.0
        });
    }

    /// Paints a shape that lies within `reach` of the bounding box of `points`. `outside` gives a
    /// point's distance from the edge, which is negative within the shape.
    fn fill(&mut self, points: &[Point], reach: f32, paint: Paint, outside: impl Fn(Point) -> f32) {
        let along = |axis: usize, limit| span(points.iter().map(|point| point[axis]), reach, limit);
        let across = along(0, self.width);
        for y in along(1, self.height) {
            self.fill_row(y, across.clone(), paint, &outside);
        }
    }

    fn fill_row(
        &mut self,
        y: usize,
        across: Range<usize>,
        paint: Paint,
        outside: impl Fn(Point) -> f32,
    ) {
        for x in across {
            let cover = 0.5 - outside([x as f32 + 0.5, y as f32 + 0.5]);
            if cover > 0.0 {
                self.blend(x, y, paint, cover.min(1.0));
            }
        }
    }

    fn blend(&mut self, x: usize, y: usize, paint: Paint, cover: f32) {
        let (pixel, share) = (&mut self.pixels[y * self.width + x], paint.opacity * cover);
        *pixel =
            if share < 1.0 { Rgb(*pixel).mixed(paint.colour, share).0 } else { paint.colour.0 };
    }
}

/// The pixels, of `limit` along one axis, that may lie within `reach` of `values` or between them.
fn span(values: impl IntoIterator<Item = f32>, reach: f32, limit: usize) -> Range<usize> {
    let widen = |(low, high): (f32, f32), value| (low.min(value), high.max(value));
    let (low, high) = values.into_iter().fold((f32::INFINITY, 0.0), widen);
    (low - reach - 1.0) as usize..limit.min((high + reach + 2.0) as usize)
}

fn distance_to_stretch(point: Point, from: Point, to: Point) -> f32 {
    let ([x, y], [dx, dy]) = (between(from, point), between(from, to));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
    norm([x - along * dx, y - along * dy])
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn norm([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}
