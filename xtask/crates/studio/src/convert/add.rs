//! Adds a converted input to the project: its files, and a table in the manifest.
//!
//! The project is then opened with those edits and drawn, and the pictures are compared with the
//! conversion's. So what the user is told about the result is seen, and not deduced.

mod place;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::path_name;
use gridsprite_model::text;
use gridsprite_review::convert::table::{AssetTable, Placement};
use serde_json::json;

use super::command::{Command, Outcome};
use super::preview::Preview;
use super::{palette, result};
use crate::finding::{Failure, Finding, attempt};
use crate::workspace::{Answer, Workspace};

/// The project as it would be with one version of the table.
struct Trial {
    table: AssetTable,
    overlay: Overlay,
    project: Project,
    diagnostics: Diagnostics,
    preview: Preview,
}

pub(super) fn run(workspace: &Workspace<'_>, command: &Command) -> Answer {
    let manifest =
        attempt(|found| pipeline::read_manifest(&*workspace.files, workspace.manifest, found))?;
    let known = known_findings(workspace)?;
    let recorder = Recorder::new(&workspace.dropped);
    let mut outcome = attempt(|found| command.run(workspace, &recorder, found))?;
    refuse_dropped_palette(workspace, &outcome)?;

    let name = unused_name(&command.name, &manifest);
    let files: Vec<PathBuf> =
        recorder.paths(&[Dependency::Source]).iter().map(|it| normalize(it)).collect();
    let (folder, overlay) = place::files(workspace, &manifest, &files, &name, command.is_font)?;
    let placement =
        Placement { name: &name, folder: &folder, file_name: &path_name(&command.input) };
    let table =
        AssetTable::new(&outcome.options, &outcome.conversion, &outcome.converted, placement);

    let converted = &mut outcome.converted.project;
    let expected =
        result::on_the_panel(converted).map_err(|error| error.in_file(&command.input))?;
    let tables = match converted.groups.first() {
        // On another display the pixels differ anyway, and its own default suits it best.
        Some(group) if converted.display == manifest.display() => {
            table.alpha_trials(group.softness)
        }
        _ => vec![table],
    };
    let listing = manifest.extends.as_deref().map_or(workspace.manifest, PathBuf::as_path);
    let trials =
        tables.into_iter().map(|table| Trial::new(workspace, &overlay, listing, table, &name));
    let Trial { table, overlay, project, mut diagnostics, preview } = best(trials, &expected)?;

    pipeline::check(&project, workspace.progress, &mut diagnostics);
    let abridged = diagnostics.abridged();
    let is_new = |it: &&Diagnostic| it.level() != Level::Note && !known.contains(it.message());
    let is_same = preview.includes(&expected);
    Ok(json!({
        "changes": workspace.changes(&overlay)?,
        "name": name,
        "manifest": path_name(&normalize(listing)),
        "table": table.text(),
        "preview": preview,
        "isSame": is_same,
        "notes": notes(command, &manifest, &name, is_same),
        "findings": Vec::from_iter(abridged.iter().filter(is_new).map(Finding::new)),
    }))
}

impl Trial {
    /// Appends a table to the manifest at `listing`, and draws the asset that it calls `name`.
    fn new(
        workspace: &Workspace<'_>,
        with_files: &Overlay,
        listing: &Path,
        table: AssetTable,
        name: &str,
    ) -> Result<Self, Failure> {
        let mut overlay = with_files.clone();
        let source = text::decode_own_format(listing, &overlay.read(listing)?)?;
        table.append(&mut overlay, &source)?;
        let mut diagnostics = Diagnostics::default();
        let project =
            pipeline::open(&overlay, workspace.manifest, workspace.progress, &mut diagnostics);
        let project = project.filter(|project| project.can_be_shown(&diagnostics));
        let preview = project.as_ref().and_then(|project| {
            if let Some(font) = project
                .fonts
                .iter()
                .find(|font| font.family.as_ref().unwrap_or(&font.name).is(name))
            {
                return Some(Preview::of_font(font, project.display));
            }
            let group = project.groups.iter().find(|group| group.name.is(name))?;
            let usual = project.find_theme(None, &mut Diagnostics::default());
            Some(Preview::of_group(
                group,
                usual.as_ref().or(project.themes.first())?,
                project.display,
            ))
        });
        let Some((project, preview)) = project.zip(preview) else { return Err(diagnostics.into()) };
        let preview = preview.map_err(|error| workspace.too_large(&error))?;
        Ok(Self { table, overlay, project, diagnostics, preview })
    }
}

/// Returns the first trial that looks as expected, or else the very first.
fn best(
    trials: impl Iterator<Item = Result<Trial, Failure>>,
    expected: &Preview,
) -> Result<Trial, Failure> {
    let mut first = None;
    for trial in trials {
        if trial.as_ref().is_ok_and(|trial| trial.preview.includes(expected)) {
            return trial;
        }
        first.get_or_insert(trial);
    }
    first.expect("there is always a table to try")
}

/// Lists what `check` says of the project as it is. Fails if the project cannot be drawn.
fn known_findings(workspace: &Workspace<'_>) -> Result<HashSet<String>, Failure> {
    attempt(|diagnostics| {
        let Workspace { files, manifest, progress, .. } = workspace;
        let Some(project) = pipeline::open(&**files, manifest, *progress, diagnostics) else {
            // A manifest that lists nothing yet cannot be opened, and a first asset mends that.
            let read = pipeline::read_manifest(&**files, manifest, &mut Diagnostics::default())?;
            let is_empty = read.sprites.is_empty() && read.maps.is_empty() && read.fonts.is_empty();
            return is_empty.then(HashSet::new);
        };
        if !project.can_be_shown(diagnostics) {
            return None;
        }
        pipeline::check(&project, *progress, diagnostics);
        Some(diagnostics.iter().map(|it| it.message().to_owned()).collect())
    })
}

/// Refuses a palette that is not the project's. In its folder, it would become a theme as well.
fn refuse_dropped_palette(workspace: &Workspace<'_>, outcome: &Outcome) -> Result<(), Diagnostic> {
    let is_dropped = |name: &&_| palette::as_dropped(workspace, name).is_some();
    let Some(name) = outcome.options.palette().filter(is_dropped) else { return Ok(()) };
    let message = format!("`{name}` is not one of the project's palettes");
    Err(Diagnostic::error(Code::Missing, &name.span, message)
        .help("put it in the project's folder of palettes, and then choose it by its name"))
}

/// Returns a name, with a number after it if another asset has it already.
fn unused_name(wanted: &str, manifest: &Manifest) -> String {
    let sprites = manifest.sprites.iter().map(|group| &group.name);
    let maps = manifest.maps.iter().map(|group| &group.name);
    let fonts = manifest.fonts.iter().map(|font| &font.name);
    let strings = manifest.strings.iter().map(|table| &table.name);
    let taken = Vec::from_iter(sprites.chain(maps).chain(fonts).chain(strings));
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.iter().any(|known| known.is(&name)) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

/// Tells the user which of their choices the project makes for itself.
fn notes(command: &Command, manifest: &Manifest, name: &str, is_same: bool) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    let (chosen, own) = (command.display.name, manifest.display().name);
    if chosen != own {
        notes.push(format!(
            "`--display {chosen}` is not carried over. The project has one `display`, which is \
             `{own}`."
        ));
    }
    let of_outputs = command.given.iter().map(|given| given.flag);
    let of_outputs = of_outputs.filter(|flag| !flag.belongs_to_asset() && flag.name() != "display");
    let flags = Vec::from_iter(of_outputs.map(|flag| format!("`{}`", flag.spelling())));
    let formats = Vec::from_iter(manifest.outputs.iter().map(|it| format!("`{}`", it.format)));
    let choices = match flags.is_empty() {
        true => "The library is".to_owned(),
        false => format!("The library and {} are", flags.join(", ")),
    };
    let outputs = match formats.is_empty() {
        true => "has none yet".to_owned(),
        false => format!("writes {}", formats.join(", ")),
    };
    notes.push(format!("{choices} left to the project's `[[outputs]]`. It {outputs}."));

    let new = manifest.outputs.first().map(|output| output.format.span.with(name.to_owned()));
    if new.is_some_and(|new| !manifest.outputs.iter().any(|output| output.takes(&new))) {
        notes
            .push(format!("No output writes it until you add `{name}` to that output's `groups`."));
    }
    if !is_same && chosen == own {
        notes.push("The project draws it otherwise than Convert does, as you see here.".to_owned());
    }
    notes
}
