//! A group of sprites, with pixel values and a depth in place of symbols.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::matching::{Matcher, Target};
use super::paint::Painter;
use super::sprite::{self, Sprite};
use super::theme::ThemePalettes;
use super::{Palette, Project};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::art::{Art, Symbol};
use crate::load::color_name::{ColorName, ColorRef, Slot};
use crate::load::manifest::{FULL_COLOR, GroupSpec, Layer, Legend, SkinSpec};
use crate::name::{Name, refuse_duplicates};
use crate::source::Span;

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

/// The symbols that a group's art uses, each with the place where it first does.
type Used = BTreeMap<Symbol, Span>;

/// What each pixel value stands for.
struct Values {
    symbols: Vec<Symbol>,
    transparent: bool,
    skins: Vec<SkinSpec>,
}

impl Group {
    /// Resolves the project's next group.
    pub(super) fn resolve(
        project: &Project,
        mut spec: GroupSpec,
        mut art: Vec<Art>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let palette =
            spec.palette.as_ref().and_then(|name| project.palettes.find(name, diagnostics));
        let to_match = if spec.palette.is_some() { &palette } else { &project.default_palette };
        convert_images(&mut art, &spec, project, to_match.as_ref(), diagnostics);

        let mut used = Used::new();
        for (_, symbol) in art.iter().flat_map(|art| &art.symbols) {
            used.entry(symbol.value).or_insert_with(|| symbol.span.clone());
        }
        let Values { symbols, transparent, skins } = match &spec.legend {
            Legend::Hex => slot_values(&spec, &used, diagnostics),
            Legend::Custom(characters) => Values {
                symbols: (0..).map(Symbol).take(characters.len()).collect(),
                transparent: spec.opaque.is_none(),
                skins: std::mem::take(&mut spec.skins),
            },
        };
        let sprites: Vec<Sprite> =
            art.into_iter().flat_map(|art| sprites(art, &symbols, &spec, diagnostics)).collect();
        refuse_duplicates("sprite", sprites.iter().map(|sprite| &sprite.name), diagnostics);
        let bpp = diagnostics.ok(depth(&spec, symbols.len())).unwrap_or(8);
        let legend = spec.legend.characters();
        Self {
            index: project.groups.len(),
            sprites,
            bpp,
            transparent,
            has_legend: matches!(spec.legend, Legend::Custom(_)),
            usable_slots: match (&spec.slot_indices, &spec.bpp) {
                (Some(_), Some(_)) => u8::from(transparent)..=(u8::MAX >> (8 - bpp.min(4))),
                (Some(_), None) => u8::from(transparent)..=15,
                (None, _) => 0..=15,
            },
            characters: symbols.iter().map(|symbol| legend[symbol.index()]).collect(),
            drawn: (usize::from(transparent)..symbols.len())
                .filter(|&value| used.contains_key(&symbols[value]))
                .collect(),
            skins,
            palette,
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

    /// What messages call it. The one that `convert` makes has no name.
    pub fn title(&self) -> String {
        match self.sprites.first() {
            Some(sprite) if self.name.is_empty() => sprite.title(),
            _ => format!("group `{}`", self.name),
        }
    }

    pub fn find_skin(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("skin", self.skins.iter().map(|skin| &skin.name))
    }

    pub fn find_sprite(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("sprite", self.sprites.iter().map(|sprite| &sprite.name))
    }
}

/// Gives each image the frames and symbols that a grid has from the start.
fn convert_images(
    art: &mut [Art],
    spec: &GroupSpec,
    project: &Project,
    palette: Option<&Rc<Palette>>,
    diagnostics: &mut Diagnostics,
) {
    let mut matcher: Option<Option<Matcher>> = None;
    for art in art {
        let Some(image) = art.image.take() else { continue };
        let first_clear = || (0..image.pixels.len()).find(|&at| image.pixels.get(at)[3] == 0);
        if let Some((opaque, at)) =
            spec.opaque.as_ref().and_then(|opaque| Some((opaque, first_clear()?)))
        {
            let message = format!(
                "`{}` is transparent at {}, but group `{}` is not",
                art.name,
                image.place(at),
                spec.name
            );
            diagnostics.push(
                Diagnostic::error(Code::Image, &image.span, message).also(&opaque.span, "set here"),
            );
        } else if spec.is_full_color() {
            art.set_full_color(&image, project.display);
        } else if let Some(matcher) =
            matcher.get_or_insert_with(|| self::matcher(spec, project, palette?, diagnostics))
        {
            matcher.apply(&image, art, diagnostics);
        }
    }
}

/// Images are drawn in the palette's slots or, where there is a legend, in the first skin.
fn matcher(
    spec: &GroupSpec,
    project: &Project,
    palette: &Rc<Palette>,
    diagnostics: &mut Diagnostics,
) -> Option<Matcher> {
    let Some(skin) = spec.skins.first() else {
        return Some(Matcher::for_slots(palette, spec.takes_nearest));
    };
    let painter = Painter { project, palettes: &ThemePalettes::single(palette) };
    let inks = (0..).map(Symbol).zip(spec.legend.characters()).zip(&skin.inks);
    let targets = diagnostics.all(inks.filter_map(|((symbol, character), ink)| {
        let paint = painter.paint(ink.as_ref()?, Layer::Sprite, None);
        Some(paint.map(|paint| Target {
            symbol,
            color: paint.typed(),
            description: format!("`{character}`"),
        }))
    }))?;
    if targets.is_empty() {
        let message = format!("skin `{}` has no ink to match images to", skin.name);
        diagnostics.push(Diagnostic::error(Code::Missing, &skin.name.span, message));
        return None;
    }
    Some(Matcher::new(
        format!("skin `{}` under {}", skin.name, palette.name),
        targets,
        spec.takes_nearest,
    ))
}

fn sprites(
    mut art: Art,
    symbols: &[Symbol],
    spec: &GroupSpec,
    diagnostics: &mut Diagnostics,
) -> Vec<Sprite> {
    if !spec.is_full_color() {
        art.renumber(|symbol| symbols.iter().position(|known| *known == symbol).unwrap_or(0) as u8);
    }
    // A faulty sprite keeps its name, so that nothing else reports it as missing.
    let broken = Sprite { name: art.name.clone(), frames: Vec::new(), frame_ms: Vec::new() };
    let sprites = diagnostics
        .ok(sprite::sprites(art, spec.cell.as_ref(), spec.frame_ms.as_ref()))
        .unwrap_or_else(|| vec![broken]);
    // A grid's own frames were measured as it was read, line by line.
    if let (Some(size), Some(frame)) = (&spec.size, sprites[0].frames.first())
        && [frame.width, frame.height] != size.value
    {
        let (name, [width, height]) = (&sprites[0].name, size.value);
        let message =
            format!("`{name}` is {} x {}, not {width} x {height}", frame.width, frame.height);
        diagnostics.push(
            Diagnostic::error(Code::Value, &name.span, message)
                .also(&size.span, "the group's size"),
        );
    }
    sprites
}

/// Numbers the values of a group without a legend, whose symbols are slots.
fn slot_values(spec: &GroupSpec, used: &Used, diagnostics: &mut Diagnostics) -> Values {
    let slot_zero = Symbol::of_slot(Slot(0));
    let transparent = used.contains_key(&Symbol::CLEAR);
    if let (Some(opaque), Some(pixel)) = (&spec.opaque, used.get(&Symbol::CLEAR)) {
        let message = format!("`.` is transparent, but group `{}` is not", spec.name);
        diagnostics.push(
            Diagnostic::error(Code::Grid, pixel, message)
                .also(&opaque.span, "set here")
                .help("draw the pixel with a slot's digit, or remove `transparent = false`"),
        );
    }
    let mut symbols: Vec<Symbol> = used.keys().copied().collect();
    if let Some(indices) = &spec.slot_indices {
        if let Some(pixel) = used.get(&slot_zero).filter(|_| transparent) {
            let message = "slot 0 would vanish: value 0 is transparent in this group";
            diagnostics.push(
                Diagnostic::error(Code::Grid, pixel, message)
                    .also(&indices.span, "makes each pixel's value its slot")
                    .help("draw with another slot, or remove `indices`"),
            );
        }
        let first = if transparent { Symbol::CLEAR } else { slot_zero };
        let last = symbols.last().copied().unwrap_or(Symbol::CLEAR);
        symbols = std::iter::once(first).chain((slot_zero.0 + 1..=last.0).map(Symbol)).collect();
    }
    let ink = |symbol: &Symbol| -> Option<ColorRef> {
        Some(used.get(symbol)?.holding(ColorName::Slot(symbol.slot()?)))
    };
    let name = spec.name.span.holding("default".to_owned());
    let skins = vec![SkinSpec { name, inks: symbols.iter().map(ink).collect() }];
    Values { symbols, transparent, skins }
}

/// The least depth that holds this many values, if any with a palette does.
pub(crate) fn least_depth(values: usize) -> Option<u8> {
    [1, 2, 4, 8].into_iter().find(|bits| values <= 1 << bits)
}

fn depth(spec: &GroupSpec, values: usize) -> Result<u8, Diagnostic> {
    let least = least_depth(values).unwrap_or(FULL_COLOR);
    let (bpp, span) =
        spec.bpp.as_ref().map_or((least.min(8), &spec.name.span), |bpp| (bpp.value, &bpp.span));
    if bpp < least {
        let message = format!(
            "group `{}` has {values} pixel values, and `bpp = {bpp}` holds {}",
            spec.name,
            1 << bpp
        );
        return Err(
            Diagnostic::error(Code::Value, span, message).help(format!("set `bpp = {least}`"))
        );
    }
    Ok(bpp)
}
