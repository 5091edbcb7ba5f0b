//! `schema`.

use super::context::Context;

// A test in `config/schema.rs` derives these from the serde types.
pub(super) const MANIFEST: &str = include_str!("../../templates/schemas/manifest.snap.json");
pub(super) const PALETTE: &str = include_str!("../../templates/schemas/palette.snap.json");

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Which kind of file it describes
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    /// assets.toml
    Manifest,
    /// A palette in TOML
    Palette,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        context.shell.print(match self.file {
            File::Manifest => MANIFEST,
            File::Palette => PALETTE,
        });
        Some(())
    }
}
