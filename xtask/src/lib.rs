//! Compiles pixel art and palettes into sources for small displays, and refuses art that would
//! be unreadable on the panel.
//!
//! Most people use the `gridsprite` command. This library runs the same pipeline and returns its
//! [`Diagnostics`]: [`generate`] and [`verify`] for outputs that are committed, and [`build`] for a
//! build script. Turn the default features off to leave out the command line's dependencies.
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

mod build_script;
mod cache;
#[cfg(feature = "xtask")]
#[doc(hidden)]
pub mod chores;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cores;
mod disk;
mod findings;
mod generate;
#[cfg(feature = "studio")]
mod studio;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "parts serve only the command line"))]
mod write;

use std::path::Path;

use cache::DiskCache;
use disk::Disk;
pub use findings::{Diagnostic, Diagnostics, Level};
use generate::Mode;
use gridsprite_model::diagnostic;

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
/// does. Writes no output, and returns the warnings.
///
/// # Errors
///
/// Every finding, if any is an error. An output that is not up to date is a `stale` error.
pub fn verify(manifest: impl AsRef<Path>) -> Result<Diagnostics, Diagnostics> {
    run(manifest.as_ref(), Mode::Check)
}

/// Runs the pipeline from a `build.rs`. Every output goes to `OUT_DIR`, whatever its `path`, and a
/// manifest with no output gives `assets.rs`. It tells cargo to show the warnings, and to run the
/// script again when a source is changed, added or removed.
///
/// ```standalone_crate
/// # use std::{env, fs, process::Command};
/// # fn main() {
/// #     if env::var_os("CARGO_CFG_TARGET_OS").is_some_and(|os| os == "example") {
/// #         return build_rs::run().unwrap();
/// #     }
/// #     let project = tempfile::tempdir().unwrap();
/// #     fs::write(project.path().join("grey.hex"), "000000\nffffff\n").unwrap();
/// #     fs::write(project.path().join("assets.toml"), "version = 1\npalettes = 'grey.hex'").unwrap();
/// #     let mut script = Command::new(env::current_exe().unwrap());
/// #     script.current_dir(&project).env("CARGO_CFG_TARGET_OS", "example").env("OUT_DIR", "out");
/// #     assert!(script.status().unwrap().success());
/// #     assert!(project.path().join("out/assets.rs").exists());
/// # }
/// # mod build_rs { pub fn run() -> Result<(), gridsprite::Diagnostics> { main() }
/// fn main() -> Result<(), gridsprite::Diagnostics> {
///     gridsprite::build("assets.toml")
/// }
/// # }
/// ```
///
/// The program then has `include!(concat!(env!("OUT_DIR"), "/assets.rs"));`.
///
/// # Errors
///
/// Every finding, if any is an error. Returned from `main`, they read as the command line's do.
pub fn build(manifest: impl AsRef<Path>) -> Result<(), Diagnostics> {
    let mut diagnostics = diagnostic::Diagnostics::default();
    let directives = build_script::run(manifest.as_ref(), &mut diagnostics)
        .ok_or_else(|| Diagnostics::new(diagnostics))?;
    print!("{directives}");
    Ok(())
}

fn run(manifest: &Path, mode: Mode) -> Result<Diagnostics, Diagnostics> {
    let mut diagnostics = diagnostic::Diagnostics::default();
    // A library writes in no folder of the user's unless it is asked to.
    let disk = Disk::default().with_cache(DiskCache::from_variable());
    match generate::generate(&disk, manifest, mode, &mut diagnostics) {
        Some(_) => Ok(Diagnostics::new(diagnostics)),
        None => Err(Diagnostics::new(diagnostics)),
    }
}
