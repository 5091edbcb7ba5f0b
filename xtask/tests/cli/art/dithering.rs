//! Tests `dither`, `threshold` and `invert`.

use super::{converted, distinct, gradient, letters, packed, refused, with_group};
use crate::image_files::rgba_png;
use crate::preview::{BLACK, Picture, RED, WHITE};

const METHODS: [&str; 3] = ["floyd-steinberg", "atkinson", "bayer"];

fn gray(level: u32) -> u32 {
    (level * 0x0101_0100) | 0xFF
}

fn dithered(width: u32, pixels: &[u32], flags: &str) -> Vec<u32> {
    converted("s.png", &rgba_png(width, pixels), flags).pixels
}

#[test]
fn a_pattern_gives_as_much_light_as_the_grey_did() {
    // Level 188 is half of white's light, and level 137 a quarter.
    for (method, level, percent) in [
        ("floyd-steinberg", 188, 50),
        ("floyd-steinberg", 137, 25),
        ("bayer", 188, 50),
        ("bayer", 137, 25),
        ("atkinson", 128, 50),
    ] {
        for display in ["mono", "bwr"] {
            let pixels = dithered(
                40,
                &[gray(level); 1600],
                &format!("--display {display} --dither {method}"),
            );
            let light = pixels.iter().filter(|&&pixel| pixel >> 24 > 128).count() / 16;
            assert!(light.abs_diff(percent) <= 2, "{method} on {display}: {light}%");
        }
    }
}

/// Dithers a picture, and returns the percentage of pixels that are neither black nor white.
fn colored_percent(pixels: &[u32], flags: &str) -> usize {
    let black_and_white = dithered(2, &[BLACK, WHITE], flags);
    let shown = dithered(64, pixels, flags);
    (100 * shown.iter().filter(|pixel| !black_and_white.contains(pixel)).count())
        .div_ceil(shown.len())
}

#[test]
fn a_grey_takes_no_coloured_ink_on_any_paper() {
    let ramp: Vec<u32> = (0..64 * 16).map(|index| gray(index % 64 * 4)).collect();
    // A JPEG leaves a grey a few levels off.
    let noisy =
        Vec::from_iter(ramp.iter().enumerate().map(|(at, pixel)| pixel ^ (at as u32 % 7) << 16));
    for display in ["bwr", "bwy", "acep7", "spectra6"] {
        for method in METHODS {
            let flags = format!("--display {display} --dither {method}");
            assert_eq!(colored_percent(&ramp, &flags), 0, "{flags}");
            assert_eq!(colored_percent(&noisy, &flags), 0, "{flags}");
        }
    }
}

#[test]
fn coloured_ink_comes_in_gradually_as_a_grey_is_tinted() {
    for method in METHODS {
        let flags = format!("--display acep7 --dither {method}");
        let [faint, slight, plain] =
            [12, 16, 40].map(|tint| colored_percent(&[gray(110) + (tint << 24); 64 * 16], &flags));
        assert!(
            0 < faint && faint <= 25 && slight <= 50 && slight < plain,
            "{method}: {faint} {slight} {plain}"
        );
    }
}

#[test]
fn a_colour_does_not_bleed_into_the_grey_beside_it() {
    let pixels = Vec::from_iter(
        (0..64 * 16).map(|index| if index % 64 < 32 { 0x20C060FF } else { gray(120) }),
    );
    let shown = dithered(64, &pixels, "--display acep7 --dither floyd-steinberg");
    let of_grey = Vec::from_iter(shown.chunks(64).flat_map(|row| &row[32..]).copied());
    assert_eq!(distinct(&of_grey), [0x393039FF, WHITE]);
}

#[test]
fn transparent_and_exact_pixels_are_left_alone_and_change_no_other() {
    for method in METHODS {
        for (display, exact) in [("mono", WHITE), ("bwr", RED), ("rgb332", RED), ("rgb565", BLACK)]
        {
            let flags = format!("--display {display} --colors display --dither {method}");
            let with = |pixel: u32| {
                let mut pixels = gradient();
                pixels.iter_mut().step_by(5).for_each(|old| *old = pixel);
                dithered(64, &pixels, &flags)
            };
            let shown = dithered(1, &[exact], &format!("--display {display}"))[0];
            let (holes, dots) = (with(0xFFFFFF00), with(exact));
            assert!(holes == with(0) && distinct(&holes).len() > 2, "{flags}");
            for (at, pair) in holes.into_iter().zip(dots).enumerate() {
                assert!(
                    if at % 5 == 0 { pair == (0, shown) } else { pair.0 == pair.1 },
                    "{flags} at {at}"
                );
            }
        }
    }
}

#[test]
fn with_bayer_what_stands_still_keeps_its_pixels_in_cells_of_any_size() {
    let pixel = |x: u32, y: u32| {
        if x == 2 + 14 * (x / 13) { WHITE } else { gradient()[(x % 13 * 4 + y * 128) as usize] }
    };
    let sheet: Vec<u32> = (0..26 * 11).map(|index| pixel(index % 26, index / 26)).collect();
    for colors in ["--colors 4", "--display mono"] {
        let pixels = dithered(26, &sheet, &format!("--cell 13x11 --dither bayer {colors}"));
        assert!(pixels.chunks(26).all(|row| row[4..13] == row[17..]), "{colors}");
    }
}

#[test]
fn a_themed_group_is_dithered_in_its_palette() {
    let project =
        with_group(&rgba_png(8, &[0xBC00BCFF; 64]), "match = 'nearest'\ndither = 'bayer'");
    let shown = letters(&Picture::of(&project, "--sprite g/s"));
    assert_eq!([shown.matches('R').count(), shown.matches('B').count()], [32, 32], "{shown}");
    assert!(Picture::of(&project, "Night --sprite g/s").pixels.contains(&0x000084FF));
}

#[test]
fn a_threshold_moves_what_is_lit_and_invert_swaps_it() {
    let grays = rgba_png(8, &[0, 39, 40, 127, 128, 254, 255, 255].map(gray));
    for (flags, lit) in [
        ("--colors display", 0b0000_1111),
        ("--threshold 40", 0b0011_1111),
        ("--threshold 255", 0b0000_0011),
        ("--invert", 0b1111_0000),
        ("--threshold 40 --invert --bake", 0b1100_0000),
    ] {
        assert_eq!(packed(&grays, &format!("--display mono {flags}")), [lit], "{flags}");
    }
    refused(&with_group(&grays, "invert = true"), "value assets.toml:26", "is for one-bit panels");
}
