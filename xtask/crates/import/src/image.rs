//! Decodes an image file into its frames, with all their colours and alpha.

mod aseprite;
pub mod atlas;
mod bmp;
mod canvas;
mod decoded;
mod exif;
mod extent;
mod fault;
mod gif;
mod indices;
mod jpeg;
mod playback;
mod png;
mod profile;
mod samples;
mod webp;
mod xmp;

use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::Extent;
use gridsprite_model::name::Name;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::{Span, path_name};

pub use self::decoded::{Image, Tag, Timeline};
use self::fault::Fault;
pub use self::profile::Profile;
use crate::kind::Kind;

/// What each format provides.
struct Reader {
    /// Reads what a file declares, without decoding its pixels.
    measure: fn(&[u8]) -> Result<Extent, Fault>,
    /// Draws the frames, with only the layers that are named, if any are.
    decode: fn(&[u8], &[Name]) -> Result<Image, Fault>,
    /// Reads the colour profile that the decoded frames are in, unless that is sRGB.
    profile: fn(&[u8]) -> Result<Option<Profile>, Fault>,
}

fn reader(kind: Kind) -> Option<Reader> {
    Some(match kind {
        Kind::Png => Reader {
            measure: png::measure,
            decode: |bytes, _| png::decode(bytes),
            profile: png::profile,
        },
        Kind::Gif => Reader {
            measure: gif::measure,
            decode: |bytes, _| gif::decode(bytes),
            profile: |_| Ok(None),
        },
        Kind::Bmp => Reader {
            measure: bmp::measure,
            decode: |bytes, _| bmp::decode(bytes),
            profile: bmp::profile,
        },
        Kind::Jpeg => Reader {
            measure: jpeg::measure,
            decode: |bytes, _| jpeg::decode(bytes),
            profile: jpeg::profile,
        },
        Kind::WebP => Reader {
            measure: webp::measure,
            decode: |bytes, _| webp::decode(bytes),
            profile: webp::profile,
        },
        Kind::Aseprite => Reader {
            measure: aseprite::measure,
            decode: aseprite::decode,
            profile: aseprite::profile,
        },
        Kind::RiffPalette | Kind::Other(_) => return None,
    })
}

/// Whether a file is an image, or claims to be one.
pub fn is_image(path: &Path, bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some() || Kind::promised_by(path).is_some()
}

/// What an image declares, unless it is faulty, which decoding it will report.
pub fn measure(bytes: &[u8]) -> Option<Extent> {
    let reader = reader(Kind::of(bytes)?)?;
    (reader.measure)(bytes).ok()
}

/// Decodes art, whose name must not promise another format than it has. If any `layers` are named,
/// a file that has layers shows only those. Its colours are left in the file's [`profile`].
pub fn read(
    path: &Path,
    bytes: &[u8],
    layers: &[Name],
    diagnostics: &mut Diagnostics,
) -> Option<Image> {
    diagnostics.ok(check_name(path, bytes))?;
    diagnostics.ok(run(path, bytes, |reader| (reader.decode)(bytes, layers)))
}

/// Decodes the first frame of art, as [`read`] does.
pub fn still(path: &Path, bytes: &[u8]) -> Result<Raster, Diagnostic> {
    check_name(path, bytes)?;
    Ok(decode(path, bytes)?.frames.swap_remove(0))
}

/// Decodes an image of any name. Its colours are left in the file's [`profile`].
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    run(path, bytes, |reader| (reader.decode)(bytes, &[]))
}

/// Decodes an image of any name, and converts it to sRGB.
#[cfg(feature = "svg")]
pub fn decode_in_srgb(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    let mut image = decode(path, bytes)?;
    if let Some(profile) = profile(path, bytes)? {
        image.frames.iter_mut().for_each(|frame| profile.convert(frame));
    }
    Ok(image)
}

/// Reads the profile that converts an image's decoded frames to sRGB.
///
/// There is none for sRGB itself, and none for indexed art, which keeps its numbers. Nor is there
/// one for CMYK or for colours that need 16 bits, which are converted while they are decoded.
pub fn profile(path: &Path, bytes: &[u8]) -> Result<Option<Profile>, Diagnostic> {
    run(path, bytes, |reader| (reader.profile)(bytes))
}

fn check_name(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let Some(promised) = Kind::promised_by(path) else {
        return Ok(());
    };
    let seems = match Kind::of(bytes) {
        Some(kind) if kind == promised => return Ok(()),
        // Browsers save any picture under these two endings.
        Some(_) if matches!(promised, Kind::Jpeg | Kind::WebP) => return Ok(()),
        Some(kind) => format!("seems to be {}", kind.name()),
        None if bytes.is_empty() => "is empty".to_owned(),
        None => "does not start like one".to_owned(),
    };
    let message = format!("`{}` is named as {}, but {seems}", path_name(path), promised.name());
    Err(Diagnostic::error(Code::Image, &Span::file(path), message)
        .help("export it again, or give it the right extension"))
}

/// Does a job with the reader for a file's format.
fn run<T>(
    path: &Path,
    bytes: &[u8],
    job: impl FnOnce(Reader) -> Result<T, Fault>,
) -> Result<T, Diagnostic> {
    let kind = Kind::of(bytes).ok_or_else(|| no_reader(path, "no image at all"))?;
    let reader = reader(kind).ok_or_else(|| no_reader(path, kind.name()))?;
    job(reader).map_err(|fault| fault.located(path, kind))
}

fn no_reader(path: &Path, seems: &str) -> Diagnostic {
    let message = format!("`{}` seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Image, &Span::file(path), message).help(
        "gridsprite reads PNG, GIF, BMP, JPEG, WebP, SVG and Aseprite images, and JSON atlases",
    )
}
