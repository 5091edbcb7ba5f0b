//! Lists the ways in which a `PixelBuffer` can hold colours. Each of its constructors chooses one.

use core::marker::PhantomData;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{IntoStorage, Rgb565};

/// What a buffer holds for each colour.
pub trait PixelFormat {
    /// The display's colour type.
    type Color: Copy + From<Rgb565>;
    /// One pixel of the buffer.
    type Pixel: Copy;

    #[doc(hidden)]
    fn pixel(color: Self::Color) -> Self::Pixel;

    #[doc(hidden)]
    fn color(pixel: Self::Pixel) -> Self::Color;
}

/// A buffer of the display's colour type.
#[derive(Debug)]
pub struct Colors<C>(PhantomData<C>);

impl<C: Copy + From<Rgb565>> PixelFormat for Colors<C> {
    type Color = C;
    type Pixel = C;

    #[inline(always)]
    fn pixel(color: C) -> C {
        color
    }

    #[inline(always)]
    fn color(pixel: C) -> C {
        pixel
    }
}

/// RGB565 in two bytes, the high one first or last.
#[derive(Debug)]
pub struct Bytes<const BIG_ENDIAN: bool>;

impl<const BIG_ENDIAN: bool> PixelFormat for Bytes<BIG_ENDIAN> {
    type Color = Rgb565;
    type Pixel = [u8; 2];

    #[inline(always)]
    fn pixel(color: Rgb565) -> [u8; 2] {
        let word = color.into_storage();
        if BIG_ENDIAN { word.to_be_bytes() } else { word.to_le_bytes() }
    }

    #[inline(always)]
    fn color(pixel: [u8; 2]) -> Rgb565 {
        let word = if BIG_ENDIAN { u16::from_be_bytes(pixel) } else { u16::from_le_bytes(pixel) };
        RawU16::new(word).into()
    }
}

/// RGB565 in a `u16`, with its bytes swapped or not.
#[derive(Debug)]
pub struct Words<const SWAPPED: bool>;

impl<const SWAPPED: bool> PixelFormat for Words<SWAPPED> {
    type Color = Rgb565;
    type Pixel = u16;

    #[inline(always)]
    fn pixel(color: Rgb565) -> u16 {
        if SWAPPED { color.into_storage().swap_bytes() } else { color.into_storage() }
    }

    #[inline(always)]
    fn color(pixel: u16) -> Rgb565 {
        RawU16::new(if SWAPPED { pixel.swap_bytes() } else { pixel }).into()
    }
}
