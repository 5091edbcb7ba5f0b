//! Tests resolving on small projects in memory. The tests of `prepare` use the same [`project`].

mod colors;
mod pixels;
pub(crate) mod project;
mod rules;
