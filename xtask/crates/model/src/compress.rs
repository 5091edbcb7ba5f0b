//! Lists the values of the `compress` key, which groups, fonts and outputs share.

use crate::value::choices::choices;

choices! {
    /// How pixels are compressed.
    #[derive(Default)]
    pub enum Compress {
        /// Stores the pixels as they are.
        #[default]
        None = "none",
        /// Stores runs of one value.
        Rle = "rle",
        /// Stores copies of earlier pixels.
        Lz = "lz",
        /// Takes whichever is smallest, frame by frame.
        Auto = "auto",
    }
}
