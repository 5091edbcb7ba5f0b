//! Lists each role's colour in every theme, and the slots of the palettes.

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::color::Rgb;
use gridsprite_model::palette::Palette;

pub(super) struct Colors<'a> {
    /// Each role's name, and its colour in each theme.
    pub roles: Vec<(&'a str, Vec<Swatch>)>,
    /// Each palette's name, and its slots with their captions.
    pub palettes: Vec<(&'a str, Vec<(Swatch, String)>)>,
}

pub(super) struct Swatch {
    pub typed: Rgb,
    pub shown: Rgb,
}

impl<'a> Colors<'a> {
    pub fn of(project: &'a Project) -> Self {
        let roles = project.roles.iter().enumerate().map(|(index, role)| {
            let colors = project.themes.iter().map(|theme| Swatch::of(&theme.roles[index]));
            (role.name.as_str(), colors.collect())
        });
        let palettes = project.palettes_of(&project.themes).into_iter();
        let palettes = palettes
            .filter(|_| project.has_palettes)
            .map(|palette| (palette.name.as_str(), slots(palette, project)));
        Self { roles: roles.collect(), palettes: palettes.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.roles.is_empty() && self.palettes.is_empty()
    }
}

impl Swatch {
    fn of(color: &ResolvedColor) -> Self {
        Self { typed: color.typed(), shown: color.shown }
    }
}

/// Lists a palette's slots, each captioned with the roles that take it. A slot keeps its name when
/// a theme recolours it, so that `magenta` may be cream. Names therefore serve only a project that
/// has no roles.
fn slots(palette: &Palette, project: &Project) -> Vec<(Swatch, String)> {
    let mut captions: Vec<Vec<String>> = vec![Vec::new(); palette.slots.len()];
    for role in project.themes.iter().flat_map(|theme| &theme.roles) {
        if role.is(palette, role.slot) && !captions[role.slot.index()].contains(&role.name()) {
            captions[role.slot.index()].push(role.name());
        }
    }
    let captioned = palette.slots.iter().zip(captions).map(|(slot, roles)| {
        let caption = match &slot.name {
            Some(name) if project.roles.is_empty() => name.to_string(),
            _ => roles.join(", "),
        };
        (Swatch { typed: *slot.color, shown: project.display.show(*slot.color) }, caption)
    });
    captioned.collect()
}
