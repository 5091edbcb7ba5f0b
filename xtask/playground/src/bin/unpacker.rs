//! Decompresses the engine in the browser, as a small module of its own.
//!
//! LZMA makes the engine over a quarter smaller than gzip does. A browser has no decoder for it, and
//! a static host such as GitHub Pages serves nothing better than gzip.

use std::io::Read;

use lzma_rust2::LzipReader;
use playground::streams;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Decompresses an lzip file, checks its checksum, and joins its streams into a module.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut unpacked = Vec::new();
    LzipReader::new(packed).read_to_end(&mut unpacked)?;
    streams::join(&unpacked).ok_or_else(|| JsError::new("the engine's streams do not fit together"))
}

fn main() {}
