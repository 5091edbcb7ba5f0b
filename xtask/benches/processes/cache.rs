//! Times `gen` in a project of large photos: at first, and again after one colour of its palette
//! has changed.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::goal::{Goal, report};
use crate::measure::{Cost, median, once};
use crate::{GRIDSPRITE, Outcome, workloads};

const PHOTOS: u64 = 10;
const ROUNDS: u8 = 5;
/// The ways to use a photo, each with its group's keys.
const WAYS: [(&str, &str); 7] = [
    ("in full colour", "bpp = 16"),
    ("in 256 colours of their own", "colors = 256"),
    ("dithered to 16 of their own", "colors = 16\ndither = 'floyd-steinberg'"),
    ("matched to the palette", "match = 'nearest'"),
    ("dithered to the palette", "match = 'nearest'\ndither = 'floyd-steinberg'"),
    ("in Bayer's pattern of the palette", "match = 'nearest'\ndither = 'bayer'"),
    ("in full colour, compressed", "bpp = 16\ncompress = 'auto'"),
];

pub fn run(project: &Path) -> Outcome<()> {
    fs::create_dir_all(project.join("photos"))?;
    for seed in 0..PHOTOS {
        workloads::photo(&project.join(format!("photos/p{seed}.jpg")), 4000, 3000, seed)?;
    }
    for (way, keys) in WAYS {
        let manifest = format!(
            "version = 1\npalettes = 'day.hex'\noutputs = [{{ format = 'rust', path = 'out' }}]\n\
             [[sprites]]\nname = 'photos'\nfiles = 'photos/*'\nresize = [320, 240]\n{keys}"
        );
        fs::write(project.join("assets.toml"), manifest)?;
        let [first, edit] = first_run_and_edit(project)?;
        println!(
            "gen, ten photos of 12 megapixels {way}: {:.0} ms and {:.0} MB at first; the outputs agree",
            first.ms, first.megabytes
        );
        let what = format!("after an edit ({:.0} ms)", edit.ms);
        report(&what, edit.ms / first.ms, "x", Goal::AtMost(0.1));
    }
    Ok(())
}

/// Returns the median cost of a run with an empty cache, and of the next one after an edit.
fn first_run_and_edit(project: &Path) -> Outcome<[Cost; 2]> {
    let cache = project.join("cache");
    let generate = |flags: &[&str]| {
        let mut command = Command::new(GRIDSPRITE);
        once(command.current_dir(project).arg("gen").args(flags).env("GRIDSPRITE_CACHE", &cache))
    };
    let (mut first_runs, mut edits): (Vec<Cost>, Vec<Cost>) = (Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        for folder in [&cache, &project.join("out")].into_iter().filter(|it| it.exists()) {
            fs::remove_dir_all(folder)?;
        }
        fs::write(project.join("day.hex"), palette(0))?;
        first_runs.push(generate(&[])?);
        fs::write(project.join("day.hex"), palette(16 * round))?;
        edits.push(generate(&[])?);
    }
    generate(&["--check", "--no-cache"])?;
    let medians = median(first_runs).zip(median(edits));
    Ok(medians.ok_or("there is no round")?.into())
}

/// Spells a palette of 16 colours, the first of which has this much red.
fn palette(red: u8) -> String {
    let mut text = format!("{red:02X}0000\n");
    for slot in 1..16 {
        let [red, green, blue]: [u32; 3] = [slot / 8 * 255, slot / 2 % 4 * 85, slot % 2 * 255];
        text += &format!("{red:02X}{green:02X}{blue:02X}\n");
    }
    text
}
