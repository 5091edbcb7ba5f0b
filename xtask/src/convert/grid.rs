//! A converted image in, and the text of a project out: grids, a palette and a manifest.

use std::path::{Path, PathBuf};

use crate::config::manifest;
use crate::config::syntax::{toml_key, toml_string};
use crate::diagnostic::{Code, Diagnostic};
use crate::emit::palette_file;
use crate::load::{self, file};
use crate::model::asset::{Softness, SpriteGroup, Values};
use crate::model::palette::Palette;
use crate::model::sprite::{Pivot, Sprite};
use crate::text;

const MANIFEST_HEADING: &str = "\
# A whole manifest, for `--manifest`. To move the art into a project, copy the [[sprites]]
# tables, and put the palette in its palette folder.
version = 1
";

/// A grid for the image and for each tag, their palette, and a manifest that holds them.
pub(super) fn files(
    group: &SpriteGroup,
    out: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
    let whole = &group.sprites[0].name;
    if group.softness != Softness::Cut {
        let message = format!("`{whole}` has soft alpha, and in a grid a pixel is drawn or not");
        return Err(Diagnostic::error(Code::Value, &whole.span, message).help("use `--alpha cut`"));
    }
    if group.depth.is_full_color() {
        let message = format!("`{whole}` is in full colour, and a grid holds 256 colours at most");
        return Err(Diagnostic::error(Code::Value, &whole.span, message)
            .help("use `--colors 16`, or a `--palette` with `--match nearest`"));
    }
    let stem = text::stem(out);
    let palette_name = stem.replace(['+', '*'], "_");
    let palette_file = format!("{stem}.palette.toml");

    let mut manifest = format!("{MANIFEST_HEADING}palettes = {}\n", toml_string(&palette_file));
    let mut files: Vec<(PathBuf, String)> = Vec::new();
    for sprite in &group.sprites {
        let implied = group.image_name_length(sprite);
        let gap = if implied == 0 { "-" } else { "" };
        let tag = format!("{gap}{}", &sprite.name[implied..])
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let path = if tag.is_empty() {
            out.to_owned()
        } else {
            out.with_file_name(format!("{stem}{tag}.txt"))
        };
        manifest += &sprites_table(group, sprite, &path, &palette_name);
        files.push((path, grid(sprite, &group.values.characters)));
    }
    files.push((out.with_file_name(palette_file), palette(group, &palette_name)));
    // It comes last, since its time is what the others' are judged by.
    files.push((manifest_path(out), manifest));
    Ok(files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect())
}

/// The files of an earlier conversion to `out` that nobody has edited since.
///
/// Grids are made to be edited, and hold no checksum. So this goes by the manifest beside them,
/// which names them and was written after them.
pub(super) fn untouched_files(out: &Path) -> Vec<PathBuf> {
    let path = manifest_path(out);
    let is_ours = file::read_text(&path).is_ok_and(|source| is_as_written(&source.text));
    if !is_ours {
        return Vec::new();
    }
    let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
    let mut files = load::inputs::files(&path);
    files.retain(|file| modified(file) <= modified(&path));
    files
}

/// Whether a manifest has our heading, and no comment or key that a person has added.
fn is_as_written(manifest: &str) -> bool {
    const KEYS: [&str; 13] = [
        "",
        "[[sprites]]",
        "palettes",
        "name",
        "files",
        "palette",
        "bpp",
        "indices",
        "legend",
        "skins.default",
        "transparent",
        "frame_ms",
        "pivot",
    ];
    let Some(body) = manifest.strip_prefix(MANIFEST_HEADING) else { return false };
    body.lines().all(|line| KEYS.contains(&line.split(" = ").next().unwrap_or_default()))
}

fn manifest_path(out: &Path) -> PathBuf {
    out.with_file_name(format!("{}.{}", text::stem(out), manifest::FILE_NAME))
}

/// A `[[sprites]]` table under which every pixel of the grid at `path` keeps its value.
fn sprites_table(group: &SpriteGroup, sprite: &Sprite, path: &Path, palette: &str) -> String {
    let pattern = glob::Pattern::escape(&path.file_name().unwrap_or_default().to_string_lossy());
    let mut table = format!(
        "\n[[sprites]]\nname = {}\nfiles = [{}]\npalette = {}\nbpp = {}\n",
        toml_string(&text::stem(path)),
        toml_string(&pattern),
        toml_string(palette),
        group.depth
    );
    // Hex digits reach only 16 slots, and say nothing of a transparency that no pixel has.
    let has_value_0 = sprite.values().any(|values| values.pixels().contains(&0));
    if group.values.characters.len() > 16 || (group.values.transparent && !has_value_0) {
        table += &legend_keys(&group.values);
    } else {
        table += "indices = \"slots\"\n";
    }
    if sprite.frames.len() > 1 {
        table += &format!("frame_ms = {:?}\n", Vec::from_iter(sprite.frame_ms()));
    }
    if let Some(Pivot { x, y }) = sprite.frames[0].pivot {
        table += &format!("pivot = [{x}, {y}]\n");
    }
    table
}

fn legend_keys(Values { characters, transparent, .. }: &Values) -> String {
    let mut inks: Vec<String> = Vec::new();
    for (slot, character) in characters.iter().enumerate().skip(usize::from(*transparent)) {
        inks.push(format!("{} = {slot}", toml_key(&character.to_string())));
    }
    let legend = toml_string(&String::from_iter(characters));
    let opaque = if *transparent { "" } else { "transparent = false\n" };
    format!("legend = {legend}\nskins.default = {{ {} }}\n{opaque}", inks.join(", "))
}

fn palette(group: &SpriteGroup, name: &str) -> String {
    let slots = group.palette.iter().flat_map(|palette| palette.slots.clone()).collect();
    palette_file::toml(&Palette::new(group.name.span.with(name.to_owned()), slots))
}

fn grid(sprite: &Sprite, characters: &[char]) -> String {
    let mut text = String::new();
    for values in sprite.values() {
        if !text.is_empty() {
            text.push('\n');
        }
        for row in values.rows() {
            text.extend(row.iter().map(|&value| characters[usize::from(value)]));
            text.push('\n');
        }
    }
    text
}
