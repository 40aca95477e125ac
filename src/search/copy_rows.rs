//! Copies a field out as rows of numbers. It is here, and not with the fields, for the back ends.

use super::backend::Cpu;
use crate::array::Each;
use crate::field::costs::Storage;
use crate::field::patch::FieldView;
use crate::grid::tiling::{SIDE, Tiling};
use crate::{Cell, CostField, Field};

impl Field {
    /// Fills `moves` with whole rows from `first_row` on, in reading order. A cell that has no
    /// [`moves`](Self::moves) gets -1. This is the quickest way to read many cells, the more so for
    /// a multiple of eight rows at a time.
    ///
    /// # Panics
    /// If the length of `moves` is not a multiple of the columns.
    pub fn copy_rows(&self, first_row: usize, moves: &mut [i32]) {
        copy(self, first_row, on_grid(self.tiling, first_row, moves, -1), |layer| layer);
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
        let tiling = self.tiling();
        let costs = on_grid(tiling, first_row, costs, fill);
        match &self.0 {
            Storage::Layers(field) => {
                copy(field, first_row, costs, |layer| if layer < 0 { fill } else { layer.into() })
            }
            Storage::Table { table, .. } => {
                for (nth, costs) in costs.chunks_mut(tiling.cols).enumerate() {
                    table.copy_row(first_row + nth, costs, fill);
                }
            }
        }
    }
}

/// Fills the rows that lie below the grid, and gives the others.
fn on_grid<T: Copy>(tiling: Tiling, first_row: usize, out: &mut [T], fill: T) -> &mut [T] {
    assert!(out.len().is_multiple_of(tiling.cols), "the slice must hold whole rows");
    let length = out.len().min(tiling.rows.saturating_sub(first_row) * tiling.cols);
    out[length..].fill(fill);
    &mut out[..length]
}

#[inline(always)]
fn layers_of(field: FieldView, tile: usize) -> [[i32; SIDE]; SIDE] {
    let mut rows = [[-1; SIDE]; SIDE];
    for patch in field.patches_of(tile) {
        patch.read_all(&mut rows);
    }
    rows
}

fn copy<T: Copy + Default>(
    field: &Field,
    first_row: usize,
    mut out: &mut [T],
    value: impl Fn(i32) -> T,
) {
    let field @ FieldView { tiling: tiling @ Tiling { cols, .. }, .. } = field.view();
    Cpu::detect().run_scalar(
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
                        let tile = layers_of(field, tile);
                        for row in 0..SIDE {
                            rows[row][nth] = tile[row].each(&value);
                        }
                    }
                }
                for nth in whole_tiles..cols.div_ceil(SIDE) {
                    let (tile, width) =
                        (layers_of(field, first_tile + nth), SIDE.min(cols - nth * SIDE));
                    for (out, row) in band.chunks_mut(cols).zip(&tile[skipped..]) {
                        out[nth * SIDE..][..width].copy_from_slice(&row.each(&value)[..width]);
                    }
                }
                row += count;
            }
        },
    );
}
