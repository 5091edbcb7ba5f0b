//! Locks a role or a slot against fixes, by listing it in its palette's `locked`.

use std::path::Path;

use gridsprite_compile::config::syntax::toml_string;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::palette;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::same_name;
use gridsprite_model::palette::{ColorName, ColorRef, Palette};
use gridsprite_model::source::path_name;
use gridsprite_model::text;
use gridsprite_review::autofix::rewrite;

use super::edit::foreign;
use super::subject::{Subject, find_theme};
use crate::workspace::{Answer, Workspace};

const KEY: &str = "locked";

/// Returns the theme's palette in which a subject is looked up. `color` is the subject, resolved.
fn palette_of(color: &ResolvedColor) -> &Palette {
    let own_step = color.lookup_steps().find(|step| step.role.is_some());
    own_step.map_or(&color.palette, |step| &step.palette)
}

/// Lists the entries of `locked` that name a subject, inherited ones included.
pub(super) fn entries<'a>(subject: &Subject, color: &'a ResolvedColor) -> Vec<&'a ColorRef> {
    let palette = palette_of(color);
    let names_it = |entry: &&ColorRef| match (subject, &entry.value) {
        (Subject::Role(role), ColorName::Word(word)) => same_name(word, role),
        (Subject::Role(_), ColorName::Slot(_)) => false,
        (_, ColorName::Word(word)) => palette.slot_named(word) == Some(color.slot),
        (_, ColorName::Slot(slot)) => *slot == color.slot,
    };
    palette.locked.iter().filter(names_it).collect()
}

pub(super) fn set(
    workspace: &Workspace<'_>,
    theme: &str,
    subject: &Subject,
    locked: bool,
) -> Answer {
    let project = workspace.open()?;
    let color = subject.resolve(&project, find_theme(&project, theme)?)?;
    let palette = palette_of(&color);
    let entries = entries(subject, &color);
    let mut overlay = workspace.overlay();

    if locked && entries.is_empty() {
        if palette.is_foreign() {
            return Err(foreign(&color).into());
        }
        if !has_a_file(palette, workspace) {
            let message = "a lock is kept in a palette's file, and this project has none";
            let error = Diagnostic::error(Code::Missing, &palette.name.span, message);
            return Err(error.help("make a new theme from this one first").into());
        }
        let item = match subject {
            Subject::Role(role) => toml_string(role),
            Subject::Slot(slot) | Subject::SpriteSlot(slot) => slot.to_string(),
        };
        rewrite::add_to_list(&mut overlay, &palette.name.span.source, KEY, &item)?;
    } else if !locked {
        if let Some(inherited) = entries.iter().find(|it| it.span.source.name != palette.file()) {
            let message = format!("`{}` inherits this lock", palette.name);
            let error = Diagnostic::error(Code::Value, &inherited.span, message);
            return Err(error.help("unlock it in the theme that it comes from").into());
        }
        // Removing the last entry first leaves the others where they are.
        for entry in entries.iter().rev() {
            let path = Path::new(palette.file());
            let source = text::decode_own_format(path, &Files::read(&overlay, path)?)?;
            rewrite::remove_from_list(&mut overlay, KEY, &source.span(entry.span.range.clone()))?;
        }
    }
    workspace.answer_edit(&overlay)
}

/// Returns false for the palette that a manifest's own colours make.
fn has_a_file(palette: &Palette, workspace: &Workspace<'_>) -> bool {
    let ignored = &mut Diagnostics::default();
    let manifest = pipeline::read_manifest(&*workspace.files, workspace.manifest, ignored);
    let folder = manifest.and_then(|manifest| manifest.value.palettes);
    let paths = folder.and_then(|folder| palette::find(&*workspace.files, &folder).ok());
    paths.unwrap_or_default().iter().any(|path| path_name(path) == palette.file())
}
