//! A scene cropped, and scaled down to blocks of cells, each of which is drawn as one thing.

use std::ops::Range;

use super::palette::ROUTES;
use super::scene::Scene;
use crate::grid::coords::TOLERANCE;
use crate::room;
use crate::{Cell, Direction, Directions, Leg, Movement, Route};

/// A grid up to this size is clear enough whole.
const LONGEST_SIDE_KEPT_WHOLE: usize = 64;
/// The wall left on each side of a cropped picture is this many times thinner than the picture.
const BORDER_RATIO: usize = 16;

/// The part of a grid that a picture shows.
pub(super) struct Viewport {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
    pub(super) is_cropped: bool,
}

impl Viewport {
    /// The whole grid, unless most of it is a solid margin, like the unexplored space around a
    /// robot's map.
    pub(super) fn of(scene: &Scene) -> Self {
        let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
        let is_worth_cropping = |part: &Self| 2 * part.rows.len() * part.cols.len() < rows * cols;
        (rows.max(cols) > LONGEST_SIDE_KEPT_WHOLE)
            .then(|| Self::around_content(scene))
            .flatten()
            .filter(is_worth_cropping)
            .unwrap_or(Self { rows: 0..rows, cols: 0..cols, is_cropped: false })
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// Around the open cells, the ends and the route, if there are any.
    fn around_content(scene: &Scene) -> Option<Self> {
        let grid = scene.grid;
        let outermost_open = (0..grid.rows()).flat_map(|row| {
            let cells = (0..grid.cols()).map(move |col| Cell::new(row, col));
            let mut open = cells.filter(|&cell| grid.is_open(cell));
            [open.next(), open.next_back()].into_iter().flatten()
        });
        let ends = scene.starts.iter().chain(scene.goals).chain(scene.via).copied();
        let corners = scene.routes().flat_map(Route::corners).chain(scene.smooth.iter().copied());
        let content = outermost_open.chain(ends).chain(corners).filter(|&cell| grid.contains(cell));

        let (first, last) =
            content.map(|cell| (cell, cell)).reduce(|(first, last), (cell, _)| {
                let first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
                (first, Cell::new(last.row.max(cell.row), last.col.max(cell.col)))
            })?;
        let border = 1 + (last.row - first.row).max(last.col - first.col) / BORDER_RATIO;
        let span = |first: usize, last: usize, side: usize| {
            first.saturating_sub(border)..side.min(last + 1 + border)
        };
        Some(Self {
            rows: span(first.row, last.row, grid.rows()),
            cols: span(first.col, last.col, grid.cols()),
            is_cropped: true,
        })
    }
}

/// The value of [`Block::wall`] when every cell is a wall.
pub(super) const SOLID: u8 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The share of walls, in quarters.
    pub(super) wall: u8,
    /// The least of its cells' moves or costs, or infinity.
    cost: f64,
    /// The mean over its open cells. It is NaN if there are none, or the grid has no weights.
    weight: f32,
    /// The only ways out, if it is one cell and those are limited.
    pub(super) exits: Option<Directions>,
    /// A bit for each [`Direction`] in which the route runs from it, forwards or back.
    pub(super) links: u8,
    /// Which of [`ROUTES`] the last route across it has.
    pub(super) route_colour: u8,
    pub(super) ends_a_route: bool,
    pub(super) is_on_smooth: bool,
    /// The next step from it, if it is one cell.
    pub(super) flow: Option<Direction>,
    /// Each kind hides those that are listed before it.
    pub(super) mark: Option<Mark>,
    pub(super) is_under_body: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// The end of a move.
    Stop,
    Via,
    Goal,
    Start,
}

impl Mark {
    /// The headings that are asked for here, at a price or without fail.
    pub(super) fn headings(self, movement: Movement) -> Vec<Direction> {
        let ways: Directions = match self {
            Self::Start => movement.facing().chain(movement.leave()).collect(),
            Self::Goal => movement.arrive().chain(movement.enter()).collect(),
            Self::Via | Self::Stop => Directions::NONE,
        };
        ways.iter().collect()
    }
}

impl Block {
    pub(super) fn cost(self) -> Option<f64> {
        self.cost.is_finite().then_some(self.cost)
    }

    pub(super) fn weight(self) -> Option<f64> {
        self.weight.is_finite().then_some(self.weight.into())
    }

    pub(super) fn links_to(self, direction: Direction) -> bool {
        self.links & 1 << direction as u8 != 0
    }
}

pub(super) struct Blocks {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The rows of cells in a block.
    pub(super) row_step: usize,
    /// The columns of cells in a block.
    pub(super) col_step: usize,
    top_left: Cell,
    blocks: Vec<Block>,
}

impl Blocks {
    pub(super) fn new(
        scene: &Scene,
        viewport: &Viewport,
        row_step: usize,
        col_step: usize,
    ) -> Self {
        let grid = scene.grid;
        let (rows, cols) =
            (viewport.rows.len().div_ceil(row_step), viewport.cols.len().div_ceil(col_step));
        let top_left = Cell::new(viewport.rows.start, viewport.cols.start);
        let is_exact = row_step == 1 && col_step == 1;
        let measure = |index: usize| {
            let top = top_left.row + index / cols * row_step;
            let left = top_left.col + index % cols * col_step;
            let down = top..viewport.rows.end.min(top + row_step);
            let across = left..viewport.cols.end.min(left + col_step);
            let sides = [down.len(), across.len()].map(|side| side as u64);
            let cells =
                || down.clone().flat_map(|row| across.clone().map(move |c| Cell::new(row, c)));
            let walls = cells().filter(|&cell| !grid.is_open(cell)).count() as u64;
            let weight = grid.weights().map_or(f64::NAN, |_| {
                let weights = cells().map(|cell| grid.weight(cell)).filter(|w| w.is_finite());
                weights.sum::<f64>() / (sides[0] * sides[1] - walls) as f64
            });
            let only_cell = Some(Cell::new(top, left)).filter(|_| is_exact && walls == 0);
            Block {
                wall: quarters(walls, sides),
                cost: f64::INFINITY,
                weight: weight as f32,
                exits: only_cell
                    .map(|cell| grid.exits(cell))
                    .filter(|&ways| ways != Directions::ALL),
                flow: only_cell.and_then(|_| *scene.flow.get(top * grid.cols() + left)?),
                ..Block::default()
            }
        };
        let blocks = room::collect((0..rows * cols).map(measure));
        // For what is drawn of them.
        room::expect(32 * blocks.len());
        let mut this = Self { rows, cols, row_step, col_step, top_left, blocks };

        if let Some(field) = scene.field {
            field.for_each_reached(grid, |cell, cost| {
                if viewport.contains(cell) {
                    let least = &mut this.at_mut(this.place_of(cell)).cost;
                    *least = least.min(cost);
                }
            });
        }
        for (nth, route) in scene.routes().enumerate() {
            this.link(route, (nth % ROUTES.len()) as u8);
        }
        scene.smooth.windows(2).for_each(|ends| this.cross(ends[0], ends[1]));
        let stops = scene.routes().map(|route| (Mark::Stop, route.waypoints()));
        let ends = [(Mark::Via, scene.via), (Mark::Goal, scene.goals), (Mark::Start, scene.starts)];
        for (mark, cells) in stops.chain(ends) {
            for &cell in cells.iter().filter(|&&cell| viewport.contains(cell)) {
                this.at_mut(this.place_of(cell)).mark = Some(mark);
            }
        }
        this
    }

    /// The row and column of the block that holds `cell`.
    pub(super) fn place_of(&self, cell: Cell) -> Cell {
        let (down, across) = (cell.row - self.top_left.row, cell.col - self.top_left.col);
        Cell::new(down / self.row_step, across / self.col_step)
    }

    pub(super) fn by_row(&self) -> impl Iterator<Item = &[Block]> {
        self.blocks.chunks(self.cols)
    }

    /// Every block with its place, in reading order.
    pub(super) fn placed(&self) -> impl Iterator<Item = (Cell, Block)> {
        let place = |index| Cell::new(index / self.cols, index % self.cols);
        self.blocks.iter().enumerate().map(move |(index, &block)| (place(index), block))
    }

    /// The block that holds `cell`.
    pub(super) fn at(&self, cell: Cell) -> Block {
        let place = self.place_of(cell);
        self.blocks[place.row * self.cols + place.col]
    }

    fn at_mut(&mut self, place: Cell) -> &mut Block {
        &mut self.blocks[place.row * self.cols + place.col]
    }

    fn link(&mut self, route: &Route, colour: u8) {
        self.at_mut(self.place_of(route.start())).route_colour = colour;
        self.at_mut(self.place_of(route.end())).ends_a_route = true;
        for Leg { from, direction, length, .. } in route.legs() {
            let mut here = self.place_of(from);
            for cell in (1..=length).filter_map(|cells| from.step(direction, cells)) {
                let next = self.place_of(cell);
                if next != here {
                    self.at_mut(here).links |= 1 << direction as u8;
                    self.at_mut(next).links |= 1 << direction.opposite() as u8;
                    self.at_mut(next).route_colour = colour;
                    here = next;
                }
            }
        }
    }

    /// Flags a thin line of blocks from one cell to another.
    fn cross(&mut self, from: Cell, to: Cell) {
        let (from, to) = (self.place_of(from), self.place_of(to));
        let steps = from.chebyshev(to).max(1);
        for step in 0..=steps {
            let along = |a: usize, b: usize| (a * (steps - step) + b * step + steps / 2) / steps;
            let place = Cell::new(along(from.row, to.row), along(from.col, to.col));
            self.at_mut(place).is_on_smooth = true;
        }
    }

    /// Flags the blocks that have a cell under the body, wherever it is drawn.
    pub(super) fn add_bodies(&mut self, scene: &Scene) {
        let (body, steps) = (scene.body, [self.row_step, self.col_step]);
        for place in scene.body_places() {
            let first = [place.row - self.top_left.row, place.col - self.top_left.col];
            // The cells between the body and the nth block, along one axis.
            let gap = |axis: usize, nth: usize| {
                let last = first[axis].saturating_add([body.rows(), body.cols()][axis] - 1);
                let (near, far) = (nth * steps[axis], (nth + 1) * steps[axis] - 1);
                (near.saturating_sub(last) + first[axis].saturating_sub(far)) as f64
            };
            for (index, block) in self.blocks.iter_mut().enumerate() {
                let distance = gap(0, index / self.cols).hypot(gap(1, index % self.cols));
                block.is_under_body |= distance <= body.radius() + TOLERANCE;
            }
        }
    }
}

/// Rounds towards the middle, so that neither a thin wall nor a thin corridor vanishes. Only specks
/// do: walls too few to reach halfway across the block.
fn quarters(walls: u64, [height, width]: [u64; 2]) -> u8 {
    let cells = height * width;
    if walls == cells {
        SOLID
    } else if 2 * walls < height.min(width) {
        0
    } else {
        ((walls * u64::from(SOLID) + cells / 2) / cells).clamp(1, u64::from(SOLID) - 1) as u8
    }
}
