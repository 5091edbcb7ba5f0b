//! Encodes a group for a console, and keeps the result in the output's context.

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::encode::console::{ConsoleGroup, backgrounds, objects};
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::map::Maps;
use gridsprite_model::palette::{AnyColor, Layer};
use gridsprite_model::source::Spanned;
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
    for plane in maps.planes() {
        maps.parallax_offset(plane)?;
    }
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
    if let Softness::Kept(_) = group.softness {
        let message = format!(
            "{} has soft alpha, which {} cannot draw",
            group.title(),
            console_of(context).title
        );
        let help = format!("set {}", span.setting("alpha", "\"cut\""));
        return Err(Diagnostic::error(Code::Value, span, message).help(help));
    }
    if let Some(Spanned { span, .. }) = group.compress.as_ref().filter(|_| group.is_jpeg()) {
        let message = format!("{} has no decoder for JPEG", context.consumer);
        return Err(Diagnostic::error(Code::Value, span, message));
    }
    subpalettes::check_indexed(group, span)?;
    Ok(subpalettes::looks(context, group))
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
