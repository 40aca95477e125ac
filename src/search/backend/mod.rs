//! The instruction sets that a search can run on.
//!
//! Each search is written once, and compiled for every back end. That works through inlining,
//! which is why the code under a search is marked `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(target_arch = "x86_64")]
pub(super) mod prefetch;
pub(super) mod vectors;

use vectors::{Backend, Job};

/// The back end that a solver uses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Cpu {
    #[default]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Cpu {
    pub(super) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => portable::Portable.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
        }
    }

    /// Runs code that names no vectors, but gains from the instructions all the same. The closure
    /// is marked `#[inline(always)]`.
    pub(super) fn run_scalar<T>(self, code: impl FnOnce() -> T) -> T {
        self.run(Scalar(code))
    }
}

struct Scalar<F>(F);

impl<T, F: FnOnce() -> T> Job for Scalar<F> {
    type Output = T;

    #[inline(always)]
    fn run(self, _: impl Backend) -> T {
        self.0()
    }
}
