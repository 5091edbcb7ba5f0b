//! Writes files to the disk without losing any of the user's.
//!
//! Every command writes through a [`batch::Batch`], which replaces files atomically and asks a
//! [`guard::Guard`] before it replaces one. [`folder`] brings a whole output folder up to date, and
//! [`named`] writes a single file that the user named.

pub(crate) mod batch;
mod compare;
pub(crate) mod folder;
pub(crate) mod guard;
mod lock;
pub(crate) mod named;
pub(crate) mod neighbours;
