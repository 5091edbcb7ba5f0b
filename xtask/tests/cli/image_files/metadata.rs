//! Makes colour profiles and EXIF data, and puts them in image files.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

/// Makes a version 2 profile. `spaces` names its channels and its connection space.
pub fn icc(spaces: &[u8; 8], tags: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut header = [&[0; 8][..], b"\x02\x10\0\0mntr", spaces, &[0; 12], b"acsp"].concat();
    header.resize(128, 0);
    header.extend((tags.len() as u32).to_be_bytes());
    let mut bodies: Vec<u8> = Vec::new();
    for (name, body) in tags {
        let start = 132 + 12 * tags.len() + bodies.len();
        header.extend(
            [**name, (start as u32).to_be_bytes(), (body.len() as u32).to_be_bytes()].concat(),
        );
        bodies.extend(body);
    }
    [header, bodies].concat()
}

fn fixed(kind: &[u8], numbers: &[f64]) -> Vec<u8> {
    let numbers =
        numbers.iter().flat_map(|number| ((number * 65536.0).round() as i32).to_be_bytes());
    kind.iter().copied().chain(numbers).collect()
}

fn with_srgbs_curve(colorants: [[f64; 3]; 3]) -> Vec<u8> {
    let curve = fixed(b"para\0\0\0\0\0\x03\0\0", &[2.4, 0.947_87, 0.052_13, 0.077_4, 0.040_45]);
    let [red, green, blue] = colorants.map(|xyz| fixed(b"XYZ \0\0\0\0", &xyz));
    let curves = [b"rTRC", b"gTRC", b"bTRC"].map(|name| (name, curve.clone()));
    icc(b"RGB XYZ ", &[[(b"rXYZ", red), (b"gXYZ", green), (b"bXYZ", blue)], curves].concat())
}

pub fn display_p3() -> Vec<u8> {
    with_srgbs_curve([[0.5151, 0.2412, -0.0011], [0.292, 0.6922, 0.0419], [0.1571, 0.0666, 0.7841]])
}

/// Makes sRGB with its colorants rounded to three places.
pub fn nearly_srgb() -> Vec<u8> {
    with_srgbs_curve([[0.436, 0.2225, 0.014], [0.385, 0.717, 0.097], [0.143, 0.0605, 0.714]])
}

pub fn linear_grey() -> Vec<u8> {
    icc(b"GRAYXYZ ", &[(b"kTRC", fixed(b"para\0\0\0\0\0\0\0\0", &[1.0]))])
}

/// Makes a CMYK profile in which cyan and black each take the lightness from 100 to 0, and the
/// other two inks print nothing.
pub fn grey_press() -> Vec<u8> {
    let ramp: Vec<u8> = (0..=255).collect();
    let lab = |corner: u8| [if corner & 0b1001 == 0 { 255 } else { 0 }, 128, 128];
    let grid: Vec<u8> = (0..16).flat_map(lab).collect();
    let header = fixed(b"mft1\0\0\0\0\x04\x03\x02\0", &[1., 0., 0., 0., 1., 0., 0., 0., 1.]);
    icc(b"CMYKLab ", &[(b"A2B0", [header, ramp.repeat(4), grid, ramp.repeat(3)].concat())])
}

/// Puts chunks after a PNG's header.
pub fn with_chunks(png: &[u8], chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let (header, rest) = png.split_at(33);
    let mut file = header.to_vec();
    for (name, body) in chunks {
        let named = [name.as_bytes(), body].concat();
        file.extend((body.len() as u32).to_be_bytes());
        file.extend(&named);
        file.extend(crc32fast::hash(&named).to_be_bytes());
    }
    [&file, rest].concat()
}

/// Makes the body of an `iCCP` chunk.
pub fn iccp(profile: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(b"name\0\0".to_vec(), Compression::fast());
    encoder.write_all(profile).unwrap();
    encoder.finish().unwrap()
}

/// Makes a JPEG with a block of 8 x 8 for each colour, one above another.
pub fn jpeg(
    kind: ColorType,
    colors: &[impl AsRef<[u8]>],
    set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let samples: Vec<u8> = colors.iter().flat_map(|color| color.as_ref().repeat(64)).collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 100);
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    set_up(&mut encoder);
    encoder.encode(&samples, 8, 8 * colors.len() as u16, kind).unwrap();
    file
}

/// Makes a lossless WebP of one row.
pub fn webp(row: &[u8], set_up: impl FnOnce(&mut WebPEncoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut file);
    set_up(&mut encoder);
    encoder.encode(row, row.len() as u32 / 3, 1, ExtendedColorType::Rgb8).unwrap();
    file
}

/// Makes EXIF data of nested directories, each of entries with a tag, a type and a value. The
/// directories start at 8, 48 and 88.
pub fn exif(directories: &[&[(u16, u16, u32)]]) -> Vec<u8> {
    let mut bytes = b"II*\0\x08\0\0\0".to_vec();
    for entries in directories {
        let end = bytes.len() + 40;
        bytes.extend((entries.len() as u16).to_le_bytes());
        for (tag, kind, value) in *entries {
            bytes.extend([&tag.to_le_bytes()[..], &kind.to_le_bytes(), &[1, 0, 0, 0]].concat());
            bytes.extend(value.to_le_bytes());
        }
        bytes.resize(end, 0);
    }
    bytes
}
