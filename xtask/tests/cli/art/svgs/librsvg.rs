//! Compares how Debian's icon themes are drawn with how librsvg draws them.

use std::path::PathBuf;
use std::process::Command;

use crate::preview::Picture;
use crate::project::Project;

const SIDE: usize = 32;
/// How many times larger librsvg draws. Its pixels are then averaged, as ours are.
const SAMPLES: usize = 4;
/// The tolerances are in levels out of 255, and apply to the channel of each pixel that differs
/// most.
const MEAN_TOLERANCE: f64 = 3.0;
const WORST_TOLERANCE: f64 = 48.0;

/// Averages squares of pixels, with each colour multiplied by its alpha.
fn averaged(picture: &Picture) -> Vec<[f64; 4]> {
    let factor = picture.width / SIDE;
    let mut sums = vec![[0.0; 4]; SIDE * SIDE];
    for (index, pixel) in picture.pixels.iter().enumerate() {
        let [red, green, blue, alpha] = pixel.to_be_bytes().map(f64::from);
        let (x, y) = (index % picture.width / factor, index / picture.width / factor);
        for (sum, level) in sums[y * SIDE + x].iter_mut().zip([red, green, blue, 255.0]) {
            *sum += level * alpha / 255.0 / (factor * factor) as f64;
        }
    }
    sums
}

fn assert_agree(pattern: &str) {
    let found = glob::glob(pattern).unwrap().map(Result::unwrap);
    let icons: Vec<PathBuf> = found.filter(|path| !path.is_symlink()).take(40).collect();
    assert!(icons.len() >= 20, "too few files match {pattern}");
    let (project, large) = (Project::empty(), (SIDE * SAMPLES).to_string());
    for icon in icons {
        project.write("icon.svg", std::fs::read(&icon).unwrap());
        let flags = format!("--resize {SIDE}x{SIDE} --fit stretch --display rgb888 --alpha keep");
        project.run(&format!("convert icon.svg -o ours.png --force {flags}")).exits(0);
        let mut librsvg = Command::new("rsvg-convert");
        librsvg.args(["-w", &large, "-h", &large, "-o"]).arg(project.path("theirs.png")).arg(&icon);
        assert!(librsvg.status().expect("rsvg-convert is not installed").success());

        let [ours, theirs] =
            ["ours.png", "theirs.png"].map(|name| averaged(&Picture::read(&project, name)));
        let distance = |(a, b): (&[f64; 4], &[f64; 4])| {
            (0..4).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f64::max)
        };
        let distances: Vec<f64> = ours.iter().zip(&theirs).map(distance).collect();
        let mean = distances.iter().sum::<f64>() / distances.len() as f64;
        let worst = distances.into_iter().fold(0.0, f64::max);
        let name = icon.display();
        assert!(mean <= MEAN_TOLERANCE && worst <= WORST_TOLERANCE, "{name}: {mean}, {worst}");
    }
}

#[test]
#[ignore = "needs librsvg2-bin and adwaita-icon-theme: `.ci/run readers`"]
fn adwaita_is_drawn_as_librsvg_draws_it() {
    assert_agree("/usr/share/icons/Adwaita/*/status/*.svg");
}

#[test]
#[ignore = "needs librsvg2-bin and tango-icon-theme: `.ci/run readers`"]
fn tango_is_drawn_as_librsvg_draws_it() {
    assert_agree("/usr/share/icons/Tango/scalable/devices/*.svg");
}
