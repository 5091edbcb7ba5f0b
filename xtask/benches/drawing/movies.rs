//! Measures movies: their flash beside gifsicle's best GIF, and what they cost to play.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::c_case::FOR_SPEED;
use crate::case::{gridsprite, write_empty};
use crate::goal::{Goal, report};
use crate::machine::{self, Cost};
use crate::picture::checksum;
use crate::{FOLDER, Outcome, print_heading, print_row};

const ANIMATIONS: [&str; 4] = ["bulb", "keypad", "giant", "boat"];
/// The animations that are played on the emulator, each with its size and its number of frames.
const PLAYED: [(&str, [usize; 2], usize); 2] = [("bulb", [60, 80], 113), ("boat", [200, 200], 101)];

pub fn bench(samples: &Path) -> Outcome<()> {
    let folder = &Path::new(FOLDER).join("movies");
    fs::create_dir_all(folder.join("palettes"))?;
    fs::write(folder.join("palettes/black.hex"), "000000\n")?;
    for name in ANIMATIONS {
        let file = format!("{name}.gif");
        fs::write(folder.join(&file), fs::read(samples.join("animations").join(&file))?)?;
    }
    flash(folder)?;
    PLAYED.iter().try_for_each(|&(name, size, frames)| play(name, size, frames, folder))
}

fn flash(folder: &Path) -> Outcome<()> {
    println!("\nAnimations in Rust, with their inks and tables, as `deltas` with `smallest`");
    let mut product: f64 = 1.0;
    for name in ANIMATIONS {
        let manifest = format!(
            "version = 1\n[[sprites]]\nname = 'g'\nfiles = '{name}.gif'\ncolors = 256\n\
             deltas = true\ncompress = 'smallest'\n"
        );
        fs::write(folder.join("assets.toml"), manifest)?;
        let sizes: Value = serde_json::from_slice(&gridsprite(&["sizes", "--json"], folder)?)?;
        let group = &sizes["outputs"][0]["groups"][0];
        let bytes = group["bytes"].as_f64().ok_or("`sizes` has no group")?;
        let mut gifsicle = Command::new("gifsicle");
        let optimized = gifsicle.arg("-O3").arg(folder.join(format!("{name}.gif"))).output();
        let gif =
            optimized.map_err(|error| format!("cannot start gifsicle: {error}"))?.stdout.len();
        println!("  {name}: {bytes} bytes in {} of RAM, and {gif} as a GIF", group["decoder_ram"]);
        report("  times the GIF", bytes / gif as f64, "x", Goal::AtMost(1.25));
        product *= bytes / gif as f64;
    }
    report(
        "their geometric mean",
        product.powf(1.0 / ANIMATIONS.len() as f64),
        "x",
        Goal::AtMost(0.8),
    );
    Ok(())
}

/// Plays an animation once through in each way, and checks that its last frame is left showing.
fn play(name: &str, [width, height]: [usize; 2], frames: usize, movies: &Path) -> Outcome<()> {
    let (folder, gif) = (Path::new(FOLDER), movies.join(format!("{name}.gif")));
    let convert = |flags: &[&str]| {
        gridsprite(&[&["convert", &gif.to_string_lossy(), "--force"], flags].concat(), folder)
    };
    let last = (frames - 1).to_string();
    convert(&["--frame", &last, "--matte", "#000000", "--bpp", "16", "-o", "last.bin"])?;
    let words = fs::read(folder.join("last.bin"))?;
    let expected =
        checksum(&Vec::from_iter(words.as_chunks().0.iter().map(|it| u16::from_be_bytes(*it))));

    print_heading(&format!("Playing {name}.gif, {frames} frames of {width} x {height}"), "a frame");
    write_empty(width, height, folder)?;
    let one_cell = [("CELLS", 1), ("COLUMNS", 1), ("CELL_WIDTH", width), ("CELL_HEIGHT", height)];
    let defines = one_cell.map(|(name, value)| format!("#define {name} {value}\n"));
    fs::write(folder.join("picture.h"), defines.concat())?;
    let sprite = name.to_uppercase();
    fs::write(
        folder.join("movie.rs"),
        format!("include!(\"clip.rs\");\nuse sprites::{sprite} as MOVIE;"),
    )?;
    let nothing = [machine::run("nothing", folder)?, machine::run_c("nothing", FOR_SPEED, folder)?];
    for method in ["auto", "smallest"] {
        for file in ["clip.rs", "clip.h"] {
            convert(&["--deltas", "--compress", method, "-o", file])?;
        }
        let costs: [Cost; 2] =
            [machine::run("movie", folder)?, machine::run_c("movie", FOR_SPEED, folder)?];
        for ((cost, nothing), language) in costs.into_iter().zip(nothing).zip(["Rust", "C"]) {
            if cost.checksum != expected {
                return Err(format!("{language} played {name} wrongly with {method}").into());
            }
            let each_frame = f64::from(cost.instructions) / frames as f64;
            print_row(&format!("{language}, {method}"), each_frame.round(), cost.beyond(nothing));
        }
    }
    Ok(())
}
