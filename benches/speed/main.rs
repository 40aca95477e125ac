//! The benchmarks behind `docs/performance.md`. Each asserts its answers.
//!
//! ```text
//! cargo bench                      everything, on generated maps
//! cargo bench -- workloads         one search across 1000×1000, for each family and k
//! cargo bench -- maps [FOLDER]     the scenarios of a folder of Moving AI maps
//! cargo bench -- scaling           small queries, large grids, many cases, threads
//! ```

mod baselines;
mod maps;
mod scaling;
mod stopwatch;
mod workloads;

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        [] => {
            workloads::run();
            maps::run(None);
            scaling::run();
        }
        ["workloads"] => workloads::run(),
        ["maps"] => maps::run(None),
        ["maps", folder] => maps::run(Some(Path::new(folder))),
        ["scaling"] => scaling::run(),
        _ => {
            eprintln!("usage: cargo bench -- [workloads | maps [FOLDER] | scaling]");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
