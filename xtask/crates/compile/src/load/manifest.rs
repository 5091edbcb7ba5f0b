//! Reads a manifest, and the manifest that it `extends`.

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Source, Spanned};
use gridsprite_model::text;

use crate::config::format::Formats;
use crate::config::manifest::{self, Extension, Manifest, ManifestFile};
use crate::files::Files;

/// Reads the manifest, or reports everything that is wrong with its form.
pub fn read(
    files: &dyn Files,
    path: &Path,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) -> Option<Spanned<Manifest>> {
    let source = diagnostics.ok(read_text(files, path))?;
    let mut manifest = match parse(&source, path, formats, diagnostics)? {
        ManifestFile::Whole(manifest) => *manifest,
        ManifestFile::Extension(extension) => {
            let base = read_base(files, &extension, formats, diagnostics)?;
            extension.apply_to(base)
        }
    };
    let errors = diagnostics.errors();
    manifest.note_consoles(diagnostics);
    manifest.note_which_groups_blend();
    (diagnostics.errors() == errors).then(|| source.span(0..0).with(manifest))
}

fn read_base(
    files: &dyn Files,
    extension: &Extension,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) -> Option<Manifest> {
    let path = &extension.extends;
    let source = diagnostics.ok(read_text(files, path).map_err(|error| error.at(&path.span)))?;
    match parse(&source, path, formats, diagnostics)? {
        ManifestFile::Whole(base) => Some(*base),
        ManifestFile::Extension(base) => {
            let message = "a manifest that is extended cannot extend another";
            let error = Diagnostic::error(Code::Value, &base.extends.span, message);
            diagnostics.push(error.also(&path.span, "extended here"));
            None
        }
    }
}

fn read_text(files: &dyn Files, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    text::decode_own_format(path, &files.read(path)?)
}

fn parse(
    source: &Arc<Source>,
    path: &Path,
    formats: &Formats,
    diagnostics: &mut Diagnostics,
) -> Option<ManifestFile> {
    manifest::parse(source, path.parent().unwrap_or(Path::new("")), formats, diagnostics)
}
