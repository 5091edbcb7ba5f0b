//! Tests Adobe's `.ase` and `.aco` swatches.

use super::outcome::{read, refused};

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn name(name: &str) -> Vec<u8> {
    let length = name.encode_utf16().count() as u16 + 1;
    words([length].into_iter().chain(name.encode_utf16()).chain([0]))
}

fn block(kind: u16, body: &[u8]) -> Vec<u8> {
    [&kind.to_be_bytes()[..], &(body.len() as u32).to_be_bytes(), body].concat()
}

/// Makes an `.ase` file with these swatches in one group.
pub fn ase(swatches: &[(&str, &str, &[f32])]) -> Vec<u8> {
    let mut bytes = [&b"ASEF"[..], &words([1, 0, 0, swatches.len() as u16 + 2])].concat();
    bytes.extend(block(0xC001, &name("Group")));
    for (title, model, levels) in swatches {
        let levels = Vec::from_iter(levels.iter().flat_map(|level| level.to_be_bytes()));
        bytes.extend(block(1, &[&name(title)[..], model.as_bytes(), &levels, &[0, 2]].concat()));
    }
    bytes.extend(block(0xC002, &[]));
    bytes
}

/// Makes a section of an `.aco` file. Only version 2 has the names.
pub fn aco(version: u16, swatches: &[(&str, [u16; 5])]) -> Vec<u8> {
    let mut bytes = words([version, swatches.len() as u16]);
    for (title, color) in swatches {
        bytes.extend(words(*color));
        if version == 2 {
            bytes.extend([vec![0, 0], name(title)].concat());
        }
    }
    bytes
}

const ACO_SWATCHES: [(&str, [u16; 5]); 3] = [
    ("Grün 🌿", [0, 0x1111, 0xFFFF, 0x3333, 0]),
    ("hsb", [1, 49151, 43690, 39321, 0]),
    ("lab", [7, 3239, 3842, (-4769_i16).cast_unsigned(), 0]),
];

#[test]
fn an_ase_file_gives_its_swatches_in_each_model_of_light() {
    let slots = read(
        "p.ase",
        ase(&[
            ("Grün 🌿", "RGB ", &[0.2, 1.0, 0.0]),
            ("", "LAB ", &[0.3239, 38.42, -47.69]),
            ("grey", "Gray", &[0.2]),
        ]),
    );
    assert_eq!(slots.colors, [0x33FF00, 0x663399, 0x333333]);
    assert_eq!(slots.names, [Some("Grün 🌿".to_owned()), None, Some("grey".to_owned())]);
}

#[test]
fn an_aco_file_may_have_either_section_or_both() {
    let [first, second] = [1, 2].map(|version| aco(version, &ACO_SWATCHES));
    let both = [&first[..], &second].concat();
    let with_folders = [&both[..], b"8BIMphry\0\0\0\0"].concat();
    for (bytes, has_names) in [(first, false), (second, true), (both, true), (with_folders, true)] {
        let slots = read("p.aco", bytes);
        assert_eq!(slots.colors, [0x11FF33, 0x663399, 0x663399]);
        assert_eq!(slots.names[0].as_deref(), has_names.then_some("Grün 🌿"));
    }
}

#[test]
fn inks_and_damage_are_refused() {
    let red: (&str, &str, &[f32]) = ("red", "RGB ", &[1.0, 0.0, 0.0]);
    let whole = ase(&[red]);
    for (bytes, code, words) in [
        (
            ase(&[red, ("cyan", "CMYK", &[1.0; 4])]),
            "color",
            "swatch 2 (cyan) of `p.ase` is in CMYK",
        ),
        (ase(&[("red", "RGB ", &[f32::NAN; 3])]), "color", "out of range"),
        (ase(&[red; 300]), "limit", "more than 256 colours"),
        (whole[..whole.len() - 6].to_vec(), "syntax", "cut short"),
        (whole[..whole.len() - 9].to_vec(), "syntax", "cut short"),
    ] {
        refused("p.ase", bytes, &format!("{code} p.ase:1:1"), words);
    }
    let (first, second) = (aco(1, &ACO_SWATCHES), aco(2, &ACO_SWATCHES));
    for (bytes, code, words) in [
        (aco(1, &[("", [2, 0, 0, 0, 0])]), "color", "swatch 1 of `p.aco` is in CMYK"),
        (aco(1, &[("", [8, 2500, 0, 0, 0])]), "color", "is in Grayscale"),
        ([&first[..], &aco(2, &ACO_SWATCHES[1..])].concat(), "value", "3 colours, and then 2"),
        ([&first[..], &second[..20]].concat(), "syntax", "cut short"),
    ] {
        refused("p.aco", bytes, &format!("{code} p.aco:1:1"), words);
    }
}
