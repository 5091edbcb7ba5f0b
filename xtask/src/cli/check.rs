//! `check`.

use std::sync::Arc;

use super::columns::{columns, inert};
use super::context::Context;
use super::palette::slot_table;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::measure::Measured;
use crate::model::palette::Slot;
use crate::pipeline::Encoded;
use crate::resolve::paint::Paint;
use crate::resolve::pair::{Measures, Pair};
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print each theme in full: its slots, its roles and every pair that was measured
    #[arg(long)]
    table: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project = context.open()?;
        let is_whole = context.diagnostics.errors() == 0;
        let mut encoded =
            Encoded::new(&project, project.outputs_to_measure(), &mut context.diagnostics);
        encoded.check(&project, &mut context.diagnostics);
        if !is_whole {
            return None;
        }
        let sizes = std::mem::take(&mut encoded.sizes);
        if !project.outputs.is_empty() {
            // Emitting has faults of its own to report, such as names that clash.
            encoded.emit(&mut context.diagnostics);
        }
        context.diagnostics.extend(unused_palettes(&project));
        let sections: Vec<String> = if self.table {
            project.themes.iter().map(|theme| theme_in_full(&project, theme)).collect()
        } else {
            std::iter::once(weakest_pairs(&project)).chain(sizes.iter().map(group_sizes)).collect()
        };
        context.shell.summary(&sections.join("\n"));
        if self.deny_warnings {
            context.diagnostics = context.diagnostics.recast(Level::Warning, Level::Error);
        }
        Some(())
    }
}

fn unused_palettes(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let used = project.palettes_of(&project.themes);
    let unused = project
        .palettes
        .iter()
        .filter(move |palette| !used.iter().any(|used| Arc::ptr_eq(used, palette)));
    unused.map(|palette| {
        let message = format!("no theme uses palette `{}`, so it was not checked", palette.name);
        Diagnostic::error(Code::UnusedPalette, &palette.name.span, message)
            .at_level(Level::Note)
            .help("add it to `themes` in the manifest to check it")
    })
}

fn weakest_pairs(project: &Project) -> String {
    let rows = project.themes.iter().map(|theme| {
        let name = theme.name.value.clone();
        let Some(pair) = Pair::weakest(theme.pairs()) else {
            let none = "none: no [[contrast]] rule applies".to_owned();
            return [name, none, String::new(), String::new(), String::new()];
        };
        let Measures { distance, min_distance, delta_e, verdict, .. } = pair.measures();
        let mut verdict = verdict.to_owned();
        if !pair.is_too_close() && pair.looks_alike() {
            verdict += &format!(": CIEDE2000 {delta_e}");
        }
        [name, pair.both().map(Paint::name).join(" / "), distance, min_distance, verdict]
    });
    columns(["theme", "weakest pair", ">distance", ">minimum", ""], rows)
}

fn group_sizes(measured: &Measured<'_>) -> String {
    let rows = measured.rows().into_iter();
    let rows =
        rows.map(|row| [row.name, row.sprites, row.frames, row.bpp, row.bytes.total().to_string()]);
    let table = columns(["group", ">sprites", ">frames", ">bpp", ">bytes"], rows);
    format!("output {}\n{table}", inert(&measured.label()))
}

fn theme_in_full(project: &Project, theme: &Theme) -> String {
    let mut sections = vec![format!("theme {}\n", theme.name)];
    for palette in project.palettes_of(std::slice::from_ref(theme)) {
        let is_taken = |slot: Slot| theme.depends_on(palette, slot);
        sections.push(format!(
            "palette {}\n{}",
            palette.name,
            slot_table(palette, project.display, is_taken)
        ));
    }
    let roles = theme.roles.iter().map(|paint| {
        [
            paint.name(),
            paint.palette.name.value.clone(),
            paint.slot.to_string(),
            paint.shown.to_string(),
        ]
    });
    sections.push(columns(["role", "palette", ">slot", "shown"], roles));
    let pairs = theme.pairs().into_iter().map(|pair| {
        let Measures { distance, min_distance, delta_e, min_delta_e, verdict } = pair.measures();
        [
            pair.subject.name(),
            pair.other.name(),
            distance,
            min_distance,
            delta_e,
            min_delta_e,
            verdict.to_owned(),
        ]
    });
    sections.push(columns(
        ["colour", "against", ">distance", ">minimum", "least CIEDE2000", ">minimum", ""],
        pairs,
    ));
    sections.join("\n")
}
