//! Describes an output format to the stages that run before anything is emitted.
//!
//! Each format's folder in `emit/` declares a [`Format`]. The manifest's reader and `resolve` ask
//! these descriptions, and so never test for a format by name.

use gridsprite_model::console::Console;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;

/// What an output format is called, which keys it takes, and what it can hold.
pub struct Format {
    /// The value of an output's `format` key.
    pub name: &'static str,
    /// The output keys that this format takes and some others do not. A key that no format lists
    /// is for all of them.
    pub keys: &'static [&'static str],
    /// True if it takes the layouts of particular libraries, such as `xbm`.
    pub has_library_layouts: bool,
    /// True if its assets are always files of bytes, and not source code.
    pub is_binary: bool,
    pub soft_alpha: SoftAlpha,
    /// True if its consumer draws in RGB332, and skips each pixel whose byte is 0.
    pub skips_rgb332_zero: bool,
    /// True if its consumer draws only with a palette's slots, so that a role cannot be a colour.
    pub draws_only_slots: bool,
    /// True if its consumer can order Hebrew and Arabic, and join Arabic, as it draws them.
    pub orders_text: bool,
    /// The consoles that it is for, of which the display chooses one. The first is the default.
    pub consoles: &'static [&'static Console],
    pub convert: ConvertFormat,
}

impl Format {
    /// Returns the console that has this display, if the format is for one.
    pub fn console(&self, display: Display) -> Option<&'static Console> {
        self.consoles.iter().copied().find(|console| console.display == display)
    }
}

/// How `convert` offers a format, where it writes one file for one image or font.
pub struct ConvertFormat {
    /// The value of `--format`. The format's name in a manifest is accepted too.
    pub name: &'static str,
    /// Describes the format in `--help`.
    pub help: &'static str,
    pub file: ConvertedFile,
    /// What is written instead if the `binary` key is on, for a format that takes that key.
    pub binary_file: Option<ConvertedFile>,
    pub fonts: FontSupport,
    /// True if the file is the pixels alone, with no colours or sizes to say what they mean.
    pub is_bare_pixels: bool,
    /// True if the format has a depth of its own, so that `--bpp` must set the output's `bpp` too.
    pub has_own_depth: bool,
}

/// A kind of file that `convert` writes.
pub struct ConvertedFile {
    /// The extension, with no dot. It also selects the format when `--format` is left out.
    pub extension: &'static str,
    pub prefix: Prefix,
    /// True if the file can name several sprites, and so can hold one for each tag of an image.
    pub holds_tags: bool,
}

/// What the identifiers in a converted file start with. C has one namespace, so there each file
/// needs a prefix of its own.
#[derive(Clone, Copy)]
pub enum Prefix {
    None,
    /// The file's name, without its extension.
    FileStem,
    /// The file's stem for a font. For an image, this word and then the stem.
    WordForImages(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FontSupport {
    None,
    /// The format holds fonts but no kerning, so `convert` leaves kerning out by default.
    WithoutKerning,
    Full,
}

/// When a program draws soft alpha through the same calls as it draws any other sprite.
#[derive(Clone, Copy)]
pub enum SoftAlpha {
    Always,
    /// Only at 16 or 24 bits a pixel.
    InFullColor,
    Never,
}

impl SoftAlpha {
    /// Returns true if soft alpha is blended at `bpp`, the depth that the manifest asks for, if
    /// any.
    pub fn is_blended_at(self, bpp: Option<ColorDepth>) -> bool {
        match self {
            Self::Always => true,
            Self::InFullColor => bpp.is_none_or(ColorDepth::is_full_color),
            Self::Never => false,
        }
    }
}

/// Every format that a manifest may name. The first is used where a manifest has no output.
#[derive(Clone, Default)]
pub struct Formats(pub Vec<&'static Format>);

impl Formats {
    pub fn find(&self, name: &Name) -> Result<&'static Format, Diagnostic> {
        let found = self.0.iter().find(|format| format.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| name.unknown("value", self.0.iter().map(|format| format.name)))
    }

    pub fn default_format(&self) -> &'static Format {
        self.0[0]
    }

    /// Returns the names of the formats that pass a test, for a message to list.
    pub fn names_where(&self, test: impl Fn(&Format) -> bool) -> Vec<&'static str> {
        self.0.iter().filter(|format| test(format)).map(|format| format.name).collect()
    }
}
