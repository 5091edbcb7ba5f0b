//! A font's file in, and its glyphs out.

pub(crate) mod bdf;
pub(crate) mod bmfont;
mod number;
#[cfg(feature = "outline-fonts")]
pub(crate) mod outline;

use std::path::Path;

use super::kind::extension;

/// The kinds of file that are fonts and nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FontKind {
    Outline,
    Bdf,
    BmFont,
}

impl FontKind {
    pub fn promised_by(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2" => Some(Self::Outline),
            "bdf" => Some(Self::Bdf),
            "fnt" => Some(Self::BmFont),
            _ => None,
        }
    }
}
