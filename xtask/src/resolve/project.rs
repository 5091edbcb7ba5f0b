//! The parts of a project, resolved in the order in which they depend on each other.

use std::path::PathBuf;
use std::sync::Arc;

use super::board::Board;
use super::output::Output;
use super::painter::Scheme;
use super::palette::Palettes;
use super::rule::Rule;
use super::theme::{Subjects, Theme, palettes_used_by};
use super::theme_palettes::ThemePalettes;
use super::{group, map, own_colors};
use crate::config::manifest::Manifest;
use crate::config::output::{Format, OutputConfig};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::{Contents, Sources};
use crate::model::asset::{Asset, Origin, SpriteGroup};
use crate::model::display::Display;
use crate::model::font::Font;
use crate::model::palette::{Palette, Role};
use crate::name::Name;
use crate::source::{Span, Spanned};

const DEFAULT_COMMAND: &str = "gridsprite gen";

/// A project with its names resolved. If resolving reported errors, the faulty parts are left
/// out: what remains can be checked, but not emitted or drawn.
pub(crate) struct Project {
    /// The start of the manifest.
    pub span: Span,
    /// What generated files tell their readers to run.
    pub command: String,
    pub display: Display,
    pub palettes: Palettes,
    /// If not, its art has colours of its own, and `palettes` has a stand-in for its one theme.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only pictures show palettes"))]
    pub has_palettes: bool,
    pub default_palette: Option<Arc<Palette>>,
    pub roles: Vec<Role>,
    pub groups: Vec<SpriteGroup>,
    pub fonts: Vec<Font>,
    pub board: Option<Board>,
    rules: Vec<Rule>,
    /// The ones that are checked and emitted.
    pub themes: Vec<Theme>,
    pub outputs: Vec<Output>,
    /// What is measured if there is no output: everything, as Rust.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command line shows sizes")
    )]
    stand_in: Output,
}

impl Project {
    pub fn resolve(sources: Sources, diagnostics: &mut Diagnostics) -> Self {
        let palettes = Palettes::resolve(&sources.palettes, diagnostics);
        Self::with_palettes(sources.manifest, palettes, sources.contents, diagnostics)
    }

    /// The same, for a caller whose palettes are resolved already.
    pub fn with_palettes(
        manifest: Spanned<Manifest>,
        mut palettes: Palettes,
        Contents { art, maps, fonts }: Contents,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut default_palette = default_palette(&manifest, &palettes, diagnostics);
        let Spanned { value: manifest, span } = manifest;
        let display = manifest.display;
        let roles: Vec<Role> = manifest.roles.into_list();

        let scheme = Scheme { display, roles: &roles, palettes: &palettes };
        let mut groups: Vec<SpriteGroup> = Vec::new();
        for (index, (config, files)) in manifest.sprites.iter().zip(art).enumerate() {
            let palette = default_palette.as_ref();
            groups.push(group::resolve(index, config, files, scheme, palette, diagnostics));
        }
        for (config, files) in manifest.maps.iter().zip(maps) {
            groups.push(map::group(
                config,
                files,
                &groups,
                scheme,
                default_palette.as_ref(),
                diagnostics,
            ));
        }
        // An image that brings its own colours is its project's one theme.
        if let [only] = &groups[..]
            && matches!(only.values.origin, Origin::Image(_))
        {
            default_palette.clone_from(&only.palette);
            palettes = Palettes::of(only.palette.clone());
        }
        let has_palettes = !palettes.names().is_empty();
        if !has_palettes {
            default_palette = Some(Arc::new(own_colors::stand_in_palette(&span)));
            palettes = Palettes::of(default_palette.clone());
        }
        refuse_undeclared_overrides(&palettes, &roles, diagnostics);

        let listed = match &manifest.themes {
            Some(names) => ThemePalettes::listed(names, &palettes, diagnostics),
            None => palettes.iter().map(ThemePalettes::single).collect(),
        };
        let board = manifest.board.and_then(|board| Board::resolve(board, &groups, diagnostics));
        let scheme = Scheme { display, roles: &roles, palettes: &palettes };
        let mut rules: Vec<Rule> = Vec::new();
        for rule in manifest.contrast {
            rules.extend(Rule::resolve(rule.value, &groups, scheme, diagnostics));
        }
        let mut outputs: Vec<Output> = Vec::new();
        for output in manifest.outputs {
            outputs.extend(Output::resolve(
                output,
                &groups,
                &fonts,
                &palettes,
                &listed,
                diagnostics,
            ));
        }

        let as_rust = OutputConfig::new(span.with(Format::Rust), span.with(PathBuf::new()));
        let stand_in = Output::of_everything(as_rust, &groups, &fonts);

        let mut project = Self {
            span,
            command: manifest.command.unwrap_or_else(|| DEFAULT_COMMAND.to_owned()),
            display,
            palettes,
            has_palettes,
            default_palette,
            roles,
            groups,
            fonts,
            board,
            rules,
            themes: Vec::new(),
            outputs,
            stand_in,
        };
        for palettes in listed {
            let theme = project.theme_of(palettes, diagnostics);
            project.themes.extend(theme);
        }
        project
    }

    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        self.groups.iter().map(SpriteGroup::as_asset).chain(self.fonts.iter().map(Asset::Font))
    }

    /// Its outputs or, so that a new project has sizes too, the one that `build` would give it.
    #[cfg(feature = "cli")]
    pub fn outputs_to_measure(&self) -> &[Output] {
        if self.outputs.is_empty() { std::slice::from_ref(&self.stand_in) } else { &self.outputs }
    }

    /// Any theme by name, listed in the manifest or not; by default, the default palette's.
    #[cfg(feature = "cli")]
    pub fn find_theme(&self, name: Option<&Name>, diagnostics: &mut Diagnostics) -> Option<Theme> {
        let palettes = match name {
            Some(name) => ThemePalettes::find(name, &self.palettes, diagnostics)?,
            None => ThemePalettes::single(self.default_palette.as_ref()?),
        };
        self.theme_of(palettes, diagnostics)
    }

    /// The palettes that these themes draw with, each once.
    pub fn palettes_of<'a>(&'a self, themes: &'a [Theme]) -> Vec<&'a Arc<Palette>> {
        palettes_used_by(themes, &self.groups)
    }

    fn theme_of(&self, palettes: ThemePalettes, diagnostics: &mut Diagnostics) -> Option<Theme> {
        let scheme = Scheme { display: self.display, roles: &self.roles, palettes: &self.palettes };
        let subjects =
            Subjects { groups: &self.groups, board: self.board.as_ref(), rules: &self.rules };
        Theme::resolve(scheme, subjects, palettes, diagnostics)
    }
}

fn refuse_undeclared_overrides(palettes: &Palettes, roles: &[Role], diagnostics: &mut Diagnostics) {
    for (name, _) in palettes.iter().flat_map(|palette| &palette.overrides) {
        diagnostics.ok(name.find("role", roles.iter().map(|role| &role.name)));
    }
}

pub(crate) fn default_palette(
    manifest: &Spanned<Manifest>,
    palettes: &Palettes,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Palette>> {
    let names: &[Name] = palettes.names();
    match (&manifest.default_palette, names) {
        (Some(name), _) | (None, [name]) => palettes.find(name, diagnostics),
        (None, []) => None,
        (None, _) => {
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
