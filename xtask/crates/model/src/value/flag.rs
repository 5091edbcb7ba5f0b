//! Describes a key as a flag of `convert`, and parses what is typed after such a flag.
//!
//! Nothing here knows a command-line library, so a web page can offer the same flags.

use super::choices::Choice;
use crate::source::{Span, Spanned, composed};

/// How a key is offered as a flag. `#[flag(...)]` fills it in, by calling the methods below.
#[derive(Clone)]
pub struct FlagInfo {
    pub section: Section,
    pub syntax: Syntax,
    /// Parses an argument only to learn whether it is valid.
    pub check: fn(Argument<'_>) -> Result<(), String>,
    pub help: Option<&'static str>,
    pub default: Option<&'static str>,
    pub splits_at_commas: bool,
    pub requires: Option<&'static str>,
    pub conflicts_with: Option<&'static str>,
    pub negation_help: Option<&'static str>,
    pub is_for_images_only: bool,
}

/// Where a flag is listed. Those from `Select` to `Color` are the steps that art goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    General,
    Output,
    /// Chooses what is taken from a file.
    Select,
    /// Cuts a sheet into sprites and frames.
    Cut,
    Timing,
    /// Resizes and turns frames.
    Shape,
    Color,
    /// Applies to a picture that is cut into the tiles of a background.
    Tiles,
    /// Applies to fonts only.
    Font,
}

impl FlagInfo {
    pub fn new<T: FromArgument>(section: Section) -> Self {
        Self {
            section,
            syntax: T::syntax(),
            check: |argument| T::from_argument(argument).map(drop),
            help: None,
            default: None,
            splits_at_commas: false,
            requires: None,
            conflicts_with: None,
            negation_help: None,
            is_for_images_only: false,
        }
    }

    /// Replaces the key's doc comment, where that would mislead without a manifest.
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// Says what `convert` does without the flag, where that differs from the key's default.
    pub fn default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Names the value in `--help`. A `bool` that is given such a name takes `true` or `false`.
    pub fn value_name(mut self, name: &'static str) -> Self {
        self.syntax.value_name = Some(name);
        self
    }

    /// Lets one argument hold several items of a list, as in `--sizes 16,24`.
    pub fn commas(self) -> Self {
        Self { splits_at_commas: true, ..self }
    }

    /// Refuses the flag unless another is given too.
    pub fn requires(self, flag: &'static str) -> Self {
        Self { requires: Some(flag), ..self }
    }

    /// Refuses the flag if another is given too.
    pub fn conflicts_with(self, flag: &'static str) -> Self {
        Self { conflicts_with: Some(flag), ..self }
    }

    /// Adds a second switch, `--no-NAME`, which sets the key to `false`.
    pub fn negation(self, help: &'static str) -> Self {
        Self { negation_help: Some(help), ..self }
    }

    /// Refuses an output's flag when the input is a font.
    pub fn images_only(self) -> Self {
        Self { is_for_images_only: true, ..self }
    }
}

/// What may be typed after a flag.
#[derive(Clone, Default)]
pub struct Syntax {
    /// What `--help` calls the value. A switch takes no value, and has no such name.
    pub value_name: Option<&'static str>,
    /// The only values that are allowed, or nothing if they are not listed.
    pub choices: Vec<Choice>,
    /// True if the flag may be given several times.
    pub repeats: bool,
    /// True if a value may start with `-`, which otherwise starts the next flag.
    pub allows_hyphen: bool,
}

impl Syntax {
    pub fn named(value_name: &'static str) -> Self {
        Self { value_name: Some(value_name), ..Self::default() }
    }

    pub fn one_of(value_name: &'static str, choices: Vec<Choice>) -> Self {
        Self { choices, ..Self::named(value_name) }
    }

    pub fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn allowing_hyphen(self) -> Self {
        Self { allows_hyphen: true, ..self }
    }
}

/// A flag that was given, with what was typed after it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    /// The flag as it is typed, such as `--bit-order`.
    pub flag: &'a str,
    /// Holds nothing for a switch, each item for a list, and otherwise one value.
    pub values: &'a [String],
    /// True for the `--no-` form of a switch.
    pub is_negated: bool,
}

impl<'a> Argument<'a> {
    /// Returns the first value, or an empty string for a switch.
    pub fn text(self) -> &'a str {
        self.values.first().map_or("", String::as_str)
    }

    /// Returns a span by which an error can name the flag and show its values.
    pub fn span(self) -> Span {
        Span::argument(self.flag, &self.values.join(","))
    }

    /// Splits a list into one argument for each item.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.values.chunks(1).map(move |values| Self { values, ..self })
    }
}

/// A type of value that can be typed after a flag. A key needs it only if it has `#[flag]`.
pub trait FromArgument: Sized {
    fn syntax() -> Syntax;

    /// Parses the argument, or says what was expected.
    fn from_argument(argument: Argument<'_>) -> Result<Self, String>;
}

impl FromArgument for bool {
    fn syntax() -> Syntax {
        Syntax { choices: Choice::plain([true, false]), ..Syntax::default() }
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        match argument.values {
            [] => Ok(!argument.is_negated),
            [text, ..] => text.parse().map_err(|_| "expected true or false".to_owned()),
        }
    }
}

impl FromArgument for usize {
    fn syntax() -> Syntax {
        Syntax::named("N")
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        argument.text().parse::<Self>().map_err(|error| error.to_string())
    }
}

impl FromArgument for String {
    fn syntax() -> Syntax {
        Syntax::named("NAME")
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Ok(composed(argument.text().to_owned()))
    }
}

impl<T: FromArgument> FromArgument for Option<T> {
    fn syntax() -> Syntax {
        T::syntax()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        T::from_argument(argument).map(Some)
    }
}

impl<T: FromArgument> FromArgument for Spanned<T> {
    fn syntax() -> Syntax {
        T::syntax()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Ok(argument.span().with(T::from_argument(argument)?))
    }
}

impl<T: FromArgument> FromArgument for Vec<T> {
    fn syntax() -> Syntax {
        T::syntax().repeated()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        argument.items().map(T::from_argument).collect()
    }
}

/// Parses numbers that are separated by commas, as in `0, 0, 64, 32`.
pub fn comma_separated<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}
