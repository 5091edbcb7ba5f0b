//! Reads `assets.toml`, and declares the keys of its top level.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::console::Console;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::display::Display;
use gridsprite_model::limits;
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{AnyColor, ColorName, ColorRef, Layer, Role};
use gridsprite_model::source::{Source, Spanned};
use gridsprite_model::value::color::check_role_names;
use gridsprite_model::value::key::{KeyValue, ValueKind, valid_tables};
use gridsprite_model::value::table::keys;
use gridsprite_model::value::{Bounded, Entries, List, Scalar, expected};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::document::Document;
use super::font::FontConfig;
use super::format::Formats;
use super::group::GroupConfig;
use super::map::MapConfig;
use super::output::OutputConfig;
use super::rule::RuleConfig;
use super::screen::ScreenConfig;
use super::strings::StringsConfig;

pub const FILE_NAME: &str = "assets.toml";
const VERSION: i64 = 1;

keys! {
    /// What gridsprite builds. Paths are relative to this file.
    #[derive(Default)]
    pub struct Manifest {
        required {
            /// Gives the version of this file's format.
            #[key(name = "version")]
            pub _version: Version,
        }
        optional {
            /// Names another manifest, to build other outputs from the same sources.
            pub extends: Option<Spanned<PathBuf>>,
            /// Gives the folder of palettes, or one palette file.
            #[key(default = "palettes")]
            pub palettes: Option<Spanned<PathBuf>>,
            /// Names the palette of the default theme. It is required if there are several
            /// palettes.
            pub default_palette: Option<Name>,
            /// Names colours by what they are for, so that code and art never name a slot.
            pub roles: Roles,
            /// Lists the groups of sprites.
            pub sprites: Vec<GroupConfig>,
            /// Lists the groups of tile maps.
            pub maps: Vec<MapConfig>,
            /// Lists the fonts.
            pub fonts: Vec<FontConfig>,
            /// Lists the tables of translated strings.
            pub strings: Vec<StringsConfig>,
            /// Describes a chess board, for previews, checks and the Rust output.
            pub board: Option<BoardConfig>,
            /// Lists mock-ups of screens, for previews and checks.
            pub screens: Vec<ScreenConfig>,
            /// Lists the rules that hold colours apart.
            pub contrast: Vec<Spanned<RuleConfig>>,
            /// Gives the command that generated files tell their readers to run.
            pub command: Option<String>,
            /// Lists the themes to check and write. `*` stands for each palette, `A+B` is a mixed
            /// theme, and `!Draft` leaves one out.
            pub themes: Option<List<Name>>,
            /// Says what the panel can show, by its name or by a table of its inks.
            #[key(default = "rgb565, but rgb555 for a console")]
            #[flag(Output, help = "Says what kind of panel the art is for.")]
            pub display: Option<Display>,
            /// Lists what `gen` writes.
            pub outputs: Vec<OutputConfig>,
        }
        internal {
            /// The folder that the groups' patterns are relative to. Once the file is parsed, its
            /// other paths start from the working directory.
            pub root: PathBuf,
            /// The formats that outputs may have.
            pub formats: Formats,
        }
    }
}

/// A manifest with `extends`, which takes its sources from another.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extension {
    #[serde(rename = "version")]
    _version: Version,
    pub extends: Spanned<PathBuf>,
    command: Option<String>,
    themes: Option<List<Name>>,
    display: Option<Display>,
    #[serde(default, deserialize_with = "valid_tables")]
    outputs: Vec<OutputConfig>,
}

/// The two keys that decide which other keys a manifest may have.
#[derive(Deserialize)]
struct Preamble {
    #[serde(rename = "version")]
    _version: Option<Version>,
    extends: Option<PathBuf>,
}

/// The `format` of each output, read without the other keys.
#[derive(Deserialize)]
struct OutputFormats {
    #[serde(default, deserialize_with = "valid_tables")]
    outputs: Vec<OutputFormat>,
}

#[derive(Deserialize)]
struct OutputFormat {
    format: Name,
}

/// The `version` key, whose only valid value is [`VERSION`].
#[derive(Default)]
pub(crate) struct Version;

keys! {
    /// The roles of a project. The two tables share one set of names.
    #[derive(Default)]
    pub struct Roles {
        optional {
            /// Lists the roles that are looked up in the theme's background palette.
            background: Entries<Spanned<AnyColor>>,
            /// Lists the roles that are looked up in the theme's sprite palette.
            sprite: Entries<Spanned<AnyColor>>,
        }
    }
}

keys! {
    /// A chess board.
    pub struct BoardConfig {
        required {
            /// Sets the side of a square, in pixels.
            pub cell: Spanned<Bounded<usize, 1, { limits::SIDE as i64 / 8 }>>,
            /// Sets the colour of the light squares.
            pub light: ColorRef,
            /// Sets the colour of the dark squares.
            pub dark: ColorRef,
            /// Lists the sets of pieces, of which the first is the default. Each is a group with a
            /// sprite for each kind of piece, and the skins `white` and `black`.
            pub pieces: List<Name>,
        }
        optional {
            /// Names a font in which the edge squares show their ranks and files.
            pub coordinates: Option<Name>,
        }
    }
}

pub enum ManifestFile {
    Whole(Box<Manifest>),
    Extension(Box<Extension>),
}

/// Reads a manifest that lies in the folder `root`, or reports all that is wrong with its form.
pub fn parse(
    source: &Arc<Source>,
    root: &Path,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) -> Option<ManifestFile> {
    let errors = diagnostics.errors();
    let document = diagnostics.ok(Document::parse(source))?;
    let preamble: Preamble = document.read(diagnostics)?;
    if diagnostics.errors() > errors {
        return None;
    }
    refuse_unknown_formats(&document, formats, diagnostics);
    let file = if preamble.extends.is_some() {
        let mut extension: Extension = document.read(diagnostics)?;
        extension.extends.value = within(root, &extension.extends);
        prepare_outputs(&mut extension.outputs, root, formats, diagnostics);
        ManifestFile::Extension(Box::new(extension))
    } else {
        let mut manifest: Manifest = document.read(diagnostics)?;
        manifest.validate_sources(diagnostics);
        let folder =
            manifest.palettes.get_or_insert_with(|| source.span(0..0).with("palettes".into()));
        folder.value = within(root, folder);
        manifest.root = root.to_owned();
        manifest.formats = formats.clone();
        prepare_outputs(&mut manifest.outputs, root, formats, diagnostics);
        ManifestFile::Whole(Box::new(manifest))
    };
    (diagnostics.errors() == errors).then_some(file)
}

/// Reports each `format` that does not exist. This reads the document separately, because an output
/// with any other faulty key is left out of the manifest, and one run should report both faults.
fn refuse_unknown_formats(
    document: &Document<'_>,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) {
    let Some(OutputFormats { outputs }) = document.read(&mut Diagnostics::default()) else {
        return;
    };
    diagnostics.all(outputs.iter().map(|output| formats.find(&output.format)));
}

fn prepare_outputs(
    outputs: &mut [OutputConfig],
    root: &Path,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) {
    for output in outputs {
        output.validate(formats, diagnostics);
        output.path_as_written = with_forward_slashes(&output.path.to_string_lossy());
        output.path.value = within(root, &output.path);
    }
}

/// Turns backslashes into slashes on every system, so that a manifest from Windows works anywhere.
pub(crate) fn with_forward_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

fn within(root: &Path, path: &Path) -> PathBuf {
    root.join(with_forward_slashes(&path.to_string_lossy()))
}

impl Manifest {
    fn validate_sources(&self, diagnostics: &mut Diagnostics) {
        let Roles { background, sprite } = &self.roles;
        check_role_names(background, diagnostics);
        check_role_names(sprite, diagnostics);
        refuse_duplicates("role", background.keys().chain(sprite.keys()), diagnostics);
        for group in &self.sprites {
            group.validate(diagnostics);
        }
        for group in &self.maps {
            group.validate(diagnostics);
        }
        for font in &self.fonts {
            font.validate(diagnostics);
        }
        let sized: Vec<FontConfig> = self.fonts.iter().flat_map(FontConfig::each_size).collect();
        let of_sizes = sized.iter().filter(|font| font.family.is_some());
        let font_names = self.fonts.iter().chain(of_sizes).map(|font| &font.name);
        let table_names = self.strings.iter().map(|table| &table.name);
        let names = self.group_names().chain(font_names).chain(table_names);
        refuse_duplicates("group", names, diagnostics);
        if let Some(board) = &self.board {
            refuse_duplicates("set of pieces", board.pieces.iter(), diagnostics);
        }
        for screen in &self.screens {
            screen.validate(diagnostics);
        }
        refuse_duplicates("screen", self.screens.iter().map(|screen| &screen.name), diagnostics);
        for rule in &self.contrast {
            rule.validate(&rule.span, diagnostics);
        }
    }

    /// Returns true if anything but the groups refers to a palette, or to a colour in one.
    pub fn names_colors(&self) -> bool {
        let Roles { background, sprite } = &self.roles;
        let has_roles = !background.is_empty() || !sprite.is_empty();
        let mut grounds =
            self.contrast.iter().flat_map(|rule| rule.on.as_deref().unwrap_or_default());
        let has_grounds = self.board.is_some() || grounds.any(|ground| !self.is_in_a_group(ground));
        let has_screens = self.screens.iter().any(ScreenConfig::names_a_color);
        has_roles || has_grounds || has_screens || self.default_palette.is_some()
    }

    fn is_in_a_group(&self, ground: &ColorRef) -> bool {
        let ColorName::Word(path) = &ground.value else { return false };
        self.group_names().any(|name| path.split('/').next().is_some_and(|group| name.is(group)))
    }

    fn group_names(&self) -> impl Iterator<Item = &Name> {
        self.sprites
            .iter()
            .map(|group| &group.name)
            .chain(self.maps.iter().map(|group| &group.name))
    }

    /// Returns `display`, whose default is that of the first console among the outputs.
    pub fn display(&self) -> Display {
        let formats = self.outputs.iter().filter_map(|it| self.formats.find(&it.format).ok());
        let of_console = formats.flat_map(|format| format.consoles).map(|it| it.display).next();
        self.display.or(of_console).unwrap_or_default()
    }

    /// Lists the consoles that take a group, each once, from that with the fewest colours.
    fn consoles_of(&self, group: &Name) -> Vec<&'static Console> {
        let takers = self.outputs.iter().filter(|output| output.takes(group));
        let formats = takers.filter_map(|output| self.formats.find(&output.format).ok());
        let mut consoles =
            Vec::from_iter(formats.filter_map(|format| format.console(self.display())));
        consoles.sort_by_key(|console| console.backgrounds.memory.colors);
        consoles.dedup_by_key(|console| console.title);
        consoles
    }

    /// Tells each group of maps which console takes it, and reports the keys that do not suit that.
    pub fn note_consoles(&mut self, diagnostics: &mut Diagnostics) {
        let errors = diagnostics.errors();
        for output in &self.outputs {
            let Ok(format) = self.formats.find(&output.format) else { continue };
            diagnostics.ok(output.check_display(format, self.display()));
        }
        if diagnostics.errors() > errors {
            return;
        }
        for index in 0..self.maps.len() {
            let consoles = self.consoles_of(&self.maps[index].name);
            let group = &mut self.maps[index];
            group.console = consoles.first().copied();
            group.validate_tiling(diagnostics);
            diagnostics.ok(group.check_reduces_for_one(&consoles));
        }
    }

    /// Lets the art for a console or for sub-palettes keep its colours, as the project has no
    /// palette. Its colours are packed into palettes anyway.
    pub fn note_lack_of_palettes(&mut self) {
        self.maps.iter_mut().for_each(|group| group.lacks_palette = true);
        for index in 0..self.sprites.len() {
            self.sprites[index].keeps_colors =
                !self.consoles_of(&self.sprites[index].name).is_empty();
        }
    }

    /// Tells each group whether it keeps soft alpha by default. It does if the display and all the
    /// group's outputs can blend. A manifest with no output counts as one with a Rust output.
    pub fn note_which_groups_blend(&mut self) {
        let display = self.display();
        let Self { outputs, sprites, maps, formats, .. } = self;
        let all_blend = |group: &Name, bpp: Option<ColorDepth>| {
            let mut takers = outputs.iter().filter(|output| output.takes(group));
            display.can_blend()
                && takers.all(|output| {
                    formats.find(&output.format).is_ok_and(|format| output.blends(format, bpp))
                })
        };
        for group in maps.iter_mut() {
            group.outputs_blend =
                all_blend(&group.name, group.tile_group().bpp.as_deref().copied());
        }
        for group in sprites {
            // A map that is drawn with the group's sprites has their alpha too.
            let mut drawn_with_it = maps
                .iter()
                .filter(|map| map.tiles.as_ref().is_some_and(|tiles| tiles.is(&group.name)));
            group.outputs_blend = all_blend(&group.name, group.bpp.as_deref().copied())
                && drawn_with_it.all(|map| map.outputs_blend);
        }
    }

    /// Makes every output write to this folder. A manifest with none gets one of the default
    /// format.
    pub fn send_outputs_to(&mut self, folder: Spanned<PathBuf>) {
        if self.outputs.is_empty() {
            let format = folder.span.with(self.formats.default_format().name.to_owned());
            self.outputs.push(OutputConfig::new(format, folder.clone()));
        }
        for output in &mut self.outputs {
            output.path.value.clone_from(&folder.value);
        }
    }

    /// Puts each output's `path` under this folder, leaving out any part that would lead out of it.
    pub fn put_outputs_under(&mut self, folder: &Path) {
        for output in &mut self.outputs {
            let mut inside = PathBuf::new();
            for part in Path::new(&output.path_as_written).components() {
                match part {
                    Component::Normal(name) => inside.push(name),
                    Component::ParentDir => drop(inside.pop()),
                    Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
                }
            }
            output.path.value = folder.join(inside);
        }
    }
}

impl Extension {
    pub fn apply_to(self, base: Manifest) -> Manifest {
        Manifest {
            extends: Some(self.extends),
            command: self.command,
            themes: self.themes.or(base.themes),
            display: self.display.or(base.display),
            outputs: self.outputs,
            ..base
        }
    }
}

impl Roles {
    /// Lists the background's roles, and then the sprites'.
    pub fn into_list(self) -> Vec<Role> {
        let mut roles = Vec::new();
        for (layer, entries) in [(Layer::Background, self.background), (Layer::Sprite, self.sprite)]
        {
            roles.extend(entries.0.into_iter().map(|(name, color)| Role { name, layer, color }));
        }
        roles
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Spanned<AnyColor>)> {
        self.background.iter().chain(self.sprite.iter())
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::read(deserializer, "`1`")? {
            Scalar::Integer(VERSION) => Ok(Self),
            Scalar::Integer(newer) if newer > VERSION => Err(Error::custom(format!(
                "the manifest is version {newer}; this gridsprite reads {VERSION}\n\
                 upgrade gridsprite"
            ))),
            _ => Err(expected(&format!("`{VERSION}`"))),
        }
    }
}

impl KeyValue for Version {
    fn kind() -> ValueKind {
        ValueKind::Integers(&[VERSION])
    }
}
