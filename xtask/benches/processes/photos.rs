//! Measures colour reduction against pngquant, and times shrinking a large photo.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use palette::color_difference::Ciede2000;
use palette::{FromColor, Lab, Srgb};

use crate::goal::{Goal, report};
use crate::measure::{Contender, race};
use crate::{GRIDSPRITE, Outcome, not_measured, samples, workloads};

pub fn run(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder)?;
    large(folder)?;
    let Some(samples) = samples() else {
        return not_measured("`--colors`", "the folder of samples in SAMPLES");
    };
    if Command::new("pngquant").arg("--version").output().is_err() {
        return not_measured("`--colors`", "pngquant");
    }
    for name in ["waterfall", "rocket"] {
        let photo = samples.join(format!("assets/photos/{name}_320x240.png"));
        for colors in ["16", "256"] {
            println!("convert, {name} in {colors} colours");
            quantize(&photo, colors, folder)?;
        }
    }
    Ok(())
}

fn contender(program: &str, arguments: &[&str], input: &Path, output: PathBuf) -> Contender {
    let mut command = Command::new(program);
    command.args(arguments).arg(input).arg("-o").arg(output.join("out.png"));
    Contender { command, output }
}

fn quantize(photo: &Path, colors: &str, folder: &Path) -> Outcome<()> {
    let ours = |display: &str| {
        let arguments = ["convert", "--colors", colors, "--display", display];
        contender(GRIDSPRITE, &arguments, photo, folder.join(display))
    };
    let theirs = contender("pngquant", &["--nofs", colors], photo, folder.join("pngquant"));
    let mut contenders = [ours("rgb888"), theirs, ours("rgb565")];
    let costs = race(&mut contenders, 11, None)?;

    let source = lab_pixels(photo)?;
    let error = |contender: &Contender| -> Outcome<f64> {
        let reduced = lab_pixels(&contender.output.join("out.png"))?;
        let each =
            source.iter().zip(reduced).map(|(before, after)| f64::from(before.difference(after)));
        Ok(each.sum::<f64>() / source.len() as f64)
    };
    let [ours, theirs] = [error(&contenders[0])?, error(&contenders[1])?];
    println!(
        "  mean CIEDE2000 {ours:.2}, or {:.2} on RGB565; {:.0} ms",
        error(&contenders[2])?,
        costs[0].ms
    );
    report(
        &format!("times pngquant's error ({theirs:.2})"),
        ours / theirs,
        "x",
        Goal::AtMost(1.02),
    );
    report(
        &format!("times its time ({:.0} ms)", costs[1].ms),
        costs[0].ms / costs[1].ms,
        "x",
        Goal::AtMost(1.0),
    );
    Ok(())
}

fn lab_pixels(path: &Path) -> Outcome<Vec<Lab>> {
    let lab = |[r, g, b]: [u8; 3]| Lab::from_color(Srgb::new(r, g, b).into_linear::<f32>());
    Ok(pixels(path)?.into_iter().map(lab).collect())
}

/// Reads the red, green and blue of each pixel of a PNG.
pub fn pixels(path: &Path) -> Outcome<Vec<[u8; 3]>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the image is too large")?];
    reader.next_frame(&mut samples)?;
    Ok(samples.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
}

/// Times shrinking a large photo.
fn large(folder: &Path) -> Outcome<()> {
    let path = folder.join("large.jpg");
    workloads::photo(&path, 6000, 4000, 1)?;
    let arguments = ["convert", "--resize", "320x240", "--fit", "cover"];
    let cost =
        race(&mut [contender(GRIDSPRITE, &arguments, &path, folder.join("small"))], 5, None)?[0];
    println!(
        "convert, a JPEG of 24 megapixels and {} MB to 320 x 240",
        path.metadata()?.len() / 1_000_000
    );
    report("time", cost.ms, "ms", Goal::AtMost(1000.0));
    report("memory", cost.megabytes, "MB", Goal::AtMost(300.0));
    Ok(())
}
