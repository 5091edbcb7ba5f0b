//! One image in, and a group that carries its own palette out. This is what `convert` asks for.

use std::cell::OnceCell;
use std::sync::Arc;

use super::image;
use super::matching::Matcher;
use super::sprite;
use super::values::DEFAULT_SKIN;
use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits;
use crate::load::art::{ArtFile, Content};
use crate::model::asset::{Origin, Skin, SpriteGroup, Values};
use crate::model::color::Rgb;
use crate::model::depth::ColorDepth;
use crate::model::legend::{Legend, Symbol};
use crate::model::palette::{ColorName, Palette, Slot, SlotEntry};
use crate::model::sprite::{Pixels, Sprite};
use crate::name::{Name, refuse_duplicates};
use crate::prepare::Sheets;
use crate::source::Span;
use crate::transform::index::{Indexed, Outcome, index};

const PALETTE_NAME: &str = "Default";

/// What an image's values stand for.
#[derive(Default)]
struct Table {
    /// Empty in full colour.
    colors: Vec<Rgb>,
    transparent: bool,
}

/// With `palette`, the image's colours are matched to that one's. If the image has a fault, the
/// group has no sprite.
pub(super) fn group(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    palette: Option<&Arc<Palette>>,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let image: Name = files.first().map_or(&config.name, |file| &file.name).clone();
    let made =
        files.into_iter().next().and_then(|file| sprites(file, config, palette, diagnostics));
    let (mut sprites, mut table) = made.unwrap_or_default();
    refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
    sprite::set_pivots(&mut sprites, config, diagnostics);
    let depth =
        sprites.first().and_then(|_| diagnostics.ok(depth(&image, &sprites, &table, config)));
    let depth = depth.unwrap_or_else(|| table.depth());
    table.colors.truncate(1 << depth.bits());

    SpriteGroup {
        index,
        name: config.name.clone(),
        sprites,
        depth,
        values: table.values(&image),
        palette: Some(Arc::new(table.palette(&image.span))),
        max_bytes: None,
        compress: config.compress.clone(),
        drawn: OnceCell::new(),
    }
}

fn sprites(
    ArtFile { name, content }: ArtFile,
    config: &GroupConfig,
    palette: Option<&Arc<Palette>>,
    diagnostics: &mut Diagnostics,
) -> Option<(Vec<Sprite>, Table)> {
    let (Content::Image(sheets), plan) = content? else { return None };
    let sheets = image::cut_alpha(&name, sheets, config, diagnostics)?;
    let outcome = match palette {
        _ if config.is_full_color() => Outcome::TooColorful(sheets.rasters),
        Some(palette) => Outcome::Indexed(matched(&name, &sheets, palette, config, diagnostics)?),
        None => diagnostics.ok(index(sheets.rasters).map_err(|_| limits::no_room(&name.span)))?,
    };
    let (sheets, table) = match outcome {
        Outcome::Indexed(Indexed { colors, transparent, frames }) => {
            (frames.into_iter().map(Pixels::Inks).collect(), Table { colors, transparent })
        }
        Outcome::TooColorful(frames) => {
            (diagnostics.ok(image::in_full_color(&name, frames))?, Table::default())
        }
    };
    let sprites = sprite::sprites(&name, sheets, plan, config);
    Some((diagnostics.ok(sprites)?, table))
}

/// A pixel's value is its slot, unless transparency and slot 0 would both need value 0.
fn matched(
    name: &Name,
    sheets: &Sheets,
    palette: &Palette,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Indexed> {
    let drawing =
        Matcher::for_slots(palette, config.matching()).drawing(name, sheets, diagnostics)?;
    let uses = |symbol: Symbol| drawing.symbols.iter().any(|used| used.value == symbol);
    let transparent = uses(Symbol::CLEAR);
    let is_shifted = transparent && uses(Symbol::of_slot(Slot(0)));

    let mut colors: Vec<Rgb> = palette.colors().collect();
    if is_shifted {
        let message =
            format!("`{name}` has both slot 0 and transparency, so each value is its slot plus 1");
        let error = Diagnostic::error(Code::Color, &name.span, message);
        if uses(Symbol::of_slot(Slot(u8::MAX))) {
            diagnostics.push(error.help("a byte holds values up to 255"));
            return None;
        }
        diagnostics.push(error.at_level(Level::Warning));
        colors.insert(0, Rgb::default());
        colors.truncate(limits::SLOTS);
    }
    let value_of = |symbol: Symbol| symbol.slot().map_or(0, |slot| slot.0 + u8::from(is_shifted));
    Some(Indexed { colors, transparent, frames: drawing.into_values(value_of) })
}

/// By default the whole palette fits, so that images which share one come out alike. A depth that
/// was asked for need only hold the values that are drawn.
fn depth(
    image: &Name,
    sprites: &[Sprite],
    table: &Table,
    config: &GroupConfig,
) -> Result<ColorDepth, Diagnostic> {
    let Some(bpp) = &config.bpp else { return Ok(table.depth()) };
    if bpp.value >= table.depth() {
        return Ok(bpp.value);
    }
    let (needs, least) = match sprites
        .iter()
        .flat_map(Sprite::values)
        .map(|values| usize::from(values.highest()))
        .max()
    {
        Some(highest) => (
            format!("needs {} colours, for indices up to {highest}", highest + 1),
            ColorDepth::least_for(highest + 1),
        ),
        None => ("has more than 256 colours".to_owned(), ColorDepth::Direct),
    };
    if bpp.value >= least {
        return Ok(bpp.value);
    }
    let asked = bpp.span.setting("bpp", bpp);
    let message = format!("`{}` {needs}, and {asked} holds {}", image, 1 << bpp.bits());
    let help = format!("use `--bpp {least}`, or a smaller `--palette` with `--match nearest`");
    Err(Diagnostic::error(Code::Value, &image.span, message).help(help))
}

impl Table {
    fn depth(&self) -> ColorDepth {
        match self.colors.len() {
            0 => ColorDepth::Direct,
            values => ColorDepth::least_for(values),
        }
    }

    /// Each value takes the slot with its number, and has that slot's digit as its character.
    fn values(&self, image: &Name) -> Values {
        let file = &image.span;
        let mut characters: Vec<char> = Vec::with_capacity(self.colors.len());
        let mut inks = Vec::with_capacity(self.colors.len());
        for slot in (0..=u8::MAX).map(Slot).take(self.colors.len()) {
            let is_clear = self.transparent && slot.0 == 0;
            let symbol = if is_clear { Symbol::CLEAR } else { Symbol::of_slot(slot) };
            characters.push(Legend::Hex.character(symbol));
            inks.push((!is_clear).then(|| file.item(slot.index()).with(ColorName::Slot(slot))));
        }
        let skins = vec![Skin { name: file.with(DEFAULT_SKIN.to_owned()), inks }];
        Values {
            characters,
            transparent: self.transparent,
            skins,
            origin: Origin::Image(image.clone()),
        }
    }

    /// A palette cannot be empty, so that of an image in full colour has one black slot.
    fn palette(&self, file: &Span) -> Palette {
        let black = self.colors.is_empty().then(Rgb::default);
        let slots = SlotEntry::unnamed_in(file, self.colors.iter().copied().chain(black));
        Palette::new(file.with(PALETTE_NAME.to_owned()), slots)
    }
}
