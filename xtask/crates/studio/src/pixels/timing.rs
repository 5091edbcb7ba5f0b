//! Keeps a group's `frame_ms` in step with the frames of its sprite.

use std::path::{Path, PathBuf};

use gridsprite_compile::files::overlay::Overlay;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_review::autofix::rewrite;

use super::grid::Grid;
use super::table::{TableKeys, cuts_its_files};
use crate::draft::check_inside;

/// Applies `change` to a `frame_ms` that lists a length for each of this grid's frames.
///
/// A list is left alone if it times another sprite too, or if rewriting it would lose a comment.
/// The findings then say that it no longer fits.
pub(super) fn rearrange(
    overlay: &mut Overlay,
    grid: &Grid<'_>,
    change: impl FnOnce(&mut Vec<u16>),
) -> Result<(), Diagnostic> {
    let TableKeys::Sprites(config) = grid.table.keys else { return Ok(()) };
    let Some(list) = &config.frame_ms else { return Ok(()) };
    let before: Vec<u16> = list.iter().map(|length| length.0).collect();
    if before.len() == 1 || before.len() != grid.frames.len() || cuts_its_files(config) {
        return Ok(());
    }
    let mut after = before.clone();
    change(&mut after);

    let can_be_rewritten =
        !list.span.text().contains('#') && check_inside(Path::new(&list.span.source.name)).is_ok();
    if after == before || !can_be_rewritten || !is_the_only_animation(overlay, grid) {
        return Ok(());
    }
    let lengths: Vec<String> = after.iter().map(u16::to_string).collect();
    rewrite::replace(overlay, vec![(&list.span, format!("[{}]", lengths.join(", ")))])
}

/// Returns true if every other file of the group is a grid with one frame.
fn is_the_only_animation(files: &Overlay, grid: &Grid<'_>) -> bool {
    let is_still = |path: &PathBuf| {
        Grid::read(files, grid.table, path).is_ok_and(|other| other.frames.len() == 1)
    };
    grid.table.paths(files).iter().filter(|path| **path != grid.path).all(is_still)
}
