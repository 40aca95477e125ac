//! What each symbol of a map means, by its format and the user's legend.

use super::options::MapOptions;
use super::symbol::{Range, Symbol};
use crate::format::error::{ReadError, Result};
use crate::grid::is_weight;
use crate::{Advice, Directions, Grid, Message};

/// What a cell is. One may be both a start and a goal, as Sokoban's `+` is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Meaning {
    pub(super) is_open: bool,
    pub(super) is_start: bool,
    pub(super) is_goal: bool,
    pub(super) exits: Directions,
    pub(super) weight: f64,
}

impl Meaning {
    pub(super) const WALL: Self = Self::plain(false);
    pub(super) const OPEN: Self = Self::plain(true);

    pub(super) const fn plain(is_open: bool) -> Self {
        Self { is_open, is_start: false, is_goal: false, exits: Directions::ALL, weight: 1.0 }
    }

    pub(super) fn is_mark(self) -> bool {
        self.is_start || self.is_goal
    }
}

/// What a format's symbols mean without a legend.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usual {
    /// `.` and `#` or `@`, or 0 and 1, with marks.
    Text,
    MovingAi,
    /// 0 is open, and any other number a wall.
    Array,
    /// A grey below this is a wall.
    #[cfg(feature = "image")]
    Greys(f64),
}

impl Usual {
    pub(super) fn meaning(self, symbol: Symbol) -> Option<Meaning> {
        use Symbol::{Char, Number};
        Some(match (self, symbol) {
            (Self::Text, Char('.') | Number(0.0)) => Meaning::OPEN,
            (Self::Text, Char('#' | '@') | Number(1.0)) => Meaning::WALL,
            (Self::Text, Char('S' | 's')) => Meaning { is_start: true, ..Meaning::OPEN },
            (Self::Text, Char('G' | 'g' | 'E' | 'e')) => Meaning { is_goal: true, ..Meaning::OPEN },
            (Self::MovingAi, Char('.' | 'G' | 'S')) => Meaning::OPEN,
            (Self::MovingAi, Char('@' | 'O' | 'T' | 'W')) => Meaning::WALL,
            (Self::Array, Number(number)) => Meaning::plain(number == 0.0),
            #[cfg(feature = "image")]
            (Self::Greys(threshold), Number(grey)) => Meaning::plain(grey >= threshold),
            _ => return None,
        })
    }
}

/// What the legend makes of the symbols in one of its lists.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Wall,
    Open,
    Start,
    Goal,
    /// These two give the list's place among the options of its kind.
    Weight(usize),
    Exits(usize),
}

/// The options, made ready to look symbols up in. It remembers enough of those that it is asked
/// about to tell when the map is not what the options take it for.
#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) options: &'a MapOptions,
    usual: Usual,
    legend: Vec<(Range, Role)>,
    /// Which items of the legend have matched a symbol.
    matched: Vec<bool>,
    /// The first two symbols that are neither named nor marks.
    unnamed: [Option<Symbol>; 2],
    /// The first of those that is no plain floor or wall, and so may be what a list meant.
    stray: Option<Symbol>,
    /// An array's first number other than 0, and whether any other has followed.
    nonzero: Option<f64>,
    pub(super) is_mask: bool,
}

impl<'a> Key<'a> {
    /// For a map whose cells are characters.
    pub(super) fn of_characters(options: &'a MapOptions, usual: Usual) -> Result<Self> {
        Self::new(options, usual, Range::of_characters)
    }

    /// For a table, an array or an image.
    pub(super) fn of_values(options: &'a MapOptions, usual: Usual) -> Result<Self> {
        Self::new(options, usual, Range::of_values)
    }

    fn new(
        options: &'a MapOptions,
        usual: Usual,
        parse: fn(&str) -> Result<Vec<Range>>,
    ) -> Result<Self> {
        let MapOptions { wall, open, start, goal, weight, exits, .. } = options;
        let lists =
            [(wall, Role::Wall), (open, Role::Open), (start, Role::Start), (goal, Role::Goal)];
        let weights = weight.iter().enumerate().map(|(nth, (list, _))| (list, Role::Weight(nth)));
        let exits = exits.iter().enumerate().map(|(nth, (list, _))| (list, Role::Exits(nth)));
        let mut legend = Vec::new();
        for (list, role) in lists.into_iter().chain(weights).chain(exits) {
            legend.extend(parse(list)?.into_iter().map(|range| (range, role)));
        }
        let (walls, others) = legend.split_at(legend.partition_point(|(_, r)| *r == Role::Wall));
        for (&(a, _), &(b, _)) in walls.iter().flat_map(|a| others.iter().map(move |b| (a, b))) {
            if let Some(both) = [a.first, b.first].into_iter().find(|&s| a.holds(s) && b.holds(s)) {
                let message = format!("the legend makes {} both a wall and open", both.described());
                return Err(ReadError::unsupported(message));
            }
        }
        let weights = legend.iter().filter_map(|&(range, role)| match role {
            Role::Weight(nth) => Some((range, weight[nth].1)),
            _ => None,
        });
        for (nth, (range, first)) in weights.clone().enumerate() {
            let mut later = weights.clone().skip(nth + 1);
            if let Some((_, second)) = later.find(|&(r, w)| r.covers(range) && w != first) {
                let fault = format!(" gives {} both {first} and {second}", range.first.described());
                let error = ReadError::unsupported(Message::from(Advice::option("weight")) + fault);
                return Err(error.with_hint("give one, or put a range before its exceptions"));
            }
        }
        let unnamed = [None; 2];
        Ok(Self {
            options,
            usual,
            matched: vec![false; legend.len()],
            legend,
            unnamed,
            stray: None,
            nonzero: None,
            is_mask: true,
        })
    }

    /// Names each number as the file would store it, so that a legend's 0.1 is an array's.
    pub(super) fn rounded(mut self, round: impl Fn(f64) -> f64) -> Self {
        self.legend.iter_mut().for_each(|(range, _)| *range = range.rounded(&round));
        self
    }

    /// Whether the legend has `symbol` in any of its lists.
    #[inline]
    pub(super) fn names(&self, symbol: Symbol) -> bool {
        self.legend.iter().any(|(range, _)| range.holds(symbol))
    }

    pub(super) fn names_nothing(&self) -> bool {
        self.legend.is_empty()
    }

    /// Whether a legend that does not name a symbol makes it open.
    pub(super) fn opens_the_rest(&self) -> bool {
        let MapOptions { wall, open, weights, .. } = self.options;
        !wall.is_empty() && open.is_empty() && !weights
    }

    /// Whether the map's numbers are walls or open by the usual rule of their format.
    pub(super) fn keeps_usual(&self) -> bool {
        self.options.wall.is_empty() && self.options.open.is_empty() && !self.options.weights
    }

    /// Whether the symbols so far are 0 and 1 in text, or any in an array.
    pub(super) fn has_numbers(&self) -> bool {
        matches!(self.unnamed[0], Some(Symbol::Number(_))) && self.keeps_usual()
    }

    /// What `symbol` would mean, without counting it as one of the map's.
    pub(super) fn peek(&self, symbol: Symbol) -> Option<Meaning> {
        self.clone().meaning(symbol).ok()
    }

    /// What the map's next symbol means.
    pub(super) fn meaning(&mut self, symbol: Symbol) -> Result<Meaning> {
        let MapOptions { wall, open, start, goal, weights, .. } = self.options;
        let tile = symbol.unflipped().filter(|_| !weights && !self.names(symbol));
        let (mut named, mut weight, mut is_named) = (Meaning::OPEN, None, false);
        let mut exits = None::<Directions>;
        let mut may_mark = self.keeps_usual() || matches!(symbol, Symbol::Char('S' | 'G'));
        let items = self.legend.iter().zip(&mut self.matched);
        for (&(_, role), matched) in items.filter(|(item, _)| item.0.holds(tile.unwrap_or(symbol)))
        {
            *matched = true;
            (is_named, may_mark) = (true, may_mark && role == Role::Open);
            match role {
                Role::Wall => return Ok(Meaning::WALL),
                Role::Open => {}
                Role::Start => named.is_start = true,
                Role::Goal => named.is_goal = true,
                Role::Weight(nth) => weight = Some(self.options.weight[nth].1),
                Role::Exits(nth) => {
                    let ways = exits.into_iter().chain([self.options.exits[nth].1]);
                    exits = Some(ways.flat_map(Directions::iter).collect());
                }
            }
        }
        named.exits = exits.unwrap_or(Directions::ALL);
        // In a map with symbols of its own, an `s` or an `E` is likelier a monster than a mark.
        let usual = self.usual.meaning(symbol);
        if let Some(mark) = usual.filter(|_| may_mark) {
            named.is_start |= mark.is_start && start.is_empty();
            named.is_goal |= mark.is_goal && goal.is_empty();
        }
        let is_named = is_named || named.is_mark();
        if let Symbol::Number(number) = symbol
            && *weights
            && weight.is_none()
            && !named.is_mark()
            && (is_named || open.is_empty())
        {
            return weighed(number, named);
        }
        if is_named {
            return Ok(Meaning { weight: weight.unwrap_or(1.0), ..named });
        }

        let is_text = !matches!(symbol, Symbol::Char(c) if c.is_control() || c == '\u{FFFD}');
        let is_open = match (wall.is_empty(), open.is_empty()) {
            _ if !is_text => None,
            (false, false) => None,
            (true, false) => Some(false),
            (false, true) if !weights => Some(true),
            _ if symbol == Symbol::BLANK => (!self.names_nothing() && !weights).then_some(true),
            _ => self.usually_open(symbol, usual)?,
        };
        let Some(is_open) = is_open else { return Err(self.unknown(symbol)) };
        if let Some(seen) = self.unnamed.iter_mut().find(|seen| seen.is_none_or(|s| s == symbol)) {
            *seen = Some(symbol);
        }
        let is_plain = |usual: Meaning| usual == Meaning::plain(is_open) || self.options.invert;
        if symbol != Symbol::BLANK && !Usual::Text.meaning(symbol).is_some_and(is_plain) {
            self.stray.get_or_insert(symbol);
        }
        Ok(Meaning::plain(is_open))
    }

    fn usually_open(&mut self, symbol: Symbol, usual: Option<Meaning>) -> Result<Option<bool>> {
        let is_number = |symbol| matches!(symbol, Symbol::Number(_));
        // A text without a legend keeps to the set of symbols that it starts with.
        let is_mixed = self.unnamed[0].is_some_and(|first| is_number(first) != is_number(symbol));
        if let (Usual::Array, Symbol::Number(number)) = (self.usual, symbol)
            && number != 0.0
        {
            self.is_mask &= number > 0.0 && *self.nonzero.get_or_insert(number) == number;
            if self.options.invert && !self.is_mask {
                let fault =
                    format!(" needs 0 and one positive number, found {}", symbol.described());
                let fault = Message::from(Advice::option("invert")) + fault;
                let hint = Message::from("name the open values with ") + Advice::option("open");
                let hint = hint + ", or give " + Advice::switch("weights", true);
                return Err(ReadError::malformed(fault).with_hint(hint));
            }
        }
        let usual = usual.filter(|_| !is_mixed || self.options.legend().is_some());
        Ok(usual.map(|usual| usual.is_open != (self.options.invert && is_number(symbol))))
    }

    /// The error for a symbol that has no meaning.
    fn unknown(&self, symbol: Symbol) -> ReadError {
        let error = self.is_not_a_cell(&symbol.described());
        let MapOptions { weights, .. } = self.options;
        match symbol {
            Symbol::Char(c) if c.is_control() || c == char::REPLACEMENT_CHARACTER => error,
            Symbol::Char(' ') if *weights => {
                error.with_hint(Message::from(Advice::text("wall", " ")) + " makes it a wall")
            }
            Symbol::Number(_) if self.keeps_usual() => error.with_hint(
                Message::from("if the numbers are weights, give ")
                    + Advice::switch("weights", true)
                    + ", or else "
                    + legend_hint(),
            ),
            _ => error.with_hint(legend_hint()),
        }
    }

    /// The error for finding something else where a cell should be.
    pub(super) fn is_not_a_cell(&self, found: &str) -> ReadError {
        let expected = match self.unnamed[0] {
            _ if self.options.weights => "a weight",
            _ if self.options.legend().is_some() => "a symbol that the legend gives a meaning",
            None => "a cell (`.`, `#`, `@`, `0`, `1`, `S` or `G`)",
            Some(Symbol::Char(_)) => "a cell (`.`, `#`, `@`, `S` or `G`)",
            Some(Symbol::Number(_)) => "a cell (`0`, `1`, `S` or `G`)",
        };
        ReadError::malformed(format!("expected {expected}, found {found}"))
    }

    /// Checks, once every symbol has been seen, that the options fit the map.
    pub(super) fn check_fit(&self) -> Result<()> {
        let MapOptions { wall, open, invert, .. } = self.options;
        if *invert && self.options.legend().is_none() && self.usual == Usual::Text {
            let signs = self.unnamed[0].filter(|first| matches!(first, Symbol::Char(_)));
            signs.map_or(Ok(()), |_| Err(not_for("invert", "a map of `.` and `#`")))?;
        }
        let items = || self.legend.iter().zip(&self.matched);
        // One legend may serve many maps, so an idle item is a fault only if it could be a slip.
        let idle = items().find_map(|(&(range, role), matched)| match role {
            _ if *matched || range.first == Symbol::Char(',') => None,
            Role::Weight(_) => Some(("weight", range.first)),
            Role::Exits(_) => Some(("exits", range.first)),
            _ => None,
        });
        if let Some(((option, idle), stray)) = idle.zip(self.stray) {
            let [idle, stray] = [idle, stray].map(Symbol::described);
            let fault =
                format!(" names {idle}, which no cell has, and nothing names the map's {stray}");
            let hint = Message::from("if that is right, name all of its symbols with ");
            return Err(ReadError::malformed(Message::from(Advice::option(option)) + fault)
                .with_hint(hint + Advice::option("wall") + " and " + Advice::option("open")));
        }
        let has_matched =
            items().any(|(item, &matched)| matched && matches!(item.1, Role::Wall | Role::Open));
        match self.unnamed {
            [Some(a), Some(b)] if !has_matched && (self.opens_the_rest() || !open.is_empty()) => {
                let (option, other) =
                    if wall.is_empty() { ("open", "wall") } else { ("wall", "open") };
                let [a, b] = [a, b].map(Symbol::described);
                let fault = format!(" matches no cell of the map, which has {a} and {b}");
                let hint = Message::from("if that is right, name all of its symbols with ");
                Err(ReadError::malformed(Message::from(Advice::option(option)) + fault)
                    .with_hint(hint + Advice::option(other)))
            }
            _ => Ok(()),
        }
    }
}

/// What to add to the error for a symbol that has no meaning.
pub(super) fn legend_hint() -> Message {
    let [wall, open, start, goal] = ["wall", "open", "start", "goal"].map(Advice::option);
    Message::from("name the symbols with ") + wall + ", " + open + ", " + start + " and " + goal
}

/// The error for an option that does not apply to this kind of map.
pub(super) fn not_for(option: &'static str, kind: impl std::fmt::Display) -> ReadError {
    ReadError::unsupported(Message::from(Advice::option(option)) + format!(" is not for {kind}"))
}

/// What an error says that a weight must be.
pub(super) fn weight_range() -> String {
    format!("a weight from {} to {}", Grid::MIN_WEIGHT, Grid::MAX_WEIGHT)
}

fn weighed(weight: f64, meaning: Meaning) -> Result<Meaning> {
    if is_weight(weight) {
        return Ok(Meaning { weight, ..meaning });
    } else if weight == f64::INFINITY {
        return Ok(Meaning::WALL);
    }
    let symbol = Symbol::Number(weight);
    let advice = if weight.is_finite() { Advice::number } else { Advice::text };
    let fault = format!("expected {}, found {}", weight_range(), symbol.described());
    let hint = Message::from(advice("wall", symbol)) + " would make it a wall";
    Err(ReadError::malformed(fault).with_hint(hint))
}
