//! Matches an image's colours to a palette or a skin. The result is a drawing made of symbols, as
//! if it had been read from a character grid.

use std::collections::HashMap;

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::legend::{Legend, Symbol, SymbolFrames};
use gridsprite_model::limits::{self, OutOfMemory, try_with_capacity};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::transform::nearest::{NearestInOklab, RecentColors};

use crate::config::group::{GroupConfig, Matching};
use crate::prepare::PreparedImage;
use crate::prepare::origin::PixelLocation;

/// The most unmatched colours that are listed for a file. With more, it was drawn in another
/// palette.
const MOST_REPORTED: usize = 12;

/// A colour that pixels can be matched to.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub symbol: Symbol,
    pub color: Rgb,
}

pub(super) struct Matcher<'a> {
    palette: &'a Palette,
    /// The skin whose inks the candidates are, if they are not the palette's slots.
    skin: Option<(&'a Name, Legend<'a>)>,
    /// Never empty.
    candidates: Vec<Candidate>,
    /// Finds the index of the nearest candidate.
    search: NearestInOklab,
    matching: Matching,
    /// Where the group's keys are written, so that a help can spell them for that place.
    keys: Span,
    /// Caches the symbol of every colour met so far, in any file. `None` marks an unmatched colour.
    known: HashMap<Rgb, Option<Symbol>>,
}

/// The symbols and the unmatched colours found in one image.
struct ImageSymbols {
    symbols: Vec<Symbol>,
    /// The index in `symbols` of each symbol that has been met.
    positions: [Option<u8>; Symbol::COUNT],
    /// Colours that have no symbol, and that no earlier file had.
    unmatched: Vec<(Rgb, PixelLocation)>,
    /// False once any pixel has no symbol.
    is_whole: bool,
}

impl<'a> Matcher<'a> {
    pub fn for_slots(palette: &'a Palette, config: &GroupConfig) -> Self {
        let candidates = palette
            .numbered()
            .map(|(slot, entry)| Candidate { symbol: Symbol::of_slot(slot), color: *entry.color });
        Self::new(palette, None, candidates.collect(), config)
    }

    pub fn new(
        palette: &'a Palette,
        skin: Option<(&'a Name, Legend<'a>)>,
        candidates: Vec<Candidate>,
        config: &GroupConfig,
    ) -> Self {
        // Insert in reverse, so that the first of two equal colours wins.
        let known = candidates.iter().rev().map(|each| (each.color, Some(each.symbol))).collect();
        let (matching, keys) = (config.matching(), config.name.span.clone());
        let colors: Vec<Rgb> = candidates.iter().map(|candidate| candidate.color).collect();
        let search = NearestInOklab::new(&colors);
        Self { palette, skin, candidates, search, matching, keys, known }
    }

    /// Lists the colours that pixels can be matched to.
    pub fn colors(&self) -> Vec<Rgb> {
        self.candidates.iter().map(|candidate| candidate.color).collect()
    }

    /// Matches every pixel of an image. Returns `None` if that fails.
    pub fn drawing(
        &mut self,
        name: &Name,
        sheets: &PreparedImage,
        diagnostics: &mut Diagnostics,
    ) -> Option<SymbolFrames> {
        let mut findings = ImageSymbols {
            symbols: Vec::new(),
            positions: [None; Symbol::COUNT],
            unmatched: Vec::new(),
            is_whole: true,
        };
        let frames =
            (0..sheets.rasters.len()).map(|frame| self.frame(sheets, frame, &mut findings));
        let frames: Result<Vec<Pixmap<u8>>, OutOfMemory> = frames.collect();
        let frames = diagnostics.ok(frames.map_err(|_| limits::out_of_memory(&name.span)))?;

        self.report_unmatched(name, sheets, &findings.unmatched, diagnostics);
        if findings.symbols.len() > 256 {
            let message = "256 colours and transparency are one value more than a byte holds";
            let error = Diagnostic::error(Code::Limit, &name.span, message);
            diagnostics.push(error.help("set `colors = 255`, or `bpp = 16`"));
            return None;
        }
        let placed = |symbol: &Symbol| name.span.item(symbol.index()).with(*symbol);
        let symbols = findings.symbols.iter().map(placed).collect();
        findings.is_whole.then_some(SymbolFrames { symbols, frames })
    }

    fn frame(
        &mut self,
        sheets: &PreparedImage,
        frame: usize,
        findings: &mut ImageSymbols,
    ) -> Result<Pixmap<u8>, OutOfMemory> {
        let raster = &sheets.rasters[frame];
        let size = raster.size();
        let mut pixels: Vec<u8> = try_with_capacity(size.area())?;
        let mut look_up = |index: usize, entry: Option<u8>| -> u8 {
            let place = || sheets.origins[frame].place(size.position_of(index));
            let symbol = self.symbol(raster.color(index), entry, place, &mut findings.unmatched);
            findings.position(symbol)
        };
        match raster {
            Raster::Indexed(raster) => {
                let mut of_entry: [Option<u8>; 256] = [None; 256];
                for (index, &entry) in raster.indices.pixels().iter().enumerate() {
                    let known = &mut of_entry[usize::from(entry)];
                    pixels.push(*known.get_or_insert_with(|| look_up(index, Some(entry))));
                }
            }
            Raster::Rgba(colors) => {
                let mut recent: RecentColors<u8> = RecentColors::new(size.area());
                for (index, &color) in colors.pixels().iter().enumerate() {
                    pixels.push(if color[3] == u8::MAX {
                        recent.get_or_find(Rgb::without_alpha(color), || look_up(index, None))
                    } else if index > 0 && color == colors.pixels()[index - 1] {
                        pixels[index - 1]
                    } else {
                        look_up(index, None)
                    });
                }
            }
        }
        Ok(Pixmap::new(size, pixels))
    }

    /// Matches one colour. `entry` is the pixel's palette index, if the image is indexed.
    fn symbol(
        &mut self,
        color: Rgba,
        entry: Option<u8>,
        place: impl FnOnce() -> PixelLocation,
        unmatched: &mut Vec<(Rgb, PixelLocation)>,
    ) -> Option<Symbol> {
        let alpha = color[3];
        let Some(color) = Rgb::if_drawn(color) else { return Some(Symbol::CLEAR) };
        // If the palette repeats a colour, an indexed image's own index says which slot it means.
        if let Some(candidate) = entry.and_then(|entry| self.candidates.get(usize::from(entry)))
            && candidate.color == color
        {
            return Some(candidate.symbol);
        }
        if let Some(&known) = self.known.get(&color) {
            return known;
        }
        if let Some(candidate) = self.rounded_from(color, alpha) {
            return Some(candidate.symbol);
        }
        let symbol = match self.matching {
            Matching::Nearest => Some(self.nearest(color).symbol),
            Matching::Exact => {
                unmatched.push((color, place()));
                None
            }
        };
        self.known.insert(color, symbol);
        symbol
    }

    /// Finds the candidate that a soft pixel was painted with. Editors and SVG renderers multiply
    /// colours by their alpha and divide again, which leaves faint ones well off.
    fn rounded_from(&self, color: Rgb, alpha: u8) -> Option<Candidate> {
        /// The most levels by which the two may differ once they are blended.
        const TOLERANCE: u32 = 2;
        if alpha == u8::MAX {
            return None;
        }
        let difference = |candidate: &Candidate| candidate.color.widest_difference(color);
        let closest = self.candidates.iter().copied().min_by_key(difference)?;
        (u32::from(difference(&closest)) * u32::from(alpha) <= TOLERANCE * 255).then_some(closest)
    }

    fn nearest(&self, color: Rgb) -> Candidate {
        self.candidates[self.search.position(color)]
    }

    fn report_unmatched(
        &self,
        name: &Name,
        sheets: &PreparedImage,
        unmatched: &[(Rgb, PixelLocation)],
        diagnostics: &mut Diagnostics,
    ) {
        let owner = || match self.skin {
            Some((skin, _)) => format!("skin `{skin}` under {}", self.palette.name),
            None => format!("palette `{}`", self.palette.name),
        };
        for (color, place) in unmatched.iter().take(MOST_REPORTED) {
            let nearest = self.nearest(*color);
            let message = format!(
                "{color}, first at {place}, is not in {}; the nearest is {}, {}",
                owner(),
                self.describe(nearest.symbol),
                nearest.color
            );
            diagnostics.push(
                Diagnostic::error(Code::Color, &name.span, message)
                    .help(advice(*color, place, sheets, &self.keys)),
            );
        }
        if let Some(more @ 1..) = unmatched.len().checked_sub(MOST_REPORTED) {
            let message =
                format!("`{name}` has {} more outside {}", count(more, "colour"), owner());
            diagnostics.push(
                Diagnostic::error(Code::Color, &name.span, message)
                    .help("for art in colours of its own, set `colors` to how many it may have, or `bpp = 16`"),
            );
        }
    }

    fn describe(&self, symbol: Symbol) -> String {
        match (self.skin, symbol.slot()) {
            (Some((_, legend)), _) => format!("`{}`", legend.character(symbol)),
            (None, Some(slot)) => self.palette.describe(slot),
            (None, None) => "transparency".to_owned(),
        }
    }
}

/// Writes the help for an unmatched colour, with a guess at where it came from.
fn advice(color: Rgb, place: &PixelLocation, sheets: &PreparedImage, keys: &Span) -> String {
    let usual = format!(
        "repaint it, add it to the palette, or set {}; {} keeps a group's own",
        keys.setting("match", "\"nearest\""),
        keys.key("colors")
    );
    let is_opaque_somewhere =
        |raster: &Raster| raster.find(|pixel| pixel == color.opaque()).is_some();
    if !sheets.rasters.iter().any(is_opaque_somewhere) {
        let cut = keys.setting("alpha", "\"cut\"");
        format!("{usual}; only soft pixels have it, and {cut} drops the faint ones")
    } else if place.is_reshaped() {
        format!("{usual}; if resizing mixed it, set {}", keys.setting("filter", "\"nearest\""))
    } else if Rgb::if_drawn(sheets.rasters[0].color(0)) == Some(color) {
        format!("{usual}; if it is the background, set {} to \"{color}\"", keys.key("key"))
    } else {
        usual
    }
}

impl ImageSymbols {
    /// Returns the drawing's pixel for a symbol, and records the symbol if it is new.
    fn position(&mut self, symbol: Option<Symbol>) -> u8 {
        let Some(symbol) = symbol else {
            self.is_whole = false;
            return 0;
        };
        *self.positions[symbol.index()].get_or_insert_with(|| {
            self.symbols.push(symbol);
            (self.symbols.len() - 1) as u8
        })
    }
}
