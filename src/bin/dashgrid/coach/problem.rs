//! The judges that set the problem, and their rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::ValueEnum;
use dashgrid::format::{Case, Layout};

use super::cases;
use super::submission::Language;
use crate::process::{Limits, MIB};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Problem {
    /// Codeforces 877D
    #[default]
    Cf877d,
    /// Baekjoon 16930
    Boj16930,
    /// AtCoder ABC170 F
    Abc170f,
}

/// The numbers on a case's first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Rows,
    Cols,
    RunLimit,
}

impl Problem {
    pub(crate) const MOST_CELLS: u64 = 1_000_000;

    pub(crate) fn layout(self) -> Layout {
        if self == Self::Abc170f { Layout::AtCoder } else { Layout::Codeforces }
    }

    pub(crate) fn in_other_layout(self) -> Self {
        if self == Self::Abc170f { Self::Cf877d } else { Self::Abc170f }
    }

    pub(crate) fn wall(self) -> u8 {
        if self.layout() == Layout::AtCoder { b'@' } else { b'#' }
    }

    pub(crate) fn range(self, quantity: Quantity) -> RangeInclusive<u64> {
        match (self, quantity) {
            (Self::Abc170f, _) => 1..=1_000_000,
            (Self::Boj16930, Quantity::Rows | Quantity::Cols) => 2..=1000,
            _ => 1..=1000,
        }
    }

    pub(crate) fn ends_may_coincide(self) -> bool {
        self == Self::Cf877d
    }

    /// `None` is an executable. AtCoder's memory limit is assumed.
    pub(crate) fn limits(self, language: Option<Language>) -> Limits {
        let (seconds, mib) = match (self, language) {
            (Self::Cf877d, _) => (2, 256),
            (Self::Abc170f, _) => (3, 1024),
            // Twice the time and 1 s; twice the memory and 16 MB.
            (Self::Boj16930, Some(Language::Java)) => (3, 1040),
            // Three times the time and 2 s; twice the memory and 32 MB.
            (Self::Boj16930, Some(Language::Python)) => (5, 1056),
            (Self::Boj16930, _) => (1, 512),
        };
        Limits::new(Duration::from_secs(seconds), mib * MIB)
    }

    /// The names that the judge defines, so that a program can tell where it is.
    pub(crate) fn defined_names(self) -> &'static [&'static str] {
        match self {
            Self::Cf877d => &["ONLINE_JUDGE"],
            Self::Boj16930 => &["ONLINE_JUDGE", "BOJ"],
            Self::Abc170f => &["ONLINE_JUDGE", "ATCODER"],
        }
    }

    pub(crate) fn compiles_on_windows(self) -> bool {
        self == Self::Cf877d
    }

    pub(crate) fn samples(self) -> [Case; 3] {
        match self {
            Self::Abc170f => [
                cases::from_rows("..... .#..# ..#..", 2, [3, 2, 3, 4]),
                cases::from_rows("......", 4, [1, 1, 1, 6]),
                cases::from_rows(".#. .#. .#.", 1, [2, 1, 2, 3]),
            ],
            _ => [
                cases::from_rows(".... ###. ....", 4, [1, 1, 3, 1]),
                cases::from_rows(".... ###. ....", 1, [1, 1, 3, 1]),
                cases::from_rows(".# #.", 1, [1, 1, 2, 2]),
            ],
        }
    }

    /// The case as this judge would give it to a program.
    pub(crate) fn input(self, case: &Case) -> Vec<u8> {
        let mut input = Vec::new();
        case.write(&mut input, self.layout()).expect("writing to memory cannot fail");
        input
    }

    /// Each `check` gives the rule that is broken, in words.
    pub(crate) fn check_quantity(self, quantity: Quantity, value: u64) -> Result<(), String> {
        let range = self.range(quantity);
        if range.contains(&value) {
            return Ok(());
        }
        let (least, most) = range.into_inner();
        let found = if value == u64::MAX { "that large".into() } else { value.to_string() };
        Err(format!("{quantity} must be from {least} to {most} in {self}, not {found}"))
    }

    pub(crate) fn check_size(self, rows: u64, cols: u64) -> Result<(), String> {
        self.check_quantity(Quantity::Rows, rows)?;
        self.check_quantity(Quantity::Cols, cols)?;
        if rows * cols > Self::MOST_CELLS {
            let most = Self::MOST_CELLS;
            return Err(format!("a grid has at most {most} cells in {self}, not {rows}×{cols}"));
        }
        Ok(())
    }

    pub(crate) fn check_ends(self, coincide: bool) -> Result<(), String> {
        if coincide && !self.ends_may_coincide() {
            return Err(format!("the start and the goal must differ in {self}"));
        }
        Ok(())
    }

    /// Leaves out whether the ends are open.
    pub(crate) fn check_case(self, case: &Case) -> Result<(), String> {
        self.check_size(case.grid.rows() as u64, case.grid.cols() as u64)?;
        self.check_quantity(Quantity::RunLimit, case.run_limit.get())?;
        self.check_ends(case.start == case.goal)
    }

    pub(crate) fn allows(self, case: &Case) -> bool {
        case.grid.is_open(case.start)
            && case.grid.is_open(case.goal)
            && self.check_case(case).is_ok()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rows => "the number of rows",
            Self::Cols => "the number of columns",
            Self::RunLimit => "the run limit k",
        })
    }
}
