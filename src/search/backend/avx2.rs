//! The back end for x86-64 processors with AVX2 and BMI.
//!
//! It shifts by constants and shuffles bytes. Shifting each lane by its own count would fit all
//! four directions in one register, but takes four cycles on early AMD Zen cores.

#![allow(unsafe_code, reason = "vector instructions that are chosen at run time")]

use std::arch::x86_64::*;

use super::vectors::{Advance, Around, Backend, Cells, Job, Lines, Row, Square};
use crate::array::Each;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal;
use crate::search::tile::stencil::{Plus, Stencil};

/// Invariant: a value of this type, or of any vector type here, exists only where the processor
/// has the features that [`Avx2::detect`] asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    /// A row in each 16-bit lane.
    right: __m128i,
    left: __m128i,
    /// Downwards in the low half and upwards in the high one, each as one tile above the other.
    upright: __m256i,
}

/// A neighbour in each 64-bit lane.
#[derive(Clone, Copy)]
pub(crate) struct Four(__m256i);

/// A row of 16 cells in each 16-bit lane.
#[derive(Clone, Copy)]
pub(crate) struct Rows(Four);

#[derive(Clone, Copy)]
pub(crate) struct Sixteen([__m256d; 4]);

impl Row for Sixteen {
    #[inline(always)]
    fn store(self, costs: &mut [f64; 16]) {
        *costs = bytemuck::cast(self.0);
    }

    #[inline(always)]
    fn add(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe {
            [_mm256_add_pd(a, e), _mm256_add_pd(b, f), _mm256_add_pd(c, g), _mm256_add_pd(d, h)]
        })
    }

    #[inline(always)]
    fn min(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe {
            [_mm256_min_pd(a, e), _mm256_min_pd(b, f), _mm256_min_pd(c, g), _mm256_min_pd(d, h)]
        })
    }

    #[inline(always)]
    fn differs_from(self, Self([e, f, g, h]): Self) -> bool {
        let [a, b, c, d] = self.0;
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let first = _mm256_or_pd(_mm256_xor_pd(a, e), _mm256_xor_pd(b, f));
            let second = _mm256_or_pd(_mm256_xor_pd(c, g), _mm256_xor_pd(d, h));
            let changes = _mm256_castpd_si256(_mm256_or_pd(first, second));
            _mm256_testz_si256(changes, changes) == 0
        }
    }

    #[inline(always)]
    fn shifted_right(self) -> Self {
        let ([a, b, c, d], [before_a, before_b, before_c, before_d, _]) = (self.0, self.seams());
        Self([zip(before_a, a), zip(before_b, b), zip(before_c, c), zip(before_d, d)])
    }

    #[inline(always)]
    fn shifted_left(self) -> Self {
        let ([a, b, c, d], [_, after_a, after_b, after_c, after_d]) = (self.0, self.seams());
        Self([zip(a, after_a), zip(b, after_b), zip(c, after_c), zip(d, after_d)])
    }
}

impl Sixteen {
    /// The four costs around each place where two vectors meet, and around the ends.
    #[inline(always)]
    fn seams(self) -> [__m256d; 5] {
        let [a, b, c, d] = self.0;
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let outside = _mm256_set1_pd(f64::INFINITY);
            [
                _mm256_permute2f128_pd::<0x21>(outside, a),
                _mm256_permute2f128_pd::<0x21>(a, b),
                _mm256_permute2f128_pd::<0x21>(b, c),
                _mm256_permute2f128_pd::<0x21>(c, d),
                _mm256_permute2f128_pd::<0x21>(d, outside),
            ]
        }
    }
}

/// Of costs 0 to 3 and costs 2 to 5, costs 1 to 4.
#[inline(always)]
fn zip(first: __m256d, second: __m256d) -> __m256d {
    // SAFETY: the vectors are those of a `Sixteen`, so the processor has AVX2.
    unsafe { _mm256_shuffle_pd::<0b0101>(first, second) }
}

impl Backend for Avx2 {
    type Around = Four;
    type Square = Rows;
    type Row = Sixteen;

    #[inline(always)]
    fn row(self, costs: &[f64; 16]) -> Sixteen {
        Sixteen(bytemuck::cast(*costs))
    }

    #[inline(always)]
    fn transpose(self, from: &[f64; 256], to: &mut [f64; 256]) -> bool {
        let (pairs, fours) = (from.as_chunks::<2>().0, to.as_chunks_mut::<4>().0);
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let mut changes = _mm256_setzero_pd();
            // Four rows of two costs become two rows of four. Loading halves saves shuffles.
            for down in 0..4 {
                for across in 0..8 {
                    let pair = |row: usize| bytemuck::cast(pairs[(4 * down + row) * 8 + across]);
                    let even = _mm256_set_m128d(pair(2), pair(0));
                    let odd = _mm256_set_m128d(pair(3), pair(1));
                    let (first, second) =
                        (_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd));
                    let place = 8 * across + down;
                    let one = _mm256_xor_pd(first, bytemuck::cast(fours[place]));
                    let other = _mm256_xor_pd(second, bytemuck::cast(fours[place + 4]));
                    changes = _mm256_or_pd(changes, _mm256_or_pd(one, other));
                    (fours[place], fours[place + 4]) =
                        (bytemuck::cast(first), bytemuck::cast(second));
                }
            }
            _mm256_testz_si256(_mm256_castpd_si256(changes), _mm256_castpd_si256(changes)) == 0
        }
    }

    fn run<J: Job>(self, job: J) -> J::Output {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled_for_avx2<J: Job>(job: J, backend: Avx2) -> J::Output {
            job.run(backend)
        }
        // SAFETY: `self` exists, so the processor has these features.
        unsafe { compiled_for_avx2(job, self) }
    }

    #[inline(always)]
    fn around(self, tiles: [Bitboard; 4]) -> Four {
        let [right, down, left, up] = tiles.each(|tile| tile.0.cast_signed());
        // SAFETY: `self` exists, so the processor has AVX2.
        Four(unsafe { _mm256_setr_epi64x(right, down, left, up) })
    }

    #[inline(always)]
    fn step_out(self, cells: Bitboard) -> Four {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let cells = _mm_set1_epi64x(cells.0.cast_signed());
            let forth = _mm_unpacklo_epi64(_mm_srli_epi64::<7>(cells), _mm_srli_epi64::<56>(cells));
            let back = _mm_unpacklo_epi64(_mm_slli_epi64::<7>(cells), _mm_slli_epi64::<56>(cells));
            let near_edges = Cardinal::ALL.each(|way| Bitboard::edge(way.opposite()));
            Four(_mm256_set_m128i(back, forth)).and(self.around(near_edges))
        }
    }

    #[inline(always)]
    fn square(self, tiles: [Bitboard; 4]) -> Rows {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let zip = _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
            Rows(Four(_mm256_shuffle_epi8(self.around(tiles).0, _mm256_set_m128i(zip, zip))))
        }
    }
}

/// For each set of four lanes of 32 bits, the byte shuffle that packs them together.
static PACKING: [[u8; 16]; 16] = {
    let mut shuffles = [[0; 16]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            shuffles[set][to] = from as u8;
            to += set >> (from / 4) & 1;
            from += 1;
        }
        set += 1;
    }
    shuffles
};

impl Cells for Four {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl Around for Four {
    type Lines = Vectors;

    #[inline(always)]
    fn tiles(self) -> [Bitboard; 4] {
        // SAFETY: any 32 bytes are four valid integers.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
    }

    #[inline(always)]
    fn list_new(self, before: Self, at: Stencil, list: &mut [u32; 4]) -> usize {
        // SAFETY: `self` exists, so the processor has AVX2. The load and the store are unaligned,
        // and each covers exactly one array of 16 bytes.
        unsafe {
            let empty_now = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            let empty_before = _mm256_cmpeq_epi64(before.0, _mm256_setzero_si256());
            let new = _mm256_andnot_si256(empty_now, empty_before);
            let new = _mm256_movemask_pd(_mm256_castsi256_pd(new)) as usize;

            let [right, down, left, up] = at.offsets().each(|offset| offset as i32);
            let offsets = _mm_setr_epi32(right, down, left, up);
            let tiles = _mm_add_epi32(_mm_set1_epi32(at.tile() as i32), offsets);
            let packing = _mm_loadu_si128(PACKING[new].as_ptr().cast());
            _mm_storeu_si128(list.as_mut_ptr().cast(), _mm_shuffle_epi8(tiles, packing));
            new.count_ones() as usize
        }
    }

    #[inline(always)]
    fn lines_from(self, centre: Bitboard) -> Vectors {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let centre = _mm_set1_epi64x(centre.0.cast_signed());
            let right_and_down = _mm256_castsi256_si128(self.0);
            let left_and_up = _mm256_extracti128_si256::<1>(self.0);
            Vectors {
                right: _mm_unpacklo_epi8(centre, right_and_down),
                left: _mm_unpacklo_epi8(left_and_up, centre),
                upright: _mm256_set_m128i(
                    _mm_unpackhi_epi64(left_and_up, centre),
                    _mm_unpackhi_epi64(centre, right_and_down),
                ),
            }
        }
    }
}

/// The byte shuffle that moves the low half `rows` down and the high half `rows` up.
const fn row_shuffle(rows: i32) -> [i8; 32] {
    /// The source of a byte that becomes 0.
    const ZERO: i8 = -1;

    let mut sources = [ZERO; 32];
    let mut row = rows as usize;
    while row < 16 {
        sources[row] = row as i8 - rows as i8;
        sources[16 + row - rows as usize] = row as i8;
        row += 1;
    }
    sources
}

impl Cells for Vectors {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            Self {
                right: _mm_and_si128(self.right, other.right),
                left: _mm_and_si128(self.left, other.left),
                upright: _mm256_and_si256(self.upright, other.upright),
            }
        }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            Self {
                right: _mm_or_si128(self.right, other.right),
                left: _mm_or_si128(self.left, other.left),
                upright: _mm256_or_si256(self.upright, other.upright),
            }
        }
    }
}

impl Advance for Vectors {
    #[inline(always)]
    fn advance<const CELLS: i32>(self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2, and any 32 bytes are a valid vector.
        unsafe {
            let shuffle = std::mem::transmute::<[i8; 32], __m256i>(const { row_shuffle(CELLS) });
            Self {
                right: _mm_slli_epi16::<CELLS>(self.right),
                left: _mm_srli_epi16::<CELLS>(self.left),
                upright: _mm256_shuffle_epi8(self.upright, shuffle),
            }
        }
    }
}

impl Lines for Vectors {
    type Around = Four;

    #[inline(always)]
    fn into_tiles(self) -> Plus<Four> {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let unzip = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
            // The centre is the low lane of `right` and `down`, and the high lane of the others.
            let right = _mm_shuffle_epi8(self.right, unzip);
            let left = _mm_shuffle_epi8(self.left, unzip);
            let down = _mm256_castsi256_si128(self.upright);
            let up = _mm256_extracti128_si256::<1>(self.upright);
            let back = _mm_srli_si128::<8>(_mm_or_si128(left, up));
            let centre = _mm_cvtsi128_si64(_mm_or_si128(_mm_or_si128(right, down), back));
            let around =
                _mm256_set_m128i(_mm_unpacklo_epi64(left, up), _mm_unpackhi_epi64(right, down));
            (Bitboard(centre.cast_unsigned()), Four(around))
        }
    }
}

impl Cells for Rows {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl Square for Rows {
    #[inline(always)]
    fn tiles(self) -> [Bitboard; 4] {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let unzip = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
            Four(_mm256_shuffle_epi8(self.0.0, _mm256_set_m128i(unzip, unzip))).tiles()
        }
    }

    #[inline(always)]
    fn shift<const CELLS: i32>(self, way: Cardinal) -> Self {
        let rows = self.0.0;
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(Four(unsafe {
            // Bytes shift within each half, so the half that feeds it is lined up beside it.
            let above = _mm256_permute2x128_si256::<0x08>(rows, rows);
            let below = _mm256_permute2x128_si256::<0x81>(rows, rows);
            match (way, CELLS) {
                (Cardinal::Right, _) => _mm256_slli_epi16::<CELLS>(rows),
                (Cardinal::Left, _) => _mm256_srli_epi16::<CELLS>(rows),
                (Cardinal::Down, 1) => _mm256_alignr_epi8::<14>(rows, above),
                (Cardinal::Down, 2) => _mm256_alignr_epi8::<12>(rows, above),
                (Cardinal::Down, _) => _mm256_alignr_epi8::<8>(rows, above),
                (Cardinal::Up, 1) => _mm256_alignr_epi8::<2>(below, rows),
                (Cardinal::Up, 2) => _mm256_alignr_epi8::<4>(below, rows),
                (Cardinal::Up, _) => _mm256_alignr_epi8::<8>(below, rows),
            }
        }))
    }
}
