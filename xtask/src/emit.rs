//! A project's outputs, as files in memory. Each format asks [`crate::encode`] for the bytes that
//! it needs, and spells them in its own language.

mod arduboy;
mod bin;
mod c;
mod compression;
mod identifier;
mod job;
mod listing;
mod lvgl;
mod micropython;
mod options;
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod palette_file;
mod pixelroot32;
mod record;
mod rust;
mod scope;
mod size;
mod target;
