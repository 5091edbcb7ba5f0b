//! Writes the headers that a C program of the benchmark includes, for one picture and one way to
//! draw it.

use std::fs;
use std::path::Path;

use crate::case::convert;
use crate::picture::Picture;
use crate::{GRIDSPRITE, Outcome};

pub const FOR_SPEED: &str = "-O2";
/// The levels of optimisation at which each C program is built.
pub const LEVELS: [&str; 2] = [FOR_SPEED, "-Os"];

/// One program of `firmware/benchmark/c`, and what it is given.
#[derive(Clone, Copy)]
pub struct CCase<'a> {
    pub label: &'a str,
    pub program: &'a str,
    /// The flags with which the picture is converted, if the program uses generated code.
    pub flags: Option<&'a [&'a str]>,
    pub is_flipped: bool,
}

impl<'a> CCase<'a> {
    /// Describes a program that draws the picture as it is converted with these flags.
    pub fn new(label: &'a str, program: &'a str, flags: &'a [&'a str]) -> Self {
        Self { flags: Some(flags), ..Self::plain(label, program) }
    }

    /// Describes a program that needs only the plain arrays of pixels, which every case gets.
    pub fn plain(label: &'a str, program: &'a str) -> Self {
        Self { label, program, flags: None, is_flipped: false }
    }

    pub fn write(&self, picture: &Picture, folder: &Path) -> Outcome<()> {
        let is_compressed = self.flags.is_some_and(|flags| flags.contains(&"--compress"));
        let facts = [
            ("CELL_WIDTH", picture.width),
            ("CELL_HEIGHT", picture.height),
            ("CELLS", picture.cells.len()),
            ("COLUMNS", picture.columns),
            ("IS_TRANSPARENT", picture.is_transparent.into()),
            ("IS_FLIPPED", self.is_flipped.into()),
            ("IS_COMPRESSED", is_compressed.into()),
        ];
        let defines = facts.map(|(name, value)| format!("#define {name} {value}\n"));
        fs::write(folder.join("picture.h"), defines.concat())?;

        let arrays = format!(
            "static const uint16_t PALETTE[] = {:?};\nstatic const uint8_t VALUES[] = {:?};\n",
            picture.palette,
            picture.packed(&picture.cells.concat())
        );
        fs::write(folder.join("indexed.h"), arrays.replace("= [", "= {").replace("];", "};"))?;

        match self.flags {
            Some(flags) => convert(picture, Path::new(GRIDSPRITE), flags, "cells.h", folder),
            None => Ok(()),
        }
    }
}
