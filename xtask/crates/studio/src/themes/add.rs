//! Adds a theme: as a copy of another, or by adopting a palette that was dropped on the page.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::syntax::toml_string;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::source::path_name;
use gridsprite_review::adopt::{AdoptRequest, Choices, add_heir};
use gridsprite_review::autofix::rewrite;
use serde_json::{Value, json};

use super::fix::records;
use super::subject::find_theme;
use crate::convert::palette::read_dropped;
use crate::finding::{Failure, attempt};
use crate::picture::Picture;
use crate::workspace::{Answer, Workspace};

/// How many placings are offered. Each takes a search of its own.
const PLACINGS: usize = 6;

pub(super) fn heir(workspace: &Workspace<'_>, theme: &str, name: &str) -> Answer {
    let project = workspace.open()?;
    let palettes = &find_theme(&project, theme)?.palettes;
    let name = Name::argument("NAME", name.trim());
    let pending = attempt(|diagnostics| {
        add_heir(&workspace.files, workspace.manifest, &palettes.background, &name, diagnostics)
    })?;
    // A mixed theme's copy has the same sprites, on a background of its own.
    let theme = match palettes.is_mixed() {
        true => format!("{name}+{}", palettes.sprite.name),
        false => name.value,
    };
    let overlay = with_theme_listed(pending.overlay, workspace.manifest, &theme)?;
    Ok(json!({ "changes": workspace.changes(&overlay)?, "theme": theme }))
}

pub(super) fn placings(
    workspace: &Workspace<'_>,
    file: &Path,
    like: &str,
    name: Option<&str>,
    may_nudge: bool,
) -> Answer {
    let project = workspace.open()?;
    let like = find_theme(&project, like)?.palettes.background.name.clone();
    let source = attempt(|diagnostics| read_dropped(workspace, file, diagnostics))?;
    let name = match name {
        Some(name) => Name::argument("NAME", name.trim()),
        None => unused_name(&source.name, &project),
    };
    let request = AdoptRequest {
        files: Arc::clone(&workspace.files),
        manifest: workspace.manifest,
        file: Path::new(""),
        source: &source,
        like: Some(like).filter(|_| project.has_palettes),
        name: name.clone(),
        held: Vec::new(),
        may_nudge,
    };
    let mut choices = attempt(|found| Choices::new(&request, workspace.progress, found))?;
    if workspace.files.exists(choices.path()) {
        let message = format!("`{}` exists already", path_name(choices.path()));
        let error = Diagnostic::error(Code::Duplicate, &name.span, message);
        return Err(error.help("choose another name").into());
    }

    let mut diagnostics = Diagnostics::default();
    let mut placings: Vec<Value> = Vec::new();
    while placings.len() < PLACINGS
        && let Some(choice) = choices.find_next(PLACINGS, workspace.progress, &mut diagnostics)
    {
        let picture = choice.picture().map_err(|error| workspace.too_large(&error))?;
        let pending = &choice.edited.pending;
        let overlay = with_theme_listed(pending.overlay.clone(), workspace.manifest, &name)?;
        placings.push(json!({
            "picture": Picture::from(&picture),
            "isNudged": choice.is_nudged,
            "records": records(&pending.changes),
            "changes": workspace.changes(&overlay)?,
        }));
    }
    if placings.is_empty() {
        return Err(diagnostics.into());
    }
    let colors = Vec::from_iter(source.colors().map(|color| color.to_string()));
    Ok(json!({ "theme": *name, "colors": colors, "placings": placings }))
}

/// Returns a palette's own name, with a number after it if the project has that name already.
fn unused_name(wanted: &Name, project: &Project) -> Name {
    let is_taken = |name: &str| project.palettes.names().iter().any(|known| known.is(name));
    let mut name = wanted.value.clone();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    Name::argument("NAME", &name)
}

/// Adds a new theme to the manifest's `themes`, unless that list takes it in already.
fn with_theme_listed(
    mut overlay: Overlay,
    manifest: &Path,
    theme: &str,
) -> Result<Overlay, Failure> {
    let manifest = attempt(|diagnostics| pipeline::read_manifest(&overlay, manifest, diagnostics))?;
    let listed: &[Name] = manifest.themes.as_deref().unwrap_or_default();
    let takes_all = listed.iter().any(|name| name.value == "*")
        || listed.iter().all(|name| name.starts_with('!'));
    if takes_all && !theme.contains('+') {
        return Ok(overlay);
    }
    // A mixed theme can only have come from a list, so there is one.
    if let Some(first) = listed.first() {
        rewrite::add_to_list(&mut overlay, &first.span.source, "themes", &toml_string(theme))?;
    }
    Ok(overlay)
}
