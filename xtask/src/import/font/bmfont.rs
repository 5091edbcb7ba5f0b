//! A font from AngelCode's BMFont, or from a tool that writes the same, in; and its glyphs out.

mod entries;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use self::entries::Entry;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::GlyphCount;
use crate::model::color::{Rgb, Rgba};
use crate::model::font::{Face, Glyph, KerningPair};
use crate::model::pixmap::{Area, Pixmap, Position, Size};
use crate::model::raster::Raster;
use crate::source::{Span, Spanned, path_name};

/// Decodes a picture that the font names.
pub(crate) type Open<'a> = &'a mut dyn FnMut(&Spanned<PathBuf>) -> Result<Raster, Diagnostic>;

struct Page {
    raster: Raster,
    has_alpha: bool,
}

/// The pictures that it names, if it can be read.
pub(crate) fn pages(path: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let entries = entries::read(path, bytes).unwrap_or_default();
    let pages = entries.iter().filter(|entry| entry.tag == "page");
    pages.filter_map(|page| Some(picture_of(page, path).ok()?.value)).collect()
}

/// Keeps the glyphs that are `wanted`.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    wanted: &dyn Fn(char) -> bool,
    open: Open<'_>,
) -> Result<Face, Diagnostic> {
    let entries = entries::read(path, bytes)?;
    let tagged = |tag: &'static str| entries.iter().filter(move |entry| entry.tag == tag);
    let Some(common) = tagged("common").next() else {
        let message =
            format!("`{}` is not a font from BMFont: it has no `common`", path_name(path));
        return Err(Diagnostic::error(Code::Font, &Span::file(path), message));
    };
    let mut face = Face {
        ascent: common.pixels("base")?,
        line_height: common.pixels("lineHeight")?,
        ..Face::default()
    };

    let mut pages: HashMap<i32, Page> = HashMap::new();
    for page in tagged("page") {
        let raster = open(&picture_of(page, path)?)?;
        let has_alpha = raster.find(|[.., alpha]| alpha < u8::MAX).is_some();
        pages.insert(page.whole("id")?, Page { raster, has_alpha });
    }
    let mut total = GlyphCount::default();
    for entry in tagged("char") {
        let Some(character) = entry.character("id")?.filter(|&known| wanted(known)) else {
            continue;
        };
        total.add(entry.whole("width")?, entry.whole("height")?, &entry.span)?;
        let glyph = Glyph {
            advance: entry.pixels("xadvance")?,
            left: entry.pixels("xoffset")?,
            top: face.ascent - entry.pixels("yoffset")?,
            alpha: cut(entry, &pages)?,
        };
        face.glyphs.entry(character).or_insert(glyph);
    }
    for entry in tagged("kerning") {
        if let Some((first, second)) = entry.character("first")?.zip(entry.character("second")?) {
            face.kerning.push(KerningPair { first, second, amount: entry.pixels("amount")? });
        }
    }
    Ok(face)
}

fn picture_of(page: &Entry, font: &Path) -> Result<Spanned<PathBuf>, Diagnostic> {
    let name = page.text("file")?.replace('\\', "/");
    Ok(page.span.with(font.parent().unwrap_or(Path::new("")).join(name)))
}

/// A glyph's part of its page. Its sides have been checked.
fn cut(entry: &Entry, pages: &HashMap<i32, Page>) -> Result<Option<Pixmap<u8>>, Diagnostic> {
    let size =
        Size { width: entry.whole("width")? as usize, height: entry.whole("height")? as usize };
    if size.area() == 0 {
        return Ok(None);
    }
    let number = entry.whole_or("page", 0)?;
    let page =
        pages.get(&number).ok_or_else(|| entry.error(format!("the font has no page {number}")))?;
    let whole = page.raster.size();
    let corner =
        usize::try_from(entry.whole("x")?).ok().zip(usize::try_from(entry.whole("y")?).ok());
    let area = corner.map(|(x, y)| Area { corner: Position { x, y }, size });
    let Some(Area { corner, .. }) = area.filter(|area| area.fits_in(whole)) else {
        return Err(entry.error(format!("this glyph lies outside its page, which is {whole}")));
    };
    let channel = entry.whole_or("chnl", 0)?;
    let alphas = (0..size.area()).map(|index| {
        let Position { x, y } = size.position_of(index).moved(corner);
        ink(page.raster.color(y * whole.width + x), channel, page.has_alpha)
    });
    Ok(Some(Pixmap::new(size, alphas.collect())))
}

/// A packed font has other glyphs in each channel. A page with no alpha is white on black.
fn ink(color: Rgba, channel: i32, has_alpha: bool) -> u8 {
    let [red, green, blue, alpha] = color;
    match channel {
        1 => blue,
        2 => green,
        4 => red,
        _ if has_alpha => alpha,
        _ => Rgb::without_alpha(color).luma(),
    }
}
