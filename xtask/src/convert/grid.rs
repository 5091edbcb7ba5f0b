//! A converted image as the text of a project: grids, a palette and a manifest.

use std::path::Path;

use super::Converted;
use super::target::Files;
use crate::diagnostic::{Code, Diagnostic};
use crate::emit::palette_file::{key, quoted};
use crate::load::manifest::{self, FULL_COLOR, Legend};
use crate::load::text;
use crate::resolve::Sprite;

pub(super) fn palette_text(converted: &Converted, name: &str) -> String {
    let mut slots: String = (0..)
        .zip(&converted.colors)
        .map(|(slot, color): (usize, _)| format!("{slot} = \"{color}\"\n"))
        .collect();
    if slots.is_empty() {
        slots += "0 = \"#000000\"\n";
    }
    format!("name = {}\n\n[slots]\n{slots}", quoted(name))
}

/// The character of each pixel value.
fn legend(converted: &Converted) -> Vec<char> {
    let mut characters = Legend::Hex.characters();
    characters.remove(usize::from(converted.transparent));
    characters.truncate(converted.colors.len());
    characters
}

/// The keys of a `[[sprites]]` table under which every pixel keeps its value.
pub(super) fn options_text(converted: &Converted, with_legend: bool) -> String {
    let Converted { bpp, transparent, .. } = converted;
    let mut text = format!("bpp = {bpp}\n");
    if *bpp == FULL_COLOR {
        return text;
    }
    if !with_legend {
        return text + "indices = \"slots\"\n";
    }
    let legend = legend(converted);
    let inks = legend.iter().enumerate().skip(usize::from(*transparent));
    let inks: Vec<String> =
        inks.map(|(slot, character)| format!("{} = {slot}", key(&character.to_string()))).collect();
    text += &format!(
        "legend = {}\nskins.default = {{ {} }}\n",
        quoted(&String::from_iter(legend)),
        inks.join(", ")
    );
    if *transparent { text } else { text + "transparent = false\n" }
}

/// A grid for the image and for each tag, their palette, and a manifest that holds them.
pub(super) fn grids(converted: &Converted, out: &Path) -> Result<Files, Diagnostic> {
    let whole = &converted.sprites[0].name;
    if converted.bpp == FULL_COLOR {
        let message = format!("`{whole}` is in full colour, and a grid holds 256 colours at most");
        return Err(Diagnostic::error(Code::Value, &whole.span, message)
            .help("use a `--palette` with `--match nearest`"));
    }
    let stem = text::stem(out);
    let (name, palette_file) = (stem.replace(['+', '*'], "_"), format!("{stem}.palette.toml"));
    let mut manifest = format!(
        "# A whole manifest, for `--manifest`. To move the art into a project, copy the [[sprites]]\n\
         # tables, and put the palette in its palette folder.\nversion = 1\npalettes = {}\n",
        quoted(&palette_file),
    );
    let (legend, mut files) = (legend(converted), Files::new());
    for sprite in &converted.sprites {
        let tag =
            sprite.name[whole.len()..].replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let path = if tag.is_empty() {
            out.to_owned()
        } else {
            out.with_file_name(format!("{stem}{tag}.txt"))
        };
        // Hex digits reach only 16 slots, and say nothing of a transparency that no pixel has.
        let is_clear =
            |sprite: &Sprite| sprite.frames.iter().any(|frame| frame.pixels.contains(&0));
        let needs_legend = legend.len() > 16 || (converted.transparent && !is_clear(sprite));
        let pattern =
            glob::Pattern::escape(&path.file_name().unwrap_or_default().to_string_lossy());
        manifest += &format!(
            "\n[[sprites]]\nname = {}\nfiles = [{}]\n",
            quoted(&text::stem(&path)),
            quoted(&pattern)
        );
        manifest +=
            &format!("palette = {}\n{}", quoted(&name), options_text(converted, needs_legend));
        if sprite.frames.len() > 1 {
            manifest += &format!("frame_ms = {:?}\n", sprite.frame_ms);
        }
        files.push((path, grid(sprite, &legend).into_bytes()));
    }
    files.push((out.with_file_name(palette_file), palette_text(converted, &name).into_bytes()));
    files.push((
        out.with_file_name(format!("{stem}.{}", manifest::FILE_NAME)),
        manifest.into_bytes(),
    ));
    Ok(files)
}

fn grid(sprite: &Sprite, legend: &[char]) -> String {
    let frames = sprite.frames.iter().map(|frame| {
        let rows = frame.pixels.chunks(frame.width);
        rows.flat_map(|row| row.iter().map(|&value| legend[usize::from(value)]).chain(['\n']))
            .collect::<String>()
    });
    frames.collect::<Vec<String>>().join("\n")
}
