//! Transforms pictures: cropping, resizing, changing alpha, reducing colours and dithering. No
//! transform knows where its picture came from.

pub mod alpha;
pub mod dither;
pub mod dropout;
pub mod geometry;
pub mod index;
pub mod nearest;
pub mod quantize;
pub mod resize;
pub mod tighten;
