//! What lies on the ground: the routes, and the ends with their headings and the body.

use super::{Drawing, arrowhead};
use crate::render::blocks::{Block, Mark, Viewport};
use crate::render::palette::{INK, PAPER, ROUTE, ROUTES, Rgb};
use crate::render::scene::Scene;
use crate::render::shape::{Paint, Point, Shape};
use crate::{Cell, Direction, Route};

/// More starts or goals than this are a region.
const MOST_DISCS: usize = 500;

impl Drawing<'_> {
    /// Whether the routes' lines would be a blot: wider than their corridors, and all over the map.
    pub(super) fn is_crowded_by(&self, scene: &Scene) -> bool {
        let ([left, top], [right, bottom]) = self.map_corners();
        let length: f32 = scene.routes().map(|route| self.length_of(route)).sum();
        self.block_size() < 2.0 * self.line_width()
            && length * self.line_width() > (right - left) * (bottom - top) / 8.0
    }

    pub(super) fn routes_as_blocks(&mut self) {
        let colour_of = |block: Block, _| (block.links != 0).then_some(block.route_colour.into());
        for (stripes, colour) in self.stripes(ROUTES.len(), colour_of).into_iter().zip(ROUTES) {
            self.add_stripes(stripes, colour);
        }
    }

    /// Each is thinner than the one before, so that a stretch which they share shows them all.
    pub(super) fn routes_as_lines(&mut self, scene: &Scene) {
        let routes = Vec::from_iter(scene.routes());
        let colours = routes.len().min(ROUTES.len());
        let of_colour = |nth: usize| routes.iter().skip(nth).step_by(colours).copied();
        let thinnest = self.line_width() / (colours as f32).sqrt();
        let width = |nth: usize| thinnest * (1.0 + 0.7 * (colours - 1 - nth) as f32);
        let lines = Vec::from_iter((0..colours).map(|nth| {
            Vec::from_iter(of_colour(nth).map(|route| self.line_through(route.corners())))
        }));
        for (nth, lines) in lines.iter().enumerate() {
            self.add_lines(lines.clone(), width(nth) + 3.0, PAPER);
        }
        for (nth, lines) in lines.into_iter().enumerate() {
            self.add_lines(lines, width(nth), ROUTES[nth]);
        }

        let share = if self.is_numbered() { 0.29 } else { 0.24 };
        let radius = (self.block_size() * share).max(4.0);
        for (nth, colour) in ROUTES.into_iter().enumerate().take(colours) {
            let stops = of_colour(nth).flat_map(|route| {
                let has_room = self.length_of(route) >= route.moves() as f32 * 3.0 * radius;
                &route.waypoints()[if has_room { 0 } else { route.moves() as usize }..]
            });
            let is_bare = |&stop: &Cell| self.blocks.at(stop).mark == Some(Mark::Stop);
            let stops = self.line_through(stops.copied().filter(is_bare));
            self.add_discs(&stops, radius, colour);
            self.add_discs(&stops, radius - (radius * 0.18).max(1.8), PAPER);
        }
    }

    pub(super) fn smooth_line(&mut self, points: &[Cell]) {
        if points.len() > 1 {
            let (line, width) =
                (self.line_through(points.iter().copied()), self.line_width() * 0.6);
            self.add_lines(vec![line.clone()], width + 2.0, PAPER);
            self.add_lines(vec![line], width, INK);
        }
    }

    fn line_through(&self, cells: impl Iterator<Item = Cell>) -> Vec<Point> {
        let mut line = Vec::from_iter(cells.map(|cell| self.centre_of(cell)));
        line.dedup();
        line
    }

    fn length_of(&self, route: &Route) -> f32 {
        let legs = route.legs().map(|leg| [leg.from, leg.to].map(|cell| self.centre_of(cell)));
        legs.map(|[from, to]| (to[0] - from[0]).hypot(to[1] - from[1])).sum()
    }

    fn line_width(&self) -> f32 {
        (self.block_size() * 0.14).max(3.0)
    }

    fn end_radius(&self) -> f32 {
        (self.block_size() * 0.31).max(9.0)
    }

    /// Numbered rings. Where several share a block, the first shows.
    pub(super) fn via_points(&mut self, via: &[Cell], viewport: &Viewport) {
        let radius = self.end_radius();
        let first = via.iter().enumerate().take(MOST_DISCS).rev();
        for (nth, &cell) in first.filter(|&(_, &cell)| viewport.contains(cell)) {
            let (centre, text) = (self.centre_of(cell), (nth + 1).to_string());
            self.add_discs(&[centre], radius, INK);
            self.add_discs(&[centre], radius * 0.84, PAPER);
            let size = radius * (2.2 / text.len() as f32).min(1.2);
            self.add(Shape::Label { text, centre, size, bold: true }, INK);
        }
    }

    pub(super) fn ends(&mut self, scene: &Scene) {
        let radius = self.end_radius();
        let mut kinds = [(Mark::Goal, "G", ROUTE), (Mark::Start, "S", INK)]
            .map(|kind| (self.marked(kind.0), kind));
        // The few are drawn over the many.
        if kinds[0].0.len() < kinds[1].0.len() {
            kinds.reverse();
        }
        for (mut centres, (mark, letter, colour)) in kinds {
            if centres.len() > MOST_DISCS {
                self.region(mark, colour);
                // The route's own ends come first, and so keep their discs.
                let is_marked = |&end: &Cell| self.blocks.at(end).mark == Some(mark);
                let ends = scene.route_ends().filter(is_marked).map(|end| self.centre_of(end));
                centres = one_in_each_square(ends.chain(centres), 8.0 * radius);
            }
            self.add_discs(&centres, radius + 1.5, PAPER);
            self.add_discs(&centres, radius, colour);
            self.arrows(&centres, radius, &mark.headings(scene.movement));
            for centre in centres {
                let text = letter.to_owned();
                self.add(Shape::Label { text, centre, size: radius * 1.2, bold: true }, PAPER);
            }
        }
    }

    /// Tints every block that has `mark`, lightly enough not to look like a wall.
    fn region(&mut self, mark: Mark, colour: Rgb) {
        let stripes = self.stripes(1, |block, _| (block.mark == Some(mark)).then_some(0)).concat();
        self.add_stripes(stripes, Paint { colour, opacity: 0.45 });
    }

    /// An arrowhead on the rim of each disc, for each heading.
    fn arrows(&mut self, centres: &[Point], radius: f32, headings: &[Direction]) {
        let (reach, wing, width) = (radius * 1.3 + 5.0, radius * 0.2 + 2.0, radius * 0.1 + 1.2);
        let around = |&at| headings.iter().map(move |&way| arrowhead(at, way, reach, wing));
        let lines = Vec::from_iter(centres.iter().flat_map(around));
        self.add_lines(lines.clone(), width + 2.5, PAPER);
        self.add_lines(lines, width, INK);
    }

    /// The body's rectangle, grown by its radius and cut to the map.
    pub(super) fn bodies(&mut self, scene: &Scene, viewport: &Viewport) {
        let (body, (top_left, bottom_right)) = (scene.body, self.map_corners());
        let cell = [
            self.block_width as f64 / self.blocks.col_step as f64,
            self.block_height as f64 / self.blocks.row_step as f64,
        ];
        // From the centres of its outer cells.
        let outset = body.radius().max(0.5);
        for place in scene.body_places() {
            let first = [place.col - viewport.cols.start, place.row - viewport.rows.start];
            let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
                let centre = first[axis] as f64 + 0.5;
                let last = centre + ([body.cols(), body.rows()][axis] - 1) as f64;
                let pixels = |cells: f64| top_left[axis] + (cells * cell[axis]).round() as f32;
                [centre - outset, last + outset]
                    .map(|at| pixels(at).clamp(top_left[axis], bottom_right[axis]))
            });
            let size = [right - left, bottom - top];
            let radius = (body.radius().max(0.15) * cell[0].min(cell[1])).round() as f32;
            let radius = radius.min(size[0].min(size[1]) / 2.0);
            let shape = Shape::RoundedRect { corner: [left, top], size, radius };
            self.add(shape, Paint { colour: ROUTE, opacity: 0.3 });
        }
    }
}

/// A picture has room for a few hundred such squares.
fn one_in_each_square(centres: impl Iterator<Item = Point>, side: f32) -> Vec<Point> {
    let (mut kept, mut taken) = (Vec::new(), Vec::new());
    for centre in centres {
        let square = centre.map(|length| (length / side) as u32);
        if !taken.iter().rev().any(|&other| other == square) {
            taken.push(square);
            kept.push(centre);
        }
    }
    kept
}
