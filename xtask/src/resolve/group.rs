//! A group of sprites, with pixel values and a depth in place of legend symbols.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Palette, Palettes};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::load::art::{Art, Frame};
use crate::load::color_name::{ColorName, ColorRef, Slot};
use crate::load::manifest::{GroupSpec, Legend, SkinSpec};
use crate::name::Name;
use crate::source::{Span, Spanned};

pub(crate) struct Group {
    /// Its position in the project.
    pub index: usize,
    pub name: Name,
    pub sprites: Vec<Sprite>,
    pub bpp: u8,
    /// Whether value 0 is left undrawn.
    pub transparent: bool,
    pub has_legend: bool,
    /// Without a legend: the slots that its art could use with no change to the manifest.
    usable_slots: RangeInclusive<u8>,
    /// The character that stands for each pixel value in a grid.
    pub characters: Vec<char>,
    /// The values that some sprite draws, in order.
    pub drawn: Vec<usize>,
    pub skins: Vec<SkinSpec>,
    /// The palette that it keeps whatever the theme.
    pub palette: Option<Rc<Palette>>,
}

pub(crate) struct Sprite {
    pub name: Name,
    pub frames: Vec<Frame>,
    /// How long each frame shows.
    pub frame_ms: Vec<u16>,
}

/// The symbols that a group's art uses, each with the place where it first does.
type Used = BTreeMap<u8, Span>;

/// What each pixel value stands for.
struct Values {
    /// The legend symbol of each value.
    symbols: Vec<u8>,
    transparent: bool,
    skins: Vec<SkinSpec>,
}

impl Group {
    pub(super) fn resolve(
        index: usize,
        mut spec: GroupSpec,
        art: Vec<Art>,
        palettes: &Palettes,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut used = Used::new();
        for symbol in art.iter().flat_map(|art| &art.symbols) {
            used.entry(symbol.value).or_insert_with(|| symbol.span.clone());
        }
        let legend = spec.legend.characters();
        let Values { symbols, transparent, skins } = match spec.legend {
            Legend::Hex => slot_values(&spec, &used, diagnostics),
            Legend::Custom(_) => Values {
                symbols: (0..=u8::MAX).take(legend.len()).collect(),
                transparent: spec.opaque.is_none(),
                skins: std::mem::take(&mut spec.skins),
            },
        };
        let mut value_of = [0; 256];
        for (value, &symbol) in (0..=u8::MAX).zip(&symbols) {
            value_of[usize::from(symbol)] = value;
        }
        let sprites = art.into_iter().map(|Art { name, mut frames, .. }| {
            for pixel in frames.iter_mut().flat_map(|frame| &mut frame.pixels) {
                *pixel = value_of[usize::from(*pixel)];
            }
            let frame_ms = diagnostics.ok(timing(&spec.frame_ms, &name, frames.len()));
            Sprite { name, frames, frame_ms: frame_ms.unwrap_or_default() }
        });
        Self {
            index,
            sprites: sprites.collect(),
            bpp: diagnostics.ok(depth(&spec, symbols.len())).unwrap_or(8),
            transparent,
            usable_slots: match (&spec.slot_indices, &spec.bpp) {
                (Some(_), Some(bpp)) => {
                    u8::from(transparent)..=(u8::MAX >> (8 - bpp.value)).min(15)
                }
                (Some(_), None) => u8::from(transparent)..=15,
                (None, _) => 0..=15,
            },
            has_legend: matches!(spec.legend, Legend::Custom(_)),
            characters: symbols.iter().map(|&symbol| legend[usize::from(symbol)]).collect(),
            drawn: (usize::from(transparent)..symbols.len())
                .filter(|&value| used.contains_key(&symbols[value]))
                .collect(),
            skins,
            palette: spec.palette.and_then(|name| palettes.find(&name, diagnostics)),
            name: spec.name,
        }
    }

    pub fn find<'a>(groups: &'a [Self], name: &Name) -> Result<&'a Self, Diagnostic> {
        Ok(&groups[name.find("group", groups.iter().map(|group| &group.name))?])
    }

    /// If `span` is a pixel by which this group's art picks a slot, the slots it could pick instead.
    pub fn slots_to_redraw(&self, span: &Span) -> Option<RangeInclusive<u8>> {
        let mut inks = self.skins.iter().flat_map(|skin| &skin.inks).flatten();
        (!self.has_legend && inks.any(|ink| ink.span == *span)).then(|| self.usable_slots.clone())
    }

    pub fn find_skin(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("skin", self.skins.iter().map(|skin| &skin.name))
    }

    pub fn find_sprite(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("sprite", self.sprites.iter().map(|sprite| &sprite.name))
    }
}

/// Numbers the values of a group without a legend, whose symbols are slots.
fn slot_values(spec: &GroupSpec, used: &Used, diagnostics: &mut Diagnostics) -> Values {
    const CLEAR: u8 = 0;
    const SLOT_ZERO: u8 = 1;
    let transparent = used.contains_key(&CLEAR);
    if let (Some(opaque), Some(pixel)) = (&spec.opaque, used.get(&CLEAR)) {
        let message = format!("`.` is transparent, but group `{}` is not", spec.name);
        diagnostics.push(
            Diagnostic::error(Code::Grid, pixel, message)
                .also(&opaque.span, "set here")
                .help("draw the pixel with a slot's digit, or remove `transparent = false`"),
        );
    }
    let mut symbols: Vec<u8> = used.keys().copied().collect();
    if let Some(indices) = &spec.slot_indices {
        if let Some(pixel) = used.get(&SLOT_ZERO).filter(|_| transparent) {
            let message = "slot 0 would vanish: value 0 is transparent in this group";
            diagnostics.push(
                Diagnostic::error(Code::Grid, pixel, message)
                    .also(&indices.span, "makes each pixel's value its slot")
                    .help("draw with another slot, or remove `indices`"),
            );
        }
        let first = if transparent { CLEAR } else { SLOT_ZERO };
        let last = symbols.last().copied().unwrap_or(CLEAR);
        symbols = std::iter::once(first).chain(SLOT_ZERO + 1..=last).collect();
    }
    let ink = |symbol: &u8| -> Option<ColorRef> {
        Some(used.get(symbol)?.holding(ColorName::Slot(Slot(symbol.checked_sub(SLOT_ZERO)?))))
    };
    let name = spec.name.span.holding("default".to_owned());
    let skins = vec![SkinSpec { name, inks: symbols.iter().map(ink).collect() }];
    Values { symbols, transparent, skins }
}

fn depth(spec: &GroupSpec, values: usize) -> Result<u8, Diagnostic> {
    let least = [1, 2, 4].into_iter().find(|bits| values <= 1 << bits).unwrap_or(8);
    match &spec.bpp {
        Some(bpp) if bpp.value < least => {
            let (name, room) = (&spec.name, 1 << bpp.value);
            let message =
                format!("group `{name}` has {values} pixel values, and `bpp = {bpp}` holds {room}");
            Err(Diagnostic::error(Code::Value, &bpp.span, message)
                .help(format!("set `bpp = {least}`, or leave it out")))
        }
        bpp => Ok(bpp.as_ref().map_or(least, |bpp| bpp.value)),
    }
}

fn timing(given: &Spanned<Vec<u16>>, sprite: &Name, frames: usize) -> Result<Vec<u16>, Diagnostic> {
    if given.len() == frames {
        Ok(given.value.clone())
    } else if given.len() == 1 || frames <= 1 {
        Ok(vec![given[0]; frames])
    } else {
        let (listed, drawn) = (count(given.len(), "length"), count(frames, "frame"));
        let message = format!("`frame_ms` lists {listed}, but sprite `{sprite}` has {drawn}");
        Err(Diagnostic::error(Code::Value, &given.span, message)
            .help("give one length for each frame, or a single number for all of them"))
    }
}
