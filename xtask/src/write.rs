//! Files in memory in, and files on disk out. Every command writes through a [`batch::Batch`], and
//! no batch can be made without the [`guard::Guard`] that keeps users' files safe.

pub(crate) mod batch;
mod compare;
pub(crate) mod folder;
pub(crate) mod guard;
mod ledger;
mod lock;
