//! Decides whether an output stores a group as movies, and refuses what a movie cannot hold.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::PixelFormat;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::source::Span;
use gridsprite_model::sprite::Sprite;

use super::context::OutputContext;
use super::features::Feature;

/// Returns where `deltas = true` is written, if that holds for a group. The output's key overrides
/// the group's, but leaves maps and JPEG files as they are.
pub(super) fn asked_for<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
) -> Option<&'a Span> {
    let asked = context.config().deltas.as_ref().or(group.deltas.as_ref())?;
    (asked.value && group.maps.is_none() && !group.is_jpeg()).then_some(&asked.span)
}

/// Fails if a group is to be stored as movies, and cannot be.
pub(super) fn check(context: &OutputContext<'_>, plan: &GroupPlan<'_>) -> Result<(), Diagnostic> {
    let Some(asked) = asked_for(context, plan.group) else { return Ok(()) };
    let (key, group) = (asked.key("deltas"), plan.group);
    let refuse = |message: String| Diagnostic::error(Code::Value, asked, message);
    if !context.features.has(Feature::Deltas) {
        let error = refuse(format!("{} has no player, so it cannot take {key}", context.consumer));
        if asked.is_argument() || context.config().deltas.is_some() {
            return Err(error.help(format!("remove {key}")));
        }
        let error = error.also(&context.config().format.span, "the output");
        return Err(error.help("give this output `deltas = false`"));
    }
    if let PixelFormat::Color(display) = plan.encoding.pixel
        && ![Display::RGB565, Display::RGB888].contains(&display)
    {
        let message =
            format!("{} is baked as {}, which a player cannot draw", group.title(), display.name);
        let indices = if asked.is_argument() { "add `--no-bake`" } else { "set `bake = false`" };
        return Err(refuse(message).help(format!("{indices}, or remove {key}")));
    }
    let mut sets = context.project.board.iter().flat_map(|board| &board.sets);
    if sets.any(|set| set.group == group.index) {
        let message =
            format!("{} is a set of the board's pieces, which are drawn whole", group.title());
        return Err(refuse(message).help(format!("remove {key}")));
    }
    group.sprites.iter().try_for_each(|sprite| check_sprite(sprite, asked))
}

fn check_sprite(sprite: &Sprite, asked: &Span) -> Result<(), Diagnostic> {
    let without = format!("put it in a group without {}", asked.key("deltas"));
    let (fault, help) = if sprite.has_uneven_frames() {
        (
            "has frames of different sizes",
            format!("give them one size with {}", asked.key("resize")),
        )
    } else if sprite.frames.iter().any(|frame| frame.pivot != sprite.frames[0].pivot) {
        ("has a pivot that moves", format!("give it one with {}", asked.key("pivot")))
    } else if sprite.has_boxes() {
        ("has hit boxes", format!("leave them out with `boxes = {{}}`, or {without}"))
    } else if sprite.is_nine_slice() {
        ("is a nine-slice", without)
    } else {
        return Ok(());
    };
    let message = format!("`{}` {fault}, which a movie cannot hold", sprite.name);
    let error = Diagnostic::error(Code::Value, &sprite.name.span, message);
    Err(error.also(asked, "this makes it a movie").help(help))
}
