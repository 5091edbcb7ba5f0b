//! From an image's colours to the symbols that a grid would have used.

use std::collections::HashMap;

use super::Palette;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::load::art::{Art, Symbol};
use crate::load::image::{Image, Pixels};
use crate::model::color::Rgb;
use crate::model::vision::oklab_distance_from;

/// A file with more stray colours than this is in another palette, and listing them helps nobody.
const MOST_REPORTED: usize = 12;

/// A colour that pixels may have.
#[derive(Clone)]
pub(crate) struct Target {
    pub symbol: Symbol,
    pub color: Rgb,
    /// "slot 3 (blue)".
    pub description: String,
}

#[derive(Clone)]
pub(crate) struct Matcher {
    /// "palette `PR32`".
    owner: String,
    /// Never empty.
    targets: Vec<Target>,
    takes_nearest: bool,
    /// Every colour met so far, in any file, with its symbol if it has one.
    known: HashMap<Rgb, Option<Symbol>>,
}

impl Matcher {
    pub fn new(owner: String, targets: Vec<Target>, takes_nearest: bool) -> Self {
        let known =
            targets.iter().rev().map(|target| (target.color, Some(target.symbol))).collect();
        Self { owner, targets, takes_nearest, known }
    }

    pub fn for_slots(palette: &Palette, takes_nearest: bool) -> Self {
        let targets = palette.numbered().map(|(slot, entry)| Target {
            symbol: Symbol::of_slot(slot),
            color: *entry.color,
            description: palette.describe(slot),
        });
        Self::new(format!("palette `{}`", palette.name), targets.collect(), takes_nearest)
    }

    /// Its colours, in order.
    pub fn colors(&self) -> Vec<Rgb> {
        self.targets.iter().map(|target| target.color).collect()
    }

    /// Fills `art` in from its image, unless that has a fault.
    pub fn apply(&mut self, image: &Image, art: &mut Art, diagnostics: &mut Diagnostics) {
        let (mut used, mut keys): (Vec<Symbol>, Vec<u8>) =
            (Vec::new(), Vec::with_capacity(image.pixels.len()));
        let mut key_of: [Option<u8>; Symbol::COUNT] = [None; Symbol::COUNT];
        let mut strays: Vec<usize> = Vec::new();
        for at in 0..image.pixels.len() {
            let Some(symbol) = self.symbol(image, at, &mut strays) else { continue };
            keys.push(*key_of[symbol.index()].get_or_insert_with(|| {
                used.push(symbol);
                (used.len() - 1) as u8
            }));
        }
        for &at in strays.iter().take(MOST_REPORTED) {
            diagnostics.push(self.stray(image, at));
        }
        if let Some(more @ 1..) = strays.len().checked_sub(MOST_REPORTED) {
            let message =
                format!("`{}` has {} more outside {}", art.name, count(more, "colour"), self.owner);
            diagnostics.push(
                Diagnostic::error(Code::Color, &image.span, message)
                    .help("a full-colour image goes in a group with `bpp = 16`"),
            );
        }
        if used.len() > 256 {
            let message = "256 colours and transparency are one value more than a byte holds";
            diagnostics
                .push(Diagnostic::error(Code::Limit, &image.span, message).help("use `bpp = 16`"));
        } else if keys.len() == image.pixels.len() {
            art.set_pixels(image, keys, Vec::new());
            art.symbols = (0..=u8::MAX)
                .zip(used)
                .map(|(key, symbol)| (key, image.span.item(symbol.index()).holding(symbol)))
                .collect();
        }
    }

    /// A colour that has no symbol is added to `strays`, the first time that any file has it.
    fn symbol(&mut self, image: &Image, at: usize, strays: &mut Vec<usize>) -> Option<Symbol> {
        let [r, g, b, alpha] = image.pixels.get(at);
        let color = Rgb([r, g, b]);
        if alpha == 0 {
            return Some(Symbol::CLEAR);
        }
        // Where a palette repeats a colour, an image drawn with that palette says which it means.
        if let Pixels::Indexed { indices, .. } = &image.pixels
            && let Some(target) =
                self.targets.get(usize::from(indices[at])).filter(|target| target.color == color)
        {
            return Some(target.symbol);
        }
        if let Some(known) = self.known.get(&color) {
            return *known;
        }
        let symbol = self.takes_nearest.then(|| self.nearest(color).symbol);
        strays.extend(symbol.is_none().then_some(at));
        self.known.insert(color, symbol);
        symbol
    }

    fn nearest(&self, color: Rgb) -> &Target {
        let away = oklab_distance_from(color);
        let ranked = self.targets.iter().map(|target| (away(target.color), target));
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(&self.targets[0], |(_, target)| target)
    }

    fn stray(&self, image: &Image, at: usize) -> Diagnostic {
        let [r, g, b, _] = image.pixels.get(at);
        let (color, place) = (Rgb([r, g, b]), image.place(at));
        let Target { description, color: near, .. } = self.nearest(color);
        let message = format!(
            "{color}, first at {place}, is not in {}; the nearest is {description}, {near}",
            self.owner
        );
        Diagnostic::error(Code::Color, &image.span, message)
            .help("repaint it, add it to the palette, or set `match` to `nearest`")
    }
}
