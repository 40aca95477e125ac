//! A problem package in the format of Kattis (2023-07), with what DOMjudge adds to it.

use dashgrid::format::Layout;
use dashgrid::mistakes::Mistake;

use super::cases;
use super::problem::{Problem, Quantity};
use super::suite::{self, Test};
use crate::process::MIB;

const TITLE: &str = "Straight Moves";

/// The files of a package, each with its path.
pub(crate) struct Package {
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) samples: usize,
    pub(crate) secret: usize,
}

impl Package {
    pub(crate) fn new(problem: Problem) -> Self {
        let statement = statement(problem);
        let seconds = problem.limits(None).cpu.as_secs();
        let texts = [
            ("problem.yaml", configuration(problem)),
            ("statement/problem.en.md", statement.clone()),
            ("input_validators/validate.cpp", validator(problem)),
            // DOMjudge shows no Markdown, and its older versions take the time limit only here.
            ("problem.txt", format!("{TITLE}\n\n{statement}")),
            ("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
        ];
        let texts = texts.into_iter().map(|(path, text)| (path.to_owned(), text));
        let texts = texts.chain(submissions(problem));
        let mut files: Vec<_> = texts.map(|(path, text)| (path, text.into_bytes())).collect();

        let (samples, secret) = (suite::samples(problem), suite::secret(problem));
        for (group, tests) in [("sample", &samples), ("secret", &secret)] {
            for (number, Test { name, purpose, case }) in (1..).zip(tests) {
                let path = |extension| format!("data/{group}/{number:02}-{name}.{extension}");
                files.extend([
                    (path("in"), problem.input(case)),
                    (path("ans"), format!("{}\n", cases::answer(case)).into()),
                    (path("desc"), format!("{purpose}\n").into()),
                ]);
            }
        }
        Self { files, samples: samples.len(), secret: secret.len() }
    }
}

fn configuration(problem: Problem) -> String {
    let (original, uuid) = match problem {
        Problem::Cf877d => ("Codeforces 877D", "9cd29667-4709-4f2a-951d-a8cc7e9fcf5b"),
        Problem::Boj16930 => ("Baekjoon 16930", "a8fced57-dd98-41a0-bcd2-8eb7858f64d6"),
        Problem::Abc170f => ("AtCoder ABC170 F", "c3e7d246-dea2-4e6a-a1ec-1e3931642c89"),
    };
    let limits = problem.limits(None);
    let (seconds, mib) = (limits.cpu.as_secs(), limits.memory / MIB);
    format!(
        "\
problem_format_version: 2023-07-draft
name: {TITLE}
uuid: {uuid}
source: dashgrid, after {original}
license: permission
rights_owner: The authors of dashgrid
limits:
  time_limit: {seconds}
  memory: {mib}
"
    )
}

/// In Markdown that also reads well as plain text.
fn statement(problem: Problem) -> String {
    let wall = char::from(problem.wall());
    let (least_side, most_side) = problem.range(Quantity::Rows).into_inner();
    let (most_k, most_cells) = (*problem.range(Quantity::RunLimit).end(), Problem::MOST_CELLS);
    let coincide = if problem.ends_may_coincide() { "may be the same cell" } else { "differ" };
    let grid = format!(
        "Then come n lines of m characters each, the rows of the floor from the top. A `.` is an \
         open cell, and a `{wall}` is a wall."
    );
    let ends = format!(
        "Then comes a line with four integers: the row and the column of the start, and the row and \
         the column of the goal. Both count from 1. The start and the goal are open, and {coincide}."
    );
    let (second, third) =
        if problem.layout() == Layout::AtCoder { (ends, grid) } else { (grid, ends) };
    let paragraphs = [
        "A robot stands on a floor of n rows and m columns, where each cell is open or a wall. In \
         one move it picks a direction (up, down, left or right) and rolls straight ahead by at \
         least 1 and at most k cells. Every cell that it rolls onto must be open, and it cannot \
         leave the floor.",
        "How few moves bring the robot from its start to rest on the goal?",
        "## Input",
        &format!(
            "The first line has three integers: n and m, each from {least_side} to {most_side}, and \
             k, from 1 to {most_k}. The floor has at most {most_cells} cells."
        ),
        &second,
        &third,
        "## Output",
        "Print the fewest moves, or -1 if the robot cannot reach the goal.",
    ];
    paragraphs.map(|paragraph| textwrap::fill(paragraph, 78) + "\n").join("\n")
}

const PRUNING: &str = "if (layers[at] <= layer) break;";

/// Each mistake as an edit of the accepted search: the piece, and what takes its place.
const EDITS: [(Mistake, &str, &str); 8] = [
    (Mistake::StopsAtVisited, PRUNING, "if (layers[at] != UNSEEN) break;"),
    (Mistake::StartIsGoal, "moves == UNSEEN", "moves == UNSEEN || moves == 0"),
    (Mistake::KOffByOne, "length <= k", "length < k"),
    (Mistake::JumpsWalls, "!= '.') break", "!= '.') continue"),
    (Mistake::AnswerOffByOne, "-1 : moves", "-1 : moves + 1"),
    (Mistake::NoRouteValue, "(moves == UNSEEN ? -1 : moves)", "moves"),
    (Mistake::Rescans, PRUNING, "if (layers[at] <= layer) continue;"),
    (Mistake::Rescans, PRUNING, "if (layers[at] < layer) break;"),
];

/// In C++, like the submissions, since every judge runs that.
fn validator(problem: Problem) -> String {
    let (least_side, most_side) = problem.range(Quantity::Rows).into_inner();
    let constants = [
        ("LEAST_SIDE", least_side.to_string()),
        ("MOST_SIDE", most_side.to_string()),
        ("MOST_K", problem.range(Quantity::RunLimit).end().to_string()),
        ("WALL", format!("'{}'", char::from(problem.wall()))),
        ("ENDS_MAY_COINCIDE", problem.ends_may_coincide().to_string()),
    ];
    let source = for_problem(include_str!("validate.cpp"), problem);
    constants.iter().fold(source, |source, (name, value)| with_constant(&source, name, value))
}

/// Each with its path.
fn submissions(problem: Problem) -> Vec<(String, String)> {
    let accepted = for_problem(include_str!("search.cpp"), problem);
    let (_, code) = accepted.split_once('\n').expect("the first line is a comment");
    let mut all = Vec::new();
    for (number, (mistake, piece, replacement)) in (1..).zip(EDITS) {
        if mistake == Mistake::StartIsGoal && !problem.ends_may_coincide() {
            continue;
        }
        let folder = if mistake.is_only_slow() { "time_limit_exceeded" } else { "wrong_answer" };
        let comment = textwrap::indent(&textwrap::fill(mistake.cause(), 96), "// ");
        let source = format!("{comment}\n{}", code.replace(piece, replacement));
        all.push((format!("submissions/{folder}/{number}-{mistake}.cpp"), source));
    }
    all.push(("submissions/accepted/pruned-rays.cpp".to_owned(), accepted));
    all
}

fn for_problem(source: &str, problem: Problem) -> String {
    let source = with_constant(source, "MOST_CELLS", &Problem::MOST_CELLS.to_string());
    with_constant(&source, "ENDS_COME_FIRST", &(problem.layout() == Layout::AtCoder).to_string())
}

fn with_constant(source: &str, name: &str, value: &str) -> String {
    let (before, rest) = source.split_once(&format!(" {name} = ")).expect("the source defines it");
    let (_, after) = rest.split_once(';').expect("the definition ends");
    format!("{before} {name} = {value};{after}")
}
