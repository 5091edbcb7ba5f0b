//! Makes seeded random art at every depth and at widths 1 to 17, and says how it must look.

use crate::image_files::rgba_png;
use crate::project::Project;

/// The height of every specimen, which is more than one page of eight rows.
pub const HEIGHT: usize = 10;
const LEGEND: &str = ".abcdefghijklmnopqrstuvwxyz";

/// Each group's name and depth. `solid` has no transparency, and `photo` is made of images.
pub const GROUPS: [(&str, u8); 6] =
    [("one", 1), ("two", 2), ("four", 4), ("eight", 8), ("solid", 2), ("photo", 16)];

pub struct Specimen {
    pub group: &'static str,
    pub bpp: u8,
    pub width: usize,
    /// Each pixel's colour in RGB565, or `None` where it is transparent.
    pub pixels: Vec<Option<u16>>,
}

/// Gives a slot a colour that is bright enough to survive RGB332, and whose two bytes differ.
fn slot_color(slot: usize) -> u16 {
    (slot as u16).wrapping_mul(0x3B35).wrapping_add(0x1021) | 0x0100
}

/// Widens an RGB565 colour to 0xRRGGBB.
pub fn rgb(packed: u16) -> u32 {
    let packed = u32::from(packed);
    let channel = |value: u32, most: u32| (value * 255 + most / 2) / most;
    channel(packed >> 11, 31) << 16 | channel(packed >> 5 & 63, 63) << 8 | channel(packed & 31, 31)
}

/// Maps a pixel value to a different slot number, so that a format which confuses the two fails.
fn slot_of(value: usize) -> usize {
    value ^ 5
}

/// Makes a project with these groups, and one output with these keys.
pub fn project(groups: &[&str], output: &str) -> (Project, Vec<Specimen>) {
    let (project, mut rng, mut specimens) = (Project::empty(), fastrand::Rng::with_seed(7), vec![]);
    let palette: String = (0..32).map(|slot| format!("{:06x}\n", rgb(slot_color(slot)))).collect();
    let mut manifest = "version = 1\n".to_owned();
    for (group, bpp) in GROUPS.into_iter().filter(|(group, _)| groups.contains(group)) {
        let is_solid = group == "solid";
        let values = if is_solid { 3 } else { LEGEND.len().min(1 << bpp) };
        manifest += &format!("[[sprites]]\nname = '{group}'\nfiles = '{group}/*'\nbpp = {bpp}\n");
        if bpp < 16 {
            manifest += &format!("legend = '{}'\ntransparent = {}\n", &LEGEND[..values], !is_solid);
            for value in usize::from(!is_solid)..values {
                let ink = &LEGEND[value..=value];
                manifest += &format!("skins.default.'{ink}' = {}\n", slot_of(value));
            }
        }
        for width in 1..=17 {
            // Every third photo has no clear pixel, and so no mask.
            let least = usize::from(bpp == 16 && width % 3 == 0);
            let drawn: Vec<usize> = (0..width * HEIGHT).map(|_| rng.usize(least..values)).collect();
            let color =
                |&value: &usize| (value > 0 || is_solid).then(|| slot_color(slot_of(value)));
            let pixels: Vec<Option<u16>> = drawn.iter().map(color).collect();
            if bpp == 16 {
                let rgba: Vec<u32> =
                    pixels.iter().map(|c| c.map_or(0, |c| rgb(c) << 8 | 255)).collect();
                project.write(&format!("{group}/w{width:02}.png"), rgba_png(width as u32, &rgba));
            } else {
                let rows = drawn.chunks(width).map(|row| {
                    row.iter().map(|&value| &LEGEND[value..=value]).collect::<String>() + "\n"
                });
                project.write(&format!("{group}/w{width:02}.txt"), rows.collect::<String>());
            }
            specimens.push(Specimen { group, bpp, width, pixels });
        }
    }
    project.write("palettes/test.hex", palette);
    project.write("assets.toml", format!("{manifest}[[outputs]]\npath = 'out'\n{output}\n"));
    (project, specimens)
}

pub fn every_group() -> [&'static str; 6] {
    GROUPS.map(|(group, _)| group)
}

impl Specimen {
    /// Returns what the specimen's identifiers start with in C.
    pub fn stem(&self) -> String {
        format!("assets_{}_w{:02}", self.group, self.width)
    }

    /// Writes the specimen as a reader prints it.
    pub fn line(&self) -> String {
        line(&self.pixels, self.width)
    }
}

/// Writes pixels as the C readers print them: in hexadecimal, with `.` for transparent and `/`
/// between rows.
pub fn line(pixels: &[Option<u16>], width: usize) -> String {
    let word = |pixel: &Option<u16>| pixel.map_or(". ".to_owned(), |color| format!("{color:x} "));
    let rows: Vec<String> =
        pixels.chunks(width).map(|row| row.iter().map(word).collect()).collect();
    rows.join("/ ")
}
