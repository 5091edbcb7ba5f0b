//! Documents for people to judge art by: what has changed, a gallery of all of it, and snapshots.

pub mod adopt;
mod album;
pub mod autofix;
mod changes;
pub mod diff;
pub mod gallery;
pub mod render;
pub mod snapshot;
mod stems;
pub mod subject;
