//! How a file writes a cell, and how a legend names it.

use std::fmt;

use crate::format::error::{ReadError, Result, described, quoted};
use crate::format::text::lines::number;
use crate::format::text::plain;

/// A cell as a file writes it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    /// Never a digit. An empty field is a blank.
    Char(char),
    Number(f64),
}

impl Symbol {
    pub(super) const BLANK: Self = Self::Char(' ');

    #[inline]
    pub(super) fn of_char(c: char) -> Self {
        c.to_digit(10).map_or(Self::Char(c), |digit| Self::Number(digit.into()))
    }

    /// A field of a table: at most one character, any spelling of a number, or a boolean.
    #[inline]
    pub(super) fn of_field(field: &str, are_commas_decimal: bool) -> Option<Self> {
        let mut chars = field.chars();
        if let (c, None) = (chars.next(), chars.next()) {
            return Some(c.map_or(Self::BLANK, Self::of_char));
        }
        let boolean = || ["false", "true"].iter().position(|word| field.eq_ignore_ascii_case(word));
        number(field, are_commas_decimal).or_else(|| Some(boolean()? as f64)).map(Self::Number)
    }

    /// The tile that this number stands for, if it is one that Tiled has flipped or turned. That
    /// sets the top four of 32 bits, as every small negative number does too.
    pub(super) fn unflipped(self) -> Option<Self> {
        let Self::Number(number) = self else { return None };
        let (whole, bits) = (number as i64, number as i64 as u32);
        let fits = whole as f64 == number && (i32::MIN.into()..=u32::MAX.into()).contains(&whole);
        let tile = bits & 0x0FFF_FFFF;
        (fits && tile != bits && tile < 1 << 27).then(|| Self::Number(tile.into()))
    }

    /// As an error shows it.
    pub(super) fn described(self) -> String {
        match self {
            Self::Char(' ') => "a blank".into(),
            Self::Char(c) => described(c),
            Self::Number(_) => format!("`{self}`"),
        }
    }
}

/// As a legend would name it.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(c) => c.fmt(f),
            Self::Number(n) if n.is_nan() => f.write_str("nan"),
            Self::Number(n) if n == 0.0 || (1e-9..1e16).contains(&n.abs()) => (n + 0.0).fmt(f),
            Self::Number(n) => write!(f, "{n:e}"),
        }
    }
}

/// NaN equals itself, so that a legend can name it.
impl PartialEq for Symbol {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b || a.is_nan() && b.is_nan(),
            _ => false,
        }
    }
}

/// One item of a legend: a symbol, or the numbers from `first` to `last`.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) first: Symbol,
    last: Symbol,
}

impl Range {
    #[inline]
    pub(super) fn holds(self, symbol: Symbol) -> bool {
        match (self.first, symbol, self.last) {
            (Symbol::Number(a), Symbol::Number(n), Symbol::Number(b)) if a < b => a <= n && n <= b,
            _ => self.first == symbol,
        }
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.holds(other.first) && self.holds(other.last)
    }

    /// With its numbers as `round` gives them.
    pub(super) fn rounded(self, round: impl Fn(f64) -> f64) -> Self {
        let [first, last] = [self.first, self.last].map(|symbol| match symbol {
            Symbol::Number(number) => Symbol::Number(round(number)),
            symbol => symbol,
        });
        Self { first, last }
    }

    /// What `list` names where each cell is one character.
    pub(super) fn of_characters(list: &str) -> Result<Vec<Self>> {
        // Rows of digits are named as values are, and `1,3` does not mean that commas are walls.
        let is_digits = |item: &str| item.split('-').all(|part| part.trim().parse::<u8>().is_ok());
        let mut ranges = Vec::new();
        if !list.split(',').all(is_digits) {
            ranges.extend(Self::each_char(list));
            return Ok(ranges);
        }
        for item in list.split(',').map(str::trim) {
            match Self::between(item)? {
                Some(range) => ranges.push(range),
                None => ranges.extend(Self::each_char(item)),
            }
        }
        Ok(ranges)
    }

    /// What `list` names where each cell is a field or a number.
    pub(super) fn of_values(list: &str) -> Result<Vec<Self>> {
        let (list, mut ranges) = (String::from_iter(list.chars().filter_map(plain)), Vec::new());
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let value = item.trim();
            match Symbol::of_field(value, false) {
                Some(Symbol::Char(_)) if !list.contains(',') => {
                    ranges.extend(Self::each_char(item))
                }
                Some(symbol) => ranges.push(Self { first: symbol, last: symbol }),
                None if !value.contains(char::is_numeric) => ranges.extend(Self::each_char(item)),
                None => ranges.push(Self::between(value)?.ok_or_else(|| {
                    ReadError::unsupported(format_args!(
                        "a map of values takes values and ranges with commas between, such as \
                         `1,3,50-80`, and {} is not one",
                        quoted(value)
                    ))
                })?),
            }
        }
        Ok(ranges)
    }

    fn each_char(list: &str) -> impl Iterator<Item = Self> {
        let symbols = list.chars().filter_map(plain).map(Symbol::of_char);
        symbols.map(|symbol| Self { first: symbol, last: symbol })
    }

    /// From `50-80`, or `-9-1e-3`.
    fn between(item: &str) -> Result<Option<Self>> {
        let parse = |end: &str| end.trim().parse::<f64>().ok();
        let ends = |(at, _)| parse(&item[..at]).zip(parse(&item[at + 1..]));
        match item.match_indices('-').find_map(ends) {
            Some((a, b)) if a <= b => {
                Ok(Some(Self { first: Symbol::Number(a), last: Symbol::Number(b) }))
            }
            Some(_) => Err(ReadError::unsupported(format_args!(
                "the range {} is empty: write its lower end first",
                quoted(item)
            ))),
            None => Ok(None),
        }
    }
}
