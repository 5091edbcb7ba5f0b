//! Lists the values of the `compress` key, which groups, fonts and outputs share.

use crate::value::choices::choices;

choices! {
    /// How pixels are compressed.
    #[derive(Default, Hash)]
    pub enum Compress {
        /// Stores the pixels as they are.
        #[default]
        None = "none",
        /// Stores runs of one value.
        Rle = "rle",
        /// Stores copies of earlier pixels.
        Lz = "lz",
        /// Takes the smallest of the methods that are quick to draw, frame by frame.
        Auto = "auto",
        /// Takes the smallest of all the lossless methods, with the slower context coder.
        Smallest = "smallest",
        /// Stores a JPEG file, which loses detail. It is for a group of photos.
        Jpeg = "jpeg",
    }
}

impl Compress {
    /// Returns true if this leaves the method to be chosen, and so may store pixels plain.
    pub fn chooses(self) -> bool {
        matches!(self, Self::Auto | Self::Smallest)
    }
}
