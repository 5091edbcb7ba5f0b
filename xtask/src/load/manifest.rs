//! `assets.toml`, as written.

mod group;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use group::{FULL_COLOR, GroupSpec, Legend, SkinSpec, bpp};

use super::color_name::{self, ColorName, ColorRef};
use super::text;
use super::toml::{self, Read, Table, Value};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::{self, Format};
use crate::limits;
use crate::model::display::Display;
use crate::name::{Name, refuse_duplicates};
use crate::source::{Source, Span, Spanned};

pub(crate) const FILE_NAME: &str = "assets.toml";
const VERSION: u32 = 1;
const DEFAULT_MIN_DISTANCE: f64 = 60.0;

pub(crate) struct Manifest {
    /// The start of the file, for faults that belong to no line of it.
    pub span: Span,
    /// The folder that its paths are relative to.
    pub root: PathBuf,
    /// The manifest that it extends.
    pub base: Option<PathBuf>,
    /// What generated files tell their readers to run.
    pub command: String,
    pub palettes: Spanned<PathBuf>,
    pub default_palette: Option<Name>,
    pub themes: Vec<Name>,
    pub display: Display,
    pub roles: Vec<Role>,
    pub groups: Vec<GroupSpec>,
    pub board: Option<BoardSpec>,
    pub rules: Vec<RuleSpec>,
    pub outputs: Vec<OutputSpec>,
}

/// Which of a theme's two palettes a colour is looked up in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Background,
    Sprite,
}

pub(crate) struct Role {
    pub name: Name,
    pub layer: Layer,
    pub color: ColorRef,
}

pub(crate) struct BoardSpec {
    pub cell: Spanned<u32>,
    pub light: ColorRef,
    pub dark: ColorRef,
    pub pieces: Name,
}

/// A `[[contrast]]` table.
pub(crate) struct RuleSpec {
    pub sprites: Option<Name>,
    pub inks: Option<Spanned<Vec<Name>>>,
    pub skins: Option<Spanned<Vec<Name>>>,
    pub between_inks: bool,
    pub roles: Vec<ColorRef>,
    pub on: Vec<ColorRef>,
    pub least: Thresholds,
}

/// How far apart a rule holds its colours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Thresholds {
    /// Euclidean, in 8-bit RGB.
    pub distance: f64,
    /// CIEDE2000, in every kind of vision.
    pub delta_e: Option<f64>,
}

pub(crate) struct OutputSpec {
    pub format: Box<dyn Format>,
    pub folder: Spanned<PathBuf>,
    pub prefix: Option<Name>,
    pub groups: Option<Spanned<Vec<Name>>>,
    pub skins: Option<Spanned<Vec<Name>>>,
    pub themes: Option<Spanned<Vec<Name>>>,
}

impl Manifest {
    /// Makes every output write to this folder. With no output, it gets Rust.
    pub fn send_outputs_to(&mut self, folder: &Path) {
        if self.outputs.is_empty() {
            self.outputs.push(OutputSpec {
                format: emit::default_format(),
                folder: self.span.holding(PathBuf::new()),
                prefix: None,
                groups: None,
                skins: None,
                themes: None,
            });
        }
        for output in &mut self.outputs {
            output.folder.value = folder.to_owned();
        }
    }
}

/// Reads the manifest, or reports everything that is wrong with its form.
pub(crate) fn read(path: &Path, diagnostics: &mut Diagnostics) -> Option<Manifest> {
    parse(&diagnostics.ok(text::read(path))?, path.parent().unwrap_or(Path::new("")), diagnostics)
}

pub(crate) fn parse(
    source: &Arc<Source>,
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<Manifest> {
    parse_as(source, root, None, diagnostics)
}

/// `extender` is the line that led here, if this is another manifest's base.
fn parse_as(
    source: &Arc<Source>,
    root: &Path,
    extender: Option<&Span>,
    diagnostics: &mut Diagnostics,
) -> Option<Manifest> {
    let errors = diagnostics.errors();
    let manifest = toml::document(source, diagnostics, |table| manifest(table, root, extender));
    manifest.filter(|_| diagnostics.errors() == errors)
}

fn manifest(table: &mut Table<'_>, root: &Path, extender: Option<&Span>) -> Option<Manifest> {
    let is_readable =
        table.required("version", version).is_some() || table.get("version").is_none();
    let found = match table.optional("extends", |value| folder(value, root)) {
        _ if !is_readable => None,
        Some(path) => base(&path, extender, table.diagnostics),
        None => Some(sources(table, root)),
    };
    let Some(mut manifest) = found else {
        table.abandon();
        return None;
    };
    manifest.span = table.span.clone();
    manifest.command = (table.optional("command", Value::name))
        .map_or("gridsprite gen".to_owned(), |command| command.value);
    if let Some(themes) = table.list("themes", Value::name) {
        manifest.themes = themes.value;
    }
    let display = table.optional("display", |value| {
        value.choice("display", &Display::ALL.iter().map(|d| (d.name, *d)).collect::<Vec<_>>())
    });
    manifest.display = display.unwrap_or(manifest.display);
    manifest.outputs = table.tables("outputs", |table| output(table, root));
    Some(manifest)
}

/// The keys that a manifest with `extends` takes from its base, and cannot set itself.
fn sources(table: &mut Table<'_>, root: &Path) -> Manifest {
    let span = table.span.clone();
    let manifest = Manifest {
        root: root.to_owned(),
        base: None,
        command: String::new(),
        palettes: (table.optional("palettes", |value| folder(value, root)))
            .unwrap_or_else(|| span.holding(root.join("palettes"))),
        default_palette: table.optional("default_palette", Value::name),
        themes: vec![span.holding("*".to_owned())],
        display: Display::default(),
        roles: table.table("roles", |table| Some(roles(table))).unwrap_or_default(),
        groups: table.tables("sprites", group::read),
        board: table.table("board", board),
        rules: table.tables("contrast", rule),
        outputs: Vec::new(),
        span,
    };
    refuse_duplicates("group", manifest.groups.iter().map(|group| &group.name), table.diagnostics);
    manifest
}

fn base(
    path: &Spanned<PathBuf>,
    extender: Option<&Span>,
    diagnostics: &mut Diagnostics,
) -> Option<Manifest> {
    if let Some(extender) = extender {
        let message = "a manifest that is extended cannot extend another";
        diagnostics.push(
            Diagnostic::error(Code::Value, &path.span, message).also(extender, "extended here"),
        );
        return None;
    }
    let source = diagnostics.ok(text::read(path).map_err(|error| error.at(&path.span)))?;
    let manifest = parse_as(&source, path.parent()?, Some(&path.span), diagnostics)?;
    Some(Manifest { base: Some(path.value.clone()), ..manifest })
}

fn version(value: &Value<'_>) -> Read<()> {
    match *value.integer(1..=u32::MAX).map_err(|_| value.expected(format_args!("`{VERSION}`")))? {
        VERSION => Ok(()),
        newer => Err(value
            .error(format!("the manifest is version {newer}; this gridsprite reads {VERSION}"))
            .help("upgrade gridsprite")),
    }
}

fn folder(value: &Value<'_>, root: &Path) -> Read<Spanned<PathBuf>> {
    Ok(value.span.holding(root.join(path(value)?.value)))
}

/// Backslashes separate folders on every system, so a manifest from Windows works anywhere.
fn path(value: &Value<'_>) -> Read<Name> {
    Ok(value.span.holding(value.name()?.replace('\\', "/")))
}

fn roles(table: &mut Table<'_>) -> Vec<Role> {
    let mut roles = Vec::new();
    for (key, layer) in [("background", Layer::Background), ("sprite", Layer::Sprite)] {
        let entries = color_name::roles(table, key).into_iter();
        roles.extend(entries.map(|(name, color)| Role { name, layer, color }));
    }
    refuse_duplicates("role", roles.iter().map(|role| &role.name), table.diagnostics);
    roles
}

fn board(table: &mut Table<'_>) -> Option<BoardSpec> {
    let cell = table.required("cell", |cell| cell.integer(1..=limits::SIDE as u32 / 8));
    let light = table.required("light", ColorName::read);
    let dark = table.required("dark", ColorName::read);
    let pieces = table.required("pieces", Value::name);
    Some(BoardSpec { cell: cell?, light: light?, dark: dark?, pieces: pieces? })
}

fn rule(table: &mut Table<'_>) -> Option<RuleSpec> {
    let colors = |table: &mut Table<'_>, key: &'static str| {
        table.list(key, ColorName::read).map_or(Vec::new(), |colors| colors.value)
    };
    let rule = RuleSpec {
        sprites: table.optional("sprites", Value::name),
        roles: colors(table, "roles"),
        on: colors(table, "on"),
        inks: table.list("inks", |ink| match ink.integer(0..=u8::MAX) {
            Ok(slot) => Ok(ink.span.holding(slot.to_string())),
            Err(_) => ink.string(),
        }),
        skins: table.list("skins", Value::name),
        between_inks: table.optional("between_inks", Value::boolean).is_none_or(|flag| *flag),
        least: Thresholds {
            distance: table.optional("min_distance", Value::amount).unwrap_or(DEFAULT_MIN_DISTANCE),
            delta_e: table.optional("min_delta_e", Value::amount),
        },
    };
    let (has_sprites, has_roles) = (table.get("sprites").is_some(), table.get("roles").is_some());
    if !has_sprites && !has_roles {
        let message = "this rule has nothing to check: it needs `sprites` or `roles`";
        table.diagnostics.push(Diagnostic::error(Code::Missing, &table.span, message));
    } else if has_roles || !rule.between_inks {
        table.require("on");
    }
    for key in ["inks", "skins", "between_inks"] {
        if let Some(value) = table.get(key).filter(|_| !has_sprites) {
            table.diagnostics.push(value.error(format!("`{key}` needs `sprites` in its rule")));
        }
    }
    Some(rule)
}

fn output(table: &mut Table<'_>, root: &Path) -> Option<OutputSpec> {
    let read_format = table.required("format", |value| value.choice("format", emit::FORMATS));
    let folder = table.required("path", |value| folder(value, root));
    let prefix = table.optional("prefix", Value::name);
    let [groups, skins, themes] =
        ["groups", "skins", "themes"].map(|key| table.list(key, Value::name));
    let Some(read_format) = read_format else {
        table.abandon();
        return None;
    };
    Some(OutputSpec { format: read_format(table), folder: folder?, prefix, groups, skins, themes })
}
