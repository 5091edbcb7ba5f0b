//! An `[[outputs]]` table, with the groups, skins and themes that it selects.

use std::path::PathBuf;

use super::theme::{self, ThemePalettes};
use super::{Group, Palettes};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::Format;
use crate::load::manifest::OutputSpec;
use crate::name::Name;
use crate::source::Spanned;

pub(crate) struct Output {
    pub format: Box<dyn Format>,
    pub folder: Spanned<PathBuf>,
    pub prefix: Option<Name>,
    /// Each selected group, with its selected skins.
    pub groups: Vec<(usize, Vec<usize>)>,
    /// Positions among the project's themes, if the output lists any.
    pub themes: Option<Vec<usize>>,
}

impl Output {
    pub(super) fn resolve(
        spec: OutputSpec,
        groups: &[Group],
        palettes: &Palettes,
        checked: &[ThemePalettes],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let themes = spec.themes.map(|names| {
            let listed = theme::listed(&names, palettes, diagnostics).into_iter();
            let positions = listed.map(|theme| {
                let name = theme.name();
                checked.iter().position(|known| name.is(&known.name())).ok_or_else(|| {
                    let message = format!("theme `{name}` is not checked, so it cannot be emitted");
                    Diagnostic::error(Code::Value, &names.span, message)
                        .help("add it to `themes` at the top of the manifest")
                })
            });
            diagnostics.all(positions).unwrap_or_default()
        });

        let mut selected: Vec<&Group> = groups.iter().collect();
        if let Some(names) = &spec.groups {
            let named =
                diagnostics.all(names.iter().map(|name| Ok(Group::find(groups, name)?.index)))?;
            selected.retain(|group| named.contains(&group.index));
        }
        let wanted: &[Name] = spec.skins.as_ref().map_or(&[], |names| names);
        let known = selected.iter().flat_map(|group| &group.skins).map(|skin| &skin.name);
        diagnostics.all(wanted.iter().map(|name| name.find("skin", known.clone())))?;
        let groups = selected.iter().map(|group| (group.index, skins(group, wanted))).collect();

        Some(Self { format: spec.format, folder: spec.folder, prefix: spec.prefix, groups, themes })
    }
}

/// The wanted skins of a group. One that has none of them is not meant, and keeps all its own.
fn skins(group: &Group, wanted: &[Name]) -> Vec<usize> {
    let all = 0..group.skins.len();
    let is_wanted = |skin: &usize| wanted.iter().any(|name| name.is(&group.skins[*skin].name));
    let chosen: Vec<usize> = all.clone().filter(is_wanted).collect();
    if chosen.is_empty() { all.collect() } else { chosen }
}
