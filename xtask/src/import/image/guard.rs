//! Keeps a decoder's panic from becoming gridsprite's.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

/// Decoders panic on some damaged files. This turns that into `None`, with nothing printed.
pub(super) fn quietly<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                usual(info);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = panic::catch_unwind(work);
    IS_QUIET.set(false);
    result.ok()
}
