//! A `[[sprites]]` table, as written.

use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::display::Display;
use gridsprite_model::legend::Legend;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Layer;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::transform::dither::Dither;
use gridsprite_model::transform::orient::Orient;
use gridsprite_model::value::color::AnyColor;
use gridsprite_model::value::{Bounded, Entries, Gap, List, MaxBytes, Scalar, Side, expected};
use serde::{Deserialize, Deserializer};

use super::art::{AnimationConfig, Filter, Fit, FrameLengths, Key};
use super::coloring::{Alpha, Colors};
use super::pivot::PivotConfig;

const DEFAULT_ALPHA_THRESHOLD: u8 = 128;

/// A group of sprites, which share a depth and a set of skins.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GroupConfig {
    /// What generated code calls the group.
    pub name: Name,
    /// Patterns of grids, images and atlases. One that starts with `!` leaves files out.
    pub files: List<Name>,
    /// The size that every frame must have.
    pub size: Option<Spanned<Size>>,
    /// A grid's characters, in the order of their values. The first is transparent.
    pub legend: Option<Spanned<Characters>>,
    /// Each skin's colour for each character of the legend or, with no legend, for some colours of
    /// the art.
    pub skins: Option<Spanned<Entries<SkinConfig>>>,
    /// Bits for each pixel; by default the least that fits. At 16 or 24, each pixel keeps its
    /// colour.
    pub bpp: Option<Spanned<ColorDepth>>,
    /// `false` makes value 0 an ink like any other.
    pub transparent: Option<Spanned<bool>>,
    /// With `slots`, a pixel's value is its slot, so it never shifts.
    pub indices: Option<Spanned<Indices>>,
    /// Always this palette, whatever the theme.
    pub palette: Option<Name>,
    /// How long each frame shows, or a list with a length for each.
    pub frame_ms: Option<Spanned<FrameLengths>>,
    /// Cuts a sheet into frames of this size, row by row.
    pub cell: Option<Spanned<Size>>,
    /// What becomes of an image's colour that the palette lacks.
    #[serde(rename = "match")]
    pub matching: Option<Spanned<Matching>>,
    /// Which of the theme's palettes the group takes. By default `sprite`.
    pub follows: Option<Spanned<Layer>>,
    /// The most that the group may take in any one output.
    pub max_bytes: Option<Spanned<MaxBytes>>,
    /// How its pixels are compressed.
    pub compress: Option<Spanned<Compress>>,
    /// The pixel by which each sprite is placed.
    pub pivot: Option<PivotConfig>,
    /// The pivots of single sprites, by name.
    pub pivots: Option<Entries<PivotConfig>>,

    // These cut and shape its art, with `cell`, in this order.
    /// Only these layers of an Aseprite file.
    pub layers: Option<List<Name>>,
    /// Only these tags of an Aseprite file or an atlas.
    pub tags: Option<List<Name>>,
    /// Only this frame of each file, from 0. Frame 0 of an animated SVG is its still picture.
    pub frame: Option<Spanned<usize>>,
    /// The colour that means transparent, or `corner` for that of the top left pixel.
    pub key: Option<Spanned<Key>>,
    /// Only this part of each file.
    pub crop: Option<Spanned<Area>>,
    /// The pixels above and to the left of the cells.
    pub margin: Option<Spanned<Gap>>,
    /// The pixels between the cells.
    pub spacing: Option<Spanned<Gap>>,
    /// Sprites that are parts of the file, by name.
    pub regions: Option<Entries<Spanned<Area>>>,
    /// Sprites that are made of cells, by name.
    pub animations: Option<Entries<AnimationConfig>>,
    /// Every frame becomes this size.
    pub resize: Option<Spanned<Size>>,
    /// How a frame of another shape is resized.
    pub fit: Option<Spanned<Fit>>,
    /// Makes a square copy of each sprite at each of these sizes.
    pub sizes: Option<Spanned<List<Side>>>,
    /// How resized pixels get their colours.
    pub filter: Option<Spanned<Filter>>,
    /// Degrees to turn each frame by, clockwise.
    pub rotate: Option<Orient>,

    // These then decide its alpha and its colours.
    /// Flattens the art onto this colour.
    pub matte: Option<Spanned<Rgb>>,
    /// What becomes of soft pixels. By default they stay soft if every output blends them.
    pub alpha: Option<Spanned<Alpha>>,
    /// The least alpha that a cut, or coverage of one bit, draws. By default 128.
    pub alpha_threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    /// The bits of alpha that are kept. By default 8, but 1 for coverage on `mono` or e-paper.
    pub alpha_bpp: Option<Spanned<Depth>>,
    /// The colour of coverage. It implies `alpha = "only"`.
    pub tint: Option<Spanned<AnyColor>>,
    /// Reduces the art to at most so many colours, or to the display's own.
    pub colors: Option<Spanned<Colors>>,
    /// How colours that are lacking are mixed from the others.
    pub dither: Option<Spanned<Dither>>,
    /// On a one-bit panel, the least luma that is lit; for coverage of one bit, the least alpha.
    /// By default 128.
    pub threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    /// On a one-bit panel, swaps lit and unlit.
    pub invert: Option<Spanned<bool>>,

    /// The palette that it follows if `follows` does not say. A map's is the background's.
    #[serde(skip, default = "sprite_layer")]
    pub usual_layer: Layer,
    /// Whether every output that takes the group draws soft alpha through its usual calls.
    #[serde(skip)]
    pub outputs_blend: bool,

    // Only `convert` sets the rest.
    /// Whether its one image brings its own palette, where other art follows the theme.
    #[serde(skip)]
    pub has_own_colors: bool,
    /// Whether a file's tags make no sprites of their own.
    #[serde(skip)]
    pub skips_tags: bool,
    /// Whether each value must be its slot, since the output has no table of colours.
    #[serde(skip)]
    pub must_keep_slots: bool,
}

/// A skin's colour for each character or, with no legend, for some colours of the art.
pub type SkinConfig = Entries<Spanned<AnyColor>>;

/// A key, and where it is written, if it is.
pub type Written<'a> = (&'static str, Option<&'a Span>);

/// A legend as typed.
#[derive(Clone)]
pub struct Characters(pub Vec<char>);

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Indices {
    /// A pixel's value is its slot.
    Slots,
}

/// What becomes of an image's colour that the palette lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Matching {
    /// It is an error
    #[default]
    Exact,
    /// It takes the nearest colour, in Oklab
    Nearest,
}

/// What becomes of a group's soft pixels, from its keys or else from its outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AlphaMode {
    /// A key asks for alpha, or for coverage.
    Kept,
    /// No key says, and the outputs blend. Art with no soft pixel then stores no alpha.
    KeptIfSoft,
    /// A key asks for each pixel to be drawn or not.
    Cut,
    /// No key says, and some output cannot blend. Only soft edges may then be cut.
    CutByDefault,
}

fn sprite_layer() -> Layer {
    Layer::Sprite
}

impl GroupConfig {
    /// With every other key at its default.
    pub fn new(name: Name, files: List<Name>) -> Self {
        Self {
            name,
            files,
            size: None,
            legend: None,
            skins: None,
            bpp: None,
            transparent: None,
            indices: None,
            palette: None,
            frame_ms: None,
            cell: None,
            matching: None,
            alpha_threshold: None,
            max_bytes: None,
            compress: None,
            pivot: None,
            pivots: None,
            layers: None,
            tags: None,
            frame: None,
            key: None,
            crop: None,
            margin: None,
            spacing: None,
            regions: None,
            animations: None,
            resize: None,
            fit: None,
            sizes: None,
            filter: None,
            rotate: None,
            matte: None,
            follows: None,
            alpha: None,
            alpha_bpp: None,
            tint: None,
            colors: None,
            dither: None,
            threshold: None,
            invert: None,
            usual_layer: Layer::Sprite,
            outputs_blend: false,
            has_own_colors: false,
            skips_tags: false,
            must_keep_slots: false,
        }
    }

    pub fn legend(&self) -> Legend<'_> {
        self.legend.as_ref().map_or(Legend::Hex, |characters| Legend::Custom(&characters.0))
    }

    pub fn skins(&self) -> &[(Name, SkinConfig)] {
        self.skins.as_ref().map_or(&[], |skins| skins)
    }

    /// Where it says `transparent = false`, if it does.
    pub fn opaque(&self) -> Option<&Span> {
        self.transparent.as_ref().filter(|flag| !flag.value).map(|flag| &flag.span)
    }

    /// Whether its skins name colours of its images, and not characters.
    pub fn recolors_images(&self) -> bool {
        let mut keys = self.skins().iter().flat_map(|(_, inks)| inks.keys());
        self.legend.is_none() && keys.any(|key| Rgb::parse(key).is_some())
    }

    /// Those that say how its art is tied to a palette. The first three are for matching pixels.
    pub(super) fn keys_of_palettes(&self) -> [Written<'_>; 5] {
        [
            ("legend", Spanned::place(&self.legend)),
            ("indices", Spanned::place(&self.indices)),
            ("match", Spanned::place(&self.matching)),
            ("palette", Spanned::place(&self.palette)),
            ("follows", Spanned::place(&self.follows)),
        ]
    }

    pub(super) fn keys_that_reduce(&self) -> [Written<'_>; 3] {
        [
            ("colors", Spanned::place(&self.colors)),
            ("threshold", Spanned::place(&self.threshold)),
            ("invert", self.inversion()),
        ]
    }

    fn names_a_palette(&self) -> bool {
        self.keys_of_palettes().iter().any(|(_, place)| place.is_some())
    }

    /// Where it says `invert = true`, if it does.
    pub fn inversion(&self) -> Option<&Span> {
        self.invert.as_ref().filter(|flag| flag.value).map(|flag| &flag.span)
    }

    /// Its `alpha`, or the one that its other keys imply.
    pub fn alpha(&self) -> Option<Alpha> {
        let implied = self.tint.as_ref().map(|_| Alpha::Only);
        self.alpha.as_deref().copied().or(implied)
    }

    pub fn alpha_mode(&self) -> AlphaMode {
        match self.alpha() {
            Some(Alpha::Keep | Alpha::Only) => AlphaMode::Kept,
            Some(Alpha::Cut) => AlphaMode::Cut,
            None if self.alpha_threshold.is_some() => AlphaMode::Cut,
            None if self.outputs_blend && self.opaque().is_none() => AlphaMode::KeptIfSoft,
            None => AlphaMode::CutByDefault,
        }
    }

    pub fn alpha_depth(&self) -> Depth {
        self.alpha_bpp.as_deref().copied().unwrap_or(Depth::Eight)
    }

    /// Gives the bits of coverage. Unless they are written, a threshold or a panel that shows no
    /// soft edge means one.
    pub fn coverage_depth(&self, display: &Display) -> Depth {
        let is_cut = self.coverage_threshold().is_some() || !display.can_blend();
        if is_cut && self.alpha_bpp.is_none() { Depth::One } else { self.alpha_depth() }
    }

    pub fn dither(&self) -> Dither {
        self.dither.as_deref().copied().unwrap_or_default()
    }

    /// Its `colors`. Dithering or a threshold with nothing else to aim at is for the display's.
    pub fn colors(&self) -> Option<Colors> {
        let is_for_one_bit = self.threshold.is_some() || self.inversion().is_some();
        let dithers = self.dither() != Dither::None && !self.names_a_palette();
        self.colors.as_deref().copied().or((is_for_one_bit || dithers).then_some(Colors::Display))
    }

    /// Whether each pixel keeps its own colour. Soft art does, unless a key says otherwise.
    pub fn is_full_color(&self) -> bool {
        if let Some(bpp) = &self.bpp {
            return bpp.is_full_color();
        }
        let is_indexed = self.names_a_palette() || self.colors().is_some() || self.skins.is_some();
        self.alpha() == Some(Alpha::Keep) && !is_indexed
    }

    /// The key by which it has colours that a grid cannot have, if any.
    pub fn why_only_images(&self) -> Option<String> {
        match &self.bpp {
            Some(bpp) if bpp.is_full_color() => Some(format!("`bpp = {bpp}`")),
            _ if self.is_full_color() => Some("`alpha = \"keep\"` and no palette".to_owned()),
            _ if self.alpha() == Some(Alpha::Only) => Some("`alpha = \"only\"`".to_owned()),
            _ if self.colors().is_some() => Some("colours of its own".to_owned()),
            _ => self.recolors_images().then(|| "skins and no legend".to_owned()),
        }
    }

    /// Whether its tint or a skin names a role or a slot.
    pub fn names_a_color(&self) -> bool {
        let of_skins =
            self.skins().iter().flat_map(|(_, inks)| inks.iter()).map(|(_, color)| color);
        of_skins.chain(&self.tint).any(|color| matches!(**color, AnyColor::Named(_)))
    }

    /// Whether none of its keys says what is to become of its art's alpha or colours.
    pub fn leaves_colors_open(&self) -> bool {
        // Beside `alpha_bpp = 1`, a threshold only says where coverage is cut.
        let cuts = self.coverage_threshold().is_some() && self.alpha_depth() != Depth::One;
        let settles_alpha = self.alpha().is_some() || cuts;
        let reduces =
            self.colors.is_some() || self.inversion().is_some() || self.dither() != Dither::None;
        let settles_colors = reduces || self.skins.is_some() || self.bpp.is_some();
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

    /// Gives the least alpha that one-bit coverage draws, if a key says. Coverage has no luma, so
    /// `threshold` means this too.
    pub fn coverage_threshold(&self) -> Option<u8> {
        self.alpha_threshold.as_ref().or(self.threshold.as_ref()).map(|level| level.0)
    }

    pub fn resizes(&self) -> bool {
        self.resize.is_some() || self.sizes.is_some()
    }

    /// Whether its frames are made before their colours are chosen. They need not be if they are
    /// its files' own, or all their cells; but each is dithered on its own.
    pub fn reshapes(&self) -> bool {
        let takes_a_part = self.crop.is_some() || self.margin.is_some() || self.spacing.is_some();
        let picks = self.tags.is_some() || self.regions.is_some() || self.animations.is_some();
        let is_dithered = self.dither() != Dither::None;
        takes_a_part || picks || self.resizes() || self.rotate.is_some() || is_dithered
    }
}

impl<'de> Deserialize<'de> for Characters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::read(deserializer, "a string")? {
            Scalar::Text(text) => Ok(Self(text.chars().collect())),
            Scalar::Whole(_) => Err(expected("a string")),
        }
    }
}
