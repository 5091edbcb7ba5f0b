//! Resolves a group that takes its colours from its art instead of a palette. That is a group that
//! is reduced with `colors`, is recoloured by skins or stores coverage, and any image given to
//! `convert`.
//!
//! All the group's images are pooled, so that they share one colour table.

mod displayed;
mod reduce;
mod table;

use std::cell::OnceCell;
use std::sync::Arc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::host::Host;
use gridsprite_model::legend::Symbol;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{AnyColor, Palette, Slot};
use gridsprite_model::raster::Raster;
use gridsprite_model::sprite::{Pixels, Sprite};
use gridsprite_model::transform::index::{IndexOutcome, Indexed, index};

use self::table::ColorTable;
pub(super) use self::table::placeholder_palette;
use super::alpha;
use super::approximate::Approximation;
use super::color_resolver::ColorContext;
use super::image::{self, AlphaChannels};
use super::matching::Matcher;
use super::sprite::{self, PlanWithSources};
use crate::config::group::GroupConfig;
use crate::load::art::{ArtFile, Content, is_coverage};
use crate::prepare::PreparedImage;

/// Returns true if this module, and not [`super::group`], must resolve the group.
pub(super) fn needs_own_color_table(config: &GroupConfig, files: &[ArtFile]) -> bool {
    let keeps_colors = config.has_own_colors || config.keeps_colors;
    let is_asked = keeps_colors || config.colors().is_some() || config.recolors_images();
    is_asked || is_coverage(config, files)
}

/// A file whose rasters have been added to the group's pool.
struct PooledFile {
    name: Name,
    /// The file's number of rasters and its plan, or `None` if it has an error, which was reported.
    content: Option<(usize, PlanWithSources)>,
}

/// Who asks for the group, which decides how its colours relate to the project's themes.
#[derive(Clone, Copy)]
enum Caller<'a> {
    /// The group is in a manifest. Its colours exist beside the project's themes.
    Manifest,
    /// The group is the one image given to `convert`. Its colours become the only theme.
    Convert {
        /// The palette to match the image to, if the user gave one.
        palette: Option<&'a Palette>,
        /// True if slots must not be renumbered to make room for transparency.
        must_keep_slots: bool,
    },
}

impl<'a> Caller<'a> {
    fn of(config: &GroupConfig, default_palette: Option<&'a Arc<Palette>>) -> Self {
        if !config.has_own_colors {
            return Self::Manifest;
        }
        let palette = default_palette.map(Arc::as_ref);
        Self::Convert { palette, must_keep_slots: config.must_keep_slots }
    }
}

/// Builds a group's colour table and pixel values from its art.
struct ColorBuilder<'a> {
    config: &'a GroupConfig,
    softness: Softness,
    display: Display,
    /// The group's first file, which messages about all its art point at.
    art: &'a Name,
    caller: Caller<'a>,
    host: &'a Host,
}

pub(super) fn group(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    context: ColorContext<'_>,
    default_palette: Option<&Arc<Palette>>,
    host: &Host,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let art: Name = files.first().map_or(&config.name, |file| &file.name).clone();
    let softness = match is_coverage(config, &files) {
        true => Softness::Coverage(config.coverage_depth(&context.display)),
        false => alpha::softness(config, &files, diagnostics),
    };
    let caller = Caller::of(config, default_palette);
    let builder =
        ColorBuilder { config, softness, display: context.display, art: &art, caller, host };

    let (members, sheets) = builder.gather(files, diagnostics);
    let (pixels, mut table) = builder.choose(sheets, diagnostics).unwrap_or_default();
    let mut sprites = sprites(members, pixels, config, diagnostics);
    refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
    sprite::set_pivots(&mut sprites, config, diagnostics);

    let all_have_frames = sprites.iter().all(|sprite| !sprite.frames.is_empty());
    let depth =
        if all_have_frames { diagnostics.ok(builder.depth(&sprites, &table)) } else { None };
    let depth = depth.unwrap_or(ColorDepth::least_for(table.colors.len()));
    table.colors.truncate(1 << depth.bits());

    let (values, palette) = match caller {
        Caller::Convert { .. } => {
            let (values, palette) = table.as_theme(&art);
            (values, Some(palette))
        }
        Caller::Manifest => {
            let fixed =
                config.palette.as_ref().and_then(|name| context.palettes.find(name, diagnostics));
            let drawn_in = fixed.as_ref().or(default_palette).map(Arc::as_ref);
            (table.group_values(config, &art, drawn_in, all_have_frames, diagnostics), fixed)
        }
    };
    SpriteGroup {
        index,
        name: config.name.clone(),
        sprites,
        depth,
        is_depth_written: config.bpp.is_some() || config.alpha_bpp.is_some(),
        softness,
        values,
        palette,
        layer: config.layer(),
        is_adjusted: config.adjustment().is_some(),
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
        deltas: config.deltas.clone(),
        maps: None,
        drawn: match softness {
            Softness::Coverage(_) => OnceCell::from(vec![0]),
            Softness::Cut | Softness::Kept(_) => OnceCell::new(),
        },
    }
}

/// Splits the pooled pixels back into each file's sprites. `pixels` is empty if choosing colours
/// failed.
fn sprites(
    members: Vec<PooledFile>,
    pixels: Vec<Pixels>,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Vec<Sprite> {
    let colors_were_chosen = !pixels.is_empty();
    let mut pixels = pixels.into_iter();
    let mut sprites: Vec<Sprite> = Vec::new();
    for PooledFile { name, content } in members {
        let made = content.filter(|_| colors_were_chosen).and_then(|(count, plan)| {
            let sheets = pixels.by_ref().take(count).collect();
            diagnostics.ok(sprite::add(&mut sprites, &name, sheets, plan, config))
        });
        if made.is_none() {
            sprites.push(sprite::faulty(name));
        }
    }
    sprites
}

impl ColorBuilder<'_> {
    /// Pools the rasters of all the files, since they share one colour table.
    fn gather(
        &self,
        files: Vec<ArtFile>,
        diagnostics: &mut Diagnostics,
    ) -> (Vec<PooledFile>, PreparedImage) {
        let mut all = PreparedImage::default();
        let mut members: Vec<PooledFile> = Vec::new();
        for ArtFile { name, content } in files {
            let content = content.and_then(|(content, plan)| {
                let Content::Image(sheets) = content else { return None };
                let plan = PlanWithSources::of_image(plan, &sheets.rasters);
                let sheets = alpha::settle(&name, sheets, self.config, self.softness, diagnostics)?;
                let count = sheets.rasters.len();
                all.rasters.extend(sheets.rasters);
                all.origins.extend(sheets.origins);
                Some((count, plan))
            });
            members.push(PooledFile { name, content });
        }
        (members, all)
    }

    /// Chooses the colour table, and converts the pooled rasters to pixels. Returns `None` after an
    /// error.
    fn choose(
        &self,
        mut sheets: PreparedImage,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Vec<Pixels>, ColorTable)> {
        let Self { config, softness, art, .. } = *self;
        let out_of_memory = |_: OutOfMemory| limits::out_of_memory(&art.span);
        if sheets.rasters.is_empty() {
            return None;
        }
        let alpha =
            diagnostics.ok(AlphaChannels::of(&sheets.rasters, softness).map_err(out_of_memory))?;
        if let Softness::Coverage(_) = softness {
            let table = ColorTable { colors: vec![self.tint(&sheets.rasters)], transparent: false };
            return Some((alpha.into_coverage(), table));
        }

        let is_matched = matches!(self.caller, Caller::Convert { palette: Some(_), .. });
        if config.keeps_colors
            && config.colors().is_none()
            && !config.recolors_images()
            && !is_matched
        {
            displayed::spread_shades(&mut sheets.rasters, &self.display);
            if !config.is_full_color() {
                displayed::round_if_too_many(&mut sheets.rasters, &self.display);
            }
        }
        let outcome = match (config.colors(), self.caller) {
            (Some(colors), _) => diagnostics.ok(reduce::reduce(
                sheets.rasters,
                colors,
                config,
                softness,
                &self.display,
                self.host,
            ))?,
            _ if config.is_full_color() => IndexOutcome::TooColorful(sheets.rasters),
            (None, Caller::Convert { palette: Some(palette), must_keep_slots }) => {
                IndexOutcome::Indexed(self.matched(
                    sheets,
                    palette,
                    must_keep_slots,
                    diagnostics,
                )?)
            }
            (None, _) => diagnostics.ok(index(sheets.rasters).map_err(out_of_memory))?,
        };
        match outcome {
            IndexOutcome::Indexed(Indexed { colors, transparent, frames }) => {
                Some((alpha.with_values(frames), ColorTable { colors, transparent }))
            }
            IndexOutcome::TooColorful(_) if config.recolors_images() => {
                let message = format!("group `{}` has too many colours to have skins", config.name);
                let error = Diagnostic::error(Code::Color, &config.name.span, message);
                diagnostics.push(error.help("set `colors` to a number"));
                None
            }
            IndexOutcome::TooColorful(frames) => {
                Some((diagnostics.ok(image::in_full_color(art, frames))?, ColorTable::default()))
            }
        }
    }

    /// Returns the colour of coverage: a literal `tint`, or else that of the art's most opaque
    /// pixel.
    fn tint(&self, rasters: &[Raster]) -> Rgb {
        if let Some(AnyColor::Literal(color)) = self.config.tint.as_deref() {
            return *color;
        }
        let most_opaque = rasters[0].colors().min_by_key(|[.., alpha]| u8::MAX - alpha);
        most_opaque.map(Rgb::without_alpha).unwrap_or_default()
    }

    /// Matches `convert`'s image to a palette, so that a pixel's value is its slot. If transparency
    /// and slot 0 would both need value 0, every slot moves up by one, in the colour table too.
    fn matched(
        &self,
        mut sheets: PreparedImage,
        palette: &Palette,
        must_keep_slots: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Indexed> {
        let name = self.art;
        let mut matcher = Matcher::for_slots(palette, self.config);
        let approximation =
            Approximation::new(matcher.colors(), self.config, self.softness, self.display);
        if let Some(approximation) = approximation {
            diagnostics.ok(approximation.apply(name, &mut sheets, self.host))?;
        }
        let drawing = matcher.drawing(name, &sheets, diagnostics)?;
        let uses = |symbol: Symbol| drawing.symbols.iter().any(|used| used.value == symbol);
        let transparent = uses(Symbol::CLEAR);
        let is_shifted = transparent && uses(Symbol::of_slot(Slot(0)));

        let mut colors: Vec<Rgb> = palette.colors().collect();
        if is_shifted {
            if must_keep_slots || uses(Symbol::of_slot(Slot(u8::MAX))) {
                diagnostics.push(no_value_for_transparency(name, self.config));
                return None;
            }
            colors.insert(0, Rgb::default());
            colors.truncate(limits::SLOTS);
        }
        let shift = if is_shifted { 1 } else { 0 };
        let value_of = |symbol: Symbol| symbol.slot().map_or(0, |slot| slot.0 + shift);
        Some(Indexed { colors, transparent, frames: drawing.into_values(value_of) })
    }

    /// Chooses the group's depth. The default holds the whole colour table, so that images which
    /// share a palette get the same depth. A `bpp` from the user need only hold the values that are
    /// drawn.
    fn depth(&self, sprites: &[Sprite], table: &ColorTable) -> Result<ColorDepth, Diagnostic> {
        let whole = match (self.softness, table.colors.len()) {
            (Softness::Coverage(depth), _) => return Ok(ColorDepth::Indexed(depth)),
            (_, 0) => self.display.full_color(),
            (_, values) => ColorDepth::least_for(values),
        };
        let Some(bpp) = &self.config.bpp else { return Ok(whole) };
        if bpp.value >= whole || bpp.is_full_color() {
            return Ok(bpp.value);
        }
        let values = sprites.iter().flat_map(Sprite::values);
        let (needs, least) = match values.map(|values| usize::from(values.highest())).max() {
            Some(highest) => (
                format!("needs {} colours, for indices up to {highest}", highest + 1),
                ColorDepth::least_for(highest + 1),
            ),
            None => ("has more than 256 colours".to_owned(), ColorDepth::Direct),
        };
        if bpp.value >= least {
            return Ok(bpp.value);
        }
        let subject = match self.caller {
            Caller::Convert { .. } => self.art,
            Caller::Manifest => &self.config.name,
        };
        let holds: usize = 1 << bpp.bits();
        let message =
            format!("`{subject}` {needs}, and {} holds {holds}", bpp.span.setting("bpp", bpp));
        let fewer = bpp.span.setting("colors", holds - usize::from(table.transparent));
        let help = format!("use {}, or {fewer}", bpp.span.setting("bpp", least));
        Err(Diagnostic::error(Code::Value, &subject.span, message).help(help))
    }
}

fn no_value_for_transparency(name: &Name, config: &GroupConfig) -> Diagnostic {
    let message = format!("`{name}` has both slot 0 and transparency, and only one can be value 0");
    let help = format!(
        "put a colour that the art does not use in slot 0, or flatten the art with {}",
        config.name.span.key("matte")
    );
    Diagnostic::error(Code::Color, &name.span, message).help(help)
}
