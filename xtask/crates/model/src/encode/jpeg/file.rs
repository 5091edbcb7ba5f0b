//! Writes quantised blocks as a JFIF file with one scan.

use std::array;

use super::huffman::HuffmanTable;
use super::quantizer::Quantizer;
use crate::encode::bits::{BitWriter, bits_for};
use crate::encode::encoding::BitOrder;
use crate::pixmap::Size;

const START_OF_IMAGE: u8 = 0xD8;
const JFIF: u8 = 0xE0;
const QUANTIZATION_TABLES: u8 = 0xDB;
const BASELINE_FRAME: u8 = 0xC0;
const HUFFMAN_TABLES: u8 = 0xC4;
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: u8 = 0xD9;

/// The symbols that end a block early, and that skip 16 zeros.
const END_OF_BLOCK: u8 = 0x00;
const SIXTEEN_ZEROS: u8 = 0xF0;

/// A block of 8 x 8 samples of one component, as it is stored.
pub(super) struct CodedBlock {
    /// 0 for luma, 1 for blue chroma and 2 for red.
    pub component: usize,
    /// Its quantised coefficients, row by row.
    pub levels: [i16; 64],
}

/// A Huffman-coded symbol, and the number that follows it.
struct Token {
    /// 0 and 1 are luma's DC and AC tables, and 2 and 3 are chroma's.
    table: usize,
    /// The zeros that come first, in the high four bits, and the bits in the number.
    symbol: u8,
    number: i32,
}

/// `factor` is how many blocks of luma there are each way for one of chroma.
pub(super) fn write(
    size: Size,
    factor: u8,
    quantizer: &Quantizer,
    blocks: &[CodedBlock],
) -> Vec<u8> {
    let mut frequencies = [[0; 256]; 4];
    for_each_token(blocks, |token| frequencies[token.table][usize::from(token.symbol)] += 1);
    let tables: [HuffmanTable; 4] = array::from_fn(|table| HuffmanTable::new(&frequencies[table]));

    let mut file: Vec<u8> = vec![0xFF, START_OF_IMAGE];
    let mut segment = |marker: u8, content: &[u8]| {
        file.extend([0xFF, marker]);
        file.extend((content.len() as u16 + 2).to_be_bytes());
        file.extend(content);
    };
    // Version 1.1, square pixels and no thumbnail. LVGL knows a JPEG by this segment.
    segment(JFIF, b"JFIF\0\x01\x01\0\0\x01\0\x01\0\0");
    let mut content: Vec<u8> = Vec::new();
    for (number, steps) in (0..).zip(&quantizer.tables) {
        content.push(number);
        content.extend(zigzag().into_iter().map(|at| steps[at]));
    }
    segment(QUANTIZATION_TABLES, &content);
    let [height, width] = [size.height, size.width].map(|side| (side as u16).to_be_bytes());
    // Each component has its number, its sampling factors and its quantisation table.
    let components = [3, 1, factor * 0x11, 0, 2, 0x11, 1, 3, 0x11, 1];
    segment(BASELINE_FRAME, &[&[8][..], &height, &width, &components].concat());
    content.clear();
    for (class_and_number, table) in [0x00, 0x10, 0x01, 0x11].into_iter().zip(&tables) {
        content.push(class_and_number);
        content.extend(table.counts.iter().chain(&table.symbols));
    }
    segment(HUFFMAN_TABLES, &content);
    // Each component has its number and its Huffman tables. The scan has all 64 coefficients.
    segment(START_OF_SCAN, &[3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]);

    for byte in scan(blocks, &tables) {
        file.push(byte);
        if byte == 0xFF {
            file.push(0); // Otherwise it would start a marker.
        }
    }
    file.extend([0xFF, END_OF_IMAGE]);
    file
}

fn scan(blocks: &[CodedBlock], tables: &[HuffmanTable; 4]) -> Vec<u8> {
    let mut bits = BitWriter::new(BitOrder::Msb);
    let mut written: usize = 0;
    for_each_token(blocks, |Token { table, symbol, number }| {
        let (code, length) = tables[table].codes[usize::from(symbol)];
        bits.put(code, length);
        // A negative number is stored less 1, so that its first bit is 0.
        bits.put((number - i32::from(number < 0)) as u32, symbol % 16);
        written += usize::from(length + symbol % 16);
    });
    bits.put(u32::MAX, (written.next_multiple_of(8) - written) as u8);
    bits.finish()
}

fn for_each_token(blocks: &[CodedBlock], mut visit: impl FnMut(Token)) {
    let order = zigzag();
    let mut last_dc: [i32; 3] = [0; 3];
    for CodedBlock { component, levels } in blocks {
        let (dc_table, ac_table) = if *component == 0 { (0, 1) } else { (2, 3) };
        let bits_in = |number: i32| bits_for(number.unsigned_abs());
        let rise = i32::from(levels[0]) - last_dc[*component];
        last_dc[*component] += rise;
        visit(Token { table: dc_table, symbol: bits_in(rise), number: rise });

        let mut zeros: u8 = 0;
        for number in order[1..].iter().map(|&at| i32::from(levels[at])) {
            if number == 0 {
                zeros += 1;
                continue;
            }
            for _ in 0..zeros / 16 {
                visit(Token { table: ac_table, symbol: SIXTEEN_ZEROS, number: 0 });
            }
            visit(Token { table: ac_table, symbol: zeros % 16 * 16 + bits_in(number), number });
            zeros = 0;
        }
        if zeros > 0 {
            visit(Token { table: ac_table, symbol: END_OF_BLOCK, number: 0 });
        }
    }
}

/// Lists a block's places in the order in which they are stored: to and fro along its diagonals.
fn zigzag() -> Vec<usize> {
    let mut order: Vec<usize> = Vec::new();
    for diagonal in 0..15 {
        for step in 0..=diagonal {
            let row = if diagonal % 2 == 1 { step } else { diagonal - step };
            if row < 8 && diagonal - row < 8 {
                order.push(8 * row + diagonal - row);
            }
        }
    }
    order
}
