//! A TrueType, OpenType or WOFF font in, and pictures of some of its glyphs at one size out.

mod crisp;
mod kerning;
mod shape;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, SmoothMode, Target};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyph, Tag};

use self::shape::Shape;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::kind::Kind;
use crate::limits::{self, GlyphCount};
use crate::model::depth::Depth;
use crate::model::font::{Face, Glyph, Hinting, describe};
use crate::source::{Span, Spanned, path_name};

/// A variable font's own default is often its thinnest.
const REGULAR_WEIGHT: u16 = 400;
const WEIGHT: Tag = Tag::new(b"wght");

pub(crate) struct Request<'a> {
    /// Pixels to the em.
    pub size: u16,
    pub depth: Depth,
    pub hinting: Hinting,
    pub weight: Option<Spanned<u16>>,
    pub is_kerned: bool,
    pub wanted: &'a BTreeSet<char>,
}

struct Painter<'a> {
    path: &'a Path,
    request: &'a Request<'a>,
    location: &'a Location,
    hinter: Option<HintingInstance>,
    total: GlyphCount,
}

/// Of a collection, it reads the first font.
pub(crate) fn read(path: &Path, bytes: &[u8], request: &Request<'_>) -> Result<Face, Diagnostic> {
    let bytes = unpacked(path, bytes)?;
    let font = open(path, &bytes)?;
    let location = location(&font, path, request)?;
    let size = Size::new(request.size.into());
    let outlines = font.outline_glyphs();
    if outlines.format().is_none() {
        return Err(unreadable(
            path,
            "it has no outlines; it may have only bitmaps, as emoji fonts do",
        ));
    }
    let hinter =
        hinting(request).map(|options| HintingInstance::new(&outlines, size, &location, options));
    let hinter = hinter.transpose().map_err(|cause| {
        unreadable(path, format!("its hints are faulty ({cause})")).help("set `hinting` to `auto`")
    })?;
    let mut painter =
        Painter { path, request, location: &location, hinter, total: GlyphCount::default() };

    let metrics = font.metrics(size, &location);
    let whole = |pixels: f32| (pixels.round() as i32).clamp(0, limits::GLYPH_SIDE);
    let ascent = whole(metrics.ascent);
    let line_height = ascent + whole(metrics.descent.abs()) + whole(metrics.leading);
    let mut face = Face { ascent, line_height, notices: notices(&font), ..Face::default() };

    let charmap = font.charmap();
    let advances = font.glyph_metrics(size, &location);
    let mut found: Vec<(char, GlyphId)> = Vec::new();
    for &character in request.wanted {
        let Some(id) = charmap.map(character).filter(|&id| id != GlyphId::NOTDEF) else { continue };
        let Some((outline, advance)) = outlines.get(id).zip(advances.advance_width(id)) else {
            return Err(unreadable(
                path,
                format!("the glyph of {} is damaged", describe(character)),
            ));
        };
        face.glyphs.insert(character, painter.glyph(character, &outline, advance)?);
        found.push((character, id));
    }
    if request.is_kerned {
        let scale = f32::from(request.size) / f32::from(metrics.units_per_em);
        face.kerning = kerning::pairs(&font, &found, scale).map_err(|fault| match fault {
            kerning::Fault::Damaged(cause) => {
                unreadable(path, format!("its kerning is damaged ({cause})"))
                    .help("turn `kerning` off")
            }
            kerning::Fault::TooMuch => limits::too_much_kerning(&Span::file(path)),
        })?;
    }
    Ok(face)
}

fn unreadable(path: &Path, cause: impl Display) -> Diagnostic {
    let message = format!("cannot read `{}` as a font: {cause}", path_name(path));
    Diagnostic::error(Code::Font, &Span::file(path), message)
}

fn unpacked<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, Diagnostic> {
    let unpack = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1,
        Some(b"wOF2") => wuff::decompress_woff2,
        _ => return Ok(Cow::Borrowed(bytes)),
    };
    // Both headers say here how long the font is once unpacked.
    let length =
        bytes.get(16..).and_then(<[u8]>::first_chunk).map_or(0, |it| u32::from_be_bytes(*it));
    if u64::from(length) > limits::FILE_BYTES {
        let message = format!(
            "the font unpacks to {length} bytes, and the limit is {} MiB",
            limits::FILE_BYTES >> 20
        );
        return Err(Diagnostic::error(Code::Limit, &Span::file(path), message));
    }
    unpack(bytes).map(Cow::Owned).map_err(|_| unreadable(path, "its compressed tables are damaged"))
}

/// The library takes a table that it cannot read for one that is not there, and would give a
/// damaged font no glyphs, or glyphs with no width.
fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<FontRef<'a>, Diagnostic> {
    let font = FontRef::from_index(bytes, 0).map_err(|_| match Kind::of(bytes) {
        Some(kind) => unreadable(path, format!("it seems to be {}", kind.name())),
        None if bytes.is_empty() => unreadable(path, "it is empty"),
        None => unreadable(path, "it does not start like one"),
    })?;
    let records = font.table_directory().table_records();
    let is_cut =
        records.iter().any(|table| table.offset() as usize + table.length() as usize > bytes.len());
    if is_cut || records.is_empty() {
        return Err(unreadable(path, "it is cut short"));
    }
    let tables = [
        ("head", font.head().is_ok_and(|head| head.units_per_em() > 0)),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok()),
        ("maxp", font.maxp().is_ok()),
        ("cmap", font.charmap().has_map()),
    ];
    match tables.into_iter().find(|(_, is_sound)| !is_sound) {
        Some((name, _)) => {
            Err(unreadable(path, format!("its `{name}` table is missing or damaged")))
        }
        None => Ok(font),
    }
}

fn location(
    font: &FontRef<'_>,
    path: &Path,
    request: &Request<'_>,
) -> Result<Location, Diagnostic> {
    let axes = font.axes();
    if let Some(asked) = &request.weight {
        let name = path_name(path);
        let refuse = |message: String| Diagnostic::error(Code::Value, &asked.span, message);
        let Some(axis) = axes.get_by_tag(WEIGHT) else {
            return Err(refuse(format!("`{name}` is not a variable font, so it has one weight")));
        };
        let (least, most) = (axis.min_value(), axis.max_value());
        if !(least..=most).contains(&f32::from(asked.value)) {
            return Err(refuse(format!("`{name}` has the weights from {least} to {most}")));
        }
    }
    let weight = request.weight.as_deref().copied().unwrap_or(REGULAR_WEIGHT);
    Ok(axes.location([(WEIGHT, f32::from(weight))]))
}

/// Crisp glyphs are fitted both ways. Smooth ones keep their widths, and so their looks.
fn hinting(request: &Request<'_>) -> Option<HintingOptions> {
    let engine = match request.hinting {
        Hinting::Font => Engine::AutoFallback,
        Hinting::Auto => Engine::Auto(None),
        Hinting::None => return None,
    };
    let target = if request.depth == Depth::One { Target::Mono } else { SmoothMode::Light.into() };
    Some(HintingOptions { engine, target })
}

fn notices(font: &FontRef<'_>) -> Vec<String> {
    let ids = [StringId::COPYRIGHT_NOTICE, StringId::LICENSE_URL];
    let strings = ids.into_iter().filter_map(|id| font.localized_strings(id).english_or_first());
    strings.map(|string| string.to_string()).collect()
}

impl Painter<'_> {
    fn glyph(
        &mut self,
        character: char,
        outline: &OutlineGlyph<'_>,
        mut advance: f32,
    ) -> Result<Glyph, Diagnostic> {
        let draw = |settings: DrawSettings<'_>| {
            let mut shape = Shape::default();
            let drawn = outline.draw(settings, &mut shape).map_err(|cause| {
                unreadable(
                    self.path,
                    format!("the glyph of {} is damaged ({cause})", describe(character)),
                )
            });
            drawn.map(|metrics| (shape, metrics.advance_width))
        };
        let size = Size::new(self.request.size.into());
        let (mut shape, _) = draw(DrawSettings::unhinted(size, self.location))?;
        // A pixel font at its own size is on the grid already, and hinting could only move it off.
        if shape.is_on_grid() {
            shape.snap();
        } else if let Some(hinter) = &self.hinter {
            let hinted_advance;
            (shape, hinted_advance) = draw(DrawSettings::hinted(hinter, false))?;
            if self.request.depth == Depth::One {
                advance = hinted_advance.unwrap_or(advance);
            }
        }
        let advance = (advance.round() as i32).min(limits::GLYPH_SIDE);
        let Some(bounds) = shape.bounds() else { return Ok(Glyph { advance, ..Glyph::default() }) };
        if !bounds.is_near_pen() {
            let message = format!(
                "{} reaches over {} pixels from the pen, which is the limit",
                describe(character),
                limits::GLYPH_SIDE
            );
            return Err(Diagnostic::error(Code::Limit, &Span::file(self.path), message));
        }
        let size = bounds.size();
        self.total.add(size.width as i32, size.height as i32, &Span::file(self.path))?;
        let alpha = if self.request.depth == Depth::One {
            crisp::fill(&shape.edges(bounds), size)
        } else {
            shape.smooth(bounds)
        };
        Ok(Glyph { advance, left: bounds.left, top: bounds.top, alpha: Some(alpha) })
    }
}
