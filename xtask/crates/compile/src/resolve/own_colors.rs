//! Images in, and a group that carries its own colours out: one that is reduced, recoloured or
//! coverage, or whatever `convert` is given.

mod reduce;
mod table;

use std::cell::OnceCell;
use std::sync::Arc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::legend::Symbol;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::raster::Raster;
use gridsprite_model::sprite::{Pixels, Sprite};
use gridsprite_model::transform::index::{Indexed, Outcome, index};
use gridsprite_model::value::color::AnyColor;

use self::table::Table;
pub(super) use self::table::stand_in_palette;
use super::alpha;
use super::image::{self, AlphaPlanes};
use super::matching::Matcher;
use super::painter::Scheme;
use super::sprite::{self, FilePlan};
use crate::config::group::GroupConfig;
use crate::load::art::{ArtFile, Content, is_coverage};
use crate::prepare::Sheets;

/// Whether a group is one of these.
pub(super) fn is_for(config: &GroupConfig, files: &[ArtFile]) -> bool {
    let is_asked = config.has_own_colors || config.colors().is_some() || config.recolors_images();
    is_asked || is_coverage(config, files)
}

/// A file whose sheets have joined its group's.
struct Member {
    name: Name,
    /// How many sheets it has, and its plan; or `None` if it has a fault, which was reported.
    content: Option<(usize, FilePlan)>,
}

/// All that decides a group's colours, besides its art.
struct Chooser<'a> {
    config: &'a GroupConfig,
    softness: Softness,
    display: Display,
    /// What messages about all its art name: its first file.
    art: &'a Name,
    /// What `convert` is to match its image to.
    palette: Option<&'a Palette>,
}

pub(super) fn group(
    index: usize,
    config: &GroupConfig,
    files: Vec<ArtFile>,
    scheme: Scheme<'_>,
    default_palette: Option<&Arc<Palette>>,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let art: Name = files.first().map_or(&config.name, |file| &file.name).clone();
    let softness = match is_coverage(config, &files) {
        true => Softness::Coverage(config.coverage_depth(&scheme.display)),
        false => alpha::softness(config, &files, diagnostics),
    };
    let palette = default_palette.filter(|_| config.has_own_colors).map(Arc::as_ref);
    let chooser = Chooser { config, softness, display: scheme.display, art: &art, palette };

    let (members, sheets) = chooser.gather(files, diagnostics);
    let (pixels, mut table) = chooser.choose(sheets, diagnostics).unwrap_or_default();
    let mut sprites = sprites(members, pixels, config, diagnostics);
    refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
    sprite::set_pivots(&mut sprites, config, diagnostics);

    let is_whole = sprites.iter().all(|sprite| !sprite.frames.is_empty());
    let depth = is_whole.then(|| diagnostics.ok(chooser.depth(&sprites, &table))).flatten();
    let depth = depth.unwrap_or(ColorDepth::least_for(table.colors.len()));
    table.colors.truncate(1 << depth.bits());

    let (values, palette) = if config.has_own_colors {
        let (values, palette) = table.as_theme(&art);
        (values, Some(palette))
    } else {
        let fixed =
            config.palette.as_ref().and_then(|name| scheme.palettes.find(name, diagnostics));
        let drawn_in = fixed.as_ref().or(default_palette).map(Arc::as_ref);
        (table.beside_themes(config, &art, drawn_in, is_whole, diagnostics), fixed)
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
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
        maps: None,
        drawn: match softness {
            Softness::Coverage(_) => OnceCell::from(vec![0]),
            Softness::Cut | Softness::Kept(_) => OnceCell::new(),
        },
    }
}

/// `pixels` has every member's sheets in turn, or none if they have a fault between them.
fn sprites(
    members: Vec<Member>,
    pixels: Vec<Pixels>,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Vec<Sprite> {
    let is_sound = !pixels.is_empty();
    let mut pixels = pixels.into_iter();
    let mut sprites: Vec<Sprite> = Vec::new();
    for Member { name, content } in members {
        let made = content.filter(|_| is_sound).and_then(|(count, plan)| {
            let sheets = pixels.by_ref().take(count).collect();
            diagnostics.ok(sprite::sprites(&name, sheets, plan, config))
        });
        sprites.extend(made.unwrap_or_else(|| vec![sprite::faulty(name)]));
    }
    sprites
}

impl Chooser<'_> {
    /// Puts all the files' sheets together, since they share one palette.
    fn gather(&self, files: Vec<ArtFile>, diagnostics: &mut Diagnostics) -> (Vec<Member>, Sheets) {
        let mut all = Sheets::default();
        let mut members: Vec<Member> = Vec::new();
        for ArtFile { name, content } in files {
            let content = content.and_then(|(content, plan)| {
                let Content::Image(sheets) = content else { return None };
                let plan = FilePlan::of_image(plan, &sheets.rasters);
                let sheets = alpha::settle(&name, sheets, self.config, self.softness, diagnostics)?;
                let count = sheets.rasters.len();
                all.rasters.extend(sheets.rasters);
                all.origins.extend(sheets.origins);
                Some((count, plan))
            });
            members.push(Member { name, content });
        }
        (members, all)
    }

    fn choose(
        &self,
        sheets: Sheets,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Vec<Pixels>, Table)> {
        let Self { config, softness, art, .. } = *self;
        let no_room = |_: OutOfMemory| limits::no_room(&art.span);
        if sheets.rasters.is_empty() {
            return None;
        }
        let alpha = diagnostics.ok(AlphaPlanes::of(&sheets.rasters, softness).map_err(no_room))?;
        if let Softness::Coverage(_) = softness {
            let table = Table { colors: vec![self.tint(&sheets.rasters)], transparent: false };
            return Some((alpha.into_coverage(), table));
        }

        let outcome = match (config.colors(), self.palette) {
            (Some(colors), _) => diagnostics.ok(reduce::reduce(
                sheets.rasters,
                colors,
                config,
                softness,
                &self.display,
            ))?,
            _ if config.is_full_color() => Outcome::TooColorful(sheets.rasters),
            (None, Some(palette)) => {
                Outcome::Indexed(self.matched(sheets, palette, diagnostics)?)
            }
            (None, None) => diagnostics.ok(index(sheets.rasters).map_err(no_room))?,
        };
        match outcome {
            Outcome::Indexed(Indexed { colors, transparent, frames }) => {
                Some((alpha.with_values(frames), Table { colors, transparent }))
            }
            Outcome::TooColorful(_) if config.recolors_images() => {
                let message = format!("group `{}` has too many colours to have skins", config.name);
                let error = Diagnostic::error(Code::Color, &config.name.span, message);
                diagnostics.push(error.help("set `colors` to a number"));
                None
            }
            Outcome::TooColorful(frames) => {
                Some((diagnostics.ok(image::in_full_color(art, frames))?, Table::default()))
            }
        }
    }

    /// The colour that was asked for, or else that of the art where it is most opaque.
    fn tint(&self, rasters: &[Raster]) -> Rgb {
        if let Some(AnyColor::Literal(color)) = self.config.tint.as_deref() {
            return *color;
        }
        let most_opaque = rasters[0].colors().min_by_key(|[.., alpha]| u8::MAX - alpha);
        most_opaque.map(Rgb::without_alpha).unwrap_or_default()
    }

    /// A pixel's value is its slot. If transparency and slot 0 would both need value 0, every slot
    /// moves up by one, in the output's table of colours too.
    fn matched(
        &self,
        mut sheets: Sheets,
        palette: &Palette,
        diagnostics: &mut Diagnostics,
    ) -> Option<Indexed> {
        let name = self.art;
        let mut matcher = Matcher::for_slots(palette, self.config);
        let dithered = matcher.dither(&mut sheets, self.config.dither(), &self.display);
        diagnostics.ok(dithered.map_err(|_| limits::no_room(&name.span)))?;
        let drawing = matcher.drawing(name, &sheets, diagnostics)?;
        let uses = |symbol: Symbol| drawing.symbols.iter().any(|used| used.value == symbol);
        let transparent = uses(Symbol::CLEAR);
        let is_shifted = transparent && uses(Symbol::of_slot(Slot(0)));

        let mut colors: Vec<Rgb> = palette.colors().collect();
        if is_shifted {
            if self.config.must_keep_slots || uses(Symbol::of_slot(Slot(u8::MAX))) {
                diagnostics.push(no_value_for_transparency(name, self.config));
                return None;
            }
            colors.insert(0, Rgb::default());
            colors.truncate(limits::SLOTS);
        }
        let value_of =
            |symbol: Symbol| symbol.slot().map_or(0, |slot| slot.0 + u8::from(is_shifted));
        Some(Indexed { colors, transparent, frames: drawing.into_values(value_of) })
    }

    /// By default the whole palette fits, so that images which share one come out alike. A depth
    /// that was asked for need only hold the values that are drawn.
    fn depth(&self, sprites: &[Sprite], table: &Table) -> Result<ColorDepth, Diagnostic> {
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
        let subject = if self.config.has_own_colors { self.art } else { &self.config.name };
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
