//! Scripts that were written for a release keep the results that it gave.
//!
//! The fixtures are never edited, so a failure means that somebody's script has broken.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

#[test]
fn released_scripts_give_their_released_results() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/d9ebb7b");
    let mut played = 0;
    for entry in fs::read_dir(fixtures).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            check(&path);
            played += 1;
        }
    }
    assert_eq!(played, 33);
}

fn check(script: &Path) {
    let name = script.file_name().unwrap().to_str().unwrap();
    let released = fs::read(script.with_extension("json")).unwrap();
    let released: Value = serde_json::from_slice(&released).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::copy(script, folder.path().join(name)).unwrap();

    let arguments = released["arguments"].as_array().unwrap();
    let mut sim = Command::new(env!("CARGO_BIN_EXE_sim"));
    sim.args(arguments.iter().map(|argument| argument.as_str().unwrap()));
    let output = sim.current_dir(&folder).stdin(File::open(script).unwrap()).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(json!(output.status.code()), released["exit_status"], "{name}: {stderr}");

    if output.status.success() {
        let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
        for key in ["fen", "moves", "status"] {
            assert_eq!(printed[key], released["printed"][key], "{name}: {key}");
        }
        // This measures the drawing, which may get cheaper, but the first full frame always counts.
        assert!(printed["bytes_sent"].as_u64().unwrap() >= 2 * 240 * 320, "{name}: {printed}");
    }

    let mut files = json!({});
    for entry in fs::read_dir(&folder).unwrap() {
        let entry = entry.unwrap();
        if entry.file_name() != name {
            files[entry.file_name().to_str().unwrap()] = kind_of(&entry.path());
        }
    }
    assert_eq!(files, released["files"], "{name}");
}

/// Describes a file's format. The art and the cues may be revised, so their content is not
/// compared.
fn kind_of(file: &Path) -> Value {
    if file.extension().unwrap() == "wav" {
        let spec = hound::WavReader::open(file).unwrap().spec();
        let bits = spec.bits_per_sample;
        return json!({ "channels": spec.channels, "sample_rate": spec.sample_rate, "bits": bits });
    }
    let reader = png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    json!({ "width": reader.info().width, "height": reader.info().height })
}
