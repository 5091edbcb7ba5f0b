//! Checks that each translation of a screen's text fits its box, and that its font can draw it.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::font::Font;
use gridsprite_model::source::Spanned;

use super::input::CheckInput;
use crate::resolve::screen::{Screen, THEME_PLACEHOLDER, Text};

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    for screen in &input.project.screens.all {
        for text in screen.texts() {
            check_text(text, screen, input, diagnostics);
        }
    }
}

fn check_text(text: &Text, screen: &Screen, input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let font = &input.project.fonts[text.font];
    // A font without glyphs has an error that is already reported.
    if font.face.glyphs.is_empty() {
        return;
    }
    for (translation, written) in text.translations.iter().enumerate() {
        let fault_with = |theme: &str| {
            let words = written.span.with(text.words(translation, theme).into_owned());
            // The width of a text with missing glyphs is unknown.
            missing_glyphs(&words, font).or_else(|| overflow(&words, font, text, screen))
        };
        if let Some(error) = fault_with("") {
            diagnostics.push(error);
        } else if written.contains(THEME_PLACEHOLDER) {
            // A theme is still of use if its name is cut off, so that is only a warning.
            for theme in input.themes {
                let help = format!("or rename the theme `{}`", theme.name);
                let fault = fault_with(&theme.name);
                diagnostics.extend(fault.map(|it| it.at_level(Level::Warning).help(help)));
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
