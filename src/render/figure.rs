//! Lays a scene out as shapes, for the SVG and PNG writers alike.

use super::blocks::{Block, Blocks, Mark, SOLID};
use super::palette::{FLOOR, Heat, INK, PAPER, ROUTE, Rgb, WALL};
use super::shape::{DIGIT_WIDTH, Figure, Paint, Point, Shape, Stripe};
use super::window::Window;
use super::{Scene, count_of_moves};
use crate::{Cell, Route};

// Lengths in pixels.
const LONGEST_SIDE: usize = 1280;
const SHORTEST_SIDE: usize = 40;
const LARGEST_CELL: usize = 64;
const SMALLEST_RULED_CELL: usize = 10;
const SMALLEST_NUMBERED_CELL: usize = 26;
const LARGEST_FADED_CELL: f32 = 2.0;
const MARGIN: usize = 20;
const FRAME: f32 = 5.0;
const KEY_WIDTH: usize = 280;
const KEY_HEIGHT: usize = 26;

const HEAT_BANDS: usize = 64;
/// The opacity of hairline walls around a hairline route, which would otherwise be lost in them.
const FADED: f32 = 0.35;

pub fn compose<'a>(scene: &Scene<'a>) -> Figure<'a> {
    let window = Window::of(scene);
    let longest = window.rows.len().max(window.cols.len());
    let (row_step, block_height) = scale(window.rows.len(), longest);
    let (col_step, block_width) = scale(window.cols.len(), longest);
    let blocks = Blocks::new(scene, &window, row_step, col_step);
    let (map_width, map_height) = (blocks.cols * block_width, blocks.rows * block_height);
    let has_key = scene.field.is_some_and(|field| field.deepest() > 0);
    let (key_width, key_height) = if has_key { (KEY_WIDTH, KEY_HEIGHT) } else { (0, 0) };
    let width = map_width.max(key_width) + 2 * MARGIN;
    let height = map_height + key_height + 2 * MARGIN;

    let figure = Figure { width, height, title: scene.title, shapes: Vec::new() };
    let left = (width - map_width) / 2;
    let mut sheet = Sheet { figure, blocks: &blocks, left, block_width, block_height };
    sheet.floor();
    if let Some(field) = scene.field {
        let heat = Heat::new(field.deepest(), HEAT_BANDS);
        sheet.heat_map(heat);
        if has_key {
            sheet.key(heat, field.deepest());
        }
    }
    sheet.rules();
    match scene.route {
        Some(route) if sheet.is_crowded_by(route) => {
            sheet.walls(if sheet.block_size() <= LARGEST_FADED_CELL { FADED } else { 1.0 });
            sheet.route_as_blocks();
        }
        Some(route) => {
            sheet.walls(1.0);
            sheet.route_as_line(route);
        }
        None => sheet.walls(1.0),
    }
    sheet.ends();
    sheet.numbers();
    sheet.figure
}

/// The cells in a block, and the block's pixels, along a side of `cells` cells.
fn scale(cells: usize, longest: usize) -> (usize, usize) {
    let step = longest.div_ceil(LONGEST_SIDE);
    let pixels = (LONGEST_SIDE / longest).clamp(1, LARGEST_CELL);
    if pixels >= SMALLEST_RULED_CELL || cells.div_ceil(step) * pixels >= SHORTEST_SIDE {
        return (step, pixels);
    }
    // True to scale, this side would be a hairline.
    let step = (cells / SHORTEST_SIDE).max(1);
    (step, SHORTEST_SIDE.div_ceil(cells.div_ceil(step)))
}

/// A figure in the making, and where its blocks lie.
struct Sheet<'a, 'b> {
    figure: Figure<'a>,
    blocks: &'b Blocks,
    left: usize,
    block_width: usize,
    block_height: usize,
}

impl Sheet<'_, '_> {
    fn floor(&mut self) {
        let size = [self.figure.width as f32, self.figure.height as f32];
        self.add(Shape::Slab { corner: [0.0; 2], size, radius: 12.0 }, PAPER);
        let ([left, top], [right, bottom]) = self.map_corners();
        for (outset, colour) in [(FRAME, WALL), (0.0, FLOOR)] {
            let corner = [left - outset, top - outset];
            let size = [right - left + 2.0 * outset, bottom - top + 2.0 * outset];
            self.add(Shape::Slab { corner, size, radius: outset }, colour);
        }
    }

    fn heat_map(&mut self, heat: Heat) {
        // A colour carries on under the walls, which makes for far fewer stripes.
        let stripes = self.stripes(heat.bands, |block, on_left| match block.moves {
            None if block.wall == SOLID => on_left,
            moves => moves.map(|moves| heat.band(moves)),
        });
        for (band, stripes) in stripes.into_iter().enumerate() {
            self.add_stripes(stripes, true, heat.colour(band));
        }
    }

    fn key(&mut self, heat: Heat, deepest: u32) {
        const BAR_WIDTH: usize = 2 * HEAT_BANDS;
        const BAR_HEIGHT: usize = 10;
        const TEXT_SIZE: f32 = 13.0;
        let texts = ["0".to_owned(), count_of_moves(deepest)];
        let rooms = texts.each_ref().map(|text| (text.len() + 2) as f32 * DIGIT_WIDTH * TEXT_SIZE);
        let width = BAR_WIDTH / heat.bands;
        let bar = (width * heat.bands) as f32;
        let left = ((self.figure.width as f32 - bar + rooms[0] - rooms[1]) / 2.0).floor();
        let top = self.figure.height - MARGIN - BAR_HEIGHT + FRAME as usize;
        for band in 0..heat.bands {
            let stripes = vec![Stripe { left: left as usize + band * width, top, width }];
            self.add(
                Shape::Stripes { stripes, height: BAR_HEIGHT, sharp: true },
                heat.colour(band),
            );
        }
        let middles = [left - rooms[0] / 2.0, left + bar + rooms[1] / 2.0];
        for (text, x) in texts.into_iter().zip(middles) {
            let centre = [x, (top + BAR_HEIGHT / 2) as f32];
            self.add(Shape::Label { text, centre, size: TEXT_SIZE, bold: false }, INK);
        }
    }

    /// Faint lines between the cells.
    fn rules(&mut self) {
        if self.block_size() < SMALLEST_RULED_CELL as f32 {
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

    fn walls(&mut self, opacity: f32) {
        let stripes = self.stripes(SOLID.into(), |block, _| usize::from(block.wall).checked_sub(1));
        for (quarters, stripes) in (1..=SOLID).zip(stripes) {
            let opacity = opacity * f32::from(quarters) / f32::from(SOLID);
            self.add_stripes(stripes, false, Paint { colour: WALL, opacity });
        }
    }

    /// Whether the route's line would be a blot: wider than its corridor, and all over the map.
    fn is_crowded_by(&self, route: &Route) -> bool {
        let ([left, top], [right, bottom]) = self.map_corners();
        self.block_size() < 2.0 * self.line_width()
            && self.length_of(route) * self.line_width() > (right - left) * (bottom - top) / 8.0
    }

    fn route_as_blocks(&mut self) {
        let stripes = self.stripes(1, |block, _| (block.links != 0).then_some(0)).concat();
        self.add_stripes(stripes, false, ROUTE);
    }

    fn route_as_line(&mut self, route: &Route) {
        let width = self.line_width();
        let mut line: Vec<Point> = route.corners().map(|cell| self.centre_of(cell)).collect();
        line.dedup();
        self.add(Shape::Lines { lines: vec![line.clone()], width: width + 3.0 }, PAPER);
        self.add(Shape::Lines { lines: vec![line], width }, ROUTE);

        let share = if self.is_numbered() { 0.29 } else { 0.24 };
        let radius = (self.block_size() * share).max(4.0);
        let room_for_stops = self.length_of(route) >= route.moves() as f32 * 3.0 * radius;
        let stops = if room_for_stops {
            self.marked(Mark::Stop)
        } else {
            vec![self.centre_of(route.end())]
        };
        self.add_discs(&stops, radius, ROUTE);
        self.add_discs(&stops, radius - (radius * 0.18).max(1.8), PAPER);
    }

    fn ends(&mut self) {
        const MOST_LETTERS: usize = 1000;
        let radius = (self.block_size() * 0.31).max(9.0);
        for (mark, letter, colour) in [(Mark::Goal, "G", ROUTE), (Mark::Start, "S", INK)] {
            let centres = self.marked(mark);
            self.add_discs(&centres, radius + 1.5, PAPER);
            self.add_discs(&centres, radius, colour);
            for centre in centres.into_iter().take(MOST_LETTERS) {
                let text = letter.to_owned();
                self.add(Shape::Label { text, centre, size: radius * 1.2, bold: true }, PAPER);
            }
        }
    }

    /// The moves in each cell: in its middle, or in its corner if something else is there.
    fn numbers(&mut self) {
        if !self.is_numbered() {
            return;
        }
        let side = self.block_size();
        for (place, block) in self.blocks.placed() {
            let (Some(moves), [x, y]) = (block.moves, self.centre(place)) else { continue };
            let (inset, size) = match block.mark {
                Some(Mark::Start) => continue,
                Some(Mark::Goal) => (0.35, 0.21),
                None if block.links != 0 => (0.29, 0.25),
                None | Some(Mark::Stop) => (0.0, 0.34),
            };
            let (text, centre) = (moves.to_string(), [x - side * inset, y - side * inset]);
            // Three digits or more shrink to fit.
            let size = side * size * (2.2 / text.len() as f32).min(1.0);
            let bold = block.mark == Some(Mark::Stop);
            self.add(Shape::Label { text, centre, size, bold }, INK);
        }
    }

    /// The runs of like blocks in each row, sorted into `kinds` lists. `kind_of` sees a block and
    /// the kind on its left.
    fn stripes(
        &self,
        kinds: usize,
        kind_of: impl Fn(Block, Option<usize>) -> Option<usize>,
    ) -> Vec<Vec<Stripe>> {
        let mut lists = vec![Vec::<Stripe>::new(); kinds];
        let mut on_left = None;
        for (place, block) in self.blocks.placed() {
            let kind = kind_of(block, on_left);
            if let Some(list) = kind.map(|kind| &mut lists[kind]) {
                match list.last_mut() {
                    Some(last) if kind == on_left && place.col > 0 => {
                        last.width += self.block_width
                    }
                    _ => list.push(self.stripe(place)),
                }
            }
            on_left = kind;
        }
        lists
    }

    fn add(&mut self, shape: Shape, paint: impl Into<Paint>) {
        self.figure.shapes.push((shape, paint.into()));
    }

    fn add_stripes(&mut self, stripes: Vec<Stripe>, sharp: bool, paint: impl Into<Paint>) {
        if !stripes.is_empty() {
            self.add(Shape::Stripes { stripes, height: self.block_height, sharp }, paint);
        }
    }

    /// A disc is a line of no length, so any number of them make one shape.
    fn add_discs(&mut self, centres: &[Point], radius: f32, colour: Rgb) {
        if !centres.is_empty() {
            let lines = centres.iter().map(|&centre| vec![centre; 2]).collect();
            self.add(Shape::Lines { lines, width: 2.0 * radius }, colour);
        }
    }

    fn marked(&self, mark: Mark) -> Vec<Point> {
        let marked = self.blocks.placed().filter(|(_, block)| block.mark == Some(mark));
        marked.map(|(place, _)| self.centre(place)).collect()
    }

    fn length_of(&self, route: &Route) -> f32 {
        let legs = route.legs().map(|leg| [leg.from, leg.to].map(|cell| self.centre_of(cell)));
        legs.map(|[from, to]| (to[0] - from[0]).abs() + (to[1] - from[1]).abs()).sum()
    }

    fn line_width(&self) -> f32 {
        (self.block_size() * 0.14).max(3.0)
    }

    fn is_numbered(&self) -> bool {
        self.block_size() >= SMALLEST_NUMBERED_CELL as f32
    }

    fn block_size(&self) -> f32 {
        self.block_width.min(self.block_height) as f32
    }

    fn stripe(&self, place: Cell) -> Stripe {
        let left = self.left + place.col * self.block_width;
        Stripe { left, top: MARGIN + place.row * self.block_height, width: self.block_width }
    }

    fn centre(&self, place: Cell) -> Point {
        let Stripe { left, top, width } = self.stripe(place);
        [left as f32 + width as f32 / 2.0, top as f32 + self.block_height as f32 / 2.0]
    }

    fn centre_of(&self, cell: Cell) -> Point {
        self.centre(self.blocks.place_of(cell))
    }

    /// The top left and bottom right of the map.
    fn map_corners(&self) -> (Point, Point) {
        let beyond = self.stripe(Cell::new(self.blocks.rows, self.blocks.cols));
        ([self.left as f32, MARGIN as f32], [beyond.left as f32, beyond.top as f32])
    }
}
