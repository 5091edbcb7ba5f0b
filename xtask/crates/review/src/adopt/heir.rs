//! Adds a palette that only extends another, as the start of a new theme.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::syntax::toml_string;
use gridsprite_compile::files::Files;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::source::path_name;

use super::destination::Destination;
use crate::autofix::pending::PendingEdits;

/// Returns the edits that add a palette called `name`, which looks just like `base`.
pub fn add_heir(
    files: &Arc<dyn Files>,
    manifest: &Path,
    base: &Palette,
    name: &Name,
    diagnostics: &mut Diagnostics,
) -> Option<PendingEdits> {
    let destination = Destination::find(&**files, manifest, Path::new(""), name, diagnostics)?;
    if files.exists(&destination.path) || name.is(&base.name) {
        let message = format!("`{}` exists already", path_name(&destination.path));
        let error = Diagnostic::error(Code::Duplicate, &name.span, message);
        return diagnostics.ok(Err(error.help("choose another name")));
    }
    let mut pending = destination.pending(Arc::clone(files));
    let text = format!("name = {}\nextends = {}\n", toml_string(name), toml_string(&base.name));
    pending.overlay.edits.insert(&destination.path, text.into_bytes());
    diagnostics.ok(destination.complete(&mut pending))?;
    Some(pending)
}
