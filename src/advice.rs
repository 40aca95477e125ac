//! Messages that say which option to give, without saying how a front end spells it.

use std::fmt::{self, Display};
use std::ops::Add;

/// An option that a [`Message`] names, with the value to give it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Advice {
    /// The option as Python spells it: `skip_rows` is the command's `--skip-rows`.
    pub option: &'static str,
    /// What to set it to.
    pub value: Setting,
}

/// The value in an [`Advice`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    /// The message only names the option.
    Any,
    /// On or off.
    Switch(bool),
    /// A number, or several with commas between.
    Number(String),
    /// Symbols or a name, which may come from the user's file and need quotes.
    Text(String),
}

impl Advice {
    /// Names `option`, and leaves its value to the user.
    pub fn option(option: &'static str) -> Self {
        Self { option, value: Setting::Any }
    }

    /// Turns `option` on or off.
    pub fn switch(option: &'static str, on: bool) -> Self {
        Self { option, value: Setting::Switch(on) }
    }

    /// Sets `option` to a number, or to several with commas between.
    pub fn number(option: &'static str, value: impl Display) -> Self {
        Self { option, value: Setting::Number(value.to_string()) }
    }

    /// Sets `option` to symbols or a name.
    pub fn text(option: &'static str, value: impl Display) -> Self {
        Self { option, value: Setting::Text(value.to_string()) }
    }
}

/// As a field of a Rust struct: `` `skip_rows: 1` ``.
impl Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let option = self.option;
        match &self.value {
            Setting::Any => write!(f, "`{option}`"),
            Setting::Switch(on) => write!(f, "`{option}: {on}`"),
            Setting::Number(number) => write!(f, "`{option}: {number}`"),
            Setting::Text(text) => write!(f, "`{option}: {text:?}`"),
        }
    }
}

/// The words of an error or a note, with its [`Advice`] kept as data. `+` joins the pieces.
///
/// ```
/// use dashgrid::{Advice, Message};
///
/// let message = Message::from("if it is a title, give ") + Advice::number("skip_rows", 1);
/// assert_eq!(message.to_string(), "if it is a title, give `skip_rows: 1`");
/// let shouted = message.worded(|advice| advice.option.to_uppercase());
/// assert_eq!(shouted, "if it is a title, give SKIP_ROWS");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    words: String,
    /// Each with its place in `words`, in order.
    advice: Vec<(usize, Advice)>,
}

impl Message {
    /// The options that it names, in order.
    pub fn advice(&self) -> impl Iterator<Item = &Advice> {
        self.advice.iter().map(|(_, advice)| advice)
    }

    /// The whole text, with each piece of advice as `spell` writes it.
    pub fn worded(&self, mut spell: impl FnMut(&Advice) -> String) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for (at, advice) in &self.advice {
            text += &self.words[done..*at];
            text += &spell(advice);
            done = *at;
        }
        text + &self.words[done..]
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Advice::to_string))
    }
}

impl std::error::Error for Message {}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self { words, advice: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<fmt::Arguments<'_>> for Message {
    fn from(words: fmt::Arguments<'_>) -> Self {
        words.to_string().into()
    }
}

impl From<Advice> for Message {
    fn from(advice: Advice) -> Self {
        Self { words: String::new(), advice: vec![(0, advice)] }
    }
}

impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        let (more, len) = (more.into(), self.words.len());
        self.advice.extend(more.advice.into_iter().map(|(at, advice)| (len + at, advice)));
        self.words += &more.words;
        self
    }
}
