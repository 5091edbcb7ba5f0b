//! The command line, run as a process in temporary projects.

mod bad_input;
mod checks;
mod firmware;
mod generated_rust;
mod outputs;
mod palettes;
mod preview;
mod project;
mod saved_files;
