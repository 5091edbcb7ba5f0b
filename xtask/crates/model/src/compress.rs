//! The `compress` key, which groups, fonts and outputs have.

use serde::Deserialize;

/// How pixels are to be compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Compress {
    /// Not at all
    #[default]
    None,
    /// As runs of one value
    Rle,
    /// As copies of earlier pixels
    Lz,
    /// Whichever is smallest, frame by frame
    Auto,
}
