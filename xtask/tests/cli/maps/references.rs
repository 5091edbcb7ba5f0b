//! Previews beside Tiled's own renders. `.ci/run samples` runs these.

use std::process::Command;

use fastrand::Rng;

use super::random::Maker;
use super::*;
use crate::project::Run;

/// What is fully transparent has no colour.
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
#[ignore = "needs the samples"]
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
    let group = index(&in_true_color(&format!("{assets}/ldtk/*.ldtk")));
    assert_eq!(
        (group["maps"].as_array().unwrap().len(), &group["maps"][0]["objects"][0]["class"]),
        (4, &"Player".into())
    );
}

#[test]
#[ignore = "needs Tiled"]
fn seeded_samples_equal_tmxrasterizers_renders_in_xml_and_json() {
    for seed in 0..40 {
        let project = in_true_color("*.tm?");
        Maker {
            project: &project,
            rng: Rng::with_seed(seed),
            name: "xml".into(),
            colors: 4,
            starts_at_origin: false,
        }
        .write();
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
            let ours = Picture::of(&project, &format!("--map g/{form}"));
            assert!(
                visible(ours) == visible(Picture::read(&project, "theirs.png")),
                "seed {seed}, {form}"
            );
        }
    }
}
