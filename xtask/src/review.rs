//! Documents for people to judge art by: what has changed, and a gallery of all of it.

mod changes;
pub(crate) mod diff;
pub(crate) mod gallery;
pub(crate) mod subject;
