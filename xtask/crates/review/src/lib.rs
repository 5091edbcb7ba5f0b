//! Builds on a compiled project: draws previews, diffs, galleries and snapshots, fixes and adopts
//! palettes, and converts single files.

pub mod adopt;
mod album;
pub mod autofix;
mod changes;
pub mod convert;
pub mod diff;
pub mod gallery;
pub mod render;
pub mod snapshot;
mod stems;
pub mod subject;
