//! Tells what kind a file is, by its first bytes or by its name.

use std::path::Path;

use image::ImageFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Png,
    Gif,
    Bmp,
    Jpeg,
    WebP,
    Aseprite,
    RiffPalette,
    /// Something recognisable that no reader takes, such as "a TIFF image".
    Other(&'static str),
}

impl Kind {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        // An Aseprite file starts with its length, which can spell another format's signature.
        if let Some(kind) = Self::unknown_to_image(bytes) {
            return Some(kind);
        }
        Self::of_image(image::guess_format(bytes).ok()?, bytes)
    }

    /// Text grids and raw palettes have no signature and may start with anything, so a short
    /// signature is believed only with more evidence.
    fn of_image(format: ImageFormat, bytes: &[u8]) -> Option<Self> {
        let at = |offset: usize, signature: &[u8]| has_at(bytes, offset, signature);
        match format {
            ImageFormat::Png => Some(Self::Png),
            ImageFormat::Gif => Some(Self::Gif),
            // These are the high bytes of the header's size.
            ImageFormat::Bmp if at(15, &[0; 3]) => Some(Self::Bmp),
            ImageFormat::Jpeg if is_jpeg(bytes) => Some(Self::Jpeg),
            ImageFormat::WebP => Some(Self::WebP),
            ImageFormat::Tiff => Some(Self::Other("a TIFF image")),
            ImageFormat::Avif => Some(Self::Other("an AVIF image")),
            _ => None,
        }
    }

    /// `image` guesses none of these. All but the first two serve only to name a wrong file.
    fn unknown_to_image(bytes: &[u8]) -> Option<Self> {
        let at = |offset: usize, signature: &[u8]| has_at(bytes, offset, signature);
        if at(4, b"\xE0\xA5") && at(13, &[0]) {
            Some(Self::Aseprite)
        } else if at(0, b"RIFF") && at(8, b"PAL ") {
            Some(Self::RiffPalette)
        } else if at(0, b"RIFF") && !at(8, b"WEBP") && bytes.contains(&0) {
            Some(Self::Other("a RIFF file of another kind"))
        } else if at(0, b"8BPS\0") {
            Some(Self::Other("a Photoshop document"))
        } else if at(0, b"ASEF\0") {
            Some(Self::Other("an Adobe Swatch Exchange file"))
        } else if at(0, b"PK\x03\x04") {
            Some(Self::Other("a ZIP archive"))
        } else if at(0, b"version https://git-lfs") {
            Some(Self::Other("a Git LFS pointer whose file was not fetched"))
        } else {
            None
        }
    }

    /// The kind of image that a file's extension promises.
    pub fn promised_by(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "bmp" => Some(Self::Bmp),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "webp" => Some(Self::WebP),
            "ase" | "aseprite" => Some(Self::Aseprite),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG image",
            Self::Gif => "a GIF image",
            Self::Bmp => "a BMP image",
            Self::Jpeg => "a JPEG image",
            Self::WebP => "a WebP image",
            Self::Aseprite => "an Aseprite file",
            Self::RiffPalette => "a RIFF palette",
            Self::Other(name) => name,
        }
    }
}

/// Whether the first segment is JFIF's, EXIF's or a table, or else leads to another.
fn is_jpeg(bytes: &[u8]) -> bool {
    let [_, _, _, marker, high, low, ..] = *bytes else { return false };
    let next = 4 + usize::from(u16::from_be_bytes([high, low]));
    let leads_on = marker >= 0xC0 && has_at(bytes, next, b"\xFF") && bytes.ends_with(b"\xFF\xD9");
    has_at(bytes, 6, b"JFIF")
        || has_at(bytes, 6, b"Exif")
        || has_at(bytes, 3, b"\xDB\0")
        || leads_on
}

fn has_at(bytes: &[u8], offset: usize, signature: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
