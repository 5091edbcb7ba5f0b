//! Seeded mutations of good input. A parser gives a value or a printable error, and never panics.

mod fonts;

use std::path::Path;

use fastrand::Rng;
use gridsprite_compile::load::palette;
use gridsprite_import::grid;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::Legend;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Source, Span};
use gridsprite_model::text;

/// Pieces that parsers treat specially.
const TOKENS: [&str; 16] = [
    "\n", "\r", "\n\n", " ", "\t", "//", "/", "#", "0x", "256", "é", "█", "\u{FEFF}", "\u{2028}",
    "\0", "=",
];

fn mutations(seeds: &[&[u8]], mut parse: impl FnMut(&[u8], &mut Diagnostics) -> bool) {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    const RUNS: usize = 1500;
    for run in 0..RUNS {
        let mut bytes = seeds[run % seeds.len()].to_vec();
        for _ in 0..rng.usize(1..4) {
            let (start, from) = (rng.usize(..=bytes.len()), rng.usize(..=bytes.len()));
            let end = bytes.len().min(start + rng.usize(..3));
            let insertion = match rng.u8(..3) {
                0 => vec![rng.u8(..)],
                1 => TOKENS[rng.usize(..TOKENS.len())].into(),
                _ => bytes[from..bytes.len().min(from + rng.usize(..8))].to_vec(),
            };
            bytes.splice(start..end, insertion);
        }
        let mut diagnostics = Diagnostics::default();
        let is_accepted = parse(&bytes, &mut diagnostics);
        let report = diagnostics.to_string();
        assert_eq!(is_accepted, diagnostics.errors() == 0, "{}\n{report}", bytes.escape_ascii());
        accepted += usize::from(is_accepted);
    }
    assert!((1..RUNS).contains(&accepted), "the mutations reached only one outcome");
}

#[test]
fn grids() {
    let size = Span::file(Path::new("assets.toml")).with(Size { width: 3, height: 2 });
    for options in [
        grid::GridOptions { legend: Legend::Hex, size: None, subject: grid::GridSubject::Map },
        grid::GridOptions {
            legend: Legend::Custom(&['.', '1', '█']),
            size: Some(&size),
            subject: grid::GridSubject::Sprite,
        },
    ] {
        mutations(
            &[b"// x\n.1.\n111\n\n  1.1 // y\n  ...\n", "█1.\r\n.██\r\n".as_bytes()],
            |bytes, diagnostics| {
                let source = diagnostics.ok(text::decode_own_format(Path::new("a.txt"), bytes));
                let drawing = source.and_then(|source| grid::parse(&source, options, diagnostics));
                let Some(drawing) = drawing else { return false };
                for frame in &drawing.frames {
                    assert!(usize::from(frame.highest()) < drawing.symbols.len());
                    assert!(options.size.is_none_or(|size| frame.size() == size.value));
                }
                true
            },
        );
    }
}

#[test]
fn palettes() {
    for (name, seed) in [
        ("a.toml", &b"name = 'A'\n[slots]\n0 = '#123'\n1 = { name = 'b', color = [1, 2, 3], rgb565 = 0 }\n"[..]),
        ("a.gpl", b"GIMP Palette\nName: a\n#\n  1   2   3\tone\n255 255 255\n"),
        ("a.pal", b"JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n4 5 6\r\n"),
        ("a.pal", b"RIFF\x18\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0abc\0def\0"),
        ("a.txt", b"; paint.net\nFF102030\n#405060\n"),
        ("a.act", &[200; 772]),
        ("a.json", br##"{"a":{"x":{"$value":"#123"}},"b":{"$extends":"{a}"},"c":{"$ref":"#/b/x"}}"##),
        ("a.css", b":root { --a: #123; --b: var(--a, red) } .dark { --c: oklch(50% .1 9) }"),
        ("a.aco", b"\0\x02\0\x01\0\0abcdefgh\0\0\0\x02\0a\0\0"),
        ("a.ase", b"ASEF\0\x01\0\0\0\0\0\x01\0\x01\0\0\0\x0C\0\x01\0\0Gray?\0\0\0"),
    ] {
        mutations(&[seed], |bytes, diagnostics| {
            let body = palette::decode(Path::new(name), Some(bytes), diagnostics).body;
            body.inspect(|body| assert!(body.slots.len() <= 256)).is_some()
        });
    }
}

#[test]
fn colours() {
    mutations(&[b"#1af", b"0x11AAFF", b"11aaff"], |bytes, diagnostics| {
        let source = Source::new("", String::from_utf8_lossy(bytes));
        let color = Rgb::parse(&source.text).ok_or_else(|| {
            Diagnostic::error(Code::Value, &source.span(0..source.text.len()), "no colour")
        });
        diagnostics
            .ok(color)
            .inspect(|color| assert_eq!(Rgb::parse(&color.to_string()), Some(*color)))
            .is_some()
    });
}

#[test]
fn placements() {
    mutations(&[b"r3k2r/8/8/3Pp3/8/8/PP4pp/RNBQK3 w Qkq e6 0 1"], |bytes, diagnostics| {
        diagnostics
            .ok(gridsprite_review::render::fen::parse(&String::from_utf8_lossy(bytes)))
            .is_some()
    });
}
