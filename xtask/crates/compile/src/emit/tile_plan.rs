//! Plans the tiles of a group of maps: in sub-palettes if the output can draw from them, and
//! otherwise plainly, with a note that says so.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::map::Maps;
use gridsprite_model::source::Span;

use super::context::OutputContext;
use super::features::Feature;
use super::{options, subpalettes};
use crate::resolve::output::baked_for;

/// Plans tiles in the layout that the Rust runtime reads.
pub(super) fn for_rust<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
) -> Result<GroupPlan<'a>, Diagnostic> {
    let Some(packed) = subpalettes::packed(context, group, maps)? else {
        return Ok(context.plan(group, Encoding::plain_for(group, group.depth)));
    };
    let encoding = Encoding::plain_for(group, ColorDepth::Indexed(packed.depth));
    Ok(GroupPlan::in_subpalettes(group, packed, encoding, context.project.display))
}

/// Plans tiles for a format whose options decide the whole layout, as in `c` and `bin`.
pub(super) fn by_options<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
    diagnostics: &mut Diagnostics,
) -> Result<GroupPlan<'a>, Diagnostic> {
    let (config, display) = (context.config(), context.project.display);
    let obstacle = asked_for(maps).and_then(|(_, depth)| obstacle(context, group, depth));
    if obstacle.is_none()
        && let Some(packed) = subpalettes::packed(context, group, maps)?
    {
        let depth = ColorDepth::Indexed(packed.depth);
        let encoding = options::encoding_at(depth, config, group, display)?;
        return Ok(GroupPlan::in_subpalettes(group, packed, encoding, display));
    }
    let plan = context.plan(group, options::encoding(config, group, display)?);
    diagnostics.extend(obstacle.and_then(|cause| note(context, &plan, maps, &cause)));
    Ok(plan)
}

/// Returns a note if the planned group asks for sub-palettes, and the output has none.
pub(super) fn note_unsupported(
    context: &OutputContext<'_>,
    plan: &GroupPlan<'_>,
    maps: &Maps,
) -> Option<Diagnostic> {
    if context.features.has(Feature::Subpalettes) {
        return None;
    }
    note(context, plan, maps, &format!("{} cannot draw from sub-palettes", context.consumer))
}

/// Returns the key that asks for sub-palettes, and their depth.
fn asked_for(maps: &Maps) -> Option<(&Span, Depth)> {
    let tiling = &maps.tiling;
    Some((&tiling.subpalettes.as_ref()?.span, tiling.depth.as_ref()?.value))
}

/// Says which of an output's options rules out sub-palettes of this depth, if one does.
fn obstacle(context: &OutputContext<'_>, group: &SpriteGroup, depth: Depth) -> Option<String> {
    let config = context.config();
    if baked_for(config, group, context.project.display).is_some() {
        return Some("the output bakes colours into its pixels".to_owned());
    }
    let bpp = config.bpp.as_ref().filter(|bpp| bpp.value != ColorDepth::Indexed(depth))?;
    Some(format!("the output has its own {}", bpp.span.key("bpp")))
}

fn note(
    context: &OutputContext<'_>,
    plan: &GroupPlan<'_>,
    maps: &Maps,
    cause: &str,
) -> Option<Diagnostic> {
    let (key, _) = asked_for(maps)?;
    let message = format!(
        "{cause}, so the tiles of {} are stored plainly, at {} bpp",
        plan.group.title(),
        plan.encoding.bits()
    );
    let note = Diagnostic::error(Code::Palettes, key, message).at_level(Level::Note);
    Some(note.also(&context.config().format.span, "the output"))
}
