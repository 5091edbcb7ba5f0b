//! Draws with the loop that a programmer would write by hand for one depth and direction, with no
//! clipping.

#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{CELL, IS_FLIPPED, IS_TRANSPARENT, WIDTH, each_cell, measure, picture};

picture!("indexed.rs");

const PER_BYTE: usize = 8 / BPP;

fn draw(bytes: &[u8], width: usize, palette: &[u16; 1 << BPP], pixels: &mut [u16]) {
    for (row, out) in bytes.chunks_exact(width / PER_BYTE).zip(pixels.chunks_mut(WIDTH)) {
        let groups = out[..width].as_chunks_mut::<PER_BYTE>().0.iter_mut();
        let unpack = |(&byte, group): (&u8, &mut [u16; PER_BYTE])| {
            for x in 0..PER_BYTE {
                let value = usize::from(byte >> (8 - BPP - x * BPP)) % palette.len();
                if !IS_TRANSPARENT || value != 0 {
                    group[if IS_FLIPPED { PER_BYTE - 1 - x } else { x }] = palette[value];
                }
            }
        };
        if IS_FLIPPED {
            row.iter().zip(groups.rev()).for_each(unpack);
        } else {
            row.iter().zip(groups).for_each(unpack);
        }
    }
}

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        // The size and the palette are hidden from the optimiser, since a sprite's are data too.
        let width = black_box(CELL.width as usize);
        let length = width * CELL.height as usize / PER_BYTE;
        let palette = black_box(&PALETTE);
        each_cell(|index, at| {
            let pixels = &mut panel.pixels[at.y as usize * WIDTH + at.x as usize..];
            draw(&VALUES[index * length..][..length], width, palette, pixels);
        });
    })
}
