//! Draws the game's screens as `assets.toml` describes them, and finds any role that they leave out.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use image::{GenericImage, ImageFormat, RgbaImage};

use crate::copy::copy_sources;

const GAP: u32 = 8;

/// Returns a PNG file of all the screens in one theme, from left to right.
pub fn side_by_side(root: &Path, theme: &str) -> Vec<u8> {
    let screens: Vec<RgbaImage> =
        screen_names(root).iter().map(|screen| draw(root, theme, screen)).collect();
    let width = screens.iter().map(|screen| screen.width() + GAP).sum::<u32>() - GAP;
    let height = screens.iter().map(RgbaImage::height).max().unwrap();
    let (mut picture, mut left) = (RgbaImage::new(width, height), 0);
    for screen in &screens {
        picture.copy_from(screen, left, 0).unwrap();
        left += screen.width() + GAP;
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(&picture).unwrap();
    file
}

/// Lists the roles whose colour can change without changing a pixel of any screen.
pub fn unseen_roles(root: &Path) -> Vec<String> {
    let roles: Vec<String> = entries(root, "[roles.").into_iter().map(|(role, _)| role).collect();

    // Every role gets a colour of its own, so that none shows only through another that names it.
    let copy = copy_sources(root);
    let set_theme = |white: Option<&String>| {
        let mut palette = "extends = 'PR32'\n[roles]\n".to_owned();
        for role in &roles {
            let color = if Some(role) == white { "#FFFFFF" } else { "#000000" };
            palette += &format!("{role} = '{color}'\n");
        }
        fs::write(copy.path().join("palettes/probe.toml"), palette).unwrap();
    };
    let screens = screen_names(root);
    let draw = |screen: &String| draw(copy.path(), "probe", screen);
    set_theme(None);
    let all_black: Vec<RgbaImage> = screens.iter().map(draw).collect();
    let is_unseen = |role: &&String| {
        set_theme(Some(role));
        screens.iter().zip(&all_black).all(|(screen, before)| draw(screen) == *before)
    };
    roles.iter().filter(is_unseen).cloned().collect()
}

fn screen_names(root: &Path) -> Vec<String> {
    let names = entries(root, "[[screens]]").into_iter().filter(|(key, _)| key == "name");
    names.map(|(_, name)| name.trim_matches('"').to_owned()).collect()
}

/// Lists each `key = value` line of the manifest's tables whose headers start with `header`.
fn entries(root: &Path, header: &str) -> Vec<(String, String)> {
    let manifest = fs::read_to_string(root.join("assets.toml")).unwrap();
    let (mut entries, mut is_inside) = (Vec::new(), false);
    for line in manifest.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            is_inside = line.starts_with(header);
        } else if is_inside && let Some((key, value)) = line.split_once('=') {
            entries.push((key.trim().to_owned(), value.trim().to_owned()));
        }
    }
    assert!(!entries.is_empty(), "assets.toml has no `{header}`");
    entries
}

fn draw(project: &Path, theme: &str, screen: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("screen.png");
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsprite"));
    command.arg("preview").arg(&path).args([theme, "--screen", screen]).current_dir(project);
    let drawn = command.arg("--no-cache").output().unwrap();
    assert!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    let file = Cursor::new(fs::read(path).unwrap());
    image::load(file, ImageFormat::Png).unwrap().into_rgba8()
}
