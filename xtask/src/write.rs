//! Puts files on the disk. Every command writes through a [`batch::Batch`], and
//! no batch can be made without the [`guard::Guard`] that keeps users' files safe.

pub(crate) mod batch;
mod compare;
pub(crate) mod folder;
pub(crate) mod guard;
pub(crate) mod ledger;
mod lock;
pub(crate) mod named;
pub(crate) mod neighbours;
