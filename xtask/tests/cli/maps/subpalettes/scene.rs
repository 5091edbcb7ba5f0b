//! Makes a map whose tiles are two shapes in several colourings, under two themes.
//!
//! The map has every flip, a layer with transparency, a tile whose animation changes its
//! sub-palette, and a tile object.

use crate::image_files::rgba_png;
use crate::preview::Picture;
use crate::project::Project;

/// A tile has a whole group of 8 pixels in each row, and some columns beyond it.
pub const SIDE: usize = 10;
/// The tiles in the sheet. The map stores a frame for each.
pub const FRAMES: usize = 5;
pub const WIDTH: usize = 4 * SIDE;
pub const HEIGHT: usize = 2 * SIDE;
pub const THEMES: [&str; 2] = ["Day", "Night"];
/// A moment in each step of the animation.
pub const MOMENTS: [u32; 2] = [0, 120];
/// A colour in RGB565 that no tile has, which marks the pixels that were not drawn.
pub const UNDRAWN: u16 = 0x1234;

const COLORS: [u32; 9] =
    [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0xFFFFFF, 0x840000, 0x008200];

/// One way to store the map. Its group is `sN`, and `pN` is that group without sub-palettes.
pub struct Variant {
    pub subpalettes: &'static str,
    pub compress: &'static str,
    pub is_soft: bool,
}

const fn variant(subpalettes: &'static str, compress: &'static str, is_soft: bool) -> Variant {
    Variant { subpalettes, compress, is_soft }
}

pub const VARIANTS: [Variant; 7] = [
    variant("subpalettes = 8\nbpp = 2", "none", false),
    variant("subpalettes = 4\nbpp = 4", "none", false),
    variant("subpalettes = 1\nbpp = 8", "none", false),
    variant("subpalettes = 8\nbpp = 2", "lz", false),
    variant("subpalettes = 8\nbpp = 2", "smallest", false),
    variant("subpalettes = 8\nbpp = 2", "none", true),
    variant("subpalettes = 8\nbpp = 2", "rle", true),
];

/// Draws three opaque tiles of one shape, and then two of another shape with holes.
fn sheet(hole: u32) -> Vec<u8> {
    let pixel = |at: usize| {
        let (tile, x, y) = (at / SIDE % FRAMES, at % SIDE, at / (FRAMES * SIDE));
        let part = if tile < 3 { (x * x + y * (x + 2)) % 7 % 3 } else { (x + y * y) % 5 % 3 };
        let color = COLORS[tile % 3 * 3 + part] << 8;
        color | if tile >= 3 && part == 2 { hole } else { 0xFF }
    };
    rgba_png((FRAMES * SIDE) as u32, &Vec::from_iter((0..FRAMES * SIDE * SIDE).map(pixel)))
}

fn map(sheet: &str) -> String {
    let layer = |name: &str, tiles: [u32; 8]| {
        let flipped = |(flips, tile): (u32, u32)| if tile == 0 { 0 } else { flips << 29 | tile };
        let cells = Vec::from_iter((0..).zip(tiles).map(flipped).map(|cell| cell.to_string()));
        let data = format!("<data encoding='csv'>{}</data>", cells.join(","));
        format!("<layer name='{name}' width='4' height='2'>{data}</layer>")
    };
    let layers =
        layer("ground", [1, 2, 3, 0, 3, 1, 2, 3]) + &layer("top", [0, 5, 0, 4, 5, 0, 4, 5]);
    format!(
        "<map orientation='orthogonal' width='4' height='2' tilewidth='{SIDE}' tileheight='{SIDE}'>
        <tileset firstgid='1' name='set' tilewidth='{SIDE}' tileheight='{SIDE}'><image source='{sheet}'/>
        <tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='2' duration='50'/></animation></tile>
        </tileset>{layers}
        <objectgroup name='things' visible='0'><object id='1' type='gem' gid='5' x='0' y='{SIDE}' width='{SIDE}' height='{SIDE}'/></objectgroup>
        </map>"
    )
}

/// Makes a project with the map's files and an output in `out`, but no group yet.
fn project(output: &str) -> Project {
    let project = Project::empty();
    for (name, mask) in [("Day", 0), ("Night", 0x42_2042)] {
        let slots = COLORS.iter().enumerate();
        let slots = slots.map(|(slot, color)| format!("{slot} = '#{:06X}'\n", color ^ mask));
        let palette = format!("name = '{name}'\n[slots]\n{}", String::from_iter(slots));
        project.write(&format!("palettes/{name}.toml"), palette);
    }
    project.write("cut.png", sheet(0)).write("cut/m.tmx", map("../cut.png"));
    project.write("soft.png", sheet(0x88)).write("soft/m.tmx", map("../soft.png"));
    let start = "version = 1\ndefault_palette = 'Day'";
    project.write("assets.toml", format!("{start}\n[[outputs]]\npath = 'out'\n{output}\n"));
    project
}

/// Makes a project with the one group `g`, which has these keys.
pub fn with_map(output: &str, keys: &str) -> Project {
    let project = project(output);
    project.append("assets.toml", &format!("[[maps]]\nname = 'g'\nfiles = 'cut/m.tmx'\n{keys}\n"));
    project
}

/// Makes a project with both groups of each of `VARIANTS`.
pub fn with_variants(output: &str) -> Project {
    let project = project(output);
    for (number, Variant { subpalettes, compress, is_soft }) in VARIANTS.iter().enumerate() {
        let art =
            if *is_soft { "'soft/m.tmx'\nalpha = 'keep'\ncolors = 16" } else { "'cut/m.tmx'" };
        for (letter, keys) in [('p', ""), ('s', subpalettes)] {
            let group = format!("name = '{letter}{number}'\ncompress = '{compress}'\n{keys}");
            project.append("assets.toml", &format!("[[maps]]\nfiles = {art}\n{group}\n"));
        }
    }
    project
}

/// Previews the map without soft alpha in RGB565, for each theme and then for each moment.
pub fn previews(project: &Project) -> Vec<Vec<u16>> {
    let word = |pixel: &u32| match pixel.to_be_bytes().map(u16::from) {
        [.., 0] => UNDRAWN,
        [r, g, b, _] => (r >> 3) << 11 | (g >> 2) << 5 | b >> 3,
    };
    let mut all: Vec<Vec<u16>> = Vec::new();
    for theme in THEMES {
        for ms in MOMENTS {
            let picture = Picture::of(project, &format!("{theme} --map s0/m --at-ms {ms}"));
            let words: Vec<u16> = picture.pixels.iter().map(word).collect();
            assert!(words.len() == WIDTH * HEIGHT && !all.contains(&words));
            all.push(words);
        }
    }
    all
}
