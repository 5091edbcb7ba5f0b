//! Writes the files that a benchmark program includes, for one picture and one way to draw it.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::peers::Writer;
use crate::picture::{PANEL_HEIGHT, PANEL_WIDTH, Picture};
use crate::{GRIDSPRITE, Outcome};

/// One program of `firmware/benchmark`, and what it is given.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub label: &'a str,
    pub program: &'a str,
    pub data: Data<'a>,
    pub is_flipped: bool,
    pub is_swapped: bool,
}

#[derive(Clone, Copy)]
pub enum Data<'a> {
    /// The picture, as this build of gridsprite converts it with these flags.
    Sprite(&'a Path, &'a [&'a str]),
    Files(Writer),
    /// Only the plain arrays of pixels, which every case gets.
    Arrays,
}

impl<'a> Case<'a> {
    pub fn new(label: &'a str, program: &'a str, data: Data<'a>) -> Self {
        Self { label, program, data, is_flipped: false, is_swapped: false }
    }

    pub fn write(&self, picture: &Picture, folder: &Path) -> Outcome<()> {
        write_panel(PANEL_WIDTH, PANEL_HEIGHT, folder)?;
        self.write_arrays(picture, folder)?;
        match self.data {
            Data::Sprite(gridsprite, flags) => {
                self.write_sprite(picture, gridsprite, flags, folder)
            }
            Data::Files(writer) => write_files(picture, writer, folder),
            Data::Arrays => Ok(()),
        }
    }

    fn write_arrays(&self, picture: &Picture, folder: &Path) -> Outcome<()> {
        let Picture { width, height, columns, is_transparent, .. } = picture;
        let Self { is_flipped, is_swapped, .. } = self;
        let cells = picture.cells.len();
        let facts = format!(
            "pub const CELL: Size = Size::new({width}, {height});
            pub const CELLS: usize = {cells};
            pub const COLUMNS: u32 = {columns};
            pub const IS_TRANSPARENT: bool = {is_transparent};
            pub const IS_FLIPPED: bool = {is_flipped};
            pub const IS_SWAPPED: bool = {is_swapped};"
        );
        fs::write(folder.join("picture.rs"), facts)?;

        let values = picture.cells.concat();
        let raw =
            values.iter().flat_map(|&value| picture.palette[usize::from(value)].to_be_bytes());
        fs::write(folder.join("raw.bin"), raw.collect::<Vec<u8>>())?;
        fs::write(folder.join("raw.rs"), "static PIXELS: &[u8] = include_bytes!(\"raw.bin\");")?;

        let bpp = picture.bpp();
        let in_order = |&color: &u16| if *is_swapped { color.swap_bytes() } else { color };
        let mut palette: Vec<u16> = picture.palette.iter().map(in_order).collect();
        palette.resize(1 << bpp, 0);
        fs::write(folder.join("indexed.bin"), picture.packed(&values))?;
        let indexed = format!(
            "const BPP: usize = {bpp};
            static PALETTE: [u16; 1 << BPP] = {palette:?};
            static VALUES: &[u8] = include_bytes!(\"indexed.bin\");"
        );
        Ok(fs::write(folder.join("indexed.rs"), indexed)?)
    }

    fn write_sprite(
        &self,
        picture: &Picture,
        gridsprite: &Path,
        flags: &[&str],
        folder: &Path,
    ) -> Outcome<()> {
        convert(picture, gridsprite, flags, "assets.rs", folder)?;
        let flip = if self.is_flipped { ".flipped_x()" } else { "" };
        let source = format!(
            "include!(\"assets.rs\");
            /// The optimiser cannot see which sprite it is, as in a program that has many.
            #[inline(always)]
            fn image(index: usize) -> SpriteImage<'static, Color> {{
                let (sprite, theme) = core::hint::black_box((&sprites::CELLS, Theme::DEFAULT));
                sprite.frame(index).image(sprites::Skin::Default, theme){flip}
            }}"
        );
        Ok(fs::write(folder.join("sprite.rs"), source)?)
    }
}

/// Has a build of gridsprite convert the picture into the file `output`, with these flags.
pub fn convert(
    picture: &Picture,
    gridsprite: &Path,
    flags: &[&str],
    output: &str,
    folder: &Path,
) -> Outcome<()> {
    write_png(picture, &folder.join("cells.png"))?;
    let mut convert = Command::new(gridsprite);
    convert.current_dir(folder).args(["convert", "cells.png", "-o", output, "--cell"]);
    let converted =
        convert.arg(format!("{}x{}", picture.width, picture.height)).args(flags).output()?;
    if converted.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&converted.stderr).into())
    }
}

/// Runs this build of gridsprite, and returns what it printed.
pub fn gridsprite(arguments: &[&str], folder: &Path) -> Outcome<Vec<u8>> {
    let ran = Command::new(GRIDSPRITE).current_dir(folder).args(arguments).output()?;
    if ran.status.success() {
        Ok(ran.stdout)
    } else {
        Err(String::from_utf8_lossy(&ran.stderr).into())
    }
}

/// Writes a panel and an empty picture, for programs that draw a map or text instead.
pub fn write_empty(width: usize, height: usize, folder: &Path) -> Outcome<()> {
    write_panel(width, height, folder)?;
    Case::new("", "nothing", Data::Arrays).write_arrays(&Picture::default(), folder)
}

pub fn write_panel(width: usize, height: usize, folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder)?;
    let source = format!("pub const WIDTH: usize = {width};\nconst HEIGHT: usize = {height};");
    fs::write(folder.join("panel.rs"), source)?;
    let source = format!("#define WIDTH {width}\n#define HEIGHT {height}\n");
    Ok(fs::write(folder.join("panel.h"), source)?)
}

/// Writes the picture as a PNG, with its cells one below another.
fn write_png(picture: &Picture, path: &Path) -> Outcome<()> {
    let height = picture.height * picture.cells.len();
    let mut encoder = png::Encoder::new(File::create(path)?, picture.width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    let palette = (0..picture.palette.len()).flat_map(|value| picture.rgb(value as u8));
    encoder.set_palette(palette.collect::<Vec<u8>>());
    if picture.is_coverage {
        encoder.set_palette(vec![u8::MAX; 3 * 16]);
        encoder.set_trns((0..16).map(|level| 17 * level).collect::<Vec<u8>>());
    } else if picture.is_transparent {
        encoder.set_trns(vec![0]);
    }
    Ok(encoder.write_header()?.write_image_data(&picture.cells.concat())?)
}

fn write_files(picture: &Picture, writer: Writer, folder: &Path) -> Outcome<()> {
    let mut source = format!("static FILES: [&[u8]; {}] = [", picture.cells.len());
    for cell in &picture.cells {
        writeln!(source, "&{:?},", writer(picture, cell)?)?;
    }
    Ok(fs::write(folder.join("files.rs"), source + "];")?)
}
