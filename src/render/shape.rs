//! The few shapes that the SVG and PNG writers know how to draw. All lengths are in pixels.

use super::palette::Rgb;

/// Across, then down, from the top left.
pub(super) type Point = [f32; 2];

/// A whole picture: shapes to paint in order.
pub(super) struct Figure<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) title: Option<&'a str>,
    pub(super) shapes: Vec<(Shape, Paint)>,
}

pub(super) enum Shape {
    RoundedRect {
        corner: Point,
        size: Point,
        radius: f32,
    },
    /// Rectangles of one height on whole pixels, in reading order. Those that tile an area with
    /// other colours are `sharp`, since smoothing their edges would leave seams.
    Stripes {
        stripes: Vec<Stripe>,
        height: usize,
        sharp: bool,
    },
    /// Lines through points, with round ends and joints.
    Lines {
        lines: Vec<Vec<Point>>,
        width: f32,
    },
    /// Only what `lettering.rs` can spell.
    Label {
        text: String,
        centre: Point,
        size: f32,
        bold: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Stripe {
    pub(super) left: usize,
    pub(super) top: usize,
    pub(super) width: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) colour: Rgb,
    pub(super) opacity: f32,
}

impl From<Rgb> for Paint {
    fn from(colour: Rgb) -> Self {
        Self { colour, opacity: 1.0 }
    }
}

/// The height of a digit, as a share of the label's size.
pub(super) const DIGIT_HEIGHT: f32 = 0.72;
/// About the width of a digit, as a share of the label's size.
pub(super) const DIGIT_WIDTH: f32 = 0.62;
