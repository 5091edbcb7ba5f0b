//! Compiles pixel art and palettes into sources for small displays, and refuses art that would
//! be unreadable on the panel.
//!
//! Most people use the `gridsprite` command. This library runs the same pipeline and returns its
//! [`Diagnostics`]; it never prints or exits. Turn the default features off to leave out the
//! command line's dependencies.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let project = tempfile::tempdir()?;
//! # std::env::set_current_dir(&project)?;
//! # std::fs::create_dir("palettes")?;
//! std::fs::write("palettes/dusk.toml", "slots = { 0 = '#202040', 1 = '#FFC080' }")?;
//! std::fs::write("star.txt", ".1.\n111\n.1.\n")?;
//! std::fs::write("assets.toml", "
//!     version = 1
//!     sprites = [{ name = 'sky', files = ['*.txt'] }]
//!     outputs = [{ format = 'rust', path = 'src' }]
//! ")?;
//!
//! let stale = gridsprite::verify("assets.toml").unwrap_err();
//! assert!(stale.iter().all(|finding| finding.code() == "stale"));
//!
//! let warnings = gridsprite::generate("assets.toml")?;
//! eprint!("{warnings}");
//! gridsprite::verify("assets.toml")?;
//! # Ok(())
//! # }
//! ```

// The model also holds what only previews and summaries read.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod color;
#[cfg(feature = "cli")]
mod convert;
mod diagnostic;
mod emit;
mod limits;
mod load;
mod name;
mod pack;
mod pipeline;
#[cfg(feature = "cli")]
mod render;
mod resolve;
#[cfg(feature = "cli")]
mod review;
#[allow(dead_code, reason = "most of it is API for generated code")]
mod runtime;
mod source;
mod vision;
mod write;

use std::path::Path;

pub use diagnostic::{Diagnostic, Diagnostics, Level};
use pipeline::Mode;

/// Checks the project that `manifest` describes and writes its outputs, as `gridsprite gen` does.
/// Returns the warnings.
///
/// # Errors
///
/// Every finding, if any is an error. The outputs are then as they were.
pub fn generate(manifest: impl AsRef<Path>) -> Result<Diagnostics, Diagnostics> {
    run(manifest.as_ref(), Mode::Write)
}

/// Checks the project and compares its outputs with those on disk, as `gridsprite gen --check`
/// does. Writes nothing, and returns the warnings.
///
/// # Errors
///
/// Every finding, if any is an error. An output that is not up to date is a `stale` error.
pub fn verify(manifest: impl AsRef<Path>) -> Result<Diagnostics, Diagnostics> {
    run(manifest.as_ref(), Mode::Check)
}

fn run(manifest: &Path, mode: Mode) -> Result<Diagnostics, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    match pipeline::generate(manifest, mode, &mut diagnostics) {
        Some(_) => Ok(diagnostics),
        None => Err(diagnostics),
    }
}
