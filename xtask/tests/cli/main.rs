//! The command line, run as a process in temporary projects.

mod bad_input;
mod checks;
mod diff;
mod firmware;
mod fixes;
mod generated_rust;
mod outputs;
mod palettes;
mod preview;
mod project;
mod report;
mod saved_files;
mod watch;
