//! The layer numbers of each tile's cells, stored across bit planes.

use super::tile_index::{Links, position};
use crate::array::{Each, array_of};
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::{Cell, Direction};

const ONES: u64 = 0x0101_0101_0101_0101;

/// The cells of one tile that lie in a span of [`Patch::SPAN`] layers.
///
/// All of a layer's cells in the tile are written at once. A tile that the search comes back to
/// much later gets another patch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// Plane `i` holds bit `i` of each cell's layer; the last says which cells are here at all.
    pub planes: Planes,
    pub first_layer: u32,
    pub tile: u32,
    /// The link to this tile's previous patch.
    pub older: u32,
}

pub(crate) type Planes = [Bitboard; Patch::DIGITS + 1];

impl Patch {
    const DIGITS: usize = 7;
    pub(crate) const SPAN: u32 = 1 << Self::DIGITS;

    /// The planes of a tile whose every cell lies in `layer`.
    #[inline(always)]
    pub(crate) fn planes_of(layer: u32) -> Planes {
        array_of(|plane| Bitboard::full_if((layer | Self::SPAN) >> plane & 1 == 1))
    }

    #[inline]
    pub(crate) fn cells(&self) -> Bitboard {
        self.planes[Self::DIGITS]
    }

    /// The cells that lie in `layer`.
    #[inline]
    pub(crate) fn cells_in(&self, layer: u32) -> Bitboard {
        if layer.wrapping_sub(self.first_layer) >= Self::SPAN {
            return Bitboard::EMPTY;
        }
        let differences = self.planes.iter().zip(Self::planes_of(layer)).map(|(&a, b)| a ^ b);
        !differences.fold(Bitboard::EMPTY, |all, difference| all | difference)
    }

    /// The layer of one of the patch's cells.
    #[inline]
    pub(crate) fn layer_of(&self, bit: u32) -> u32 {
        let digits = self.planes[..Self::DIGITS].iter().rev();
        self.layer_ending_in(digits.fold(0, |low, plane| low << 1 | u32::from(plane.has(bit))))
    }

    /// Writes the patch's cells into the `rows` of its tile, where they are -1 so far.
    #[inline(always)]
    pub(crate) fn read_all(&self, rows: &mut [[i32; SIDE]; SIDE]) {
        const TOPS: u64 = 0x80 * ONES;
        // Trading each bit's plane for its column, a digit at a time, gives a word for each column
        // with a byte for each cell.
        let mut cols = self.planes.each(|plane| plane.0);
        trade::<4>(&mut cols, 0x0f * ONES);
        trade::<2>(&mut cols, 0x33 * ONES);
        trade::<1>(&mut cols, 0x55 * ONES);
        // Each byte now counts from the first layer, and is negative if its cell is not here.
        let first_digits = u64::from(self.first_layer % Self::SPAN) * ONES;
        let cols = cols.each(|col| ((col | TOPS) - first_digits) & !TOPS | !col & TOPS);
        let mut halves = [cols.each(|col| col as u32), cols.each(|col| (col >> 32) as u32)];
        for row in 0..SIDE / 2 {
            for (half, bytes) in halves.iter_mut().enumerate() {
                for (moves, bytes) in rows[half * SIDE / 2 + row].iter_mut().zip(bytes) {
                    // A choice between the old value and the new would be a slow masked store.
                    let later = (*bytes << 24).cast_signed() >> 24;
                    *moves &= later.wrapping_add_unsigned(self.first_layer) | later >> 31;
                    *bytes >>= 8;
                }
            }
        }
    }

    #[inline(always)]
    fn layer_ending_in(&self, digits: u32) -> u32 {
        self.first_layer + digits.wrapping_sub(self.first_layer) % Self::SPAN
    }
}

/// Between words `APART` apart, swaps the `low_bits` of the later one with the bits `APART` above
/// those in the earlier.
#[inline(always)]
fn trade<const APART: usize>(words: &mut [u64; SIDE], low_bits: u64) {
    for pair in 0..SIDE / 2 {
        let earlier = pair / APART * 2 * APART + pair % APART;
        let differing = (words[earlier] >> APART ^ words[earlier + APART]) & low_bits;
        words[earlier] ^= differing << APART;
        words[earlier + APART] ^= differing;
    }
}

/// Reads patches, whether a field owns them or a search still does.
#[derive(Clone, Copy)]
pub(crate) struct FieldView<'a> {
    pub tiling: Tiling,
    pub patches: &'a [Patch],
    /// Leads to each tile's newest patch.
    pub links: Links<'a>,
    /// If moves may be diagonal: for each patch, clockwise from down-right, the cells that such a
    /// step may land on. That depends on cells beside it, which need not have been reached.
    pub diagonal_targets: &'a [[Bitboard; 4]],
}

impl<'a> FieldView<'a> {
    #[inline(always)]
    pub(crate) fn patches_of(self, tile: usize) -> impl Iterator<Item = &'a Patch> {
        let follow = move |link: u32| self.patches.get(position(link));
        std::iter::successors(follow(self.links.of(tile)), move |patch| follow(patch.older))
    }

    #[inline]
    pub(crate) fn moves(self, cell: Cell) -> Option<u32> {
        let (tile, bit) = self.tiling.contains(cell).then(|| self.tiling.tile_and_bit(cell))?;
        self.patches_of(tile).find(|patch| patch.cells().has(bit)).map(|p| p.layer_of(bit))
    }

    /// The cells of `tile` that lie in `layer`.
    #[inline]
    pub(crate) fn cells_in(self, tile: usize, layer: u32) -> Bitboard {
        self.patches_of(tile).fold(Bitboard::EMPTY, |cells, patch| cells | patch.cells_in(layer))
    }

    pub(crate) fn has_diagonals(self) -> bool {
        !self.diagonal_targets.is_empty()
    }

    /// Among the reached cells of `tile`, those that a step `way` may land on.
    #[inline(always)]
    pub(crate) fn targets(self, tile: usize, way: Direction) -> Bitboard {
        if !way.is_diagonal() {
            return Bitboard::FULL;
        }
        let targets = self.diagonal_targets.get(position(self.links.of(tile)));
        targets.map_or(Bitboard::EMPTY, |targets| targets[way.octant() / 2])
    }
}
