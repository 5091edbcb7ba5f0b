//! A background palette plus a sprite palette, and every colour of the project under them.

use std::collections::HashSet;
use std::rc::Rc;

use super::paint::Painter;
use super::rule::Rule;
use super::{Group, Paint, Pair, Palette, Palettes, Project};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, every};
use crate::load::color_name::{ColorName, ColorRef, Slot};
use crate::load::manifest::{Layer, Thresholds};
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::name::Name;

#[derive(Clone)]
pub(crate) struct ThemePalettes {
    pub background: Rc<Palette>,
    pub sprite: Rc<Palette>,
}

impl ThemePalettes {
    pub fn single(palette: &Rc<Palette>) -> Self {
        Self { background: Rc::clone(palette), sprite: Rc::clone(palette) }
    }

    /// Reads `Slate` or `NES+PR32`.
    pub fn find(name: &Name, palettes: &Palettes, diagnostics: &mut Diagnostics) -> Option<Self> {
        let parts = name.split('+').map(|part| name.span.holding(part.trim().to_owned()));
        let mut find = |part: &Name| palettes.find(part, diagnostics);
        match &parts.collect::<Vec<Name>>()[..] {
            [only] => Some(Self::single(&find(only)?)),
            [background, sprite] => {
                let (background, sprite) = find(background).zip(find(sprite))?;
                Some(Self { background, sprite })
            }
            _ => {
                let message = format!("theme `{name}` has more than two palettes");
                let help = "a theme is one palette, or BACKGROUND+SPRITE";
                diagnostics.push(Diagnostic::error(Code::Value, &name.span, message).help(help));
                None
            }
        }
    }

    pub fn is_mixed(&self) -> bool {
        !Rc::ptr_eq(&self.background, &self.sprite)
    }

    pub fn name(&self) -> Name {
        let Self { background, sprite } = self;
        if self.is_mixed() {
            background.name.span.holding(format!("{}+{}", background.name, sprite.name))
        } else {
            background.name.clone()
        }
    }

    pub fn layer(&self, layer: Layer) -> &Rc<Palette> {
        match layer {
            Layer::Background => &self.background,
            Layer::Sprite => &self.sprite,
        }
    }

    pub fn both(&self) -> [&Rc<Palette>; 2] {
        [&self.background, &self.sprite]
    }
}

/// The themes that a list names, each once. `*` stands for every palette.
pub(super) fn listed(
    names: &[Name],
    palettes: &Palettes,
    diagnostics: &mut Diagnostics,
) -> Vec<ThemePalettes> {
    let mut themes = Vec::new();
    for name in names {
        match name.as_str() {
            "*" => themes.extend(palettes.iter().map(ThemePalettes::single)),
            _ => themes.extend(ThemePalettes::find(name, palettes, diagnostics)),
        }
    }
    let mut seen = HashSet::new();
    themes.retain(|theme| seen.insert(theme.name().value));
    themes
}

/// A skin's colour for each pixel value; `None` for a value that is never drawn.
pub(crate) type Inks = Vec<Option<Paint>>;

pub(crate) struct Theme {
    pub name: Name,
    pub palettes: ThemePalettes,
    pub display: Display,
    /// In the order of [`Project::roles`].
    pub roles: Vec<Paint>,
    /// By group, then by skin.
    inks: Vec<Vec<Inks>>,
    /// The board's light and dark squares, if there is a board.
    pub squares: Vec<Paint>,
    comparisons: Vec<Comparison>,
}

/// Colours that must stand apart from some others, and perhaps from each other.
struct Comparison {
    /// The group and skin whose inks are the subjects, if they are inks.
    skin: Option<(usize, usize)>,
    subjects: Vec<Paint>,
    on: Vec<Paint>,
    among_subjects: bool,
    least: Thresholds,
}

impl Theme {
    pub fn resolve(
        project: &Project,
        palettes: ThemePalettes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let painter = Painter { project, palettes: &palettes };
        let roles = diagnostics.all(project.roles.iter().map(|role| painter.role(role)));
        let inks = every(project.groups.iter().map(|group| skins(group, &painter, diagnostics)));
        let mut behind = |colors: &[ColorRef]| {
            diagnostics
                .all(colors.iter().map(|color| painter.paint(color, Layer::Background, None)))
        };
        let squares = behind(project.board.as_ref().map_or(&[], |board| &board.squares));
        let compared =
            every(project.rules.iter().map(|rule| behind(&rule.roles).zip(behind(&rule.on))));
        let inks = inks?;
        let comparisons = (project.rules.iter().zip(compared?))
            .flat_map(|(rule, (roles, on))| comparisons(rule, roles, &on, &inks))
            .collect();
        Some(Self {
            name: palettes.name(),
            display: project.display,
            roles: roles?,
            squares: squares?,
            palettes,
            inks,
            comparisons,
        })
    }

    /// Any theme by name, listed in the manifest or not; by default, the default palette's.
    pub fn find(
        project: &Project,
        name: Option<&Name>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let palettes = match name {
            Some(name) => ThemePalettes::find(name, &project.palettes, diagnostics)?,
            None => ThemePalettes::single(project.default_palette.as_ref()?),
        };
        Self::resolve(project, palettes, diagnostics)
    }

    pub fn inks(&self, group: &Group, skin: usize) -> &Inks {
        &self.inks[group.index][skin]
    }

    /// The same, as the display shows them.
    pub fn shown_inks(&self, group: &Group, skin: usize) -> Vec<Option<Rgb>> {
        self.inks(group, skin).iter().map(|ink| Some(ink.as_ref()?.shown)).collect()
    }

    /// Every colour that the project draws under this theme.
    pub fn drawn(&self) -> impl Iterator<Item = &Paint> {
        self.roles.iter().chain(self.inks.iter().flatten().flatten().flatten()).chain(&self.squares)
    }

    /// Every colour that it draws or checks.
    pub fn paints(&self) -> impl Iterator<Item = &Paint> {
        self.drawn()
            .chain(self.comparisons.iter().flat_map(|each| each.subjects.iter().chain(&each.on)))
    }

    /// Whether a slot of one of its palettes is part of it. A mixed theme has only the slots
    /// that it takes.
    pub fn depends_on(&self, palette: &Palette, slot: Slot) -> bool {
        !self.palettes.is_mixed() || self.paints().any(|paint| paint.is(palette, slot))
    }

    /// Every pair that the rules hold apart, each once.
    pub fn pairs(&self) -> Vec<Pair<'_>> {
        self.pairs_where(|_| true)
    }

    /// The same, leaving out the inks of all but these groups' skins.
    pub fn pairs_within(&self, groups: &[(usize, Vec<usize>)]) -> Vec<Pair<'_>> {
        self.pairs_where(|(group, skin)| {
            groups.iter().any(|(listed, skins)| *listed == group && skins.contains(&skin))
        })
    }

    fn pairs_where(&self, takes_skin: impl Fn((usize, usize)) -> bool) -> Vec<Pair<'_>> {
        let mut seen = HashSet::new();
        let mut pairs = Vec::new();
        let taken = self.comparisons.iter().filter(|each| each.skin.is_none_or(&takes_skin));
        for Comparison { subjects, on, among_subjects, least, .. } in taken {
            for (at, subject) in subjects.iter().enumerate() {
                let siblings = if *among_subjects { &subjects[at + 1..] } else { &[] };
                for other in on.iter().chain(siblings) {
                    let mut key =
                        [subject, other].map(|paint| (&paint.label, &paint.palette.name.value));
                    key.sort();
                    if seen.insert((key, least.distance.to_bits(), least.delta_e.map(f64::to_bits)))
                    {
                        pairs.push(Pair { subject, other, least: *least });
                    }
                }
            }
        }
        pairs
    }
}

fn skins(group: &Group, themed: &Painter<'_>, diagnostics: &mut Diagnostics) -> Option<Vec<Inks>> {
    let fixed = group.palette.as_ref().map(ThemePalettes::single);
    let painter =
        Painter { project: themed.project, palettes: fixed.as_ref().unwrap_or(themed.palettes) };
    every(group.skins.iter().map(|skin| {
        diagnostics.all(skin.inks.iter().zip(&group.characters).map(|(ink, character)| {
            let purpose = match ink.as_deref() {
                Some(ColorName::Slot(slot)) if group.name.is_empty() => format!("colour {slot}"),
                Some(ColorName::Slot(slot)) if !group.has_legend => {
                    format!("slot {slot} in {}", group.name)
                }
                _ => format!("`{character}` of {}/{}", group.name, skin.name),
            };
            ink.as_ref().map(|ink| painter.paint(ink, Layer::Sprite, Some(purpose))).transpose()
        }))
    }))
}

fn comparisons(
    rule: &Rule,
    roles: Vec<Paint>,
    on: &[Paint],
    inks: &[Vec<Inks>],
) -> Vec<Comparison> {
    let compare = |subjects: Vec<Paint>, skin: Option<(usize, usize)>| Comparison {
        skin,
        subjects,
        on: on.to_vec(),
        among_subjects: skin.is_some() && rule.between_inks,
        least: rule.least,
    };
    let mut all = vec![compare(roles, None)];
    if let Some(sprites) = &rule.sprites {
        all.extend(sprites.skins.iter().map(|&skin| {
            let inks = &inks[sprites.group][skin];
            let drawn = sprites.values.iter().filter_map(|&value| inks[value].clone());
            compare(drawn.collect(), Some((sprites.group, skin)))
        }));
    }
    all
}
