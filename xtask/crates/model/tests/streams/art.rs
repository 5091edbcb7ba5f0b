//! Makes seeded pictures and animations of every kind, and damages streams.

use fastrand::Rng;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::display::Display;
use gridsprite_model::encode::compress::compress;
use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::frame::{Container, EncodedFrame};
use gridsprite_model::encode::movie::{EncodedMovie, Footage};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::sprite::Pixels;
use gridsprite_runtime::layout::Compression;

/// Paints rectangles of a few kinds over a picture of numbers below `count`.
fn paint(rng: &mut Rng, picture: &mut [u32], size: Size, count: u32, rectangles: usize) {
    for _ in 0..rectangles {
        let (left, top) = (rng.usize(..size.width), rng.usize(..size.height));
        let (right, bottom) = (rng.usize(left..size.width), rng.usize(top..size.height));
        let (kind, first, second) = (rng.u8(..5), rng.u32(..count), rng.u32(..count));
        for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            let pixel = &mut picture[y * size.width + x];
            *pixel = match kind {
                0 => first,
                1 => [first, second][(x / 2 + y) % 2],
                2 => (first + (x + 3 * y) as u32) % count,
                3 if rng.u8(..9) > 0 => *pixel,
                _ => rng.u32(..count),
            };
        }
    }
}

/// Gives a number a colour. Numbers that are close have colours that are, as in a photo.
fn color(number: u32) -> Rgb {
    Rgb([(number * 9) as u8, (number * 2 + number / 64) as u8, (number / 3) as u8])
}

/// One stream of a frame, with the bytes that it must decode to.
pub struct Stream {
    pub bytes: Vec<u8>,
    pub plain: Vec<u8>,
    pub method: Compression,
    pub width: usize,
    pub encoding: Encoding,
}

pub fn streams() -> Vec<Stream> {
    let mut encodings: Vec<Encoding> = Vec::new();
    for plain in
        [1, 2, 4, 8, 16, 24].map(|bits| Encoding::plain(ColorDepth::from_bits(bits).unwrap()))
    {
        let other =
            Encoding { scan: Scan::Rows(BitOrder::Lsb), byte_order: ByteOrder::Little, ..plain };
        encodings.extend([plain, other]);
    }
    encodings.push(Encoding { scan: Scan::Pages, ..encodings[0] });

    let mut rng = Rng::with_seed(1);
    let mut streams: Vec<Stream> = Vec::new();
    for (encoding, round) in
        encodings.into_iter().flat_map(|it| (0..6).map(move |round| (it, round)))
    {
        let size = match round {
            0 => Size { width: 1, height: 700 },
            _ => Size { width: rng.usize(30..90), height: rng.usize(20..40) },
        };
        let count =
            encoding.depth().map_or([3, 200, 5000][round % 3], |depth| depth.values() as u32);
        // Under the rectangles is a grainy slope, in which LZ finds nothing to copy.
        let slope =
            |at: usize| (at % size.width + 2 * (at / size.width)) as u32 * (1 + count / 1000);
        let mut grain = || match count {
            2 => u32::from(rng.u8(..8) == 0),
            _ => rng.u32(..2 + count / 250),
        };
        let mut numbers = Vec::from_iter((0..size.area()).map(|at| (slope(at) + grain()) % count));
        paint(&mut rng, &mut numbers, size, count, 6);
        let numbers = Pixmap::new(size, numbers);
        let pixels = match encoding.depth() {
            Some(_) => Pixels::Inks(numbers.map(|number| number as u8).unwrap()),
            None => Pixels::Direct(numbers.map(|number| color(number).with_alpha(255)).unwrap()),
        };
        let plain = EncodedFrame::new(&pixels, &Recipe::new(encoding, Display::RGB888)).unwrap();
        for choice in [Compress::Rle, Compress::Lz, Compress::Smallest] {
            let frame = compress(&plain, encoding, choice, Container::Separate).unwrap();
            let (method, plain) = (frame.compression(), plain.bytes.clone());
            streams.push(Stream { bytes: frame.bytes, plain, method, width: size.width, encoding });
        }
    }
    streams
}

/// An animation, with the values that each of its frames must decode to.
pub struct Animation {
    pub movie: EncodedMovie,
    pub size: Size,
    pub format: u8,
    pub frames: Vec<(usize, Vec<u32>)>,
}

/// Makes a pixel of a movie of this format from a number. Returns its colour's code, and its alpha.
fn code_and_alpha(number: u32, format: u8) -> (u32, u8) {
    let alpha =
        if format & 4 == 0 { 255 } else { [0, 255, 255, (number * 7) as u8][number as usize % 4] };
    let Rgb([red, green, blue]) = color(number);
    let code = match format & 3 {
        _ if alpha == 0 => 0,
        0 => 0,
        1 => number % 256,
        2 => color(number).to_rgb565().into(),
        _ => u32::from_be_bytes([0, red, green, blue]),
    };
    (code, alpha)
}

fn pixels_of(numbers: &Pixmap<u32>, format: u8) -> Pixels {
    let codes = numbers.map(|number| code_and_alpha(number, format).0 as u8).unwrap();
    let alpha = numbers.map(|number| code_and_alpha(number, format).1).unwrap();
    let rgba = |number: u32| color(number).with_alpha(code_and_alpha(number, format).1);
    match format & 7 {
        4 => Pixels::Coverage(alpha),
        1 => Pixels::Inks(codes),
        5 => Pixels::SoftInks { values: codes, alpha },
        _ => Pixels::Direct(numbers.map(rgba).unwrap()),
    }
}

pub fn animations() -> Vec<Animation> {
    use Compress::{Auto, Lz, None, Rle, Smallest};
    let mut rng = Rng::with_seed(2);
    let mut animations: Vec<Animation> = Vec::new();
    for format in [1, 9, 4, 5, 2, 6, 3, 7] {
        for (count, choice) in [2, 16, 256, 3000].into_iter().flat_map(|count| {
            [None, Rle, Lz, Auto, Smallest, Smallest].map(|choice| (count, choice))
        }) {
            let size = Size { width: rng.usize(1..100), height: rng.usize(1..32) };
            let mut numbers: Vec<u32> = vec![0; size.area()];
            let mut frames: Vec<(Pixels, u16, Vec<u32>)> = Vec::new();
            for frame in 0..rng.usize(1..6) {
                let rectangles = if frame == 0 { 8 } else { rng.usize(..4) };
                paint(&mut rng, &mut numbers, size, count, rectangles);
                numbers[0] = 0; // So that a format with alpha has a pixel that needs it.
                let value = |&number: &u32| match code_and_alpha(number, format) {
                    (code, alpha) if format & 4 != 0 => code << 8 | u32::from(alpha),
                    (code, _) => code,
                };
                let pixels = pixels_of(&Pixmap::new(size, numbers.clone()), format);
                frames.push((pixels, rng.u16(..), numbers.iter().map(value).collect()));
            }
            let pixel = match format & 3 {
                0 => PixelFormat::Coverage(Depth::Eight),
                1 => PixelFormat::Index(Depth::Eight),
                2 => PixelFormat::Color(Display::RGB565),
                _ => PixelFormat::Color(Display::RGB888),
            };
            let encoding = Encoding { pixel, ..Encoding::plain(ColorDepth::Direct) };
            let footage = Footage {
                frames: frames.iter().map(|(pixels, ms, _)| (pixels, *ms)).collect(),
                recipe: &Recipe::new(encoding, Display::RGB888),
                is_zero_clear: format == 9,
            };
            let movie = EncodedMovie::new(&footage, choice).unwrap();
            let frames = frames.into_iter().map(|(_, ms, values)| (ms.into(), values)).collect();
            animations.push(Animation { movie, size, format, frames });
        }
    }
    animations
}

/// Damages some bytes as a file system might: it changes a few, cuts them short, or erases a run.
pub fn damaged(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // The first bytes say the most.
    let place = |rng: &mut Rng, length: usize| {
        rng.usize(..if rng.clone().bool() { length } else { length.min(24) })
    };
    let at = place(rng, bytes.len());
    match rng.u8(..6) {
        0 => bytes.truncate(at),
        1 => bytes[at..].iter_mut().take(rng.usize(1..300)).for_each(|byte| *byte = 0),
        2 => bytes[at..].iter_mut().take(rng.usize(1..300)).for_each(|byte| *byte = 255),
        3 => rng.fill(&mut bytes[at..]),
        _ => {
            for _ in 0..rng.usize(1..4) {
                let at = place(rng, bytes.len());
                bytes[at] ^= 1 << rng.u8(..8);
            }
        }
    }
    bytes
}
