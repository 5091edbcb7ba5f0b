//! The packed project as files, in memory. Putting them on disk is [`crate::write`].

mod bin;
mod c;
mod encoding;
mod identifier;
mod job;
mod listing;
mod lvgl;
pub(crate) mod palette_file;
mod pixelroot32;
mod rust;
mod scope;

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

pub(crate) use self::job::Job;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::toml::Table;
use crate::pack::PackedGroup;
use crate::resolve::Project;
use crate::source::Spanned;

/// Each format's name in the manifest, and the function that reads its own options.
pub(crate) const FORMATS: &[(&str, ReadFormat)] = &[
    ("rust", rust::Rust::read),
    ("c", c::C::read),
    ("lvgl", lvgl::Lvgl::read),
    ("pixelroot32", pixelroot32::PixelRoot32::read),
    ("bin", bin::Bin::read),
];

type ReadFormat = fn(&mut Table<'_>) -> Box<dyn Format>;

pub(crate) trait Format {
    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File>;

    /// Whether its consumer draws into an RGB332 buffer in which the byte 0 is transparent.
    fn draws_through_rgb332(&self) -> bool {
        false
    }
}

pub(crate) fn default_format() -> Box<dyn Format> {
    Box::new(rust::Rust::default())
}

pub(crate) struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether it means the same with other line ends.
    pub is_text: bool,
}

impl File {
    fn text(name: impl Into<String>, template: &impl Display) -> Self {
        Self { name: name.into(), bytes: format!("{template}\n").into_bytes(), is_text: true }
    }

    fn binary(name: String) -> Self {
        Self { name, bytes: Vec::new(), is_text: false }
    }

    /// Whether a name stays inside its folder on every system, and is not hidden there.
    pub fn is_plain(name: &str) -> bool {
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0'])
    }
}

/// An output folder and everything that belongs in it.
pub(crate) struct Folder {
    pub path: Spanned<PathBuf>,
    pub files: Vec<File>,
}

/// Emits every output of a project that resolved without errors.
pub(crate) fn project(
    project: &Project,
    packed: &[PackedGroup<'_>],
    diagnostics: &mut Diagnostics,
) -> Vec<Folder> {
    let mut folders: Vec<Folder> = Vec::new();
    for output in &project.outputs {
        let groups = output.groups.iter().map(|(group, skins)| (&packed[*group], &skins[..]));
        let files =
            output.format.emit(&Job { project, output, groups: groups.collect() }, diagnostics);
        let place = normal(&output.folder);
        let Some(shared) = folders.iter_mut().find(|folder| normal(&folder.path) == place) else {
            folders.push(Folder { path: output.folder.clone(), files });
            continue;
        };
        for file in files {
            if shared.files.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&file.name)) {
                let message = format!("two outputs write `{}` in one folder", file.name);
                diagnostics.push(
                    Diagnostic::error(Code::Duplicate, &output.folder.span, message)
                        .also(&shared.path.span, "the other output")
                        .help("give one of them another `path`"),
                );
            }
            shared.files.push(file);
        }
    }
    folders
}

/// A path without `.` and `..` detours, so that two spellings of a folder compare equal.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
