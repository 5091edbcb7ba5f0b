//! Splits a Markdown page into its fenced code blocks.

use std::fs;

use crate::project::repository;

pub struct Page {
    /// The page's path from the root of the repository.
    pub path: String,
    pub text: String,
}

pub struct Block {
    /// The line of the opening fence, counted from 1.
    pub line: usize,
    /// What follows the opening fence, such as `sh` or `toml file=assets.toml`.
    pub label: String,
    pub text: String,
}

impl Page {
    pub fn read(path: &str) -> Self {
        Self { path: path.to_owned(), text: fs::read_to_string(repository().join(path)).unwrap() }
    }

    /// Lists the blocks in order. A block inside a list item loses the item's indentation.
    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut lines = self.text.lines().zip(1..);
        while let Some((opening, line)) = lines.next() {
            let Some(label) = opening.trim_start().strip_prefix("```") else { continue };
            let indent = &opening[..opening.len() - opening.trim_start().len()];
            let mut text = String::new();
            for (content, _) in lines.by_ref().take_while(|(content, _)| content.trim() != "```") {
                text += content.strip_prefix(indent).unwrap_or(content);
                text += "\n";
            }
            blocks.push(Block { line, label: label.to_owned(), text });
        }
        blocks
    }
}
