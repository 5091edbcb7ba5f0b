//! Runs `adopt`, which makes a theme of any palette and writes it into the project, or draws the
//! themes that it could make.

mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::check;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::adopt::{AdoptRequest, Choice, ChoiceSheet, Choices, HeldRole};
use gridsprite_review::autofix::pending::Originals;

use super::context::Context;
use super::out_file::named_with;
use super::shell::terminal;
use super::tables::without_controls;
use super::{fix, palette};
use crate::write::batch::Batch;
use crate::write::guard::Guard;
use crate::write::named;

/// The widest that the preview is, in a wide terminal or in a pipe.
const PREVIEW_COLUMNS: u32 = 120;
/// The most choices that may be asked for. Each takes a search of its own.
const MOST_CHOICES: i64 = 16;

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
    /// Hold a role to a colour, which need not be in FILE, and lock it. It can be repeated
    #[arg(long, value_name = "ROLE=COLOR")]
    set: Vec<String>,
    /// Change its colours a little, if they cannot pass as they are or would look much worse
    #[arg(long)]
    nudge: bool,
    /// Draw N clearly different placings that pass, numbered, and write no palette
    #[arg(long, value_name = "N", requires = "out", value_parser = choice_number())]
    choices: Option<u8>,
    /// The picture that `--choices` writes, or `-` to draw it in the terminal
    #[arg(short, long, value_name = "SHEET.png", requires = "choices", value_parser = named_with(&["png", "-"], "the sheet's name ends in .png, or is -"))]
    out: Option<PathBuf>,
    /// Take the Kth of the placings that `--choices` draws
    #[arg(long, value_name = "K", default_value_t = 1, conflicts_with_all = ["choices", "out"], value_parser = choice_number())]
    pick: u8,
    /// Overwrite the palette file of that name, or a sheet that gridsprite did not write. FILE and
    /// the palette that it is like are never overwritten
    #[arg(long)]
    force: bool,
}

fn choice_number() -> impl clap::builder::TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(1..=MOST_CHOICES)
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let originals = Originals::read(&context.disk, &manifest);
        let held = HeldRole::parse_all(&self.set, &mut context.diagnostics);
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
            held: held?,
            may_nudge: self.nudge,
        };
        let choices = Choices::new(&request, &context.progress, &mut context.diagnostics)?;
        match self.choices.zip(self.out.as_deref()) {
            Some((wanted, out)) => self.draw_choices(choices, wanted.into(), out, context),
            None => self.adopt(choices, &request, &originals, context),
        }
    }

    /// Draws the sheet of up to `wanted` choices.
    fn draw_choices(
        &self,
        mut choices: Choices<'_>,
        wanted: usize,
        out: &Path,
        context: &mut Context,
    ) -> Option<()> {
        let mut sheet = ChoiceSheet::default();
        while choices.found() < wanted
            && let Some(choice) =
                choices.find_next(wanted, &context.progress, &mut context.diagnostics)
        {
            context.diagnostics.ok(sheet.add(&choice).map_err(|error| error.in_file(out)))?;
        }
        context.if_no_errors(())?;
        let found = count(choices.found(), "choice");
        if out == Path::new("-") {
            let drawn = terminal().draw_grid(sheet.tiles(), None);
            let (picture, _) = context.diagnostics.ok(drawn.map_err(|error| error.in_file(out)))?;
            context.shell.draw(&picture);
            context.shell.status("Drew", &found);
        } else {
            let guard = guard(out, &choices, context).forced(self.force);
            let png = sheet.to_png().map_err(|error| error.in_file(out));
            context.diagnostics.ok(png.and_then(|png| named::write(&guard, out, &png)))?;
            context.shell.status("Wrote", &format!("{} ({found})", path_name(out)));
        }

        if choices.found() < wanted {
            let error = self.too_few("--choices", wanted, choices.found());
            context.diagnostics.push(error.at_level(Level::Warning));
        }
        context
            .shell
            .status("Next", "run it again with `--pick K` in place of `--choices` and `-o`");
        Some(())
    }

    /// Writes the palette that `--pick` asks for, and shows it.
    fn adopt(
        &self,
        mut choices: Choices<'_>,
        request: &AdoptRequest<'_>,
        originals: &Originals,
        context: &mut Context,
    ) -> Option<()> {
        let choice = self.find_pick(&mut choices, context)?;
        let (path, like) = (choices.path(), choices.like());
        context.diagnostics.extend(findings(&choice, path));
        let guard = context.if_no_errors(guard(path, &choices, context))?;
        context.diagnostics.ok(self.write(&choice, path, originals, &guard))?;

        let mut terminal = terminal();
        terminal.columns = Some(terminal.columns.unwrap_or(PREVIEW_COLUMNS).min(PREVIEW_COLUMNS));
        // A project that is too large to draw has its palette all the same.
        if let Ok((picture, _)) = choice.picture().and_then(|picture| terminal.draw(&picture, None))
        {
            context.shell.illustrate(&picture);
        }
        let (project, pending) = (&choice.edited.project, &choice.edited.pending);
        context.shell.summary(&table::placement(choice.theme(), like, request, project.display));
        if !pending.changes.is_empty() {
            context.shell.summary(&format!("\n{}", fix::changes(&pending.changes)));
        }
        for (path, _) in pending.overlay.edits.iter() {
            context.shell.status("Wrote", &path_name(path));
        }
        if let Some(nudges) = &choice.missed_nudges {
            let hint = format!("`--nudge --force` keeps more of the look, by changing {nudges}");
            context.shell.status("Hint", &without_controls(&hint));
        }
        if !project.themes.iter().any(|listed| listed.name.is(&choice.theme().name)) {
            context.shell.status("Next", "add it to `themes` in the manifest");
        }
        Some(())
    }

    fn find_pick(&self, choices: &mut Choices<'_>, context: &mut Context) -> Option<Choice> {
        let pick = usize::from(self.pick);
        while let Some(choice) =
            choices.find_next(pick, &context.progress, &mut context.diagnostics)
        {
            if choices.found() == pick {
                return Some(choice);
            }
        }
        if choices.found() > 0 {
            context.diagnostics.push(self.too_few("--pick", pick, choices.found()));
        }
        None
    }

    /// Makes the error for a `flag` that asks for more choices than were found.
    fn too_few(&self, flag: &str, wanted: usize, found: usize) -> Diagnostic {
        let message = format!(
            "found only {}: no other placing passes and looks clearly different",
            count(found, "choice")
        );
        let error =
            Diagnostic::error(Code::Limit, &Span::argument(flag, &wanted.to_string()), message);
        if self.nudge { error } else { error.help("`--nudge` may find more") }
    }

    fn write(
        &self,
        choice: &Choice,
        path: &Path,
        originals: &Originals,
        guard: &Guard<'_>,
    ) -> Result<(), Diagnostic> {
        let mut batch = Batch::new(guard);
        batch.create_folder(path.parent().unwrap_or(Path::new(".")))?;
        for (file, bytes) in choice.edited.pending.overlay.edits.iter() {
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

/// Returns the guard for writing at `out`, which also protects the adopted file and the model.
fn guard<'a>(out: &Path, choices: &Choices<'_>, context: &Context) -> Guard<'a> {
    let reads = choices.inputs();
    context.guard(out).reading(move || reads.clone())
}

/// Runs the checks, and keeps only the findings that involve the new palette's file.
fn findings(choice: &Choice, path: &Path) -> Vec<Diagnostic> {
    let mut findings = Diagnostics::default();
    let subject = check::input::CheckInput {
        project: &choice.edited.project,
        themes: choice.edited.themes(),
        encoded: &[],
        sizes: &[],
    };
    check::run(&subject, &mut findings);
    findings.iter().filter(|finding| finding.involves(&path_name(path))).cloned().collect()
}
