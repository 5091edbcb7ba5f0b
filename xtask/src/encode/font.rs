//! A font in, and the bytes and tables of each library's format out.

mod bit_writer;
pub(crate) mod classes;
pub(crate) mod framebuf;
pub(crate) mod gfx;
pub(crate) mod lvgl;
pub(crate) mod packed;
pub(crate) mod u8g2;
pub(crate) mod unfit;

#[cfg(test)]
mod tests;
