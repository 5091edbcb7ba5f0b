//! Reads a palette file in TOML, and declares its keys. `resolve` follows `extends` later.

pub mod color;

use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_import::tokens::{TokenFile, Tokens};
use gridsprite_model::adjust::Adjust;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::limits;
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{AnyColor, ColorName, ColorRef, Slot, SlotEntry, check_name};
use gridsprite_model::ramp::ramp;
use gridsprite_model::source::{Source, Spanned};
use gridsprite_model::value::color::check_role_names;
use gridsprite_model::value::table::keys;
use gridsprite_model::value::{Bounded, Entries, List, Number};

use self::color::{ColorSource, SlotConfig, SlotTable};
use super::document::Document;

#[derive(Clone)]
pub struct PaletteFile {
    pub name: Name,
    /// This is `None` if the file has an error, which was reported.
    pub body: Option<PaletteBody>,
    /// The paths in `tokens`, which `load` turns into those of the files. A file with errors has
    /// them too, so that they still count as sources.
    pub token_paths: Vec<Spanned<PathBuf>>,
}

impl PaletteFile {
    /// Makes a palette that has no token files.
    pub fn new(name: Name, body: Option<PaletteBody>) -> Self {
        Self { name, body, token_paths: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub struct PaletteBody {
    pub extends: Option<Name>,
    /// How the inherited slots are changed.
    pub adjust: Option<Spanned<AdjustConfig>>,
    /// The file that the palette was adopted from, which then is not loaded as a palette.
    pub replaces: Option<Name>,
    /// The files in `tokens`, which `load` reads.
    pub token_files: Vec<Arc<TokenFile>>,
    pub mode: Option<Name>,
    /// The slots, each under its number or its name.
    pub slots: Vec<(ColorRef, SlotTable)>,
    pub ramps: Vec<(Name, Spanned<RampConfig>)>,
    /// The display on which the steps of those ramps must differ, which `load` sets.
    pub display: Display,
    pub roles: Vec<(Name, Spanned<AnyColor>)>,
    pub locked: Vec<ColorRef>,
}

impl PaletteBody {
    /// Makes a palette that is just these slots, in order.
    pub fn of_slots(slots: impl IntoIterator<Item = SlotEntry>) -> Self {
        let keyed = (0..=u8::MAX).zip(slots).map(|(slot, SlotEntry { name, color, .. })| {
            let key = color.span.with(ColorName::Slot(Slot(slot)));
            (key, SlotTable { name, color: color.map(ColorSource::Literal), rgb565: None })
        });
        Self { slots: keyed.collect(), ..Self::default() }
    }

    /// Lists the colours of the file's slots, as far as they are known without its base.
    pub fn slot_colors(&self) -> Vec<Rgb> {
        let mut tokens = Tokens::new(&self.token_files, self.mode.as_ref()).ok();
        let mut color_of = |source: &Spanned<ColorSource>| match &source.value {
            ColorSource::Literal(color) => Some(*color),
            ColorSource::Token(name) => {
                tokens.as_mut()?.color(&source.span.with(name.clone())).ok()
            }
        };
        let mut colors =
            Vec::from_iter(self.slots.iter().filter_map(|(_, slot)| color_of(&slot.color)));
        for (_, config) in self.ramps.iter().take(limits::SLOTS) {
            let steps = color_of(&config.color).map(|it| ramp(it, config.steps.0, &self.display));
            colors.extend(steps.and_then(Result::ok).unwrap_or_default());
        }
        colors
    }
}

/// The name of the palette that the manifest's roles make, in a project with no palette file.
pub const PALETTE_OF_ROLES: &str = "Default";

/// Makes a slot of each role that is a colour, under the role's name. These are the slots of a
/// palette that lists none.
pub fn slots_of_roles<'a>(
    roles: impl IntoIterator<Item = &'a (Name, Spanned<AnyColor>)>,
) -> Vec<SlotEntry> {
    let slots = roles.into_iter().filter_map(|(name, color)| {
        let AnyColor::Literal(literal) = color.value else { return None };
        Some(SlotEntry { name: Some(name.clone()), ..SlotEntry::unnamed(color.span.with(literal)) })
    });
    slots.take(limits::SLOTS).collect()
}

keys! {
    /// A table of up to 256 colours, which makes a theme.
    pub(super) struct PaletteConfig {
        optional {
            /// Names the theme.
            #[key(default = "the file's name")]
            name: Option<Name>,
            /// Names the palette whose slots and roles this one starts from.
            extends: Option<Name>,
            /// Names the file beside this one that it was adopted from. That file then is not
            /// loaded as a palette.
            replaces: Option<Name>,
            /// Changes all the inherited slots.
            adjust: Option<Spanned<AdjustConfig>>,
            /// Lists files of design tokens, which a colour can refer to as `"{name}"`. Each is looked
            /// for beside this file, and then in the project's folder. A later file wins.
            tokens: Option<List<Spanned<PathBuf>>>,
            /// Chooses between the values that the token files have for a token, such as `"dark"`.
            mode: Option<Name>,
            /// Gives each colour, under its number from 0 or under its name.
            slots: Entries<Spanned<SlotConfig>>,
            /// Makes the slots `NAME-1`, `NAME-2` and so on from one colour, from light to dark.
            ramps: Entries<Spanned<RampConfig>>,
            /// Gives roles another slot, or a colour, under this palette.
            roles: Entries<Spanned<AnyColor>>,
            /// Lists the slots and roles that no fix may change.
            locked: Option<List<ColorRef>>,
        }
    }
}

keys! {
    /// Changes to colours, in Oklab.
    #[derive(Clone)]
    pub struct AdjustConfig {
        optional {
            /// Steepens lightness about its middle. 1 changes nothing.
            contrast: Option<Factor>,
            /// Multiplies lightness.
            lightness: Option<Factor>,
            /// Multiplies chroma, so 0 makes every colour grey.
            chroma: Option<Factor>,
            /// Turns the hue by this many degrees.
            hue: Option<Number<-360, 360>>,
            /// Moves each colour straight toward another.
            mix: Option<MixConfig>,
        }
    }
}

type Factor = Number<0, 10>;

keys! {
    /// A step toward one colour.
    #[derive(Clone)]
    struct MixConfig {
        required {
            /// Gives the colour to move toward.
            color: Spanned<ColorSource>,
            /// Says how far to move: 0 is not at all, and 1 is all the way.
            amount: Number<0, 1>,
        }
    }
}

keys! {
    /// Tints and shades of one colour.
    #[derive(Clone)]
    pub struct RampConfig {
        required {
            /// Gives the colour, which becomes the step that is nearest to it in lightness.
            pub color: Spanned<ColorSource>,
            /// Says how many slots to make.
            pub steps: Spanned<Bounded<usize, 2, { limits::SLOTS as i64 }>>,
        }
    }
}

/// Reads a palette in gridsprite's own format. A file with errors still gives its name.
pub fn parse(
    source: &Arc<Source>,
    default_name: &str,
    diagnostics: &mut Diagnostics,
) -> PaletteFile {
    let errors = diagnostics.errors();
    let default_name = source.span(0..0).with(default_name.to_owned());
    let document = diagnostics.ok(Document::parse(source));
    let Some(config) = document.and_then(|document| document.read::<PaletteConfig>(diagnostics))
    else {
        return PaletteFile::new(default_name, None);
    };
    check_role_names(&config.roles, diagnostics);
    refuse_duplicates("role", config.roles.keys(), diagnostics);
    diagnostics.all(config.ramps.keys().map(check_name));
    refuse_duplicates("ramp", config.ramps.keys(), diagnostics);

    let mut slots: Vec<(ColorRef, SlotTable)> = Vec::new();
    for (key, slot) in config.slots.0 {
        let key = diagnostics.ok(slot_key(&key));
        let slot = SlotConfig::into_table(slot);
        diagnostics.all(slot.name.iter().map(check_name));
        slots.extend(key.map(|key| (key, slot)));
    }
    if let (Some(adjust), None) = (&config.adjust, &config.extends) {
        let message = "`[adjust]` changes inherited slots, and this palette inherits none";
        let help = "name the palette to start from in `extends`";
        diagnostics.push(Diagnostic::error(Code::Missing, &adjust.span, message).help(help));
    }
    let body = PaletteBody {
        extends: config.extends,
        adjust: config.adjust,
        replaces: config.replaces,
        token_files: Vec::new(),
        mode: config.mode,
        slots,
        ramps: config.ramps.0,
        display: Display::default(),
        roles: config.roles.0,
        locked: config.locked.map(|locked| locked.0).unwrap_or_default(),
    };
    PaletteFile {
        name: config.name.unwrap_or(default_name),
        body: (diagnostics.errors() == errors).then_some(body),
        token_paths: config.tokens.map(|paths| paths.0).unwrap_or_default(),
    }
}

fn slot_key(key: &Name) -> Result<ColorRef, Diagnostic> {
    let name = ColorName::parse(key).ok_or_else(|| {
        let message = format!("there is no slot {key}: a palette has at most 256, from 0");
        Diagnostic::error(Code::Limit, &key.span, message)
    })?;
    Ok(key.span.with(name))
}

impl AdjustConfig {
    /// Returns the colour that `mix` moves toward.
    pub fn mix_color(&self) -> Option<&Spanned<ColorSource>> {
        self.mix.as_ref().map(|mix| &mix.color)
    }

    /// Makes the adjustment, given what [`Self::mix_color`] stands for.
    pub fn with_mix_color(&self, color: Option<Rgb>) -> Adjust {
        let factor = |factor: Option<Factor>| factor.map_or(1.0, |factor| factor.0);
        Adjust {
            contrast: factor(self.contrast),
            lightness: factor(self.lightness),
            chroma: factor(self.chroma),
            hue: self.hue.map_or(0.0, |degrees| degrees.0),
            mix: color.zip(self.mix.as_ref().map(|mix| mix.amount.0)),
        }
    }
}
