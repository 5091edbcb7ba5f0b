use fastrand::Rng;
use gridsprite_runtime::stream::{WINDOW, mask_window};

use super::*;

const BYTES: StreamLayout = StreamLayout { stride: 4, unit: 1, window: WINDOW };

fn encoded(method: Compression, bytes: &[u8], layout: StreamLayout) -> Vec<u8> {
    let mut stream = Vec::new();
    match method {
        Compression::Lz => lz::encode(bytes, layout, &mut stream),
        _ => rle::encode(bytes, layout.unit, &mut stream),
    }
    stream
}

/// Decodes LZ as `docs/reference/streams.md` describes it, a bit at a time and with no window.
/// Asserts that no copy reaches too far back.
fn lz_as_documented(stream: &[u8], layout: StreamLayout, length: usize) -> Vec<u8> {
    let mut bits =
        stream.iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
    let mut take = |count: usize| (0..count).fold(0, |value, _| value << 1 | bits.next().unwrap());
    let literal_bits = take(4) + 1;
    let row = layout.stride / layout.unit;
    let mut units: Vec<usize> = Vec::new();
    while units.len() * layout.unit < length {
        let distance = match take(2) {
            0b00 => {
                units.push(take(literal_bits));
                continue;
            }
            0b01 => row,
            0b10 if take(1) == 0 => 1,
            0b10 => take(5) + 2,
            _ if take(1) == 0 => take(10) + 1,
            _ if take(1) == 0 => row + 1,
            _ => row - 1,
        };
        assert!((1..=layout.window).contains(&(distance * layout.unit)));
        let zeros = (0..).find(|_| take(1) == 1).unwrap();
        for _ in 0..(4 << zeros | take(zeros + 2)) - 3 {
            units.push(units.len().checked_sub(distance).map_or(0, |from| units[from]));
        }
    }
    assert!(bits.count() < 8);
    units
        .iter()
        .flat_map(|&unit| (unit as u16).to_be_bytes().into_iter().skip(2 - layout.unit))
        .collect()
}

/// Makes data with noise, long runs, and repeats that are near, far and out of reach.
fn sample(rng: &mut Rng, length: usize) -> Vec<u8> {
    let highest = [1, 15, 255][rng.usize(..3)];
    let longest = [0, 5, 300, 70_000][rng.usize(..4)];
    let mut bytes = Vec::new();
    while bytes.len() < length {
        bytes.push(rng.u8(..=highest));
        let distance = [1, 2, rng.usize(1..40), rng.usize(740..860)][rng.usize(..4)];
        for _ in 0..rng.usize(..=longest).min(length - bytes.len()) {
            bytes.push(bytes[bytes.len().saturating_sub(distance)]);
        }
    }
    bytes
}

fn samples() -> impl Iterator<Item = (Vec<u8>, StreamLayout)> {
    let mut rng = Rng::with_seed(1);
    // The longest two cross the encoder's segments.
    let lengths = (1..40).chain((0..60).map(|step| 40 + 61 * step)).chain([65_533, 70_001]);
    lengths.map(move |units| {
        let unit = rng.usize(1..=2);
        let row = [1, 2, rng.usize(3..40), rng.usize(370..900)][rng.usize(..4)];
        let window = [WINDOW, WINDOW - mask_window(16, 1), mask_window(16, 1)][rng.usize(..3)];
        (sample(&mut rng, units * unit), StreamLayout { stride: row * unit, unit, window })
    })
}

#[test]
fn every_stream_decodes_to_its_source_and_within_the_room_set_aside() {
    for (bytes, layout) in samples() {
        for method in [Compression::Rle, Compression::Lz] {
            let stream = encoded(method, &bytes, layout);
            let mut decoded = vec![0xAA; bytes.len()];
            decode(&stream, method, layout, &mut decoded);
            assert!(decoded == bytes, "{method:?} of {} bytes", bytes.len());
            assert!(stream.len() <= worst_case_bytes(bytes.len()));
            if method == Compression::Lz {
                assert!(lz_as_documented(&stream, layout, bytes.len()) == bytes);
            }
        }
    }
}

#[test]
fn lz4_is_read_by_another_decoder_and_keeps_the_rules_of_its_end() {
    for (bytes, _) in samples() {
        let mut block = Vec::new();
        lz4::encode(&bytes, &mut block);
        assert!(lz4_flex::decompress(&block, bytes.len()).unwrap() == bytes);
        assert!(block.ends_with(&bytes[bytes.len().saturating_sub(5)..]));
    }
    // A copy of 7 would start 12 from the end of the first, and 11 from the end of the second.
    let blocks = [13, 12].map(|length| {
        let mut block = Vec::new();
        lz4::encode(&vec![9; length], &mut block);
        block
    });
    assert_eq!(blocks[0], [0x13, 9, 1, 0, 0x50, 9, 9, 9, 9, 9]);
    assert_eq!(blocks[1], [&[0xC0][..], &[9; 12]].concat());
}

/// Streams are stored by users, so these bytes must decode the same for ever.
#[test]
fn the_documented_examples_hold() {
    let picture = [0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7];
    let lz = [0b0010_0110, 0b1001_0110, 0b0100_0111, 0b1001_1110, 0b0110_0000];
    let rle = [2, 0, 2, 5, 2, 0, 2, 5, 4, 7];
    for (method, stream) in [(Compression::Lz, &lz[..]), (Compression::Rle, &rle)] {
        let mut decoded = [0xAA; 12];
        decode(stream, method, BYTES, &mut decoded);
        assert_eq!(decoded, picture);
        assert!(encoded(method, &picture, BYTES).len() <= stream.len());
    }
}

#[test]
fn half_a_unit_at_the_end_is_a_padded_literal() {
    let layout = StreamLayout { unit: 2, ..BYTES };
    assert_eq!(encoded(Compression::Rle, &[7; 5], layout), [2, 7, 7, 0x81, 7, 0]);
}

#[test]
fn the_context_coder_writes_its_documented_example() {
    let picture = [0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7];
    let mut stream = Vec::new();
    Reading::symbols(Depth::Eight, 0).encode(&picture, 4, &mut new_model(), &mut stream);
    assert_eq!(stream, [0x03, 0x3F, 0x48, 0x02, 0xD1, 0x00, 0x00, 0x00]);
}
