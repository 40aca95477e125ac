//! The docs show what the commands print, and link to files that exist.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::cli::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The ways that the docs start the command.
const PROMPTS: [&str; 2] = ["$ dashgrid ", "$ cargo run --release --quiet -- "];

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    Path::new(ROOT).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let pages = files_in(".").chain(files_in("docs"));
    pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(|path| {
        let text = fs::read_to_string(&path).unwrap().replace('\r', "");
        (path, text)
    })
}

/// A console block is one command and its output. A last line of `...` stands for any more.
#[test]
fn commands_print_what_is_shown() {
    let folder = Folder::new();
    for path in files_in("samples").chain(files_in("examples")) {
        let name = path.strip_prefix(ROOT).unwrap().to_str().unwrap();
        folder.write(name, fs::read(&path).unwrap());
    }

    let mut commands_run = 0;
    for (page, text) in pages() {
        for block in text.split("```console\n").skip(1) {
            let (line, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let args = PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt)).expect(line);
            let run = folder.run(args.split(' ').map(|word| word.trim_matches('\'')));
            let context = format!("{}: {line}: {run:?}", page.display());
            match shown.strip_suffix("...\n").filter(|start| start.ends_with('\n')) {
                Some(start) => assert!(run.stdout.starts_with(start), "{context}"),
                None => assert_eq!(run.stdout, shown, "{context}"),
            }
            assert_eq!(run.code, 0, "{context}");
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let exists = target.contains("://") || page.with_file_name(target).exists();
            assert!(target.is_empty() || exists, "{}: {target}", page.display());
        }
    }
}
