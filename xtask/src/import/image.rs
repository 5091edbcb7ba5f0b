//! Image files, decoded to frames of pixels.

mod aseprite;
mod bmp;
mod gif;
mod guard;
mod png;

use std::path::Path;

use super::kind::Kind;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::{self, Extent};
use crate::model::color::Rgba;
use crate::model::pixmap::{Pixmap, Size};
use crate::model::raster::{IndexedRaster, Raster};
use crate::source::{Span, path_name};

/// The frames of an image file. There is at least one, and they are all of one size.
pub(crate) struct Image {
    pub frames: Vec<Raster>,
    /// How long each frame shows; empty if the file does not say.
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
}

/// Every frame, one after another.
enum Pixels {
    Indexed { palette: Vec<Rgba>, indices: Vec<u8> },
    Direct(Vec<Rgba>),
}

/// A named animation: some of the frames, in the order in which they play.
#[derive(Clone)]
pub(crate) struct Tag {
    pub name: String,
    pub frames: Vec<usize>,
}

/// What a file declares, read without decoding its pixels.
type Measure = fn(&[u8]) -> Result<Extent, Fault>;
type Decode = fn(&[u8]) -> Result<Image, Fault>;

fn reader(kind: Kind) -> Option<(Measure, Decode)> {
    match kind {
        Kind::Png => Some((png::measure, png::decode)),
        Kind::Gif => Some((gif::measure, gif::decode)),
        Kind::Bmp => Some((bmp::measure, bmp::decode)),
        Kind::Aseprite => Some((aseprite::measure, aseprite::decode)),
        Kind::RiffPalette | Kind::Other(_) => None,
    }
}

/// Why a decoder gave up.
enum Fault {
    Limit(String),
    Memory,
    Content(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Content(error.to_string())
    }
}

/// Decoders call this with what a file declares, before they allocate for it.
fn check_size(width: usize, height: usize, frames: usize) -> Result<Extent, Fault> {
    if width.max(height) > limits::SIDE {
        Err(Fault::Limit(format!(
            "it is {width} x {height}, and the limit is {0} x {0}",
            limits::SIDE
        )))
    } else if (width * height) as u64 * frames as u64 > limits::PIXELS {
        Err(Fault::Limit(format!(
            "{frames} frames of {width} x {height} pass the limit of {} pixels",
            limits::PIXELS
        )))
    } else if frames as u64 > limits::FRAMES {
        Err(Fault::Limit(format!("it has {frames} frames, and the limit is {}", limits::FRAMES)))
    } else if width * height * frames == 0 {
        Err(Fault::Content("it has no pixels".to_owned()))
    } else {
        Ok(Extent { sprites: 1, frames: frames as u64, pixels: (width * height * frames) as u64 })
    }
}

/// Decoders call this with what they and the later stages will need at most.
fn reserve(extent: Extent, bytes_per_pixel: u64) -> Result<(), Fault> {
    if limits::has_room(extent.pixels * bytes_per_pixel) { Ok(()) } else { Err(Fault::Memory) }
}

/// What an image declares, unless it is faulty, which decoding it will report.
pub(crate) fn measure(bytes: &[u8]) -> Option<Extent> {
    let (measure, _) = reader(Kind::of(bytes)?)?;
    guard::quietly(|| measure(bytes))?.ok()
}

/// Whether a file is an image, or claims to be one.
pub(crate) fn is_image(path: &Path, bytes: &[u8]) -> bool {
    Kind::of(bytes).or(Kind::promised_by(path)).is_some()
}

/// Decodes art, whose name must not promise another format than it has.
pub(crate) fn read(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Option<Image> {
    diagnostics.ok(decode_as_named(path, bytes))
}

fn decode_as_named(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    let (found, promised) = (Kind::of(bytes), Kind::promised_by(path));
    let Some(promised) = promised.filter(|promised| found != Some(*promised)) else {
        return decode(path, bytes);
    };
    let seems = match found {
        Some(kind) => format!("seems to be {}", kind.name()),
        None if bytes.is_empty() => "is empty".to_owned(),
        None => "does not start like one".to_owned(),
    };
    let message = format!("`{}` is named as {}, but {seems}", path_name(path), promised.name());
    Err(Diagnostic::error(Code::Image, &Span::file(path), message)
        .help("export it again, or give it the right extension"))
}

pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    let (span, name) = (Span::file(path), path_name(path));
    let found = Kind::of(bytes);
    let Some((kind, (_, decoder))) = found.zip(found.and_then(reader)) else {
        let message =
            format!("`{name}` seems to be {}", found.map_or("no image at all", Kind::name));
        return Err(Diagnostic::error(Code::Image, &span, message)
            .help("gridsprite reads PNG, GIF, BMP and Aseprite images"));
    };
    let decoded = guard::quietly(|| decoder(bytes));
    let decoded = decoded
        .unwrap_or_else(|| Err(Fault::Content("its parts contradict each other".to_owned())));
    decoded.map_err(|fault| match fault {
        Fault::Memory => limits::no_room(&span),
        Fault::Limit(cause) => {
            Diagnostic::error(Code::Limit, &span, format!("`{name}` is too large: {cause}"))
        }
        Fault::Content(cause) => Diagnostic::error(
            Code::Image,
            &span,
            format!("cannot read `{name}` as {}: {cause}", kind.name()),
        )
        .help("the file may be cut short or damaged; export it again"),
    })
}

impl Pixels {
    fn indexed(palette: Vec<Rgba>, indices: Vec<u8>) -> Result<Self, Fault> {
        let (most, entries) = (indices.iter().copied().fold(0, u8::max), palette.len());
        if usize::from(most) >= entries {
            return Err(Fault::Content(format!(
                "a pixel has index {most}, and its palette has {entries} entries"
            )));
        }
        Ok(Self::Indexed { palette, indices })
    }
}

impl Image {
    fn untimed(width: usize, height: usize, pixels: Pixels) -> Self {
        fn split<T: Copy>(size: Size, all: Vec<T>) -> Vec<Pixmap<T>> {
            if all.len() == size.area() {
                return vec![Pixmap::new(size, all)];
            }
            all.chunks(size.area()).map(|frame| Pixmap::new(size, frame.to_vec())).collect()
        }
        let size = Size { width, height };
        let frames = match pixels {
            Pixels::Direct(colors) => split(size, colors).into_iter().map(Raster::Rgba).collect(),
            Pixels::Indexed { palette, indices } => {
                let palette: std::rc::Rc<[Rgba]> = palette.into();
                let frame =
                    |indices| Raster::Indexed(IndexedRaster { palette: palette.clone(), indices });
                split(size, indices).into_iter().map(frame).collect()
            }
        };
        Self { frames, frame_ms: Vec::new(), tags: Vec::new() }
    }
}
