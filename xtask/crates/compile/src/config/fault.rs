//! serde's errors, kept as data so that they can be worded as all others are.

use std::fmt;

use serde::de::{Error, Expected, Unexpected};

#[derive(Debug)]
pub(super) enum Fault {
    /// The value is not what this describes.
    Expected(Wording),
    Invalid(Wording),
    /// The word is none of these.
    UnknownWord(&'static [&'static str]),
    /// The table has some key that is none of these.
    UnknownKey(&'static [&'static str]),
    MissingKey(&'static str),
    /// A part of the value has a fault, which has been reported.
    Reported,
}

/// serde carries an error's words as one string, so its help follows on a line of its own.
#[derive(Debug)]
pub(super) struct Wording {
    pub words: String,
    pub help: Option<String>,
}

impl Wording {
    fn of(text: impl fmt::Display) -> Self {
        let text = text.to_string();
        match text.split_once('\n') {
            Some((words, help)) => Self { words: words.to_owned(), help: Some(help.to_owned()) },
            None => Self { words: text, help: None },
        }
    }
}

impl Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Invalid(Wording::of(message))
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(Wording::of(expected))
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(Wording::of(expected))
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownWord(known)
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

/// Users never see this: the deserializer turns each fault into a diagnostic.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
