//! A list's header, and the columns that it and the user pick.
//!
//! No line of data may pass for a header, or answers would slip against lines.

use crate::format::error::{ReadError, Result, quoted};
use crate::format::text::is_separator;
use crate::format::text::lines::{Line, Splitter, count_from, heads_an_index, words};
use crate::{Advice, Coords, Message};

pub(super) struct Header<'a> {
    pub(super) line: &'a Line,
    /// The lines above it.
    pub(super) titles: usize,
    pub(super) names: Vec<&'a str>,
    pub(super) delimiter: Option<char>,
    /// Whether the first column is a pandas index.
    pub(super) has_index: bool,
}

impl<'a> Header<'a> {
    /// The header among the `top` lines of a list that has `count` numbers on each. A line that has
    /// all the `picked` names is one, whatever else it holds. `exists` is what the user says.
    pub(super) fn find(
        top: &[&'a Line],
        count: usize,
        picked: &[String],
        exists: Option<bool>,
    ) -> Result<Option<Self>> {
        let Some(first) = top.first() else { return Ok(None) };
        let above = top.iter().take_while(|line| !is_data(&line.text, count)).count();
        let at = |titles: usize| {
            let line = top[titles];
            // NumPy writes its header as a comment.
            let text = line.text.strip_prefix("# ").unwrap_or(&line.text);
            let splitter = Splitter::new(delimiter_of(text));
            let names = splitter.filled(text);
            let next = top.get(titles + 1).map(|row| splitter.filled(&row.text));
            let has_index = next.is_some_and(|row| heads_an_index(&names, &row));
            Self { line, titles, names, delimiter: splitter.delimiter, has_index }
        };
        let has_picked = |header: &Self| {
            picked.iter().any(|name| column_number(name).is_none()) && header.has_all(picked)
        };
        let heads_next_line = |header: &Self| {
            let next = top.get(header.titles + 1).and_then(|line| delimiter_of(&line.text));
            next.is_some() && next == header.delimiter && header.names.len() >= count
        };
        let mut labelled = (0..top.len().min(above + 1)).map(at);
        let wordy = || (0..above).filter(|&nth| has_no_number(&top[nth].text, count)).map(at);
        let found = (labelled.find(|header| header.has_index || has_picked(header)))
            .or_else(|| wordy().find(heads_next_line))
            .or_else(|| wordy().next_back())
            .or_else(|| (exists == Some(true)).then(|| at(0)));
        if exists == Some(false) {
            // A title has too few words to be a line of data.
            return Ok(found.filter(|title| title.names.len() < count));
        }

        // The first line of data, unless a header with a name for each column is above it.
        let data = match &found {
            None => Some(first),
            Some(header) if header.names.len() >= count => None,
            Some(header) => top.get(header.titles + 1),
        };
        // `0 1` is too ordinary a point to doubt.
        let is_counting = |line: &&&Line| {
            (count > 2 || delimiter_of(&line.text).is_some()) && count_from(0, words(&line.text))
        };
        match (data.filter(is_counting), exists) {
            (None, _) => Ok(found),
            (Some(_), Some(_)) => Ok(found.map(|title| at(title.titles + 1))),
            (Some(line), None) => Err(ReadError::malformed(
                Message::from("this line may be data, or the header that pandas writes: give ")
                    + Advice::switch("header", true)
                    + " or "
                    + Advice::switch("header", false),
            )
            .at(line.start())),
        }
    }

    fn has_all(&self, names: &[String]) -> bool {
        names.iter().all(|name| self.columns_named(name).next().is_some())
    }

    /// Letter case counts only where it tells two columns apart.
    fn columns_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = name.trim();
        let is_exact = self.names.contains(&name);
        let matches = move |own: &str| own == name || !is_exact && own.eq_ignore_ascii_case(name);
        (0..self.names.len()).filter(move |&index| matches(self.names[index]))
    }

    /// The order in which the names ask for the `N` numbers of a line to be read, in `coords`.
    pub(super) fn order<const N: usize>(&self, coords: Coords) -> Result<[usize; N]> {
        let mut order = std::array::from_fn(|nth| nth);
        let own = &self.names[usize::from(self.has_index)..];
        let names: [Name; N] = match own.len() {
            len if len == N => order.map(|nth| Name::of(own[nth])),
            // One name for each point, as in `goal,,start`.
            2 | 3 => order.map(|nth| Name::of(own[nth / 2 * (own.len() - 1)]).without_axis()),
            _ => return Ok(order),
        };
        let wanted = if counts_rows(coords) { [Axis::Row, Axis::Col] } else { [Axis::X, Axis::Y] };
        let along = |axis| Vec::from_iter((0..N).filter(|&nth| names[nth].axis == Some(axis)));
        let [firsts, seconds] = wanted.map(along);
        if firsts.len() == N / 2 && seconds.len() == N / 2 {
            order = order.map(|nth| [&firsts, &seconds][nth % 2][nth / 2]);
        // One name among four, such as the `c` of `a,b,c,d`, says too little.
        } else if 2 * names.iter().filter(|name| name.axis.is_some()).count() >= N
            && (0..N).any(|nth| names[nth].axis.is_some_and(|axis| axis != wanted[nth % 2]))
        {
            return Err(self.contradicts(coords, firsts.is_empty() && seconds.is_empty()));
        }
        for nth in 2..N {
            if names[order[nth - 2]].comes_after(&names[order[nth]]) {
                order.swap(nth - 2, nth);
            }
        }
        Ok(order)
    }

    fn contradicts(&self, coords: Coords, names_other_axes: bool) -> ReadError {
        let (names, points) = (quoted(self.line.text.trim()), coords.description());
        let mut message = Message::from(format!(
            "the header {names} does not fit points that are {points}: pick the columns in that \
             order with "
        )) + Advice::option("columns");
        if names_other_axes {
            let other = if counts_rows(coords) { "xy" } else { "row-col0" };
            message = message + ", or say how they count, as in " + Advice::text("coords", other);
        }
        ReadError::malformed(message).at(self.line.start())
    }
}

/// The index of each of the columns that the user `picked`.
pub(super) fn columns(picked: &[String], header: Option<&Header>) -> Result<Vec<usize>> {
    // pandas names columns by numbers, so numbers are names if the header has them all.
    let are_names = header.is_some_and(|header| header.has_all(picked));
    let number = |name| column_number(name).filter(|_| !are_names);
    picked.iter().map(|name| number(name).map_or_else(|| column_named(name, header), Ok)).collect()
}

/// Whether a column of this name is x, where the first number of a point is its row.
pub(super) fn is_x_for_row(name: &str, coords: Coords) -> bool {
    counts_rows(coords) && Name::of(name).axis == Some(Axis::X)
}

/// The first of [`Splitter::DELIMITERS`] that stands outside quotes between the words of `line`.
pub(super) fn delimiter_of(line: &str) -> Option<char> {
    let unquoted = || line.trim_end_matches(is_separator).split('"').step_by(2);
    let indent = line.len() - line.trim_start().len();
    // Tabs that only indent a line divide nothing.
    let skipped = |delimiter| if delimiter == '\t' { indent } else { 0 };
    Splitter::DELIMITERS.into_iter().find(|&delimiter| {
        unquoted().flat_map(str::chars).skip(skipped(delimiter)).any(|c| c == delimiter)
    })
}

fn counts_rows(coords: Coords) -> bool {
    matches!(coords, Coords::RowCol | Coords::RowCol0)
}

fn column_number(name: &str) -> Option<usize> {
    name.trim().parse::<usize>().ok()?.checked_sub(1)
}

fn column_named(name: &str, header: Option<&Header>) -> Result<usize> {
    const MOST_SHOWN: usize = 12;
    let shown = quoted(name);
    let message = match header.map(|header| (header, Vec::from_iter(header.columns_named(name)))) {
        Some((_, found)) if found.len() == 1 => return Ok(found[0]),
        Some((header, found)) if found.is_empty() => {
            let names = Vec::from_iter(header.names.iter().take(MOST_SHOWN).map(|n| quoted(n)));
            let more = if header.names.len() > MOST_SHOWN { ", …" } else { "" };
            format!("no column is named {shown}: the header has {}{more}", names.join(", "))
        }
        Some(_) => format!("several columns are named {shown}: pick one by its number from 1"),
        None => format!("there is no header to find {shown} in: pick columns by number from 1"),
    };
    Err(ReadError::malformed(message))
}

/// Enough numbers, or several and nothing else.
fn is_data(line: &str, count: usize) -> bool {
    let numbers = words(line).filter(|word| resembles_number(word)).count();
    !has_no_number(line, count) && (numbers >= count || numbers == words(line).count().max(2))
}

/// Whether no field is a number. A name may hold one, as in `row 1,col 1,row 2,col 2`.
fn has_no_number(line: &str, count: usize) -> bool {
    let fields = || line.split(Splitter::DELIMITERS).filter(|field| words(field).next().is_some());
    if fields().count() >= count {
        !fields().any(|field| words(field).all(resembles_number))
    } else {
        !words(line).any(resembles_number)
    }
}

/// True of `(3` too: a query in a form that is not read must be reported, not skipped.
fn resembles_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
        || word.contains(char::is_numeric) && !word.contains(char::is_alphabetic)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    X,
    Y,
    Row,
    Col,
}

const AXES: [(&str, Axis); 4] = [
    ("x lon lng longitude easting", Axis::X),
    ("y lat latitude northing", Axis::Y),
    ("row r i", Axis::Row),
    ("column col c j", Axis::Col),
];
/// How late in a query each word puts its column. An initial alone is too weak to move one.
const ENDS: [(&str, i8); 4] = [
    ("start from src source origin begin", -2),
    ("s", -1),
    ("g t e", 1),
    ("goal to end target dest destination dst finish", 2),
];

/// What a column's name, such as `start_row`, `GoalX`, `sy` or `x2`, says of it.
#[derive(Default)]
struct Name {
    axis: Option<Axis>,
    lateness: i8,
    number: Option<u64>,
}

impl Name {
    fn of(name: &str) -> Self {
        let mut words = String::new();
        for (c, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
            words.extend((c.is_uppercase() && before.is_lowercase()).then_some(' '));
            words.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        }
        let lateness = |word: &str| {
            ENDS.iter().find(|(own, _)| own.split(' ').any(|own| own == word)).map(|end| end.1)
        };
        let axes = AXES.iter().flat_map(|&(own, axis)| own.split(' ').map(move |own| (own, axis)));
        let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let mut found = Self { number, ..Self::default() };
        for word in words.split_whitespace() {
            // An axis may be joined to an initial, or to the word for an end.
            let joined = axes.clone().find_map(|(own, axis)| {
                let rest = word.strip_suffix(own).or_else(|| word.strip_prefix(own))?;
                (rest.len() <= 1 || lateness(rest).is_some()).then_some((axis, rest))
            });
            found.axis = found.axis.or(joined.map(|(axis, _)| axis));
            found.lateness = lateness(joined.map_or(word, |j| j.1)).unwrap_or(found.lateness);
        }
        found
    }

    fn without_axis(self) -> Self {
        Self { axis: None, ..self }
    }

    fn comes_after(&self, other: &Self) -> bool {
        let lead = self.lateness - other.lateness;
        lead >= 2 || lead == 0 && self.number > other.number
    }
}
