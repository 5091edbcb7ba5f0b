//! Pairs an output with its size. Budgets, size tables, reports and diffs all read this.

use gridsprite_model::encode::size::{ByteCounts, GroupSize, OutputSize};

use crate::resolve::output::Output;

pub struct Measured<'a> {
    pub output: &'a Output,
    pub size: OutputSize<'a>,
}

/// One line of a table of sizes.
pub struct SizeRow {
    pub output: String,
    /// A group's name, or `(themes)` for what belongs to no group.
    pub name: String,
    /// `sprites`, `frames` and `bpp` are empty in the themes' row. A font's `frames` counts its
    /// glyphs, and a table's its keys.
    pub sprites: String,
    pub frames: String,
    pub bpp: String,
    pub bytes: ByteCounts,
    /// The RAM that decoding takes while a group is drawn.
    pub decoder_ram: usize,
}

impl Measured<'_> {
    /// Names the output by its format and path, as in `bin data`.
    pub fn label(&self) -> String {
        let config = &self.output.config;
        format!("{} {}", self.output.format.name, config.path_as_written).trim_end().to_owned()
    }

    /// Lists a row for the themes, and for each group, font and table. They add up to the output's size.
    pub fn rows(&self) -> Vec<SizeRow> {
        let mut rows: Vec<SizeRow> = Vec::new();
        if self.size.themes.total() > 0 {
            rows.push(SizeRow {
                output: self.label(),
                name: "(themes)".to_owned(),
                sprites: String::new(),
                frames: String::new(),
                bpp: String::new(),
                bytes: self.size.themes,
                decoder_ram: 0,
            });
        }
        rows.extend(self.size.groups.iter().map(|size| self.row(size)));
        rows.extend(self.size.fonts.iter().map(|(font, bytes)| SizeRow {
            output: self.label(),
            name: font.name.value.clone(),
            sprites: String::new(),
            frames: font.face.glyphs.len().to_string(),
            bpp: font.depth.bits().to_string(),
            bytes: *bytes,
            decoder_ram: 0,
        }));
        rows.extend(self.size.strings.iter().map(|(table, bytes)| SizeRow {
            output: self.label(),
            name: table.name.value.clone(),
            sprites: String::new(),
            frames: table.keys.len().to_string(),
            bpp: String::new(),
            bytes: *bytes,
            decoder_ram: 0,
        }));
        rows
    }

    fn row(&self, size: &GroupSize<'_>) -> SizeRow {
        let frames: usize = size.sprites.iter().map(|(sprite, _)| sprite.frames.len()).sum();
        SizeRow {
            output: self.label(),
            name: size.group.name.value.clone(),
            sprites: size.sprites.len().to_string(),
            frames: frames.to_string(),
            bpp: size.bits_per_pixel.to_string(),
            bytes: size.bytes(),
            decoder_ram: size.decoder_ram,
        }
    }
}
