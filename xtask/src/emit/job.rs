//! What one output asks of its format.

use std::rc::Rc;

use super::MARK;
use super::identifier::comment;
use super::scope::Stem;
use crate::load::manifest::FULL_COLOR;
use crate::model::color::Rgb;
use crate::name::Name;
use crate::pack::PackedGroup;
use crate::resolve::{Group, Output, Palette, Project, Theme};

const DEFAULT_PREFIX: &str = "assets";

pub(crate) struct Job<'a> {
    pub project: &'a Project,
    pub output: &'a Output,
    /// Each selected group, with its selected skins.
    pub groups: Vec<(&'a PackedGroup<'a>, &'a [usize])>,
}

/// One way to colour a group, for a format that bakes colours into pixels.
#[derive(Default)]
pub(super) struct Coloring<'a> {
    pub skin: Option<&'a Name>,
    /// Only if the output lists its themes.
    pub theme: Option<&'a Name>,
    pub inks: Vec<Option<Rgb>>,
}

impl<'a> Job<'a> {
    /// The themes that the output lists, or else all the checked ones.
    pub fn themes(&self) -> Vec<&'a Theme> {
        match &self.output.themes {
            Some(listed) => listed.iter().map(|&index| &self.project.themes[index]).collect(),
            None => self.project.themes.iter().collect(),
        }
    }

    /// The position among those of the default palette's theme, or else 0.
    pub fn default_theme(&self) -> usize {
        let palette = self.project.default_palette.as_ref();
        let is_default =
            |theme: &&Theme| palette.is_some_and(|palette| palette.name.is(&theme.name));
        self.themes().iter().position(is_default).unwrap_or(0)
    }

    /// The themes to bake: those that the output lists, each with its name, or else the default.
    pub(super) fn baked_themes(&self) -> Vec<(&'a Theme, Option<&'a Name>)> {
        match self.output.themes {
            Some(_) => self.themes().into_iter().map(|theme| (theme, Some(&theme.name))).collect(),
            None => vec![(self.themes()[self.default_theme()], None)],
        }
    }

    /// The palettes that its themes and groups draw with, each once.
    pub fn palettes(&self) -> Vec<&'a Rc<Palette>> {
        Palette::used_by(self.themes(), self.groups.iter().map(|(packed, _)| packed.group))
    }

    pub(super) fn colorings(&self, group: &'a Group, skins: &[usize]) -> Vec<Coloring<'a>> {
        if group.bpp == FULL_COLOR {
            return vec![Coloring::default()];
        }
        let themes = self.baked_themes();
        let each = skins.iter().flat_map(|&skin| {
            themes.iter().map(move |&(theme, name)| Coloring {
                skin: Some(&group.skins[skin].name),
                theme: name,
                inks: theme.shown_inks(group, skin),
            })
        });
        each.collect()
    }

    /// What every C identifier, and the name of every C file, starts with.
    pub(super) fn stem(&self) -> Stem<'a> {
        Stem::new(self.output.prefix.as_ref().map_or(DEFAULT_PREFIX, |prefix| prefix))
    }

    /// The words of the line that opens every generated source file.
    pub fn banner(&self) -> String {
        format!("{MARK}{}`. Do not edit.", comment(&self.project.command))
    }
}

impl<'a> Coloring<'a> {
    /// `stem`, with the words that tell this colouring from the others.
    pub fn named(&self, stem: &Stem<'a>) -> Stem<'a> {
        let stem = self.skin.map_or_else(|| stem.clone(), |skin| stem.skin(skin));
        self.theme.map_or_else(|| stem.clone(), |theme| stem.name(theme))
    }
}
