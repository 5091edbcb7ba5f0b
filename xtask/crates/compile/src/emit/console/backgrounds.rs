//! Writes a group of maps as a console's backgrounds.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::encode::console::backgrounds::{Background, EncodedBackgrounds};
use gridsprite_model::encode::console::bytes::members;
use gridsprite_model::map::{Maps, Parallax, TileMap};
use gridsprite_runtime::cell::Cell;

use super::section::{SectionWriter, in_file_name};
use super::{colors, lookups, plan};
use crate::emit::c::data::Data;
use crate::emit::listing::Listing;
use crate::emit::scope::Stem;

pub(super) fn write<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    group: &'a SpriteGroup,
    maps: &'a Maps,
    encoded: &EncodedBackgrounds,
) {
    writer.describe("Backgrounds", &encoded.tiles, encoded.palettes.len());
    writer.tiles(None, &encoded.tiles);
    let backdrops = plan::backdrops(writer.context, maps).ok().filter(|_| encoded.has_backdrop);
    colors::palettes(writer, group, &encoded.palettes, &backdrops.unwrap_or_default());
    animations(writer, encoded);
    blocks(writer, encoded);
    lookups::of_group(writer, maps);
    for (map, backgrounds) in maps.maps.iter().zip(&encoded.maps) {
        writer.part(|writer| {
            let stem = writer.context.map_stem(group, &map.info.name);
            for (number, background) in backgrounds.iter().enumerate() {
                let number = (backgrounds.len() > 1).then(|| number.to_string());
                let stem = stem.word(number.as_deref().unwrap_or_default());
                let of_map = (maps.maps.len() > 1).then(|| in_file_name(&map.info.name));
                constants(writer, &stem, maps, map, background);
                let words = Vec::from_iter(of_map.into_iter().chain(number));
                cells(writer, &stem, Some(&words), &background.cells, background.stored_size.width);
            }
            lookups::of_map(writer, &stem, maps, map);
        });
    }
}

fn constants<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    maps: &Maps,
    map: &TileMap<Cell>,
    Background { layout, stored_size, .. }: &Background,
) {
    writer.constant(stem, "columns", layout.size.width);
    writer.constant(stem, "rows", layout.size.height);
    if writer.console.backgrounds.block.is_some() {
        writer.constant(stem, "stored_columns", stored_size.width);
        writer.constant(stem, "stored_rows", stored_size.height);
    }
    let plane = layout.planes.first().map(|&index| &map.planes[index]);
    let shift = plane.and_then(|plane| maps.parallax_offset(plane).ok()).unwrap_or_default();
    writer.constant(stem, "x", layout.origin.x + shift.x);
    writer.constant(stem, "y", layout.origin.y + shift.y);
    if let Some(Parallax { factors: [x, y], .. }) =
        plane.map(|it| it.parallax).filter(|it| *it != Parallax::NONE)
    {
        writer.constant(stem, "parallax_x", x);
        writer.constant(stem, "parallax_y", y);
    }
}

/// Writes each of the parts that the console keeps cells in as an array. With `words` for their
/// names, it writes them as files too.
fn cells<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    words: Option<&[String]>,
    cells: &[u64],
    columns: usize,
) {
    let backgrounds = &writer.console.backgrounds;
    let (files, fields) = (backgrounds.files, backgrounds.memory.fields);
    let split: Vec<Vec<u16>> = cells.iter().map(|&cell| members(cell, files)).collect();
    let masks = members(fields.tile | fields.palette | fields.flip_x | fields.flip_y, files);
    for (index, &(name, bytes)) in files.iter().enumerate() {
        let numbers = || split.iter().map(|members| members[index]);
        let stored: Vec<u8> =
            numbers().flat_map(|it| it.to_le_bytes().into_iter().take(bytes)).collect();
        if let Some(words) = words {
            writer.file(&[words, &[name.to_owned()]].concat(), stored.clone());
        }
        // A part that the hardware does not read would only waste a program's memory.
        if masks[index] != 0 {
            let listing = if bytes == 1 {
                Listing::bytes(stored, columns)
            } else {
                Listing::of_words(numbers(), columns)
            };
            let data = Data::numbers(writer.scope.lower(stem, name), listing);
            writer.table(data, bytes * cells.len());
        }
    }
}

fn animations(
    writer: &mut SectionWriter<'_, '_, '_>,
    EncodedBackgrounds { animations, steps, .. }: &EncodedBackgrounds,
) {
    if animations.is_empty() {
        return;
    }
    let stem = writer.stem.clone();
    writer.constant(&stem, "animation_count", animations.len());
    writer.numbers(&stem, "animation_tile", animations.iter().map(|it| it.tile as i64));
    writer.numbers(&stem, "animation_start", starts(animations.iter().map(|it| it.ms.len())));
    writer.numbers(&stem, "step_ms", animations.iter().flat_map(|it| &it.ms).map(|&ms| ms.into()));
    writer.tiles(Some("step"), steps);
}

fn blocks(
    writer: &mut SectionWriter<'_, '_, '_>,
    EncodedBackgrounds { blocks, .. }: &EncodedBackgrounds,
) {
    let Some(first) = blocks.first() else { return };
    let stem = writer.stem.word("block");
    writer.numbers(&stem, "start", starts(blocks.iter().map(|block| block.size().area())));
    let all: Vec<u64> = blocks.iter().flat_map(|block| block.pixels()).copied().collect();
    cells(writer, &stem, None, &all, first.size().area());
}

/// Lists where each of some runs starts, and then where the last ends.
fn starts(lengths: impl Iterator<Item = usize>) -> Vec<i64> {
    lengths.fold(vec![0], |mut starts, length| {
        starts.push(starts[starts.len() - 1] + length as i64);
        starts
    })
}
