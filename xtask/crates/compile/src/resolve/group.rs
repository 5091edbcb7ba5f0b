//! A `[[sprites]]` table and its files in, and a group out. Its colours follow the theme, unless
//! it is one of those that [`super::own_colors`] makes.

use std::cell::OnceCell;
use std::sync::Arc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::display::Display;
use gridsprite_model::legend::{Drawing, Legend, Symbol};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Palette;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};

use super::image::{self, AlphaPlanes};
use super::matching::{Candidate, Matcher};
use super::painter::{Painter, Scheme};
use super::sprite::FilePlan;
use super::theme_palettes::ThemePalettes;
use super::values::{self, Numbering, Used};
use super::{alpha, own_colors, sprite};
use crate::config::group::GroupConfig;
use crate::load::art::{ArtFile, Content};
use crate::prepare;

/// A file whose colours have been chosen. Its values wait for the rest of its group.
struct Art {
    name: Name,
    /// `None` if the file has a fault, which was reported.
    content: Option<(Sheets, FilePlan)>,
}

enum Sheets {
    Grid(Drawing),
    Matched(Drawing, AlphaPlanes),
    FullColor(Vec<Pixels>),
}

pub(super) fn resolve(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    scheme: Scheme<'_>,
    default_palette: Option<&Arc<Palette>>,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let resolve = if own_colors::is_for(config, &files) { own_colors::group } else { in_palette };
    resolve(index, config, files, scheme, default_palette, diagnostics)
}

fn in_palette(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    scheme: Scheme<'_>,
    default_palette: Option<&Arc<Palette>>,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let palette = config.palette.as_ref().and_then(|name| scheme.palettes.find(name, diagnostics));
    let has_images = files.iter().any(|file| matches!(file.content, Some((Content::Image(_), _))));
    let drawn_in = if config.palette.is_some() { palette.as_ref() } else { default_palette };
    let mut matcher = match drawn_in {
        Some(drawn_in) if has_images => matcher(config, scheme, drawn_in, diagnostics),
        _ => None,
    };
    let softness = alpha::softness(config, &files, diagnostics);
    let mut all_art: Vec<Art> = Vec::new();
    for ArtFile { name, content } in files {
        let content = content.and_then(|(content, plan)| match content {
            Content::Grid(drawing) => Some((Sheets::Grid(drawing), FilePlan::of_grid(plan))),
            Content::Image(sheets) => {
                let plan = FilePlan::of_image(plan, &sheets.rasters);
                let sheets = alpha::settle(&name, sheets, config, softness, diagnostics)?;
                let choice = Choice { config, softness, display: &scheme.display };
                Some((choice.apply(&name, sheets, matcher.as_mut(), diagnostics)?, plan))
            }
        });
        all_art.push(Art { name, content });
    }

    let used = used_symbols(&all_art);
    let numbering = Numbering::new(config, &used, diagnostics);
    let mut sprites: Vec<Sprite> = Vec::new();
    for art in all_art {
        let made = art.content.and_then(|(sheets, plan)| {
            let sheets = sheets.into_pixels(&numbering, softness);
            let sheets = diagnostics.ok(sheets.map_err(|_| limits::no_room(&art.name.span)))?;
            diagnostics.ok(sprite::sprites(&art.name, sheets, plan, config))
        });
        sprites.extend(made.unwrap_or_else(|| vec![sprite::faulty(art.name)]));
    }
    refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
    sprite::set_pivots(&mut sprites, config, diagnostics);

    diagnostics.extend(idle_transparency(config, &sprites, numbering.values.transparent));

    let depth = match &config.bpp {
        None if config.is_full_color() => Some(scheme.display.full_color()),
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
        drawn: OnceCell::from(numbering.drawn(&used)),
        values: numbering.values,
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
        palette: palette.clone(),
        maps: None,
    }
}

/// `transparent = true` is the default, so whoever writes it expects something of it.
fn idle_transparency(
    config: &GroupConfig,
    sprites: &[Sprite],
    is_zero_clear: bool,
) -> Option<Diagnostic> {
    let flag = config.transparent.as_ref().filter(|flag| flag.value)?;
    let has_clear_pixel = |frame: &Frame| frame.pixels.has_clear(is_zero_clear);
    // There is no telling what a faulty file holds.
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

/// Images are drawn in the palette's slots or, where there is a legend, in the first skin.
fn matcher<'a>(
    config: &'a GroupConfig,
    scheme: Scheme<'_>,
    palette: &'a Arc<Palette>,
    diagnostics: &mut Diagnostics,
) -> Option<Matcher<'a>> {
    let legend = config.legend();
    let (Legend::Custom(characters), Some((name, inks))) = (legend, config.skins().first()) else {
        return Some(Matcher::for_slots(palette, config));
    };
    let painter = Painter { scheme, palettes: &ThemePalettes::single(palette) };
    let inks = (0..).map(Symbol).zip(values::skin(name, inks, characters).inks);
    let candidates = diagnostics.all(inks.filter_map(|(symbol, ink)| {
        let paint = painter.ink(&ink?, config.layer(), None);
        Some(paint.map(|paint| Candidate { symbol, color: paint.typed() }))
    }))?;
    if candidates.is_empty() {
        let message = format!("skin `{name}` has no ink to match images to");
        diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message));
        return None;
    }
    Some(Matcher::new(palette, Some((name, legend)), candidates, config))
}

/// How an image's colours are chosen.
struct Choice<'a> {
    config: &'a GroupConfig,
    softness: Softness,
    display: &'a Display,
}

impl Choice<'_> {
    fn apply(
        &self,
        name: &Name,
        mut sheets: prepare::Sheets,
        matcher: Option<&mut Matcher<'_>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Sheets> {
        if self.config.is_full_color() {
            return diagnostics
                .ok(image::in_full_color(name, sheets.rasters))
                .map(Sheets::FullColor);
        }
        let matcher = matcher?;
        let dithered = matcher.dither(&mut sheets, self.config.dither(), self.display);
        let alpha = dithered.and_then(|()| AlphaPlanes::of(&sheets.rasters, self.softness));
        let alpha = diagnostics.ok(alpha.map_err(|_| limits::no_room(&name.span)))?;
        Some(Sheets::Matched(matcher.drawing(name, &sheets, diagnostics)?, alpha))
    }
}

fn used_symbols(all_art: &[Art]) -> Used {
    let mut used = Used::new();
    for art in all_art {
        let Some((Sheets::Grid(drawing) | Sheets::Matched(drawing, _), _)) = &art.content else {
            continue;
        };
        for symbol in &drawing.symbols {
            used.entry(symbol.value).or_insert_with(|| symbol.span.clone());
        }
    }
    used
}

impl Sheets {
    fn into_pixels(
        self,
        numbering: &Numbering,
        softness: Softness,
    ) -> Result<Vec<Pixels>, OutOfMemory> {
        let values = |drawing: Drawing| drawing.into_values(|symbol| numbering.value_of(symbol));
        Ok(match self {
            Self::FullColor(pixels) => pixels,
            Self::Matched(drawing, alpha) => alpha.with_values(values(drawing)),
            Self::Grid(drawing) => {
                let frames = values(drawing);
                AlphaPlanes::of_values(&frames, numbering.values.transparent, softness)?
                    .with_values(frames)
            }
        })
    }
}
