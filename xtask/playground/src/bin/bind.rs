//! Does the work of the `wasm-bindgen` command, so that nobody has to install its right version.
//!
//! It takes a name, a compiled module and a folder, and there writes `NAME.js` and `NAME.wasm`. With
//! `--compress` the latter is `NAME.streams.lz`, which `unpacker.rs` reads.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use lzma_rust2::{LzipOptions, LzipWriter};
use playground::streams;
use wasm_bindgen_cli_support::Bindgen;

/// Higher presets only have longer windows, and this one's already spans most of the engine.
const PRESET: u32 = 6;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let (name, module, folder, compresses) = match &arguments[..] {
        [name, module, folder] => (name, module, folder, false),
        [name, module, folder, flag] if flag.as_os_str() == "--compress" => {
            (name, module, folder, true)
        }
        _ => bail!("usage: playground-bind NAME MODULE FOLDER [--compress]"),
    };
    let mut bound = Bindgen::new()
        .input_path(module)
        .out_name(&name.to_string_lossy())
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let path = |extension| folder.join(name).with_extension(extension);
    fs::write(path("js"), bound.js())?;

    let wasm = bound.wasm_mut().emit_wasm();
    if compresses {
        let mut writer = LzipWriter::new(Vec::new(), LzipOptions::with_preset(PRESET));
        writer.write_all(&streams::split(&wasm))?;
        fs::write(path("streams.lz"), writer.finish()?)?;
    } else {
        fs::write(path("wasm"), wasm)?;
    }
    Ok(())
}
