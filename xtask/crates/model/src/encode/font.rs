//! A font in, and the bytes and tables of each library's format out.

mod bit_writer;
pub mod classes;
pub mod framebuf;
pub mod gfx;
pub mod lvgl;
pub mod packed;
pub mod u8g2;
pub mod unsupported;

#[cfg(test)]
mod tests;
