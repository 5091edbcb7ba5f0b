//! Resolves a `[[sprites]]` table and its files into a sprite group.
//!
//! Images are matched to a palette, which turns them into symbols like those of a character grid.
//! The symbols of all the files are then numbered together, to give the pixel values. A group that
//! keeps its art's own colours goes to [`super::own_colors`] instead.

use std::cell::OnceCell;
use std::sync::Arc;

use gridsprite_model::asset::{Ink, Softness, SpriteGroup};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::host::Host;
use gridsprite_model::legend::{Legend, Symbol, SymbolFrames};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Palette;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};

use super::approximate::Approximation;
use super::color_resolver::{ColorContext, ColorResolver};
use super::image::{self, AlphaChannels};
use super::matching::{Candidate, Matcher};
use super::sprite::PlanWithSources;
use super::theme_palettes::ThemePalettes;
use super::values::{self, Numbering, UsedSymbols};
use super::{alpha, jpeg, own_colors, sprite};
use crate::config::group::GroupConfig;
use crate::load::art::{ArtFile, Content};
use crate::prepare;

/// A file whose colours have been matched. It gets its pixel values once the whole group is
/// matched.
struct MatchedFile {
    name: Name,
    /// `None` if the file has an error, which was reported.
    content: Option<(FilePixels, PlanWithSources)>,
}

/// A file's art once all has been done to it that needs no other file.
enum ReadyArt {
    Grid(SymbolFrames),
    Image(prepare::PreparedImage),
}

/// A file's pictures before the group's symbols are numbered.
enum FilePixels {
    Grid(SymbolFrames),
    Matched(SymbolFrames, AlphaChannels),
    FullColor(Vec<Pixels>),
}

pub(super) fn resolve(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    context: ColorContext<'_>,
    default_palette: Option<&Arc<Palette>>,
    host: &Host,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let mut group = if own_colors::needs_own_color_table(config, &files) {
        own_colors::group(index, config, files, context, default_palette, host, diagnostics)
    } else {
        in_palette(index, config, files, context, default_palette, host, diagnostics)
    };
    diagnostics.ok(check_adjustment(config, &group));
    jpeg::apply(config, &mut group, host, diagnostics);
    group
}

/// Refuses `adjust = true` on a group that has no table of its own colours to adjust.
fn check_adjustment(config: &GroupConfig, group: &SpriteGroup) -> Result<(), Diagnostic> {
    let Some(span) = config.adjustment() else { return Ok(()) };
    let (reason, help) = if group.depth.is_full_color() {
        (
            "is in full colour, so it has no table of colours that a theme could change",
            "reduce it to a table, as with `colors = 256`",
        )
    } else if group.palette.is_some() {
        ("is fixed to one palette", "remove `palette`, and it follows the theme")
    } else if group.own_palette().is_none() {
        ("takes its colours from the theme, which has adjusted them already", "remove `adjust`")
    } else {
        return Ok(());
    };
    let message = format!("`adjust` cannot apply: group `{}` {reason}", group.name);
    Err(Diagnostic::error(Code::Value, span, message).help(help))
}

/// Resolves a group whose colours are slots or roles.
fn in_palette(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    context: ColorContext<'_>,
    default_palette: Option<&Arc<Palette>>,
    host: &Host,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let palette = config.palette.as_ref().and_then(|name| context.palettes.find(name, diagnostics));
    let has_images = files.iter().any(|file| matches!(file.content, Some((Content::Image(_), _))));
    let drawn_in = if config.palette.is_some() { palette.as_ref() } else { default_palette };
    let mut matcher = match drawn_in {
        Some(drawn_in) if has_images => matcher(config, context, drawn_in, diagnostics),
        _ => None,
    };
    let softness = alpha::softness(config, &files, diagnostics);
    let approximation: Option<Approximation> =
        (matcher.as_ref()).filter(|_| !config.is_full_color()).and_then(|matcher| {
            Approximation::new(matcher.colors(), config, softness, context.display)
        });
    let ready = host.map(files, ArtFile::image_pixels, |ArtFile { name, content }| {
        let mut found = Diagnostics::default();
        let content = content.and_then(|(content, plan)| match content {
            Content::Grid(drawing) => {
                Some((ReadyArt::Grid(drawing), PlanWithSources::of_grid(plan)))
            }
            Content::Image(sheets) => {
                let plan = PlanWithSources::of_image(plan, &sheets.rasters);
                let mut sheets = alpha::settle(&name, sheets, config, softness, &mut found)?;
                if let Some(approximation) = &approximation {
                    found.ok(approximation.apply(&name, &mut sheets, host))?;
                }
                Some((ReadyArt::Image(sheets), plan))
            }
        });
        (name, content, found)
    });
    // The files are matched in order, since a stray colour is reported only where it is first met.
    let mut matched_files: Vec<MatchedFile> = Vec::new();
    for (name, content, found) in ready {
        diagnostics.extend(found.iter().cloned());
        let content = content.and_then(|(art, plan)| match art {
            ReadyArt::Grid(drawing) => Some((FilePixels::Grid(drawing), plan)),
            ReadyArt::Image(sheets) => {
                let matcher = matcher.as_mut();
                Some((match_image(&name, sheets, config, softness, matcher, diagnostics)?, plan))
            }
        });
        matched_files.push(MatchedFile { name, content });
    }

    let used = used_symbols(&matched_files);
    let numbering = Numbering::new(config, &used, diagnostics);
    let mut sprites: Vec<Sprite> = Vec::new();
    for art in matched_files {
        let made = art.content.and_then(|(sheets, plan)| {
            let sheets = sheets.into_pixels(&numbering, softness);
            let sheets =
                diagnostics.ok(sheets.map_err(|_| limits::out_of_memory(&art.name.span)))?;
            diagnostics.ok(sprite::add(&mut sprites, &art.name, sheets, plan, config))
        });
        if made.is_none() {
            sprites.push(sprite::faulty(art.name));
        }
    }
    refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
    sprite::set_pivots(&mut sprites, config, diagnostics);

    diagnostics.extend(unused_transparency(config, &sprites, numbering.values.transparent));

    let depth = match &config.bpp {
        None if config.is_full_color() => Some(context.display.full_color()),
        _ => diagnostics.ok(numbering.depth(config)),
    };
    SpriteGroup {
        index,
        name: config.name.clone(),
        sprites,
        depth: depth.unwrap_or(ColorDepth::Indexed(Depth::Eight)),
        is_depth_written: config.bpp.is_some() || config.alpha_bpp.is_some(),
        softness,
        layer: config.layer(),
        is_adjusted: config.adjustment().is_some(),
        drawn: OnceCell::from(numbering.drawn(&used)),
        values: numbering.values,
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
        deltas: config.deltas.clone(),
        palette: palette.clone(),
        maps: None,
    }
}

/// Warns if `transparent = true` has no effect. It is the default, so whoever writes it expects
/// something to be transparent.
fn unused_transparency(
    config: &GroupConfig,
    sprites: &[Sprite],
    is_zero_clear: bool,
) -> Option<Diagnostic> {
    let flag = config.transparent.as_ref().filter(|flag| flag.value)?;
    let has_clear_pixel = |frame: &Frame| frame.pixels.has_clear(is_zero_clear);
    // A file with an error might have had transparent pixels.
    if sprites
        .iter()
        .any(|sprite| sprite.frames.is_empty() || sprite.frames.iter().any(has_clear_pixel))
    {
        return None;
    }
    let message = format!(
        "`transparent = true` does nothing: no pixel of group `{}` is transparent",
        config.name
    );
    let help = "`.`, a legend's first character or an image's alpha makes a pixel transparent; for a colour, set `key`";
    Some(Diagnostic::error(Code::Alpha, &flag.span, message).at_level(Level::Warning).help(help))
}

/// Makes the matcher for a group's images. It matches to the first skin's inks if the group has a
/// legend, and otherwise to the palette's slots.
fn matcher<'a>(
    config: &'a GroupConfig,
    context: ColorContext<'_>,
    palette: &'a Arc<Palette>,
    diagnostics: &mut Diagnostics,
) -> Option<Matcher<'a>> {
    let legend = config.legend();
    let (Legend::Custom(characters), Some((name, inks))) = (legend, config.skins().first()) else {
        return Some(Matcher::for_slots(palette, config));
    };
    let resolver = ColorResolver { context, palettes: &ThemePalettes::single(palette) };
    let inks = (0..).map(Symbol).zip(values::skin(name, inks, characters).inks);
    let candidates = diagnostics.all(inks.filter_map(|(symbol, ink)| {
        let Some(Ink::Named(color)) = ink else { return None };
        let color = resolver.resolve(&color, config.layer(), None);
        Some(color.map(|color| Candidate { symbol, color: color.typed() }))
    }))?;
    if candidates.is_empty() {
        let message = format!("skin `{name}` has no ink to match images to");
        diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message));
        return None;
    }
    Some(Matcher::new(palette, Some((name, legend)), candidates, config))
}

/// Matches an image's colours, unless its group is in full colour. Returns `None` after an error.
fn match_image(
    name: &Name,
    sheets: prepare::PreparedImage,
    config: &GroupConfig,
    softness: Softness,
    matcher: Option<&mut Matcher<'_>>,
    diagnostics: &mut Diagnostics,
) -> Option<FilePixels> {
    if config.is_full_color() {
        return diagnostics
            .ok(image::in_full_color(name, sheets.rasters))
            .map(FilePixels::FullColor);
    }
    let matcher = matcher?;
    let alpha = AlphaChannels::of(&sheets.rasters, softness);
    let alpha = diagnostics.ok(alpha.map_err(|_| limits::out_of_memory(&name.span)))?;
    Some(FilePixels::Matched(matcher.drawing(name, &sheets, diagnostics)?, alpha))
}

fn used_symbols(matched_files: &[MatchedFile]) -> UsedSymbols {
    let mut used = UsedSymbols::new();
    for art in matched_files {
        let Some((FilePixels::Grid(drawing) | FilePixels::Matched(drawing, _), _)) = &art.content
        else {
            continue;
        };
        for symbol in &drawing.symbols {
            used.entry(symbol.value).or_insert_with(|| symbol.span.clone());
        }
    }
    used
}

impl FilePixels {
    fn into_pixels(
        self,
        numbering: &Numbering,
        softness: Softness,
    ) -> Result<Vec<Pixels>, OutOfMemory> {
        let values =
            |drawing: SymbolFrames| drawing.into_values(|symbol| numbering.value_of(symbol));
        Ok(match self {
            Self::FullColor(pixels) => pixels,
            Self::Matched(drawing, alpha) => alpha.with_values(values(drawing)),
            Self::Grid(drawing) => {
                let frames = values(drawing);
                AlphaChannels::of_values(&frames, numbering.values.transparent, softness)?
                    .with_values(frames)
            }
        })
    }
}
