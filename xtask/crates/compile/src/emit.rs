//! A project's outputs, as files in memory. Each format asks [`gridsprite_model::encode`] for the bytes that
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
pub mod output;
pub mod palette_file;
mod pixelroot32;
mod record;
mod rust;
mod scope;
mod size;
mod target;
