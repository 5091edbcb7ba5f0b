//! Tests the streams of single frames in Rust.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridsprite_runtime::context::ContextDecoder;
use gridsprite_runtime::decoder::{CompressedPlane, Decoder, cells, unit};
use gridsprite_runtime::decoders;
use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::stream::WINDOW;

use crate::art::{Stream, damaged, streams};
use crate::reference::Model;

/// Runs the runtime's decoder for `length` bytes, a few units at a time.
fn decode(plane: CompressedPlane<'_>, length: usize, rng: &mut Rng) -> Vec<u8> {
    let (mut state, mut context, mut window) =
        (Decoder::START, [ContextDecoder::BLANK], [0; WINDOW]);
    let mut bytes: Vec<u8> = Vec::new();
    while bytes.len() < length {
        let at = bytes.len() % WINDOW;
        let end = at + (rng.usize(1..40) * plane.unit).min(WINDOW - at).min(length - bytes.len());
        decoders::decode(&mut state, &mut context, plane, cells(&mut window), at..end);
        bytes.extend(&window[at..end]);
    }
    bytes
}

fn plane<'a>(stream: &Stream, bytes: &'a [u8]) -> CompressedPlane<'a> {
    let Stream { method, encoding, width, .. } = *stream;
    let (stride, unit) = (encoding.stride(width), unit(encoding.bits(), method));
    CompressedPlane { stream: bytes, compression: method, stride, unit }
}

#[test]
fn the_reference_and_the_runtime_both_decode_what_the_context_coder_was_given() {
    let mut rng = Rng::with_seed(1);
    let mut headers: BTreeSet<u8> = BTreeSet::new();
    for stream in streams().iter().filter(|stream| stream.method == Compression::Context) {
        let (plane, length) = (plane(stream, &stream.bytes), stream.plain.len());
        let header = stream.bytes[0];
        assert!(
            Model::default().decode(&stream.bytes, plane.stride, length) == stream.plain,
            "{header}"
        );
        assert!(decode(plane, length, &mut rng) == stream.plain, "{header}");
        headers.insert(header);
    }
    // Symbols of each depth in both orders, pages, colours, and palettes of two and of three bytes.
    let wanted = [0, 1, 2, 3, 8, 9, 10, 11, 24, 4, 5, 12, 33, 35, 65, 67];
    assert!(wanted.iter().all(|header| headers.contains(header)), "{headers:?}");
}

/// Any bytes are a stream, even those that no encoder would write.
#[test]
fn the_runtime_equals_the_reference_on_random_bytes() {
    let mut rng = Rng::with_seed(2);
    for header in (0..16).chain([16, 24]).cycle().take(90) {
        let mut stream: Vec<u8> = vec![header];
        let highest = [255, 40, 3][rng.usize(..3)];
        stream.extend((0..rng.usize(..600)).map(|_| rng.u8(..=highest)));
        let stride = 12 * rng.usize(1..4);
        let plane =
            CompressedPlane { stream: &stream, compression: Compression::Context, stride, unit: 1 };
        let expected = Model::default().decode(&stream, stride, 20 * stride);
        assert!(decode(plane, 20 * stride, &mut rng) == expected, "{header}");
    }
}

/// Streams are stored by users, so these bytes must decode the same for ever.
#[test]
fn the_documented_example_holds() {
    let stream = [0x03, 0x3F, 0x48, 0x02, 0xD1, 0x00, 0x00, 0x00];
    let plane =
        CompressedPlane { stream: &stream, compression: Compression::Context, stride: 4, unit: 1 };
    assert_eq!(decode(plane, 12, &mut Rng::with_seed(1)), [0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7]);
}

#[test]
fn a_damaged_stream_gives_wrong_bytes_and_nothing_worse() {
    let mut rng = Rng::with_seed(3);
    let mut wrong = 0;
    let all = streams();
    for stream in all.iter().filter(|stream| stream.method != Compression::None) {
        for _ in 0..3 {
            let bytes = damaged(&mut rng, &stream.bytes);
            let decoded = decode(plane(stream, &bytes), stream.plain.len(), &mut rng);
            wrong += usize::from(decoded != stream.plain);
        }
    }
    assert!(wrong > 2 * all.len(), "the damage was too slight: {wrong}");
}
