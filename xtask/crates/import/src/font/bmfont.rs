//! Reads the fonts of AngelCode's BMFont, and of the tools that write its format.
//!
//! Most of `info` says how the pages were drawn, and is in their pixels and offsets already. The
//! counts of pages, characters and kerning pairs are not used, since tools get them wrong.

mod charset;
mod entries;
mod page;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::font::{Face, Glyph, KerningPair};
use gridsprite_model::limits::GlyphCount;
use gridsprite_model::pixmap::{Area, Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::source::{Span, Spanned, path_name};

use self::entries::Entry;
use self::page::{Channels, Page};
use super::Selection;

/// Decodes a picture that the font names.
pub type Open<'a> = &'a mut dyn FnMut(&Spanned<PathBuf>) -> Result<Raster, Diagnostic>;

/// Lists the pictures that a font names, if it can be read.
pub fn pages(path: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let entries = entries::read(path, bytes).unwrap_or_default();
    tagged(&entries, "page").filter_map(|page| Some(picture_of(page, path).ok()?.value)).collect()
}

pub fn read(
    path: &Path,
    bytes: &[u8],
    selection: Selection<'_>,
    open: Open<'_>,
) -> Result<Face, Diagnostic> {
    let entries = entries::read(path, bytes)?;
    let Some(common) = tagged(&entries, "common").next() else {
        let message =
            format!("`{}` is not a font from BMFont: it has no `common`", path_name(path));
        return Err(Diagnostic::error(Code::Font, &Span::file(path), message));
    };
    entries.iter().try_for_each(check_tag)?;
    let info = tagged(&entries, "info").next();
    let ids: Vec<u32> = tagged(&entries, "char").filter_map(|it| it.code("id").ok()?).collect();
    let charset = selection.charset.map_or_else(|| charset::declared(info, &ids), Ok)?;
    let character = |entry: &Entry, key: &str| {
        Ok::<_, Diagnostic>(entry.code(key)?.and_then(|code| charset.character(code)))
    };
    let mut face = Face {
        ascent: common.pixels("base")?,
        line_height: common.pixels("lineHeight")?,
        ..Face::default()
    };

    let channels = Channels::declared(info, common)?;
    let mut areas = areas_by_page(&entries)?;
    let mut pages: HashMap<i32, Page> = HashMap::new();
    for entry in tagged(&entries, "page") {
        let (id, raster) = (entry.whole("id")?, open(&picture_of(entry, path)?)?);
        check_scale(entry, raster.size(), common)?;
        pages.insert(id, Page::new(raster, channels, &areas.remove(&id).unwrap_or_default()));
    }
    let mut total = GlyphCount::default();
    for entry in tagged(&entries, "char") {
        let wanted = character(entry, "id")?.filter(|&it| (selection.is_wanted)(it));
        let Some(character) = wanted else { continue };
        total.add(entry.whole("width")?, entry.whole("height")?, &entry.span)?;
        let glyph = Glyph {
            advance: entry.pixels("xadvance")?,
            left: entry.pixels("xoffset")?,
            top: face.ascent - entry.pixels("yoffset")?,
            alpha: cut(entry, &pages)?,
        };
        face.glyphs.entry(character).or_insert(glyph);
    }
    for entry in tagged(&entries, "kerning") {
        if let Some((first, second)) = character(entry, "first")?.zip(character(entry, "second")?) {
            face.kerning.push(KerningPair { first, second, amount: entry.pixels("amount")? });
        }
    }
    Ok(face)
}

fn tagged<'a>(entries: &'a [Entry], tag: &'a str) -> impl Iterator<Item = &'a Entry> {
    entries.iter().filter(move |entry| entry.tag == tag)
}

fn check_tag(entry: &Entry) -> Result<(), Diagnostic> {
    match entry.tag.as_str() {
        "info" | "common" | "page" | "char" | "kerning" => Ok(()),
        // These only hold or count the others, and libGDX's `metrics` sums up the glyphs.
        "font" | "pages" | "chars" | "kernings" | "metrics" => Ok(()),
        "distanceField" => Err(entry
            .error("a `distanceField` font holds distances for a shader, and no pixels".to_owned())
            .help("use the font that it was made from")),
        other => Err(entry.error(format!("BMFont has no tag `{other}`"))),
    }
}

/// Refuses a page that is a multiple of the size that the glyphs' places count in. Any other
/// difference is a page that was trimmed, or a tool that does not fill these keys in.
fn check_scale(page: &Entry, size: Size, common: &Entry) -> Result<(), Diagnostic> {
    let side = |key: &str| Ok::<_, Diagnostic>(common.whole_or(key, 0)?.unsigned_abs() as usize);
    let declared = Size { width: side("scaleW")?, height: side("scaleH")? };
    if declared.area() > 1 && (2..=4).any(|factor| declared.scaled(factor) == size) {
        let message = format!("this page is {size}, and `scaleW` and `scaleH` say {declared}");
        return Err(page.error(message).help("use the page that was exported with this file"));
    }
    Ok(())
}

fn areas_by_page(entries: &[Entry]) -> Result<HashMap<i32, Vec<Area>>, Diagnostic> {
    let mut areas: HashMap<i32, Vec<Area>> = HashMap::new();
    for entry in tagged(entries, "char") {
        areas.entry(entry.whole_or("page", 0)?).or_default().extend(page::area_of(entry));
    }
    Ok(areas)
}

fn picture_of(page: &Entry, font: &Path) -> Result<Spanned<PathBuf>, Diagnostic> {
    let name = page.text("file")?.replace('\\', "/");
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let error = page.error("this page's `file` is not valid UTF-8".to_owned());
        return Err(error.help("export the font again, under a name that is ASCII"));
    }
    Ok(page.span.with(font.parent().unwrap_or(Path::new("")).join(name)))
}

fn cut(entry: &Entry, pages: &HashMap<i32, Page>) -> Result<Option<Pixmap<u8>>, Diagnostic> {
    if entry.whole("width")? == 0 || entry.whole("height")? == 0 {
        return Ok(None);
    }
    let number = entry.whole_or("page", 0)?;
    let page =
        pages.get(&number).ok_or_else(|| entry.error(format!("the font has no page {number}")))?;
    page.cut(entry).map(Some)
}
