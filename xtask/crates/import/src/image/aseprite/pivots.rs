//! Finds each frame's pivot in a file's slices.

use aseprite_loader::binary::chunks::slice::{SliceChunk, SliceFlags, SliceKey, parse_slice_chunk};
use gridsprite_model::sprite::Pivot;

use crate::image::aseprite::chunks::parsed;
use crate::image::fault::Fault;

/// They are those of the slice called `pivot`, or else of the first slice that has any.
pub(super) fn of(chunks: &[&[u8]], frames: usize) -> Result<Vec<Option<Pivot>>, Fault> {
    let mut slices: Vec<SliceChunk<'_>> = Vec::new();
    for chunk in chunks {
        let slice = parsed("a slice", parse_slice_chunk(chunk))?;
        if slice.flags.contains(SliceFlags::PIVOT) {
            slices.push(slice);
        }
    }
    let named = slices.iter().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
    let Some(slice) = named.or(slices.first()) else { return Ok(Vec::new()) };

    // A key holds from its own frame until the next key's.
    let mut keys: Vec<SliceKey> = slice.slice_keys.clone();
    keys.sort_by_key(|key| key.frame_number);
    let in_frame = |frame: usize| {
        let started = keys.partition_point(|key| key.frame_number as usize <= frame);
        pivot(keys[..started].last()?)
    };
    Ok((0..frames).map(in_frame).collect())
}

/// A key counts its pivot from its own corner. One with no area hides its slice.
fn pivot(key: &SliceKey) -> Option<Pivot> {
    let within = key.pivot.filter(|_| key.width > 0 && key.height > 0)?;
    let on_canvas = |corner: i32, offset: i32| i16::try_from(corner.checked_add(offset)?).ok();
    Some(Pivot { x: on_canvas(key.x, within.x)?, y: on_canvas(key.y, within.y)? })
}
