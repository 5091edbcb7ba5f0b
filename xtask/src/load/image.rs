//! Image files, decoded to frames of pixels.

mod aseprite;
mod bmp;
mod gif;
mod guard;
mod png;

use std::path::Path;

use super::kind::Kind;
use super::text;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits::{self, Extent};
use crate::source::{Span, path_name};

pub(crate) type Rgba = [u8; 4];
pub(crate) const DEFAULT_ALPHA_THRESHOLD: u8 = 128;

pub(crate) struct Image {
    pub span: Span,
    pub width: usize,
    pub height: usize,
    pub pixels: Pixels,
    /// How long each frame shows; empty if the file does not say.
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
}

/// Every frame, one after another.
pub(crate) enum Pixels {
    /// Every index is within the palette.
    Indexed {
        palette: Vec<Rgba>,
        indices: Vec<u8>,
    },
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
type Decode = fn(&Span, &[u8]) -> Result<Image, Fault>;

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
pub(super) fn measure(bytes: &[u8]) -> Option<Extent> {
    let (measure, _) = reader(Kind::of(bytes)?)?;
    guard::quietly(|| measure(bytes))?.ok()
}

/// Whether a file is an image, or claims to be one.
pub(super) fn is_meant(path: &Path, bytes: &[u8]) -> bool {
    Kind::of(bytes).or(Kind::promised_by(path)).is_some()
}

/// Reads art, with every pixel either clear or opaque.
pub(crate) fn open(
    path: &Path,
    alpha_threshold: u8,
    diagnostics: &mut Diagnostics,
) -> Option<Image> {
    let mut image = diagnostics.ok(text::read_bytes(path).and_then(|bytes| read(path, &bytes)))?;
    image.cut_alpha(alpha_threshold).into_iter().for_each(|warning| diagnostics.push(warning));
    Some(image)
}

/// Decodes art, whose name must not promise another format than it has.
fn read(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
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

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    let (span, name) = (Span::file(path), path_name(path));
    let found = Kind::of(bytes);
    let Some((kind, (_, decoder))) = found.zip(found.and_then(reader)) else {
        let message =
            format!("`{name}` seems to be {}", found.map_or("no image at all", Kind::name));
        return Err(Diagnostic::error(Code::Image, &span, message)
            .help("gridsprite reads PNG, GIF, BMP and Aseprite images"));
    };
    let decoded = guard::quietly(|| decoder(&span, bytes));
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

    pub fn len(&self) -> usize {
        match self {
            Self::Indexed { indices, .. } => indices.len(),
            Self::Direct(colors) => colors.len(),
        }
    }

    pub fn get(&self, at: usize) -> Rgba {
        match self {
            Self::Indexed { palette, indices } => palette[usize::from(indices[at])],
            Self::Direct(colors) => colors[at],
        }
    }
}

impl Image {
    fn still(span: &Span, width: usize, height: usize, pixels: Pixels) -> Self {
        Self { span: span.clone(), width, height, pixels, frame_ms: Vec::new(), tags: Vec::new() }
    }

    /// "(3, 4)", or "(3, 4) of frame 2", for a position among all the pixels.
    pub fn place(&self, at: usize) -> String {
        let area = self.width * self.height;
        let frame = if self.pixels.len() > area {
            format!(" of frame {}", at / area)
        } else {
            String::new()
        };
        format!("({}, {}){frame}", at % self.width, at % area / self.width)
    }

    /// Makes every pixel clear or opaque. Gives a warning if any was in between.
    fn cut_alpha(&mut self, threshold: u8) -> Option<Diagnostic> {
        let is_partial = |color: &Rgba| (1..u8::MAX).contains(&color[3]);
        let first = match &self.pixels {
            Pixels::Indexed { palette, .. } if !palette.iter().any(is_partial) => None,
            pixels => (0..pixels.len()).find(|&at| is_partial(&pixels.get(at))),
        };
        let (Pixels::Indexed { palette: colors, .. } | Pixels::Direct(colors)) = &mut self.pixels;
        for color in colors {
            color[3] = if color[3] >= threshold { u8::MAX } else { 0 };
        }
        let message = format!(
            "`{}` is partly transparent, first at {}",
            self.span.source.name,
            self.place(first?)
        );
        let help = format!(
            "alpha of {threshold} or more is drawn, and less is not; the alpha threshold can be set"
        );
        Some(
            Diagnostic::error(Code::Alpha, &self.span, message).at_level(Level::Warning).help(help),
        )
    }
}
