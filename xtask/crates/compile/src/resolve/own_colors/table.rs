//! Turns the colours that a group took from its art into pixel values and skins.

use std::sync::Arc;

use gridsprite_model::asset::{Ink, Skin, ValueSource, Values};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::{Legend, Symbol};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorName, Palette, Slot, SlotEntry};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::vision::oklab_distance_from;

use crate::config::group::{GroupConfig, SkinConfig};
use crate::resolve::values::DEFAULT_SKIN;

const PALETTE_NAME: &str = "Default";

/// The colour of each pixel value of a group.
#[derive(Default)]
pub(super) struct ColorTable {
    /// Empty in full colour.
    pub colors: Vec<Rgb>,
    pub transparent: bool,
}

/// Makes the palette for the only theme of a project that has no palettes.
pub(in crate::resolve) fn placeholder_palette(place: &Span) -> Palette {
    ColorTable::default().palette(place.with(PALETTE_NAME.to_owned()), place)
}

impl ColorTable {
    /// Makes the values of an image given to `convert`, and the palette that becomes its only
    /// theme.
    pub fn as_theme(&self, image: &Name) -> (Values, Arc<Palette>) {
        let file = &image.span;
        let inks =
            self.inks(|slot| Ink::Named(file.item(slot.index()).with(ColorName::Slot(slot))));
        let skins = vec![Skin { name: file.with(DEFAULT_SKIN.to_owned()), inks }];
        let palette = self.palette(file.with(PALETTE_NAME.to_owned()), file);
        (self.values(skins, ValueSource::Image(image.clone())), Arc::new(palette))
    }

    /// Makes the values and skins of a manifest's group. `drawn_in` is the palette that the
    /// project's art is drawn in, if any. `all_have_frames` is false if a file failed to load, so
    /// that some colours may be missing.
    pub fn group_values(
        &self,
        config: &GroupConfig,
        art: &Name,
        drawn_in: Option<&Palette>,
        all_have_frames: bool,
        diagnostics: &mut Diagnostics,
    ) -> Values {
        let own = Arc::new(self.palette(config.name.clone(), &art.span));
        // In art that is only recoloured, a colour that is also in the palette follows the theme,
        // as it would without skins.
        let followed = drawn_in.filter(|_| config.recolors_images() && config.colors().is_none());
        let as_drawn = self.inks(|slot| {
            let color = &own.slot(slot).color;
            let twin =
                followed.and_then(|palette| palette.colors().position(|twin| twin == **color));
            match (&config.tint, twin) {
                (Some(tint), _) => ink(tint, &config.name),
                (None, Some(twin)) => {
                    Ink::Named(color.span.with(ColorName::Slot(Slot(twin as u8))))
                }
                (None, None) => Ink::Own(Arc::clone(&own), slot),
            }
        });

        let mut skins: Vec<Skin> = Vec::new();
        if !config.skins().iter().any(|(name, _)| name.is(DEFAULT_SKIN)) {
            let name = config.name.span.with(DEFAULT_SKIN.to_owned());
            skins.push(Skin { name, inks: as_drawn.clone() });
        }
        for (name, changes) in config.skins() {
            let mut inks = as_drawn.clone();
            let unused = self.recolor(&mut inks, changes, &config.name);
            diagnostics.extend(unused.into_iter().filter(|_| all_have_frames));
            skins.push(Skin { name: name.clone(), inks });
        }
        self.values(skins, ValueSource::Own(own))
    }

    /// Applies a skin's changes to `inks`. Returns an error for each changed colour that the art
    /// lacks.
    fn recolor(
        &self,
        inks: &mut [Option<Ink>],
        changes: &SkinConfig,
        group: &Name,
    ) -> Vec<Diagnostic> {
        let drawn = || self.colors.iter().copied().enumerate().skip(usize::from(self.transparent));
        let mut errors: Vec<Diagnostic> = Vec::new();
        for (key, new) in changes.iter() {
            let Some(old) = Rgb::parse(key) else { continue };
            drawn()
                .filter(|(_, color)| *color == old)
                .for_each(|(value, _)| inks[value] = Some(ink(new, group)));

            let away = oklab_distance_from(old);
            let nearest =
                drawn().map(|(_, color)| color).min_by(|a, b| away(*a).total_cmp(&away(*b)));
            if let Some(nearest) = nearest.filter(|nearest| *nearest != old) {
                let message = format!("no pixel of group `{group}` is {old}");
                let error = Diagnostic::error(Code::Color, &key.span, message);
                errors.push(error.help(format!("the nearest colour that it has is {nearest}")));
            }
        }
        errors
    }

    /// Makes an ink for each value, from the slot with the same number.
    fn inks(&self, ink: impl Fn(Slot) -> Ink) -> Vec<Option<Ink>> {
        self.slots().map(|slot| Some(ink(slot?))).collect()
    }

    /// Lists the slot of each value, or `None` for the transparent value.
    fn slots(&self) -> impl Iterator<Item = Option<Slot>> {
        let all = (0..=u8::MAX).take(self.colors.len());
        all.map(|value| (value > 0 || !self.transparent).then_some(Slot(value)))
    }

    /// Describes the values. Each one's character is its slot's hex digit.
    fn values(&self, skins: Vec<Skin>, origin: ValueSource) -> Values {
        let symbols = self.slots().map(|slot| slot.map_or(Symbol::CLEAR, Symbol::of_slot));
        let characters = symbols.map(|symbol| Legend::Hex.character(symbol)).collect();
        Values { characters, transparent: self.transparent, skins, origin }
    }

    /// Makes a palette of the table. A palette cannot be empty, so full colour gets one black slot.
    fn palette(&self, name: Name, file: &Span) -> Palette {
        let black = self.colors.is_empty().then(Rgb::default);
        Palette::new(name, SlotEntry::unnamed_in(file, self.colors.iter().copied().chain(black)))
    }
}

fn ink(color: &Spanned<AnyColor>, group: &Name) -> Ink {
    match &color.value {
        AnyColor::Named(name) => Ink::Named(color.span.with(name.clone())),
        AnyColor::Literal(literal) => {
            let only = SlotEntry::unnamed(color.span.with(*literal));
            Ink::Own(Arc::new(Palette::new(group.clone(), vec![only])), Slot(0))
        }
    }
}
