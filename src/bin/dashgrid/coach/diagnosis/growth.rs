//! Mistakes that cost time or memory: the cost must grow with the one thing that the mistake is
//! about, between two cases that are otherwise alike.

use std::time::Duration;

use dashgrid::Cell;
use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};

use super::Diagnosis;
use crate::coach::cases;
use crate::coach::mistakes::Mistake;
use crate::coach::process::{Ending, Halt, MIB};
use crate::coach::suite::{LARGEST_SIDE, open_floor, sealed_floor};
use crate::coach::trial::{Program, Trial, Verdict};

/// The side of an open grid that has more best routes than any queue can hold.
const BLOW_UP_SIDE: usize = 20;

/// A linear search also slows as k grows, through cache misses, but by far less than this.
const LEAST_SLOWDOWN: u32 = 6;

/// Where another case shows the mistake more plainly than `failure`, it takes its place.
pub fn diagnose(
    failure: &mut Trial,
    program: &mut impl Program,
) -> Result<Option<Diagnosis>, Halt> {
    if failure.verdict == Verdict::WrongAnswer || failure.usage.ending == Ending::Stalled {
        return Ok(None);
    }
    // Both mistakes are harmless on a corridor and on a tiny floor. Trying every route is not.
    let corridor = Recipe::new(Family::Snake, BLOW_UP_SIDE, BLOW_UP_SIDE);
    let corridor = program(&cases::from_recipe(corridor, 1))?;
    if !corridor.passed() || !program(&sealed_floor(8, 1))?.passed() {
        return Ok(None);
    }
    let floor = open_floor(BLOW_UP_SIDE);
    let floor = if failure.case == floor { failure.clone() } else { program(&floor)? };
    if !floor.passed() {
        return Ok(marks_on_pop(failure, floor, &corridor));
    }
    if failure.verdict != Verdict::TimeLimit {
        return Ok(None);
    }
    rescans(failure, corridor.usage.cpu.min(floor.usage.cpu), program)
}

/// A queue that piles up takes memory, which an endless loop or a recursion over routes does not.
fn marks_on_pop(failure: &mut Trial, floor: Trial, corridor: &Trial) -> Option<Diagnosis> {
    let growth = floor.usage.peak_memory.saturating_sub(corridor.usage.peak_memory);
    if floor.verdict == Verdict::WrongAnswer || growth < 2 * MIB {
        return None;
    }
    *failure = floor;
    let side = BLOW_UP_SIDE;
    let evidence = format!(
        "It passes a {side}×{side} corridor, but fails an open {side}×{side} grid after taking {} \
         MiB more.",
        growth / MIB
    );
    Some(Diagnosis { mistake: Mistake::MarksOnPop, evidence, also: None })
}

/// Times ever larger grids with the longest moves, until the cost of those can be measured.
fn rescans(
    failure: &mut Trial,
    start_up: Duration,
    program: &mut impl Program,
) -> Result<Option<Diagnosis>, Halt> {
    const MEASURABLE: Duration = Duration::from_millis(250);
    const SIDES: [usize; 6] = [20, 60, 120, 240, 480, LARGEST_SIDE];
    let with_longest_moves = |side| sealed_floor(side, side as u64);

    for side in SIDES {
        let long = program(&with_longest_moves(side))?;
        let timed_out = long.usage.ending == Ending::OutOfTime && side > SIDES[0];
        if !long.passed() && !timed_out {
            break;
        }
        if work(&long, start_up) < MEASURABLE && !timed_out {
            continue;
        }
        let Some(short) = time_with_short_moves(&long, start_up, program)? else {
            if timed_out {
                break;
            }
            continue;
        };
        if !is_slow_with_small_layers(&long, start_up, program)? {
            break;
        }
        let evidence = format!(
            "On one {side}×{side} grid it takes {:.2} s with k = 1, and {}{:.2} s with k = {side}.",
            short.as_secs_f64(),
            if timed_out { "over " } else { "" },
            long.usage.cpu.as_secs_f64(),
        );
        // A failure with short moves owes little to this mistake, so show one that does.
        if failure.case.run_limit.get() < side as u64 {
            let worst = if timed_out { long } else { program(&with_longest_moves(LARGEST_SIDE))? };
            if worst.verdict != Verdict::TimeLimit {
                break;
            }
            *failure = worst;
        }
        return Ok(Some(Diagnosis { mistake: Mistake::Rescans, evidence, also: None }));
    }
    Ok(None)
}

fn work(trial: &Trial, start_up: Duration) -> Duration {
    trial.usage.cpu.saturating_sub(start_up)
}

/// The time on the grid of `long` with k = 1, if the program is quick whenever moves are short.
fn time_with_short_moves(
    long: &Trial,
    start_up: Duration,
    program: &mut impl Program,
) -> Result<Option<Duration>, Halt> {
    let side = long.case.grid.rows();

    let short = program(&sealed_floor(side, 1))?;
    // A runtime's start-up time wavers, so part of it counts against the evidence.
    if !short.passed()
        || work(long, start_up) < (work(&short, start_up) + start_up / 4) * LEAST_SLOWDOWN
    {
        return Ok(None);
    }
    // A depth-first search that keeps improving its distances also slows as k grows, and pruning
    // would not save it. It gives itself away on a larger grid, where it is slow even with k = 1.
    let larger = program(&sealed_floor((4 * side).min(LARGEST_SIDE), 1))?;
    if !larger.passed() || work(&larger, start_up) > work(long, start_up) * 2 {
        return Ok(None);
    }
    Ok(Some(short.usage.cpu))
}

/// A queue that shifts its entries on each pop also slows as k grows, since long moves make large
/// layers. Unlike rescanning, that costs little where the rays are long but the layers are small.
fn is_slow_with_small_layers(
    long: &Trial,
    start_up: Duration,
    program: &mut impl Program,
) -> Result<bool, Halt> {
    /// Steps along a road can be cheaper than steps across a floor, as they stay in the cache.
    const ALLOWANCE: f64 = 6.0;
    let side = long.case.grid.rows();
    let road_side = (2 * side).min(LARGEST_SIDE);
    // Unpruned rays take the cube of the side in steps, and a third as many on a road.
    let expected = work(long, start_up).mul_f64((road_side as f64 / side as f64).powi(3) / 3.0);
    let road = program(&two_lane_road(road_side))?;
    Ok(work(&road, start_up) >= expected.div_f64(ALLOWANCE))
}

/// A road two cells wide that winds down and up a square, with moves as long as its straights.
fn two_lane_road(side: usize) -> Case {
    let last = side - 1;
    let grid = cases::grid(side, side, |Cell { row, col }| {
        let gap = if col % 6 == 2 { last } else { 0 };
        col % 3 < 2 || col == last || row == gap
    });
    Case::new(grid, cases::run_limit(side as u64), Cell::new(0, 0), Cell::new(last, last))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use dashgrid::Solver;

    use super::*;
    use crate::coach::mistakes::work::{cells_scanned, copies_queued};
    use crate::coach::problem::Problem;
    use crate::coach::process::Usage;

    /// The diagnosis of a right program whose nanoseconds and bytes are given by `cost`.
    fn diagnosis(failing: &Case, cost: impl Fn(&Case) -> (u64, u64)) -> Option<Mistake> {
        let limits = Problem::Cf877d.limits();
        let mut program = |case: &Case| {
            let (nanoseconds, peak_memory) = cost(case);
            let cpu = Duration::from_nanos(nanoseconds).min(limits.cpu);
            let ending = if cpu == limits.cpu { Ending::OutOfTime } else { Ending::Success };
            let stdout = cases::answer(case).to_string();
            Ok(Trial::judge(case, Usage { ending, cpu, peak_memory, stdout, ..Usage::default() }))
        };
        let mut failure = program(failing).unwrap();
        assert!(!failure.passed());
        diagnose(&mut failure, &mut program).unwrap().map(|diagnosis| diagnosis.mistake)
    }

    #[test]
    fn rescanning_is_named_in_fast_and_in_slow_languages() {
        for (step, k) in [(2, 1000), (100, 1000), (1000, 1)] {
            let cost = |case: &Case| (step * cells_scanned(case, false), 0);
            assert_eq!(diagnosis(&sealed_floor(1000, k), cost), Some(Mistake::Rescans));
        }
    }

    #[test]
    fn a_slow_linear_program_is_not() {
        let cache_misses = |case: &Case| if case.run_limit.get() > 1 { 3 } else { 1 };
        let cost = |case: &Case| (1000 * cases::cell_count(case) as u64 * cache_misses(case), 0);
        assert_eq!(diagnosis(&sealed_floor(1000, 1000), cost), None);
    }

    #[test]
    fn nor_is_one_that_would_be_slow_without_rescanning() {
        let cost = |case: &Case| (cases::cell_count(case) as u64 * cells_scanned(case, false), 0);
        assert_eq!(diagnosis(&sealed_floor(1000, 1), cost), None);
    }

    #[test]
    fn nor_is_one_whose_queue_shifts_on_each_pop() {
        let cost = |case: &Case| {
            let field = Solver::new().field(&case.grid, &case.query()).unwrap();
            let mut sizes = HashMap::<_, u64>::new();
            for layer in cases::cells(&case.grid).filter_map(|cell| field.moves(cell)) {
                *sizes.entry(layer).or_default() += 1;
            }
            (sizes.values().map(|size| size * (20 + size / 10)).sum(), 0)
        };
        assert_eq!(diagnosis(&sealed_floor(1000, 1000), cost), None);
    }

    #[test]
    fn a_blow_up_is_named_only_when_it_takes_memory() {
        let piling = |case: &Case| (copies_queued(case), copies_queued(case));
        assert_eq!(diagnosis(&open_floor(20), piling), Some(Mistake::MarksOnPop));
        assert_eq!(diagnosis(&open_floor(20), |case| (copies_queued(case), 0)), None);
    }
}
