//! What a file holds, going by its first bytes.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Gif,
    Bmp,
    Aseprite,
    RiffPalette,
    /// Something recognisable that no reader takes, such as "a JPEG image".
    Other(&'static str),
}

impl Kind {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let at = |offset: usize, signature: &[u8]| {
            bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
        };
        Some(match () {
            () if at(0, b"\x89PNG") => Self::Png,
            () if at(0, b"GIF87a") || at(0, b"GIF89a") => Self::Gif,
            // Two letters could start a grid, so the header's size must look right too.
            () if at(0, b"BM") && at(15, &[0; 3]) => Self::Bmp,
            () if at(4, b"\xE0\xA5") && at(13, &[0]) => Self::Aseprite,
            () if at(0, b"RIFF") && at(8, b"PAL ") => Self::RiffPalette,
            () if at(0, b"RIFF") && at(8, b"WEBP") => Self::Other("a WebP image"),
            () if at(0, b"RIFF") && bytes.contains(&0) => {
                Self::Other("a RIFF file of another kind")
            }
            () if at(0, b"\xFF\xD8\xFF")
                && (at(6, b"JFIF") || at(6, b"Exif") || at(3, b"\xDB\0")) =>
            {
                Self::Other("a JPEG image")
            }
            () if at(0, b"8BPS\0") => Self::Other("a Photoshop document"),
            () if at(0, b"ASEF\0") => Self::Other("an Adobe Swatch Exchange file"),
            () if at(0, b"PK\x03\x04") => Self::Other("a ZIP archive"),
            () if at(0, b"version https://git-lfs") => {
                Self::Other("a Git LFS pointer whose file was not fetched")
            }
            () => return None,
        })
    }

    /// The kind of image that a file's extension promises.
    pub fn promised_by(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "bmp" => Some(Self::Bmp),
            "ase" | "aseprite" => Some(Self::Aseprite),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG image",
            Self::Gif => "a GIF image",
            Self::Bmp => "a BMP image",
            Self::Aseprite => "an Aseprite file",
            Self::RiffPalette => "a RIFF palette",
            Self::Other(name) => name,
        }
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
