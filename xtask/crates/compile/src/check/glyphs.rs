//! Reports characters that a font was asked for but lacks, and scripts that need text shaping.

use std::ops::RangeInclusive;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use gridsprite_model::font::{Font, describe};
use gridsprite_model::source::Spanned;
use unicode_normalization::char::is_combining_mark;

use super::input::CheckInput;

/// The most missing characters that are reported one by one. With more, the font is wrong for the
/// text.
const MOST_REPORTED: usize = 200;
/// The most missing characters that a note about a range lists.
const MOST_NAMED: usize = 5;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    for font in &input.project.fonts {
        let shortfall = &font.shortfall;
        let (reported, rest) =
            shortfall.missing.split_at(shortfall.missing.len().min(MOST_REPORTED));
        diagnostics.extend(reported.iter().map(|character| missing(font, character)));
        if let Some(next) = rest.first() {
            let message = format!("from here on, font `{}` lacks {} more", font.name, rest.len());
            diagnostics.push(Diagnostic::error(Code::MissingGlyph, &next.span, message));
        }
        diagnostics.extend(shortfall.absent.iter().map(|range| absent(font, range)));
        diagnostics.extend(shortfall.gappy.iter().map(|range| gaps(font, range)));
        diagnostics.extend(shortfall.unshaped.iter().map(unshaped));
    }
}

fn missing(font: &Font, character: &Spanned<char>) -> Diagnostic {
    let message = format!("font `{}` has no glyph for {}", font.name, describe(character.value));
    let help =
        format!("add a font that has it to {}, or do without it", font.name.span.key("fallback"));
    let error = Diagnostic::error(Code::MissingGlyph, &character.span, message).help(help);
    if is_combining_mark(character.value) {
        error.help(
            "it marks the character before it; saved in Unicode's form NFC, the two may be one",
        )
    } else {
        error
    }
}

fn absent(font: &Font, range: &Spanned<RangeInclusive<char>>) -> Diagnostic {
    let (first, last) = (u32::from(*range.start()), u32::from(*range.end()));
    let message = format!("font `{}` has no glyph from U+{first:04X} to U+{last:04X}", font.name);
    let key = font.name.span.key("fallback");
    let help = format!("add a font that has them to {key}, or do without the range");
    Diagnostic::error(Code::MissingGlyph, &range.span, message).help(help)
}

fn gaps(font: &Font, range: &Spanned<RangeInclusive<char>>) -> Diagnostic {
    let mut lacking =
        range.value.clone().filter(|it| !it.is_control() && !font.face.glyphs.contains_key(it));
    let mut named: Vec<String> = lacking.by_ref().take(MOST_NAMED).map(describe).collect();
    let total = named.len() + lacking.count();
    if total > named.len() {
        named.push("and so on".to_owned());
    }
    let (first, last) = (u32::from(*range.start()), u32::from(*range.end()));
    let message = format!(
        "font `{}` lacks {} of U+{first:04X} to U+{last:04X}",
        font.name,
        count(total, "character")
    );
    Diagnostic::error(Code::MissingGlyph, &range.span, message)
        .at_level(Level::Note)
        .help(named.join(", "))
}

fn unshaped(script: &Spanned<&str>) -> Diagnostic {
    let message = format!(
        "{script} needs shaping, and these fonts are drawn a character at a time, from left to right"
    );
    Diagnostic::warning(Code::Shaping, &script.span, message)
        .help("letters will not join or change places; shape the text beforehand, or keep it as a picture")
        .help("LVGL can order Hebrew and Arabic itself, with `LV_USE_BIDI`, and join Arabic, with `LV_USE_ARABIC_PERSIAN_CHARS`")
}
