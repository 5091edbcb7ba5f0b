//! Tests the fonts among the public samples.

use std::path::Path;

use super::*;
use crate::sizes::{bytes, sizes};

fn sample(name: &str) -> Vec<u8> {
    let samples = std::env::var_os("SAMPLES").expect("SAMPLES is not set");
    std::fs::read(Path::new(&samples).join("assets/fonts").join(name)).unwrap()
}

const MONTSERRAT: &str = "Montserrat-Medium.ttf";

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn rust_is_smaller_than_what_the_other_converters_write() {
    let russian = "size = 16\nbpp = 4\nchars = ['0x20-0x7E', '0x410-0x44F', 'Ёё']";
    let ascii = "chars = '0x20-0x7E'";
    for (name, keys, theirs) in
        [("helvR12.bdf", ascii, 1465), ("6x10.bdf", ascii, 979), (MONTSERRAT, russian, 11_404)]
    {
        let project = project(name, sample(name), keys);
        project.edit("assets.toml", "'bin'", "'rust', compress = 'auto'");
        assert!(bytes(&sizes(&project)) < theirs, "{name}");
    }
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn the_pixel_font_is_crisp_at_its_size_and_at_twice_that() {
    let ascii = String::from_iter(' '..='~');
    let drawn = |keys| written(&project("f.ttf", sample("PressStart2P-Regular.ttf"), keys), &ascii);
    let crisp = drawn("size = 8");
    assert_eq!(drawn("size = 8\nbpp = 8"), crisp);
    let doubled = crisp.split(' ').map(|row| row.replace('.', "..").replace('#', "##"));
    let doubled: Vec<String> = doubled.flat_map(|row| [row.clone(), row]).collect();
    assert_eq!(drawn("size = 16\nbpp = 4"), doubled.join(" "));
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn a_real_font_that_is_damaged_is_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut outcomes = [0, 0];
    for round in 0..60 {
        let mut font = sample(MONTSERRAT);
        for _ in 0..1 << (round % 10) {
            let at = rng.usize(..font.len());
            font[at] = rng.u8(..);
        }
        let project = project("f.ttf", font, &format!("size = 12\nbpp = {}", 1 << (round % 3)));
        let status = project.command("").arg("gen").output().unwrap().status.code().unwrap();
        outcomes[status as usize] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}
