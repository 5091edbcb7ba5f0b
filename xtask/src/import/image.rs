//! The bytes of an image file in, its frames out, with all their colours and alpha.

mod aseprite;
pub(crate) mod atlas;
mod bmp;
mod decoded;
mod exif;
mod extent;
mod fault;
mod gif;
mod indices;
mod jpeg;
mod playback;
mod png;
mod samples;
mod webp;

use std::path::Path;

pub(crate) use self::decoded::{Image, Tag, Timeline};
use self::fault::{Fault, Warning};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::kind::Kind;
use crate::limits::Extent;
use crate::model::raster::Raster;
use crate::name::Name;
use crate::source::{Span, path_name};

/// What each format provides.
struct Reader {
    /// Reads what a file declares, without decoding its pixels.
    measure: fn(&[u8]) -> Result<Extent, Fault>,
    decode: fn(Request<'_>) -> Result<Image, Fault>,
}

struct Request<'a> {
    bytes: &'a [u8],
    /// The only ones to draw, if there are any.
    layers: &'a [Name],
    warnings: &'a mut Vec<Warning>,
}

fn reader(kind: Kind) -> Option<Reader> {
    Some(match kind {
        Kind::Png => {
            Reader { measure: png::measure, decode: |it| png::decode(it.bytes, it.warnings) }
        }
        Kind::Gif => {
            Reader { measure: gif::measure, decode: |it| gif::decode(it.bytes, it.warnings) }
        }
        Kind::Bmp => {
            Reader { measure: bmp::measure, decode: |it| bmp::decode(it.bytes, it.warnings) }
        }
        Kind::Jpeg => Reader { measure: jpeg::measure, decode: |it| jpeg::decode(it.bytes) },
        Kind::WebP => Reader { measure: webp::measure, decode: |it| webp::decode(it.bytes) },
        Kind::Aseprite => Reader {
            measure: aseprite::measure,
            decode: |it| aseprite::decode(it.bytes, it.layers, it.warnings),
        },
        Kind::RiffPalette | Kind::Other(_) => return None,
    })
}

/// Whether a file is an image, or claims to be one.
pub(crate) fn is_image(path: &Path, bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some() || Kind::promised_by(path).is_some()
}

/// What an image declares, unless it is faulty, which decoding it will report.
pub(crate) fn measure(bytes: &[u8]) -> Option<Extent> {
    let reader = reader(Kind::of(bytes)?)?;
    (reader.measure)(bytes).ok()
}

/// Decodes art, whose name must not promise another format than it has. If any `layers` are named,
/// a file that has layers shows only those.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    layers: &[Name],
    diagnostics: &mut Diagnostics,
) -> Option<Image> {
    let read = try_read(path, bytes, layers, diagnostics);
    diagnostics.ok(read)
}

/// The same, for a caller that stops at an error.
pub(crate) fn try_read(
    path: &Path,
    bytes: &[u8],
    layers: &[Name],
    warnings: &mut Diagnostics,
) -> Result<Image, Diagnostic> {
    check_name(path, bytes)?;
    let mut found: Vec<Warning> = Vec::new();
    let image = run(path, Request { bytes, layers, warnings: &mut found })?;
    warnings.extend(found.into_iter().map(|warning| warning.located(path)));
    Ok(image)
}

pub(crate) fn first_frame(
    path: &Path,
    bytes: &[u8],
    warnings: &mut Diagnostics,
) -> Result<Raster, Diagnostic> {
    Ok(try_read(path, bytes, &[], warnings)?.frames.swap_remove(0))
}

/// Decodes an image of any name. The caller has nowhere to put a warning, so one is an error.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    let mut warnings: Vec<Warning> = Vec::new();
    let image = run(path, Request { bytes, layers: &[], warnings: &mut warnings })?;
    match warnings.first() {
        Some(warning) => Err(warning.as_error(path).help("export it again")),
        None => Ok(image),
    }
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

fn run(path: &Path, request: Request<'_>) -> Result<Image, Diagnostic> {
    let Some(kind) = Kind::of(request.bytes) else {
        return Err(no_reader(path, "no image at all"));
    };
    let Some(reader) = reader(kind) else {
        return Err(no_reader(path, kind.name()));
    };
    (reader.decode)(request).map_err(|fault| fault.located(path, kind))
}

fn no_reader(path: &Path, seems: &str) -> Diagnostic {
    let message = format!("`{}` seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Image, &Span::file(path), message).help(
        "gridsprite reads PNG, GIF, BMP, JPEG, WebP, SVG and Aseprite images, and JSON atlases",
    )
}
