//! Names and sprites in, and doc comments that show them out.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::count;
use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::Sprite;

use crate::emit::identifier::comment;

/// A sprite's doc comment shows its grid up to this many characters each way.
const LARGEST_GRID: Size = Size { width: 88, height: 64 };

/// Its size and, if they are small enough, its frames as grids.
pub(super) fn of_sprite(sprite: &Sprite, group: &SpriteGroup) -> Vec<String> {
    let frames = count(sprite.frames.len(), "frame");
    let mut doc = vec![format!("{}, {frames}.", sprite.frames[0].size())];
    if let Some(grid) = grid(sprite, &group.values.characters) {
        let fence = "`".repeat(longest_backticks(&grid.join("\n")).max(2) + 1);
        doc.extend([String::new(), format!("{fence}text")]);
        doc.extend(grid);
        doc.push(fence);
    }
    doc
}

fn grid(sprite: &Sprite, characters: &[char]) -> Option<Vec<String>> {
    let height: usize = sprite.frames.iter().map(|frame| frame.size().height).sum();
    let is_wide = sprite.frames.iter().any(|frame| frame.size().width > LARGEST_GRID.width);
    if is_wide || height > LARGEST_GRID.height {
        return None;
    }
    let mut lines: Vec<String> = Vec::new();
    for frame in &sprite.frames {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        for row in frame.pixels.values()?.rows() {
            let line: String = row.iter().map(|&value| characters[usize::from(value)]).collect();
            lines.push(comment(&line));
        }
    }
    Some(lines)
}

/// A name as a Markdown code span, so that rustdoc reads nothing into it.
pub(super) fn quoted(name: &str) -> String {
    let ticks = "`".repeat(longest_backticks(name) + 1);
    let padding = if name.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{}{padding}{ticks}", comment(name))
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character: char| character != '`').map(str::len).max().unwrap_or(0)
}
