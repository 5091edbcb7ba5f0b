//! `adopt`.

use std::path::PathBuf;

use super::columns::columns;
use super::context::Context;
use super::shell::terminal;
use super::tables::with_swatches;
use super::{fix, palette};
use crate::adopt::{Adoption, Request};
use crate::check;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::color::Rgb;
use crate::model::palette::{Palette, Slot};
use crate::name::Name;
use crate::resolve::paint::Paint;
use crate::resolve::theme::Theme;
use crate::review::subject::Subject;
use crate::source::path_name;
use crate::write::batch::Batch;
use crate::write::guard::{Claim, Guard};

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
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let source = palette::from_file(&self.file, context)?;
        let request = Request {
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
        let adoption = request.adopt(&context.meter, &mut context.diagnostics)?;
        let Adoption { path, trial, like } = &adoption;
        let (project, theme) = (&trial.project, &trial.themes()[0]);

        context.diagnostics.extend(findings(&adoption));
        let guard = context.clean(context.guard(path))?;
        let written =
            write(&adoption, &guard).map_err(|error| error.help("or take another `--name`"));
        context.diagnostics.ok(written)?;

        let mut terminal = terminal();
        terminal.columns = Some(terminal.columns.unwrap_or(PREVIEW_COLUMNS).min(PREVIEW_COLUMNS));
        let picture = Subject { project, sizes: Vec::new() }.showcase(theme);
        // A project that is too large to draw has its palette all the same.
        if let Ok((picture, _)) = picture.and_then(|picture| terminal.draw(&picture, 1)) {
            context.shell.illustrate(&picture);
        }
        context.shell.summary(&placing(theme, like, &source, |color| project.display.show(color)));
        if !trial.revision.changes.is_empty() {
            context.shell.summary(&format!("\n{}", fix::changes(&trial.revision.changes)));
        }
        for (path, _) in trial.revision.drafts.iter() {
            context.shell.status("Wrote", &path_name(path));
        }
        if !project.themes.iter().any(|listed| listed.name.is(&theme.name)) {
            context.shell.status("Next", "add it to `themes` in the manifest");
        }
        Some(())
    }
}

/// What the checks have to say of the new palette. The rest of the project is not its doing.
fn findings(Adoption { path, trial, .. }: &Adoption) -> Vec<Diagnostic> {
    let mut findings = Diagnostics::default();
    let subject = check::subject::Subject {
        project: &trial.project,
        themes: trial.themes(),
        encoded: &[],
        sizes: &[],
    };
    check::run(&subject, &mut findings);
    findings.iter().filter(|finding| finding.involves(&path_name(path))).cloned().collect()
}

fn write(Adoption { path, trial, .. }: &Adoption, guard: &Guard) -> Result<(), Diagnostic> {
    let mut batch = Batch::new(guard);
    for (file, bytes) in trial.revision.drafts.iter() {
        let claim = if path_name(file) == path_name(path) { Claim::Unnamed } else { Claim::Ours };
        batch.replace(file, bytes, claim)?;
    }
    batch.commit()
}

/// Each slot with the colour that it had, the one that it has, where that came from, and its roles.
fn placing(theme: &Theme, like: &Theme, source: &Palette, show: impl Fn(Rgb) -> Rgb) -> String {
    let palette = &theme.palettes.background;
    let roles_in = |slot: Slot| {
        let roles = theme.roles.iter().zip(&like.roles).filter(|(role, _)| role.slot == slot);
        let name = |(role, was): (&Paint, &Paint)| match was.slot == slot {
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
