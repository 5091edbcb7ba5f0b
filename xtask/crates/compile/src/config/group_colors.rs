//! Works out what the keys of a `[[sprites]]` table imply for its colours and its alpha.

use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::Depth;
use gridsprite_model::display::Display;
use gridsprite_model::palette::{AnyColor, Layer};
use gridsprite_model::source::Span;
use gridsprite_model::transform::dither::Dither;
use gridsprite_model::value::key::KeyTag;
use gridsprite_model::value::table::KeyTable;

use super::coloring::{Alpha, Colors};
use super::group::{DEFAULT_ALPHA_THRESHOLD, DEFAULT_QUALITY, GroupConfig, Matching};

/// What becomes of a group's soft pixels, from its keys or else from its outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AlphaMode {
    /// A key asks for alpha, or for coverage.
    Kept,
    /// No key decides, and the outputs blend. Art with no soft pixel then stores no alpha.
    KeptIfSoft,
    /// A key asks for each pixel to be drawn or not.
    Cut,
    /// No key decides, and some output cannot blend. Only soft edges may then be cut.
    CutByDefault,
}

impl GroupConfig {
    /// Returns true if the skins name colours of images, and not characters of a legend.
    pub fn recolors_images(&self) -> bool {
        let mut keys = self.skins().iter().flat_map(|(_, inks)| inks.keys());
        self.legend.is_none() && keys.any(|key| Rgb::parse(key).is_some())
    }

    fn names_a_palette(&self) -> bool {
        self.has_key_tagged(KeyTag::MatchesPalette) || self.has_key_tagged(KeyTag::ChoosesPalette)
    }

    /// Returns where `adjust = true` is written, if it is.
    pub fn adjustment(&self) -> Option<&Span> {
        self.adjust.as_ref().filter(|adjust| adjust.value).map(|adjust| &adjust.span)
    }

    /// Returns where `invert = true` is written, if it is.
    pub fn inversion(&self) -> Option<&Span> {
        self.invert.as_ref().filter(|flag| flag.value).map(|flag| &flag.span)
    }

    /// Returns where `compress = "jpeg"` is written, if it is.
    pub fn jpeg(&self) -> Option<&Span> {
        self.compress
            .as_ref()
            .filter(|asked| asked.value == Compress::Jpeg)
            .map(|asked| &asked.span)
    }

    pub fn quality(&self) -> u8 {
        self.quality.as_ref().map_or(DEFAULT_QUALITY, |quality| quality.0)
    }

    /// Returns the `alpha` that is written, or that `tint` implies.
    pub fn alpha(&self) -> Option<Alpha> {
        let implied = self.tint.as_ref().map(|_| Alpha::Only);
        self.alpha.as_deref().copied().or(implied)
    }

    pub fn alpha_mode(&self) -> AlphaMode {
        match self.alpha() {
            Some(Alpha::Keep | Alpha::Only) => AlphaMode::Kept,
            Some(Alpha::Cut) => AlphaMode::Cut,
            None if self.alpha_threshold.is_some() => AlphaMode::Cut,
            // A JPEG refuses any alpha, with a message of its own.
            None if self.jpeg().is_some() => AlphaMode::KeptIfSoft,
            None if self.outputs_blend && self.opaque().is_none() => AlphaMode::KeptIfSoft,
            None => AlphaMode::CutByDefault,
        }
    }

    pub fn alpha_depth(&self) -> Depth {
        self.alpha_bpp.as_deref().copied().unwrap_or(Depth::Eight)
    }

    /// Returns the depth of coverage. Without `alpha_bpp`, it is one bit if there is a threshold,
    /// or if the panel cannot show a soft edge.
    pub fn coverage_depth(&self, display: &Display) -> Depth {
        let is_cut = self.coverage_threshold().is_some() || !display.can_blend();
        if is_cut && self.alpha_bpp.is_none() { Depth::One } else { self.alpha_depth() }
    }

    pub fn dither(&self) -> Dither {
        self.dither.as_deref().copied().unwrap_or_default()
    }

    /// Returns the `colors` that is written or implied. `threshold`, `invert`, and `dither` with no
    /// palette each imply the display's colours.
    pub fn colors(&self) -> Option<Colors> {
        let is_for_one_bit = self.threshold.is_some() || self.inversion().is_some();
        let dithers = self.dither() != Dither::None && !self.names_a_palette();
        self.colors.as_deref().copied().or((is_for_one_bit || dithers).then_some(Colors::Display))
    }

    /// Returns true if each pixel keeps its own colour. Soft art does, unless a key says otherwise.
    pub fn is_full_color(&self) -> bool {
        if let Some(bpp) = &self.bpp {
            return bpp.is_full_color();
        }
        let has_own_table = self.keeps_colors || self.colors().is_some();
        let is_indexed = self.names_a_palette() || has_own_table || self.skins.is_some();
        (self.alpha() == Some(Alpha::Keep) || self.jpeg().is_some()) && !is_indexed
    }

    /// Names the keys that give the group colours that a grid cannot have, if any do.
    pub fn why_only_images(&self) -> Option<String> {
        match &self.bpp {
            Some(bpp) if bpp.is_full_color() => Some(format!("`bpp = {bpp}`")),
            _ if self.jpeg().is_some() => Some("`compress = \"jpeg\"`".to_owned()),
            _ if self.is_full_color() => Some("`alpha = \"keep\"` and no palette".to_owned()),
            _ if self.alpha() == Some(Alpha::Only) => Some("`alpha = \"only\"`".to_owned()),
            _ if self.colors().is_some() || self.keeps_colors => {
                Some("colours of its own".to_owned())
            }
            _ => self.recolors_images().then(|| "skins and no legend".to_owned()),
        }
    }

    /// Returns true if the tint or a skin names a role or a slot.
    pub fn names_a_color(&self) -> bool {
        let skin_colors =
            self.skins().iter().flat_map(|(_, inks)| inks.iter()).map(|(_, color)| color);
        skin_colors.chain(&self.tint).any(|color| matches!(**color, AnyColor::Named(_)))
    }

    /// Returns true if no key says what is to become of the art's alpha or colours.
    pub fn leaves_colors_open(&self) -> bool {
        // Beside `alpha_bpp = 1`, a threshold only says where coverage is cut.
        let cuts = self.coverage_threshold().is_some() && self.alpha_depth() != Depth::One;
        let settles_alpha = self.alpha().is_some() || cuts;
        let reduces =
            self.colors.is_some() || self.inversion().is_some() || self.dither() != Dither::None;
        let settles_colors =
            reduces || self.skins.is_some() || self.bpp.is_some() || self.jpeg().is_some();
        !settles_alpha && !settles_colors && self.matte.is_none() && !self.names_a_palette()
    }

    pub fn layer(&self) -> Layer {
        self.follows.as_deref().copied().unwrap_or(self.usual_layer)
    }

    pub fn matching(&self) -> Matching {
        self.matching.as_deref().copied().unwrap_or_default()
    }

    pub fn alpha_threshold(&self) -> u8 {
        self.alpha_threshold.as_ref().map_or(DEFAULT_ALPHA_THRESHOLD, |alpha| alpha.0)
    }

    /// Returns the least alpha that one-bit coverage draws, if a key says. Coverage has no luma, so
    /// `threshold` means this too.
    pub fn coverage_threshold(&self) -> Option<u8> {
        self.alpha_threshold.as_ref().or(self.threshold.as_ref()).map(|level| level.0)
    }
}
