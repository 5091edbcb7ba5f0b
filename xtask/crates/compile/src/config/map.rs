//! Declares the keys of a `[[maps]]` table, and checks that they fit together.

use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Layer;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::key::KeyTag;
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{Entries, List, MaxBytes};

use super::art::CellNumber;
use super::group::{Characters, GroupConfig};
use super::group_rules::{check_legend, refuse_jpeg, refuse_keys};
use super::layers::LayersConfig;

/// The character of a cell with no tile.
const EMPTY: char = '.';

keys! {
    /// A group of tile maps, which share their tiles.
    pub struct MapConfig {
        required {
            /// Names the group in generated code.
            pub name: Name,
            /// Lists patterns of Tiled maps, LDtk projects, pictures or character grids.
            pub files: List<Name>,
        }
        optional {
            /// Takes only these layers of an editor's map. A table gives each layer the names that
            /// it has in different files. For a grid, it names the layers.
            pub layers: Option<LayersConfig>,
            /// Keeps the tiles that no cell uses, for a program to place.
            #[key(default = false)]
            pub keep_tiles: Option<Spanned<bool>>,
            /// Limits the bytes that the group may take in any one output.
            pub max_bytes: Option<Spanned<MaxBytes>>,
            /// Compresses the tiles, and stores equal blocks or runs of cells once.
            #[key(default = Compress::default())]
            pub compress: Option<Spanned<Compress>>,
            /// Draws an editor's maps with the tiles of this picture, in place of their own.
            #[key(tag = ImageMaps)]
            pub tileset: Option<Name>,
            /// Gives each of the editor's tiles its cell in `tileset`, counted from 0.
            #[key(tag = ImageMaps)]
            pub remap: Option<Spanned<Entries<Spanned<CellNumber>>>>,
            /// Cuts a picture, or `tileset`, into tiles of this size.
            #[key(tag = ImageMaps)]
            pub cell: Option<Spanned<Size>>,
            /// Gives the size of the screen. An editor's parallax is measured from its middle.
            #[key(tag = ImageMaps)]
            pub screen: Option<Spanned<Size>>,
            /// Names the sprite group that a grid is drawn with.
            pub tiles: Option<Name>,
            /// Gives the sprite of each character that is a tile.
            #[key(tag = GridMaps)]
            legend: Option<Spanned<Entries<Name>>>,
            /// Gives the class of each character, or each of an editor's tiles, that is an object.
            pub objects: Option<Spanned<Entries<Name>>>,
        }
        includes(MapTiles) {
            /// Holds the keys of `[[sprites]]` that decide the colours of the tiles.
            tile_keys: GroupConfig,
        }
        internal {
            /// True if every output that takes the group draws soft alpha through its usual calls.
            pub outputs_blend: bool,
        }
    }
}

impl MapConfig {
    /// Returns the sprite group that the map's tiles make.
    pub fn tile_group(&self) -> GroupConfig {
        GroupConfig {
            name: self.name.clone(),
            files: self.files.clone(),
            max_bytes: self.max_bytes.clone(),
            compress: self.compress.clone(),
            outputs_blend: self.outputs_blend,
            usual_layer: Layer::Background,
            ..self.tile_keys.clone()
        }
    }

    pub fn layer_names(&self) -> &[Name] {
        self.layers.as_ref().map_or(&[], |layers| &layers.names)
    }

    /// Lists each character that is a tile, with the name of its sprite.
    pub fn legend(&self) -> &[(Name, Name)] {
        self.legend.as_ref().map_or(&[], |entries| entries)
    }

    /// Lists each character that is an object, with the name of its class.
    pub fn objects(&self) -> &[(Name, Name)] {
        self.objects.as_ref().map_or(&[], |entries| entries)
    }

    /// Returns the class of object that a grid's character stands for, if any.
    pub fn class_of(&self, character: char) -> Option<&Name> {
        self.objects().iter().find(|(key, _)| key.starts_with(character)).map(|(_, class)| class)
    }

    /// Lists each character that is an object and no tile, with the name of its class.
    pub fn only_objects(&self) -> impl Iterator<Item = &(Name, Name)> {
        let is_tile = |key: &Name| self.legend().iter().any(|(tile, _)| tile.value == key.value);
        self.objects().iter().filter(move |(key, _)| !is_tile(key))
    }

    /// Lists a grid's characters: the empty cell's, then the tiles', then the other objects'.
    pub fn characters(&self) -> Vec<char> {
        let keys = self.legend().iter().chain(self.only_objects());
        [EMPTY].into_iter().chain(keys.filter_map(|(key, _)| key.chars().next())).collect()
    }

    /// Reports keys that do not fit together.
    pub(super) fn validate(&self, diagnostics: &mut Diagnostics) {
        refuse_jpeg(self.compress.as_ref(), "tiles must meet exactly", diagnostics);
        let names = self.layer_names();
        let Some(tiles) = &self.tiles else {
            diagnostics.extend(self.layers.iter().flat_map(LayersConfig::ambiguous_aliases));
            let cause = "without `tiles`, which names the sprite group that a grid is drawn with";
            refuse_keys(&self.keys_tagged(KeyTag::GridMaps), cause, diagnostics);
            if self.tileset.is_none() {
                let remap = [("remap", Spanned::place(&self.remap))];
                refuse_keys(&remap, "without `tileset`, whose cells it numbers", diagnostics);
            }
            self.tile_group().validate(diagnostics);
            return;
        };
        for tag in [KeyTag::ImageMaps, KeyTag::MapTiles] {
            let cause = "with `tiles`, whose group has its own sizes and colours";
            refuse_keys(&self.keys_tagged(tag), cause, diagnostics);
        }
        let mut aliases = self.layers.iter().flat_map(|layers| &layers.aliases);
        if let Some((alias, _)) = aliases.find(|(alias, layer)| !alias.is(&names[*layer])) {
            let message = "a grid's layers have no names of their own, so `layers` must be a list";
            diagnostics.push(Diagnostic::error(Code::Value, &alias.span, message));
        }
        refuse_duplicates("layer", names, diagnostics);
        diagnostics.ok(self.check_characters(tiles));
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
