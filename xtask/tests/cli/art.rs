//! The keys that choose, key, cut and shape art, and the formats that need them.

mod alpha;
mod atlases;
mod baking;
mod blank;
mod colors;
mod displays;
mod dithering;
mod one_bit_icons;
mod photos;
mod shapes;
mod sheets;
mod skins;
mod soft_by_default;
mod svgs;

use serde_json::Value;

use crate::image_files::rgba_png;
use crate::images::frame_keys;
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::Project;

const MAGENTA: u32 = 0xFF00_FFFF;
/// All but the first two are in the small project's palette.
const LETTERS: [(char, u32); 6] =
    [('.', 0), ('M', MAGENTA), ('K', BLACK), ('W', WHITE), ('B', BLUE), ('R', RED)];

/// A picture from rows of letters, with spaces between the rows.
fn colors(rows: &str) -> (u32, Vec<u32>) {
    let color = |letter: char| LETTERS.iter().find(|(known, _)| *known == letter).unwrap().1;
    (
        rows.split(' ').next().unwrap().len() as u32,
        rows.replace(' ', "").chars().map(color).collect(),
    )
}

fn png(rows: &str) -> Vec<u8> {
    let (width, colors) = colors(rows);
    rgba_png(width, &colors)
}

fn letters(picture: &Picture) -> String {
    let letter = |color: &u32| {
        LETTERS.iter().find(|(_, known)| known == color).map_or('?', |(letter, _)| *letter)
    };
    let rows = picture.pixels.chunks(picture.width);
    Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(letter)))).join(" ")
}

/// Each frame of a sprite of the group `g`.
fn shown(project: &Project, sprite: &str) -> Vec<String> {
    let frame =
        |number| letters(&Picture::of(project, &format!("--sprite g/{sprite} --frame {number}")));
    (0..frame_keys(project, sprite, "ms").len()).map(frame).collect()
}

/// Those of the group `g`.
fn sprite_names(project: &Project) -> Vec<String> {
    let manifest =
        "extends = 'assets.toml'\nversion = 1\noutputs = [{ format = 'bin', path = 'raw' }]";
    project.write("raw.toml", manifest).run("gen --manifest raw.toml").exits(0);
    let index: Value = serde_json::from_str(&project.read("raw/index.json")).unwrap();
    let sprites = index["groups"][1]["sprites"].as_array().unwrap();
    sprites.iter().map(|sprite| sprite["name"].as_str().unwrap().to_owned()).collect()
}

/// What `convert` makes of a file, as a picture.
fn converted(name: &str, bytes: &[u8], flags: &str) -> Picture {
    let project = Project::empty();
    project.write(name, bytes).run(format!("convert {name} -o out.png {flags}").trim()).exits(0);
    Picture::read(&project, "out.png")
}

/// The bytes that `convert` packs a picture into.
fn packed(png: &[u8], flags: &str) -> Vec<u8> {
    let project = Project::empty();
    project.write("in.png", png).run(&format!("convert in.png -o out.bin {flags}")).exits(0);
    std::fs::read(project.path("out.bin")).unwrap()
}

/// The small project, with a group `g` of one picture, `s`, and these keys from line 26 on.
fn with_group(png: &[u8], keys: &str) -> Project {
    let project = Project::small();
    project.append("assets.toml", &format!("[[sprites]]\nname = 'g'\nfiles = 's.png'\n{keys}\n"));
    project.write("s.png", png);
    project
}

/// 64 x 32, in hundreds of colours.
fn gradient() -> Vec<u32> {
    let color = |x: u32, y: u32| (4 * x) << 24 | (8 * y) << 16 | (255 - 2 * x - y) << 8 | 0xFF;
    (0..64 * 32).map(|index| color(index % 64, index / 64)).collect()
}

fn distinct(pixels: &[u32]) -> Vec<u32> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(pixels.iter().copied()))
}

/// The one error of a project, as its code, file and line; and the whole of what is said.
#[track_caller]
fn refused(project: &Project, place: &str, says: &str) {
    let findings = project.findings("gen", 1);
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    let text = |key: &str| finding[key].as_str().unwrap().to_owned();
    assert_eq!(format!("{} {}:{}", text("code"), text("file"), finding["line"]), place);
    assert!(text("rendered").contains(says), "{}", text("rendered"));
}
