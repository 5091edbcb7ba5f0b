//! Works on a project that has been loaded and resolved: shows it to people, and proposes edits.
//!
//! This crate is internal to gridsprite, and its API may change in any release. It must not know
//! about the command line or the disk. It reads through `Files`, and returns bytes for the caller
//! to write.
//!
//! - [`render`] draws sprites, maps, fonts, screens and boards as the display will show them.
//! - [`scene`] chooses the pictures that a theme is judged by.
//! - [`gallery`] puts those pictures on one HTML page.
//! - [`snapshot`] makes the files that regression tests store.
//! - [`diff`] describes what changed between two versions of a project.
//! - [`autofix`] finds edits that make the contrast rules pass, for `check --fix`.
//! - [`adopt`] turns any palette into a theme, and uses `autofix` to adjust it.
//! - [`convert`] converts single files, with no project.

pub mod adopt;
pub mod autofix;
mod changes;
mod comparison;
pub mod convert;
pub mod diff;
pub mod gallery;
pub mod measured;
pub mod render;
pub mod scene;
pub mod snapshot;
#[cfg(test)]
mod test_project;
