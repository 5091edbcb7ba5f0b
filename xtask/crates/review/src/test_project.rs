//! Makes small projects in memory, for unit tests.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::MemoryFiles;

pub const MANIFEST: &str = "assets.toml";

/// Returns a manifest with these `keys`, and these files in its palette folder. The display is
/// RGB888, so every colour is shown as it is written.
pub fn project_files(keys: &str, palettes: &[(&str, &str)]) -> Arc<dyn Files> {
    let mut files = MemoryFiles::default();
    let manifest = format!("version = 1\ndisplay = 'rgb888'\n{keys}\n");
    files.insert(Path::new(MANIFEST), manifest.as_bytes());
    for (name, text) in palettes {
        files.insert(&Path::new("palettes").join(name), text.as_bytes());
    }
    Arc::new(files)
}
