//! Chooses the encodings in which the engine can draw a group.
//!
//! The engine never draws value 0, and has a different layout for each depth.

use std::rc::Rc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use gridsprite_model::encode::encoding::{BitOrder, Encoding, Scan};
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::map::{Maps, Plane, TileMap};
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::sprite::Sprite;
use gridsprite_runtime::cell::Cell;

use crate::config::output::OutputConfig;
use crate::emit::context::OutputContext;
use gridsprite_model::encode::unflip::unflip;

/// The slots in one of the engine's palettes.
pub(super) const SLOTS: usize = 16;

/// The most cells that a map can have along each side.
const MOST_CELLS: usize = u8::MAX as usize;
const LONGEST_SIDE: usize = u8::MAX as usize;
const WIDEST_AT_ONE_BIT: usize = 16;

/// Plans a group's sprites at each scale. A sprite that is too large is reported, and left out.
pub(super) fn plan<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    diagnostics: &mut Diagnostics,
) -> Result<GroupPlan<'a>, Diagnostic> {
    Ok(versions(
        context,
        group,
        &group.sprites,
        &EngineOptions::for_group(context, group)?,
        diagnostics,
    ))
}

/// Plans the tiles of a group of maps. They are never scaled, and each flip is a picture of its
/// own.
pub(super) fn plan_maps<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
    diagnostics: &mut Diagnostics,
) -> Result<GroupPlan<'a>, Diagnostic> {
    let mut options = EngineOptions::for_group(context, group)?;
    options.scales.value = vec![1];
    maps.maps.iter().try_for_each(check_map_size)?;
    let unflipped = match maps.unflipped.get() {
        Some(made) => made,
        None => {
            let made = unflip(maps, &group.sprites[0])?;
            maps.unflipped.get_or_init(|| made)
        }
    };
    Ok(versions(context, group, std::slice::from_ref(&unflipped.sprite), &options, diagnostics))
}

fn versions<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    sprites: &'a [Sprite],
    options: &EngineOptions,
    diagnostics: &mut Diagnostics,
) -> GroupPlan<'a> {
    let renumbering = renumbering(group, *options.depth);
    let mut versions = Vec::new();
    for sprite in sprites {
        for &scale in &*options.scales {
            let sizes = sprite.frames.iter().map(|frame| frame.size().scaled(scale));
            let checked = sizes.clone().map(|size| options.check_size(sprite, size, scale));
            if diagnostics.all(checked).is_none() {
                continue;
            }
            let depth = options.readable_depth(sprite, sizes, diagnostics);
            let plain = Recipe::new(encoding(depth), context.project.display);
            let recipe = Recipe { scale, renumbering: renumbering.clone(), ..plain };
            versions.push((sprite, Rc::new(recipe)));
        }
    }
    GroupPlan {
        group,
        encoding: encoding(*options.depth),
        versions,
        packs_cells: true,
        packed: None,
    }
}

fn refuse_soft_alpha(place: &Span, group: &SpriteGroup) -> Result<(), Diagnostic> {
    if group.softness == Softness::Cut {
        return Ok(());
    }
    let message = format!("{} has soft alpha, which PixelRoot32 cannot draw", group.title());
    let help = format!("set {}{}", place.setting("alpha", "\"cut\""), or_leave_out(place));
    Err(Diagnostic::error(Code::Value, place, message).help(help))
}

/// Returns a function from a group's own pixel values to those that the engine is given.
pub(super) fn engine_values(encoded: &EncodedGroup<'_>) -> impl Fn(usize) -> usize {
    let table = encoded.encoding.depth().and_then(|depth| renumbering(encoded.group, depth));
    move |value| table.as_ref().map_or(value, |table| table[value].into())
}

/// Returns one more than the highest value that the engine is given.
pub(super) fn value_count(encoded: &EncodedGroup<'_>) -> usize {
    encoded.group.drawn().last().copied().map_or(0, engine_values(encoded)) + 1
}

/// Builds a table that renumbers a group's drawn values from 1. Returns `None` if the engine can
/// draw them as they are.
fn renumbering(group: &SpriteGroup, depth: Depth) -> Option<Box<[u8; 256]>> {
    if group.drawn().iter().all(|value| (1..depth.values()).contains(value)) {
        return None;
    }
    let mut table = Box::new([0; 256]);
    for (&value, rank) in group.drawn().iter().zip(1..) {
        table[value] = rank;
    }
    Some(table)
}

fn encoding(depth: Depth) -> Encoding {
    let scan = if depth == Depth::One { Scan::Words } else { Scan::Rows(BitOrder::Lsb) };
    Encoding { scan, ..Encoding::plain(ColorDepth::Indexed(depth)) }
}

/// An output's `bpp` and `scales`. One that was left out has the span of `format`, for errors to
/// point to.
struct EngineOptions {
    depth: Spanned<Depth>,
    /// The scales in ascending order, each once.
    scales: Spanned<Vec<usize>>,
}

impl EngineOptions {
    /// Reads the options, and refuses a group whose colours the engine cannot draw.
    fn for_group(context: &OutputContext<'_>, group: &SpriteGroup) -> Result<Self, Diagnostic> {
        let options = Self::read(context.config())?;
        refuse_soft_alpha(&context.config().format.span, group)?;
        options.check_inks(group)?;
        Ok(options)
    }

    fn read(config: &OutputConfig) -> Result<Self, Diagnostic> {
        let depth = match &config.bpp {
            None => config.format.span.with(Depth::Four),
            Some(bpp) => match bpp.value {
                ColorDepth::Indexed(depth) if depth <= Depth::Four => bpp.span.with(depth),
                other => {
                    let key = bpp.span.key("bpp");
                    let message = format!(
                        "expected a {key} that PixelRoot32 draws: 1, 2 or 4, found `{other}`"
                    );
                    return Err(Diagnostic::error(Code::Value, &bpp.span, message));
                }
            },
        };
        let mut scales: Spanned<Vec<usize>> = match &config.scales {
            Some(given) => given.span.with(given.iter().map(|scale| scale.0.into()).collect()),
            None => config.format.span.with(vec![1]),
        };
        scales.value.sort_unstable();
        scales.value.dedup();
        Ok(Self { depth, scales })
    }

    fn bpp(&self, bits: u8) -> String {
        self.depth.span.setting("bpp", bits)
    }

    fn check_inks(&self, group: &SpriteGroup) -> Result<(), Diagnostic> {
        let inks = group.drawn().len();
        let most = self.depth.values() - 1;
        let is_full_color = group.depth.is_full_color();
        if inks <= most && !is_full_color {
            return Ok(());
        }
        let has = if is_full_color {
            "is in full colour".to_owned()
        } else {
            format!("has {}", count(inks, "ink"))
        };
        let message = format!(
            "{} {has}, and PixelRoot32 draws {} at {}, as value 0 is transparent",
            group.title(),
            count(most, "ink"),
            self.bpp(self.depth.bits())
        );
        let place = &self.depth.span;
        let help = match Depth::least_for(inks + 1) {
            Some(least) if least <= Depth::Four && !is_full_color => {
                format!("set {}", self.bpp(least.bits()))
            }
            _ => format!(
                "draw it in 15 colours, or set {}{}; {} is at most 4",
                place.setting("colors", 15),
                or_leave_out(place),
                place.key("bpp")
            ),
        };
        Err(Diagnostic::error(Code::Value, place, message).help(help))
    }

    fn check_size(&self, sprite: &Sprite, size: Size, scale: usize) -> Result<(), Diagnostic> {
        let at_scale = if scale == 1 { String::new() } else { format!(" at scale {scale}") };
        let refuse = |span: &Span, limit: &str, help: String| {
            let message = format!("`{}` is {size}{at_scale}, and {limit}", sprite.name);
            Err(Diagnostic::error(Code::Limit, span, message).help(help))
        };
        if size.longer_side() > LONGEST_SIDE {
            let limit = "a PixelRoot32 sprite is at most 255 x 255";
            let place = &self.scales.span;
            return if scale == 1 {
                let help = format!("cut it up with {}{}", place.key("cell"), or_leave_out(place));
                refuse(&sprite.name.span, limit, help)
            } else {
                refuse(place, limit, format!("take that scale out of {}", place.key("scales")))
            };
        }
        if *self.depth == Depth::One && size.width > WIDEST_AT_ONE_BIT {
            let limit = format!("at {} a PixelRoot32 sprite is at most 16 wide", self.bpp(1));
            let help = format!("set {} or {}", self.bpp(2), self.bpp(4));
            return refuse(&self.depth.span, &limit, help);
        }
        Ok(())
    }

    /// Returns the depth that was asked for, or 4 bits if the engine would misread the sprite at 2.
    ///
    /// The engine derives the stride from the width, and then reads each row as 16-bit words.
    /// Padding the width would shift a flipped sprite, whereas more bits change nothing on screen.
    fn readable_depth(
        &self,
        sprite: &Sprite,
        mut sizes: impl Iterator<Item = Size>,
        diagnostics: &mut Diagnostics,
    ) -> Depth {
        let is_misread = |size: &Size| {
            *self.depth == Depth::Two && !encoding(Depth::Two).stride(size.width).is_multiple_of(2)
        };
        let Some(Size { width, .. }) = sizes.find(is_misread) else { return *self.depth };
        let message = format!(
            "`{}` is {width} wide, which PixelRoot32 would misread at 2 bits, so it has 4",
            sprite.name
        );
        diagnostics.push(
            Diagnostic::error(Code::Value, &self.depth.span, message)
                .at_level(Level::Note)
                .help(format!("{} serves widths of 5 to 8, 13 to 16, and so on", self.bpp(2))),
        );
        Depth::Four
    }
}

/// Returns the end of a help that suggests `groups`, or nothing for `convert`, which has no groups.
fn or_leave_out(place: &Span) -> &'static str {
    if place.is_argument() { "" } else { ", or leave the group out with `groups`" }
}

fn check_map_size(map: &TileMap<Cell>) -> Result<(), Diagnostic> {
    let is_too_large =
        |plane: &&Plane<Cell>| plane.tiles().is_some() && plane.size().longer_side() > MOST_CELLS;
    let Some(plane) = map.planes.iter().find(is_too_large) else { return Ok(()) };
    let message = format!(
        "layer `{}` of `{}` is {} cells, and a PixelRoot32 map is at most {MOST_CELLS} each way",
        plane.layer,
        map.info.name,
        plane.size()
    );
    Err(Diagnostic::error(Code::Limit, &plane.layer.span, message)
        .help("split the map, or leave the group out with `groups`"))
}
