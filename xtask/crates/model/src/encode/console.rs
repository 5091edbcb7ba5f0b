//! Packs assets for a console, as its [description](crate::console) directs.
//!
//! Maps become [`backgrounds`], sprites become [`objects`], and a [`font`] becomes tiles. Each
//! result is decoded again from its bytes, as the hardware would, and compared with the art.

pub mod backgrounds;
pub mod bytes;
pub mod font;
pub mod objects;

use self::backgrounds::EncodedBackgrounds;
use self::objects::EncodedObjects;

/// A group as a console takes it.
pub enum ConsoleGroup {
    Backgrounds(EncodedBackgrounds),
    Objects(EncodedObjects),
}
