//! Documents for people to judge art by: what has changed, a gallery of all of it, and snapshots.

mod album;
mod changes;
pub(crate) mod diff;
pub(crate) mod gallery;
pub(crate) mod snapshot;
mod stems;
pub(crate) mod subject;
