//! Identifies a file's type by its signature, and gets a path's extension.

use std::path::Path;

use crate::image::formats::FORMATS;
use crate::image::reader::{ImageFormat, has_bytes_at};

/// The type of a binary file, as its signature shows it.
#[derive(Clone, Copy)]
pub(crate) enum FileType {
    Image(&'static ImageFormat),
    RiffPalette,
    SwatchExchange,
    /// A type that has no reader, and is recognised only so that an error can name it.
    Unsupported(&'static str),
}

impl FileType {
    /// Identifies a file by its first bytes. Returns `None` if they are no known signature.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if let Some(format) = FORMATS.iter().find(|format| (format.has_signature)(bytes)) {
            return Some(Self::Image(format));
        }
        let at = |offset: usize, signature: &[u8]| has_bytes_at(bytes, offset, signature);
        if at(0, b"RIFF") && at(8, b"PAL ") {
            return Some(Self::RiffPalette);
        }
        if at(0, b"ASEF\0") {
            return Some(Self::SwatchExchange);
        }
        let name = if at(0, b"RIFF") && bytes.contains(&0) {
            "a RIFF file of another kind"
        } else if at(0, b"MM\0*") || at(0, b"II*\0") {
            "a TIFF image"
        } else if at(0, b"\0\0") && at(4, b"ftypavif") {
            "an AVIF image"
        } else if at(0, b"8BPS\0") {
            "a Photoshop document"
        } else if at(0, b"PK\x03\x04") {
            "a ZIP archive"
        } else if at(0, b"version https://git-lfs") {
            "a Git LFS pointer whose file was not fetched"
        } else {
            return None;
        };
        Some(Self::Unsupported(name))
    }

    /// Returns the type's name as a message gives it, such as "a PNG image".
    pub fn name(self) -> &'static str {
        match self {
            Self::Image(format) => format.name,
            Self::RiffPalette => "a RIFF palette",
            Self::SwatchExchange => "an Adobe Swatch Exchange file",
            Self::Unsupported(name) => name,
        }
    }
}

/// Finds the image format that a path's extension stands for.
pub(crate) fn image_format_by_extension(path: &Path) -> Option<&'static ImageFormat> {
    let extension = extension(path);
    FORMATS.iter().find(|format| format.extensions.contains(&extension.as_str()))
}

/// Returns a path's extension in lower case, or an empty string if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
