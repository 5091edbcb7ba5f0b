//! The command line, run as a process in temporary projects.

mod adopt;
mod art;
mod autofix;
mod bad_input;
mod build_script;
mod builds;
mod cache;
mod checks;
mod compression;
mod consoles;
mod convert;
#[cfg(target_os = "linux")]
mod cores;
mod decoding;
mod diff;
mod extract;
mod faulty_themes;
mod firmware;
mod fixes;
mod fonts;
mod formats;
mod generated_rust;
#[cfg(unix)]
mod guides;
mod image_files;
mod images;
mod init;
#[cfg(unix)]
mod interruptions;
mod jpeg;
mod lean_build;
#[cfg(target_os = "linux")]
mod limits;
mod maps;
mod misleading;
mod movies;
mod outputs;
mod overwriting;
mod palette_files;
mod palettes;
mod patterns;
mod pivots;
mod preview;
mod project;
mod report;
mod rules;
mod rust_api;
mod rust_scenes;
mod samples;
mod saved_files;
mod screens;
mod sizes;
mod snapshot;
mod strings;
#[cfg(feature = "studio")]
mod studio;
#[cfg(unix)]
mod terminal_colors;
mod themes;
mod translations;
mod watch;
