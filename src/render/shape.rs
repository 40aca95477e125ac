//! The few shapes that the SVG and PNG writers know how to draw. All lengths are in pixels.

use super::palette::Rgb;

/// Across, then down, from the top left.
pub type Point = [f32; 2];

/// A whole picture: shapes to paint in order.
pub struct Figure<'a> {
    pub width: usize,
    pub height: usize,
    pub title: Option<&'a str>,
    pub shapes: Vec<(Shape, Paint)>,
}

pub enum Shape {
    /// A rectangle with round corners.
    Slab { corner: Point, size: Point, radius: f32 },
    /// Rectangles of one height on whole pixels, in reading order. Those that tile an area with
    /// other colours are `sharp`, since smoothing their edges would leave seams.
    Stripes { stripes: Vec<Stripe>, height: usize, sharp: bool },
    /// Lines through points, with round ends and joints. Each stretch is level or upright.
    Lines { lines: Vec<Vec<Point>>, width: f32 },
    /// Digits, `S`, `G` and the word "moves", which is all that the PNG writer can spell.
    Label { text: String, centre: Point, size: f32, bold: bool },
}

#[derive(Clone, Copy)]
pub struct Stripe {
    pub left: usize,
    pub top: usize,
    pub width: usize,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Rgb,
    pub opacity: f32,
}

impl From<Rgb> for Paint {
    fn from(colour: Rgb) -> Self {
        Self { colour, opacity: 1.0 }
    }
}

/// The height of a digit, as a share of the label's size.
pub const DIGIT_HEIGHT: f32 = 0.72;
/// About the width of a digit, as a share of the label's size.
pub const DIGIT_WIDTH: f32 = 0.62;
