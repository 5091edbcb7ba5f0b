//! Tests preparing art. See [`crate::resolve::tests::project`] for how the art is written.

mod fonts;
mod maps;
mod sprites;
