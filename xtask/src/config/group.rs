//! A `[[sprites]]` table, as written.

use serde::{Deserialize, Deserializer};

use super::art::{AnimationConfig, Filter, Fit, FrameLengths, Gap, Key};
use super::fault::expected;
use super::pivot::PivotConfig;
use super::value::{Bounded, Entries, List, MaxBytes, Scalar, Side};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::model::asset::Compress;
use crate::model::color::Rgb;
use crate::model::depth::ColorDepth;
use crate::model::legend::Legend;
use crate::model::palette::ColorRef;
use crate::model::pixmap::{Area, Size};
use crate::name::{Name, refuse_duplicates};
use crate::source::{Span, Spanned};
use crate::transform::orient::Orient;

const DEFAULT_ALPHA_THRESHOLD: u8 = 128;

/// Each key is described in `docs/manifest.md`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupConfig {
    pub name: Name,
    pub files: List<Name>,
    pub size: Option<Spanned<Size>>,
    pub legend: Option<Spanned<Characters>>,
    /// Each skin's colour for each character.
    pub skins: Option<Spanned<Entries<Entries<ColorRef>>>>,
    pub bpp: Option<Spanned<ColorDepth>>,
    pub transparent: Option<Spanned<bool>>,
    pub indices: Option<Spanned<Indices>>,
    pub palette: Option<Name>,
    pub frame_ms: Option<Spanned<FrameLengths>>,
    pub cell: Option<Spanned<Size>>,
    #[serde(rename = "match")]
    pub matching: Option<Spanned<Matching>>,
    pub alpha_threshold: Option<Bounded<u8, 1, 255>>,
    pub max_bytes: Option<Spanned<MaxBytes>>,
    pub compress: Option<Spanned<Compress>>,
    pub pivot: Option<PivotConfig>,
    /// For single sprites, by name.
    pub pivots: Option<Entries<PivotConfig>>,

    // These cut and shape its art, with `cell`, in this order.
    pub layers: Option<List<Name>>,
    pub tags: Option<List<Name>>,
    pub key: Option<Spanned<Key>>,
    pub crop: Option<Spanned<Area>>,
    pub margin: Option<Spanned<Gap>>,
    pub spacing: Option<Spanned<Gap>>,
    pub regions: Option<Entries<Spanned<Area>>>,
    pub animations: Option<Entries<AnimationConfig>>,
    pub resize: Option<Spanned<Size>>,
    pub fit: Option<Spanned<Fit>>,
    pub sizes: Option<Spanned<List<Side>>>,
    pub filter: Option<Spanned<Filter>>,
    pub rotate: Option<Orient>,
    pub matte: Option<Rgb>,

    // Only `convert` sets the rest.
    /// Whether its one image brings its own palette, where other art follows the theme.
    #[serde(skip)]
    pub has_own_colors: bool,
    #[serde(skip)]
    pub frames: FrameChoice,
}

/// A legend as typed.
#[derive(Clone)]
pub(crate) struct Characters(pub Vec<char>);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Indices {
    /// A pixel's value is its slot.
    Slots,
}

/// What becomes of an image's colour that the palette lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Matching {
    /// It is an error
    #[default]
    Exact,
    /// It takes the nearest colour, in Oklab
    Nearest,
}

/// Which of a file's frames a group takes.
#[derive(Clone, Default)]
pub(crate) struct FrameChoice {
    /// Only the frame with this number.
    pub only: Option<Spanned<usize>>,
    /// Whether its tags make no sprites of their own.
    pub skips_tags: bool,
}

impl GroupConfig {
    /// With every other key at its default.
    #[cfg(feature = "cli")]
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
            has_own_colors: false,
            frames: FrameChoice::default(),
        }
    }

    pub fn legend(&self) -> Legend<'_> {
        self.legend.as_ref().map_or(Legend::Hex, |characters| Legend::Custom(&characters.0))
    }

    pub fn skins(&self) -> &[(Name, Entries<ColorRef>)] {
        self.skins.as_ref().map_or(&[], |skins| skins)
    }

    /// Where it says `transparent = false`, if it does.
    pub fn opaque(&self) -> Option<&Span> {
        self.transparent.as_ref().filter(|flag| !flag.value).map(|flag| &flag.span)
    }

    pub fn is_full_color(&self) -> bool {
        self.bpp.as_deref() == Some(&ColorDepth::Direct)
    }

    pub fn matching(&self) -> Matching {
        self.matching.as_deref().copied().unwrap_or_default()
    }

    pub fn alpha_threshold(&self) -> u8 {
        self.alpha_threshold.map_or(DEFAULT_ALPHA_THRESHOLD, |alpha| alpha.0)
    }

    pub fn resizes(&self) -> bool {
        self.resize.is_some() || self.sizes.is_some()
    }

    /// Whether its frames can be anything but its files' own, or all their cells.
    pub fn reshapes(&self) -> bool {
        let takes_a_part = self.crop.is_some() || self.margin.is_some() || self.spacing.is_some();
        let picks = self.tags.is_some() || self.regions.is_some() || self.animations.is_some();
        takes_a_part || picks || self.resizes() || self.rotate.is_some()
    }

    /// Reports keys that do not fit together.
    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        self.refuse_keys_without_their_own(diagnostics);
        if let Some(bpp) = self.bpp.as_ref().filter(|_| self.is_full_color()) {
            self.refuse_keys_of_palettes(bpp, diagnostics);
        }
        if let Some(legend) = &self.legend
            && diagnostics.ok(check_legend(legend)).is_some()
        {
            for (name, inks) in self.skins() {
                self.check_skin(&legend.0, name, inks, diagnostics);
            }
        }
        refuse_duplicates("skin", self.skins().iter().map(|(name, _)| name), diagnostics);
        diagnostics.ok(self.check_legend_has_skins());
    }

    fn refuse_keys_without_their_own(&self, diagnostics: &mut Diagnostics) {
        let keys = [
            ("margin", Spanned::place(&self.margin), "cell", self.cell.is_some()),
            ("spacing", Spanned::place(&self.spacing), "cell", self.cell.is_some()),
            ("fit", Spanned::place(&self.fit), "resize", self.resizes()),
            ("filter", Spanned::place(&self.filter), "resize", self.resizes()),
        ];
        for (key, place, needed, is_there) in keys {
            if let Some(span) = place.filter(|_| !is_there) {
                let message =
                    format!("{} has no meaning without {}", span.key(key), span.key(needed));
                diagnostics.push(Diagnostic::error(Code::Value, span, message));
            }
        }
        if let (Some(_), Some(Spanned { span, .. })) = (&self.resize, &self.sizes) {
            let message =
                format!("{} and {} both give a size", span.key("resize"), span.key("sizes"));
            diagnostics
                .push(Diagnostic::error(Code::Value, span, message).help("remove one of them"));
        }
    }

    fn refuse_keys_of_palettes(&self, bpp: &Spanned<ColorDepth>, diagnostics: &mut Diagnostics) {
        let keys = [
            ("legend", Spanned::place(&self.legend)),
            ("indices", Spanned::place(&self.indices)),
            ("palette", Spanned::place(&self.palette)),
            ("match", Spanned::place(&self.matching)),
        ];
        for (key, place) in keys {
            if let Some(span) = place {
                let depth = bpp.span.setting("bpp", bpp);
                let message = format!("{} has no meaning at {depth}", span.key(key));
                diagnostics.push(Diagnostic::error(Code::Value, span, message));
            }
        }
    }

    fn check_legend_has_skins(&self) -> Result<(), Diagnostic> {
        let skins = self.skins.as_ref().filter(|skins| !skins.is_empty());
        match (&self.legend, skins, &self.indices) {
            (Some(legend), None, _) => {
                let message = "a group with a legend needs a skin to colour it";
                let help = "give each character a colour, as in `skins.default = { o = 1, b = 2 }`";
                Err(Diagnostic::error(Code::Missing, &legend.span, message).help(help))
            }
            (None, Some(skins), _) => {
                let help = "without a legend, each hex digit in a grid is a slot number already";
                Err(Diagnostic::error(Code::Value, &skins.span, "skins need a `legend`").help(help))
            }
            (Some(_), _, Some(indices)) => {
                let message = "`indices` is for groups without a legend";
                let help = "with a legend, a pixel's value is its character's position there";
                Err(Diagnostic::error(Code::Value, &indices.span, message).help(help))
            }
            _ => Ok(()),
        }
    }

    /// A skin colours each character that is drawn, and no other.
    fn check_skin(
        &self,
        legend: &[char],
        name: &Name,
        inks: &Entries<ColorRef>,
        diagnostics: &mut Diagnostics,
    ) {
        let characters: Vec<String> = legend.iter().map(char::to_string).collect();
        let drawn = &characters[usize::from(self.opaque().is_none())..];
        for key in inks.keys().filter(|key| !drawn.contains(key)) {
            diagnostics.push(if key.value == characters[0] {
                let message = format!("`{key}` is transparent, as it comes first in the legend");
                Diagnostic::error(Code::Value, &key.span, message)
                    .help("set `transparent = false` to draw it")
            } else {
                key.unknown("ink", drawn.iter().map(String::as_str))
            });
        }
        for character in drawn {
            if inks.keys().all(|key| key.value != *character) {
                let message = format!("skin `{name}` has no colour for `{character}`");
                diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message));
            }
        }
    }
}

fn check_legend(legend: &Spanned<Characters>) -> Result<(), Diagnostic> {
    let characters = &legend.0;
    if !(1..=limits::SLOTS).contains(&characters.len()) {
        let message = format!("a legend has 1 to 256 characters, not {}", characters.len());
        return Err(Diagnostic::error(Code::Value, &legend.span, message));
    }
    for (at, &character) in characters.iter().enumerate() {
        if character.is_whitespace() || character.is_control() || character == '/' {
            let message = format!("a legend cannot hold {character:?}");
            return Err(Diagnostic::error(Code::Value, &legend.span, message)
                .help("in a grid, white space is layout and `/` starts a comment"));
        }
        if characters[..at].contains(&character) {
            let message = format!("the legend has `{character}` twice");
            return Err(Diagnostic::error(Code::Duplicate, &legend.span, message));
        }
    }
    Ok(())
}

impl<'de> Deserialize<'de> for Characters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::read(deserializer, "a string")? {
            Scalar::Text(text) => Ok(Self(text.chars().collect())),
            Scalar::Whole(_) => Err(expected("a string")),
        }
    }
}
