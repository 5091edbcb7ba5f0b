//! Runs the studio's back end in a browser's worker.
//!
//! There is no disk here, so the saved project is empty, and every request lists all of its files.
//! `worker/main.js` calls `Engine::answer`, and `worker/host.js` hears what happens meanwhile.

use std::panic;
use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::manifest::FILE_NAME;
use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::pipeline::Progress;
use gridsprite_studio::Studio;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(verb: &str, done: usize, total: usize);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// Passes on a panic's message, which the trap that follows it does not carry.
#[wasm_bindgen(start)]
fn start() {
    panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// The back end of one worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(Studio);

#[wasm_bindgen]
impl Engine {
    /// Makes a back end that has been sent no files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request. Both the request and the reply are JSON.
    pub fn answer(&self, request: String) -> Result<String, JsError> {
        let parsed = serde_json::from_str(&request)?;
        // It may hold a large file, and a worker's memory never shrinks.
        drop(request);
        let saved = Arc::new(MemoryFiles::default());
        let reply = self.0.answer(parsed, saved, Path::new(FILE_NAME), &Host);
        Ok(serde_json::to_string(&reply)?)
    }
}

struct Host;

impl Progress for Host {
    fn at(&self, verb: &'static str, done: usize, total: usize) {
        report_progress(verb, done, total);
    }
}
