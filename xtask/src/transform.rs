//! Pixels in, and other pixels out: one file and one plain function for each change. None of them
//! knows where its picture came from.

pub(crate) mod alpha;
pub(crate) mod crop;
pub(crate) mod cut;
pub(crate) mod dither;
pub(crate) mod dropout;
pub(crate) mod enlarge;
pub(crate) mod index;
pub(crate) mod key;
pub(crate) mod matte;
pub(crate) mod nearest;
pub(crate) mod orient;
pub(crate) mod pad;
pub(crate) mod quantize;
pub(crate) mod remap;
pub(crate) mod smooth;
pub(crate) mod threshold;
pub(crate) mod tighten;
pub(crate) mod truecolor;
