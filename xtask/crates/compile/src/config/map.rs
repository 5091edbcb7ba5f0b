//! A `[[maps]]` table, as written.

use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Layer;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::dither::Dither;
use gridsprite_model::value::color::AnyColor;
use gridsprite_model::value::{Bounded, Entries, List, MaxBytes};
use serde::Deserialize;

use super::art::Key;
use super::coloring::{Alpha, Colors};
use super::group::{Characters, GroupConfig, Indices, Matching, SkinConfig, Written};
use super::group_rules::check_legend;

/// The character of a cell with no tile.
const EMPTY: char = '.';

/// A group of tile maps, which share their tiles.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MapConfig {
    /// What generated code calls the group.
    pub name: Name,
    /// Patterns of Tiled maps, LDtk projects, pictures or character grids.
    pub files: List<Name>,
    /// For an editor's map, the only layers to keep. For a grid, the names of its layers.
    pub layers: Option<List<Name>>,
    /// The most that the group may take in any one output.
    pub max_bytes: Option<Spanned<MaxBytes>>,
    /// Compresses the tiles, and stores equal blocks of cells once.
    pub compress: Option<Spanned<Compress>>,
    /// The size of the tiles that a picture is cut into.
    pub cell: Option<Spanned<Size>>,
    /// The size of the screen, from whose middle an editor's parallax counts.
    pub screen: Option<Spanned<Size>>,

    /// The sprite group that a grid is drawn with.
    pub tiles: Option<Name>,
    /// The sprite of each character that is a tile.
    legend: Option<Spanned<Entries<Name>>>,
    /// The class of each character that is an object.
    objects: Option<Spanned<Entries<Name>>>,

    // The rest are a sprite group's, and decide the colours of the tiles.
    /// The colour that means transparent, or `corner` for that of the top left pixel.
    key: Option<Spanned<Key>>,
    /// Each skin's colours in place of some of the art's.
    skins: Option<Spanned<Entries<SkinConfig>>>,
    /// Bits for each pixel; by default the least that fits. At 16 or 24, each pixel keeps its
    /// colour.
    bpp: Option<Spanned<ColorDepth>>,
    /// `false` makes value 0 an ink like any other.
    transparent: Option<Spanned<bool>>,
    /// With `slots`, a pixel's value is its slot, so it never shifts.
    indices: Option<Spanned<Indices>>,
    /// Always this palette, whatever the theme.
    palette: Option<Name>,
    /// What becomes of an image's colour that the palette lacks.
    #[serde(rename = "match")]
    matching: Option<Spanned<Matching>>,
    /// Which of the theme's palettes the tiles take. By default `background`.
    follows: Option<Spanned<Layer>>,
    /// Flattens the art onto this colour.
    matte: Option<Spanned<Rgb>>,
    /// What becomes of soft pixels.
    alpha: Option<Spanned<Alpha>>,
    /// The least alpha that a cut draws. By default 128.
    alpha_threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    /// The bits of alpha that are kept. By default 8, but 1 for coverage on `mono` or e-paper.
    alpha_bpp: Option<Spanned<Depth>>,
    /// The colour of coverage. It implies `alpha = "only"`.
    tint: Option<Spanned<AnyColor>>,
    /// Reduces the art to at most so many colours, or to the display's own.
    colors: Option<Spanned<Colors>>,
    /// How colours that are lacking are mixed from the others.
    dither: Option<Spanned<Dither>>,
    /// On a one-bit panel, the least luma that is lit. By default 128.
    threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    /// On a one-bit panel, swaps lit and unlit.
    invert: Option<Spanned<bool>>,

    /// Whether every output that takes the group draws soft alpha through its usual calls.
    #[serde(skip)]
    pub outputs_blend: bool,
}

impl MapConfig {
    /// The sprite group that its tiles make.
    pub fn tile_group(&self) -> GroupConfig {
        GroupConfig {
            max_bytes: self.max_bytes.clone(),
            compress: self.compress.clone(),
            key: self.key.clone(),
            skins: self.skins.clone(),
            bpp: self.bpp.clone(),
            transparent: self.transparent.clone(),
            indices: self.indices.clone(),
            palette: self.palette.clone(),
            matching: self.matching.clone(),
            follows: self.follows.clone(),
            matte: self.matte.clone(),
            alpha: self.alpha.clone(),
            alpha_threshold: self.alpha_threshold.clone(),
            alpha_bpp: self.alpha_bpp.clone(),
            tint: self.tint.clone(),
            colors: self.colors.clone(),
            dither: self.dither.clone(),
            threshold: self.threshold.clone(),
            invert: self.invert.clone(),
            outputs_blend: self.outputs_blend,
            usual_layer: Layer::Background,
            ..GroupConfig::new(self.name.clone(), self.files.clone())
        }
    }

    /// Each character that is a tile, with the name of its sprite.
    pub fn legend(&self) -> &[(Name, Name)] {
        self.legend.as_ref().map_or(&[], |entries| entries)
    }

    /// Each character that is an object, with the name of its class.
    pub fn objects(&self) -> &[(Name, Name)] {
        self.objects.as_ref().map_or(&[], |entries| entries)
    }

    /// That of an empty cell, then those of its tiles, then those of its objects.
    pub fn characters(&self) -> Vec<char> {
        let keys = self.legend().iter().chain(self.objects());
        [EMPTY].into_iter().chain(keys.filter_map(|(key, _)| key.chars().next())).collect()
    }

    /// Reports keys that do not fit together.
    pub(super) fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut refuse = |keys: &[Written<'_>], cause: &str| {
            for (key, place) in keys {
                let message = format!("`{key}` has no meaning {cause}");
                diagnostics.extend(place.map(|span| Diagnostic::error(Code::Value, span, message)));
            }
        };
        let Some(tiles) = &self.tiles else {
            let of_grids = [
                ("legend", Spanned::place(&self.legend)),
                ("objects", Spanned::place(&self.objects)),
            ];
            refuse(
                &of_grids,
                "without `tiles`, which names the sprite group that a grid is drawn with",
            );
            return self.tile_group().validate(diagnostics);
        };
        refuse(&self.keys_of_pictures(), "with `tiles`, whose group has its own sizes and colours");
        refuse_duplicates("layer", self.layers.as_deref().unwrap_or_default(), diagnostics);
        diagnostics.ok(self.check_characters(tiles));
    }

    fn keys_of_pictures(&self) -> Vec<Written<'_>> {
        vec![
            ("cell", Spanned::place(&self.cell)),
            ("screen", Spanned::place(&self.screen)),
            ("key", Spanned::place(&self.key)),
            ("skins", Spanned::place(&self.skins)),
            ("bpp", Spanned::place(&self.bpp)),
            ("transparent", Spanned::place(&self.transparent)),
            ("indices", Spanned::place(&self.indices)),
            ("palette", Spanned::place(&self.palette)),
            ("match", Spanned::place(&self.matching)),
            ("follows", Spanned::place(&self.follows)),
            ("matte", Spanned::place(&self.matte)),
            ("alpha", Spanned::place(&self.alpha)),
            ("alpha_threshold", Spanned::place(&self.alpha_threshold)),
            ("alpha_bpp", Spanned::place(&self.alpha_bpp)),
            ("tint", Spanned::place(&self.tint)),
            ("colors", Spanned::place(&self.colors)),
            ("dither", Spanned::place(&self.dither)),
            ("threshold", Spanned::place(&self.threshold)),
            ("invert", Spanned::place(&self.invert)),
        ]
    }

    fn check_characters(&self, tiles: &Name) -> Result<(), Diagnostic> {
        let Some(legend) = self.legend.as_ref().filter(|legend| !legend.is_empty()) else {
            let help = r##"give each character a sprite, as in `legend = { "#" = "wall" }`"##;
            return Err(Diagnostic::error(
                Code::Missing,
                &tiles.span,
                "a map with `tiles` needs a `legend`",
            )
            .help(help));
        };
        for (key, _) in self.legend().iter().chain(self.objects()) {
            if key.chars().count() != 1 {
                return Err(Diagnostic::error(
                    Code::Value,
                    &key.span,
                    format!("expected one character, found `{key}`"),
                ));
            }
            if key.starts_with(EMPTY) {
                let message =
                    format!("`{EMPTY}` is a cell with no tile, so it cannot be anything else");
                return Err(Diagnostic::error(Code::Value, &key.span, message));
            }
        }
        check_legend(&legend.span.with(Characters(self.characters())))
    }
}
