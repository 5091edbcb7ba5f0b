//! `init`.

use std::path::{Path, PathBuf};

use super::context::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Span, path_name};
use crate::write::batch::Batch;
use crate::write::guard::{Claim, Guard};

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../templates/init/", $name)))),*]
    };
}

const FILES: [(&str, &str); 6] = templates![
    "assets.toml",
    "palettes/day.toml",
    "palettes/night.toml",
    "art/slime.txt",
    "art/coin.txt",
    "art/heart.txt"
];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Where to put it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let paths = FILES.map(|(name, _)| self.folder.join(name));
        for path in paths.iter().filter(|path| path.symlink_metadata().is_ok()) {
            let message = format!("`{}` exists already, so nothing was written", path_name(path));
            context.diagnostics.push(
                Diagnostic::error(Code::Overwrite, &Span::file(path), message)
                    .help("name an empty folder"),
            );
        }
        let guard = context.clean(Guard::default())?;
        let mut batch = Batch::new(&guard);
        let staged = paths.iter().zip(FILES).try_for_each(|(path, (_, text))| {
            batch.create_folder(path.parent().unwrap_or(Path::new("")))?;
            batch.replace(path, text.as_bytes(), Claim::Unnamed)
        });
        context.diagnostics.ok(staged.and_then(|()| batch.commit()))?;
        paths.iter().for_each(|path| context.shell.status("Wrote", &path_name(path)));
        context
            .shell
            .status("Next", "there, run `gridsprite preview sheet.png`, then `gridsprite gen`");
        Some(())
    }
}
