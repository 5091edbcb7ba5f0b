//! Tests reading other tools' palette files.

mod adobe;
mod binary;
mod css;
mod folder;
mod outcome;
mod pictures;
mod published;
mod text;
pub mod tokens;
mod writing;

use crate::image_files::{rgb, rgba_png};
use crate::palettes::shown;
use crate::project::Project;

/// Three colours, of which one is a repeat that every reader must keep.
const COLORS: [u32; 3] = [0x1122_33FF, 0xFF80_00FF, 0xFF80_00FF];

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let gimp = "\u{FEFF}GIMP Palette\r\nName: X\r\nColumns: 4\r\n# c\r\n 17  34  51\tdeep sea\r\n255 128 0 Untitled\r\n255\t128\t0\tUntitled";
    let jasc = "JASC-PAL\n0100\n3\n17 34 51 \n255 128 0\n255 128 0 255\n\n";
    let mut act = rgb(&COLORS);
    act.resize(768, 0);
    let riff =
        b"RIFF\x1C\0\0\0PAL data\x10\0\0\0\0\x03\x03\0\x11\x22\x33\0\xFF\x80\0\0\xFF\x80\0\0";
    let orange: (&str, &str, &[f32]) = ("b", "RGB ", &[1.0, 0.502, 0.0]);
    let levels = ("b", [0, 0xFFFF, 0x8080, 0, 0]);
    vec![
        ("p.gpl", gimp.into()),
        ("p.txt", gimp.into()),
        (
            "p.gpl",
            b"GIMP Palette\nChannels: RGBA\n17 34 51 255 1\n255 128 0 0 2\n255 128 0 9".into(),
        ),
        ("p.hex", b"\n112233\n\n#Ff8000\nff8000\n".into()),
        ("p.hex", b"112233AA\r\nFF8000AA\r\nFF800000".into()),
        ("p.txt", b"; colours\nAA112233\nFFFF8000 ; orange\n00FF8000".into()),
        ("p.hex", b";paint.net Palette File\nFF112233\nFFFF8000\nFFFF8000".into()),
        ("p.pal", jasc.into()),
        (
            "p.gpl",
            jasc.encode_utf16()
                .fold(vec![0xFF, 0xFE], |bytes, unit| [&bytes[..], &unit.to_le_bytes()].concat()),
        ),
        ("p.pal", riff.into()),
        ("p.pal", rgb(&COLORS)),
        ("p.act", [&act[..], &[0, 3, 0, 0]].concat()),
        ("p.css", b":root {\r\n --a: #123; --b: rgb(255 128 0);\r\n --c: var(--b) }".into()),
        (
            "p.tokens.json",
            br##"{"a": {"$value": "#123"}, "b": {"$value": "#FF8000"}, "c": {"$value": "{b}"}}"##
                .into(),
        ),
        ("p.ase", adobe::ase(&[("a", "RGB ", &[0.067, 0.133, 0.2]), orange, orange])),
        ("p.aco", adobe::aco(2, &[("a", [0, 0x1111, 0x2222, 0x3333, 0]), levels, levels])),
        ("p.png", rgba_png(3, &COLORS)),
        ("p.png", rgba_png(6, &COLORS.map(|color| [color; 2]).concat().repeat(2))),
        ("p.png", rgba_png(2, &COLORS.map(|color| [color; 4]).concat())),
        ("p.png", rgba_png(2, &[&COLORS[..], &[0]].concat())),
    ]
}

#[test]
fn every_format_gives_the_same_slots_as_a_file_in_the_folder_and_as_a_base() {
    for (index, (name, bytes)) in files().into_iter().enumerate() {
        let project = Project::empty();
        project.write(&format!("palettes/{name}"), bytes).write("palettes/README.txt", "Notes");
        project.write(
            "palettes/child.toml",
            format!("extends = '{}'", if index % 2 == 0 { "P" } else { name }),
        );
        project
            .write("assets.toml", "version = 1\ndefault_palette = 'child'")
            .run("check --deny-warnings")
            .exits(0);
        for palette in [&format!("palettes/{name}"), "p", "child"] {
            assert_eq!(project.colors(palette), ["#112233", "#FF8000", "#FF8000"], "file {index}");
        }
    }
}

#[test]
fn only_names_that_can_be_looked_up_are_kept() {
    let project = Project::empty();
    project.write("p.gpl", "GIMP Palette\n0 0 0 deep sea\n1 1 1 123456\n2 2 2 Same\n3 3 3 same");
    let slots = shown(&project, "p.gpl")["slots"].clone();
    assert_eq!(
        [0, 1, 2, 3].map(|slot| slots[slot]["name"].as_str()),
        [Some("deep sea"), None, None, None]
    );
}

#[test]
fn a_bad_file_is_named_for_what_it_seems_to_be() {
    let photo: Vec<u32> = (0..400).map(|n| n << 8 | 0xFF).collect();
    for (name, bytes, cause) in [
        ("p.pal", &b"11223344"[..], "could be RRGGBBAA or AARRGGBB"),
        ("p.ase", b"ASEF\0\x01\0\0", "Adobe Swatch Exchange"),
        ("p.hex", b"{\"colors\": []}", "JSON"),
        ("p.gpl", b"GIMP Palette\nName: X\n#\n", "no colours"),
        ("p.hex", b"", "no colours"),
        ("p.gpl", b"GIMP Palette\n0 0 0\n1 2 300", "p.gpl:3:1"),
        ("p.hex", b"112233\n11223", "p.hex:2:1"),
        ("p.hex", "112233\n".repeat(257).as_bytes(), "more than 256 colours"),
        ("p.pal", b"JASC-PAL\n0100\n3\n1 2 3", "3 colours, but the file has 1"),
        ("p.pal", b"RIFF\0\0\0\0PAL data\0\0\0\0\0\x03\x09\0", "cut short"),
        ("p.act", &[0; 700], "700 bytes of binary data"),
        ("p.png", &rgba_png(20, &photo), "seems to be a picture"),
    ] {
        Project::empty().write(name, bytes).run(&format!("palette {name}")).exits(1).says(cause);
    }
}

#[test]
fn a_damaged_file_is_a_palette_or_an_error_that_names_it() {
    let mut rng = fastrand::Rng::with_seed(13);
    let (mut accepted, mut refused) = (0, 0);
    for (name, bytes) in files() {
        let project = Project::empty();
        let manifest = format!(
            "version = 1\npalettes = '{name}'\noutputs = [{{ format = 'c', path = 'out' }}]"
        );
        project.write("assets.toml", manifest);
        for _ in 0..40 {
            let mut damaged = bytes[..rng.usize(bytes.len() / 2..=bytes.len())].to_vec();
            let at = rng.usize(..damaged.len());
            damaged[at] = rng.choice([0, b' ', b'\n', b'9', 0xC3, 0xFF]).unwrap();
            project.write(name, damaged);
            match gridsprite::generate(project.path("assets.toml")) {
                Ok(_) => {
                    assert!(project.read("out/assets.h").contains("palette"));
                    accepted += 1;
                }
                Err(findings) => {
                    assert!(
                        findings.iter().all(|finding| finding.file().ends_with(name)),
                        "{findings}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted >= 10 && refused >= 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_written_palette_reads_back_the_same() {
    let project = Project::chess();
    for name in ["out.toml", "out.gpl", "out.hex"] {
        project.run(&format!("palette wood -o {name}")).exits(0);
        assert_eq!(project.colors(name), project.colors("wood"));
    }
    assert_eq!(shown(&project, "out.gpl")["slots"], shown(&project, "wood")["slots"]);
    assert!(
        project.read("out.toml").contains("rgb565 = 0x1907")
            && project.read("out.toml").contains("[roles]")
    );
    project.run("palette wood -o palettes/wood.toml").exits(1).says("is an input");
    project.run("palette wood -o out.act").exits(2);
}
