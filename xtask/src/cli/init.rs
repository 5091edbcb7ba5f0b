//! Runs `init`, which writes a small project to start from.

pub(crate) mod templates;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::config::manifest::FILE_NAME;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Span, path_name};

use self::templates::Template;
use super::context::Context;
use crate::generate::{Mode, generate};
use crate::write::batch::Batch;
use crate::write::guard::{Claim, Guard};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Where to put it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// What kind of project
    #[arg(long, value_enum, default_value_t = Template::Sprites)]
    template: Template,
    /// Overwrite any of its files that exist
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let starter = self.template.starter();
        let names = starter.files().map(|(name, _)| name).chain(starter.generated);
        let paths: Vec<PathBuf> = names.map(|name| self.folder.join(name)).collect();
        for path in paths.iter().filter(|path| !self.force && path.symlink_metadata().is_ok()) {
            let message = format!("`{}` exists already, so nothing was written", path_name(path));
            context.diagnostics.push(
                Diagnostic::error(Code::Overwrite, &Span::file(path), message)
                    .help("name an empty folder, or overwrite it with `--force`"),
            );
        }
        let guard = context.if_no_errors(Guard::new(&context.disk).forced(self.force))?;
        let manifest = self.folder.join(FILE_NAME);
        if !starter.generated.is_empty() {
            // Loading the project before it is written shows whether the full build must take over.
            let mut unwritten = Overlay::new(Arc::new(context.disk.clone()));
            for (name, bytes) in starter.files() {
                unwritten.edits.insert(&self.folder.join(name), *bytes);
            }
            pipeline::load(&unwritten, &manifest, &(), &mut Diagnostics::default());
        }
        let mut batch = Batch::new(&guard);
        let staged = paths.iter().zip(starter.files()).try_for_each(|(path, (_, bytes))| {
            batch.create_folder(path.parent().unwrap_or(Path::new("")))?;
            batch.replace(path, bytes, Claim::Unknown)
        });
        context.diagnostics.ok(staged.and_then(|()| batch.commit()))?;
        if !starter.generated.is_empty() {
            let mode = if self.force { Mode::Force } else { Mode::Write };
            generate(&context.disk, &manifest, mode, &mut context.diagnostics)?;
        }
        paths.iter().for_each(|path| context.shell.status("Wrote", &path_name(path)));
        context.shell.status("Next", &format!("there, run {}", starter.next));
        Some(())
    }
}
