//! Holds what comes of converting one input, whether an image or a font.

use std::path::PathBuf;

use gridsprite_compile::resolve::project::Project;
use gridsprite_model::encode::size::ByteCounts;

/// The result of converting one input.
pub struct Converted {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The global names that the file defines in C, which other files must not define too.
    pub identifiers: Vec<String>,
    /// Describes the result to the user, as in "16x16, 2 frames, 4 bpp".
    pub summary: String,
    /// What the data takes on the device. A picture and a grid are art, and have no such size.
    pub flash: Option<ByteCounts>,
    /// The project that the flags stand for, from which the result can be drawn.
    pub project: Project,
}
