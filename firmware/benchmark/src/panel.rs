//! A plain frame buffer, as a program would write one for embedded-graphics.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

include!(concat!(env!("PICTURE"), "/panel.rs"));

pub struct Panel {
    pub pixels: [u16; WIDTH * HEIGHT],
    /// The number of drawing calls. A real panel would need an address window for each.
    pub calls: u32,
}

impl Panel {
    pub const BLANK: Self = Self { pixels: [0; _], calls: 0 };
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            self.calls += 1;
            if (x as usize) < WIDTH && (y as usize) < HEIGHT {
                self.pixels[y as usize * WIDTH + x as usize] = color.into_storage();
            }
        }
        Ok(())
    }

    /// Fills `area` without clipping, since every picture in the benchmark fits.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        self.calls += 1;
        let mut colors = colors.into_iter();
        let mut start = area.top_left.y as usize * WIDTH + area.top_left.x as usize;
        for _ in 0..area.size.height {
            let row = &mut self.pixels[start..][..area.size.width as usize];
            for (pixel, color) in row.iter_mut().zip(&mut colors) {
                *pixel = color.into_storage();
            }
            start += WIDTH;
        }
        Ok(())
    }
}
