//! An image with its frames one after another, and its alpha cut.

use std::path::Path;

use super::text;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::import::image as import;
pub(crate) use crate::import::image::{Tag, is_image, measure};
pub(crate) use crate::model::color::Rgba;
use crate::model::raster::Raster;
use crate::source::Span;

pub(crate) const DEFAULT_ALPHA_THRESHOLD: u8 = 128;

pub(crate) struct Image {
    pub span: Span,
    pub width: usize,
    pub height: usize,
    pub pixels: Pixels,
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
}

pub(crate) enum Pixels {
    Indexed { palette: Vec<Rgba>, indices: Vec<u8> },
    Direct(Vec<Rgba>),
}

fn stacked(path: &Path, image: import::Image) -> Image {
    let size = image.frames[0].size();
    let pixels = match &image.frames[0] {
        Raster::Rgba(_) => Pixels::Direct(image.frames.iter().flat_map(Raster::colors).collect()),
        Raster::Indexed(first) => {
            let mut indices = Vec::new();
            for frame in &image.frames {
                if let Raster::Indexed(frame) = frame {
                    indices.extend(frame.indices.pixels());
                }
            }
            Pixels::Indexed { palette: first.palette.to_vec(), indices }
        }
    };
    let import::Image { frame_ms, tags, .. } = image;
    Image { span: Span::file(path), width: size.width, height: size.height, pixels, frame_ms, tags }
}

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Image, Diagnostic> {
    Ok(stacked(path, import::decode(path, bytes)?))
}

/// Reads art, with every pixel either clear or opaque.
pub(crate) fn open(
    path: &Path,
    alpha_threshold: u8,
    diagnostics: &mut Diagnostics,
) -> Option<Image> {
    let bytes = diagnostics.ok(text::read_bytes(path))?;
    let mut image = stacked(path, import::read(path, &bytes, diagnostics)?);
    image.cut_alpha(alpha_threshold).into_iter().for_each(|warning| diagnostics.push(warning));
    Some(image)
}

impl Pixels {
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
