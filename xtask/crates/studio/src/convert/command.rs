//! Turns the page's settings into a `convert` command, which it runs, or spells for a shell.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::files::Files;
use gridsprite_compile::pipeline;
use gridsprite_import::font::{FontKind, without_gz};
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::text;
use gridsprite_model::value::key::KeyTag;
use gridsprite_review::convert::flags::{self, Flag};
use gridsprite_review::convert::options::ConvertOptions;
use gridsprite_review::convert::target::ConvertTarget;
use gridsprite_review::convert::{Conversion, Converted};
use serde::Deserialize;

use super::library::{LIBRARIES, Library};
use super::palette;
use crate::workspace::Workspace;

/// What the user has chosen. Whatever is `None` takes its default.
#[derive(Deserialize)]
pub(crate) struct Settings {
    input: PathBuf,
    /// Names the result's file, and so what it defines.
    name: Option<String>,
    display: Option<String>,
    library: Option<String>,
    /// What is typed after each flag. `None` takes away a flag that the library sets.
    flags: BTreeMap<String, Option<Vec<String>>>,
}

/// A flag of a command, with what is typed after each use of it.
pub(super) struct Given {
    pub flag: &'static Flag,
    pub values: Vec<String>,
    /// True if the library has set it, and not the user.
    pub is_preset: bool,
}

/// All that would be typed after `gridsprite convert`.
pub(super) struct Command {
    pub input: PathBuf,
    pub name: String,
    pub out: PathBuf,
    pub library: &'static Library,
    pub target: ConvertTarget,
    pub display: Display,
    pub is_font: bool,
    /// The flags that apply to this input and library. The page may remember others, which wait
    /// until they apply again.
    pub offered: Vec<&'static Flag>,
    pub given: Vec<Given>,
    /// The project's manifest, if there is one that can be read.
    pub manifest: Option<Manifest>,
}

/// A command that has been run.
pub(super) struct Outcome {
    pub options: ConvertOptions,
    pub conversion: Conversion,
    pub converted: Converted,
}

impl Command {
    pub fn new(workspace: &Workspace<'_>, settings: &Settings) -> Result<Self, Diagnostic> {
        let ignored = &mut Diagnostics::default();
        let manifest = pipeline::read_manifest(&*workspace.files, workspace.manifest, ignored);
        let manifest = manifest.map(|manifest| manifest.value);
        let input = settings.input.clone();
        let is_font = FontKind::from_extension(&input).is_some() || settings.sets("glyphs");
        let library = settings.library(manifest.as_ref(), is_font)?;
        let display = settings.display(manifest.as_ref())?;

        let mut target = library.target();
        let applies = |flag: &&Flag| flag.suits(target) && settings.has_use_for(flag, is_font);
        let offered: Vec<&Flag> = flags::all().iter().filter(applies).collect();
        let given = settings.given(&offered, library, display, is_font)?;
        if given.iter().any(|given| given.flag.name() == "binary") {
            target = target.binary_variant().unwrap_or(target);
        }

        let name = settings.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| text::stem(without_gz(&input)), str::to_owned);
        let name = name.replace(['/', '\\'], "_");
        let mut stem = name.clone();
        let path = |stem: &str| PathBuf::from(format!("{stem}.{}", target.extension()));
        // The command line never writes over what it reads.
        while workspace.dropped.iter().any(|(it, _)| is_same_file(it, &path(&stem))) {
            stem += "-converted";
        }
        let out = path(&stem);
        Ok(Self { input, name, out, library, target, display, is_font, offered, given, manifest })
    }

    pub fn find(&self, name: &str) -> Option<&Given> {
        self.given.iter().find(|given| given.flag.name() == name)
    }

    /// Lists the flags that are given, and that may not be given with this one.
    pub fn rivals(&self, flag: &Flag) -> impl Iterator<Item = &Given> {
        self.given.iter().filter(|given| are_rivals(flag, given.flag))
    }

    /// Converts the input, reading it from `files`. Returns `None` after any error.
    pub fn run(
        &self,
        workspace: &Workspace<'_>,
        files: &dyn Files,
        diagnostics: &mut Diagnostics,
    ) -> Option<Outcome> {
        let mut options = ConvertOptions::default();
        diagnostics.all(self.given.iter().map(|given| self.set(&mut options, given)))?;
        let mut conversion = Conversion::new(&options, self.target, self.is_font, diagnostics)?;
        if let Some(name) = options.palette() {
            conversion.palette = Some(palette::find(workspace, name, diagnostics)?);
        }
        workspace.progress.at("Converting", 0, 0);
        let converted = conversion.run(files, &self.input, &self.out, diagnostics)?;
        (diagnostics.errors() == 0).then_some(Outcome { options, conversion, converted })
    }

    /// Sets a flag, or refuses it as the command line's parser would.
    fn set(&self, options: &mut ConvertOptions, given: &Given) -> Result<(), Diagnostic> {
        let Given { flag, values, .. } = given;
        let (spelling, syntax) = (flag.spelling(), &flag.info.syntax);
        let refuse = |message: String| {
            Diagnostic::error(Code::Value, &Span::argument(spelling, ""), message)
        };
        if let Some(needed) = flag.info.requires.filter(|needed| self.find(needed).is_none()) {
            return Err(refuse(format!("`{spelling}` cannot be used without `--{needed}`")));
        }
        if let Some(rival) = flag.conflicts_with().filter(|rival| self.find(rival).is_some()) {
            return Err(refuse(format!("`{spelling}` cannot be used with `--{rival}`")));
        }
        let Some(value_name) = syntax.value_name else {
            return match values.is_empty() {
                true => options.set(flag, Vec::new()).map_err(refuse),
                false => Err(refuse(format!("`{spelling}` takes no value"))),
            };
        };
        if values.is_empty() || (values.len() > 1 && !syntax.repeats) {
            return Err(refuse(format!("`{spelling}` takes one value")));
        }
        let items: Vec<String> = match flag.info.splits_at_commas {
            true => values.iter().flat_map(|value| value.split(',')).map(str::to_owned).collect(),
            false => values.clone(),
        };
        for item in &items {
            flag.check(item).map_err(|expected| {
                refuse(format!(
                    "invalid value '{item}' for '{spelling} <{value_name}>': {expected}"
                ))
            })?;
        }
        options.set(flag, items).map_err(refuse)
    }

    /// Spells the command for a POSIX shell, in which every name and value stays one word of text.
    pub fn line(&self) -> String {
        let mut words: Vec<String> = vec!["gridsprite".into(), "convert".into()];
        words.extend([as_operand(&self.input), "-o".into(), as_operand(&self.out)]);
        let implied = ConvertTarget::for_extension(self.target.extension());
        if implied.is_none_or(|implied| implied.name() != self.target.name()) {
            words.extend(["--format".into(), self.target.name().into()]);
        }
        for Given { flag, values, .. } in &self.given {
            if values.is_empty() {
                words.push(flag.spelling().into());
            }
            for value in values {
                let gap = if value.starts_with('-') { '=' } else { ' ' };
                words.push(format!("{}{gap}{}", flag.spelling(), quoted(value)));
            }
        }
        words.join(" ")
    }
}

impl Settings {
    fn sets(&self, flag: &str) -> bool {
        self.flags.get(flag).is_some_and(Option::is_some)
    }

    /// Returns the chosen library, or else the project's. One that cannot take the input gives way.
    fn library(
        &self,
        manifest: Option<&Manifest>,
        is_font: bool,
    ) -> Result<&'static Library, Diagnostic> {
        let library = match &self.library {
            Some(id) => LIBRARIES.iter().find(|library| library.id == id).ok_or_else(|| {
                Name::argument("LIBRARY", id).unknown("library", LIBRARIES.iter().map(|it| it.id))
            })?,
            None => Library::like(manifest.and_then(|manifest| manifest.outputs.first())),
        };
        Ok(if library.takes(is_font) { library } else { Library::like(None) })
    }

    /// Returns the chosen display, or else the project's if `--display` has a name for it.
    fn display(&self, manifest: Option<&Manifest>) -> Result<Display, Diagnostic> {
        let Some(name) = &self.display else {
            return Ok(manifest.and_then(|it| Display::named(it.display.name)).unwrap_or_default());
        };
        let known = Display::ALL.iter().map(|display| display.name);
        Display::named(name)
            .ok_or_else(|| Name::argument("--display", name).unknown("display", known))
    }

    /// Returns true if the flag means something for this kind of input.
    fn has_use_for(&self, flag: &Flag, is_font: bool) -> bool {
        if !is_font {
            // `--glyphs` is what makes a font of a picture.
            return flag.is_for_images() || flag.name() == "glyphs";
        }
        let kind = FontKind::from_extension(&self.input);
        let is_grid = kind.is_none() && extension(&self.input) == "txt";
        let fits = |tag: &KeyTag| match tag {
            KeyTag::OutlineFonts => kind == Some(FontKind::OpenType) || self.sets("fallback"),
            KeyTag::BitmapFonts => kind.is_some_and(|kind| kind != FontKind::OpenType),
            KeyTag::DrawnFonts => kind.is_none(),
            KeyTag::GridFonts => is_grid,
            KeyTag::PictureFonts => kind.is_none() && !is_grid,
            _ => true,
        };
        flag.is_for_fonts() && flag.font_key().unwrap_or(flag.key).tags.iter().all(fits)
    }

    /// Lists the offered flags that are set. The user's come before the library's.
    fn given(
        &self,
        offered: &[&'static Flag],
        library: &Library,
        display: Display,
        is_font: bool,
    ) -> Result<Vec<Given>, Diagnostic> {
        if let Some(name) = self.flags.keys().find(|name| flags::named(name).is_none()) {
            let known = flags::all().iter().map(Flag::name);
            return Err(Name::argument("FLAG", name).unknown("flag", known));
        }
        let presets = library.presets(display, is_font);
        let give = |&flag: &&'static Flag| {
            if flag.name() == "display" {
                let values = vec![display.name.to_owned()];
                return (display != Display::default()).then_some(Given {
                    flag,
                    values,
                    is_preset: false,
                });
            }
            if let Some(values) = self.flags.get(flag.name()) {
                return Some(Given { flag, values: values.clone()?, is_preset: false });
            }
            let (_, values) = presets.iter().find(|(name, _)| *name == flag.name())?;
            let values = values.iter().map(|&value| value.to_owned()).collect();
            let is_overruled =
                offered.iter().any(|it| are_rivals(flag, it) && self.sets(it.name()));
            (!is_overruled).then_some(Given { flag, values, is_preset: true })
        };
        Ok(offered.iter().filter_map(give).collect())
    }
}

fn are_rivals(one: &Flag, other: &Flag) -> bool {
    one.conflicts_with() == Some(other.name()) || other.conflicts_with() == Some(one.name())
}

/// Returns true if two paths name one file on a system that ignores letter case.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    path_name(one).to_lowercase() == path_name(other).to_lowercase()
}

/// Quotes a path, and keeps one that starts with `-` from being read as a flag.
fn as_operand(path: &Path) -> String {
    let name = path_name(path);
    quoted(&if name.starts_with('-') { format!("./{name}") } else { name })
}

/// Puts a word in single quotes, unless no shell would give any of its characters a meaning.
fn quoted(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "-_./,".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
