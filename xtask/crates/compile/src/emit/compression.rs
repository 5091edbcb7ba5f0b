//! Compresses an output's groups as they ask, and keeps `auto` and `smallest` from making any group
//! larger.

use std::mem;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::share::number_blocks;
use gridsprite_model::encode::size::GroupSize;
use gridsprite_model::source::Spanned;

use super::context::OutputContext;
use super::features::Feature;
use super::target::{Target, group_sizes};

/// Compresses the groups that ask for it, and numbers the blocks of all. A group that cannot be
/// compressed is reported, and stays plain.
pub(super) fn apply<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    diagnostics: &mut Diagnostics,
) {
    // For each group that may stay plain: its index, and the form that is not in `groups` at the moment.
    let mut alternatives: Vec<(usize, EncodedGroup<'a>)> = Vec::new();
    for (index, encoded) in groups.iter_mut().enumerate() {
        let Some(asked) = asked_for(context, encoded.group) else { continue };
        if encoded.has_movies() {
            continue;
        }
        if asked.value == Compress::Jpeg && !context.project.display.can_blend() {
            diagnostics.push(too_few_colors_for_jpeg(context, asked));
            continue;
        }
        let container = match asked.value {
            // A JPEG file is whole in itself.
            Compress::Jpeg => holds_jpeg(context).then_some(Container::Separate),
            _ => target.container(context),
        };
        let Some(container) = container else {
            // A map's cells need no decoder, and have been packed already. Its tiles stay plain.
            let packs_cells = target.features().has(Feature::CellCompression);
            let is_met = (packs_cells && encoded.maps.is_some())
                || (target.compresses_itself() && asked.value != Compress::Jpeg);
            if !is_met {
                let has_maps = context.project.groups.iter().any(|group| group.maps.is_some());
                diagnostics.push(no_decoder(context, asked, packs_cells && has_maps));
            }
            continue;
        };
        encoded.compress = asked.value;
        let Some(compressed) = diagnostics.ok(encoded.compressed(container, &context.project.host))
        else {
            continue;
        };
        let plain = mem::replace(encoded, compressed);
        if asked.value.chooses() {
            alternatives.push((index, plain));
        }
    }
    if alternatives.is_empty() {
        number_blocks(groups, target.sharing(context));
    } else {
        keep_smaller(context, target, groups, alternatives);
    }
}

/// Returns the output's `compress` if it has one, and otherwise the group's. `none` gives `None`.
///
/// A JPEG has lost its detail already, and is smaller than any other method would make it. So if
/// the output can hold one, only `none` overrides it.
pub(super) fn asked_for<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
) -> Option<&'a Spanned<Compress>> {
    let keeps_jpeg = group.is_jpeg() && holds_jpeg(context);
    let overrides = |asked: &&Spanned<Compress>| !keeps_jpeg || asked.value == Compress::None;
    let asked = context.config().compress.as_ref().filter(overrides).or(group.compress.as_ref());
    asked.filter(|asked| asked.value != Compress::None)
}

/// A project with no output is only measured, so there a JPEG counts as its file.
fn holds_jpeg(context: &OutputContext<'_>) -> bool {
    context.features.has(Feature::Jpeg) || context.project.outputs.is_empty()
}

fn too_few_colors_for_jpeg(context: &OutputContext<'_>, asked: &Spanned<Compress>) -> Diagnostic {
    let display = context.project.display.name;
    let message = format!("a JPEG decodes to full colour, which {display} cannot show");
    let (dither, smallest) =
        (asked.span.key("dither"), asked.span.setting("compress", "\"smallest\""));
    Diagnostic::error(Code::Value, &asked.span, message)
        .help(format!("use {dither} with {smallest}"))
}

fn no_decoder(
    context: &OutputContext<'_>,
    asked: &Spanned<Compress>,
    packs_cells: bool,
) -> Diagnostic {
    let format = &context.config().format;
    let key = asked.span.key("compress");
    let message = match asked.value {
        Compress::Jpeg => format!("{} has no decoder for JPEG", context.consumer),
        _ => format!("{} has no decoder, so it cannot take {key}", context.consumer),
    };
    let error = Diagnostic::error(Code::Value, &asked.span, message);
    if context.output.format.keys.contains(&"decoder") {
        let decoder = asked.span.setting("decoder", true);
        let whose = if asked.span.is_argument() { "add" } else { "give the output" };
        return error.help(format!("{whose} {decoder}, which brings one, or else remove {key}"));
    }
    if asked.span.is_argument() {
        return error.help(format!("remove {key}"));
    }
    if context.config().compress.is_some() {
        let for_cells =
            if packs_cells { ", or move it to `[[maps]]`, where it packs the cells" } else { "" };
        return error.help(format!("remove {key}{for_cells}"));
    }
    error.also(&format.span, "the output").help("give this output `compress = \"none\"`")
}

/// Puts each group under `auto` or `smallest` back to plain, unless it is smaller when compressed.
///
/// Neither ever makes a frame larger. But compressed frames can need larger tables, and be shared
/// less, so only the whole group's size can decide.
fn keep_smaller<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    mut alternatives: Vec<(usize, EncodedGroup<'a>)>,
) {
    let measure = |groups: &mut [EncodedGroup<'a>]| -> Vec<usize> {
        number_blocks(groups, target.sharing(context));
        let sizes: Vec<GroupSize<'a>> = group_sizes(context, target, groups);
        sizes.iter().map(|size| size.bytes().total()).collect()
    };
    let compressed = measure(groups);
    swap(groups, &mut alternatives);
    let plain = measure(groups);

    alternatives.retain(|&(index, _)| compressed[index] < plain[index]);
    swap(groups, &mut alternatives);
    // Groups share frames with each other, so a mixture can be larger than all plain.
    if measure(groups).iter().sum::<usize>() > plain.iter().sum() {
        swap(groups, &mut alternatives);
        number_blocks(groups, target.sharing(context));
    }
}

/// Exchanges groups with their alternative forms.
fn swap<'a>(groups: &mut [EncodedGroup<'a>], alternatives: &mut [(usize, EncodedGroup<'a>)]) {
    for (index, alternative) in alternatives {
        mem::swap(&mut groups[*index], alternative);
    }
}
