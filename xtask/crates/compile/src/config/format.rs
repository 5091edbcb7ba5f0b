//! Describes an output format to the stages that run before anything is emitted.
//!
//! Each format's folder in `emit/` declares a [`Format`]. The manifest's reader and `resolve` ask
//! these descriptions, and so never test for a format by name.

use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;

/// What an output format is called, which keys it takes, and what it can hold.
pub struct Format {
    /// The value of an output's `format` key.
    pub name: &'static str,
    /// The keys that it takes, of those that only some formats do.
    pub keys: &'static [&'static str],
    /// True if it takes the layouts of particular libraries, such as `xbm`.
    pub has_library_layouts: bool,
    /// True if its assets are always files of bytes, and not source code.
    pub is_binary: bool,
    pub soft_alpha: SoftAlpha,
    /// True if its consumer draws in RGB332, and skips each pixel whose byte is 0.
    pub skips_rgb332_zero: bool,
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
    /// `bpp` is the depth that the manifest asks for, if it does.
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

    /// The names of the formats that pass a test, for a message to list.
    pub fn names_where(&self, test: impl Fn(&Format) -> bool) -> Vec<&'static str> {
        self.0.iter().filter(|format| test(format)).map(|format| format.name).collect()
    }
}
