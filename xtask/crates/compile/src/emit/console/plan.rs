//! Encodes a group for a console, and keeps the result in the output's context.

use std::collections::BTreeSet;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::encode::console::{ConsoleGroup, backgrounds, objects};
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::map::{Maps, Plane};
use gridsprite_model::palette::{AnyColor, Layer};
use gridsprite_model::source::Spanned;
use gridsprite_model::sprite::Pixels;
use gridsprite_model::subpalette::looks::Looks;

use super::section::console_of;
use crate::config::output::is_on;
use crate::emit::context::OutputContext;
use crate::emit::subpalettes;

pub(super) fn sprites<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
) -> Result<GroupPlan<'a>, Diagnostic> {
    let config = context.config();
    let request = objects::Request {
        console: console_of(context),
        group,
        looks: &looks(context, group)?,
        size: config.object_size.as_ref(),
        shares: is_on(&config.share_frames),
        is_streamed: is_on(&config.streamed),
    };
    Ok(keep(context, group, ConsoleGroup::Objects(request.encode()?)))
}

pub(super) fn maps<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
) -> Result<GroupPlan<'a>, Diagnostic> {
    let backdrops = backdrops(context, maps)?;
    let request = backgrounds::Request {
        console: console_of(context),
        group,
        maps,
        looks: &looks(context, group)?,
        backdrop: backdrops.first().copied().filter(|first| backdrops.iter().all(|it| it == first)),
        is_streamed: is_on(&context.config().streamed),
    };
    Ok(keep(context, group, ConsoleGroup::Backgrounds(request.encode()?)))
}

/// Returns the colour that shows where no background draws under each of the output's themes, or
/// nothing if no key and no map says what it is.
pub(super) fn backdrops(context: &OutputContext<'_>, maps: &Maps) -> Result<Vec<Rgb>, Diagnostic> {
    let (project, display) = (context.project, context.project.display);
    let first = maps.maps.first().and_then(|map| map.info.background);
    let of_maps = first.filter(|_| maps.maps.iter().all(|map| map.info.background == first));
    let usual = of_maps.or(display.pigments().map(|_| display.blank()));
    let mut colors: Vec<Rgb> = Vec::new();
    for theme in &context.themes {
        colors.extend(match &context.config().backdrop {
            Some(Spanned { value: AnyColor::Named(name), span }) => {
                Some(project.color_in(theme, &span.with(name.clone()), Layer::Background)?.shown)
            }
            Some(Spanned { value: AnyColor::Literal(color), .. }) => Some(*color),
            None => usual,
        });
    }
    Ok(colors.into_iter().map(|color| display.nominal(color)).collect())
}

/// Refuses pixels that the hardware cannot draw, and otherwise says how their values look.
fn looks(context: &OutputContext<'_>, group: &SpriteGroup) -> Result<Looks, Diagnostic> {
    let span = &group.name.span;
    if shows_soft_alpha(group) {
        let title = console_of(context).title;
        let message = format!("{} has soft alpha, which {title} cannot draw", group.title());
        let mut help = format!("set {}", span.setting("alpha", "\"cut\""));
        if group.maps.is_some() && !span.is_argument() {
            help += "; or to blend a layer into those below it, set `reduce = true` and `flatten = true`, without `keep_tiles`";
        }
        return Err(Diagnostic::error(Code::Value, span, message).help(help));
    }
    if let Some(Spanned { span, .. }) = group.compress.as_ref().filter(|_| group.is_jpeg()) {
        let message = format!("{} has no decoder for JPEG", context.consumer);
        return Err(Diagnostic::error(Code::Value, span, message));
    }
    subpalettes::check_indexed(group, span)?;
    Ok(subpalettes::looks(context, group))
}

/// Returns true if the hardware would have to blend. A map's hidden layers may be soft, as they are
/// once they have been blended into one background.
fn shows_soft_alpha(group: &SpriteGroup) -> bool {
    let is_kept = matches!(group.softness, Softness::Kept(_));
    let Some(maps) = group.maps.as_ref().filter(|_| is_kept) else { return is_kept };
    let visible = maps.planes().filter(|plane| plane.is_visible).flat_map(Plane::placed);
    let mut tiles: BTreeSet<usize> = visible.map(|(_, cell)| cell.tile()).collect();
    if maps.tiling.keeps_unused || maps.tiling.keeps_order {
        tiles.extend(maps.own_tiles());
    }
    let mut steps = tiles.into_iter().flat_map(|tile| &maps.tiles[tile].frames);
    steps.any(|&(frame, _)| match &group.sprites[0].frames[frame].pixels {
        Pixels::SoftInks { alpha, .. } => {
            alpha.find(|alpha| alpha > 0 && alpha < u8::MAX).is_some()
        }
        _ => false,
    })
}

/// Returns a plan with no frames, since all that the group becomes is in `encoded`.
fn keep<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    encoded: ConsoleGroup,
) -> GroupPlan<'a> {
    context.console_groups[group.index].get_or_init(|| encoded);
    GroupPlan::uniform(group, Encoding::plain(group.depth), context.project.display, Vec::new())
}
