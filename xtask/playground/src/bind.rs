//! Does the work of the `wasm-bindgen` command, so that nobody has to install its right version.
//!
//! It takes the compiled module and a folder, and there writes `engine.js` and `engine.wasm.gz`.
//! The module is compressed here, because not every static host compresses WebAssembly.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: playground-bind MODULE FOLDER") };
    let mut bound = Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    fs::write(folder.join("engine.js"), bound.js())?;

    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&bound.wasm_mut().emit_wasm())?;
    Ok(fs::write(folder.join("engine.wasm.gz"), compressed.finish()?)?)
}
