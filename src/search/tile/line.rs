//! Walks along one row, column or diagonal, a tile at a time.

use std::ops::Range;

use crate::Cell;
use crate::Direction::{self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::search::board::Board;

const TILE: isize = SIDE as isize;

/// The part of a line that lies in one tile.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub tile: usize,
    pub cells: Bitboard,
    /// The steps to where the line meets the tile's near edge, or would if that were longer.
    near_edge: isize,
    /// The steps to the first cell of the next tile.
    pub next_tile: usize,
}

impl Stretch {
    /// The steps from the line's origin to the cell of `bit`.
    #[inline(always)]
    pub(crate) fn steps_to(self, bit: u32, way: Direction) -> usize {
        (self.near_edge + place(bit, way)) as usize
    }
}

/// Whether a walk comes to the cells in reading order.
#[inline(always)]
pub(crate) fn ascends(way: Direction) -> bool {
    matches!(way, Right | DownRight | Down | DownLeft)
}

/// On the line through the cell of `bit`, the cells that a walk comes to after it.
#[inline(always)]
fn after(bit: u32, way: Direction) -> Bitboard {
    Bitboard(if ascends(way) { !1 << bit } else { (1 << bit) - 1 })
}

/// The bit of the first of `cells` that a walk along their line comes to.
#[inline(always)]
pub(crate) fn first(cells: Bitboard, way: Direction) -> u32 {
    if ascends(way) { cells.lowest() } else { cells.highest() }
}

/// On the line of `cells`, those that a walk comes to before any of them.
#[inline(always)]
pub(crate) fn before_first(cells: Bitboard, way: Direction) -> Bitboard {
    if cells.is_empty() { Bitboard::FULL } else { after(first(cells, way), way.opposite()) }
}

/// The steps from a tile's near edge to the cell of `bit`. For a diagonal that is the top or the
/// bottom edge.
#[inline(always)]
fn place(bit: u32, way: Direction) -> isize {
    let (row, col) = (bit as isize / TILE, bit as isize % TILE);
    match way {
        Right => col,
        Left => TILE - 1 - col,
        Down | DownRight | DownLeft => row,
        Up | UpRight | UpLeft => TILE - 1 - row,
    }
}

/// The whole line through the cell of `bit`, within its tile.
#[inline(always)]
fn through(bit: u32, way: Direction) -> Bitboard {
    let (row, col) = (bit / 8, bit % 8);
    let lowered = |diagonal: u64, rows: i32| {
        if rows >= 0 { diagonal << (8 * rows) } else { diagonal >> (-8 * rows) }
    };
    Bitboard(match way {
        Right | Left => Bitboard::first_rows(1).0 << (8 * row),
        Down | Up => Bitboard::first_cols(1).0 << col,
        DownRight | UpLeft => lowered(0x8040_2010_0804_0201, row as i32 - col as i32),
        DownLeft | UpRight => lowered(0x0102_0408_1020_4080, (row + col) as i32 - 7),
    })
}

/// The line beyond the cell of `bit`, tile by tile. It has no end: the caller stops at the border.
#[inline(always)]
pub(crate) fn stretches(
    tiling: Tiling,
    tile: usize,
    bit: u32,
    way: Direction,
) -> impl Iterator<Item = Stretch> {
    let (down, right) = way.offset();
    let (mut tile, mut entry, mut steps) = (tile, bit, 0);
    let (mut cells, mut near_edge) = (through(bit, way) & after(bit, way), -place(bit, way));
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let mut here = Stretch { tile, cells, near_edge, next_tile: 0 };
            if way.is_diagonal() {
                let sideways = if right > 0 { Right } else { Left };
                let inside = TILE - place(entry, way).max(place(entry, sideways));
                let row = entry as isize / TILE + down * inside;
                let col = entry as isize % TILE + right * inside;
                let tiles = row.div_euclid(TILE) * tiling.stride as isize + col.div_euclid(TILE);
                tile = tile.saturating_add_signed(tiles);
                entry = (row.rem_euclid(TILE) * TILE + col.rem_euclid(TILE)) as u32;
                steps += inside;
                near_edge = steps - place(entry, way);
            } else {
                tile = tile.wrapping_add_signed(down * tiling.stride as isize + right);
                near_edge += TILE;
                steps = near_edge;
            }
            cells = through(entry, way);
            here.next_tile = steps as usize;
            Some(here)
        },
    )
}

/// How many cells in a row, up to `most`, are clear when walking from `from`. `clear` gives a
/// tile's clear cells, and must give none off the grid.
#[inline(always)]
pub(crate) fn clear_run(
    tiling: Tiling,
    from: Cell,
    way: impl Into<Direction>,
    most: usize,
    clear: impl Fn(usize) -> Bitboard,
) -> usize {
    let ((tile, bit), way) = (tiling.tile_and_bit(from), way.into());
    for stretch in stretches(tiling, tile, bit, way) {
        let blocked = stretch.cells & !clear(stretch.tile);
        if blocked.any() {
            return most.min(stretch.steps_to(first(blocked, way), way) - 1);
        }
        if stretch.next_tile > most {
            break;
        }
    }
    most
}

/// Whether a stretch of a row or a column is all open, from its `first` cell to its `last`.
#[inline(always)]
pub(crate) fn is_all_open(board: &Board, [first, last]: [Cell; 2], way: Direction) -> bool {
    let ((tile, first_bit), (last_tile, last_bit)) =
        (board.tiling.tile_and_bit(first), board.tiling.tile_and_bit(last));
    let line = through(first_bit, way);
    let (head, tail) = (line & Bitboard(!0 << first_bit), line & Bitboard(!0 >> (63 - last_bit)));
    if tile == last_tile {
        return !(head & tail).intersects(!board.open_in(tile));
    }
    let next = board.tiling.neighbour(tile, way);
    !(head & !board.open_in(tile) | tail & !board.open_in(last_tile)).any()
        && (next == last_tile || !line.intersects(walls_in(board, next..last_tile, next - tile)))
}

/// Stopping at the first wall would cost more than the few tiles that it spares.
#[inline(never)]
fn walls_in(board: &Board, tiles: Range<usize>, step: usize) -> Bitboard {
    let (mut tile, mut open) = (tiles.start, Bitboard::FULL);
    while tile < tiles.end {
        (open, tile) = (open & board.open_in(tile), tile + step);
    }
    !open
}

/// The cell just beyond a [`clear_run`], if it is among a tile's `targets`.
#[inline(always)]
pub(crate) fn target_after_run(
    tiling: Tiling,
    from: Cell,
    way: impl Into<Direction> + Copy,
    most: usize,
    clear: impl Fn(usize) -> Bitboard,
    targets: impl Fn(usize) -> Bitboard,
) -> Option<Cell> {
    let passed = clear_run(tiling, from, way, most, clear);
    let cell = Some(from.wrapping_step(way, passed + 1)).filter(|&cell| tiling.contains(cell))?;
    let (tile, bit) = tiling.tile_and_bit(cell);
    targets(tile).has(bit).then_some(cell)
}
