//! A list or an array as a program prints it: `[[0, 1], [1, 0]]`, NumPy's `[[0 1]` over ` [1 0]]`,
//! a list on each line, or a list of strings.

use super::margins::is_prose;
use crate::Coords;
use crate::format::error::{Position, ReadError, Result, quoted};
use crate::format::map::cells::Cells;
use crate::format::map::key::{Key, Usual, not_for};
use crate::format::map::loaded::{Map, MapFormat};
use crate::format::map::options::MapOptions;
use crate::format::map::symbol::Symbol;
use crate::format::note::Note;
use crate::format::text::is_separator;
use crate::format::text::lines::{Line, Lines};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// Where a printed list opens, and what it is a list of.
pub(super) struct Start {
    titles: usize,
    line: u64,
    offset: usize,
    /// How many brackets are open at the first item.
    depth: usize,
    /// Whether each item is a whole row in quotes.
    has_strings: bool,
}

impl Start {
    /// A bracket that opens its line or follows `=` or `(`, and whose first item is a number, a
    /// boolean or in quotes.
    pub(super) fn find(top: &[&Line], options: &MapOptions) -> Option<Self> {
        let opening = |line: &Line| {
            let follows_code = |&at: &usize| {
                let before = line.text[..at].trim_end();
                before.is_empty()
                    || before.starts_with(char::is_alphabetic) && before.ends_with(['=', '('])
            };
            line.text.match_indices(OPENING).map(|(at, _)| at).take(4).find(follows_code)
        };
        let is_title = |line: &&&Line| opening(line).is_none() && is_prose(&line.text, options);
        let titles = top.iter().take_while(is_title).count();
        let first = top.get(titles).filter(|_| titles == 0 || options.skip_rows.is_none())?;
        let offset = opening(first)?;
        let others = top[titles + 1..].iter().flat_map(|line| tokens(&line.text));
        let mut tokens = tokens(&first.text[offset..]).chain(others).peekable();
        let depth =
            std::iter::from_fn(|| tokens.next_if(|token| token.starts_with(OPENING))).count();
        let item = tokens.next()?;
        let has_strings = depth == 1 && unquoted(item).is_some_and(|text| text.chars().count() > 1);
        let is_list = has_strings
            || unquoted(item).is_some()
            || matches!(symbol(item), Some(Symbol::Number(_)));
        is_list.then_some(Self { titles, line: first.number, offset, depth, has_strings })
    }
}

pub(super) fn read(mut lines: Lines, start: Start, options: &MapOptions) -> Result<Map> {
    if options.skip_cols > Some(0) {
        return Err(not_for("skip_cols", "a list in brackets"));
    }
    let key = if start.has_strings { Key::of_characters } else { Key::of_values };
    let mut cells = Cells::new(key(options, Usual::Text)?);
    // Where each row is a list of its own, there is no last bracket to end the map.
    let is_enclosed = start.has_strings || start.depth > 1;
    let (mut depth, mut offset) = (0, start.offset);
    lines.drop_through(start.line - 1);
    while let Some(line) = lines.next()? {
        for (nth, token) in tokens(&line.text[std::mem::take(&mut offset)..]).enumerate() {
            let is_not = |expected| ReadError::expected(line.at(token), expected, quoted(token));
            let is_after_end = depth == 0 && is_enclosed && cells.grid.rows() > 0;
            if token.starts_with(OPENING) {
                if depth == start.depth.min(2) {
                    return Err(is_not("a list of 2 dimensions"));
                } else if is_after_end || depth == 0 && nth > 0 {
                    return Err(is_not("one map, with a row in each inner list"));
                }
                depth += 1;
            } else if is_after_end {
                // Such as `, dtype=uint8)`.
            } else if token.starts_with(CLOSING) && depth > 0 {
                if depth == start.depth && !start.has_strings {
                    cells.end_row_at(|| line.at(token))?;
                }
                depth -= 1;
            } else if token == "..." {
                let hint = "save it with numpy.save, or print all of it";
                let error = ReadError::malformed("the array was cut short when it was printed");
                return Err(error.at(line.at(token)).with_hint(hint));
            } else if depth != start.depth {
                return Err(is_not("a row in brackets"));
            } else if start.has_strings {
                cells
                    .push_chars(&line, unquoted(token).ok_or_else(|| is_not("a row in quotes"))?)?;
                cells.end_row_at(|| line.at(token))?;
            } else {
                cells.push_at(symbol(token).ok_or_else(|| is_not("a value"))?, &line, token)?;
            }
        }
    }
    if depth > 0 {
        return Err(ReadError::expected(lines.end(), "a closing bracket", "the end of the input"));
    }
    if !is_enclosed && cells.grid.rows() == 1 {
        let fault = "a flat list does not say where its rows end: put each row in brackets";
        return Err(ReadError::malformed(fault).at(Position { line: start.line, column: 1 }));
    }
    let mut map = cells.into_map(MapFormat::Text, Coords::RowCol)?;
    map.notes.extend(Note::titles(start.titles));
    Ok(map)
}

/// Brackets, strings with their quotes, and the words between them.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_bracket = |c| OPENING.contains(&c) || CLOSING.contains(&c);
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        let len = match text.chars().next()? {
            c if is_bracket(c) => Some(1),
            quote @ ('"' | '\'') => text[1..].find(quote).map(|len| len + 2),
            _ => text.find(|c| is_separator(c) || is_bracket(c)).map(|len| {
                // A call, such as `np.int64(1)`, is one word.
                let call = text[len..].strip_prefix('(').and_then(|rest| rest.find(['(', ')']));
                call.map_or(len, |inside| len + inside + 2)
            }),
        };
        let token;
        (token, text) = text.split_at(len.unwrap_or(text.len()));
        Some(token)
    })
}

fn unquoted(token: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| token.strip_prefix(quote)?.strip_suffix(quote))
}

fn symbol(token: &str) -> Option<Symbol> {
    // A list of NumPy's own numbers prints as `np.int64(1)` or `np.True_`.
    let numpy = || token.strip_prefix("np.")?.trim_end_matches([')', '_']).rsplit('(').next();
    // Outside quotes, `#` starts a comment.
    Symbol::of_field(unquoted(token).or_else(numpy).unwrap_or(token), false)
        .filter(|_| token != "#")
}
