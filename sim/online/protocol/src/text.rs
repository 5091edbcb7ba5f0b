//! Cleans text from another machine, so that it is safe to print.
//!
//! These types are the only way for such text to get into a message, at either end. So no escape
//! sequence reaches a terminal, a log or a file, even from a server that lets one through.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One line, with no character that controls how it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

/// What a player is called. It holds no seat, so two players may share one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Text);

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ChatText(Text);

impl Text {
    /// [Cleans](Text::clean) each character, and trims spaces from the ends.
    pub fn new(text: &str) -> Self {
        let clean: String = text.chars().filter_map(Self::clean).collect();
        Self(clean.trim().to_owned())
    }

    /// Turns a line break or a tab into a space, and drops any other control character. Also drops
    /// bidirectional overrides, with which a name could rearrange the line that it stands in.
    pub fn clean(character: char) -> Option<char> {
        match character {
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
            _ if character.is_whitespace() => Some(' '),
            _ if character.is_control() => None,
            _ => Some(character),
        }
    }

    fn limited(text: &str, longest: usize, what: &str) -> Result<Self, String> {
        let text = Self::new(text);
        match text.0.chars().count() {
            0 => Err(format!("{what} cannot be empty")),
            length if length > longest => Err(format!("{what} has at most {longest} characters")),
            _ => Ok(text),
        }
    }
}

impl Name {
    /// The most characters in a name.
    pub const LONGEST: usize = 20;
}

impl ChatText {
    /// The most characters in a line of chat.
    pub const LONGEST: usize = 160;
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Text::limited(text, Self::LONGEST, "a name").map(Self)
    }
}

impl FromStr for ChatText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Text::limited(text, Self::LONGEST, "a line of chat").map(Self)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl TryFrom<String> for ChatText {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for ChatText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
