//! Tests sprites and fonts: the order of their tiles, and the objects that a program gets.

use super::hardware::{Files, packed_slot, two_bit_slot, words};
use super::{bytes, color, noise, scene, with_picture};
use crate::formats::compiler::{self, Language};
use crate::image_files::gif;
use crate::preview::{BLACK, WHITE};
use crate::project::Project;

/// Converts a sheet of 4 x 2 tiles, and returns which of those each stored tile is.
fn order(flags: &str) -> Vec<usize> {
    let sheet = noise(4, &vec![vec![0, color(1), color(2), color(3)]; 8]);
    let project = with_picture(&sheet);
    project.run(&format!("convert a.png -o out/ --format {flags}")).exits(0);
    let (files, is_advance) = (Files(project.path("out/a")), flags.starts_with("gba"));
    let (tiles, colors, drawn) =
        (files.read(if is_advance { "4bpp" } else { "2bpp" }), files.words("pal"), words(&sheet));
    let shows = |stored: usize, tile: usize| {
        (0..64).map(|at| (at % 8, at / 8)).all(|(x, y)| {
            let slot = if is_advance {
                packed_slot(&tiles, 4, stored, x, y)
            } else {
                two_bit_slot(&tiles, stored, x, y)
            };
            (slot > 0).then(|| colors[slot]) == drawn[(tile / 4 * 8 + y) * 32 + tile % 4 * 8 + x]
        })
    };
    assert_eq!(tiles.len(), 8 * if is_advance { 32 } else { 16 });
    (0..8).map(|stored| (0..8).find(|&tile| shows(stored, tile)).unwrap()).collect()
}

#[test]
fn tiles_are_in_the_order_of_the_hardwares_objects() {
    assert_eq!(order("gb --cell 8x8"), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(order("gb --cell 8x16"), [0, 4, 1, 5, 2, 6, 3, 7]);
    assert_eq!(order("gb --cell 16x16"), [0, 4, 1, 5, 2, 6, 3, 7]);
    assert_eq!(order("gba --cell 16x16"), [0, 1, 4, 5, 2, 3, 6, 7]);
    assert_eq!(order("gba --cell 32x16"), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(order("gba --cell 32x16 --object-size 8x16"), [0, 4, 1, 5, 2, 6, 3, 7]);
}

/// Lists the objects of the scene's first frame as `x,y`, measured from its pivot, and then the
/// number of tiles.
fn objects(format: &str, keys: &str) -> String {
    let project = scene::project(format, "", keys);
    project.run("gen").exits(0);
    let main = format!(
        r#"int x = 0, y = 0;
        for (const gridsprite_{format}_object *it = assets_cast_hero_frames[0]; it->dy != GRIDSPRITE_{}_END; it++)
            printf("%d,%d ", x += it->dx, y += it->dy);
        printf("in %d\n", ASSETS_CAST_TILE_COUNT);"#,
        format.to_uppercase()
    );
    compiler::run(&project, Language::C, "#include <stdio.h>", &main).concat()
}

#[test]
fn a_large_frame_is_cut_into_objects_that_are_placed_from_its_pivot() {
    assert_eq!(objects("gba", ""), "-12,-19 -12,-3 4,-19 4,-3 in 18");
    assert_eq!(
        objects("gb", "object_size = [8, 16]"),
        "-12,-19 -12,-3 -4,-19 -4,-3 4,-19 4,-3 in 24"
    );
    assert!(objects("gb", "").ends_with(" in 18"));
    // The second frame mirrors the first.
    assert!(objects("gb", "share_frames = true").ends_with(" in 9"));
}

#[test]
fn an_animation_is_sprites_and_a_blank_frame_keeps_its_place() {
    let project = Project::empty();
    let frames = [
        (0, &[0, 0, 2][..], gif::DisposalMethod::Background),
        (0, &[1], gif::DisposalMethod::Background),
        (0, &[2], gif::DisposalMethod::Keep),
    ];
    project.write("a.gif", gif(&[BLACK, WHITE, color(5), color(6)], &frames));
    project.run("convert a.gif -o a.2bpp").exits(0).says("3 frames");
    let tiles = bytes(&project, "a.2bpp");
    assert_eq!(Vec::from_iter(tiles.chunks(16).map(|tile| tile == [0; 16])), [false, true, false]);
    assert!(!project.path("a.tilemap").exists());
    project
        .run("convert a.gif -o a.2bpp --reduce")
        .exits(1)
        .says("has 3 frames, and a background is one");
}

#[test]
fn a_glyph_fills_whole_tiles_with_the_darkest_slot() {
    let project = Project::empty();
    let tall = "#\n".repeat(9);
    project.write("f.txt", format!("{tall}\n{}", ".#.......#\n".repeat(9)));
    project.run("convert f.txt -o f.2bpp --glyphs AB").exits(0);
    project.run("convert f.txt -o g.4bpp --glyphs AB").exits(0);
    project
        .run("convert f.txt -o shown.png --glyphs AB --format gb")
        .exits(0)
        .says("Wrote shown.png (");
    let (of_game_boy, of_advance) = (bytes(&project, "f.2bpp"), bytes(&project, "g.4bpp"));
    // Each glyph has 2 x 2 tiles, and the space that every font has comes first.
    for (tile, x, y, is_ink) in
        [(0, 0, 7, true), (2, 0, 0, true), (2, 0, 1, false), (4, 0, 0, false), (7, 1, 0, true)]
    {
        let slots = (
            two_bit_slot(&of_game_boy, 4 + tile, x, y),
            packed_slot(&of_advance, 4, 4 + tile, x, y),
        );
        assert_eq!(slots, if is_ink { (3, 15) } else { (0, 0) }, "tile {tile}");
    }
    assert!(
        of_game_boy.len() == 12 * 16 && project.read("f.h").contains("0x0020, 0x0041, 0x0042,\n")
    );
}
