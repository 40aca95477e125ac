//! The instruction sets that a search can run on.
//!
//! Each search is written once, as a [`Job`], and compiled for every back end. That works through
//! inlining, which is why the code under a job is marked `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod prefetch;
mod site;

pub use prefetch::prefetch_around;
pub use site::{Cross, Site};

/// A search, ready to run on any back end.
pub trait Job {
    type Output;

    fn run(self, backend: impl Backend) -> Self::Output;
}

/// Proof that the processor has an instruction set.
pub trait Backend: Copy {
    type Around: Around;

    fn around(self, tiles: [u64; 4]) -> Self::Around;

    /// The cells of the neighbouring tiles that are beside one of `cells`.
    fn step_out(self, cells: u64) -> Self::Around;
}

/// The four neighbours of a tile, in the order of `Direction::ALL`.
pub trait Around: Copy {
    type Lines: Lines<Around = Self>;

    fn tiles(self) -> [u64; 4];

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn without(self, other: Self) -> Self;

    fn intersects(self, other: Self) -> bool;

    /// Lists the neighbours of `site` that have cells here and had none `before`, and counts them.
    fn list_new(self, before: Self, site: Site, list: &mut [u32; 4]) -> usize;

    fn lines_from(self, centre: u64) -> Self::Lines;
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
    type Around;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// Moves every cell `CELLS` places along its line, and drops those that leave it.
    fn advance<const CELLS: i32>(self) -> Self;

    /// The centre tile's cells, of all four directions together, and each neighbour's.
    fn into_tiles(self) -> Cross<Self::Around>;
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
