//! Copies a field out as rows of numbers. It is here, and not with the fields, for the back ends.

use super::backend::Cpu;
use crate::array::{Each, array_of};
use crate::field::costs::Storage;
use crate::field::tile_index::position;
use crate::field::view::FieldView;
use crate::grid::tiling::{SIDE, Tiling};
use crate::{Cell, CostField, Field};

type TileRows<T> = [[T; SIDE]; SIDE];

impl Field {
    /// Fills `moves` with whole rows from `first_row` on, in reading order. A cell that has no
    /// [`moves`](Self::moves) gets -1. This is the quickest way to read many cells, the more so for
    /// a multiple of eight rows at a time.
    ///
    /// # Panics
    /// If the length of `moves` is not a multiple of the columns.
    pub fn copy_rows(&self, first_row: usize, moves: &mut [i32]) {
        let field = self.view();
        copy(
            self.tiling,
            first_row,
            moves,
            -1,
            #[inline(always)]
            |tile| layers_of(field, tile),
        );
    }
}

impl CostField {
    /// As [`Field::copy_rows`], for the costs.
    ///
    /// # Panics
    /// If the length of `costs` is not a multiple of the columns.
    pub fn copy_rows(&self, first_row: usize, costs: &mut [f64]) {
        self.copy_rows_or(first_row, costs, -1.0);
    }

    /// The same with `fill` for a cell that has no cost. With initial costs, -1 can be one.
    ///
    /// # Panics
    /// If the length of `costs` is not a multiple of the columns.
    pub fn copy_rows_or(&self, first_row: usize, costs: &mut [f64], fill: f64) {
        copy(
            self.tiling(),
            first_row,
            costs,
            fill,
            #[inline(always)]
            |tile| match &self.0 {
                Storage::Layers(field) => layers_of(field.view(), tile)
                    .each(|row| row.each(|layer| if layer < 0 { fill } else { layer.into() })),
                Storage::Table(table) => match table
                    .records
                    .get(position(table.index.links().of(tile)))
                {
                    Some((_, costs)) => array_of(|row| {
                        array_of(|col| table.value_of(costs.0[row * SIDE + col]).unwrap_or(fill))
                    }),
                    None => [[fill; SIDE]; SIDE],
                },
            },
        );
    }
}

#[inline(always)]
fn layers_of(field: FieldView, tile: usize) -> TileRows<i32> {
    let mut rows = [[-1; SIDE]; SIDE];
    for patch in field.patches_of(tile) {
        patch.read_all(&mut rows);
    }
    rows
}

#[inline(always)]
fn copy<T: Copy>(
    tiling: Tiling,
    first_row: usize,
    out: &mut [T],
    fill: T,
    read: impl Fn(usize) -> TileRows<T>,
) {
    let cols = tiling.cols;
    assert!(out.len().is_multiple_of(cols), "the slice must hold whole rows");
    let on_grid = out.len().min(tiling.rows.saturating_sub(first_row) * cols);
    let (mut out, below) = out.split_at_mut(on_grid);
    below.fill(fill);
    Cpu::detect().run_plain(
        #[inline(always)]
        || {
            let mut row = first_row;
            while !out.is_empty() {
                // The wanted rows of one row of tiles.
                let (skipped, count) = (row % SIDE, (SIDE - row % SIDE).min(out.len() / cols));
                let band = out.split_off_mut(..count * cols).expect("so many rows are left");
                let first_tile = tiling.locate(Cell::new(row, 0)).0;
                let whole_tiles = if count == SIDE { cols / SIDE } else { 0 };
                if count == SIDE {
                    let mut rows = band.chunks_exact_mut(cols);
                    let rows: [_; SIDE] =
                        std::array::from_fn(|_| rows.next().unwrap_or_default().as_chunks_mut().0);
                    for (nth, tile) in (first_tile..first_tile + whole_tiles).enumerate() {
                        let tile = read(tile);
                        for row in 0..SIDE {
                            rows[row][nth] = tile[row];
                        }
                    }
                }
                for nth in whole_tiles..cols.div_ceil(SIDE) {
                    let (tile, width) = (read(first_tile + nth), SIDE.min(cols - nth * SIDE));
                    for (out, row) in band.chunks_mut(cols).zip(&tile[skipped..]) {
                        out[nth * SIDE..][..width].copy_from_slice(&row[..width]);
                    }
                }
                row += count;
            }
        },
    );
}
