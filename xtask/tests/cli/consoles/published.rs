//! Compares the packer with published results, and a Game Boy's files with those of rgbgfx.

use std::fs;
use std::path::{Path, PathBuf};

use gridsprite_model::subpalette::{ColorSet, pack};
use serde_json::Value;

use super::hardware::{Files, words};
use crate::preview::Picture;
use crate::project::Project;

fn sample(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("SAMPLES").expect("SAMPLES is not set")).join("consoles").join(name)
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn samples_of_the_pagination_problem_take_about_as_few_palettes_as_is_known() {
    let instances: Vec<Value> =
        serde_json::from_slice(&fs::read(sample("pagination.json")).unwrap()).unwrap();
    let (mut ours, mut best_known) = (0, 0);
    for instance in &instances {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let set = |tile: &Value| {
            tile.as_array().unwrap().iter().map(|it| u8::try_from(number(it)).unwrap()).collect()
        };
        let tiles: Vec<ColorSet> = instance["tiles"].as_array().unwrap().iter().map(set).collect();
        let capacity = number(&instance["capacity"]);
        let palettes = pack(&tiles, capacity, tiles.len(), &[]);
        assert!(tiles.iter().all(|tile| tile.is_within_any(&palettes)));
        assert!(palettes.iter().all(|palette| palette.len() <= capacity));
        ours += palettes.len();
        best_known += number(&instance["best_known"]);
    }
    println!("{ours} palettes, where the best known is {best_known}");
    assert!((instances.len(), best_known) == (40, 520) && ours <= 524, "{ours}");
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn samples_of_rgbgfx_show_the_same_pixels_in_no_more_tiles_or_palettes() {
    for name in ["alpha_rgb", "font_nums", "mirror_x", "mirror_xy"] {
        let project = Project::empty();
        project.write("a.png", fs::read(sample(&format!("{name}.png"))).unwrap());
        project.run("convert a.png -o a.2bpp").exits(0);
        project.run("convert a.png -o shown.png --display rgb555 --alpha cut").exits(0);
        let (ours, source) = (Files(project.path("a")), Picture::read(&project, "shown.png"));
        let shown = ours.game_boy(source.width / 8);
        assert!(shown == words(&source), "{name}");

        // Its tests keep only the files that they are about, and the others are as plain as can be.
        let cells = source.pixels.len() / 64;
        let grays = [0x7FFF_u16, 0x56B5, 0x294A, 0].map(u16::to_le_bytes).concat();
        for (extension, plain) in [
            ("2bpp", Vec::new()),
            ("pal", grays),
            ("tilemap", Vec::from_iter(0..cells as u8)),
            ("attrmap", vec![0; cells]),
        ] {
            project.write(
                &format!("theirs.{extension}"),
                fs::read(sample(&format!("{name}.out.{extension}"))).unwrap_or(plain),
            );
        }
        // These two tiles are in two palettes, which it does not say.
        if name == "alpha_rgb" {
            project.write("theirs.attrmap", [0, 1]);
        }
        let theirs = Files(project.path("theirs"));
        assert!(shown == theirs.game_boy(source.width / 8), "{name}");
        let [ours, theirs] = [ours, theirs].map(|files| files.counts());
        assert!(ours.0 <= theirs.0 && ours.1 <= theirs.1, "{name}: {ours:?} and {theirs:?}");
    }
}
