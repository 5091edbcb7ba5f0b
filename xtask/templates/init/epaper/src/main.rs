//! Saves what the panel would be sent as `panel.png`.

use std::error::Error;
use std::fs::File;

use epd_waveshare::epd5in65f::{Display5in65f, HEIGHT, WIDTH};

/// How each of the panel's codes looks, by the measurements in Pimoroni's inky driver.
const INKS: [[u8; 3]; 7] = [
    [0x39, 0x30, 0x39],
    [0xFF, 0xFF, 0xFF],
    [0x3A, 0x5B, 0x46],
    [0x3D, 0x3B, 0x5E],
    [0x9C, 0x48, 0x4B],
    [0xD0, 0xBE, 0x47],
    [0xB1, 0x6A, 0x49],
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut page: Box<Display5in65f> = Box::default();
    frame::draw(&mut page);

    // The driver packs its pixels just as a PNG of four bits does.
    let mut png = png::Encoder::new(File::create("panel.png")?, WIDTH, HEIGHT);
    png.set_color(png::ColorType::Indexed);
    png.set_depth(png::BitDepth::Four);
    png.set_palette(INKS.as_flattened());
    png.write_header()?.write_image_data(page.buffer())?;
    println!("Wrote panel.png");
    Ok(())
}
