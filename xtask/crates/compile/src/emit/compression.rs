//! An output's plain groups in, and the same groups compressed as they ask out.

use std::mem;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::share::number_blocks;
use gridsprite_model::encode::size::GroupSize;
use gridsprite_model::source::Spanned;

use super::context::OutputContext;
use super::size;
use super::target::Target;

/// Their blocks are numbered too. A group with a fault, which is reported, stays plain.
pub(super) fn apply<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    diagnostics: &mut Diagnostics,
) {
    // The form that each group under `auto` does not have now, by the group's position.
    let mut spares: Vec<(usize, EncodedGroup<'a>)> = Vec::new();
    for (index, encoded) in groups.iter_mut().enumerate() {
        let Some(asked) = asked_for(context, encoded.group) else { continue };
        let Some(container) = target.container(context) else {
            diagnostics.push(no_decoder(context, asked));
            continue;
        };
        encoded.compress = asked.value;
        let Some(compressed) = diagnostics.ok(encoded.compressed(container)) else { continue };
        let plain = mem::replace(encoded, compressed);
        if asked.value == Compress::Auto {
            spares.push((index, plain));
        }
    }
    if spares.is_empty() {
        number_blocks(groups, target.sharing(context));
    } else {
        keep_smaller(context, target, groups, spares);
    }
}

/// The output's `compress`, or else the group's; unless that is `none`.
pub(super) fn asked_for<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
) -> Option<&'a Spanned<Compress>> {
    let asked = context.config().compress.as_ref().or(group.compress.as_ref());
    asked.filter(|asked| asked.value != Compress::None)
}

fn no_decoder(context: &OutputContext<'_>, asked: &Spanned<Compress>) -> Diagnostic {
    let format = &context.config().format;
    let key = asked.span.key("compress");
    let message = format!("{} has no decoder, so it cannot take {key}", context.consumer);
    let error = Diagnostic::error(Code::Value, &asked.span, message);
    if context.config().is_standalone || context.config().compress.is_some() {
        return error.help(format!("remove {key}"));
    }
    error.also(&format.span, "the output").help("give this output `compress = \"none\"`")
}

/// `auto` has made each frame smaller. But compressed frames can need larger tables, and be shared
/// less, so a group goes back to plain if that is smaller in all.
fn keep_smaller<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    mut spares: Vec<(usize, EncodedGroup<'a>)>,
) {
    let measure = |groups: &mut [EncodedGroup<'a>]| -> Vec<usize> {
        number_blocks(groups, target.sharing(context));
        let sizes: Vec<GroupSize<'a>> = size::of_groups(context, target, groups);
        sizes.iter().map(|size| size.bytes().total()).collect()
    };
    let compressed = measure(groups);
    swap(groups, &mut spares);
    let plain = measure(groups);

    spares.retain(|&(index, _)| compressed[index] < plain[index]);
    swap(groups, &mut spares);
    if measure(groups).iter().sum::<usize>() > plain.iter().sum() {
        swap(groups, &mut spares);
        number_blocks(groups, target.sharing(context));
    }
}

fn swap<'a>(groups: &mut [EncodedGroup<'a>], spares: &mut [(usize, EncodedGroup<'a>)]) {
    for (index, spare) in spares {
        mem::swap(&mut groups[*index], spare);
    }
}
