//! A right program, and ways to check it.

use std::io::Write;
use std::process::Command;

use serde_json::Value;

use crate::common::cli::Folder;

/// A right solution. Tests break it by replacing a piece.
pub(crate) const RUST: &str = r#"
use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let number = |at: usize| words[at].parse::<usize>().unwrap();
    let (rows, cols, k) = (number(0), number(1), number(2));
    let end = |at: usize| (number(rows + at) - 1, number(rows + at + 1) - 1);
    let (start, goal) = (end(3), end(5));
    let mut layers = vec![vec![-1_i32; cols]; rows];
    layers[start.0][start.1] = 0;
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some((row, col)) = queue.pop_front() {
        let layer = layers[row][col];
        for (down, across) in [(0, -1), (1, 0), (-1, 0), (0, 1)] {
            for length in 1..=k as isize {
                let r = row.wrapping_add_signed(down * length);
                let c = col.wrapping_add_signed(across * length);
                if r >= rows || c >= cols || words[3 + r].as_bytes()[c] == b'#' { break; }
                if layers[r][c] >= 0 && layers[r][c] <= layer { break; }
                if layers[r][c] < 0 { layers[r][c] = layer + 1; queue.push_back((r, c)); }
            }
        }
    }
    print!("\r\n {} \r\n", layers[goal.0][goal.1]);
}
"#;

pub(crate) fn rust_with(piece: &str, replacement: &str) -> String {
    assert!(RUST.contains(piece));
    RUST.replace(piece, replacement)
}

/// The exit code, and the JSON entries.
pub(crate) fn check(folder: &Folder, args: &[&str]) -> (i32, Vec<Value>) {
    let run = folder.run([&["check", "--json", "--out-dir", "out"], args].concat());
    (run.code, run.json()["programs"].as_array().unwrap().clone())
}

pub(crate) fn check_one(name: &str, source: impl AsRef<[u8]>, args: &[&str]) -> Value {
    check(Folder::new().write(name, source), &[args, &["--", name]].concat()).1.remove(0)
}

pub(crate) fn is_installed(tool: &str) -> bool {
    let found = Command::new(tool).arg("--version").output().is_ok_and(|out| out.status.success());
    if !found {
        assert_ne!(std::env::var("CI").as_deref(), Ok("true"), "{tool} is not on PATH");
        // The test harness would hide `eprintln!`.
        std::io::stderr()
            .write_all(format!("skipped: {tool} is not on PATH\n").as_bytes())
            .unwrap();
    }
    found
}
