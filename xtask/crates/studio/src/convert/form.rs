//! Describes the controls of a command, from the keys that its flags set. The page knows only the
//! kinds of control, so a key that is declared later appears with no change there or here.

use gridsprite_compile::load::palette::is_palette_file;
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::source::path_name;
use gridsprite_model::value::choices::Choice;
use gridsprite_model::value::flag::Section;
use gridsprite_model::value::key::ValueKind;
use gridsprite_review::convert::flags::{self, Flag};
use serde::Serialize;
use serde_json::{Value, json};

use super::command::Command;
use super::dropped::{self, Role};
use super::library::LIBRARIES;
use super::palette;
use crate::workspace::Workspace;

/// The flags that most conversions need, in the order in which they stand in front of the rest.
const COMMON_FOR_IMAGES: &[&str] =
    &["resize", "fit", "bpp", "colors", "dither", "palette", "match"];
const COMMON_FOR_ONE_BIT: &[&str] =
    &["resize", "fit", "dither", "threshold", "invert", "matte", "bpp"];
const COMMON_FOR_FONTS: &[&str] =
    &["glyphs", "cell", "size", "bpp", "chars", "hinting", "compress"];
/// A whole number gets a slider if it has no more values than this.
const MOST_STEPS: i64 = 256;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Control {
    name: &'static str,
    label: String,
    section: &'static str,
    help: &'static str,
    /// What other converters call it, for the search.
    synonyms: &'static str,
    default: Option<&'static str>,
    #[serde(flatten)]
    widget: Widget,
    /// True if a value may name a file, which the page can then ask for.
    takes_files: bool,
    /// What is typed after the flag, or `None` if it is not given.
    values: Option<Vec<String>>,
    is_preset: bool,
    /// Says why the flag cannot be given at present.
    barred: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Widget {
    Switch,
    Choice {
        choices: Vec<Word>,
    },
    Slider {
        min: i64,
        max: i64,
    },
    Color {
        words: Vec<String>,
    },
    /// A field. `shape` shows what it takes, and `words` are some things that it does.
    Text {
        shape: String,
        words: Vec<String>,
    },
    /// A field for each use of a flag that may be repeated.
    List {
        shape: String,
        words: Vec<String>,
    },
}

#[derive(Serialize)]
struct Word {
    word: String,
    help: &'static str,
}

pub(super) fn of(workspace: &Workspace<'_>, command: &Command) -> Value {
    let is_shown = |flag: &&&Flag| flag.name() != "display";
    let controls = command.offered.iter().filter(is_shown);
    let controls = controls.map(|flag| Control::new(workspace, command, flag));
    let displays = Display::ALL.iter().map(|it| json!({ "name": it.name, "title": title(it) }));
    let libraries = LIBRARIES.iter().filter(|it| it.takes(command.is_font)).map(|it| {
        let display = it.display.map(|display| display.name);
        json!({ "id": it.id, "title": it.title, "family": it.family, "help": it.help, "display": display })
    });
    let common = match (command.is_font, command.display.bits()) {
        (true, _) => COMMON_FOR_FONTS,
        (false, 1) => COMMON_FOR_ONE_BIT,
        (false, _) => COMMON_FOR_IMAGES,
    };
    json!({
        "isFont": command.is_font,
        "name": command.name,
        "display": command.display.name,
        "displays": Vec::from_iter(displays),
        "takesDisplay": command.offered.iter().any(|flag| flag.name() == "display"),
        "projectDisplay": command.manifest.as_ref().map(|manifest| manifest.display().name),
        "hasProject": workspace.files.exists(workspace.manifest),
        "readsProject": command.find("palette").is_some(),
        "needsProject": command.names_a_project_palette(workspace),
        "library": command.library.id,
        "libraries": Vec::from_iter(libraries),
        "controls": Vec::from_iter(controls),
        "common": common,
    })
}

impl Control {
    fn new(workspace: &Workspace<'_>, command: &Command, flag: &'static Flag) -> Self {
        // A key that fonts share with images has words of its own for them.
        let font_key = flag.font_key().filter(|_| command.is_font);
        let given = command.find(flag.name());
        Self {
            name: flag.name(),
            label: label(flag),
            section: heading(font_key.map_or(flag.info.section, |_| Section::Font)),
            help: font_key.map_or(flag.help(), |key| key.doc),
            synonyms: synonyms(flag),
            default: font_key.map_or(flag.default(), |key| key.default.as_deref()),
            widget: Widget::new(workspace, command, flag),
            takes_files: flag.takes_files(),
            values: given.map(|given| given.values.clone()),
            is_preset: given.is_some_and(|given| given.is_preset),
            barred: why_barred(command, flag),
        }
    }
}

impl Widget {
    fn new(workspace: &Workspace<'_>, command: &Command, flag: &Flag) -> Self {
        let syntax = &flag.info.syntax;
        let Some(value_name) = syntax.value_name else { return Self::Switch };
        let kind = &flag.font_key().filter(|_| command.is_font).unwrap_or(flag.key).kind;
        let choice = |choices: &[Choice]| {
            let word = |choice: &Choice| Word { word: choice.word.clone(), help: choice.doc };
            Self::Choice { choices: choices.iter().map(word).collect() }
        };
        let shape = value_name.to_owned();
        match kind {
            _ if flag.name() == "palette" => choice(&Choice::plain(palettes(workspace, command))),
            ValueKind::Integers(numbers) => choice(&Choice::plain(*numbers)),
            _ if flag.info.splits_at_commas => {
                Self::Text { shape: format!("{shape},…"), words: Vec::new() }
            }
            _ if syntax.repeats && flag.takes_files() => {
                Self::List { shape, words: other_files(workspace, command) }
            }
            _ if syntax.repeats => Self::List { shape, words: Vec::new() },
            _ if !syntax.choices.is_empty() => choice(&syntax.choices),
            _ if flag.takes_a_color() => Self::Color { words: words(kind) },
            &ValueKind::Integer { min: min @ 0.., max: Some(max) } if max - min < MOST_STEPS => {
                Self::Slider { min, max }
            }
            _ => Self::Text { shape, words: words(kind) },
        }
    }
}

/// Lists the words that a key takes beside its other values, such as `corner`.
fn words(kind: &ValueKind) -> Vec<String> {
    match kind {
        ValueKind::Words(choices) => choices.iter().map(|choice| choice.word.clone()).collect(),
        ValueKind::AnyOf(kinds) => kinds.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// Lists the project's palettes, and then the dropped files that could be palettes.
fn palettes(workspace: &Workspace<'_>, command: &Command) -> Vec<String> {
    let mut files = dropped::roles(&workspace.dropped);
    files.retain(|&(path, role)| {
        role != Role::Part && path != command.input && is_palette_file(&workspace.dropped, path)
    });
    let mut names = palette::names_in_project(workspace);
    names.extend(files.iter().map(|(path, _)| path_name(path)));
    names
}

fn other_files(workspace: &Workspace<'_>, command: &Command) -> Vec<String> {
    let paths = workspace.dropped.iter().map(|(path, _)| path);
    paths.filter(|path| *path != command.input).map(path_name).collect()
}

/// Says which flag this one needs, or which it cannot be given with. A library's flag bars nothing,
/// since it gives way.
fn why_barred(command: &Command, flag: &Flag) -> Option<String> {
    if let Some(needed) = flag.info.requires.filter(|needed| command.find(needed).is_none()) {
        return Some(format!("Needs {}", label(flags::named(needed)?)));
    }
    let rival = command.rivals(flag).find(|rival| !rival.is_preset)?;
    Some(format!("Not with {}", label(rival.flag)))
}

/// Makes a label of a flag's name, as "Bit order" of `bit-order`.
pub(super) fn label(flag: &Flag) -> String {
    let words = flag.name().split('-').map(|word| match word {
        "bpp" => "bits per pixel",
        "colors" => "colours",
        "chars" => "characters",
        "lvgl" => "LVGL",
        "progmem" => "PROGMEM",
        other => other,
    });
    let mut label = Vec::from_iter(words).join(" ");
    label[..1].make_ascii_uppercase();
    label
}

fn synonyms(flag: &Flag) -> &'static str {
    match flag.name() {
        "bit-order" => "msb lsb reverse",
        "bpp" => "depth format",
        "chars" => "range symbols unicode",
        "key" => "chroma transparent",
        "layout" => "horizontal vertical draw mode",
        "matte" => "background",
        "resize" => "scale width height canvas",
        "swap-bytes" => "endian byte order",
        "threshold" => "brightness",
        _ => "",
    }
}

fn heading(section: Section) -> &'static str {
    match section {
        Section::General => "General",
        Section::Output => "Bytes",
        Section::Select => "Select",
        Section::Cut => "Cut a sheet",
        Section::Timing => "Timing",
        Section::Shape => "Shape",
        Section::Color => "Alpha and colour",
        Section::Tiles => "Background",
        Section::Font => "Font",
    }
}

/// Describes a display in a buyer's words.
fn title(display: &Display) -> String {
    match (display.name, &display.channels) {
        ("bwr", _) => "E-paper, with red".to_owned(),
        ("bwy", _) => "E-paper, with yellow".to_owned(),
        ("dmg", _) => "Game Boy, 4 shades".to_owned(),
        (_, Channels::Fifteen) => "Colour, 15-bit".to_owned(),
        (_, Channels::Pigments(_)) => {
            format!("E-paper, {} colours", display.listed_colors().map_or(0, |inks| inks.len()))
        }
        (_, Channels::Gray(_)) if display.bits() == 1 => "Monochrome".to_owned(),
        (_, Channels::Gray(depth)) => format!("{} greys", depth.values()),
        (_, Channels::Rgb { .. } | Channels::True) => format!("Colour, {}-bit", display.bits()),
    }
}
