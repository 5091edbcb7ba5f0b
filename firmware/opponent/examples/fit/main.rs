//! Fits the evaluation's weights to a stronger engine's scores.
//!
//! ```sh
//! fit="cargo run --release -p opponent --example fit --"
//! $fit label stockfish 150000 > labels.txt
//! $fit weigh labels.txt firmware/opponent/src/evaluate/weights.rs
//! ```

mod label;
mod weigh;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [verb, program, count] if verb == "label" => label::run(program, count.parse()?),
        [verb, labels, out] if verb == "weigh" => {
            Ok(std::fs::write(out, weigh::run(&std::fs::read_to_string(labels)?)?)?)
        }
        _ => Err("usage: fit label PROGRAM COUNT, or fit weigh LABELS OUT.rs".into()),
    }
}
