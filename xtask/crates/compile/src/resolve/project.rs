//! Defines [`Project`], and resolves its parts in order: palettes, groups, the board, screens,
//! rules, outputs, and last the themes.

use std::path::PathBuf;
use std::sync::Arc;

use crate::typeset::font_shaper::FontFiles;
use gridsprite_model::asset::{Asset, SpriteGroup, ValueSource};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::font::Font;
use gridsprite_model::host::Host;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorRef, Layer, Palette, Role};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::strings::typeset::Strings;

use super::board::Board;
use super::board_rules::implied_rules;
use super::color::ResolvedColor;
use super::color_resolver::{ColorContext, ColorResolver};
use super::output::Output;
use super::palette::Palettes;
use super::rule::Rule;
use super::screen::Screens;
use super::screen_resolver::{self, ScreenAssets};
use super::theme::{Theme, ThemeInput, palettes_used_by};
use super::theme_palettes::ThemePalettes;
use super::{group, map, own_colors};
use crate::config::manifest::Manifest;
use crate::config::output::OutputConfig;
use crate::load::art::ArtFile;
use crate::load::font::Typography;
use crate::load::{Contents, Sources};
use crate::prepare::font::levels::fit_to_display;

const DEFAULT_COMMAND: &str = "gridsprite gen";

/// A project with its names resolved. If resolving reported errors, the faulty parts are left
/// out: what remains can be checked, but not emitted, and drawn only if [`Self::can_be_shown`].
pub struct Project {
    /// The start of the manifest.
    pub span: Span,
    /// What generated files tell their readers to run.
    pub command: String,
    /// The cores and the cache, for the stages that encode and emit.
    pub host: Host,
    pub display: Display,
    pub palettes: Palettes,
    /// If false, the art has its own colours, and `palettes` holds a placeholder for the only
    /// theme.
    pub has_palettes: bool,
    pub default_palette: Option<Arc<Palette>>,
    pub roles: Vec<Role>,
    pub groups: Vec<SpriteGroup>,
    pub fonts: Vec<Font>,
    /// The files of each font, for shaping text that only a preview shows.
    pub font_files: Vec<FontFiles>,
    pub strings: Vec<Strings>,
    pub board: Option<Board>,
    pub screens: Screens,
    rules: Vec<Rule>,
    /// The themes that are checked and emitted.
    pub themes: Vec<Theme>,
    /// The palettes and themes that are left out because of an error.
    pub faulty: Vec<Name>,
    /// True if a group's `palette` key names a palette that is missing or has an error.
    lacks_a_fixed_palette: bool,
    pub outputs: Vec<Output>,
    /// The output that is measured if the manifest has none: everything, as Rust.
    default_output: Output,
}

impl Project {
    pub fn resolve(sources: Sources, diagnostics: &mut Diagnostics) -> Self {
        let palettes =
            diagnostics.with_theme_errors(|found| Palettes::resolve(&sources.palettes, found));
        Self::with_palettes(sources.manifest, palettes, sources.contents, sources.host, diagnostics)
    }

    /// Resolves a project whose palettes are already resolved.
    pub fn with_palettes(
        manifest: Spanned<Manifest>,
        mut palettes: Palettes,
        Contents { art, maps, mut typography }: Contents,
        host: Host,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut default_palette =
            diagnostics.with_theme_errors(|found| default_palette(&manifest, &palettes, found));
        let Spanned { value: manifest, span } = manifest;
        let display = manifest.display();
        for font in &mut typography.fonts {
            diagnostics.ok(fit_to_display(font, &display));
        }
        let lacks_a_fixed_palette = lacks_a_fixed_palette(&manifest, &palettes);
        let roles: Vec<Role> = manifest.roles.into_list();

        let context = ColorContext { display, roles: &roles, palettes: &palettes };
        let resolved = host.map(
            manifest.sprites.iter().zip(art).enumerate(),
            |(_, (_, files))| files.iter().map(ArtFile::image_pixels).sum(),
            |(index, (config, files))| {
                let (palette, mut found) = (default_palette.as_ref(), Diagnostics::default());
                (group::resolve(index, config, files, context, palette, &host, &mut found), found)
            },
        );
        let mut groups: Vec<SpriteGroup> = Vec::new();
        for (group, found) in resolved {
            groups.push(group);
            diagnostics.extend(found.iter().cloned());
        }
        for (config, files) in manifest.maps.iter().zip(maps) {
            groups.push(map::group(
                config,
                files,
                &groups,
                context,
                default_palette.as_ref(),
                &host,
                diagnostics,
            ));
        }
        // An image given to `convert` supplies the project's only theme.
        if let [only] = &groups[..]
            && matches!(only.values.origin, ValueSource::Image(_))
        {
            default_palette.clone_from(&only.palette);
            palettes = Palettes::of(only.palette.clone());
        }
        let has_palettes = !palettes.names().is_empty();
        if !has_palettes {
            default_palette = Some(Arc::new(own_colors::placeholder_palette(&span)));
            palettes = Palettes::of(default_palette.clone());
        }

        let listed = diagnostics.with_theme_errors(|found| {
            ColorContext { display, roles: &roles, palettes: &palettes }.check_palettes(found);
            let all: Vec<ThemePalettes> = palettes.iter().map(ThemePalettes::single).collect();
            let names = manifest.themes.as_deref().unwrap_or_default();
            ThemePalettes::listed(names, &all, &palettes, found)
        });
        let has_board = manifest.board.is_some();
        let board = manifest
            .board
            .and_then(|board| Board::resolve(board, &groups, &typography.fonts, diagnostics));
        let assets = ScreenAssets {
            groups: &groups,
            typography: &typography,
            display,
            board: board.as_ref(),
            has_board,
        };
        let screens = screen_resolver::resolve(manifest.screens, assets, diagnostics);
        let context = ColorContext { display, roles: &roles, palettes: &palettes };
        let mut rules: Vec<Rule> = Vec::new();
        for rule in manifest.contrast {
            rules.extend(Rule::resolve(rule, &groups, context, diagnostics));
        }
        if let Some(board) = &board {
            rules.extend(implied_rules(board, &rules, &groups, context));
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
                &typography,
                &palettes,
                &listed,
                diagnostics,
            ));
        }

        let format = manifest.formats.default_format();
        let config =
            OutputConfig::new(span.with(format.name.to_owned()), span.with(PathBuf::new()));
        let default_output = Output::of_everything(config, format, &groups, &typography);
        let Typography { fonts, files: font_files, strings } = typography;

        let mut project = Self {
            span,
            command: manifest.command.unwrap_or_else(|| DEFAULT_COMMAND.to_owned()),
            host,
            display,
            faulty: palettes.faulty().cloned().collect(),
            lacks_a_fixed_palette,
            palettes,
            has_palettes,
            default_palette,
            roles,
            groups,
            fonts,
            font_files,
            strings,
            board,
            screens,
            rules,
            themes: Vec::new(),
            outputs,
            default_output,
        };
        for palettes in listed {
            let name = palettes.name();
            match diagnostics.with_theme_errors(|found| project.theme_of(palettes, found)) {
                Some(theme) => project.themes.push(theme),
                None => project.faulty.push(name),
            }
        }
        project
    }

    /// Returns true if all the art is intact, so that the sound themes can be drawn even if others
    /// have errors.
    pub fn can_be_shown(&self, diagnostics: &Diagnostics) -> bool {
        // Art that is matched to a faulty palette is left out with no error of its own.
        let is_whole = |group: &SpriteGroup| {
            group.sprites.iter().all(|sprite| !sprite.frames.is_empty())
                && group.maps.as_ref().is_none_or(|maps| !maps.maps.is_empty())
        };
        let has_its_art = !self.lacks_a_fixed_palette && self.groups.iter().all(is_whole);
        diagnostics.errors() == 0 || (has_its_art && !diagnostics.has_non_theme_errors())
    }

    /// Returns true if an output's engine would not draw an ink of this colour, as PixelRoot32
    /// does with the byte 0 of RGB332.
    pub fn loses_ink(&self, shown: Rgb) -> bool {
        Display::RGB332.code(shown) == 0
            && self.outputs.iter().any(|output| output.format.skips_rgb332_zero)
    }

    /// Returns true if an output's engine can draw only the colours in a palette's slots.
    pub fn draws_only_slots(&self) -> bool {
        self.outputs.iter().any(|output| output.format.draws_only_slots)
    }

    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        let groups = self.groups.iter().map(SpriteGroup::as_asset);
        groups
            .chain(self.fonts.iter().map(Asset::Font))
            .chain(self.strings.iter().map(Asset::Strings))
    }

    /// Returns the outputs. A project with none gets the default one, so that it has sizes too.
    pub fn outputs_to_measure(&self) -> &[Output] {
        if self.outputs.is_empty() {
            std::slice::from_ref(&self.default_output)
        } else {
            &self.outputs
        }
    }

    /// Resolves any theme by name, whether the manifest lists it or not. With no name, resolves the
    /// default palette's theme.
    pub fn find_theme(&self, name: Option<&Name>, diagnostics: &mut Diagnostics) -> Option<Theme> {
        let palettes = match name {
            Some(name) => ThemePalettes::find(name, &self.palettes, diagnostics)?,
            None => ThemePalettes::single(self.default_palette.as_ref()?),
        };
        self.theme_of(palettes, diagnostics)
    }

    /// Resolves a theme for each palette that the manifest does not list as one. Another manifest
    /// may. A palette that does not suit this project is left out.
    pub fn unlisted_themes(&self) -> Vec<Theme> {
        let is_listed = |palette: &Palette| self.themes.iter().any(|it| it.name.is(&palette.name));
        let unlisted = self.palettes.iter().filter(|palette| !is_listed(palette));
        let ignored = &mut Diagnostics::default();
        unlisted.filter_map(|it| self.theme_of(ThemePalettes::single(it), ignored)).collect()
    }

    /// Lists the palettes that these themes and the project's groups draw with, each once.
    pub fn palettes_of<'a>(&'a self, themes: &'a [Theme]) -> Vec<&'a Arc<Palette>> {
        palettes_used_by(themes, &self.groups)
    }

    /// Looks up a role or a slot under a theme, whether or not anything draws with it.
    pub fn color_in(
        &self,
        theme: &Theme,
        name: &ColorRef,
        layer: Layer,
    ) -> Result<ResolvedColor, Diagnostic> {
        let context =
            ColorContext { display: self.display, roles: &self.roles, palettes: &self.palettes };
        ColorResolver { context, palettes: &theme.palettes }.resolve(name, layer, None)
    }

    pub fn theme_of(
        &self,
        palettes: ThemePalettes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Theme> {
        let context =
            ColorContext { display: self.display, roles: &self.roles, palettes: &self.palettes };
        let input = ThemeInput {
            groups: &self.groups,
            board: self.board.as_ref(),
            screen_colors: &self.screens.colors,
            rules: &self.rules,
        };
        Theme::resolve(context, input, palettes, diagnostics)
    }
}

fn lacks_a_fixed_palette(manifest: &Manifest, palettes: &Palettes) -> bool {
    let of_sprites = manifest.sprites.iter().map(|group| group.palette.clone());
    let of_maps = manifest.maps.iter().map(|group| group.tile_group().palette);
    let mut names = of_sprites.chain(of_maps).flatten();
    names.any(|name| palettes.find(&name, &mut Diagnostics::default()).is_none())
}

/// Finds the palette that `default_palette` names. The key is optional if there is only one
/// palette.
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
