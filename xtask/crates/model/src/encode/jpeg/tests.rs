use fastrand::Rng;

use super::huffman::HuffmanTable;
use super::*;
use crate::pixmap::Size;

#[test]
fn a_huffman_table_keeps_the_rules_however_uneven_its_symbols_are() {
    let mut rng = Rng::with_seed(1);
    for round in 0..40 {
        // Weights that double make the deepest tree there can be.
        let mut frequencies = [0; 256];
        for (symbol, count) in frequencies.iter_mut().enumerate().take(1 + 4 * round) {
            *count = if round % 2 == 0 { 1 << (symbol % 40) } else { rng.u64(1..1000) };
        }
        let table = HuffmanTable::new(&frequencies);
        assert_eq!(table.symbols.len(), 1 + 4 * round);
        let codes = table.symbols.iter().map(|&symbol| table.codes[usize::from(symbol)]);
        // As 16-bit prefixes, the codes' ranges must follow each other, and stop short of all ones.
        let mut end = 0;
        for (code, length) in codes {
            assert_eq!(code << (16 - length), end);
            end += 1 << (16 - length);
        }
        assert!(end < 1 << 16);
    }
}

#[test]
fn a_higher_quality_is_larger_and_nearer() {
    let size = Size { width: 37, height: 21 };
    let wave =
        |at: usize, step: usize| (at % size.width * step + at / size.width * 5).min(255) as u8;
    let picture =
        Pixmap::new(size, (0..size.area()).map(|at| [wave(at, 6), wave(at, 2), 90, 255]).collect());
    let results = [10, 50, 89, 100].map(|quality| {
        let jpeg = Jpeg::new(&picture, quality).unwrap();
        let channels =
            jpeg.decoded.pixels().as_flattened().iter().zip(picture.pixels().as_flattened());
        (jpeg.file.len(), channels.map(|(one, other)| one.abs_diff(*other)).max().unwrap())
    });
    assert!(
        results.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 > pair[1].1),
        "{results:?}"
    );
    assert!(results[3].1 <= 3, "{results:?}");
}
