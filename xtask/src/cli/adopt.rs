//! Runs `adopt`, which makes a theme of any palette and writes it into the project.

use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_compile::check;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::adopt::{AdoptRequest, Adoption};
use gridsprite_review::autofix::pending::Originals;
use gridsprite_review::measured::MeasuredProject;

use super::context::Context;
use super::shell::terminal;
use super::tables::{columns, with_swatches};
use super::{fix, palette};
use crate::write::batch::Batch;
use crate::write::guard::Guard;

/// The widest that the preview is, in a wide terminal or in a pipe.
const PREVIEW_COLUMNS: u32 = 120;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A palette in any format that gridsprite reads, inside the project or not
    file: PathBuf,
    /// The palette whose slots and look it takes [default: the default palette]
    #[arg(long, value_name = "PALETTE")]
    like: Option<String>,
    /// What to call it, and its file in the palette folder [default: FILE's own name]
    #[arg(long)]
    name: Option<String>,
    /// Change its colours as little as it takes, if they cannot pass as they are
    #[arg(long)]
    nudge: bool,
    /// Overwrite the palette file of that name, unless it is FILE or the palette that it is like
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let originals = Originals::read(&context.disk, &manifest);
        let source = palette::from_file(&self.file, context)?;
        let request = AdoptRequest {
            files: Arc::new(context.disk.clone()),
            manifest: &manifest,
            file: &self.file,
            source: &source,
            like: self.like.as_deref().map(|name| Name::argument("--like", name)),
            name: self
                .name
                .as_deref()
                .map_or(source.name.clone(), |name| Name::argument("--name", name)),
            may_nudge: self.nudge,
        };
        let adoption = request.adopt(&context.progress, &mut context.diagnostics)?;
        let Adoption { path, edited, like } = &adoption;
        let (project, theme) = (&edited.project, &edited.themes()[0]);

        context.diagnostics.extend(findings(&adoption));
        let reads = [source.files(), like.palettes.background.files()].concat();
        let guard = context.if_no_errors(context.guard(path).reading(move || reads.clone()))?;
        context.diagnostics.ok(self.write(&adoption, &originals, &guard))?;

        let mut terminal = terminal();
        terminal.columns = Some(terminal.columns.unwrap_or(PREVIEW_COLUMNS).min(PREVIEW_COLUMNS));
        let picture = MeasuredProject { project, sizes: Vec::new() }.showcase(theme);
        // A project that is too large to draw has its palette all the same.
        if let Ok((picture, _)) = picture.and_then(|picture| terminal.draw(&picture, 1)) {
            context.shell.illustrate(&picture);
        }
        context
            .shell
            .summary(&placement_table(theme, like, &source, |color| project.display.show(color)));
        if !edited.pending.changes.is_empty() {
            context.shell.summary(&format!("\n{}", fix::changes(&edited.pending.changes)));
        }
        for (path, _) in edited.pending.overlay.edits.iter() {
            context.shell.status("Wrote", &path_name(path));
        }
        if !project.themes.iter().any(|listed| listed.name.is(&theme.name)) {
            context.shell.status("Next", "add it to `themes` in the manifest");
        }
        Some(())
    }

    fn write(
        &self,
        Adoption { path, edited, .. }: &Adoption,
        originals: &Originals,
        guard: &Guard<'_>,
    ) -> Result<(), Diagnostic> {
        let mut batch = Batch::new(guard);
        for (file, bytes) in edited.pending.overlay.edits.iter() {
            let original = originals.of(file);
            let is_new_palette = path_name(file) == path_name(path);
            let is_in_the_way = is_new_palette && !original.is_empty() && original != bytes;
            if is_in_the_way && !self.force {
                let message = format!("`{}` exists already, and would be lost", path_name(file));
                return Err(Diagnostic::error(Code::Overwrite, &Span::file(file), message)
                    .help("take another `--name`, or overwrite it with `--force`"));
            }
            batch.edit(file, original, bytes)?;
        }
        batch.commit()
    }
}

/// Runs the checks, and keeps only the findings that involve the new palette.
fn findings(Adoption { path, edited, .. }: &Adoption) -> Vec<Diagnostic> {
    let mut findings = Diagnostics::default();
    let subject = check::input::CheckInput {
        project: &edited.project,
        themes: edited.themes(),
        encoded: &[],
        sizes: &[],
    };
    check::run(&subject, &mut findings);
    findings.iter().filter(|finding| finding.involves(&path_name(path))).cloned().collect()
}

/// Makes a table of the slots. Each row has the old colour, the new one, the new one's index in the
/// adopted file, and the roles that use the slot.
fn placement_table(
    theme: &Theme,
    like: &Theme,
    source: &Palette,
    show: impl Fn(Rgb) -> Rgb,
) -> String {
    let palette = &theme.palettes.background;
    let roles_in = |slot: Slot| {
        let roles = theme.roles.iter().zip(&like.roles).filter(|(role, _)| role.slot == slot);
        let name = |(role, was): (&ResolvedColor, &ResolvedColor)| match was.slot == slot {
            true => role.name(),
            false => format!("{} (from {})", role.name(), was.slot),
        };
        roles.map(name).collect::<Vec<String>>().join(", ")
    };
    let rows = palette.numbered().map(|(slot, entry)| {
        let origin = source.colors().position(|color| color == *entry.color);
        [
            slot.to_string(),
            entry.name.as_ref().map_or(String::new(), Name::to_string),
            like.palettes.background.slot(slot).color.to_string(),
            entry.color.to_string(),
            origin.map_or("nudged".to_owned(), |index| index.to_string()),
            roles_in(slot),
        ]
    });
    let table = columns([">slot", "name", "was", "now", ">in the file", "roles"], rows);
    with_swatches(&table, palette.colors().map(show))
}
