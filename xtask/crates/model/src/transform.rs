//! Transforms pictures: cropping, resizing, changing alpha, reducing colours and dithering. No
//! transform knows where its picture came from.

pub mod alpha;
pub mod crop;
pub mod cut;
pub mod dither;
pub mod dropout;
pub mod enlarge;
pub mod index;
pub mod key;
pub mod matte;
pub mod nearest;
pub mod orient;
pub mod pad;
pub mod quantize;
pub mod remap;
pub mod smooth;
pub mod threshold;
pub mod tighten;
pub mod truecolor;
