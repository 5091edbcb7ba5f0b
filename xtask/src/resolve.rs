//! The second stage: every name is looked up, and every colour is found for every theme.

mod board;
mod group;
mod matching;
mod output;
mod paint;
mod pair;
mod palette;
mod rule;
mod sprite;
mod theme;

use std::rc::Rc;

pub(crate) use board::Board;
pub(crate) use group::{Group, least_depth};
pub(crate) use matching::Matcher;
pub(crate) use output::Output;
pub(crate) use paint::{Choice, Paint};
pub(crate) use pair::Pair;
pub(crate) use palette::{Palette, Palettes};
pub(crate) use sprite::{Sprite, sprites};
pub(crate) use theme::Theme;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::Sources;
use crate::load::manifest::{Manifest, Role};
use crate::model::display::Display;
use crate::source::Span;

/// A project with its names resolved. If resolving reported errors, the faulty parts are left
/// out: what remains can be checked, but not emitted or drawn.
pub(crate) struct Project {
    /// The start of the manifest.
    pub span: Span,
    pub command: String,
    pub display: Display,
    pub palettes: Palettes,
    pub default_palette: Option<Rc<Palette>>,
    pub roles: Vec<Role>,
    pub groups: Vec<Group>,
    pub board: Option<Board>,
    rules: Vec<rule::Rule>,
    /// The ones that are checked and emitted.
    pub themes: Vec<Theme>,
    pub outputs: Vec<Output>,
}

pub(crate) fn project(sources: Sources, diagnostics: &mut Diagnostics) -> Project {
    let Sources { manifest, palettes, art } = sources;
    let palettes = Palettes::resolve(&palettes, diagnostics);
    refuse_undeclared_overrides(&palettes, &manifest.roles, diagnostics);
    let default_palette = default_palette(&manifest, &palettes, diagnostics);
    let mut project = Project {
        span: manifest.span,
        command: manifest.command,
        display: manifest.display,
        roles: manifest.roles,
        default_palette,
        palettes,
        groups: Vec::new(),
        board: None,
        rules: Vec::new(),
        themes: Vec::new(),
        outputs: Vec::new(),
    };
    for (spec, art) in manifest.groups.into_iter().zip(art) {
        project.groups.push(Group::resolve(&project, spec, art, diagnostics));
    }
    let (groups, listed) =
        (&project.groups, theme::listed(&manifest.themes, &project.palettes, diagnostics));
    project.board = manifest.board.and_then(|spec| Board::resolve(spec, groups, diagnostics));
    project.rules = manifest
        .rules
        .into_iter()
        .filter_map(|spec| rule::Rule::resolve(spec, groups, diagnostics))
        .collect();
    project.outputs = (manifest.outputs.into_iter())
        .filter_map(|spec| Output::resolve(spec, groups, &project.palettes, &listed, diagnostics))
        .collect();
    project.themes = (listed.into_iter())
        .filter_map(|palettes| Theme::resolve(&project, palettes, diagnostics))
        .collect();
    project
}

impl Project {
    /// The palettes that these themes draw with, each once.
    pub fn palettes_of<'a>(&'a self, themes: &'a [Theme]) -> Vec<&'a Rc<Palette>> {
        Palette::used_by(themes, &self.groups)
    }
}

fn refuse_undeclared_overrides(palettes: &Palettes, roles: &[Role], diagnostics: &mut Diagnostics) {
    for (name, _) in palettes.iter().flat_map(|palette| &palette.overrides) {
        diagnostics.ok(name.find("role", roles.iter().map(|role| &role.name)));
    }
}

pub(crate) fn default_palette(
    manifest: &Manifest,
    palettes: &Palettes,
    diagnostics: &mut Diagnostics,
) -> Option<Rc<Palette>> {
    match (&manifest.default_palette, palettes.names()) {
        (Some(name), _) | (None, [name]) => palettes.find(name, diagnostics),
        (None, names) => {
            let names: Vec<&str> = names.iter().map(|name| name.as_str()).collect();
            let message =
                "missing key `default_palette`, which a project with several palettes needs";
            diagnostics.push(
                Diagnostic::error(Code::Missing, &manifest.span, message)
                    .help(format!("the choices are: {}", names.join(", "))),
            );
            None
        }
    }
}
