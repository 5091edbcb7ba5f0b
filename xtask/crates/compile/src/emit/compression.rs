//! An output's plain groups in, and the same groups compressed as they ask out.

use std::mem;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::share::number_blocks;
use gridsprite_model::encode::size::GroupSize;
use gridsprite_model::source::Spanned;

use super::job::Job;
use super::size;
use super::target::Target;

/// Their blocks are numbered too. A group with a fault, which is reported, stays plain.
pub(super) fn apply<'a>(
    job: &Job<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    diagnostics: &mut Diagnostics,
) {
    // The form that each group under `auto` does not have now, by the group's position.
    let mut spares: Vec<(usize, EncodedGroup<'a>)> = Vec::new();
    for (index, encoded) in groups.iter_mut().enumerate() {
        let Some(asked) = asked_for(job, encoded.group) else { continue };
        let Some(container) = target.container(job) else {
            diagnostics.push(no_decoder(job, asked));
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
        number_blocks(groups, target.sharing(job));
    } else {
        keep_smaller(job, target, groups, spares);
    }
}

/// The output's `compress`, or else the group's; unless that is `none`.
pub(super) fn asked_for<'a>(
    job: &Job<'a>,
    group: &'a SpriteGroup,
) -> Option<&'a Spanned<Compress>> {
    let asked = job.config().compress.as_ref().or(group.compress.as_ref());
    asked.filter(|asked| asked.value != Compress::None)
}

fn no_decoder(job: &Job<'_>, asked: &Spanned<Compress>) -> Diagnostic {
    let format = &job.config().format;
    let key = asked.span.key("compress");
    let message = format!("{} has no decoder, so it cannot take {key}", job.reader());
    let error = Diagnostic::error(Code::Value, &asked.span, message);
    if job.config().is_standalone || job.config().compress.is_some() {
        return error.help(format!("remove {key}"));
    }
    error.also(&format.span, "the output").help("give this output `compress = \"none\"`")
}

/// `auto` has made each frame smaller. But compressed frames can need larger tables, and be shared
/// less, so a group goes back to plain if that is smaller in all.
fn keep_smaller<'a>(
    job: &Job<'a>,
    target: &dyn Target,
    groups: &mut [EncodedGroup<'a>],
    mut spares: Vec<(usize, EncodedGroup<'a>)>,
) {
    let measure = |groups: &mut [EncodedGroup<'a>]| -> Vec<usize> {
        number_blocks(groups, target.sharing(job));
        let sizes: Vec<GroupSize<'a>> = size::of_groups(job, target, groups);
        sizes.iter().map(|size| size.bytes().total()).collect()
    };
    let compressed = measure(groups);
    swap(groups, &mut spares);
    let plain = measure(groups);

    spares.retain(|&(index, _)| compressed[index] < plain[index]);
    swap(groups, &mut spares);
    if measure(groups).iter().sum::<usize>() > plain.iter().sum() {
        swap(groups, &mut spares);
        number_blocks(groups, target.sharing(job));
    }
}

fn swap<'a>(groups: &mut [EncodedGroup<'a>], spares: &mut [(usize, EncodedGroup<'a>)]) {
    for (index, spare) in spares {
        mem::swap(&mut groups[*index], spare);
    }
}
