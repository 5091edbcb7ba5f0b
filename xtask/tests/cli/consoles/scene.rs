//! Makes a project with a bit of everything that a console shows: a Tiled map of two layers, with
//! every flip and an animated tile, a sprite of two frames and two palettes, a font and two themes.

use fastrand::Rng;

use super::{color, noise, png, tiled};
use crate::preview::Picture;
use crate::project::{DAY, Project};

/// The font's only glyph, with `#` for ink.
pub const GLYPH: [&str; 3] = ["####", "#...", "###."];

/// `map_keys` and `output_keys` are further keys for the map `level` and for the output.
pub fn project(format: &str, map_keys: &str, output_keys: &str) -> Project {
    let project = Project::empty();
    let manifest = format!(
        "version = 1\ndefault_palette = 'Day'\n\
         [[maps]]\nname = 'level'\nfiles = 'level.tmx'\ncolors = 255\nadjust = true\n{map_keys}\n\
         [[sprites]]\nname = 'cast'\nfiles = 'hero.png'\ncell = [24, 20]\npivot = 'bottom'\ncolors = 255\nadjust = true\n\
         [[fonts]]\nname = 'text'\nfile = 'font.txt'\nglyphs = 'F'\n\
         [[outputs]]\npath = 'out'\nformat = '{format}'\n{output_keys}\n"
    );
    project.write("assets.toml", manifest).write("palettes/day.toml", DAY);
    project.write(
        "palettes/night.toml",
        "name = 'Night'\nextends = 'Day'\n[adjust]\nlightness = 0.6\n",
    );
    project.write("tiles.png", png(&tileset())).write("level.tmx", level());
    project.write("hero.png", png(&hero())).write("font.txt", GLYPH.join("\n"));
    project
}

/// Draws four tiles of ground and two of a thing on it, each of 16 x 16. All share colour 0.
fn tileset() -> Picture {
    let quarter = |number: usize| match number % 12 {
        column @ ..8 => [0, 1, 2, 3].map(|at| color(at.min(1) * (at + 3 * (column % 4)))).to_vec(),
        _ => vec![0, color(0)],
    };
    noise(12, &Vec::from_iter((0..24).map(quarter)))
}

fn level() -> String {
    let mut rng = Rng::with_seed(5);
    let ground =
        Vec::from_iter((0..150).map(|_| (rng.u32(..8) << 29 | rng.u32(1..=4)).to_string()));
    let things = Vec::from_iter((0..150).map(|at| if at % 17 == 2 { "5" } else { "0" }));
    let layer = |name: &str, cells: String| {
        format!(
            r#"<layer name="{name}" width="15" height="10"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    format!(
        r#"<map orientation="orthogonal" width="15" height="10" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/>
<tile id="4"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile></tileset>
{}
{}
</map>"#,
        layer("ground", ground.join(",")),
        layer("things", things.join(","))
    )
}

/// Draws two frames of 24 x 20, of which the second mirrors the first. A third of each has colours
/// of its own.
fn hero() -> Picture {
    let mut picture = tiled(6, 3, |tile, x, y| {
        let (x, y) = (tile % 6 * 8 + x, tile / 6 * 8 + y);
        let x = x.min(47 - x);
        match (x * x * x + 3 * y * y + x * y) % 13 % 4 {
            0 => 0,
            slot => color(40 + slot + 3 * (x / 16)),
        }
    });
    picture.pixels.truncate(48 * 20);
    picture
}
