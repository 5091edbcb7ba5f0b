//! One image to pixel values and a palette of its own, with no manifest.

mod grid;
mod settings;
pub(crate) mod target;

use std::collections::HashMap;
use std::mem::take;
use std::path::Path;

pub(crate) use self::settings::Settings;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::load::art::{Art, Symbol, translate};
use crate::load::image::{self, Image, Pixels, Rgba};
use crate::load::manifest::FULL_COLOR;
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::resolve::{Matcher, Sprite, least_depth, sprites};
use crate::source::Spanned;

pub(crate) struct Options {
    pub bpp: Option<u8>,
    pub display: Display,
    pub frame: Option<usize>,
    pub cell: Option<Spanned<[usize; 2]>>,
    pub palette: Option<Matcher>,
    pub alpha_threshold: u8,
}

pub(crate) struct Converted {
    /// The whole image, then its tags.
    pub sprites: Vec<Sprite>,
    /// The colour of each pixel value; none at full colour.
    pub colors: Vec<Rgb>,
    /// Whether value 0 is left undrawn.
    pub transparent: bool,
    pub bpp: u8,
}

pub(crate) fn file(
    path: &Path,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Converted> {
    let mut image = image::open(path, options.alpha_threshold, diagnostics)?;
    let mut art = Art::named_after(path);
    let table = match &options.palette {
        _ if options.bpp == Some(FULL_COLOR) => None,
        Some(palette) => Some(matched(&image, palette, &mut art, diagnostics)?),
        None => own_colors(&mut image, &mut art),
    };
    if table.is_none() {
        art.set_full_color(&image, options.display);
    }
    drop(image);
    let mut sprites = diagnostics.ok(sprites(art, options.cell.as_ref(), None))?;
    if let Some(index) = options.frame {
        sprites = vec![diagnostics.ok(only_frame(sprites.swap_remove(0), index))?];
    }
    let bpp = diagnostics.ok(depth(
        &sprites[0],
        table.as_ref().map(|(colors, _)| colors.len()),
        options.bpp,
    ))?;
    let (mut colors, transparent) = table.unwrap_or_default();
    colors.truncate(1 << bpp);
    Some(Converted { sprites, colors, transparent, bpp })
}

/// Colours by pixel value, and whether the first is transparent.
type Table = (Vec<Rgb>, bool);

/// An indexed image keeps its palette. Any other gets one, unless it has too many colours.
fn own_colors(image: &mut Image, art: &mut Art) -> Option<Table> {
    let (palette, mut values) = match &mut image.pixels {
        Pixels::Indexed { palette, indices } => (take(palette), take(indices)),
        Pixels::Direct(colors) => gather(colors)?,
    };
    let clear = palette.iter().position(|color| color[3] == 0);
    let mut order: Vec<usize> = (0..palette.len()).collect();
    order[..=clear.unwrap_or(0)].rotate_right(1);
    let mut value_of = [0; 256];
    for (value, &index) in (0..=u8::MAX).zip(&order).filter(|(_, index)| palette[**index][3] != 0) {
        value_of[index] = value;
    }
    if value_of.iter().zip(0..palette.len()).any(|(&value, index)| usize::from(value) != index) {
        translate(&mut values, &value_of);
    }
    art.set_pixels(image, values, Vec::new());
    Some((
        order.iter().map(|&index| Rgb([0, 1, 2].map(|channel| palette[index][channel]))).collect(),
        clear.is_some(),
    ))
}

/// The distinct colours in the order met, or from dark to light if all are grey, and each pixel's.
fn gather(pixels: &[Rgba]) -> Option<(Vec<Rgba>, Vec<u8>)> {
    let plain = pixels.iter().map(|color| if color[3] == 0 { [0; 4] } else { *color });
    let (mut palette, mut index_of): (Vec<Rgba>, HashMap<Rgba, u8>) = Default::default();
    for color in plain.clone() {
        if index_of.insert(color, 0).is_none() {
            u8::try_from(palette.len()).ok()?;
            palette.push(color);
        }
    }
    if palette.iter().all(|[r, g, b, _]| r == g && g == b) {
        palette.sort_unstable();
    }
    index_of.extend(palette.iter().copied().zip(0..=u8::MAX));
    Some((palette, plain.map(|color| index_of[&color]).collect()))
}

/// A pixel's value is its slot, unless transparency and slot 0 would both need value 0.
fn matched(
    image: &Image,
    palette: &Matcher,
    art: &mut Art,
    diagnostics: &mut Diagnostics,
) -> Option<Table> {
    palette.clone().apply(image, art, diagnostics);
    art.frames.first()?;
    let slots: Vec<Option<u8>> =
        art.symbols.iter().map(|(_, symbol)| symbol.slot().map(|slot| slot.0)).collect();
    let transparent = slots.contains(&None);
    let mut colors: Vec<Rgb> = palette.colors();
    let is_shifted = transparent && slots.contains(&Some(0));
    if is_shifted {
        let message = format!(
            "`{}` has both slot 0 and transparency, so each value is its slot plus 1",
            art.name
        );
        let level = if slots.contains(&Some(u8::MAX)) { Level::Error } else { Level::Warning };
        diagnostics.push(
            Diagnostic::error(Code::Color, &image.span, message)
                .at_level(level)
                .help("a byte holds values up to 255"),
        );
        colors.insert(0, Rgb([0; 3]));
        colors.truncate(256);
    }
    art.renumber(|symbol: Symbol| {
        symbol.slot().map_or(0, |slot| slot.0.saturating_add(is_shifted.into()))
    });
    Some((colors, transparent))
}

fn only_frame(sprite: Sprite, index: usize) -> Result<Sprite, Diagnostic> {
    sprite.check_frame(index, &sprite.name)?;
    let Sprite { name, mut frames, frame_ms } = sprite;
    Ok(Sprite { name, frames: vec![frames.swap_remove(index)], frame_ms: vec![frame_ms[index]] })
}

/// By default the whole palette fits, so that images which share one come out alike.
fn depth(sprite: &Sprite, entries: Option<usize>, asked: Option<u8>) -> Result<u8, Diagnostic> {
    let Some(bpp) = asked.filter(|bpp| *bpp != FULL_COLOR) else {
        return Ok(entries.and_then(least_depth).unwrap_or(FULL_COLOR));
    };
    let highest = sprite.frames.iter().map(|frame| frame.pixels.iter().copied().fold(0, u8::max));
    let highest = usize::from(highest.fold(0, u8::max));
    let (needs, least) = match entries {
        Some(_) if highest < 1 << bpp => return Ok(bpp),
        Some(_) => (
            format!("needs {} colours, for indices up to {highest}", highest + 1),
            least_depth(highest + 1),
        ),
        None => ("has more than 256 colours".to_owned(), None),
    };
    let message = format!("`{}` {needs}, and `--bpp {bpp}` holds {}", sprite.name, 1 << bpp);
    let help = format!(
        "use `--bpp {}`, or a smaller `--palette` with `--match nearest`",
        least.unwrap_or(FULL_COLOR)
    );
    Err(Diagnostic::error(Code::Value, &sprite.name.span, message).help(help))
}
