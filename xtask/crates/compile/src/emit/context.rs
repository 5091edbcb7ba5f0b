//! What one output asks of its format.

use std::sync::Arc;

use gridsprite_model::asset::{Asset, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::font::packed::PackedFont;
use gridsprite_model::encode::group::GroupPlan;
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::source::Spanned;
use gridsprite_model::sprite::Sprite;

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
}

impl<'a> OutputContext<'a> {
    pub fn new(project: &'a Project, output: &'a Output, consumer: String) -> Self {
        let themes = match &output.themes {
            Some(listed) => listed.iter().map(|&index| &project.themes[index]).collect(),
            None => project.themes.iter().collect(),
        };
        Self { project, output, themes, consumer }
    }

    pub fn config(&self) -> &'a OutputConfig {
        &self.output.config
    }

    /// True if the output's assets are files of bytes, and not source code.
    pub fn is_binary(&self) -> bool {
        self.output.format.is_binary || is_on(&self.config().binary)
    }

    /// The assets that the output takes.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'a>> {
        let selections = self.output.selections.iter();
        let groups = selections.map(|selection| self.project.groups[selection.group].as_asset());
        groups.chain(self.fonts().map(Asset::Font))
    }

    pub fn fonts(&self) -> impl Iterator<Item = &'a Font> + use<'a> {
        let fonts = &self.project.fonts;
        self.output.fonts.iter().map(|&index| &fonts[index])
    }

    /// The font's `compress`, unless the output has its own. That is chosen with pictures in mind,
    /// so for a font any kind stands for the smallest that the format has.
    pub fn font_compression(&self, font: &Font) -> Option<Spanned<Compress>> {
        let for_fonts =
            |asked: Compress| if asked == Compress::None { asked } else { Compress::Auto };
        let of_output = self.config().compress.clone().map(|asked| asked.map(for_fonts));
        of_output.or_else(|| font.compress.clone())
    }

    /// A font in the format that Rust and `bin` share.
    pub fn packed(&self, font: &Font) -> PackedFont {
        PackedFont::new(font, self.font_compression(font).as_deref().copied().unwrap_or_default())
    }

    /// The positions of the skins that the output takes of a group.
    pub fn skins(&self, group: &SpriteGroup) -> &'a [usize] {
        self.selection(group).map_or(&[], |selection| &selection.skins)
    }

    fn selection(&self, group: &SpriteGroup) -> Option<&'a Selection> {
        let selections = &self.output.selections;
        let position = selections.binary_search_by_key(&group.index, |selection| selection.group);
        Some(&selections[position.ok()?])
    }

    /// The position among its themes of the default palette's, or else 0.
    pub fn default_theme(&self) -> usize {
        let Some(palette) = &self.project.default_palette else { return 0 };
        self.themes.iter().position(|theme| palette.name.is(&theme.name)).unwrap_or(0)
    }

    /// The themes to bake: those that the output lists, each with its name, or else the default.
    pub fn baked_themes(&self) -> Vec<(&'a Theme, Option<&'a Name>)> {
        match self.output.themes {
            Some(_) => self.themes.iter().map(|&theme| (theme, Some(&theme.name))).collect(),
            None => vec![(self.themes[self.default_theme()], None)],
        }
    }

    /// The palettes that its themes and groups draw with, each once.
    pub fn palettes(&self) -> Vec<&'a Arc<Palette>> {
        let selections = self.output.selections.iter();
        let groups = selections.map(|selection| &self.project.groups[selection.group]);
        palettes_used_by(self.themes.iter().copied(), groups)
    }

    /// Every sprite of a group in one encoding: once, or once for each skin and theme if the
    /// encoding holds their colours.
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

    /// What every C identifier, and the name of every C file, starts with.
    pub fn stem(&self) -> Stem<'a> {
        Stem::new(self.config().prefix.as_ref().map_or(DEFAULT_PREFIX, |prefix| prefix))
    }

    pub fn group_stem(&self, group: &'a SpriteGroup) -> Stem<'a> {
        if self.config().is_standalone { self.stem() } else { self.stem().name(&group.name) }
    }

    pub fn font_stem(&self, font: &'a Font) -> Stem<'a> {
        if self.config().is_standalone { self.stem() } else { self.stem().name(&font.name) }
    }

    pub fn sprite_stem(&self, group: &'a SpriteGroup, sprite: &'a Sprite) -> Stem<'a> {
        // The prefix of a standalone output stands for the image, so only a tag is left to add.
        let implied = if self.config().is_standalone { group.image_name_length(sprite) } else { 0 };
        self.group_stem(group).name_from(&sprite.name, implied)
    }

    /// The words of the line that opens every generated source file.
    pub fn banner(&self) -> String {
        MARK.join(&comment(&self.project.command))
    }
}
