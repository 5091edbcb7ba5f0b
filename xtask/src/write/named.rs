//! Writes a file outside any output folder, so that the next run can tell whether it is unedited.
//!
//! Most files have a seal. A `.bin` is raw bytes, and needs no proof. Any other, such as a `.hex`
//! palette, has no room for a comment, so its checksum goes into a hidden receipt beside it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gridsprite_compile::output_file::seal;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;

use super::batch::{Batch, follow_links};
use super::compare;
use super::guard::{Claim, Guard};
use crate::disk;

pub(crate) fn write(guard: &Guard<'_>, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut batch = Batch::new(guard);
    stage(&mut batch, path, bytes)?;
    batch.commit()
}

pub(crate) fn stage(batch: &mut Batch<'_>, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if seal::find(bytes).is_some() {
        return batch.replace(path, bytes, Claim::Unknown);
    }
    if is_raw(path) {
        return batch.replace(path, bytes, Claim::Raw);
    }
    batch.replace(path, bytes, Claim::ours_if(matches_receipt(path)))?;
    batch.replace(&receipt_path(path), &receipt(crc32fast::hash(bytes)), Claim::Unknown)
}

/// Returns true for a `.bin` file. For a link, the target's name counts, since the target is what
/// would be replaced.
fn is_raw(path: &Path) -> bool {
    let target = follow_links(path).map(|(target, _)| target);
    extension(target.as_deref().unwrap_or(path)) == "bin"
}

/// Returns true if the file has the checksum on its receipt. Either may have CRLF line ends.
fn matches_receipt(path: &Path) -> bool {
    let Ok(mut stored) = disk::read(&receipt_path(path)) else { return false };
    stored.retain(|&byte| byte != b'\r');
    compare::has_checksum(path, |checksum| receipt(checksum) == stored)
}

/// Returns `.sea.hex.gridsprite` for `sea.hex`.
fn receipt_path(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".gridsprite");
    path.with_file_name(name)
}

fn receipt(checksum: u32) -> Vec<u8> {
    seal::text(format!(
        "# {}\n# The checksum of the file that this is named after, as gridsprite wrote it:\n{checksum:08x}\n",
        seal::COMMENT
    ))
}
