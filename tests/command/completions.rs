//! `dashgrid completions` and `--help`, run as a user runs them.

use crate::common::cli::Folder;

#[test]
fn every_shell_gets_a_script_with_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Folder::new().run(["completions", shell]);
        assert_eq!((run.code, &*run.stderr), (0, ""), "{shell}");
        for word in ["solve", "route", "batch", "run-limit", "map-format"] {
            assert!(run.stdout.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_known_ones() {
    let run = Folder::new().run(["completions", "dos"]);
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("zsh"), "{run:?}");
}

#[test]
fn help_breaks_a_paragraph_only_where_a_line_is_full() {
    for command in ["solve", "route", "field", "batch", "matrix"] {
        let help = Folder::new().run([command, "--help"]).stdout;
        let details = help.rsplit("\n\n").nth(1).unwrap();
        let (full, _) = details.rsplit_once('\n').unwrap();
        assert!(full.lines().all(|line| line.len() > 60), "{details}");
    }
}
