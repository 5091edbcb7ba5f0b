//! Tests the files of backgrounds, by drawing them as the hardware would.

use super::hardware::{Files, two_bit_slot, words};
use super::{bytes, color, noise, planted, png, project_of, scene, tiled, with_picture};
use crate::formats::compiler::{self, Language};
use crate::preview::Picture;
use crate::project::{Project, places};

/// Converts a picture, and returns its folder and its files.
fn converted(picture: &Picture, flags: &str) -> (Project, Files) {
    let project = with_picture(picture);
    project.run(&format!("convert a.png -o out/ --format {flags}")).exits(0);
    let files = Files(project.path("out/a"));
    (project, files)
}

/// Returns true for the pixels of a letter F, which no flip leaves as it is.
fn is_in_f(x: usize, y: usize) -> bool {
    x == 1 || y == 1 || (y == 3 && x < 5)
}

#[test]
fn planted_pictures_fit_a_game_boy_and_convert_to_the_same_bytes_again() {
    for seed in 0..3 {
        let picture = planted(seed);
        let (project, files) = converted(&picture, "gb");
        assert!(files.game_boy(10) == words(&picture) && files.counts().1 <= 8);
        assert!(project.files("out") == converted(&picture, "gb").0.files("out"));
    }
}

#[test]
fn mirrored_and_recoloured_tiles_are_stored_once_unless_the_hardware_cannot() {
    let picture = tiled(4, 2, |tile, x, y| {
        let (x, y) = (if tile & 1 == 1 { 7 - x } else { x }, if tile & 2 == 2 { 7 - y } else { y });
        color(4 * (tile / 4) + if is_in_f(x, y) { x % 3 } else { 3 })
    });
    for (flags, counts) in [("gb", (1, 2)), ("gb --no-flips", (4, 2))] {
        let (_project, files) = converted(&picture, flags);
        assert_eq!((files.game_boy(4), files.counts()), (words(&picture), counts));
    }
    let gray = tiled(2, 1, |tile, x, y| if is_in_f([x, 7 - x][tile], y) { 0xFF } else { !0 });
    let (_project, files) = converted(&gray, "gb --display dmg");
    assert_eq!((files.read("tilemap"), files.read("attrmap")), (vec![0, 1], vec![0, 0]));
}

#[test]
fn a_game_boys_greens_take_its_four_shades_in_order() {
    let greens = [0x0F38_0FFF, 0x9BBC_0FFF, 0x3062_30FF, 0x8BAC_0FFF];
    let (project, files) = converted(&tiled(1, 1, |_, x, _| greens[x % 4]), "gb --display dmg");
    assert_eq!([0, 1, 2, 3].map(|x| two_bit_slot(&files.read("2bpp"), 0, x, 0)), [3, 0, 2, 1]);
    assert!(project.read("out/a.h").contains("    0xE4,\n"));
}

#[test]
fn tiles_past_256_are_in_the_second_bank() {
    let picture = noise(20, &vec![Vec::from_iter((0..4).map(color)); 360]);
    let (_project, files) = converted(&picture, "gb");
    assert!(files.game_boy(20) == words(&picture) && files.counts() == (360, 1));
}

#[test]
fn transparency_takes_slot_0_and_shows_the_backdrop() {
    let picture = noise(2, &[vec![0, color(1), color(2)], vec![color(3), color(4), color(5)]]);
    let (_project, files) = converted(&picture, "gb");
    assert_eq!((files.game_boy(2), files.counts().1), (words(&picture), 2));
    let (_project, files) = converted(&picture, "gb --backdrop #FF0000");
    assert_eq!(files.game_boy(2), Vec::from_iter(words(&picture).iter().map(|it| it.or(Some(31)))));
}

#[test]
fn a_role_as_the_backdrop_follows_the_theme() {
    let project = Project::small_as("gba", "groups = 'a'\nbackdrop = 'sky'\n");
    project.write("a.png", png(&noise(1, &[vec![0, !0]])));
    project.append("assets.toml", "[[maps]]\nname = 'a'\nfiles = 'a.png'\n").run("gen").exits(0);
    let files = Files(project.path("out/a"));
    assert_eq!([files.words("pal")[0], files.words("night.pal")[0]], [0x7C00, 0x4000]);
    project.edit("assets.toml", "'sky'", "'sea'").run("gen").exits(1).says("`sea`");
}

#[test]
fn an_advances_map_is_padded_to_whole_blocks_at_either_depth() {
    let colors = |tile: usize| Vec::from_iter((0..10).map(|at| color(tile % 7 * 10 + at)));
    let picture = noise(33, &Vec::from_iter((0..33 * 2).map(colors)));
    for (flags, bits, palette_bytes) in [("gba", 4, 7 * 32), ("gba --bpp 8", 8, 512)] {
        let (_project, files) = converted(&picture, flags);
        assert!(files.advance(bits, 64, [264, 16], None) == words(&picture));
        assert!(files.advance(bits, 64, [512, 256], None)[16 * 512..].iter().all(Option::is_none));
        assert_eq!((files.read("map").len(), files.read("pal").len()), (4096, palette_bytes));
    }
    assert_eq!(converted(&picture, "gba --streamed").1.read("map").len(), 2 * 33 * 2);
}

#[test]
fn an_opaque_tile_of_16_colours_leaves_one_to_an_advances_backdrop() {
    let picture = noise(1, &[Vec::from_iter((0..16).map(color))]);
    let (_project, files) = converted(&picture, "gba");
    assert_eq!(files.advance(4, 32, [8, 8], Some(files.words("pal")[0])), words(&picture));
}

#[test]
fn a_png_for_a_console_shows_what_its_files_hold() {
    let picture = tiled(4, 4, |tile, x, y| color(tile * 40 + x + 8 * y));
    let (project, files) = converted(&picture, "gb --reduce");
    project.run("convert a.png -o shown.png --format gb --reduce").exits(0).says("8 palettes");
    assert!(files.game_boy(4) == words(&Picture::read(&project, "shown.png")));
}

#[test]
fn an_editors_layers_and_flips_are_drawn_into_one_background_for_each_theme() {
    for (format, keys) in
        [("gb", ""), ("gb", "reduce = true\nsubpalettes = 2"), ("gba", "flatten = true")]
    {
        let project = scene::project(format, keys, "");
        project.run("gen").exits(0);
        for (theme, file) in [("Night", "out/level.night.pal"), ("Day", "out/level.pal")] {
            let files = Files(project.path("copy/level"));
            for (name, content) in project.files("out") {
                project.write(&format!("copy/{name}"), content);
            }
            project.write("copy/level.pal", bytes(&project, file));
            let shown = if format == "gb" {
                files.game_boy(30)
            } else {
                files.advance(4, 32, [240, 160], None)
            };
            assert!(
                shown == words(&Picture::of(&project, &format!("{theme} --map level/level"))),
                "{keys}"
            );
        }
    }
}

#[test]
fn a_grid_follows_the_palette_and_tells_a_program_what_is_where() {
    let project = Project::small_as("gb", "split = true\ngroups = 'rooms'\n");
    let rows = |row: &str| format!("{row}\n").repeat(16);
    project
        .write("tiles/wall.txt", rows(&"0123".repeat(4)))
        .write("tiles/floor.txt", rows(&"2".repeat(16)));
    project
        .write("tiles/door.txt", rows(&"31".repeat(8)))
        .write("one.txt", "#_\n_@\n")
        .write("two.txt", "##\n");
    project.append(
        "assets.toml",
        "[[sprites]]\nname = 'tiles'\nfiles = 'tiles/*.txt'\n\
         [[maps]]\nname = 'rooms'\nfiles = ['one.txt', 'two.txt']\ntiles = 'tiles'\nkeep_tiles = true\n\
         legend = { '#' = 'wall', _ = 'floor', '@' = 'floor', D = 'door' }\nobjects = { '@' = 'player' }\n",
    );
    project.run("gen").exits(0);
    assert_eq!(bytes(&project, "out/rooms.one.tilemap").len(), 16);
    let main = r#"
        int tile = assets_rooms_one_layer_layer_0[1];
        int door = assets_rooms_block_tilemap[assets_rooms_block_start[ASSETS_ROOMS_BLOCK_DOOR]];
        printf("%d %d\n", assets_rooms_tile_class[tile] == ASSETS_ROOMS_TILE_CLASS_FLOOR, door < ASSETS_ROOMS_TILE_COUNT);
        printf("%d at %d\n", assets_rooms_one_object_class[0] == ASSETS_ROOMS_CLASS_PLAYER, assets_rooms_one_object_x[0]);
        printf("%04X %04X\n", assets_role_sky[ASSETS_THEME_DAY], assets_role_sky[ASSETS_THEME_NIGHT]);"#;
    assert_eq!(
        compiler::run(&project, Language::C, "#include <stdio.h>", main),
        ["1 1", "1 at 16", "7C00 4000"]
    );
}

#[test]
fn sizes_count_the_bytes_of_the_files() {
    let project = project_of(&planted(1), "", "gb");
    project.run("gen").exits(0);
    let data = project.files("out").into_iter().filter(|(name, _)| name.starts_with("a."));
    let total: usize = data.map(|(_, bytes)| bytes.len()).sum();
    project.append("assets.toml", &format!("max_bytes = {total}\n")).run("gen").exits(0);
    project.edit("assets.toml", &total.to_string(), &(total - 1).to_string());
    assert_eq!(places(&project.findings("gen", 1)), ["budget assets.toml:9:13"]);
}
