//! Tells a format what one output holds, and what its files and identifiers are called.

use std::sync::{Arc, OnceLock};

use gridsprite_model::asset::{Asset, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::encode::console::ConsoleGroup;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::font::packed::PackedFont;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::source::Spanned;
use gridsprite_model::sprite::Sprite;
use gridsprite_model::strings::typeset::Strings;

use super::features::Features;
use super::identifier::comment;
use super::scope::Stem;
use crate::config::output::{OutputConfig, is_on};
use crate::output_file::MARK;
use crate::resolve::output::{Output, Selection};
use crate::resolve::project::Project;
use crate::resolve::theme::{Theme, palettes_used_by};

const DEFAULT_PREFIX: &str = "assets";

pub(super) struct OutputContext<'a> {
    pub project: &'a Project,
    pub output: &'a Output,
    /// The themes that the output lists, or else all the checked ones.
    pub themes: Vec<&'a Theme>,
    /// What messages call whatever reads the output.
    pub consumer: String,
    pub features: Features,
    /// Each of the output's fonts, once it has been packed. Learning a model is slow.
    packed_fonts: Vec<OnceLock<PackedFont>>,
    /// Each of the project's groups as a console takes it, once it has been planned for one.
    pub console_groups: Vec<OnceLock<ConsoleGroup>>,
}

impl<'a> OutputContext<'a> {
    pub fn new(
        project: &'a Project,
        output: &'a Output,
        consumer: String,
        features: Features,
    ) -> Self {
        let themes = match &output.themes {
            Some(listed) => listed.iter().map(|&index| &project.themes[index]).collect(),
            None => project.themes.iter().collect(),
        };
        let packed_fonts = vec![OnceLock::new(); output.fonts.len()];
        let console_groups = project.groups.iter().map(|_| OnceLock::new()).collect();
        Self { project, output, themes, consumer, features, packed_fonts, console_groups }
    }

    pub fn config(&self) -> &'a OutputConfig {
        &self.output.config
    }

    /// Tells whether the output's assets are files of bytes rather than source code.
    pub fn is_binary(&self) -> bool {
        self.output.format.is_binary || is_on(&self.config().binary)
    }

    /// Lists the assets that the output takes: its groups, its fonts and then its strings.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'a>> {
        let selections = self.output.selections.iter();
        let groups = selections.map(|selection| self.project.groups[selection.group].as_asset());
        groups.chain(self.fonts().map(Asset::Font)).chain(self.strings().map(Asset::Strings))
    }

    pub fn fonts(&self) -> impl Iterator<Item = &'a Font> + use<'a> {
        let fonts = &self.project.fonts;
        self.output.fonts.iter().map(|&index| &fonts[index])
    }

    pub fn strings(&self) -> impl Iterator<Item = &'a Strings> + use<'a> {
        let strings = &self.project.strings;
        self.output.strings.iter().map(|&index| &strings[index])
    }

    /// Returns the output's `compress` if it has one, and otherwise the font's.
    ///
    /// An output's method is chosen with pictures in mind. So for a font, `rle`, `lz` and `jpeg` mean
    /// `auto`: the smallest of the format's quick methods.
    pub fn font_compression(&self, font: &Font) -> Option<Spanned<Compress>> {
        let for_fonts = |asked: Compress| match asked {
            Compress::Rle | Compress::Lz | Compress::Jpeg => Compress::Auto,
            Compress::None | Compress::Auto | Compress::Smallest => asked,
        };
        let of_output = self.config().compress.clone().map(|asked| asked.map(for_fonts));
        of_output.or_else(|| font.compress.clone())
    }

    /// Packs a font in the format that the `rust` and `bin` outputs share.
    pub fn packed(&self, font: &Font) -> PackedFont {
        let compress = self.font_compression(font).as_deref().copied().unwrap_or_default();
        let pack = || PackedFont::with_host(font, compress, &self.project.host);
        match self.fonts().position(|own| std::ptr::eq(own, font)) {
            Some(index) => self.packed_fonts[index].get_or_init(pack).clone(),
            None => pack(),
        }
    }

    /// Returns the indices of the skins that the output takes of a group.
    pub fn skins(&self, group: &SpriteGroup) -> &'a [usize] {
        self.selection(group).map_or(&[], |selection| &selection.skins)
    }

    fn selection(&self, group: &SpriteGroup) -> Option<&'a Selection> {
        let selections = &self.output.selections;
        let position = selections.binary_search_by_key(&group.index, |selection| selection.group);
        Some(&selections[position.ok()?])
    }

    /// Returns the index in `themes` of the default palette's theme, or 0 if that is not there.
    pub fn default_theme(&self) -> usize {
        let Some(palette) = &self.project.default_palette else { return 0 };
        self.themes.iter().position(|theme| palette.name.is(&theme.name)).unwrap_or(0)
    }

    /// Lists the themes to bake into pixels, each with the name to put in identifiers. If the
    /// output lists no themes, that is the default theme alone, with no name.
    pub fn baked_themes(&self) -> Vec<(&'a Theme, Option<&'a Name>)> {
        match self.output.themes {
            Some(_) => self.themes.iter().map(|&theme| (theme, Some(&theme.name))).collect(),
            None => vec![(self.themes[self.default_theme()], None)],
        }
    }

    /// Lists the palettes that the output's themes and groups draw with, each once.
    pub fn palettes(&self) -> Vec<&'a Arc<Palette>> {
        let selections = self.output.selections.iter();
        let groups = selections.map(|selection| &self.project.groups[selection.group]);
        palettes_used_by(self.themes.iter().copied(), groups)
    }

    /// Plans every sprite of a group in one encoding. If that encoding holds colours, each sprite
    /// is baked once for each skin and theme.
    pub fn plan(&self, group: &'a SpriteGroup, encoding: Encoding) -> GroupPlan<'a> {
        let mut colorings: Vec<Coloring<'a>> = Vec::new();
        if encoding.holds_colors() && !group.depth.is_full_color() {
            for &skin in self.skins(group) {
                for (theme, name) in self.baked_themes() {
                    let nominal = |ink: Option<Rgb>| Some(self.project.display.nominal(ink?));
                    let inks = theme.shown_inks(group, skin).into_iter().map(nominal).collect();
                    let skin = Some(&group.skins()[skin].name);
                    colorings.push(Coloring { skin, theme: name, inks });
                }
            }
        } else {
            colorings.push(Coloring::default());
        }
        GroupPlan::uniform(group, encoding, self.project.display, colorings)
    }

    /// Returns what every C identifier, and the name of every C file, starts with.
    pub fn stem(&self) -> Stem<'a> {
        Stem::new(self.config().prefix.as_ref().map_or(DEFAULT_PREFIX, |prefix| prefix))
    }

    pub fn group_stem(&self, group: &'a SpriteGroup) -> Stem<'a> {
        self.add_name(&self.stem(), &group.name, group.name.len())
    }

    pub fn font_stem(&self, font: &'a Font) -> Stem<'a> {
        self.add_name(&self.stem(), &font.name, font.name.len())
    }

    pub fn sprite_stem(&self, group: &'a SpriteGroup, sprite: &'a Sprite) -> Stem<'a> {
        self.add_name(&self.group_stem(group), &sprite.name, group.image_name_length(sprite))
    }

    pub fn map_stem(&self, group: &'a SpriteGroup, map: &'a Name) -> Stem<'a> {
        self.add_name(&self.group_stem(group), map, map.len())
    }

    /// Adds an asset's name to a stem. The first `from_file` bytes of the name come from the
    /// asset's source file.
    ///
    /// `convert` writes one source file's assets, and its prefix already stands for that file. So
    /// there only the rest of the name is added, such as an animation's tag.
    fn add_name(&self, stem: &Stem<'a>, name: &'a Name, from_file: usize) -> Stem<'a> {
        stem.name_from(name, if self.config().is_standalone { from_file } else { 0 })
    }

    /// Tells whether the output has files besides those that hold its assets: a runtime, an index,
    /// or a header of declarations and themes. `gen` writes them, and `convert` does not.
    pub fn writes_support_files(&self) -> bool {
        !self.config().is_standalone
    }

    /// Returns the text of the comment that opens every generated source file.
    pub fn banner(&self) -> String {
        MARK.join(&comment(&self.project.command))
    }
}
