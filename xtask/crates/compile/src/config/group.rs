//! Declares the keys of a `[[sprites]]` table, and works out how they cut and shape its files.

use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::legend::Legend;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, Layer};
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::slices::BoxArea;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::transform::dither::Dither;
use gridsprite_model::transform::geometry::Orient;
use gridsprite_model::value::choices::choices;
use gridsprite_model::value::flag::{Argument, FromArgument, Syntax};
use gridsprite_model::value::geometry::NineSlice;
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{
    Bounded, Entries, Gap, List, MaxBytes, Number, Scalar, Side, expected,
};
use serde::{Deserialize, Deserializer};

use super::art::{AnimationConfig, ColorKey, Filter, Fit, Flip, FrameLengths};
use super::coloring::{Alpha, Colors};
use super::pivot::PivotConfig;

pub(super) const DEFAULT_ALPHA_THRESHOLD: u8 = 128;
pub(super) const DEFAULT_QUALITY: u8 = 75;

keys! {
    /// A group of sprites, which share a depth and a set of skins.
    #[derive(Clone)]
    pub struct GroupConfig {
        required {
            /// Names the group in generated code.
            pub name: Name,
            /// Lists patterns of grids, images and atlases. A pattern that starts with `!` leaves
            /// files out.
            pub files: List<Name>,
        }
        optional {
            /// Requires every frame to have this size.
            pub size: Option<Spanned<Size>>,
            /// Lists a grid's characters, in the order of their values. The first is transparent.
            #[key(tag = MatchesPalette)]
            pub legend: Option<Spanned<Characters>>,
            /// Gives each skin a colour for each character of the legend. With no legend, a skin
            /// replaces some colours of the art.
            #[key(tag = MapTiles)]
            pub skins: Option<Spanned<Entries<SkinConfig>>>,
            /// Sets the number of bits in a pixel. At 16 or 24, each pixel keeps its colour.
            #[key(default = "the least that fits", tag = MapTiles)]
            #[flag(
                Output,
                default = "the least that holds the palette; 16 for lvgl; 4 for pixelroot32"
            )]
            pub bpp: Option<Spanned<ColorDepth>>,
            /// Makes value 0 transparent. With `false`, it is an ink like any other.
            #[key(default = true, tag = MapTiles)]
            pub transparent: Option<Spanned<bool>>,
            /// Chooses how the values of pixels are numbered.
            #[key(tag = MapTiles, tag = MatchesPalette)]
            pub indices: Option<Spanned<Indices>>,
            /// Matches pixels to this palette, whatever the theme.
            #[key(tag = MapTiles, tag = ChoosesPalette)]
            #[flag(
                General,
                help = "Matches pixels to this palette.",
                value_name = "NAME or FILE",
                default = "the image's own colours"
            )]
            pub palette: Option<Name>,
            /// Sets how many milliseconds each frame shows: one number, or one for each frame.
            #[key(default = "the image's own, or 100", tag = PerFile)]
            #[flag(Timing, value_name = "MS", commas)]
            pub frame_ms: Option<Spanned<FrameLengths>>,
            /// Cuts a sheet into frames of this size, row by row.
            #[key(tag = PerFile)]
            #[flag(Cut)]
            pub cell: Option<Spanned<Size>>,
            /// Chooses what happens to a colour of an image that the palette lacks.
            #[key(
                name = "match",
                default = Matching::default(),
                tag = MapTiles,
                tag = MatchesPalette
            )]
            #[flag(General, requires = "palette")]
            pub matching: Option<Spanned<Matching>>,
            /// Chooses which of the theme's two palettes the art takes its colours from.
            #[key(
                default = "sprite, but background for a map",
                tag = MapTiles,
                tag = ChoosesPalette
            )]
            pub follows: Option<Spanned<Layer>>,
            /// Passes the group's own colours through each theme's `[adjust]`.
            #[key(default = false, tag = MapTiles)]
            pub adjust: Option<Spanned<bool>>,
            /// Limits the bytes that the group may take in any one output.
            pub max_bytes: Option<Spanned<MaxBytes>>,
            /// Chooses how the pixels are compressed.
            #[key(default = Compress::default())]
            #[flag(Output, help = "Chooses how each frame is compressed (rs, c, lvgl, bin).")]
            pub compress: Option<Spanned<Compress>>,
            /// Sets how much detail a JPEG keeps, from 1 to 100.
            #[key(default = DEFAULT_QUALITY)]
            #[flag(Output)]
            pub quality: Option<Spanned<Bounded<u8, 1, 100>>>,
            /// Stores each frame as what changed since the last. Such an animation plays forwards,
            /// through a player.
            #[key(default = false)]
            #[flag(Output, help = "Stores each frame as what changed since the last (rs, c, bin).")]
            pub deltas: Option<Spanned<bool>>,
            /// Sets the pixel by which each sprite is placed: its x and y, `center` or `bottom`.
            #[key(default = "an Aseprite slice's", tag = PerFile)]
            #[flag(General)]
            pub pivot: Option<PivotConfig>,
            /// Sets the pivots of single sprites, by name.
            pub pivots: Option<Entries<PivotConfig>>,
            /// Gives each frame a named hit box, measured before it is resized, flipped or turned. An
            /// empty table leaves out a file's own.
            #[key(default = "an Aseprite file's slices", tag = PerFile)]
            #[flag(Cut)]
            pub boxes: Option<Entries<BoxArea>>,
            /// Lets a sprite be drawn at any size. The numbers are how far its corners reach in
            /// from the left, the top, the right and the bottom.
            #[key(default = "a nine-patch's guides, or an Aseprite slice's centre", tag = PerFile)]
            #[flag(Cut)]
            pub nine_slice: Option<Spanned<NineSlice>>,
            /// Joins numbered files, such as `walk_0.png` and `walk_1.png`, as one sprite's frames.
            #[key(default = false, tag = PerFile)]
            #[flag(Timing)]
            pub sequence: Option<Spanned<bool>>,
            /// Sets keys of cutting, shaping and timing for only the files that match a pattern.
            pub each: Option<Entries<EachConfig>>,

            // The next keys cut and shape the art, in this order. `cell` applies after `crop`.
            /// Takes only these layers of an Aseprite file.
            #[key(tag = PerFile)]
            #[flag(Select, commas)]
            pub layers: Option<List<Name>>,
            /// Takes only these tags of an Aseprite file or an atlas.
            #[key(tag = PerFile)]
            #[flag(Select, commas)]
            pub tags: Option<List<Name>>,
            /// Takes only this frame of each file, counted from 0. Frame 0 of an animated SVG is
            /// its still picture.
            #[key(tag = PerFile)]
            #[flag(General)]
            pub frame: Option<Spanned<usize>>,
            /// Makes this colour transparent. `corner` means the colour of the top left pixel.
            #[key(tag = MapTiles, tag = PerFile)]
            #[flag(Select)]
            pub key: Option<Spanned<ColorKey>>,
            /// Takes only this rectangle of each file.
            #[key(tag = PerFile)]
            #[flag(Select)]
            pub crop: Option<Spanned<Area>>,
            /// Skips this many pixels above and to the left of the cells.
            #[key(tag = PerFile)]
            #[flag(Cut)]
            pub margin: Option<Spanned<Gap>>,
            /// Skips this many pixels between cells.
            #[key(tag = PerFile)]
            #[flag(Cut)]
            pub spacing: Option<Spanned<Gap>>,
            /// Makes a named sprite of a rectangle of the file.
            #[key(tag = PerFile)]
            #[flag(Cut)]
            pub regions: Option<Entries<Spanned<Area>>>,
            /// Makes a named sprite of some cells, and may say how many milliseconds each shows.
            #[key(tag = PerFile)]
            #[flag(Cut)]
            pub animations: Option<Entries<AnimationConfig>>,
            /// Brings every frame to this size.
            #[key(tag = PerFile)]
            #[flag(Shape)]
            pub resize: Option<Spanned<Size>>,
            /// Chooses how a frame of another shape takes the new size.
            #[key(default = Fit::default(), tag = PerFile)]
            #[flag(Shape)]
            pub fit: Option<Spanned<Fit>>,
            /// Makes a square copy of each sprite at each of these sizes.
            #[key(tag = PerFile)]
            #[flag(Shape, commas)]
            pub sizes: Option<Spanned<List<Side>>>,
            /// Chooses how resized pixels get their colours.
            #[key(default = "nearest for a whole-number enlargement, and otherwise smooth", tag = PerFile)]
            #[flag(Shape)]
            pub filter: Option<Spanned<Filter>>,
            /// Draws every line of an SVG this many pixels wide, whatever its size.
            #[key(default = "the SVG's own", tag = PerFile)]
            #[flag(Shape, value_name = "PIXELS")]
            pub stroke: Option<Spanned<Number<0, 255>>>,
            /// Mirrors each frame.
            #[key(tag = PerFile)]
            #[flag(Shape)]
            pub flip: Option<Spanned<Flip>>,
            /// Turns each frame clockwise by 90, 180 or 270 degrees.
            #[key(tag = PerFile)]
            #[flag(Shape)]
            pub rotate: Option<Orient>,

            // The remaining keys then decide the art's alpha and colours.
            /// Flattens the art onto this colour.
            #[key(tag = MapTiles)]
            #[flag(Color)]
            pub matte: Option<Spanned<Rgb>>,
            /// Chooses what becomes of soft pixels, which are those that are partly transparent.
            #[key(default = "keep if every output blends them, and otherwise cut", tag = MapTiles)]
            #[flag(
                Color,
                default = "keep for rs, lvgl and png, and otherwise cut; only, for an SVG in \
                           currentColor"
            )]
            pub alpha: Option<Spanned<Alpha>>,
            /// Sets the least alpha that is drawn, where alpha is cut or is one-bit coverage.
            #[key(default = DEFAULT_ALPHA_THRESHOLD, tag = MapTiles)]
            #[flag(Color)]
            pub alpha_threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
            /// Keeps this many bits of alpha for each pixel: 1, 2, 4 or 8.
            #[key(default = "8, but 1 for coverage on mono or e-paper", tag = MapTiles)]
            #[flag(Color)]
            pub alpha_bpp: Option<Spanned<Depth>>,
            /// Sets the colour in which coverage is drawn. It implies that `alpha` is `only`.
            #[key(default = "the art's own", tag = MapTiles)]
            #[flag(Color)]
            pub tint: Option<Spanned<AnyColor>>,
            /// Reduces the art to at most this many colours, or to the display's own.
            #[key(tag = MapTiles)]
            #[flag(Color)]
            pub colors: Option<Spanned<Colors>>,
            /// Chooses how the available colours are mixed to stand for the others.
            #[key(default = Dither::default(), tag = MapTiles)]
            #[flag(Color)]
            pub dither: Option<Spanned<Dither>>,
            /// Sets the least luma that is lit on a one-bit panel, or the least alpha that one-bit
            /// coverage draws.
            #[key(default = 128, tag = MapTiles)]
            #[flag(Color)]
            pub threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
            /// Swaps lit and unlit pixels on a one-bit panel.
            #[key(tag = MapTiles)]
            #[flag(Color)]
            pub invert: Option<Spanned<bool>>,
        }
        internal {
            /// The default of `follows`. A map's tiles have the background layer here.
            pub usual_layer: Layer,
            /// True if every output that takes the group draws soft alpha through its usual calls.
            pub outputs_blend: bool,

            /// True if the art keeps its own colours, as the display shows them. It does for a
            /// console or for sub-palettes, in a project with no palette.
            pub keeps_colors: bool,

            // Only `convert` sets the remaining fields.
            /// True if the group is one image that brings its own palette. In a manifest, art
            /// follows the theme.
            pub has_own_colors: bool,
            /// True if the output cannot name several sprites, so a file's tags make none.
            pub skips_tags: bool,
            /// True if the output has no table of colours, so each value must be its slot.
            pub must_keep_slots: bool,
        }
    }
}

keys! {
    /// The keys for some of a group's files.
    #[derive(Clone)]
    pub struct EachConfig {
        includes(PerFile) {
            /// Holds the keys that are written. Its others are all unset.
            keys: GroupConfig,
        }
    }
}

impl EachConfig {
    pub fn keys(&self) -> &GroupConfig {
        &self.keys
    }
}

/// Makes a group with no files and no keys written, for flags or a map's keys to fill in.
impl Default for GroupConfig {
    fn default() -> Self {
        Self::new(Name::argument("INPUT", "sprites"), List(Vec::new()))
    }
}

/// A skin's colour for each character or, with no legend, for some colours of the art.
pub(crate) type SkinConfig = Entries<Spanned<AnyColor>>;

/// A string that is taken character by character, such as a legend.
#[derive(Clone)]
pub struct Characters(pub Vec<char>);

choices! {
    /// How the values of pixels are numbered.
    pub enum Indices {
        /// Makes a pixel's value its slot, so that it never shifts.
        Slots = "slots",
    }
}

choices! {
    /// What becomes of an image's colour that the palette lacks.
    #[derive(Default)]
    pub enum Matching {
        /// Reports an error.
        #[default]
        Exact = "exact",
        /// Takes the nearest colour, in Oklab.
        Nearest = "nearest",
    }
}

impl GroupConfig {
    pub fn legend(&self) -> Legend<'_> {
        self.legend.as_ref().map_or(Legend::Hex, |characters| Legend::Custom(&characters.0))
    }

    pub fn skins(&self) -> &[(Name, SkinConfig)] {
        self.skins.as_ref().map_or(&[], |skins| skins)
    }

    /// Returns where `transparent = false` is written, if it is.
    pub fn opaque(&self) -> Option<&Span> {
        self.transparent.as_ref().filter(|flag| !flag.value).map(|flag| &flag.span)
    }

    pub fn resizes(&self) -> bool {
        self.resize.is_some() || self.sizes.is_some()
    }

    /// Returns how each frame is flipped and then turned, if it is.
    pub fn orientation(&self) -> Option<Orient> {
        let flip = self.flip.as_deref().copied().map(Orient::from);
        [flip, self.rotate].into_iter().flatten().reduce(Orient::then)
    }

    pub fn each(&self) -> &[(Name, EachConfig)] {
        self.each.as_ref().map_or(&[], |each| each)
    }

    /// Returns true if a test holds for the group's own keys, or for those of any item of `each`.
    pub fn or_each(&self, test: impl Fn(&Self) -> bool) -> bool {
        test(self) || self.each().iter().any(|(_, each)| test(each.keys()))
    }

    /// Returns the keys for a file that an item of `each` matches.
    pub fn with(&self, each: &EachConfig) -> Self {
        let mut merged = Self { each: None, ..self.clone() };
        // These two are ways to say one thing, so either replaces both.
        if each.keys.resizes() {
            (merged.resize, merged.sizes) = (None, None);
        }
        merged.override_with(each.keys.clone());
        if let (Some(ours), Some(theirs)) = (&self.boxes, &each.keys.boxes)
            && !theirs.is_empty()
        {
            merged.boxes = Some(Entries([&ours[..], theirs].concat()));
        }
        merged
    }

    /// Returns true if frames must be cut and shaped before their colours are chosen.
    ///
    /// That is not needed if the frames are whole files, or all the cells of a sheet, since they
    /// then have the files' own colours. Dithering always needs it, as it works frame by frame.
    pub fn reshapes(&self) -> bool {
        let takes_a_part = self.crop.is_some() || self.margin.is_some() || self.spacing.is_some();
        let picks = self.tags.is_some() || self.regions.is_some() || self.animations.is_some();
        let is_dithered = self.dither() != Dither::None;
        takes_a_part || picks || self.resizes() || self.orientation().is_some() || is_dithered
    }
}

impl<'de> Deserialize<'de> for Characters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::read(deserializer, "a string")? {
            Scalar::Text(text) => Ok(Self(text.chars().collect())),
            Scalar::Integer(_) => Err(expected("a string")),
        }
    }
}

impl KeyValue for Characters {
    fn kind() -> ValueKind {
        ValueKind::Text
    }
}

impl FromArgument for Characters {
    fn syntax() -> Syntax {
        Syntax::named("TEXT").allowing_hyphen()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Ok(Self(String::from_argument(argument)?.chars().collect()))
    }
}
