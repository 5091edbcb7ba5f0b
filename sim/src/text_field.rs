//! Holds a line of text while it is typed.

use protocol::Text;

pub struct TextField {
    text: String,
    /// The most characters that the field takes.
    longest: usize,
}

impl TextField {
    pub fn new(longest: usize) -> Self {
        Self { text: String::new(), longest }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Appends text. What does not fit is left out, and a pasted line break becomes a space.
    pub fn add(&mut self, typed: &str) {
        let room = self.longest - self.text.chars().count();
        self.text.extend(typed.chars().filter_map(Text::clean).take(room));
    }

    pub fn backspace(&mut self) {
        self.text.pop();
    }

    pub fn clear(&mut self) {
        self.text.clear();
    }
}
