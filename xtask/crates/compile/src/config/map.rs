//! Declares the keys of a `[[maps]]` table, and checks that they fit together.

use gridsprite_model::compress::Compress;
use gridsprite_model::console::{self, Console};
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Layer;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;
use gridsprite_model::subpalette;
use gridsprite_model::value::key::KeyTag;
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{Bounded, Entries, List, MaxBytes};

use super::art::CellNumber;
use super::group::{Characters, GroupConfig};
use super::group_rules::{check_legend, refuse_jpeg, refuse_keys};
use super::layers::LayersConfig;

/// The character of a cell with no tile.
const EMPTY: char = '.';

keys! {
    /// A group of tile maps, which share their tiles.
    #[derive(Clone)]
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
            /// Draws an editor's maps with the tiles of this picture, in place of their own. A map
            /// that is a picture is matched to these tiles, which keep their order.
            #[key(tag = ImageMaps)]
            #[flag(
                Tiles,
                help = "Matches the picture to the tiles of this one, which keep their order.",
                value_name = "FILE"
            )]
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
            /// Gives each tile one of at most this many small palettes, whose depth is `bpp`.
            #[key(default = "none, but all that a console has")]
            #[flag(Tiles, default = "8 for gb, and 16 for gba")]
            pub subpalettes: Option<Spanned<Bounded<usize, 1, { subpalette::MOST as i64 }>>>,
            /// Merges colours, with as little error as it can, until the tiles fit their
            /// sub-palettes.
            #[key(default = false)]
            #[flag(Tiles)]
            pub reduce: Option<Spanned<bool>>,
            /// Stores a tile and its mirror images once.
            #[key(default = "true, but false on dmg")]
            #[flag(Tiles, negation = "Keeps mirrored tiles apart.")]
            pub flips: Option<Spanned<bool>>,
            /// Makes one background of the layers that scroll together, on a console that has
            /// several.
            #[key(default = false)]
            pub flatten: Option<Spanned<bool>>,
        }
        includes(MapTiles) {
            /// Holds the keys of `[[sprites]]` that decide the colours of the tiles.
            tile_keys: GroupConfig,
        }
        internal {
            /// True if every output that takes the group draws soft alpha through its usual calls.
            pub outputs_blend: bool,
            /// The console that takes the group. Of several, it is that with the fewest colours.
            pub console: Option<&'static Console>,
            /// True if the project has no palette for the tiles to be matched to.
            pub lacks_palette: bool,
        }
    }
}

impl MapConfig {
    /// Returns the sprite group that the map's tiles make.
    pub fn tile_group(&self) -> GroupConfig {
        let would_be_full_color =
            GroupConfig { bpp: None, ..self.tile_keys.clone() }.is_full_color();
        GroupConfig {
            name: self.name.clone(),
            files: self.files.clone(),
            max_bytes: self.max_bytes.clone(),
            compress: self.compress.clone(),
            outputs_blend: self.outputs_blend,
            usual_layer: Layer::Background,
            // The depth is then that of a sub-palette, and the group may have more colours.
            bpp: self.tile_keys.bpp.clone().filter(|_| !self.has_subpalettes()),
            keeps_colors: self.has_subpalettes() && (self.lacks_palette || would_be_full_color),
            ..self.tile_keys.clone()
        }
    }

    /// Makes the table for the picture that `convert` takes as a map. `group` has its other keys.
    pub fn with_tile_keys(self, group: GroupConfig) -> Self {
        Self {
            name: group.name.clone(),
            compress: group.compress.clone(),
            tile_keys: group,
            lacks_palette: true,
            ..self
        }
    }

    /// Returns true if the tiles share small palettes, because a key or a console says so.
    pub fn has_subpalettes(&self) -> bool {
        self.subpalettes.is_some() || self.console.is_some()
    }

    pub fn most_subpalettes(&self) -> Option<Spanned<usize>> {
        self.subpalettes.clone().map(|most| most.map(|most| most.0))
    }

    /// Returns the `bpp` of a sub-palette, if it is written.
    pub fn subpalette_depth(&self) -> Option<Spanned<Depth>> {
        let bpp = self.tile_keys.bpp.as_ref().filter(|_| self.has_subpalettes())?;
        Some(bpp.span.with(Depth::from_bits(bpp.bits())?))
    }

    /// Returns `cell`. A console's own tiles are the default for a picture.
    pub fn cell(&self) -> Option<Spanned<Size>> {
        self.cell.clone().or_else(|| self.console.map(|_| self.name.span.with(console::TILE)))
    }

    /// Returns `screen`, whose default for a console is its own.
    pub fn screen(&self) -> Option<Size> {
        self.screen.as_deref().copied().or(self.console.map(|console| console.screen))
    }

    /// Returns true if a tile is never stored as the mirror image of another.
    pub fn keeps_mirrors(&self) -> bool {
        let can_flip = self.console.is_none_or(|console| console.backgrounds.memory.can_flip());
        !can_flip || self.flips.as_deref() == Some(&false)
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
            // Here `bpp` is the depth of a sub-palette, which is checked with those.
            let mut keys = self.keys_tagged(tag);
            keys.retain(|(key, _)| *key != "bpp");
            refuse_keys(&keys, cause, diagnostics);
        }
        let mut aliases = self.layers.iter().flat_map(|layers| &layers.aliases);
        if let Some((alias, _)) = aliases.find(|(alias, layer)| !alias.is(&names[*layer])) {
            let message = "a grid's layers have no names of their own, so `layers` must be a list";
            diagnostics.push(Diagnostic::error(Code::Value, &alias.span, message));
        }
        refuse_duplicates("layer", names, diagnostics);
        diagnostics.ok(self.check_characters(tiles));
    }

    /// Reports the keys about sub-palettes that do not fit each other or the group's outputs.
    pub fn validate_tiling(&self, diagnostics: &mut Diagnostics) {
        let table = &self.name.span;
        if self.console.is_none() {
            let cause = "unless a console's output takes the group";
            refuse_keys(&[self.key_named("flatten")], cause, diagnostics);
        }
        if !self.has_subpalettes() {
            let cause = format!("without {}", table.key("subpalettes"));
            let reduce = self.reduce.as_ref().filter(|reduce| reduce.value);
            refuse_keys(&[("reduce", reduce.map(|reduce| &reduce.span))], &cause, diagnostics);
            if self.tiles.is_some() {
                let cause = format!("with `tiles`, whose group has its own depth, and {cause}");
                refuse_keys(&[self.tile_keys.key_named("bpp")], &cause, diagnostics);
            }
            return;
        }
        diagnostics.ok(self.check_subpalette_depth());
        if let (Some(console), Some(flips)) = (self.console, &self.flips)
            && flips.value
            && self.keeps_mirrors()
        {
            let message = format!("{} cannot flip the tiles of a background", console.title);
            let help = format!("remove {}", table.key("flips"));
            diagnostics.push(Diagnostic::error(Code::Value, &flips.span, message).help(help));
        }
    }

    /// Refuses `reduce` if several consoles take the group, since it repaints the tiles for all.
    pub(super) fn check_reduces_for_one(&self, consoles: &[&Console]) -> Result<(), Diagnostic> {
        let (Some(Spanned { value: true, span }), [poorer, richer, ..]) = (&self.reduce, consoles)
        else {
            return Ok(());
        };
        let message = format!(
            "`reduce` would repaint group `{}` for {}, and {} takes it too",
            self.name, poorer.title, richer.title
        );
        Err(Diagnostic::error(Code::Value, span, message)
            .help("move one of the outputs to a manifest of its own, which `extends` this one"))
    }

    fn check_subpalette_depth(&self) -> Result<(), Diagnostic> {
        match (&self.tile_keys.bpp, &self.subpalettes) {
            (Some(bpp), _) if bpp.is_full_color() => {
                let message = "a sub-palette has 1, 2, 4 or 8 bits a pixel";
                Err(Diagnostic::error(Code::Value, &bpp.span, message))
            }
            (Some(bpp), Some(most)) if bpp.bits() == 8 && most.0 > 1 => {
                let message = "one palette of 8 bits holds every colour that a group can have";
                let help = format!("set {}", bpp.span.setting("bpp", 4));
                Err(Diagnostic::error(Code::Value, &bpp.span, message).help(help))
            }
            (None, Some(Spanned { span, .. })) if self.console.is_none() => {
                let message = format!(
                    "{} needs {}, the depth of each",
                    span.key("subpalettes"),
                    span.key("bpp")
                );
                let help = format!("such as {}, for 16 colours", span.setting("bpp", 4));
                Err(Diagnostic::error(Code::Missing, span, message).help(help))
            }
            _ => Ok(()),
        }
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
