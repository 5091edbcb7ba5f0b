//! Runs `schema`, which prints the JSON Schema of a manifest or a palette.

use super::context::Context;

// These are snapshots, so that a change to what users may write shows up in review. The test below
// keeps them equal to what the keys declare.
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

#[cfg(test)]
mod tests {
    use gridsprite_compile::config::schema;
    use gridsprite_compile::emit::formats;

    #[test]
    fn the_schemas_are_fresh() {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../../templates/schemas");
        settings.set_prepend_module_to_snapshot(false);
        settings.bind(|| {
            insta::assert_binary_snapshot!(
                "manifest.json",
                schema::manifest(&formats()).into(),
                "schema"
            );
            insta::assert_binary_snapshot!("palette.json", schema::palette().into(), "schema");
        });
    }
}
