//! Tests `reduce`, which repaints tiles until they fit their sub-palettes.

use std::collections::BTreeSet;

use super::hardware::{Files, words};
use super::{color, planted, png, project_of, scene, tiled, with_picture};
use crate::preview::Picture;
use crate::project::Project;

/// Lists the colours of each tile of 8 x 8.
fn colors_of_tiles(picture: &Picture) -> Vec<BTreeSet<u32>> {
    let columns = picture.width / 8;
    let tile = |number: usize| {
        (0..64)
            .map(|at| picture.at(number % columns * 8 + at % 8, number / columns * 8 + at / 8))
            .collect()
    };
    (0..picture.pixels.len() / 64).map(tile).collect()
}

#[test]
fn art_that_fits_is_left_as_it_is() {
    let project = project_of(&planted(2), "reduce = true", "gb");
    project.run("gen").exits(0);
    assert!(Files(project.path("out/a")).game_boy(10) == words(&planted(2)));
}

#[test]
fn a_gradient_gets_a_palette_for_each_part_with_or_without_dithering() {
    let gradient = tiled(8, 2, |tile, x, y| {
        u32::from_be_bytes([(tile % 8 * 32 + 4 * x) as u8, (tile / 8 * 64 + y) as u8, 99, 255])
    });
    for (keys, levels) in [("", 12), ("dither = 'bayer'", 24)] {
        let project = project_of(
            &gradient,
            &format!("cell = [8, 8]\nbpp = 2\nsubpalettes = 16\n{keys}"),
            "bin",
        );
        project.run("gen").exits(1).says("`reduce = true`");
        project.edit("assets.toml", "bpp", "reduce = true\nbpp").run("gen").exits(0);
        let shown = Picture::of(&project, "--map a/a");
        assert!(colors_of_tiles(&shown).iter().all(|colors| colors.len() <= 4));
        shown.assert_within(levels, &gradient, keys);
    }
}

#[test]
fn art_in_a_palette_keeps_to_its_slots_and_follows_the_theme() {
    let project = Project::small_as("gb", "groups = 'a'\n");
    // The extra slot is nearly the blue that Night darkens.
    project.append("palettes/day.toml", "4 = '#0000F7'\n");
    let colors = [0xFF, !0, 0x0000_FFFF, 0xFF00_00FF];
    let picture = tiled(1, 1, |_, x, y| if (x, y) == (0, 0) { 0x0000_F7FF } else { colors[x % 4] });
    project.write("a.png", png(&picture));
    project
        .append("assets.toml", "[[maps]]\nname = 'a'\nfiles = 'a.png'\nreduce = true\n")
        .run("gen")
        .exits(0);
    assert_eq!(
        Picture::of(&project, "Day --map a/a").pixels[..4],
        [0x0000_FFFF, !0, 0x0000_FFFF, 0xFF00_00FF]
    );
    assert_eq!(Picture::of(&project, "Night --map a/a").at(0, 0), 0x0000_84FF);
    assert!(Files(project.path("out/a")).words("night.pal").contains(&0x4000));
}

#[test]
fn transparent_pixels_stay_so_and_take_a_slot() {
    let picture = tiled(2, 1, |_, x, y| if x == y { 0 } else { color(8 * y + x) });
    let project = project_of(&picture, "reduce = true", "gb");
    project.run("gen").exits(0);
    let shown = Files(project.path("out/a")).game_boy(2);
    assert!(shown.iter().map(Option::is_none).eq(picture.pixels.iter().map(|&pixel| pixel == 0)));
}

#[test]
fn dithering_is_not_lost_where_rounding_alone_would_fit() {
    let project = with_picture(&tiled(4, 1, |tile, x, _| {
        u32::from_be_bytes([(8 * (8 * tile + x)) as u8, 99, 99, 255])
    }));
    let [plain, dithered, both] =
        ["--reduce", "--dither bayer", "--reduce --dither bayer"].map(|flags| {
            project
                .run(&format!("convert a.png -o b.png --format gb --display dmg {flags}"))
                .exits(0);
            Picture::read(&project, "b.png")
        });
    assert!(both == dithered && both != plain);
}

#[test]
fn a_group_is_not_repainted_for_one_console_when_another_takes_it() {
    let project = project_of(&planted(0), "reduce = true", "gba");
    project.append("assets.toml", "[[outputs]]\nformat = 'gb'\npath = 'gb'\n");
    project
        .run("gen")
        .exits(1)
        .says("for the Game Boy Color, and the Game Boy Advance takes it too");
    project.edit("assets.toml", "reduce = true", "").run("gen").exits(0);
}

#[test]
fn a_translucent_layer_is_blended_into_its_background() {
    let project = scene::project("gba", "alpha = 'keep'", "");
    project.edit("level.tmx", r#"name="things""#, r#"name="things" opacity="0.5""#);
    project.run("gen").exits(1).says("set `reduce = true` and `flatten = true`");
    let blended = Picture::of(&project, "--map level/level");
    project
        .edit("assets.toml", "alpha", "reduce = true\nflatten = true\nalpha")
        .run("gen")
        .exits(0);
    let shown = Picture::of(&project, "--map level/level");
    shown.assert_within(9, &blended, "rounded to five bits");
    assert!(Files(project.path("out/level")).advance(4, 32, [240, 160], None) == words(&shown));
}

#[test]
fn the_tiles_that_flattening_makes_get_no_blocks_or_properties() {
    let [plain, reduced] = ["", "reduce = true"].map(|keys| {
        let project =
            scene::project("gba", &format!("keep_tiles = true\nflatten = true\n{keys}"), "");
        project.run("gen").exits(0);
        let header = project.read("out/assets.h");
        ["level_block_start[", "level_tile_id[", "level_layer_things["]
            .map(|name| header.split(name).nth(1).unwrap().split(';').next().unwrap().to_owned())
    });
    assert_eq!(plain, reduced);
}

#[test]
#[cfg(unix)]
fn an_empty_cell_among_opaque_tiles_stays_empty_in_the_other_outputs() {
    use crate::formats::compiler::{self, Language};
    use crate::image_files::rgba_png;

    // Cells of 16 pixels leave whole tiles of 8 x 8 empty, and cells of 12 leave parts of them.
    for (side, has_alpha) in [(16, false), (12, true)] {
        let project = Project::small_as("c", "groups = 'a'\n");
        project.write("a.png", rgba_png(side as u32, &vec![0xFF00_00FF; side * side]));
        let size = format!("tilewidth='{side}' tileheight='{side}'");
        let map = format!(
            "<map orientation='orthogonal' width='4' height='1' {size}>
            <tileset firstgid='1' name='set' {size}><image source='a.png'/></tileset>
            <layer name='a' width='4' height='1'><data encoding='csv'>1,0,1,1</data></layer></map>"
        );
        let group = "[[maps]]\nname = 'a'\nfiles = 'm.tmx'\nreduce = true\n";
        let console = "[[outputs]]\nformat = 'gb'\npath = 'gb'\ngroups = 'a'\n";
        project.write("m.tmx", map).append("assets.toml", &format!("{console}{group}"));
        project.run("gen").exits(0);

        let width = 4 * side;
        let main = format!(
            "uint16_t row[{width}];
            const gridsprite_buffer to = {{ row, {width}, 1, 0, 0 }};
            gridsprite_assets_flash(row, {width}, 7);
            gridsprite_assets_a_draw_map(&to, &assets_a_m, GRIDSPRITE_ALL_LAYERS, assets_a_inks[ASSETS_THEME_DAY], 0, 0, 0);
            for (int x = 0; x < {width}; ++x) putchar(row[x] == 7 ? '.' : row[x] == 0xF800 ? '#' : '?');"
        );
        let row = ["#", ".", "#", "#"].map(|cell| cell.repeat(side)).concat();
        assert_eq!(compiler::run(&project, Language::C, "#include <stdio.h>", &main), [row]);
        assert_eq!(project.read("out/assets.h").contains("ASSETS_A_ALPHA"), has_alpha);
    }
}
