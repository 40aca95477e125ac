//! Tells from a text's top lines whether its cells are fields or characters.

use super::margins::{SizeLine, is_prose};
use crate::format::map::options::MapOptions;
use crate::format::map::symbol::Symbol;
use crate::format::text::lines::{Line, Splitter, bare};

/// What divides the cells, unless each is one character.
///
/// Each line is evidence for a separator if that divides it into values, and against if it does
/// not. Titles are neither. The majority decides, so that a faulty row is reported as such.
pub(super) fn splitter(top: &[&Line], options: &MapOptions) -> Option<Splitter> {
    let titles = top.iter().take_while(|line| is_prose(&line.text, options)).count();
    let has_size = top.iter().skip(titles + 1).any(|line| !is_prose(&line.text, options))
        && SizeLine::of(top[titles]).is_some();
    let lines = top.iter().enumerate().filter(|&(nth, _)| !(has_size && nth == titles));
    let lines = Vec::from_iter(lines.map(|(_, line)| line.text.trim_end_matches(' ')));
    let is_cell = |c| options.lists().any(|list| list.contains(c) && !is_values(list, c));

    // Between fields and a rectangle of signs that a legend can read, a tie goes to the signs.
    let is_drawn = options.legend().is_some()
        && lines.windows(2).all(|pair| pair[0].chars().count() == pair[1].chars().count())
        && !lines.iter().any(|line| line.contains(|c: char| c.is_ascii_digit()));

    let separators = Splitter::DELIMITERS.map(Some).into_iter().chain([None]);
    let mut splitters = separators.filter(|c| !is_cell(c.unwrap_or(' '))).map(Splitter::new);
    splitters.find(|splitter| {
        let votes = lines.iter().filter_map(|line| vote(line, splitter, options));
        let (yes, no) =
            votes.fold((0, 0), |(y, n), is_for| (y + i32::from(is_for), n + i32::from(!is_for)));
        let has_blanks = || lines.iter().any(|line| line.trim().contains([' ', '\t']));
        yes > 0
            && yes >= no + i32::from(is_drawn)
            && (splitter.delimiter.is_some()
                || (no == 0 || has_blanks())
                    && (options.legend().is_none() || blanks_divide(&lines, yes, no)))
    })
}

/// Whether `c` only stands between the values of a list, as in `1, 3` or `X,Y`.
fn is_values(list: &str, c: char) -> bool {
    let is_item = |item: &str| if c == ' ' { !item.trim().is_empty() } else { !item.is_empty() };
    matches!(c, ',' | ' ') && list.contains(',') && list.split(',').all(is_item)
}

fn vote(line: &str, splitter: &Splitter, options: &MapOptions) -> Option<bool> {
    let is_value = |field: &&str| Symbol::of_field(field, true).is_some();
    let mut fields = splitter.fields(line).skip(options.skip_cols.unwrap_or(0)).peekable();
    // The first field may be a row's label, which has a letter and is not a run of cells.
    let is_run = |field: &str| field.contains(['.', '#']) && !is_prose(field, options);
    let is_label =
        |field: &&str| !is_value(field) && field.contains(char::is_alphabetic) && !is_run(field);
    let label = fields.next_if(|field| splitter.delimiter.is_some() && is_label(field));
    let filled = Vec::from_iter(fields.filter(|field| !field.is_empty()).take(1 << 10));
    let is_divided = splitter.delimiter.is_some_and(|delimiter| line.contains(delimiter));
    match filled[..] {
        [_, _, ..] if filled.iter().all(is_value) => Some(true),
        [one] if is_divided && is_value(&one) && (label.is_some() || one.chars().count() == 1) => {
            Some(true)
        }
        // A column of numbers, unless they could be rows of digits.
        [one] if splitter.delimiter.is_none() && is_value(&one) => {
            let is_whole = !one.contains(['.', '-', '+', 'u', 'U', 'a', 'A']);
            (!is_whole && one.len() > 1).then_some(true)
        }
        _ => (!is_prose(line, options)).then_some(false),
    }
}

/// Under a legend a blank may be a cell. It is not among numbers, nor where no two symbols touch
/// and either every gap is one blank or the floor is drawn with dots.
fn blanks_divide(lines: &[&str], yes: i32, no: i32) -> bool {
    let is_number = |word| matches!(Symbol::of_field(word, true), Some(Symbol::Number(_)));
    let numeric =
        lines.iter().filter(|line| line.split_ascii_whitespace().map(bare).all(is_number)).count();
    let has_floor = lines.iter().any(|line| line.contains(['.', '0']));
    2 * numeric as i32 >= yes + no
        || no == 0 && (has_floor || !lines.iter().any(|line| line.trim_start().contains("  ")))
}
