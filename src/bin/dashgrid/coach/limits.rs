//! The limits that a program runs under: the judge's, unless flags say otherwise.

use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use super::problem::Problem;
use super::submission::Language;
use crate::process::{Limits, MIB};

/// CPU time varies with what else the machine is doing. A time within this factor of the limit,
/// on either side, is *near* it.
pub(super) const NEAR: f64 = 1.5;

#[derive(clap::Args)]
pub(crate) struct LimitFlags {
    /// The CPU time for one case, for all programs or for one of c, cpp, rust, java and python.
    /// May be repeated [default: the judge's]
    #[arg(long, value_name = "[LANGUAGE=]SECONDS")]
    time_limit: Vec<TimeLimit>,
    /// The memory for one case [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// A language's own time limit beats a general one, and a later flag beats an earlier.
    pub(crate) fn limits(&self, problem: Problem, language: Option<Language>) -> Limits {
        let usual = problem.limits(language);
        let given_for = |wanted| self.time_limit.iter().rfind(|limit| limit.language == wanted);
        let cpu = given_for(language).or(given_for(None)).map_or(usual.cpu, |limit| limit.cpu);
        Limits::new(cpu, self.memory_limit.map_or(usual.memory, |mib| mib * MIB))
    }
}

#[derive(Clone, Copy)]
struct TimeLimit {
    language: Option<Language>,
    cpu: Duration,
}

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (language, seconds) = match text.split_once('=') {
            Some((name, seconds)) => {
                let unknown = |_| "the languages are c, cpp, rust, java and python";
                (Some(Language::from_str(name, true).map_err(unknown)?), seconds)
            }
            None => (None, text),
        };
        let seconds = seconds.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
        let seconds = seconds.ok_or("expected a number of seconds from 0.001 to 3600")?;
        Ok(Self { language, cpu: Duration::from_secs_f64(seconds) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::{Cpp, Java, Python};
    use Problem::{Boj16930, Cf877d};

    #[test]
    fn flags_beat_the_judge_and_its_allowances() {
        for (flags, problem, language, seconds, mib) in [
            ("", Cf877d, Some(Python), 2, 256),
            ("", Boj16930, None, 1, 512),
            ("", Boj16930, Some(Java), 3, 1040),
            ("", Boj16930, Some(Python), 5, 1056),
            ("4", Boj16930, Some(Python), 4, 1056),
            ("python=9 4", Cf877d, Some(Python), 9, 256),
            ("python=9 4", Cf877d, Some(Cpp), 4, 256),
            ("python=9", Cf877d, None, 2, 256),
            ("cpp=9 C++=7", Cf877d, Some(Cpp), 7, 256),
        ] {
            let time_limit = flags.split_whitespace().map(|flag| flag.parse().unwrap()).collect();
            let limits = LimitFlags { time_limit, memory_limit: None }.limits(problem, language);
            assert_eq!((limits.cpu.as_secs(), limits.memory / MIB), (seconds, mib), "{flags}");
        }
    }
}
