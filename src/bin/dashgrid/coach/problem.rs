//! The judges that set the problem, and their rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use dashgrid::format::{Case, Layout};

use super::cases;
use super::process::{Limits, MIB};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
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
pub enum Quantity {
    Rows,
    Cols,
    RunLimit,
}

impl Problem {
    pub const MOST_CELLS: u64 = 1_000_000;

    pub fn layout(self) -> Layout {
        if self == Self::Abc170f { Layout::AtCoder } else { Layout::Codeforces }
    }

    pub fn range(self, quantity: Quantity) -> RangeInclusive<u64> {
        match (self, quantity) {
            (Self::Abc170f, _) => 1..=1_000_000,
            (Self::Boj16930, Quantity::Rows | Quantity::Cols) => 2..=1000,
            _ => 1..=1000,
        }
    }

    pub fn ends_may_coincide(self) -> bool {
        self == Self::Cf877d
    }

    /// Baekjoon's limits and AtCoder's memory limit are assumed.
    pub fn limits(self) -> Limits {
        let (seconds, mib) = if self == Self::Abc170f { (3, 1024) } else { (2, 256) };
        Limits { cpu: Duration::from_secs(seconds), memory: mib * MIB }
    }

    pub fn samples(self) -> [Case; 3] {
        match self {
            Self::Abc170f => [
                cases::sketch("..... .#..# ..#..", 2, [3, 2, 3, 4]),
                cases::sketch("......", 4, [1, 1, 1, 6]),
                cases::sketch(".#. .#. .#.", 1, [2, 1, 2, 3]),
            ],
            _ => [
                cases::sketch(".... ###. ....", 4, [1, 1, 3, 1]),
                cases::sketch(".... ###. ....", 1, [1, 1, 3, 1]),
                cases::sketch(".# #.", 1, [1, 1, 2, 2]),
            ],
        }
    }

    /// The case as this judge would give it to a program.
    pub fn input(self, case: &Case) -> Vec<u8> {
        let mut input = Vec::new();
        case.write(&mut input, self.layout()).expect("writing to memory cannot fail");
        input
    }

    /// Each `check` gives the rule that is broken, in words.
    pub fn check_quantity(self, quantity: Quantity, value: u64) -> Result<(), String> {
        let range = self.range(quantity);
        if range.contains(&value) {
            return Ok(());
        }
        let (least, most) = range.into_inner();
        Err(format!("{quantity} must be from {least} to {most} in {self}, not {value}"))
    }

    pub fn check_size(self, rows: u64, cols: u64) -> Result<(), String> {
        self.check_quantity(Quantity::Rows, rows)?;
        self.check_quantity(Quantity::Cols, cols)?;
        if rows * cols > Self::MOST_CELLS {
            let most = Self::MOST_CELLS;
            return Err(format!("a grid has at most {most} cells in {self}, not {rows}×{cols}"));
        }
        Ok(())
    }

    pub fn check_ends(self, coincide: bool) -> Result<(), String> {
        if coincide && !self.ends_may_coincide() {
            return Err(format!("the start and the goal must differ in {self}"));
        }
        Ok(())
    }

    pub fn allows(self, case: &Case) -> bool {
        let Case { grid, start, goal, .. } = case;
        self.check_size(grid.rows() as u64, grid.cols() as u64).is_ok()
            && self.check_quantity(Quantity::RunLimit, case.run_limit.get()).is_ok()
            && self.check_ends(start == goal).is_ok()
            && grid.is_open(*start)
            && grid.is_open(*goal)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cf877d => "cf877d",
            Self::Boj16930 => "boj16930",
            Self::Abc170f => "abc170f",
        })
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
