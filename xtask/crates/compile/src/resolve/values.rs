//! Numbers the symbols that a group's art uses, which gives their pixel values.
//!
//! With a legend, a value is a position in the legend. Without one, the slots in use are numbered
//! in order, after transparency, unless `indices` makes each value its slot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gridsprite_model::asset::{Ink, Skin, ValueSource, Values};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::{Legend, Symbol};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorName, Slot};
use gridsprite_model::source::Span;

use crate::config::group::{GroupConfig, SkinConfig};

/// The name of the only skin of a group without a legend.
pub(super) const DEFAULT_SKIN: &str = "default";

/// The symbols that a group's art uses, each with the place of its first use.
pub(super) type UsedSymbols = BTreeMap<Symbol, Span>;

pub(super) struct Numbering {
    /// The symbol of each value.
    pub symbols: Vec<Symbol>,
    pub values: Values,
}

impl Numbering {
    pub fn new(config: &GroupConfig, used: &UsedSymbols, diagnostics: &mut Diagnostics) -> Self {
        match config.legend() {
            Legend::Custom(characters) => Self::by_legend(characters, config),
            Legend::Hex => Self::by_slot(config, used, diagnostics),
        }
    }

    pub fn value_of(&self, symbol: Symbol) -> u8 {
        self.symbols.iter().position(|known| *known == symbol).unwrap_or(0) as u8
    }

    /// Lists the values that some sprite draws, in order.
    pub fn drawn(&self, used: &UsedSymbols) -> Vec<usize> {
        let first = if self.values.transparent { 1 } else { 0 };
        (first..self.symbols.len())
            .filter(|&value| used.contains_key(&self.symbols[value]))
            .collect()
    }

    fn by_legend(characters: &[char], config: &GroupConfig) -> Self {
        let skins = config.skins().iter().map(|(name, inks)| skin(name, inks, characters));
        let values = Values {
            characters: characters.to_vec(),
            transparent: config.opaque().is_none(),
            skins: skins.collect(),
            origin: ValueSource::Legend,
        };
        Self { symbols: (0..).map(Symbol).take(characters.len()).collect(), values }
    }

    fn by_slot(config: &GroupConfig, used: &UsedSymbols, diagnostics: &mut Diagnostics) -> Self {
        let clear_pixel = used.get(&Symbol::CLEAR);
        let transparent = clear_pixel.is_some();
        if let Some((opaque, pixel)) = config.opaque().zip(clear_pixel) {
            let message = format!("`.` is transparent, but group `{}` is not", config.name);
            diagnostics.push(
                Diagnostic::error(Code::Grid, pixel, message)
                    .also(opaque, "set here")
                    .help("draw the pixel with a slot's digit, or remove `transparent = false`"),
            );
        }
        let symbols: Vec<Symbol> = match &config.indices {
            Some(indices) => slots_as_values(&indices.span, used, diagnostics),
            None => used.keys().copied().collect(),
        };
        let ink = |symbol: &Symbol| -> Option<Ink> {
            Some(Ink::Named(used.get(symbol)?.with(ColorName::Slot(symbol.slot()?))))
        };
        let name = config.name.span.with(DEFAULT_SKIN.to_owned());
        let values = Values {
            characters: symbols.iter().map(|&symbol| Legend::Hex.character(symbol)).collect(),
            transparent,
            skins: vec![Skin { name, inks: symbols.iter().map(ink).collect() }],
            origin: ValueSource::Slots(usable_slots(config, transparent)),
        };
        Self { symbols, values }
    }

    /// Returns the depth that `bpp` asks for, or else the least that holds every value.
    pub fn depth(&self, config: &GroupConfig) -> Result<ColorDepth, Diagnostic> {
        let values = self.symbols.len();
        let least = ColorDepth::least_for(values);
        let (depth, span) = match &config.bpp {
            Some(bpp) => (bpp.value, &bpp.span),
            None => (least.min(ColorDepth::Indexed(Depth::Eight)), &config.name.span),
        };
        if depth >= least {
            return Ok(depth);
        }
        let message = format!(
            "group `{}` has {values} pixel values, and `bpp = {depth}` holds {}",
            config.name,
            1 << depth.bits()
        );
        Err(Diagnostic::error(Code::Value, span, message).help(format!("set `bpp = {least}`")))
    }
}

/// Builds a skin, with an ink for each legend character that it gives a colour.
pub(super) fn skin(name: &Name, inks: &SkinConfig, characters: &[char]) -> Skin {
    let ink = |&character: &char| {
        let entry = inks.iter().find(|(key, _)| key.chars().eq([character]));
        let (_, color) = entry?;
        let AnyColor::Named(name) = &color.value else { return None };
        Some(Ink::Named(color.span.with(name.clone())))
    };
    Skin { name: name.clone(), inks: characters.iter().map(ink).collect() }
}

/// Lists every slot up to the highest in use. Transparency, if there is any, takes the place of
/// slot 0.
fn slots_as_values(
    indices: &Span,
    used: &UsedSymbols,
    diagnostics: &mut Diagnostics,
) -> Vec<Symbol> {
    let slot_zero = Symbol::of_slot(Slot(0));
    let transparent = used.contains_key(&Symbol::CLEAR);
    if let Some(pixel) = used.get(&slot_zero).filter(|_| transparent) {
        let message = "slot 0 would vanish: value 0 is transparent in this group";
        diagnostics.push(
            Diagnostic::error(Code::Grid, pixel, message)
                .also(indices, "makes each pixel's value its slot")
                .help("draw with another slot, or remove `indices`"),
        );
    }
    let mut symbols = vec![if transparent { Symbol::CLEAR } else { slot_zero }];
    let last = used.keys().next_back().unwrap_or(&Symbol::CLEAR);
    symbols.extend((slot_zero.0 + 1..=last.0).map(Symbol));
    symbols
}

/// Returns the slots that a grid could be redrawn with, without a change to the manifest.
fn usable_slots(config: &GroupConfig, transparent: bool) -> RangeInclusive<u8> {
    const HEX_DIGIT_BITS: u8 = 4;
    if config.indices.is_none() {
        return 0..=15;
    }
    let bits = config.bpp.as_ref().map_or(HEX_DIGIT_BITS, |bpp| bpp.bits().min(HEX_DIGIT_BITS));
    u8::from(transparent)..=(1 << bits) - 1
}
