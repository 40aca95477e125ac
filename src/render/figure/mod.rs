//! Lays a scene out as shapes, for the SVG and PNG writers alike. All lengths are in pixels.

mod ground;
mod marks;

use super::blocks::{Block, Blocks, Mark, Viewport};
use super::palette::Rgb;
use super::scales::{Numbers, Weights};
use super::scene::Scene;
use super::shape::{Figure, Paint, Point, Shape, Stripe};
use crate::{Cell, Direction};

const SMALLEST_LINED_CELL: usize = 10;
const LONGEST_SIDE: usize = 1280;
const SHORTEST_SIDE: usize = 40;
const LARGEST_CELL: usize = 64;
const LARGEST_FADED_CELL: f32 = 2.0;

const HEAT_BANDS: usize = 64;
const WEIGHT_BANDS: usize = 16;
/// The opacity of hairline walls around a hairline route, which would otherwise be lost in them.
const FADED: f32 = 0.35;

pub(super) fn compose<'a>(scene: &Scene<'a>) -> Figure<'a> {
    let viewport = Viewport::of(scene);
    let longest = viewport.rows.len().max(viewport.cols.len());
    let (row_step, block_height) = scale(viewport.rows.len(), longest);
    let (col_step, block_width) = scale(viewport.cols.len(), longest);
    let blocks = Blocks::new(scene, &viewport, row_step, col_step);
    let numbers = Numbers::of(scene);
    let weights = Weights::of(scene.grid).filter(Weights::vary);
    let shows_heat = weights.is_none() || !scene.has_route();
    let heat = numbers.filter(|_| shows_heat).map(|numbers| numbers.heat(HEAT_BANDS));
    let shades = weights.map(|weights| weights.shades(WEIGHT_BANDS));
    let heat_key = (numbers.filter(Numbers::vary).zip(heat))
        .map(|(numbers, heat)| (numbers.text(numbers.lowest), heat, numbers.highest_in_words()));
    // The heat map leaves only a strip of each cell for its weight, and none of a small one.
    let has_room = heat.is_none() || block_width.min(block_height) >= SMALLEST_LINED_CELL;
    let shades = shades.filter(|_| has_room);
    let weight_key = (weights.map(Weights::in_words).zip(shades))
        .map(|([lightest, heaviest], shades)| (format!("weight {lightest}"), shades, heaviest));
    let keys = Vec::from_iter(heat_key.into_iter().chain(weight_key));
    let key_rows = keys.len() + usize::from(scene.frame.is_some());

    let mut drawing = Drawing::new(&blocks, [block_width, block_height], key_rows);
    drawing.floor();
    if let Some(heat) = heat {
        drawing.shade(heat, block_height);
    }
    if let Some(shades) = shades {
        drawing.shade(shades, if heat.is_some() { block_height / 5 } else { block_height });
    }
    for (row, (before, bands, after)) in keys.iter().enumerate() {
        drawing.colour_bar(row, before, *bands, after);
    }
    drawing.scale_bar(scene, keys.len());
    drawing.grid_lines();
    let is_crowded = drawing.is_crowded_by(scene);
    let is_faded = is_crowded && drawing.block_size() <= LARGEST_FADED_CELL;
    drawing.walls(if is_faded { FADED } else { 1.0 });
    drawing.bodies(scene, &viewport);
    drawing.flow();
    if is_crowded {
        drawing.routes_as_blocks();
    } else {
        drawing.routes_as_lines(scene);
    }
    drawing.exits();
    drawing.smooth_line(scene.smooth);
    drawing.via_points(scene.via, &viewport);
    drawing.ends(scene);
    if let Some(numbers) = numbers {
        drawing.numbers(numbers);
    }
    Figure {
        width: drawing.width,
        height: drawing.height,
        title: scene.title,
        shapes: drawing.shapes,
    }
}

/// The cells in a block, and the block's pixels, along a side of `cells` cells.
fn scale(cells: usize, longest: usize) -> (usize, usize) {
    let step = longest.div_ceil(LONGEST_SIDE);
    let pixels = (LONGEST_SIDE / longest).clamp(1, LARGEST_CELL);
    if pixels >= SMALLEST_LINED_CELL || cells.div_ceil(step) * pixels >= SHORTEST_SIDE {
        return (step, pixels);
    }
    // True to scale, this side would be a hairline.
    let step = (cells / SHORTEST_SIDE).max(1);
    (step, SHORTEST_SIDE.div_ceil(cells.div_ceil(step)))
}

const MARGIN: usize = 20;
const KEY_WIDTH: usize = 320;
const KEY_ROW_HEIGHT: usize = 26;
const SMALLEST_NUMBERED_CELL: usize = 26;

/// A figure in the making, and where its blocks lie.
struct Drawing<'a> {
    width: usize,
    height: usize,
    shapes: Vec<(Shape, Paint)>,
    blocks: &'a Blocks,
    block_width: usize,
    block_height: usize,
    left: usize,
}

impl<'a> Drawing<'a> {
    /// Blank, with room for `key_rows` rows under the map.
    fn new(blocks: &'a Blocks, [block_width, block_height]: [usize; 2], key_rows: usize) -> Self {
        let map_width = blocks.cols * block_width;
        let width = map_width.max(if key_rows > 0 { KEY_WIDTH } else { 0 }) + 2 * MARGIN;
        let height = blocks.rows * block_height + key_rows * KEY_ROW_HEIGHT + 2 * MARGIN;
        let left = (width - map_width) / 2;
        Self { width, height, shapes: Vec::new(), blocks, block_width, block_height, left }
    }

    /// The height at which a row of the key is centred.
    fn key_row(&self, row: usize) -> usize {
        MARGIN + self.blocks.rows * self.block_height + (row + 1) * KEY_ROW_HEIGHT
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
        self.shapes.push((shape, paint.into()));
    }

    fn add_stripes(&mut self, stripes: Vec<Stripe>, paint: impl Into<Paint>) {
        if !stripes.is_empty() {
            self.add(Shape::Stripes { stripes, height: self.block_height, sharp: false }, paint);
        }
    }

    fn add_lines(&mut self, lines: Vec<Vec<Point>>, width: f32, colour: Rgb) {
        if !lines.is_empty() {
            self.add(Shape::Lines { lines, width }, colour);
        }
    }

    /// A disc is a line of no length, so any number of them make one shape.
    fn add_discs(&mut self, centres: &[Point], radius: f32, colour: Rgb) {
        let lines = centres.iter().map(|&centre| vec![centre; 2]).collect();
        self.add_lines(lines, 2.0 * radius, colour);
    }

    fn marked(&self, mark: Mark) -> Vec<Point> {
        let marked = self.blocks.placed().filter(|(_, block)| block.mark == Some(mark));
        marked.map(|(place, _)| self.centre(place)).collect()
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

/// Points given as so far on and so far aside, from `centre` facing `way`.
fn turned<const N: usize>([x, y]: Point, way: Direction, points: [(f32, f32); N]) -> Vec<Point> {
    let (down, right) = way.offset();
    let norm = (down as f32).hypot(right as f32);
    let (dx, dy) = (right as f32 / norm, down as f32 / norm);
    points.map(|(on, aside)| [x + on * dx - aside * dy, y + on * dy + aside * dx]).into()
}

/// Its tip is `reach` from `centre`.
fn arrowhead(centre: Point, way: Direction, reach: f32, wing: f32) -> Vec<Point> {
    turned(centre, way, [(reach - wing, -wing), (reach, 0.0), (reach - wing, wing)])
}
