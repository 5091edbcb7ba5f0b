//! Encodes a cell of a picture as BMP, TGA or QOI, for the libraries that we compare with. A file
//! is indexed if its format allows that.

use crate::Outcome;
use crate::picture::Picture;

/// Makes one cell's file.
pub type Writer = fn(&Picture, &[u8]) -> Outcome<Vec<u8>>;

pub fn bmp(picture: &Picture, cell: &[u8]) -> Outcome<Vec<u8>> {
    let mut data: Vec<u8> = Vec::new();
    for row in cell.chunks(picture.width).rev() {
        data.extend(picture.packed(row));
        data.resize(data.len().next_multiple_of(4), 0);
    }
    Ok(bmp_file(picture, picture.bpp() as u32, 0, &data))
}

/// Encodes a BMP with RLE8, whatever the picture's depth.
pub fn bmp_rle(picture: &Picture, cell: &[u8]) -> Outcome<Vec<u8>> {
    let mut data: Vec<u8> = Vec::new();
    for row in cell.chunks(picture.width).rev() {
        for packet in packets(row, 255) {
            match packet {
                Packet::Run(count, value) => data.extend([count as u8, value]),
                Packet::Literals(values) if values.len() < 3 => {
                    data.extend(values.iter().flat_map(|&value| [1, value]));
                }
                Packet::Literals(values) => {
                    data.extend([0, values.len() as u8]);
                    data.extend(values);
                    data.resize(data.len().next_multiple_of(2), 0);
                }
            }
        }
        data.extend([0, 0]);
    }
    data.extend([0, 1]);
    Ok(bmp_file(picture, 8, 1, &data))
}

fn bmp_file(picture: &Picture, bpp: u32, compression: u32, data: &[u8]) -> Vec<u8> {
    let colors = picture.palette.len() as u32;
    let start = 54 + 4 * colors;
    let length = data.len() as u32;
    let file_header = [start + length, 0, start];
    let sides = [40, picture.width as u32, picture.height as u32];
    let format = [1 | bpp << 16, compression, length, 0, 0, colors, 0];
    let mut file = b"BM".to_vec();
    file.extend(
        [&file_header[..], &sides, &format].concat().into_iter().flat_map(u32::to_le_bytes),
    );
    for value in 0..colors {
        let [red, green, blue] = picture.rgb(value as u8);
        file.extend([blue, green, red, 0]);
    }
    file.extend(data);
    file
}

pub fn tga(picture: &Picture, cell: &[u8]) -> Outcome<Vec<u8>> {
    Ok(tga_file(picture, 1, cell))
}

pub fn tga_rle(picture: &Picture, cell: &[u8]) -> Outcome<Vec<u8>> {
    let mut data: Vec<u8> = Vec::new();
    for packet in packets(cell, 128) {
        match packet {
            Packet::Run(count, value) => data.extend([127 + count as u8, value]),
            Packet::Literals(values) => {
                data.push(values.len() as u8 - 1);
                data.extend(values);
            }
        }
    }
    Ok(tga_file(picture, 9, &data))
}

fn tga_file(picture: &Picture, kind: u8, data: &[u8]) -> Vec<u8> {
    const FROM_THE_TOP: u8 = 0x20;
    let mut file = vec![0, 1, kind, 0, 0];
    file.extend((picture.palette.len() as u16).to_le_bytes());
    file.extend([24, 0, 0, 0, 0]);
    file.extend(
        [picture.width, picture.height].into_iter().flat_map(|side| (side as u16).to_le_bytes()),
    );
    file.extend([8, FROM_THE_TOP]);
    for value in 0..picture.palette.len() {
        file.extend(picture.rgb(value as u8).into_iter().rev());
    }
    file.extend(data);
    file
}

pub fn qoi(picture: &Picture, cell: &[u8]) -> Outcome<Vec<u8>> {
    let samples: Vec<u8> = cell.iter().flat_map(|&value| picture.rgb(value)).collect();
    Ok(qoi::encode_to_vec(samples, picture.width as u32, picture.height as u32)?)
}

enum Packet<'a> {
    Run(usize, u8),
    Literals(&'a [u8]),
}

/// Splits values into runs and literals. A run is three or more equal values.
fn packets(values: &[u8], longest: usize) -> Vec<Packet<'_>> {
    let mut packets: Vec<Packet<'_>> = Vec::new();
    let mut literals_start = 0;
    let mut at = 0;
    for run in values.chunk_by(u8::eq) {
        if run.len() >= 3 {
            packets.extend(values[literals_start..at].chunks(longest).map(Packet::Literals));
            packets.extend(run.chunks(longest).map(|part| Packet::Run(part.len(), part[0])));
            literals_start = at + run.len();
        }
        at += run.len();
    }
    packets.extend(values[literals_start..].chunks(longest).map(Packet::Literals));
    packets
}
