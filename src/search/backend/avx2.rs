//! The back end for x86-64 processors with AVX2 and BMI.
//!
//! It shifts by constants and shuffles bytes. Shifting each lane by its own count would fit all
//! four directions in one register, but takes four cycles on early AMD Zen cores.

#![allow(unsafe_code, reason = "vector instructions that are chosen at run time")]

use std::arch::x86_64::*;

use super::{Backend, Job, Lines};

/// Invariant: a value of this type, or of [`Vectors`], exists only where the processor has the
/// features that [`Avx2::detect`] asks for.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn compiled_for_avx2<J: Job>(job: J, backend: Avx2) -> J::Output {
            job.run(backend)
        }
        // SAFETY: `self` exists, so the processor has these features.
        unsafe { compiled_for_avx2(job, self) }
    }
}

#[derive(Clone, Copy)]
pub struct Vectors {
    /// A row in each 16-bit lane.
    right: __m128i,
    left: __m128i,
    /// Downwards in the low half and upwards in the high one, each as one tile above the other.
    upright: __m256i,
}

impl Backend for Avx2 {
    type Lines = Vectors;

    #[inline(always)]
    fn lines(self, centre: u64, around: [u64; 4]) -> Vectors {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let centre = _mm_cvtsi64_si128(centre as i64);
            let [right, down, left, up] = around.map(|tile| _mm_cvtsi64_si128(tile as i64));
            Vectors {
                right: _mm_unpacklo_epi8(centre, right),
                left: _mm_unpacklo_epi8(left, centre),
                upright: _mm256_set_m128i(
                    _mm_unpacklo_epi64(up, centre),
                    _mm_unpacklo_epi64(centre, down),
                ),
            }
        }
    }
}

/// The byte shuffle that moves the low half `rows` down and the high half `rows` up.
const fn row_shuffle(rows: i32) -> [i8; 32] {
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

impl Lines for Vectors {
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

    #[inline(always)]
    fn into_tiles(self) -> (u64, [u64; 4]) {
        // SAFETY: `self` exists, so the processor has AVX2, and a vector is two valid integers.
        let [[centre_right, right], [left, centre_left], [centre_down, down], [up, centre_up]] = unsafe {
            let unzip = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
            std::mem::transmute::<[__m128i; 4], [[u64; 2]; 4]>([
                _mm_shuffle_epi8(self.right, unzip),
                _mm_shuffle_epi8(self.left, unzip),
                _mm256_castsi256_si128(self.upright),
                _mm256_extracti128_si256::<1>(self.upright),
            ])
        };
        (centre_right | centre_left | centre_down | centre_up, [right, down, left, up])
    }
}
