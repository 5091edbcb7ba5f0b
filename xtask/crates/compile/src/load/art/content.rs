//! Defines what is kept of each file of a group.

use gridsprite_model::legend::SymbolFrames;
use gridsprite_model::name::Name;
use gridsprite_model::raster::total_pixels;

use crate::prepare::PreparedImage;
use crate::prepare::plan::SpritePlan;

/// One file of a group.
pub struct ArtFile {
    /// The file's stem. The span is the whole file.
    pub name: Name,
    /// `None` if the file has an error, which has been reported.
    pub content: Option<(Content, SpritePlan)>,
}

pub enum Content {
    Grid(SymbolFrames),
    Image(PreparedImage),
}

impl ArtFile {
    /// Counts the pixels whose colours are still to be matched. A grid has none.
    pub fn image_pixels(&self) -> usize {
        match &self.content {
            Some((Content::Image(image), _)) => total_pixels(&image.rasters),
            _ => 0,
        }
    }
}
