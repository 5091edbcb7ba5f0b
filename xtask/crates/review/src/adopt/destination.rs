//! Decides where an adopted palette's file goes, and what else must change to make room for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::palette::{PALETTE_OF_ROLES, PaletteFile, slots_of_roles};
use gridsprite_compile::config::syntax::toml_string;
use gridsprite_compile::emit::palette_file;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::palette;
use gridsprite_compile::output_file::OutputFile;
use gridsprite_compile::pipeline;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::palette::Palette;
use gridsprite_model::source::{Span, path_name};

use crate::autofix::pending::{ChangeRecord, PendingEdits};
use crate::autofix::rewrite;

pub(super) struct Destination {
    pub path: PathBuf,
    /// The adopted file's name, if it is in the palette folder and is not TOML. The new file
    /// replaces it as a palette.
    replaces: Option<String>,
    /// The project's only palette, if the manifest names no default. With a second palette, it must
    /// be named. The span is in the manifest that lists the sources, in case one extends another.
    unnamed_default: Option<Name>,
    /// The path and the text of a file for the theme that the manifest's own colours make. That
    /// theme exists only while there is no palette file, so it needs one to stay.
    kept_theme: Option<(PathBuf, String)>,
}

impl Destination {
    /// Chooses the path for a palette called `name`, or reports why it can have none.
    pub fn find(
        files: &dyn Files,
        manifest: &Path,
        file: &Path,
        name: &Name,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let manifest = pipeline::read_manifest(files, manifest, diagnostics)?;
        let folder = manifest.palettes.as_ref()?;
        if files.is_file(folder) {
            let message = "`palettes` names one file, so there is no folder for another";
            let help = "put that file in a folder, and name the folder";
            diagnostics.push(Diagnostic::error(Code::Value, &folder.span, message).help(help));
            return None;
        }
        let mut path = diagnostics.ok(path_for(files, name, folder))?;

        let file_name = file.file_name().unwrap_or_default();
        let inside = folder.join(file_name);
        let is_inside = match (files.real_path(file), files.real_path(&inside)) {
            (Ok(file), Ok(inside)) => file == inside,
            _ => false,
        };
        let is_replaced = extension(file) != "toml" && is_inside;
        // Errors in palettes are reported later, when the project is opened.
        let mut others: Vec<PaletteFile> =
            palette::read_project(files, &manifest, &mut Diagnostics::default())
                .unwrap_or_default();
        let is_at =
            |other: &PaletteFile, path: &Path| other.name.span.source.name == path_name(path);
        if is_replaced {
            others.retain(|other| !is_at(other, &inside));
        }
        let kept = palette_of_roles(&manifest, &folder.span).filter(|_| others.is_empty());
        let kept_theme = (kept.as_ref())
            .map(|kept| (folder.join(format!("{}.toml", kept.name)), palette_file::toml(kept)))
            .filter(|(path, _)| !files.exists(path));
        // Names ignore letter case, so `Night` replaces `night.toml`.
        let mut files_of_others = others.iter().map(|other| &other.name.span.source.name);
        if let Some(existing) = files_of_others.find(|it| same_name(it, &path_name(&path))) {
            path = PathBuf::from(existing);
        }
        others.retain(|other| !is_at(other, &path));
        let names: Vec<&Name> =
            others.iter().map(|other| &other.name).chain(kept.iter().map(|it| &it.name)).collect();
        if let Some(taken) = names.iter().find(|other| other.is(name)) {
            let message = format!("the project has a palette `{taken}` already");
            let error = Diagnostic::error(Code::Duplicate, &taken.span, message);
            diagnostics
                .push(error.help(format!("give the new one another name{}", how_to_name(name))));
            return None;
        }
        let unnamed_default = match (&manifest.default_palette, &names[..]) {
            (None, [only]) => Some(folder.span.with(only.value.clone())),
            _ => None,
        };
        Some(Self {
            path,
            replaces: is_replaced.then(|| file_name.to_string_lossy().into_owned()),
            unnamed_default,
            kept_theme,
        })
    }

    /// Starts a set of edits under which the project keeps its default palette.
    pub fn pending(&self, saved: Arc<dyn Files>) -> PendingEdits {
        let mut pending = PendingEdits::new(saved);
        pending.default_palette.clone_from(&self.unnamed_default);
        if let Some((path, text)) = &self.kept_theme {
            pending.overlay.edits.insert(path, text.as_bytes());
        }
        pending
    }

    /// Names the default palette in the manifest, if a second palette makes that necessary.
    pub fn complete(&self, pending: &mut PendingEdits) -> Result<(), Diagnostic> {
        let Some(name) = &self.unnamed_default else { return Ok(()) };
        let (file, what) = (name.span.source.name.clone(), "default_palette".to_owned());
        pending.changes.push(ChangeRecord {
            file,
            what,
            was: String::new(),
            now: name.value.clone(),
        });
        let entry = format!("default_palette = {}", toml_string(name));
        rewrite::add_to_manifest(&mut pending.overlay, &name.span.source, &entry)
    }

    /// Returns the text of the new palette's file.
    pub fn text(&self, palette: &Palette) -> String {
        let text = palette_file::toml(palette);
        match &self.replaces {
            Some(file) => {
                let why = "# That file is then no palette of its own, and may be removed.";
                text.replacen('\n', &format!("\nreplaces = {} {why}\n", toml_string(file)), 1)
            }
            None => text,
        }
    }
}

/// Makes the palette that the manifest's roles give a project with no palette file, if any of them
/// is a colour.
fn palette_of_roles(manifest: &Manifest, place: &Span) -> Option<Palette> {
    let slots = slots_of_roles(manifest.roles.iter());
    (!slots.is_empty()).then(|| Palette::new(place.with(PALETTE_OF_ROLES.to_owned()), slots))
}

fn path_for(files: &dyn Files, name: &Name, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let file_name = format!("{name}.toml");
    let path = folder.join(&file_name);
    let is_valid = OutputFile::is_plain(&file_name)
        && palette::is_palette_file(files, &path)
        && name.trim() == name.value
        && !name.starts_with('!')
        && !name.contains(|it: char| it.is_control() || "+*?\"<>|".contains(it));
    if is_valid {
        return Ok(path);
    }
    let message = format!("`{name}` cannot name both a palette and its file");
    Err(Diagnostic::error(Code::Value, &name.span, message)
        .help(format!("choose a plain name{}", how_to_name(name))))
}

/// Ends a help text with the flag that gives a name, unless the user has typed this one already.
fn how_to_name(name: &Name) -> &'static str {
    if name.span.is_argument() { "" } else { ", with `--name`" }
}
