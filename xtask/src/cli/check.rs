//! `check`.

use std::rc::Rc;

use super::Context;
use super::columns::columns;
use super::palette::slot_table;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::load::color_name::Slot;
use crate::resolve::{Paint, Pair, Project, Theme};
use crate::{pack, pipeline};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print each theme in full: its slots, its roles and every pair that was measured
    #[arg(long)]
    table: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project =
            pipeline::open(&context.manifest()?, &context.meter, &mut context.diagnostics)?;
        let is_whole = context.clean(()).is_some();
        pipeline::compile(&project, &context.meter, &mut context.diagnostics);
        if !is_whole {
            return None;
        }
        unused_palettes(&project).for_each(|note| context.diagnostics.push(note));
        let sections: Vec<String> = if self.table {
            project.themes.iter().map(|theme| theme_in_full(&project, theme)).collect()
        } else {
            std::iter::once(weakest_pairs(&project)).chain(group_sizes(&project)).collect()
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
        .filter(move |palette| !used.iter().any(|used| Rc::ptr_eq(used, palette)));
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
        let [distance, minimum, delta_e, _, mut verdict] = pair.measures();
        if !pair.is_too_close() && pair.looks_alike() {
            verdict += &format!(": CIEDE2000 {delta_e}");
        }
        [name, pair.both().map(Paint::name).join(" / "), distance, minimum, verdict]
    });
    columns(["theme", "weakest pair", ">distance", ">minimum", ""], rows)
}

fn group_sizes(project: &Project) -> Option<String> {
    let packed = pack::project(project);
    let rows = packed.iter().map(|packed| {
        let figures = [
            packed.sprites.len(),
            packed.frames().count(),
            packed.group.bpp.into(),
            packed.bytes(),
        ];
        let [sprites, frames, bpp, bytes] = figures.map(|figure| figure.to_string());
        [packed.group.name.value.clone(), sprites, frames, bpp, bytes]
    });
    (!packed.is_empty()).then(|| columns(["group", ">sprites", ">frames", ">bpp", ">bytes"], rows))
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
        let [distance, minimum, delta_e, least_delta_e, verdict] = pair.measures();
        [pair.subject.name(), pair.other.name(), distance, minimum, delta_e, least_delta_e, verdict]
    });
    sections.push(columns(
        ["colour", "against", ">distance", ">minimum", "least CIEDE2000", ">minimum", ""],
        pairs,
    ));
    sections.join("\n")
}
