//! Measures the flash that compressed screens and photos take, beside that of other tools.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::case::gridsprite;
use crate::goal::{Goal, report};
use crate::picture::decode;
use crate::{FOLDER, Outcome, SCREENS, screen_path};

/// The bytes that upkr 0.2 packs the three screens into. It needs the whole picture in RAM.
const UPKR_BYTES: u32 = 14_628;
/// Each photo, and the bytes of libjpeg's file whose PSNR is that of the photo in 16 colours.
const PHOTOS: [(&str, f64); 2] = [("waterfall", 10_569.0), ("rocket", 3_489.0)];

pub fn bench(samples: &Path) -> Outcome<()> {
    fs::create_dir_all(FOLDER)?;
    println!("\nThe three screens as `bin`. upkr takes {UPKR_BYTES} bytes");
    for (method, goal) in [("auto", 21_000.0), ("smallest", 12_000.0)] {
        let mut bytes = 0;
        let mut slowest: f64 = 0.0;
        for name in SCREENS {
            let start = Instant::now();
            bytes += stored_bytes(&screen_path(samples, name), &["--compress", method])?;
            slowest = slowest.max(start.elapsed().as_secs_f64());
        }
        report(method, bytes as f64, "B", Goal::AtMost(goal));
        // An unoptimised build's time says nothing.
        if !cfg!(debug_assertions) {
            report("  the slowest to convert", 1000.0 * slowest, "ms", Goal::AtMost(300.0));
        }
    }
    PHOTOS.iter().try_for_each(|&(name, peer_bytes)| photo(samples, name, peer_bytes))
}

/// Compares a photo in 16 colours with the smallest JPEG that is as near to it.
fn photo(samples: &Path, name: &str, peer_bytes: f64) -> Outcome<()> {
    let path = &samples.join(format!("assets/photos/{name}_320x240.png"));
    let wanted = psnr(path, &["--colors", "16"])?;
    println!("\nThe photo {name}.png, at a PSNR of {wanted:.1} dB");
    for method in ["auto", "smallest"] {
        let bytes = stored_bytes(path, &["--colors", "16", "--compress", method])?;
        println!("  {:<34}{bytes:>8} B", format!("16 colours, {method}"));
    }
    let (mut too_low, mut enough): (u8, u8) = (0, 100);
    while enough - too_low > 1 {
        let quality = too_low.midpoint(enough);
        if psnr(path, &["--compress", "jpeg", "--quality", &quality.to_string()])? >= wanted {
            enough = quality;
        } else {
            too_low = quality;
        }
    }
    let bytes = stored_bytes(path, &["--compress", "jpeg", "--quality", &enough.to_string()])?;
    report(&format!("JPEG, quality {enough}"), bytes as f64, "B", Goal::AtMost(peer_bytes));
    Ok(())
}

/// Converts a picture into a file with this name, and returns its path.
fn convert(picture: &Path, flags: &[&str], name: &str) -> Outcome<PathBuf> {
    let start = ["convert", &picture.to_string_lossy(), "--no-cache", "--force", "-o", name];
    gridsprite(&[&start, flags].concat(), Path::new(FOLDER))?;
    Ok(Path::new(FOLDER).join(name))
}

fn stored_bytes(picture: &Path, flags: &[&str]) -> Outcome<u64> {
    Ok(fs::metadata(convert(picture, flags, "stored.bin")?)?.len())
}

/// Measures how near an RGB565 panel's picture is to the original, as peak signal-to-noise ratio.
fn psnr(picture: &Path, flags: &[&str]) -> Outcome<f64> {
    // Converting again spells out any palette.
    let shown = convert(
        &convert(picture, flags, "shown.png")?,
        &["--bpp", "24", "--display", "rgb888"],
        "shown.bin",
    )?;
    let (info, original) = decode(picture)?;
    let original = original.chunks(info.color_type.samples()).flat_map(|pixel| &pixel[..3]);
    let errors: Vec<f64> =
        original.zip(fs::read(shown)?).map(|(&a, b)| f64::from(a.abs_diff(b)).powi(2)).collect();
    Ok(10.0 * (255.0 * 255.0 * errors.len() as f64 / errors.iter().sum::<f64>()).log10())
}
