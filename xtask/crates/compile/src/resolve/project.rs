//! The parts of a project, resolved in the order in which they depend on each other.

use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_model::asset::{Asset, Origin, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Palette, Role};
use gridsprite_model::source::{Span, Spanned};

use super::board::Board;
use super::output::Output;
use super::painter::Scheme;
use super::palette::Palettes;
use super::rule::Rule;
use super::screen::Screens;
use super::theme::{Subjects, Theme, palettes_used_by};
use super::theme_palettes::ThemePalettes;
use super::{group, map, own_colors};
use crate::config::manifest::Manifest;
use crate::config::output::OutputConfig;
use crate::load::{Contents, Sources};

const DEFAULT_COMMAND: &str = "gridsprite gen";

/// A project with its names resolved. If resolving reported errors, the faulty parts are left
/// out: what remains can be checked, but not emitted, and drawn only if [`Self::can_be_shown`].
pub struct Project {
    /// The start of the manifest.
    pub span: Span,
    /// What generated files tell their readers to run.
    pub command: String,
    pub display: Display,
    pub palettes: Palettes,
    /// If not, its art has colours of its own, and `palettes` has a stand-in for its one theme.
    pub has_palettes: bool,
    pub default_palette: Option<Arc<Palette>>,
    pub roles: Vec<Role>,
    pub groups: Vec<SpriteGroup>,
    pub fonts: Vec<Font>,
    pub board: Option<Board>,
    pub screens: Screens,
    rules: Vec<Rule>,
    /// The ones that are checked and emitted.
    pub themes: Vec<Theme>,
    /// The palettes and themes that are left out for a fault.
    pub faulty: Vec<Name>,
    /// Whether a group is to keep a palette that has a fault.
    lacks_a_fixed_palette: bool,
    pub outputs: Vec<Output>,
    /// What is measured if there is no output: everything, as Rust.
    default_output: Output,
}

impl Project {
    pub fn resolve(sources: Sources, diagnostics: &mut Diagnostics) -> Self {
        let palettes =
            diagnostics.about_themes(|found| Palettes::resolve(&sources.palettes, found));
        Self::with_palettes(sources.manifest, palettes, sources.contents, diagnostics)
    }

    /// The same, for a caller whose palettes are resolved already.
    pub fn with_palettes(
        manifest: Spanned<Manifest>,
        mut palettes: Palettes,
        Contents { art, maps, fonts }: Contents,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut default_palette =
            diagnostics.about_themes(|found| default_palette(&manifest, &palettes, found));
        let Spanned { value: manifest, span } = manifest;
        let display = manifest.display;
        let lacks_a_fixed_palette = lacks_a_fixed_palette(&manifest, &palettes);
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

        let listed = diagnostics.about_themes(|found| {
            refuse_undeclared_overrides(&palettes, &roles, found);
            let all: Vec<ThemePalettes> = palettes.iter().map(ThemePalettes::single).collect();
            let names = manifest.themes.as_deref().unwrap_or_default();
            ThemePalettes::listed(names, &all, &palettes, found)
        });
        let screens = Screens::resolve(manifest.screens, &groups, &fonts, diagnostics);
        let board =
            manifest.board.and_then(|board| Board::resolve(board, &groups, &fonts, diagnostics));
        let scheme = Scheme { display, roles: &roles, palettes: &palettes };
        let mut rules: Vec<Rule> = Vec::new();
        for rule in manifest.contrast {
            rules.extend(Rule::resolve(rule, &groups, scheme, diagnostics));
        }
        let mut outputs: Vec<Output> = Vec::new();
        for output in manifest.outputs {
            let Some(format) = diagnostics.ok(manifest.formats.find(&output.format)) else {
                continue;
            };
            outputs.extend(Output::resolve(
                output,
                format,
                &groups,
                &fonts,
                &palettes,
                &listed,
                diagnostics,
            ));
        }

        let format = manifest.formats.default_format();
        let config =
            OutputConfig::new(span.with(format.name.to_owned()), span.with(PathBuf::new()));
        let default_output = Output::of_everything(config, format, &groups, &fonts);

        let mut project = Self {
            span,
            command: manifest.command.unwrap_or_else(|| DEFAULT_COMMAND.to_owned()),
            display,
            faulty: palettes.faulty().cloned().collect(),
            lacks_a_fixed_palette,
            palettes,
            has_palettes,
            default_palette,
            roles,
            groups,
            fonts,
            board,
            screens,
            rules,
            themes: Vec::new(),
            outputs,
            default_output,
        };
        for palettes in listed {
            let name = palettes.name();
            match diagnostics.about_themes(|found| project.theme_of(palettes, found)) {
                Some(theme) => project.themes.push(theme),
                None => project.faulty.push(name),
            }
        }
        project
    }

    /// Whether its art is whole, so that its themes can be drawn whatever is wrong with others.
    pub fn can_be_shown(&self, diagnostics: &Diagnostics) -> bool {
        // Art that is matched to a faulty palette is left out with no error of its own.
        let is_whole = |group: &SpriteGroup| {
            group.sprites.iter().all(|sprite| !sprite.frames.is_empty())
                && group.maps.as_ref().is_none_or(|maps| !maps.maps.is_empty())
        };
        let has_its_art = !self.lacks_a_fixed_palette && self.groups.iter().all(is_whole);
        diagnostics.errors() == 0 || (has_its_art && !diagnostics.has_errors_beyond_themes())
    }

    /// Whether an output's consumer would leave an ink of this colour undrawn, as PixelRoot32
    /// does with the byte 0 of RGB332.
    pub fn loses_ink(&self, shown: Rgb) -> bool {
        Display::RGB332.code(shown) == 0
            && self.outputs.iter().any(|output| output.format.skips_rgb332_zero)
    }

    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        self.groups.iter().map(SpriteGroup::as_asset).chain(self.fonts.iter().map(Asset::Font))
    }

    /// Its outputs or, so that a new project has sizes too, the one that `build` would give it.
    pub fn outputs_to_measure(&self) -> &[Output] {
        if self.outputs.is_empty() {
            std::slice::from_ref(&self.default_output)
        } else {
            &self.outputs
        }
    }

    /// Any theme by name, listed in the manifest or not; by default, the default palette's.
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

    pub fn theme_of(
        &self,
        palettes: ThemePalettes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Theme> {
        let scheme = Scheme { display: self.display, roles: &self.roles, palettes: &self.palettes };
        let subjects = Subjects {
            groups: &self.groups,
            board: self.board.as_ref(),
            screen_colors: &self.screens.colors,
            rules: &self.rules,
        };
        Theme::resolve(scheme, subjects, palettes, diagnostics)
    }
}

fn lacks_a_fixed_palette(manifest: &Manifest, palettes: &Palettes) -> bool {
    let of_sprites = manifest.sprites.iter().map(|group| group.palette.clone());
    let of_maps = manifest.maps.iter().map(|group| group.tile_group().palette);
    let mut names = of_sprites.chain(of_maps).flatten();
    names.any(|name| palettes.find(&name, &mut Diagnostics::default()).is_none())
}

fn refuse_undeclared_overrides(palettes: &Palettes, roles: &[Role], diagnostics: &mut Diagnostics) {
    for (name, _) in palettes.iter().flat_map(|palette| &palette.overrides) {
        diagnostics.ok(name.find("role", roles.iter().map(|role| &role.name)));
    }
}

pub fn default_palette(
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
