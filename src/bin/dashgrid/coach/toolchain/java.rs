//! Java, where the file must be named after its public class and memory is limited from inside.

use std::fs;

use super::tools::{Built, complaint, environment, expect_success, run_tool};
use crate::coach::problem::Problem;
use crate::process::{Ending, Invocation, Limits, MIB, RunError, Runner};

/// What the virtual machine may use beside the heap: its own code, and the threads' stacks.
const OVERHEAD: u64 = 512 * MIB;

pub(super) fn build(
    runner: &mut Runner,
    source: &str,
    problem: Problem,
    limits: Limits,
) -> Result<Built, RunError> {
    let outline = Outline::of(source);
    let file = format!("{}.java", outline.public_class.unwrap_or("Main"));
    fs::write(runner.scratch().join(&file), source)?;
    let quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    let args = [&quick_start[..], &["-encoding", "UTF-8", "-nowarn", "-d", ".", &file]].concat();
    let compiled = run_tool(runner, &["javac"], &args)?;
    if compiled.ending != Ending::Success {
        expect_success("javac", &run_tool(runner, &["javac"], &["-version"])?)?;
        return Ok(Built::Rejected(complaint(&compiled)));
    }

    // The collector lets garbage pile up to the heap's size, so resident memory says nothing about
    // what the program needs. The limit is the heap's size instead.
    let heap = format!("-Xmx{}m", limits.memory / MIB);
    let property = |(name, value)| format!("-D{name}={value}");
    let properties = Vec::from_iter(environment(problem).into_iter().map(property));
    let mut flags = vec![&heap, "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
    flags.extend(properties.iter().map(String::as_str));
    expect_success("java", &run_tool(runner, &["java"], &[&flags[..], &["-version"]].concat())?)?;
    let main_class = outline.main_class();
    let args = [&flags[..], &["-cp", ".", &main_class]].concat();
    let limits = Limits { memory: limits.memory + OVERHEAD, ..limits };
    Ok(Built::ready(Invocation::new("java", &args, limits)))
}

/// The names in a source file that decide how it is built and started, found without parsing it.
#[derive(Default)]
struct Outline<'a> {
    package: String,
    public_class: Option<&'a str>,
    /// The classes that have a `main`, nested ones as `Outer$Inner`.
    entry_points: Vec<String>,
}

impl<'a> Outline<'a> {
    fn of(source: &'a str) -> Self {
        let tokens = tokens(source);
        let mut outline = Self::default();
        // For each open brace, the class whose body it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] => {
                    let name = tokens[at + 1..].iter().take_while(|&&token| token != ";");
                    outline.package = name.copied().chain(["."]).collect();
                }
                ["public", ..] if scopes.is_empty() => public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if name.starts_with(is_word) =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut public) {
                        outline.public_class = declared;
                    }
                }
                ["void", "main", "(", ..] => {
                    let path: Option<Vec<&str>> = scopes.iter().copied().collect();
                    let named = path.filter(|path| !path.is_empty());
                    outline.entry_points.extend(named.map(|path| path.join("$")));
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                _ => {}
            }
        }
        outline
    }

    fn main_class(&self) -> String {
        let usual = self.public_class.unwrap_or("Main");
        let mut entry_points = self.entry_points.iter().map(String::as_str);
        let class = entry_points.clone().find(|&class| class == usual).or(entry_points.next());
        format!("{}{}", self.package, class.unwrap_or(usual))
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single symbols, without comments, strings and characters.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, first != '/');
            continue;
        }
        let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let (token, later) = rest.split_at(word.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        rest = later;
    }
    tokens
}

/// What follows the first `close` in `text`.
fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_file_name_and_the_class_to_start() {
        for (source, public_class, main_class) in [
            ("public final class D { static void main(String[] a) {} }", Some("D"), "D"),
            ("package a.b; class X {} class Y { void main(String... a) {} }", None, "a.b.Y"),
            ("class T { void main() {} } public class U { void main() {} }", Some("U"), "U"),
            ("public class O { public static class I { void main() {} } }", Some("O"), "O$I"),
            (
                "// public class No\n/* { */ class A { char c = '{'; String s = \"\\\"{\";
                 Object o = A.class; void f() {} } public class B { void main() {} }",
                Some("B"),
                "B",
            ),
        ] {
            let outline = Outline::of(source);
            assert_eq!((outline.public_class, &*outline.main_class()), (public_class, main_class));
        }
    }
}
