//! A tag's range, direction and repeat count in, the frames that it plays out.

use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag as StoredTag};

use crate::import::image::decoded::Tag;
use crate::import::image::fault::Fault;
use crate::limits::try_with_capacity;
use crate::source::composed;

/// How many frames it plays.
pub(super) fn length(tag: &StoredTag<'_>) -> u64 {
    let span = tag.frames.len() as u64;
    let passes = u64::from(tag.animation_repeat);
    if !turns_round(tag) {
        return span * passes.max(1);
    }
    match passes {
        // With no count it loops, so it stops just short of where it began.
        0 => 2 * (span - 1),
        // The frame on which it turns shows only once.
        _ => 1 + passes * (span - 1),
    }
}

/// Its length must have been checked against the limits.
pub(super) fn play(tag: &StoredTag<'_>, frames_in_file: usize) -> Result<Tag, Fault> {
    let name = composed(tag.name.to_owned());
    let first = usize::from(*tag.frames.start());
    let last = usize::from(*tag.frames.end());
    if last >= frames_in_file {
        return Err(Fault::Damaged(format!("tag {name:?} names frames that it does not have")));
    }

    // Aseprite plays a direction that it does not know forwards.
    let mut cycle: Vec<usize> = (first..=last).collect();
    if matches!(
        tag.animation_direction,
        AnimationDirection::Reverse | AnimationDirection::PingPongReverse
    ) {
        cycle.reverse();
    }
    if turns_round(tag) {
        let way_back: Vec<usize> = cycle[1..cycle.len() - 1].iter().rev().copied().collect();
        cycle.extend(way_back);
    }
    let length = length(tag) as usize;
    let mut frames: Vec<usize> = try_with_capacity(length)?;
    frames.extend(cycle.iter().cycle().take(length));
    Ok(Tag { name, frames })
}

fn turns_round(tag: &StoredTag<'_>) -> bool {
    let is_ping_pong = matches!(
        tag.animation_direction,
        AnimationDirection::PingPong | AnimationDirection::PingPongReverse
    );
    is_ping_pong && tag.frames.len() > 1
}
