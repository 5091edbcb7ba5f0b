//! How far a run has come. The stages only say so; showing it is the caller's business.

pub trait Progress: Sync {
    /// It is at `verb`, with `done` of `total` files behind it. A stage that counts none has 0 of 0.
    fn at(&self, verb: &'static str, done: usize, total: usize);
}

/// For a caller that shows nothing.
impl Progress for () {
    fn at(&self, _: &'static str, _: usize, _: usize) {}
}
