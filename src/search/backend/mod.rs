//! The instruction sets that a search can run on.
//!
//! Each search is written once, as a [`Job`], and compiled for every back end. That works through
//! inlining, which is why the code under a job is marked `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

/// A search, ready to run on any back end.
pub trait Job {
    type Output;

    fn run(self, backend: impl Backend) -> Self::Output;
}

/// Proof that the processor has an instruction set.
pub trait Backend: Copy {
    type Lines: Lines;

    /// Joins a tile to each of its neighbours, given in the order of `Direction::ALL`.
    fn lines(self, centre: u64, around: [u64; 4]) -> Self::Lines;
}

/// For each direction, eight lines of 16 cells: across a tile, then across its neighbour.
///
/// ```text
///          ↑ ↑
///          ↑ ↑
///     ← ←  · ·  → →
///     ← ←  · ·  → →
///          ↓ ↓
///          ↓ ↓
/// ```
pub trait Lines: Copy {
    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// Moves every cell `CELLS` places along its line. What leaves the far end of one line may
    /// enter the near end of another.
    fn advance<const CELLS: i32>(self) -> Self;

    /// The centre tile's cells, of all four directions together, and each neighbour's.
    fn into_tiles(self) -> (u64, [u64; 4]);
}

/// The back end that a solver uses.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Cpu {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => portable::run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
        }
    }
}
