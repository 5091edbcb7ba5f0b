//! Compiles a project: reads its manifest and art, resolves and checks them, and emits its outputs.

pub mod check;
pub mod config;
pub mod emit;
pub mod files;
pub mod load;
pub mod measure;
pub mod output_file;
pub mod pipeline;
pub mod prepare;
pub mod resolve;
pub mod suggest;
