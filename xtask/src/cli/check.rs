//! Runs `check`, which checks a project and prints each theme's weakest pair and each group's size.

use gridsprite_compile::measure::Measured;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::{Measure, Pair, PairFigures};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::Level;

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
        let sizes = pipeline::check(&project, &context.progress, &mut context.diagnostics)?;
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
