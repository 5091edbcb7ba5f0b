//! Checks that each translation of a screen's text fits its box, and that its font can draw it.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::Font;
use gridsprite_model::source::Spanned;

use super::input::CheckInput;
use crate::resolve::screen::{Screen, Text};

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    for screen in &input.project.screens.all {
        for text in screen.texts() {
            let font = &input.project.fonts[text.font];
            // A font without glyphs has an error that is already reported.
            for words in text.translations.iter().filter(|_| !font.face.glyphs.is_empty()) {
                // The width of a text with missing glyphs is unknown.
                diagnostics.extend(
                    missing_glyphs(words, font).or_else(|| overflow(words, font, text, screen)),
                );
            }
        }
    }
}

fn missing_glyphs(words: &Spanned<String>, font: &Font) -> Option<Diagnostic> {
    let message = font.lacks(words.lines().flat_map(str::chars))?;
    let help = "a screen adds nothing to a font; ask for these in its `chars` or `chars_from`";
    Some(Diagnostic::error(Code::MissingGlyph, &words.span, message).help(help))
}

fn overflow(
    words: &Spanned<String>,
    font: &Font,
    text: &Text,
    screen: &Screen,
) -> Option<Diagnostic> {
    let room = text.width.as_ref()?;
    let (width, line) = words.lines().map(|line| (font.width(line), line)).max()?;
    let excess = width - room.value as i64;
    if excess <= 0 {
        return None;
    }
    let message = format!(
        "on screen `{}`, `{line}` is {width} pixels wide in font `{}`, and its box is {room}",
        screen.name, font.name
    );
    let error = Diagnostic::error(Code::Overflow, &words.span, message)
        .label(format!("{excess} too wide"))
        .also(&room.span, "the box's width")
        .help("shorten it, break it with `\\n`, widen the box, or take a smaller font");
    Some(error)
}
