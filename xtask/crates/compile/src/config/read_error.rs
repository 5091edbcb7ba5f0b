//! Keeps serde's errors as data, so that the deserializer can word them like any other diagnostic.

use std::fmt;

use serde::de::{Error, Expected, Unexpected};

#[derive(Debug)]
pub(super) enum ReadError {
    /// The value is not what this describes.
    Expected(Wording),
    Invalid(Wording),
    /// The value is a word that is not in this list.
    UnknownWord(&'static [&'static str]),
    /// The table has a key that is not in this list.
    UnknownKey(&'static [&'static str]),
    MissingKey(&'static str),
    /// A part of the value has an error, which has been reported.
    Reported,
}

/// An error's text and its help. serde carries one string, so the help is that string's second
/// line.
#[derive(Debug)]
pub(super) struct Wording {
    pub words: String,
    pub help: Option<String>,
}

impl Wording {
    fn split(text: impl fmt::Display) -> Self {
        let text = text.to_string();
        match text.split_once('\n') {
            Some((words, help)) => Self { words: words.to_owned(), help: Some(help.to_owned()) },
            None => Self { words: text, help: None },
        }
    }
}

impl Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Invalid(Wording::split(message))
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(Wording::split(expected))
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(Wording::split(expected))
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

/// Users never see this: the deserializer turns each error into a diagnostic.
impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for ReadError {}
