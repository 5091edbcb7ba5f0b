//! The faces of a font's files and its keys in, and the font out.

pub(crate) mod drawn;
mod scripts;
pub(crate) mod wanted;

use std::collections::HashSet;

use self::wanted::Wanted;
use crate::config::font::FontConfig;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{self, GlyphCount};
use crate::model::font::{Face, Font, Glyph, KerningPair, Shortfall};
use crate::model::pixmap::{Pixmap, Size};
use crate::transform::tighten::tighten;

/// The first face gives the lines their height, and no two have a character in common.
pub(crate) fn assemble(
    config: &FontConfig,
    faces: Vec<Face>,
    wanted: &Wanted,
) -> Result<Font, Diagnostic> {
    let mut face = merged(faces);
    if face.glyphs.is_empty() {
        let message =
            format!("font `{}` has none of the characters that were asked for", config.name);
        let help = format!("name some that it has, with {}", config.file.span.key("chars"));
        return Err(Diagnostic::error(Code::MissingGlyph, &config.file.span, message).help(help));
    }
    let spacing = config.spacing.as_ref().map_or(0, |spacing| spacing.0);
    let mut total = GlyphCount::default();
    for glyph in face.glyphs.values_mut() {
        // An accent that goes over the letter before it takes no room, and so no spacing.
        let advance = if glyph.advance > 0 { (glyph.advance + spacing).max(0) } else { 0 };
        *glyph = Glyph { advance, ..tighten(glyph, config.depth()) };
        total.add(glyph.width(), glyph.height(), &config.name.span)?;
    }
    face.kerning = if config.is_kerned() { settled_kerning(&face, config)? } else { Vec::new() };
    set_line(&mut face, config);

    let own = face.glyphs.get(&char::REPLACEMENT_CHARACTER).filter(|glyph| glyph.alpha.is_some());
    let replacement = own.cloned().unwrap_or_else(|| hollow_box(&face));
    Ok(Font { shortfall: wanted.shortfall(&face), face, replacement, ..without_glyphs(config) })
}

/// What stands for a font whose faults have been reported, so that its name is still known.
pub(crate) fn without_glyphs(config: &FontConfig) -> Font {
    Font {
        name: config.name.clone(),
        depth: config.depth(),
        face: Face::default(),
        replacement: Glyph::default(),
        shortfall: Shortfall::default(),
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
    }
}

/// A file's kerning is between its own glyphs, and its notices go with them.
fn merged(faces: Vec<Face>) -> Face {
    let (ascent, line_height) =
        faces.first().map_or((0, 0), |first| (first.ascent, first.line_height));
    let mut whole = Face { ascent, line_height, ..Face::default() };
    for face in faces.into_iter().filter(|face| !face.glyphs.is_empty()) {
        let is_own = |pair: &&KerningPair| {
            [pair.first, pair.second].iter().all(|it| face.glyphs.contains_key(it))
        };
        whole.kerning.extend(face.kerning.iter().filter(is_own));
        whole.glyphs.extend(face.glyphs);
        let lines =
            face.notices.iter().flat_map(|notice| notice.split(['\n', '\r'])).map(str::trim);
        whole.notices.extend(lines.filter(|line| !line.is_empty()).map(str::to_owned));
    }
    whole
}

fn settled_kerning(face: &Face, config: &FontConfig) -> Result<Vec<KerningPair>, Diagnostic> {
    let mut pairs = face.kerning.clone();
    pairs.sort_by_key(|pair| (pair.first, pair.second));
    pairs.dedup_by_key(|pair| (pair.first, pair.second));
    for pair in &mut pairs {
        pair.amount = pair.amount.max(-face.glyphs[&pair.first].advance);
    }
    pairs.retain(|pair| pair.amount != 0);

    let distinct =
        |side: fn(&KerningPair) -> char| pairs.iter().map(side).collect::<HashSet<char>>().len();
    let kerned = distinct(|pair| pair.first).max(distinct(|pair| pair.second));
    if pairs.len() > limits::KERNING_PAIRS || kerned > limits::KERNED {
        return Err(limits::too_much_kerning(&config.name.span));
    }
    Ok(pairs)
}

/// Another `line_height` adds or takes as much above the text as below it.
fn set_line(face: &mut Face, config: &FontConfig) {
    if face.line_height <= 0 {
        face.ascent = face.glyphs.values().map(|glyph| glyph.top).fold(1, i32::max);
        face.line_height = face.ascent - face.glyphs.values().map(Glyph::bottom).fold(0, i32::min);
    }
    if let Some(asked) = &config.line_height {
        face.ascent += (asked.0 - face.line_height) / 2;
        face.line_height = asked.0;
    }
    face.ascent = face.ascent.clamp(0, face.line_height);
}

/// As high as a capital.
fn hollow_box(face: &Face) -> Glyph {
    let capital = "HA0".chars().find_map(|character| face.glyphs.get(&character));
    let height =
        capital.map_or(face.ascent * 3 / 4, |glyph| glyph.top).clamp(3, limits::GLYPH_SIDE);
    let width = (height * 2 / 3).max(3);
    let stroke = 1 + height / 16;
    let is_rim = |at: i32, length: i32| at < stroke || at >= length - stroke;
    let alphas = (0..width * height).map(|index| {
        if is_rim(index % width, width) || is_rim(index / width, height) { u8::MAX } else { 0 }
    });
    let size = Size { width: width as usize, height: height as usize };
    // Text in a font of one width keeps its columns.
    let mut advances =
        face.glyphs.values().map(|glyph| glyph.advance).filter(|&advance| advance > 0);
    let usual =
        advances.next().filter(|&first| first > width && advances.all(|other| other == first));
    let advance = usual.unwrap_or(width + 2 * stroke);
    Glyph {
        advance,
        left: (advance - width) / 2,
        top: height,
        alpha: Some(Pixmap::new(size, alphas.collect())),
    }
}
