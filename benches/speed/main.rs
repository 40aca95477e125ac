//! The benchmarks behind `docs/performance.md` and `docs/many.md`. Each asserts its answers.
//!
//! ```text
//! cargo bench                      everything, on generated maps
//! cargo bench -- workloads         one search across 1000×1000, for each family and k
//! cargo bench -- corridors         its last part: mazes, snakes and spirals
//! cargo bench -- maps [FOLDER]     every table of `maps/`, on a folder of Moving AI maps
//! cargo bench -- TABLE [FOLDER]    one of those tables, such as `shortest`
//! cargo bench -- terrain           routes and fields over weights, and how they scale
//! cargo bench -- rules             what headings, legs, exits and via points cost
//! cargo bench -- scaling           small queries, large grids, many cases, threads
//! cargo bench -- memory            the peak memory of routes and fields
//! ```

mod baselines;
mod maps;
mod memory;
mod rules;
mod scaling;
mod scenario;
mod stopwatch;
mod table;
mod terrain;
mod workloads;

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let names = maps::TABLES.map(|(name, _)| name);
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        [] => {
            workloads::run();
            run_tables("maps", None);
            terrain::run();
            rules::run();
            scaling::run();
            memory::run();
        }
        ["workloads"] => workloads::run(),
        ["corridors"] => workloads::corridors(),
        ["terrain"] => terrain::run(),
        ["rules"] => rules::run(),
        ["scaling"] => scaling::run(),
        ["memory"] => memory::run(),
        [memory::ONE_CASE, case] => memory::run_case(case.parse().unwrap()),
        [name, ref folder @ ..]
            if folder.len() < 2 && (name == "maps" || names.contains(&name)) =>
        {
            run_tables(name, folder.first().map(Path::new));
        }
        _ => {
            eprintln!("usage: cargo bench -- PART");
            eprintln!("       cargo bench -- (maps | {}) [FOLDER]", names.join(" | "));
            eprintln!("A PART is workloads, corridors, terrain, rules, scaling or memory.");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn run_tables(wanted: &str, folder: Option<&Path>) {
    let scenarios = folder.map_or_else(scenario::generated, scenario::read_folder);
    for (name, table) in maps::TABLES {
        if wanted == "maps" || wanted == name {
            table(&scenarios);
        }
    }
}
