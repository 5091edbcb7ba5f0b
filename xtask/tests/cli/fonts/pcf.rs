//! Tests PCF fonts, in each of their layouts.

use std::io::Write;

use flate2::write::GzEncoder;

use super::*;

const BIG_ENDIAN: u32 = 4;
const HIGH_BIT_FIRST: u32 = 8;
const COMPRESSED: u32 = 0x100;

const DRAWN: &str = "#.......## .#......#. ..........";

/// Writes a font in KOI8-R whose `Д` is the first two rows of `DRAWN`, laid out as `format` says.
fn pcf(format: u32) -> Vec<u8> {
    let numbers = |width: usize, values: &[i32]| -> Vec<u8> {
        let bytes = |value: &i32| match format & BIG_ENDIAN {
            0 => value.to_le_bytes()[..width].to_vec(),
            _ => value.to_be_bytes()[4 - width..].to_vec(),
        };
        values.iter().flat_map(bytes).collect()
    };
    let strings = b"CHARSET_REGISTRY\0KOI8\0CHARSET_ENCODING\0R\0".to_vec();
    let property = |key, value| [numbers(4, &[key]), vec![1], numbers(4, &[value])].concat();
    let length = numbers(4, &[strings.len() as i32]);
    let properties =
        [numbers(4, &[2]), property(0, 17), property(22, 39), vec![0; 2], length, strings];
    let metrics = match format & COMPRESSED {
        0 => [numbers(4, &[1]), numbers(2, &[0, 10, 10, 2, 0, 0])],
        _ => [numbers(2, &[1]), [0, 10, 10, 2, 0].map(|number| number + 0x80).to_vec()],
    };
    let data = bitmap(format);
    let tables = [
        (1, properties.concat()),
        (2, [vec![0; 8], numbers(4, &[2, 1])].concat()),
        (4, metrics.concat()),
        (8, [numbers(4, &[1, 0]), numbers(4, &[data.len() as i32; 4]), data].concat()),
        (32, numbers(2, &[0xE3, 0xE4, 0, 0, 0, -1, 0])),
    ];
    let mut contents = [&b"\x01fcp"[..], &5_u32.to_le_bytes()].concat();
    let mut bodies: Vec<u8> = Vec::new();
    for (kind, table) in tables {
        let entry = [kind, format, table.len() as u32 + 4, 88 + bodies.len() as u32];
        contents.extend(entry.into_iter().flat_map(u32::to_le_bytes));
        bodies.extend(format.to_le_bytes().into_iter().chain(table));
    }
    [contents, bodies].concat()
}

/// Stores each row as words, whose bits and bytes each run one way or the other.
fn bitmap(format: u32) -> Vec<u8> {
    let (padding, unit) = (1 << (format & 3), 1 << (format >> 4 & 3));
    let mut data: Vec<u8> = Vec::new();
    for row in DRAWN.split(' ').take(2) {
        let mut words = vec![0_u32; 2_usize.next_multiple_of(padding) / unit];
        for (x, _) in row.match_indices('#') {
            let bit = x % (8 * unit);
            let bit = if format & HIGH_BIT_FIRST == 0 { bit } else { 8 * unit - 1 - bit };
            words[x / (8 * unit)] |= 1 << bit;
        }
        data.extend(words.iter().flat_map(|word| match format & BIG_ENDIAN {
            0 => word.to_le_bytes()[..unit].to_vec(),
            _ => word.to_be_bytes()[4 - unit..].to_vec(),
        }));
    }
    data
}

#[test]
fn each_layout_draws_the_same() {
    for order in [0, BIG_ENDIAN, HIGH_BIT_FIRST, BIG_ENDIAN | HIGH_BIT_FIRST] {
        for layout in [0x00, 0x02 | COMPRESSED, 0x11, 0x22, 0x13] {
            let format = order | layout;
            assert_eq!(written(&project("f.pcf", pcf(format), ""), "Д"), DRAWN, "{format:#x}");
        }
    }
}

#[test]
fn a_gzipped_font_is_read_as_it_is_shipped() {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&pcf(0xE)).unwrap();
    let zipped = encoder.finish().unwrap();
    let whole = project("tiny.pcf.gz", &zipped, "");
    assert_eq!(written(&whole, "Д"), DRAWN);
    whole.run("convert tiny.pcf.gz -o t.rs").exits(0);
    assert!(whole.read("t.rs").contains("static TINY:"));
    refuses(&project("f.pcf.gz", &zipped[..40], ""), "font f.pcf.gz:1:1", "gzip data is damaged");
}

#[test]
fn a_damaged_font_is_read_or_refused() {
    let font = pcf(0xE);
    refuses(&project("f.pcf", &font[..font.len() - 1], ""), "font f.pcf:1:1", "encodings");
    let errors = errors_after_damage("pcf", "", |number| pcf([0xE, 0x122][number % 2]));
    assert!((20..280).contains(&errors), "{errors}");
}
