//! In place of `online.rs`, for a board. No contest can be remote, so the compiler leaves out all
//! that asks about one.

use super::Contest;
use super::remote::Remote;

impl Contest {
    pub(super) fn remote(&self) -> Option<&Remote> {
        None
    }

    pub(super) fn remote_mut(&mut self) -> Option<&mut Remote> {
        None
    }
}
