//! Lists the kinds of file that `convert` can write: one for each output format, from what that
//! format declares, two kinds of font file, and two kinds of art.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::format::{ConvertedFile, FontSupport, Format, Prefix};
use gridsprite_compile::emit::formats;
use gridsprite_compile::output_file::OutputFile;
use gridsprite_import::kind::extension;
use gridsprite_model::console::{Console, tile_extension};
use gridsprite_model::display::Display;
use gridsprite_model::text;

use super::font_file::FontFile;

const PICTURE: ConvertedFile =
    ConvertedFile { extension: "png", prefix: Prefix::None, holds_tags: false };
const GRID: ConvertedFile =
    ConvertedFile { extension: "txt", prefix: Prefix::None, holds_tags: true };

/// What an image or a font is converted to.
#[derive(Clone, Copy)]
pub enum ConvertTarget {
    /// The usual file of an output format.
    Output(&'static Format),
    /// The files that an output format writes with its `binary` key on.
    BinaryOutput(&'static Format),
    /// A font's own file, which no output format writes.
    FontFile(FontFile),
    /// A PNG of what the display will show.
    Picture,
    /// Character grids, with a palette and a manifest.
    Grid,
}

impl ConvertTarget {
    /// Lists the values of `--format`. Where two share an extension, it selects the first.
    pub fn all() -> Vec<Self> {
        let mut outputs = formats().0;
        // Bare pixels come first, so that `.bin` selects them whatever formats are added.
        outputs.sort_by_key(|format| !format.convert.is_bare_pixels);
        let font_files = [FontFile::Vlw, FontFile::Bdf].map(Self::FontFile);
        let art = [Self::Picture, Self::Grid];
        outputs.into_iter().map(Self::Output).chain(font_files).chain(art).collect()
    }

    /// Finds a target by its name or its format's name in a manifest, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|target| {
            target.name().eq_ignore_ascii_case(name)
                || target.format().is_some_and(|format| format.name.eq_ignore_ascii_case(name))
        })
    }

    /// Finds the target that a lowercase extension selects. A target's name works as one too.
    pub fn for_extension(extension: &str) -> Option<Self> {
        let has_it = |target: &Self| {
            let consoles = target.format().into_iter().flat_map(|format| format.consoles);
            let mut depths = consoles.flat_map(|console| console.depths);
            target.extension() == extension
                || depths.any(|&depth| extension == tile_extension(depth))
        };
        let found = Self::all().into_iter().find(has_it);
        found.or_else(|| Self::named(extension))
    }

    /// Returns the value of `--format` that selects the target.
    pub fn name(self) -> &'static str {
        match self {
            Self::Output(format) | Self::BinaryOutput(format) => format.convert.name,
            Self::FontFile(_) | Self::Picture | Self::Grid => self.extension(),
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Output(format) | Self::BinaryOutput(format) => format.convert.help,
            Self::FontFile(file) => file.help(),
            Self::Picture => "The picture as the display will show it",
            Self::Grid => "A character grid, with its palette and manifest beside it",
        }
    }

    pub fn extension(self) -> &'static str {
        self.file().extension
    }

    /// Returns the output format. A font file, a picture and a grid have none.
    pub fn format(self) -> Option<&'static Format> {
        match self {
            Self::Output(format) | Self::BinaryOutput(format) => Some(format),
            Self::FontFile(_) | Self::Picture | Self::Grid => None,
        }
    }

    /// Returns the target that `--binary` turns this one into, if there is one.
    pub fn binary_variant(self) -> Option<Self> {
        match self {
            Self::Output(format) if format.convert.binary_file.is_some() => {
                Some(Self::BinaryOutput(format))
            }
            _ => None,
        }
    }

    pub(super) fn file(self) -> &'static ConvertedFile {
        match self {
            Self::Output(format) => &format.convert.file,
            Self::BinaryOutput(format) => {
                format.convert.binary_file.as_ref().unwrap_or(&format.convert.file)
            }
            Self::FontFile(file) => file.file(),
            Self::Picture => &PICTURE,
            Self::Grid => &GRID,
        }
    }

    /// Returns true if the format lists this among the output keys that only some formats take.
    pub(super) fn takes_key(self, key: &str) -> bool {
        self.format().is_some_and(|format| format.keys.contains(&key))
    }

    pub(super) fn is_bare_pixels(self) -> bool {
        self.format().is_some_and(|format| format.convert.is_bare_pixels)
    }

    /// Returns the console that the target is for with this display, if any.
    pub(super) fn console(self, display: Display) -> Option<&'static Console> {
        self.format()?.console(display)
    }

    pub(super) fn is_for_a_console(self) -> bool {
        self.format().is_some_and(|format| !format.consoles.is_empty())
    }

    /// Returns true if `out` is written as a picture of the result. For a console, the
    /// extension asks for that.
    pub(super) fn draws(self, out: &Path) -> bool {
        matches!(self, Self::Picture)
            || (self.is_for_a_console() && extension(out) == PICTURE.extension)
    }

    /// Returns true if the target can take a picture as a map of tiles.
    pub(super) fn holds_backgrounds(self) -> bool {
        self.is_for_a_console() || matches!(self, Self::Picture)
    }

    pub fn holds_images(self) -> bool {
        !matches!(self, Self::FontFile(_))
    }

    pub fn holds_fonts(self) -> bool {
        self.fonts() != FontSupport::None
    }

    pub(super) fn fonts(self) -> FontSupport {
        match self {
            Self::Output(format) | Self::BinaryOutput(format) => format.convert.fonts,
            Self::FontFile(_) => FontSupport::WithoutKerning,
            // The picture of a font is a specimen of its glyphs.
            Self::Picture => FontSupport::Full,
            Self::Grid => FontSupport::None,
        }
    }

    /// Gives an output's files their paths. A single file becomes `out` itself. Several, such as a
    /// console's or the frames of an animation, keep their own names in the folder of `out`.
    pub(super) fn with_paths(
        self,
        out: &Path,
        mut files: Vec<OutputFile>,
    ) -> Vec<(PathBuf, Vec<u8>)> {
        if matches!(self, Self::Output(_)) && !self.is_for_a_console() {
            files.truncate(1);
        }
        let is_alone = files.len() == 1;
        let path = |name: &str| if is_alone { out.to_owned() } else { out.with_file_name(name) };
        files.into_iter().map(|file| (path(&file.name), file.bytes)).collect()
    }

    /// Returns what the identifiers in the file `out` start with.
    pub(super) fn prefix(self, out: &Path, is_font: bool) -> Option<String> {
        let stem = text::stem(out);
        match self.file().prefix {
            Prefix::None => None,
            Prefix::WordForImages(word) if !is_font => Some(format!("{word} {stem}")),
            Prefix::WordForImages(_) | Prefix::FileStem => Some(stem),
        }
    }
}

/// Joins words for a message, as in "a, b or c".
pub fn alternatives(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}
