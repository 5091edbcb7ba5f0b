//! A `[[maps]]` table, as written.

use serde::Deserialize;

use super::art::Key;
use super::color::AnyColor;
use super::coloring::{Alpha, Colors};
use super::group::{Characters, GroupConfig, Indices, Matching, SkinConfig, Written};
use super::group_rules::check_legend;
use super::value::{Bounded, Entries, List, MaxBytes};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::color::Rgb;
use crate::model::compress::Compress;
use crate::model::depth::{ColorDepth, Depth};
use crate::model::palette::Layer;
use crate::model::pixmap::Size;
use crate::name::{Name, refuse_duplicates};
use crate::source::Spanned;
use crate::transform::dither::Dither;

/// The character of a cell with no tile.
const EMPTY: char = '.';

/// Each key is described in `docs/reference/maps.md`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapConfig {
    pub name: Name,
    pub files: List<Name>,
    pub layers: Option<List<Name>>,
    pub max_bytes: Option<Spanned<MaxBytes>>,
    pub compress: Option<Spanned<Compress>>,
    /// For pictures.
    pub cell: Option<Spanned<Size>>,

    // These are for character grids.
    pub tiles: Option<Name>,
    legend: Option<Spanned<Entries<Name>>>,
    objects: Option<Spanned<Entries<Name>>>,

    // The rest are a sprite group's, and decide the colours of the tiles.
    key: Option<Spanned<Key>>,
    skins: Option<Spanned<Entries<SkinConfig>>>,
    bpp: Option<Spanned<ColorDepth>>,
    transparent: Option<Spanned<bool>>,
    indices: Option<Spanned<Indices>>,
    palette: Option<Name>,
    #[serde(rename = "match")]
    matching: Option<Spanned<Matching>>,
    follows: Option<Spanned<Layer>>,
    matte: Option<Spanned<Rgb>>,
    alpha: Option<Spanned<Alpha>>,
    alpha_threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    alpha_bpp: Option<Spanned<Depth>>,
    tint: Option<Spanned<AnyColor>>,
    colors: Option<Spanned<Colors>>,
    dither: Option<Spanned<Dither>>,
    threshold: Option<Spanned<Bounded<u8, 1, 255>>>,
    invert: Option<Spanned<bool>>,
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
