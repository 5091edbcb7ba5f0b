//! An output's encoded groups in, and what each takes out.

use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::size::{Bytes, GroupSize};

use super::context::OutputContext;
use super::target::Target;

/// Their blocks must have been numbered.
pub(super) fn of_groups<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &[EncodedGroup<'a>],
) -> Vec<GroupSize<'a>> {
    let mut tables = target.sprite_table_bytes(context, groups).into_iter();
    let mut sizes: Vec<GroupSize<'a>> = Vec::new();
    for encoded in groups {
        let sprites = encoded.by_sprite().zip(&mut tables).map(|(versions, table)| {
            let frames: Bytes = versions.iter().map(Bytes::of_frames).sum();
            (versions[0].sprite, frames + Bytes::of_tables(table))
        });
        let mut size = GroupSize {
            group: encoded.group,
            bits_per_pixel: encoded.encoding.bits(),
            sprites: sprites.collect(),
            skins: target.skin_bytes(context, encoded),
            maps: Vec::new(),
        };
        if let Some(maps) = &encoded.maps {
            let bytes = target.map_bytes(context, encoded, maps);
            size.skins.tables += bytes.shared;
            size.maps.extend(maps.source.maps.iter().map(|map| &map.outline.name).zip(bytes.each));
        }
        sizes.push(size);
    }
    sizes
}
