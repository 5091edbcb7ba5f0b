//! Runs `check`, which checks a project and prints each theme's weakest pair and each group's size.

use std::sync::Arc;

use gridsprite_compile::measure::Measured;
use gridsprite_compile::pipeline::Encoded;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::{Measure, Pair, PairFigures};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::{Code, Diagnostic, Level};

use super::context::Context;
use super::fix;
use super::tables::{columns, theme_in_full, without_controls};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print each theme in full: its slots, its roles and every pair that was measured
    #[arg(long)]
    table: bool,
    /// First edit palettes, roles and skins until the project passes, or else change nothing
    #[arg(long)]
    fix: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        if self.fix {
            fix::run(self.deny_warnings, context)?;
        }
        let project = context.open()?;
        let is_complete = context.diagnostics.errors() == 0;
        let mut encoded =
            Encoded::new(&project, project.outputs_to_measure(), &mut context.diagnostics);
        encoded.check(&project, &mut context.diagnostics);
        if !is_complete {
            return None;
        }
        let sizes = std::mem::take(&mut encoded.sizes);
        if !project.outputs.is_empty() {
            // Emitting has errors of its own to report, such as names that clash.
            encoded.emit(&mut context.diagnostics);
        }
        context.diagnostics.extend(unused_palettes(&project));
        let sections: Vec<String> = if self.table {
            project.themes.iter().map(|theme| theme_in_full(&project, theme)).collect()
        } else {
            std::iter::once(weakest_pairs(&project)).chain(sizes.iter().map(group_sizes)).collect()
        };
        context.shell.summary(&sections.join("\n"));
        if !self.fix
            && context.diagnostics.errors() > 0
            && !project.themes.iter().all(Theme::passes)
        {
            context
                .shell
                .status("Hint", "`check --fix` looks for a small change that passes, and makes it");
        }
        if self.deny_warnings {
            context.diagnostics =
                context.diagnostics.with_level_changed(Level::Warning, Level::Error);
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
            return [name, none, String::new(), String::new(), String::new(), String::new()];
        };
        let PairFigures { distance, min_distance, ratio, min_ratio, delta_e, verdict, .. } =
            pair.measures();
        let verdict = match pair.shortfalls().first().map(|shortfall| shortfall.measure) {
            Some(Measure::Ratio) => format!("{verdict}: the least ratio is {min_ratio}"),
            Some(Measure::DeltaE(_)) => format!("{verdict}: CIEDE2000 {delta_e}"),
            Some(Measure::Distance) | None => verdict.to_owned(),
        };
        [
            name,
            pair.both().map(ResolvedColor::name).join(" / "),
            distance,
            min_distance,
            ratio,
            verdict,
        ]
    });
    columns(["theme", "weakest pair", ">distance", ">minimum", ">ratio", ""], rows)
}

fn group_sizes(measured: &Measured<'_>) -> String {
    let rows = measured.rows().into_iter();
    let rows =
        rows.map(|row| [row.name, row.sprites, row.frames, row.bpp, row.bytes.total().to_string()]);
    let table = columns(["group", ">sprites", ">frames", ">bpp", ">bytes"], rows);
    format!("output {}\n{table}", without_controls(&measured.label()))
}
