//! Shares numbered items among threads, a slice of time at a time, and reports the progress.
//!
//! The clock only sets the pace of deliveries and reports.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::parts::Worker;
use crate::room::Room;
use crate::work;

/// The time of a slice, and between two reports.
const PACE: Duration = Duration::from_millis(20);
/// Threads wait for each other's last items, so a slice is this many times as long as that wait.
const WAITS_A_SLICE: u32 = 4;
/// A thread claims a *lot* of items that take about this long, so that claiming costs little.
const LOT_TIME: Duration = Duration::from_micros(20);
const LARGEST_LOT: usize = 32;

/// The calling thread, and a pool of others.
pub(super) struct Runner<'a> {
    pub reporter: Reporter<'a>,
    /// The first is the calling thread's.
    workers: Vec<Worker>,
    #[cfg(feature = "rayon")]
    pool: Option<rayon_core::ThreadPool>,
    slice: Duration,
}

impl<'a> Runner<'a> {
    /// Threads beyond the cores would only take memory. If the system refuses to start any, the
    /// calling thread works alone.
    #[cfg(feature = "rayon")]
    pub(super) fn new(most_threads: usize, reporter: Reporter<'a>) -> Self {
        let pool = (most_threads > 1).then_some(()).and_then(|()| {
            let cores = std::thread::available_parallelism().ok()?;
            let others = Some(most_threads.min(cores.get()) - 1).filter(|&count| count > 0)?;
            rayon_core::ThreadPoolBuilder::new().num_threads(others).build().ok()
        });
        let others = pool.as_ref().map_or(0, rayon_core::ThreadPool::current_num_threads);
        let workers = Vec::from_iter((0..=others).map(|_| Worker::default()));
        Self { reporter, workers, pool, slice: PACE }
    }

    #[cfg(not(feature = "rayon"))]
    pub(super) fn new(_: usize, reporter: Reporter<'a>) -> Self {
        Self { reporter, workers: vec![Worker::default()], slice: PACE }
    }

    pub(super) fn workers(&self) -> &[Worker] {
        &self.workers
    }

    /// The answers to the first of `items`, in order: at least one, and as many as are begun before
    /// the slice is over or a thread has done `most_work`.
    pub(super) fn answer_some<T: Send>(
        &mut self,
        items: Range<usize>,
        most_work: u64,
        answer: &(dyn Fn(usize, &mut Worker) -> T + Sync),
    ) -> impl ExactSizeIterator<Item = T> + use<T> {
        let (stopwatch, unclaimed) = (Stopwatch::start(), AtomicUsize::new(items.start));
        let slice = self.slice;
        let mut answers = self.on_each(&|worker| {
            let (mut answers, mut size, mut before) = (Vec::new(), 1, Duration::ZERO);
            let at_first = work::recurring();
            loop {
                let first = unclaimed.fetch_add(size, Ordering::Relaxed);
                let lot = first..items.end.min(first + size);
                let answered = lot.clone().map(|item| (item, answer(item, worker)));
                answers.with_room(size).extend(answered);
                let (now, work) = (stopwatch.elapsed(), work::recurring() - at_first);
                if now >= slice || work >= most_work || lot.end == items.end {
                    worker.work += work;
                    return answers;
                }
                let is_quick = now - before < LOT_TIME;
                size = if is_quick { LARGEST_LOT.min(2 * size) } else { size.div_ceil(2) };
                before = now;
            }
        });
        if self.workers.len() > 1 {
            self.slice = PACE.max(WAITS_A_SLICE * stopwatch.elapsed().saturating_sub(slice));
            // Each thread's answers are in order already, and this sort merges such runs.
            answers.sort_by_key(|&(item, _)| item);
        }
        answers.into_iter().map(|(_, answer)| answer)
    }

    fn on_each<T: Send>(&mut self, work: &(dyn Fn(&mut Worker) -> Vec<T> + Sync)) -> Vec<T> {
        #[cfg(feature = "rayon")]
        if let (Some(pool), [own, others @ ..]) = (&self.pool, &mut self.workers[..]) {
            let mut theirs = Vec::from_iter(others.iter().map(|_| Vec::new()));
            let mut all = pool.in_place_scope(|scope| {
                for (worker, results) in others.iter_mut().zip(&mut theirs) {
                    scope.spawn(|_| *results = work(worker));
                }
                work(own)
            });
            theirs.into_iter().for_each(|results| all.with_room(results.len()).extend(results));
            return all;
        }
        work(&mut self.workers[0])
    }
}

/// How far a [`Batch`](crate::Batch) or an [`IndexBuilder`](crate::IndexBuilder) has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done. A batch may go back and forth between the stages.
    pub stage: Stage,
    /// The part of that stage that is done, from 0 to 1.
    pub fraction: f64,
}

/// A kind of long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Building an index.
    Indexing,
    /// Answering queries.
    Answering,
}

type Callback<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// Calls the caller back at the first report, and then at intervals.
#[derive(Default)]
pub(super) struct Reporter<'a> {
    callback: Option<Callback<'a>>,
    last: Option<Stopwatch>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { callback: Some(Box::new(callback)), last: None }
    }

    pub(super) fn report(&mut self, stage: Stage, fraction: f64) -> ControlFlow<()> {
        if let Some(callback) = &mut self.callback
            && self.last.is_none_or(|last| last.elapsed() >= PACE)
        {
            callback(Progress { stage, fraction })?;
            self.last = Some(Stopwatch::start());
        }
        ControlFlow::Continue(())
    }
}

#[derive(Clone, Copy)]
struct Stopwatch(Option<Instant>);

impl Stopwatch {
    fn start() -> Self {
        // On bare WebAssembly, asking the time panics.
        Self((!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now))
    }

    /// Without a clock every wait is over at once.
    fn elapsed(self) -> Duration {
        self.0.map_or(PACE, |began| began.elapsed())
    }
}
