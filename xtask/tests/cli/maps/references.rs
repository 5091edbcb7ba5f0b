//! Compares previews of maps with Tiled's own renders.

use std::process::Command;

use fastrand::Rng;

use super::random::RandomMap;
use super::*;
use crate::project::Run;

/// Returns a picture's width and pixels, ignoring the colour of any fully transparent pixel.
fn visible(picture: Picture) -> (usize, Vec<u32>) {
    (
        picture.width,
        picture.pixels.into_iter().map(|pixel| if pixel & 0xFF == 0 { 0 } else { pixel }).collect(),
    )
}

fn in_true_color(files: &str) -> Project {
    let project = project_of(files);
    project.edit("assets.toml", "\n", "\ndisplay = 'rgb888'\n").edit(
        "assets.toml",
        "colors = 15",
        "colors = 255",
    );
    project
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn the_samples_equal_tileds_renders() {
    let assets = std::env::var("SAMPLES").expect("SAMPLES is not set") + "/assets";
    for (map, render) in [
        ("dungeon/Tiled/sampleMap.tmx", "dungeon"),
        ("dungeon/Tiled/sampleMap.tmj", "dungeon"),
        ("industrial/tilemaps/platformer.tmx", "industrial"),
        ("infinite/tiled_base64_zlib_infinite.tmx", "infinite"),
        ("infinite/tiled_base64_zlib_infinite.tmj", "infinite"),
    ] {
        let project = in_true_color(&format!("{assets}/tiled/{map}"));
        let ours =
            Picture::of(&project, &format!("--map g/{}", map.rsplit(['/', '.']).nth(1).unwrap()));
        assert!(
            visible(ours)
                == visible(Picture::read(&project, &format!("{assets}/renders/{render}.png"))),
            "{map}"
        );
    }
    // This map's layer of shadows is translucent.
    let project = in_true_color(&format!("{assets}/ldtk/*.ldtk"));
    let group = index(project.append("assets.toml", "alpha = 'keep'"));
    assert_eq!(
        (group["maps"].as_array().unwrap().len(), &group["maps"][0]["objects"][0]["class"]),
        (4, &"Player".into())
    );
}

#[test]
#[ignore = "needs Tiled: `.ci/run samples`"]
fn seeded_samples_equal_tmxrasterizers_renders_in_xml_and_json() {
    for seed in 0..40 {
        let project = in_true_color("*.tm?");
        RandomMap {
            project: &project,
            rng: Rng::with_seed(seed),
            name: "xml".into(),
            colors: 4,
            starts_at_origin: false,
        }
        .write();
        equals_tmxrasterizer(&project, "", seed);
    }
}

/// Each object is a tile of random size, flips and quarter turns, from a tileset with an offset.
#[test]
#[ignore = "needs Tiled: `.ci/run samples`"]
fn seeded_samples_of_tile_objects_equal_tmxrasterizers_renders() {
    const ALIGNMENTS: [&str; 6] = ["unspecified", "topleft", "top", "center", "right", "bottom"];
    for (seed, alignment) in (0..18).zip(ALIGNMENTS.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let (x, y) = (rng.i32(-3..4), rng.i32(-3..4));
        let mut body = format!(
            "<tileset firstgid='1' tilewidth='2' tileheight='2' objectalignment='{alignment}'>\
             <tileoffset x='{x}' y='{y}'/><image source='sheet.png' width='6' height='2'/></tileset>"
        );
        for order in ["topdown", "index"] {
            body += &format!("<objectgroup draworder='{order}'>");
            for _ in 0..25 {
                let (tile, degrees) = (rng.u32(..4) << 30 | rng.u32(1..4), 90 * rng.i32(-1..3));
                let [x, y, width, height] =
                    [1, 1, 2, 2].map(|step| step * rng.u32(1..24 / (step * step)));
                body += &format!(
                    "<object gid='{tile}' x='{x}' y='{y}' width='{width}' height='{height}' rotation='{degrees}'/>"
                );
            }
            body += "</objectgroup>";
        }
        let size = "width='12' height='12' tilewidth='2' tileheight='2'";
        let project = in_true_color("*.tm?");
        project.write("xml.tmx", format!("<map orientation='orthogonal' {size}>{body}</map>"));
        equals_tmxrasterizer(&project, "--objects", seed);
    }
}

/// Compares previews of `xml.tmx`, and of Tiled's export of it as JSON, with Tiled's render.
fn equals_tmxrasterizer(project: &Project, flags: &str, seed: u64) {
    for command in [
        "tmxrasterizer --no-smoothing xml.tmx theirs.png",
        "tiled --export-map json xml.tmx json.tmj",
    ] {
        let words: Vec<&str> = command.split(' ').collect();
        Run::of(
            Command::new(words[0])
                .args(&words[1..])
                .env("QT_QPA_PLATFORM", "offscreen")
                .current_dir(project.path("")),
        )
        .exits(0);
    }
    for form in ["xml", "json"] {
        let ours = Picture::of(project, &format!("--map g/{form} {flags}"));
        assert!(
            visible(ours) == visible(Picture::read(project, "theirs.png")),
            "seed {seed}, {form}"
        );
    }
}
