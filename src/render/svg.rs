//! A figure as an SVG document.

use std::fmt::{self, Display, Formatter, Write};
use std::mem;

use super::palette::Rgb;
use super::shape::{DIGIT_HEIGHT, Figure, Paint, Point, Shape, Stripe};

pub(super) struct Document<'a>(pub(super) &'a Figure<'a>);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Figure { width, height, title, shapes } = self.0;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" role="img" fill="none" "#)?;
        writeln!(f, r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#)?;
        if let Some(title) = title {
            writeln!(f, "<title>{}</title>", Escaped(title))?;
        }
        for (shape, paint) in shapes {
            element(f, shape, *paint)?;
        }
        writeln!(f, "</svg>")
    }
}

fn element(f: &mut Formatter<'_>, shape: &Shape, paint: Paint) -> fmt::Result {
    let (fill, stroke) = (Painted("fill", paint), Painted("stroke", paint));
    match *shape {
        Shape::RoundedRect { corner: [x, y], size: [width, height], radius } => {
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            writeln!(f, r#"rx="{radius}" {fill}/>"#)
        }
        Shape::Stripes { ref stripes, height, sharp } => {
            let edges = if sharp { r#" shape-rendering="crispEdges""# } else { "" };
            write!(f, r#"<path {stroke} stroke-width="{height}"{edges} d=""#)?;
            stripes_path(f, stripes, height)?;
            writeln!(f, r#""/>"#)
        }
        Shape::Lines { ref lines, width } => {
            write!(f, r#"<path {stroke} stroke-width="{}" "#, tenths(width))?;
            write!(f, r#"stroke-linecap="round" stroke-linejoin="round" d=""#)?;
            lines.iter().try_for_each(|line| line_path(f, line))?;
            writeln!(f, r#""/>"#)
        }
        Shape::Label { ref text, centre: [x, y], size, bold } => {
            let [x, y, size] = [x, y + size * DIGIT_HEIGHT / 2.0, size].map(tenths);
            let weight = if bold { r#" font-weight="bold""# } else { "" };
            writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}"{weight} {fill}>{text}</text>"#)
        }
    }
}

/// Each stripe is a thick level line, which takes a third of the text that a rectangle does.
fn stripes_path(f: &mut Formatter<'_>, stripes: &[Stripe], height: usize) -> fmt::Result {
    for row in stripes.chunk_by(|a, b| a.top == b.top) {
        write!(f, "M{} {}h{}", row[0].left, row[0].top as f32 + height as f32 / 2.0, row[0].width)?;
        for pair in row.windows(2) {
            write!(f, "m{} 0h{}", pair[1].left - pair[0].left - pair[0].width, pair[1].width)?;
        }
    }
    Ok(())
}

fn line_path(f: &mut Formatter<'_>, line: &[Point]) -> fmt::Result {
    let mut points = line.iter().map(|point| point.map(tenths));
    let Some(mut from) = points.next() else { return Ok(()) };
    write!(f, "M{} {}", from[0], from[1])?;
    points.try_for_each(|[x, y]| match mem::replace(&mut from, [x, y]) {
        [_, from_y] if y == from_y => write!(f, "H{x}"),
        [from_x, _] if x == from_x => write!(f, "V{y}"),
        _ => write!(f, "L{x} {y}"),
    })
}

fn tenths(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

/// The attributes that give a fill or a stroke its paint.
struct Painted(&'static str, Paint);

impl Display for Painted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(part, Paint { colour: Rgb([red, green, blue]), opacity }) = *self;
        write!(f, r##"{part}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if opacity < 1.0 {
            write!(f, r#" {part}-opacity="{opacity}""#)?;
        }
        Ok(())
    }
}

/// Any text, as the content of an element.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to write most of these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                f.write_char(char::REPLACEMENT_CHARACTER)
            }
            _ => f.write_char(c),
        })
    }
}
