//! Works out what the user's choices imply: the library, the display, and the flags that apply.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_import::font::FontKind;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::value::key::KeyTag;
use gridsprite_review::convert::flags::{self, Flag};
use serde::Deserialize;

use super::library::{InputKind, LIBRARIES, Library};

/// What the user has chosen. Whatever is `None` takes its default.
#[derive(Deserialize)]
pub(crate) struct Settings {
    pub input: PathBuf,
    /// Names the result's file, and so what it defines.
    pub name: Option<String>,
    display: Option<String>,
    library: Option<String>,
    /// What is typed after each flag. `None` takes away a flag that the library sets.
    flags: BTreeMap<String, Option<Vec<String>>>,
}

/// A flag of a command, with what is typed after each use of it.
pub(super) struct Given {
    pub flag: &'static Flag,
    pub values: Vec<String>,
    /// True if the library has set it, and not the user.
    pub is_preset: bool,
}

impl Settings {
    fn sets(&self, flag: &str) -> bool {
        self.flags.get(flag).is_some_and(Option::is_some)
    }

    fn has(&self, flag: &str, value: &str) -> bool {
        matches!(self.flags.get(flag), Some(Some(values)) if values == &[value])
    }

    pub fn is_font(&self) -> bool {
        FontKind::from_extension(&self.input).is_some() || self.sets("glyphs")
    }

    fn input_kind(&self) -> InputKind {
        match FontKind::from_extension(&self.input) {
            Some(FontKind::OpenType) => InputKind::OutlineFont,
            _ if self.is_font() => InputKind::OtherFont,
            _ if self.sets("tint") || self.has("alpha", "only") => InputKind::Coverage,
            _ if self.sets("palette") => InputKind::MatchedImage,
            _ => InputKind::Image,
        }
    }

    /// Returns the chosen library, or else the project's. One that cannot take the input gives way.
    pub(super) fn library(
        &self,
        manifest: Option<&Manifest>,
    ) -> Result<&'static Library, Diagnostic> {
        let library = match &self.library {
            Some(id) => LIBRARIES.iter().find(|library| library.id == id).ok_or_else(|| {
                Name::argument("LIBRARY", id).unknown("library", LIBRARIES.iter().map(|it| it.id))
            })?,
            None => Library::like(manifest.and_then(|manifest| manifest.outputs.first())),
        };
        Ok(if library.takes(self.is_font()) { library } else { Library::like(None) })
    }

    /// Returns the chosen display, or else the project's if `--display` has a name for it.
    pub fn display(&self, manifest: Option<&Manifest>) -> Result<Display, Diagnostic> {
        let Some(name) = &self.display else {
            return Ok(manifest
                .and_then(|it| Display::named(it.display().name))
                .unwrap_or_default());
        };
        let known = Display::ALL.iter().map(|display| display.name);
        Display::named(name)
            .ok_or_else(|| Name::argument("--display", name).unknown("display", known))
    }

    /// Returns true if the flag means something for this kind of input.
    pub fn has_use_for(&self, flag: &Flag) -> bool {
        if !self.is_font() {
            // `--glyphs` is what makes a font of a picture.
            // The page makes sprites, and a background is a map.
            return (flag.is_for_images() && !flag.is_for_backgrounds()) || flag.name() == "glyphs";
        }
        let kind = FontKind::from_extension(&self.input);
        let is_grid = kind.is_none() && extension(&self.input) == "txt";
        let fits = |tag: &KeyTag| match tag {
            KeyTag::OutlineFonts | KeyTag::ScaledGlyphs => {
                kind == Some(FontKind::OpenType) || self.sets("fallback") || self.sets("sources")
            }
            KeyTag::BitmapFonts => kind.is_some_and(|kind| kind != FontKind::OpenType),
            KeyTag::DrawnFonts => kind.is_none(),
            KeyTag::GridFonts => is_grid,
            KeyTag::PictureFonts => kind.is_none() && !is_grid,
            _ => true,
        };
        flag.is_for_fonts() && flag.font_key().unwrap_or(flag.key).tags.iter().all(fits)
    }

    /// Lists the offered flags that are set. The user's come before the library's.
    pub(super) fn given(
        &self,
        offered: &[&'static Flag],
        library: &Library,
        display: Display,
    ) -> Result<Vec<Given>, Diagnostic> {
        if let Some(name) = self.flags.keys().find(|name| flags::named(name).is_none()) {
            let known = flags::all().iter().map(Flag::name);
            return Err(Name::argument("FLAG", name).unknown("flag", known));
        }
        let presets = library.presets(display, self.input_kind());
        let give = |&flag: &&'static Flag| {
            if flag.name() == "display" {
                let values = vec![display.name.to_owned()];
                let is_usual = display == Display::default();
                return (!is_usual).then_some(Given { flag, values, is_preset: false });
            }
            if let Some(values) = self.flags.get(flag.name()) {
                return Some(Given { flag, values: values.clone()?, is_preset: false });
            }
            let (_, values) = presets.iter().find(|(name, _)| *name == flag.name())?;
            let values = values.iter().map(|&value| value.to_owned()).collect();
            let is_overruled =
                offered.iter().any(|it| are_rivals(flag, it) && self.sets(it.name()));
            (!is_overruled).then_some(Given { flag, values, is_preset: true })
        };
        Ok(offered.iter().filter_map(give).collect())
    }
}

/// Returns true if two flags may not be given together.
pub(super) fn are_rivals(one: &Flag, other: &Flag) -> bool {
    one.conflicts_with() == Some(other.name()) || other.conflicts_with() == Some(one.name())
}
