//! Compares conversions with LittleCMS's, for the profiles that Debian ships.

use std::fs;
use std::path::{Path, PathBuf};

use jpeg_encoder::ColorType;

use crate::decoding::{pixels, pixels_with};
use crate::image_files::metadata::{iccp, jpeg, with_chunks};
use crate::image_files::png;
use crate::project::Project;

/// The most levels by which a channel may differ.
const TOLERANCE: u8 = 2;

/// Lists the profiles for pictures with these channels, and not those that name colours.
fn profiles(channels: &[u8; 4]) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = glob::glob("/usr/share/color/icc/**/*.icc").unwrap().map(Result::unwrap);
    let files = paths.map(|path| (path.clone(), fs::read(path).unwrap()));
    let is_for_pictures =
        |bytes: &[u8]| [b"mntr", b"prtr", b"spac"].iter().any(|it| bytes[12..16] == **it);
    files.filter(|(_, bytes)| bytes[16..20] == *channels && is_for_pictures(bytes)).collect()
}

/// Makes random colours of so many channels, after the darkest and the lightest.
fn colors(channels: usize) -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(3);
    let random = (0..200).map(|_| (0..channels).map(|_| rng.u8(..)).collect());
    [vec![0; channels], vec![255; channels]].into_iter().chain(random).collect()
}

/// Asks `transicc` what the colours are in sRGB. It takes inks as percentages.
#[track_caller]
fn assert_agrees(profile: &Path, colors: &[Vec<u8>], ours: &[[u8; 3]]) {
    let scale = if colors[0].len() == 4 { 100.0 / 255.0 } else { 1.0 };
    let typed = colors.iter().flatten().map(|&level| format!("{}\n", f64::from(level) * scale));
    let project = Project::empty();
    project.write("in", typed.collect::<String>());
    let script = format!("transicc -n -i '{}' -o '*sRGB' <in >out", profile.display());
    project.run_in_shell(&script).exits(0);
    let level = |word: &str| word.parse::<f64>().unwrap().round() as u8;
    let theirs: Vec<u8> = project.read("out").split_whitespace().map(level).collect();
    assert_eq!(theirs.len(), 3 * ours.len());
    for ((color, ours), theirs) in colors.iter().zip(ours).zip(theirs.chunks(3)) {
        let agrees = ours.iter().zip(theirs).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE);
        assert!(agrees, "{profile:?} at {color:?}: {ours:?}, not {theirs:?}");
    }
}

#[test]
#[ignore = "needs liblcms2-utils, icc-profiles-free, colord-data and libgs-common: `.ci/run readers`"]
fn rgb_and_grey_agree() {
    for (channels, kind, fewest) in
        [(b"RGB ", png::ColorType::Rgb, 30), (b"GRAY", png::ColorType::Grayscale, 5)]
    {
        let (profiles, colors) = (profiles(channels), colors(kind.samples()));
        assert!(profiles.len() >= fewest, "{}", profiles.len());
        let plain = png(colors.len() as u32, 1, &colors.concat(), |it| it.set_color(kind));
        for (path, profile) in profiles {
            let file = with_chunks(&plain, &[("iCCP", &iccp(&profile))]);
            assert_agrees(&path, &colors, &pixels(&file));
        }
    }
}

#[test]
#[ignore = "needs liblcms2-utils and libgs-common: `.ci/run readers`"]
fn cmyk_agrees() {
    let (profiles, colors) = (profiles(b"CMYK"), colors(4));
    assert!(profiles.len() >= 2);
    for (path, profile) in profiles {
        let file = jpeg(ColorType::Cmyk, &colors, |it| it.add_icc_profile(&profile).unwrap());
        let flags = format!("--resize 1x{} --fit stretch --filter nearest", colors.len());
        assert_agrees(&path, &colors, &pixels_with(&file, &flags));
    }
}

/// `jpgicc` writes another JPEG, which loses a little, so only the mean is compared.
#[test]
#[ignore = "needs liblcms2-utils and the public samples: `.ci/run samples`"]
fn the_samples_photo_in_adobe_rgb_agrees() {
    let samples = PathBuf::from(std::env::var_os("SAMPLES").expect("SAMPLES is not set"));
    let photo = fs::read(samples.join("assets/photos/rocket_progressive.jpg")).unwrap();
    let project = Project::empty();
    project.write("in.jpg", &photo).run_in_shell("jpgicc -q100 in.jpg out.jpg").exits(0);
    let [ours, theirs] = [photo, fs::read(project.path("out.jpg")).unwrap()]
        .map(|file| pixels_with(&file, "--resize 80x50 --fit stretch").concat());
    let distance: usize = ours.iter().zip(&theirs).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(distance < ours.len(), "{distance} over {} levels", ours.len());
}
