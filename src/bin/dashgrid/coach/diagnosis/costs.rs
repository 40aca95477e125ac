//! Mistakes that cost only time or memory, and how the time grows where none is found.
//!
//! The evidence is a *contrast*: two cases that cost a right search alike, and differ only in what
//! the mistake wastes. They are corridors with the ends at their ends, so that no early exit, first
//! flood or search from both ends spares a step.

use std::time::Duration;

use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model};

use super::Diagnosis;
use crate::coach::cases::cell_count;
use crate::coach::problem::Problem;
use crate::coach::program::BuiltProgram;
use crate::coach::suite::shapes::{
    LARGEST_SIDE, open_floor, ring, sealed_floor, staircase, switchback_floor, winding_road,
};
use crate::coach::trial::{Trial, Verdict};
use crate::process::{Ending, MIB, RunError};

/// In seconds: what a run may be out by, however short it is.
const NOISE: f64 = 0.01;

/// In seconds: a run that takes this long stands clear of the noise.
const MEASURABLE: f64 = 0.15;

/// The factor by which a contrast may depart from the model.
const TOLERANCE: f64 = 1.8;

/// A shared machine can run at half speed for seconds on end, so times are compared only within
/// a round of contrasts. The mistake is named if this many rounds fit it, before too many do not.
const FITS: usize = 2;
const MISFITS: usize = 4;

/// Where another case shows the mistake more plainly than `failure`, that takes its place.
pub(crate) fn diagnose(
    failure: &mut Trial,
    problem: Problem,
    start_up: Duration,
    program: &mut BuiltProgram,
) -> Result<(Option<Diagnosis>, Option<Growth>), RunError> {
    if failure.verdict == Verdict::WrongAnswer || failure.usage.ending == Ending::Stalled {
        return Ok((None, None));
    }
    let blow_up = find_blow_up(failure, program)?;
    if blow_up.is_some() || !failure.is_merely_slow() {
        return Ok((blow_up, None));
    }
    let timer = &mut Timer { program, start_up };
    for experiment in &EXPERIMENTS {
        let worst = (experiment.costly)(LARGEST_SIDE);
        if !problem.allows(&worst) {
            continue;
        }
        let Some(diagnosis) = experiment.run(timer)? else { continue };
        // A slow language may have failed first on a case that owes little to the mistake.
        if experiment.work(&failure.case) < 64.0 * cell_count(&failure.case) as f64 {
            let worst = timer.program.run(&worst)?;
            if worst.verdict != Verdict::TimeLimit {
                continue;
            }
            *failure = worst;
        }
        return Ok((Some(diagnosis), None));
    }
    Ok((None, Growth::measure(failure, timer)?))
}

/// `marks-on-pop`: the cost follows the number of best routes, not the number of cells.
fn find_blow_up(
    failure: &mut Trial,
    program: &mut BuiltProgram,
) -> Result<Option<Diagnosis>, RunError> {
    /// An open grid of this side has more best routes than any queue can hold.
    const SIDE: usize = 20;

    // The mistake is harmless on a corridor and on a tiny floor. Trying every route is not.
    let corridor = program.run(&winding_road(SIDE, SIDE, 1, 1))?;
    if !corridor.passed() || !program.run(&sealed_floor(8, 1))?.passed() {
        return Ok(None);
    }
    let floor = open_floor(SIDE);
    let floor = if failure.case == floor { failure.clone() } else { program.run(&floor)? };
    // A queue that piles up takes memory, which an endless loop or a recursion does not.
    let mib = floor.usage.peak_memory.saturating_sub(corridor.usage.peak_memory) / MIB;
    if matches!(floor.verdict, Verdict::Accepted | Verdict::WrongAnswer) || mib < 2 {
        return Ok(None);
    }
    *failure = floor;
    let evidence = format!(
        "It passes a corridor, but fails an open {SIDE}×{SIDE} grid after taking {mib} MiB more."
    );
    Ok(Some(Diagnosis::new(Mistake::MarksOnPop, evidence)))
}

/// The contrasts that show a mistake. Each case is made from a side.
struct Experiment {
    mistake: Mistake,
    costly: fn(usize) -> Case,
    cheap: fn(usize) -> Case,
    /// How many times as long the costly case must take.
    factor: f64,
    /// More pairs, whose differences must be in proportion to the model's.
    others: fn(usize) -> Vec<[Case; 2]>,
    /// From the side, and the seconds of the costly case and the cheap one.
    evidence: fn(usize, f64, f64) -> String,
}

fn narrow_road(side: usize, k_divisor: usize) -> Case {
    winding_road(side / 2, side, 1, side.div_ceil(k_divisor) as u64)
}

const EXPERIMENTS: [Experiment; 3] = [
    // Other things slow with k too. With a heap that grows, or cache misses, the middle values of k
    // cost nearly as much as the top. A queue that shifts or is searched, and cells that are
    // improved again and again, cost more on the wide road.
    Experiment {
        mistake: Mistake::Rescans,
        costly: |side| narrow_road(side, 2),
        cheap: |side| narrow_road(side, 128),
        factor: 2.0,
        others: |side| {
            let middle = |divisor| [divisor, 128].map(|divisor| narrow_road(side, divisor));
            let wide = |divisor| winding_road(side, side, 8, side.div_ceil(divisor) as u64);
            vec![middle(8), middle(32), [8, 128].map(wide)]
        },
        evidence: |side, costly, cheap| {
            let [short, long] = [128, 2].map(|divisor| side.div_ceil(divisor));
            format!(
                "On one winding road it takes {cheap:.2} s with k = {short}, and {costly:.2} s \
                 with k = {long}. With k between those, and on a wider road, its time follows the \
                 steps of unpruned rays."
            )
        },
    },
    Experiment {
        mistake: Mistake::IdlesOffTheGrid,
        costly: |side| ring(side, 0, side.pow(2) as u64),
        cheap: |side| ring(side, 1, side.pow(2) as u64),
        factor: 4.0,
        others: |_| Vec::new(),
        evidence: |side, costly, cheap| {
            format!(
                "With k = {} it takes {costly:.2} s on a corridor along the edge of a \
                 {side}×{side} grid, and {cheap:.2} s with a wall between it and the edge.",
                side * side
            )
        },
    },
    Experiment {
        mistake: Mistake::RaysIgnoreK,
        costly: |side| winding_road(side, side, 1, 1),
        cheap: |side| staircase(side - side % 3, 1),
        factor: 2.5,
        others: |_| Vec::new(),
        evidence: |side, costly, cheap| {
            format!(
                "With k = 1 it takes {costly:.2} s on a corridor whose straights are {side} cells \
                 long, and {cheap:.2} s on a longer one that turns at nearly every step."
            )
        },
    },
];

impl Experiment {
    fn run(&self, timer: &mut Timer) -> Result<Option<Diagnosis>, RunError> {
        let Some(side) = self.telling_side(timer)? else { return Ok(None) };
        let mut contrasts = vec![[(self.costly)(side), (self.cheap)(side)]];
        contrasts.extend((self.others)(side));
        let works = contrasts.iter().map(|[costly, cheap]| self.work(costly) - self.work(cheap));
        let works = Vec::from_iter(works);

        let (mut fits, mut misfits) = (0, 0);
        'rounds: while misfits < MISFITS {
            let Some([costly, cheap]) = timer.time_both(&contrasts[0])? else { break };
            misfits += 1;
            if !self.shows(costly, cheap) {
                continue;
            }
            for (contrast, work) in contrasts.iter().zip(&works).skip(1) {
                let Some([more, less]) = timer.time_both(contrast)? else { break 'rounds };
                let expected = (costly - cheap) * work / works[0];
                // A small difference may be lost among the other costs.
                let least = expected / TOLERANCE - costly / 4.0;
                if !(least..=expected * TOLERANCE + NOISE).contains(&(more - less)) {
                    continue 'rounds;
                }
            }
            (fits, misfits) = (fits + 1, misfits - 1);
            if fits == FITS {
                let evidence = (self.evidence)(side, costly, cheap);
                return Ok(Some(Diagnosis::new(self.mistake, evidence)));
            }
        }
        Ok(None)
    }

    /// A side at which the first contrast shows, if there is one.
    fn telling_side(&self, timer: &mut Timer) -> Result<Option<usize>, RunError> {
        let (mut side, mut enough) = (64, MEASURABLE);
        while let Some(costly) = timer.scale_up(&mut side, enough, self.costly)?
            && let Some(cheap) = timer.time(&(self.cheap)(side))?
        {
            if self.shows(costly, cheap) {
                return Ok(Some(side));
            }
            // A faint contrast may be a runtime's warming up, which a larger case outweighs.
            if costly < 1.3 * cheap || costly > 5.0 * MEASURABLE || side == LARGEST_SIDE {
                break;
            }
            (side, enough) = (LARGEST_SIDE.min(side * 4 / 3), 2.0 * costly);
        }
        Ok(None)
    }

    fn shows(&self, costly: f64, cheap: f64) -> bool {
        costly >= self.factor * cheap.max(2.0 * NOISE)
    }

    fn work(&self, case: &Case) -> f64 {
        let run = Model::of(self.mistake).run(case);
        run.expect("a slow mistake's model runs on any judge's case").work() as f64
    }
}

/// What a slow program's time grows with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trend {
    RunLimit,
    /// Faster than the number of cells, whatever k is.
    Side,
    Cells,
}

/// A program's seconds on an open floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    pub(crate) side: usize,
    pub(crate) with_long_moves: f64,
    pub(crate) with_short_moves: f64,
    /// With long moves, on a floor of a quarter of the side.
    pub(crate) when_small: f64,
}

impl Growth {
    pub(crate) fn trend(self) -> Trend {
        // Long moves and large grids cost any search some cache misses, so the time must be twice
        // what a linear search would take.
        if self.with_long_moves > 2.0 * self.with_short_moves + 5.0 * NOISE {
            Trend::RunLimit
        } else if self.with_long_moves > 2.0 * 16.0 * self.when_small.max(NOISE / 2.0) {
            Trend::Side
        } else {
            Trend::Cells
        }
    }

    fn measure(failure: &Trial, timer: &mut Timer) -> Result<Option<Self>, RunError> {
        let (long, mut side) = (|side| switchback_floor(side, side as u64), 64);
        let Some(first) = timer.scale_up(&mut side, 3.0 * MEASURABLE, long)? else {
            return Ok(None);
        };
        let others = [switchback_floor(side, 1), long(side / 4)];
        let Some([with_short_moves, when_small]) = timer.time_both(&others)? else {
            return Ok(None);
        };
        let mut growth = Self { side, with_long_moves: first, with_short_moves, when_small };
        if growth.trend() != Trend::Cells {
            // One slow run may be the machine's doing.
            growth.with_long_moves = first.min(timer.time(&long(side))?.unwrap_or(first));
        }
        // A floor that is far quicker for each cell does not speak for the failure.
        let at_its_size = first * cell_count(&failure.case) as f64 / side.pow(2) as f64;
        let explains = 4.0 * at_its_size > timer.program.time_limit.as_secs_f64();
        Ok((explains || growth.trend() != Trend::Cells).then_some(growth))
    }
}

/// Gives seconds of CPU time beyond the program's start-up, or `None` for a run that failed.
struct Timer<'a, 'p> {
    program: &'a mut BuiltProgram<'p>,
    start_up: Duration,
}

impl Timer<'_, '_> {
    fn time(&mut self, case: &Case) -> Result<Option<f64>, RunError> {
        let trial = self.program.measure(case)?;
        Ok(trial.passed().then(|| trial.usage.cpu.saturating_sub(self.start_up).as_secs_f64()))
    }

    fn time_both(&mut self, [a, b]: &[Case; 2]) -> Result<Option<[f64; 2]>, RunError> {
        let Some(first) = self.time(a)? else { return Ok(None) };
        Ok(self.time(b)?.map(|second| [first, second]))
    }

    /// Raises `side` until `shape` takes `enough` seconds or is the largest, and gives its time.
    fn scale_up(
        &mut self,
        side: &mut usize,
        enough: f64,
        shape: impl Fn(usize) -> Case,
    ) -> Result<Option<f64>, RunError> {
        loop {
            match self.time(&shape(*side))? {
                Some(time) if time < enough && *side < LARGEST_SIDE => {
                    // Every mistake here grows with the cube of the side, and an unknown fault faster.
                    let factor = (1.4 * enough / time).cbrt().clamp(1.25, 2.0);
                    *side = LARGEST_SIDE.min((*side as f64 * factor) as usize);
                }
                time => return Ok(time),
            }
        }
    }
}
