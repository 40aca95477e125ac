//! `dashgrid gen`, `suite` and `validate`.

use std::fs;

use crate::common::cli::Folder;

const FAMILIES: [&str; 7] = ["open", "sealed", "random", "rooms", "maze", "snake", "spiral"];

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// These bytes are a promise to everyone who keeps a command line instead of a test file.
#[test]
fn generated_cases_never_change() {
    let folder = Folder::new();
    for (args, lines) in [
        ("open --rows 2 --cols 3 -k 9", "2 3 9/.../.../1 1 2 3"),
        ("sealed --rows 3 --cols 4 --problem abc170f", "3 4 3/1 1 3 4/..../...@/..@."),
        (
            "random",
            "10 10 3/.##.....#./##......#./#........./........../........../..##....#./......#.../..#......./........../#..#....#./1 1 10 10",
        ),
        (
            "random --rows 4 --cols 9 --density 0.5 --seed 7",
            "4 9 3/.##.###.#/##..##..#/...###.#./###..##../1 1 4 9",
        ),
        (
            "rooms --rows 7 --cols 9 --seed 1",
            "7 9 3/.......#./...#...../##.#.###./...#...../.......#./##.###.#./........./1 1 7 9",
        ),
        (
            "maze --rows 5 --cols 9 --seed 2",
            "5 9 3/.#......./.#######./........./########./........./1 1 5 9",
        ),
        ("snake --rows 5 --cols 4", "5 4 3/..../###./..../.###/..../1 1 5 4"),
        ("spiral --rows 5 --cols 6", "5 6 3/....../#####./....#./.####./....../1 1 3 4"),
    ] {
        let expected = lines.replace('/', "\n") + "\n";
        assert_eq!(folder.run(words(&format!("gen {args}"))).stdout, expected, "{args}");
    }
}

#[test]
fn generated_cases_are_valid_down_to_the_smallest_size() {
    let folder = Folder::new();
    for (problem, rows, cols) in [("cf877d", 1, 1), ("boj16930", 2, 2), ("abc170f", 1, 1001)] {
        for family in FAMILIES {
            let args = format!("gen {family} --rows {rows} --cols {cols} --problem {problem}");
            let case = folder.run(words(&args)).stdout;
            let run = folder.run_with_input(["validate", "--problem", problem], case);
            assert_eq!(run.code, 0, "{args}: {}", run.stderr);
        }
    }
}

#[test]
fn gen_says_why_it_refuses() {
    for (args, reason) in [
        ("open --rows 1001", "rows must be from 1 to 1000"),
        ("open --cols 1 --problem boj16930", "columns must be from 2"),
        ("open -k 0", "at least 1"),
        ("open --run-limit inf", "k must be from 1 to 1000"),
        ("open --rows 2000 --cols 2000 --problem abc170f", "at most 1000000 cells"),
        ("open --rows 1 --cols 1 --problem abc170f", "must differ"),
        ("random --density 30", "from 0 to 1"),
        ("cave", "spiral"),
    ] {
        let run = Folder::new().run(words(&format!("gen {args}")));
        assert_eq!((run.code, &*run.stdout), (2, ""), "{args}");
        assert!(run.stderr.contains(reason), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_suite_is_ready_for_the_judge_and_is_never_overwritten() {
    let folder = Folder::new();
    assert_eq!(folder.run(["suite", "set"]).code, 0);
    let files = |group| fs::read_dir(folder.path(group)).unwrap().map(|file| file.unwrap().path());
    let mut inputs: Vec<_> = files("set/data/sample").chain(files("set/data/secret")).collect();
    inputs.retain(|path| path.extension().unwrap() == "in");
    assert!((20..=60).contains(&inputs.len()));

    let on_all = |command: &str| folder.run([&[command.into()], &inputs[..]].concat());
    assert_eq!(on_all("validate").code, 0);
    let beside = |extension| {
        inputs.iter().map(move |path| fs::read_to_string(path.with_extension(extension)).unwrap())
    };
    assert_eq!(on_all("solve").stdout, beside("ans").collect::<String>());
    assert!(beside("desc").all(|text| text.lines().count() == 1 && text.len() > 20));

    let configuration = fs::read_to_string(folder.path("set/problem.yaml")).unwrap();
    assert!(configuration.ends_with("  time_limit: 2\n  memory: 256\n"), "{configuration}");

    let again = folder.run(["suite", "set"]);
    assert!(again.code == 2 && again.stderr.contains("not empty"), "{again:?}");
    let file = folder.write("a.txt", "").run(["suite", "a.txt"]);
    assert!(file.code == 2 && file.stderr.contains("found a file"), "{file:?}");
}

#[cfg(unix)]
#[test]
fn a_suite_that_is_cut_short_does_not_block_the_next() {
    for signal in [2, 9] {
        let folder = Folder::new();
        let mut suite = folder.command(["suite", "set"]).spawn().unwrap();
        let has_begun = || fs::read_dir(folder.path("set")).is_ok_and(|set| set.count() > 0);
        while !has_begun() && suite.try_wait().unwrap().is_none() {}
        let kill = format!("kill -{signal} {}", suite.id());
        if suite.try_wait().unwrap().is_none() {
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
        suite.wait().unwrap();

        // The signal may have come too late to stop it.
        if !["data", "problem.yaml", "problem.txt"]
            .iter()
            .any(|p| folder.path("set").join(p).exists())
        {
            assert!(signal == 9 || !has_begun());
            assert_eq!(folder.run(["suite", "set"]).code, 0, "signal {signal}");
        }
    }
    let folder = Folder::new();
    folder.write("set/.dashgrid-unfinished/data/secret/01-half.in", "1 1");
    assert_eq!(folder.run(["suite", "set"]).code, 0);
    assert!(!folder.path("set/data/secret/01-half.in").exists());
}

#[test]
fn validate_reports_every_file() {
    let folder = Folder::new();
    folder.write("good.in", "1 1 1\n.\n1 1 1 1\n").write("bad.in", "1 1 1\n. \n1 1 1 1\n");
    let run = folder.run(["validate", "bad.in", "good.in"]);
    assert_eq!((run.code, &*run.stdout), (1, "good.in: valid\n"));
    assert!(run.stderr.contains("bad.in:2:2: "), "{}", run.stderr);
    assert_eq!(folder.run(["validate", "absent.in", "bad.in"]).code, 2);
}
