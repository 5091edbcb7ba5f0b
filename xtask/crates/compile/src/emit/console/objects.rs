//! Writes a group of sprites as a console's objects.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::console::Console;
use gridsprite_model::encode::console::bytes::members;
use gridsprite_model::encode::console::objects::{EncodedFrame, EncodedObjects, Object};
use gridsprite_model::sprite::{Frame, Sprite};

use super::colors::{self, hex};
use super::integer::Integer;
use super::section::SectionWriter;
use crate::config::output::is_on;
use crate::emit::c::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::listing::inline;
use crate::emit::scope::Stem;

/// Returns the name of the C type of an object.
pub(super) fn type_name(context: &OutputContext<'_>) -> String {
    format!("gridsprite_{}_object", context.output.format.name)
}

/// Returns the name of the macro for the `dy` that follows a frame's last object.
pub(super) fn end_name(context: &OutputContext<'_>) -> String {
    format!("GRIDSPRITE_{}_END", context.output.format.name.to_uppercase())
}

pub(super) fn write<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    group: &'a SpriteGroup,
    encoded: &EncodedObjects,
) {
    writer.describe("Sprites", &encoded.tiles, encoded.palettes.len());
    writer.tiles(None, &encoded.tiles);
    colors::palettes(writer, group, &encoded.palettes, &[]);
    if let Some(size) = encoded.size {
        let stem = writer.stem.word("object");
        writer.constant(&stem, "width", size.width);
        writer.constant(&stem, "height", size.height);
    }
    let tile_numbers = Integer::holding([encoded.tiles.count() as i64].into_iter());
    let tile_bytes = encoded.tiles.bytes.len() / encoded.tiles.count();
    for (sprite, frames) in group.sprites.iter().zip(&encoded.sprites) {
        // A tile counts for the first sprite that has it.
        let pixels = tile_bytes * frames.iter().map(|frame| frame.tiles.len()).sum::<usize>();
        writer.section.bytes.pixels -= pixels;
        writer.part(|writer| {
            writer.section.bytes.pixels = pixels;
            let stem = writer.context.sprite_stem(group, sprite);
            write_frames(writer, &stem, frames, tile_numbers);
            write_facts(writer, &stem, group, sprite);
        });
    }
}

fn write_frames<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    frames: &[EncodedFrame],
    tile_numbers: Integer,
) {
    let (console, c_type) = (writer.console, type_name(writer.context));
    let limits = &console.objects;
    let object_bytes =
        2 * limits.offset_bytes + limits.members.iter().map(|(_, bytes)| bytes).sum::<usize>();
    let end =
        format!("{}, 0, {}", end_name(writer.context), inline(limits.members.iter().map(|_| 0)));
    let mut names: Vec<String> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let mut objects: Vec<String> = frame.objects.iter().map(|it| spell(console, it)).collect();
        objects.push(end.clone());
        let name = writer.scope.lower(stem, &format!("objects_{index}"));
        writer.table(
            Data::structs(&c_type, name.clone(), &objects).private(),
            object_bytes * objects.len(),
        );
        names.push(name);
    }
    writer.constant(stem, "frame_count", frames.len());
    let pointers =
        Data::items(&format!("const {c_type} *"), writer.scope.lower(stem, "frames"), &names);
    writer.table(pointers, console.pointer_bytes * names.len());
    if is_on(&writer.context.config().streamed) {
        let ends = frames.last().map(|frame| frame.tiles.end);
        let starts = frames.iter().map(|frame| frame.tiles.start).chain(ends);
        writer.numbers_as(tile_numbers, stem, "tile_start", starts.map(|tile| tile as i64));
    }
}

fn spell(console: &Console, Object { step, bits }: &Object) -> String {
    let all = console.objects.members;
    let own =
        members(*bits, all).into_iter().zip(all).map(|(it, (_, bytes))| hex(it.into(), *bytes));
    format!("{}, {}, {}", step.y, step.x, inline(own))
}

/// Writes what a program needs besides the objects: the size, the timing and the hit boxes.
fn write_facts<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    group: &'a SpriteGroup,
    sprite: &Sprite,
) {
    writer.constant(stem, "width", sprite.largest_size().width);
    writer.constant(stem, "height", sprite.largest_size().height);
    if sprite.frames.len() > 1 {
        writer.numbers_as(Integer::U16, stem, "ms", sprite.frame_ms().map(i64::from));
    }
    for name in group.box_names() {
        if sprite.frames.iter().all(|frame| frame.hit_box(name).is_none()) {
            continue;
        }
        let from_pivot = |frame: &Frame| {
            let pivot = frame.pivot.unwrap_or_default();
            frame.hit_box(name).map_or([0; 4], |area| {
                let [x, y] = [(area.x, pivot.x), (area.y, pivot.y)]
                    .map(|(at, from)| i64::from(at) - i64::from(from));
                [x, y, area.width.into(), area.height.into()]
            })
        };
        let of_group = group.sprites.iter().flat_map(|sprite| &sprite.frames).flat_map(from_pivot);
        let own = sprite.frames.iter().flat_map(from_pivot);
        writer.numbers_as(Integer::holding(of_group), &stem.word("box").name(name), "", own);
    }
}
