//! A set of the 64 cells of one tile.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A bit for each cell of a tile, a byte to a row:
///
/// ```text
///  0  1  2  3  4  5  6  7
///  8  9 10 11 12 13 14 15
///  …
/// 56 57 58 59 60 61 62 63
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const FULL: Self = Self(!0);

    /// Wraps words where they lie. This compiles to nothing, so zeroed pages stay untouched.
    pub(crate) fn wrap_all(words: Vec<u64>) -> Vec<Self> {
        words.into_iter().map(Self).collect()
    }

    #[inline(always)]
    pub(crate) const fn single(bit: u32) -> Self {
        Self(1 << bit)
    }

    /// The first `count` columns, of up to 8.
    #[inline(always)]
    pub(crate) const fn first_cols(count: usize) -> Self {
        Self(0x0101_0101_0101_0101 * ((1 << count) - 1))
    }

    /// The first `count` rows, of up to 8.
    #[inline(always)]
    pub(crate) const fn first_rows(count: usize) -> Self {
        Self(((1_u128 << (8 * count)) - 1) as u64)
    }

    /// Every cell or none, without a branch.
    #[inline(always)]
    pub(crate) const fn full_if(condition: bool) -> Self {
        Self((condition as u64).wrapping_neg())
    }

    #[inline(always)]
    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn has(self, bit: u32) -> bool {
        self.0 >> bit & 1 != 0
    }

    #[inline(always)]
    pub(crate) const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The bit of the first cell in reading order. There is one.
    #[inline(always)]
    pub(crate) const fn lowest(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The bit of the last cell in reading order. There is one.
    #[inline(always)]
    pub(crate) const fn highest(self) -> u32 {
        self.0.leading_zeros() ^ 63
    }

    /// The bit of each cell, in reading order.
    #[inline(always)]
    pub(crate) fn bits(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let bit = self.any().then(|| self.lowest())?;
            self.0 &= self.0 - 1;
            Some(bit)
        })
    }

    /// Rows become columns, by swapping squares of 1, 2 and 4 across the diagonal:
    ///
    /// ```text
    /// a b      a c
    /// c d  ->  b d
    /// ```
    #[inline(always)]
    pub(crate) fn transposed(self) -> Self {
        let swap = |bits: u64, apart: u32, squares: u64| {
            let differing = (bits ^ bits >> apart) & squares;
            bits ^ differing ^ differing << apart
        };
        let bits = swap(swap(self.0, 7, 0x00AA_00AA_00AA_00AA), 14, 0x0000_CCCC_0000_CCCC);
        Self(swap(bits, 28, 0xF0F0_F0F0))
    }
}

/// Gives a set of bits the operators of the number that it wraps.
macro_rules! forward_operators {
    ($set:ty: $($operator:ident::$method:ident $(, $assigning:ident::$assign:ident)?;)*) => {$(
        impl $operator for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        $(impl $assigning for $set {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        })?
    )*

        impl Not for $set {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }
    };
}
pub(crate) use forward_operators;

forward_operators! {
    Bitboard:
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor;
}
