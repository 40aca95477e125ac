//! What to do about a failure, in a line that fits the program's language and what has been seen.

use super::Entry;
use crate::coach::diagnosis::Trend;
use crate::coach::judgement::Rejection;
use crate::coach::submission::Language::{C, Cpp, Java, Python, Rust};
use crate::coach::trial::{Trial, Verdict};
use crate::process::{self, Ending};

impl Entry {
    pub(super) fn advice(&self) -> Option<String> {
        let rejection = self.rejection()?;
        if let Some(problem) = rejection.written_for {
            let evidence = format!("It answers the samples of {problem}, whose layout differs.");
            return Some(format!("{evidence} For another judge, give --problem {problem}."));
        }
        let advice = match (self.mistake(), self.trend()) {
            (Some(mistake), _) => mistake.mend(),
            (None, Some(trend)) => self.for_trend(trend, rejection),
            (None, None) => self.for_symptom(rejection)?,
        };
        Some(advice.to_owned())
    }

    fn for_trend(&self, trend: Trend, rejection: &Rejection) -> &'static str {
        match (trend, self.submission.language) {
            (Trend::RunLimit, _) => {
                "See that rays are pruned. Long moves also make large layers, so look for a heap, \
                 a list that shifts on each pop, or cells that are improved again and again."
            }
            (Trend::Side, _) => {
                "Look for a step that scans, copies or clears a whole row, grid or queue, or for \
                 cells that are improved again and again."
            }
            (Trend::Cells, Some(Python)) if !rejection.is_pypy => {
                "CPython seldom meets the limit on a million cells. Try --python pypy3, or let \
                 the rest run with a higher --time-limit."
            }
            (Trend::Cells, Some(Python)) => {
                "Each cell costs too much: use flat lists of integers, not tuples, sets or dicts."
            }
            (Trend::Cells, Some(Java)) => {
                "Each cell costs too much: use arrays of int, not boxed values, maps or an object \
                 for each cell, and read with a BufferedReader."
            }
            (Trend::Cells, _) => {
                "Each cell costs too much: look for a map or a set where an array would do, an \
                 allocation for each cell, or slow input."
            }
        }
    }

    /// Where to look, going by the symptom alone.
    fn for_symptom(&self, rejection: &Rejection) -> Option<&'static str> {
        /// The commonest infinity, and about half of what 32 bits hold.
        const BILLION: u64 = 1_000_000_000;

        let failure @ Trial { case, expected, usage, verdict } = &rejection.failure;
        let language = self.submission.language;
        let is_c = matches!(language, Some(C | Cpp));
        let can_overflow = matches!(language, Some(C | Cpp | Java | Rust) | None);
        // One right answer shows that it reads its input and can print.
        let has_answered = rejection.passed_before > 0;
        let is_large = case.grid.rows().max(case.grid.cols()) >= 100;
        let is_segfault = matches!(&usage.ending, Ending::Crash(how) if how.contains("SIGSEGV"));
        let is_costly = expected.unsigned_abs() * case.run_limit.get() >= BILLION;
        let is_right = failure.got() == expected.to_string();
        Some(match verdict {
            Verdict::RuntimeError
                if is_segfault && process::stack_shortfall(self.limits).is_some() =>
            {
                "This system would not give it the judge's stack (see `ulimit -Hs`), so a deep \
                 recursion may fail here and pass there."
            }
            Verdict::RuntimeError if is_right && is_c => {
                "It printed the right answer and failed afterwards: see that main returns 0."
            }
            Verdict::RuntimeError if is_right => {
                "It printed the right answer and failed afterwards."
            }
            Verdict::WrongAnswer if usage.stdout.is_empty() && has_answered => {
                "Look for a way out that prints nothing."
            }
            Verdict::WrongAnswer if usage.stdout.is_empty() => {
                "It must read standard input and write standard output, and open no file."
            }
            Verdict::WrongAnswer if failure.got().parse::<i64>().is_err() => {
                "It must print one integer and nothing else. Send other messages to standard error."
            }
            Verdict::WrongAnswer if is_costly && can_overflow => {
                "Here the moves times k come to a billion or more. If a cost counts k for each \
                 move, it needs 64 bits, and so does its infinity."
            }
            Verdict::WrongAnswer | Verdict::RuntimeError if is_large && can_overflow => {
                "It takes a large input to fail, so look at array sizes, integer widths, the \
                 value used for infinity and the depth of recursion."
            }
            Verdict::WrongAnswer | Verdict::RuntimeError if is_large || is_costly => {
                "It takes a large input to fail, so look at the value used for infinity, the \
                 lengths of lists and the depth of recursion."
            }
            Verdict::MemoryLimit if !is_large => {
                "The input is small, so look for huge arrays, or for a queue or a recursion that \
                 never ends."
            }
            Verdict::WrongAnswer if !has_answered && rejection.first_failed == "sample" => {
                "It fails the first sample, so check how it reads the input: the order of the \
                 numbers, and rows and columns that count from 1."
            }
            Verdict::TimeLimit if usage.ending == Ending::Stalled => {
                "It waits instead of working: look for a sleep, or for a thread that never ends."
            }
            Verdict::TimeLimit if !failure.is_merely_slow() => {
                "The input is small, so look for a loop that never ends, or a search of every route."
            }
            _ => return None,
        })
    }
}

impl Trend {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::RunLimit => "grows with k",
            Self::Side => "grows faster than the cells",
            Self::Cells => "grows only with the cells",
        }
    }
}

#[test]
fn a_cost_of_moves_times_k_is_suspected_where_it_can_overflow() {
    use crate::coach::{problem::Problem, submission::Submission, suite::shapes, trial::printing};
    let rejection = Rejection::new(printing(&shapes::staircase(99, 1_000_000), 7), "", 9);
    let advice = |language| {
        let submission = Submission { path: "a".into(), name: "a".into(), language };
        let (limits, judgement) =
            (Problem::Abc170f.limits(None), Err(process::RunError::Interrupted));
        let entry = Entry { submission, limits, judgement, input_file: None };
        entry.for_symptom(&rejection).is_some_and(|advice| advice.contains("64 bits"))
    };
    assert_eq!([Some(Cpp), Some(Python)].map(advice), [true, false]);
}
