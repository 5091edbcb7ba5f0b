//! Tests the outputs for consoles, and the keys that share palettes among tiles.

mod backgrounds;
#[cfg(unix)]
mod emulated;
mod hardware;
mod limits;
mod published;
mod reducing;
mod scene;
mod sprites;
mod tilesets;

use fastrand::Rng;

use crate::image_files::rgba_png;
use crate::preview::Picture;
use crate::project::Project;

/// Returns a colour that 15 bits hold exactly. Numbers below 1,024 give different ones.
fn color(number: usize) -> u32 {
    let level = |five_bits: usize| (five_bits % 32 * 33 / 4) as u8;
    u32::from_be_bytes([
        level(number * 11),
        level(number * 5 + number / 32),
        level(number * 19 + 7),
        255,
    ])
}

/// Draws a picture of tiles of 8 x 8, row by row. `pixel` takes a tile's number, and x and y in it.
fn tiled(
    columns: usize,
    rows: usize,
    mut pixel: impl FnMut(usize, usize, usize) -> u32,
) -> Picture {
    let width = 8 * columns;
    let at = |index: usize| (index % width, index / width);
    let pixels =
        (0..width * 8 * rows).map(at).map(|(x, y)| pixel(y / 8 * columns + x / 8, x % 8, y % 8));
    Picture { width, pixels: pixels.collect() }
}

/// Draws different tiles, each of which has every colour of its own list.
fn noise(columns: usize, colors_of_tiles: &[Vec<u32>]) -> Picture {
    let mut rng = Rng::with_seed(7);
    tiled(columns, colors_of_tiles.len() / columns, |tile, x, y| {
        let colors = &colors_of_tiles[tile];
        colors.get(8 * y + x).copied().unwrap_or_else(|| *rng.choice(colors).unwrap())
    })
}

/// Draws 100 tiles that each use 2 or 3 colours of one of 8 palettes, which share 20 colours.
fn planted(seed: u64) -> Picture {
    let mut rng = Rng::with_seed(seed);
    let palettes = Vec::from_iter((0..8).map(|_| rng.choose_multiple((0..20).map(color), 4)));
    let tile = |_| {
        let (palette, size) = (rng.choice(&palettes).unwrap(), rng.u8(2..=3));
        rng.choose_multiple(palette.iter().copied(), size.into())
    };
    noise(10, &Vec::from_iter((0..100).map(tile)))
}

fn png(picture: &Picture) -> Vec<u8> {
    rgba_png(picture.width as u32, &picture.pixels)
}

/// Makes a folder that has only the picture `a.png`.
fn with_picture(picture: &Picture) -> Project {
    let project = Project::empty();
    project.write("a.png", png(picture));
    project
}

/// Makes a project with no palette, whose maps `a` are one picture, and whose output is in `out`.
fn project_of(picture: &Picture, keys: &str, format: &str) -> Project {
    let project = with_picture(picture);
    let maps = format!("[[maps]]\nname = 'a'\nfiles = 'a.png'\n{keys}");
    project.write(
        "assets.toml",
        format!("version = 1\n{maps}\n[[outputs]]\npath = 'out'\nformat = '{format}'\n"),
    );
    project
}

fn bytes(project: &Project, name: &str) -> Vec<u8> {
    std::fs::read(project.path(name)).unwrap()
}
