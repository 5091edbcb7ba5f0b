//! Times the packing of sub-palettes, and measures the error of `--reduce`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::goal::{Goal, report};
use crate::measure::once;
use crate::photos::pixels;
use crate::{GRIDSPRITE, Outcome, not_measured, samples};

const GOAL_MS: f64 = 1000.0;

/// A photo, a number of sub-palettes and their bits, and the least mean squared error that
/// tiledpalettequant had with those in five runs at its default settings.
const TO_BEAT: [(&str, &str, &str, f64); 4] = [
    ("waterfall", "8", "2", 141.7),
    ("rocket", "8", "2", 60.0),
    ("waterfall", "16", "4", 37.2),
    ("rocket", "16", "4", 16.1),
];

pub fn run(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder)?;
    let (input, output) = (folder.join("in.png"), folder.join("out.png"));
    println!("convert, 20 pictures that were drawn with 8 palettes of 4");
    let mut slowest: f64 = 0.0;
    for seed in 0..20 {
        write_planted(&input, seed)?;
        slowest = slowest.max(convert(&input, &output, &["--format", "gb", "--streamed"])?);
    }
    report("time of the slowest", slowest, "ms", Goal::AtMost(GOAL_MS));

    let Some(samples) = samples() else {
        return not_measured("`--reduce`", "the folder of samples in SAMPLES");
    };
    for (name, palettes, bits, theirs) in TO_BEAT {
        println!("convert, {name} reduced to {palettes} sub-palettes of {bits} bits");
        let photo = samples.join(format!("assets/photos/{name}_320x240.png"));
        let ms = convert(
            &photo,
            &output,
            &["--reduce", "--display", "rgb555", "--subpalettes", palettes, "--bpp", bits],
        )?;
        let (before, after) = (pixels(&photo)?, pixels(&output)?);
        let levels = before.as_flattened().iter().zip(after.as_flattened());
        let squares: f64 =
            levels.map(|(&one, &other)| f64::from(one.abs_diff(other)).powi(2)).sum();
        report("mean squared error", squares / (3 * before.len()) as f64, "", Goal::AtMost(theirs));
        report("time", ms, "ms", Goal::AtMost(GOAL_MS));
    }
    Ok(())
}

/// Converts a picture, and returns the milliseconds that this took.
fn convert(input: &Path, output: &Path, flags: &[&str]) -> Outcome<f64> {
    let mut command = Command::new(GRIDSPRITE);
    command.args(["convert", "--no-cache"]).arg(input).arg("-o").arg(output).args(flags);
    Ok(once(&mut command)?.ms)
}

/// Writes a column of 100 tiles that each use 2 or 3 colours of one of 8 palettes, which share 20.
fn write_planted(path: &Path, seed: u64) -> Outcome<()> {
    let mut rng = Rng::with_seed(seed);
    let palettes: Vec<Vec<u8>> = (0..8).map(|_| rng.choose_multiple(0..20, 4)).collect();
    let mut grays: Vec<u8> = Vec::new();
    for _ in 0..100 {
        let (palette, count) = (&palettes[rng.usize(..8)], rng.usize(2..=3));
        let colors = rng.choose_multiple(palette, count);
        grays.extend((0..64).map(|_| 8 * colors[rng.usize(..count)]));
    }
    Ok(png::Encoder::new(File::create(path)?, 8, 800).write_header()?.write_image_data(&grays)?)
}
