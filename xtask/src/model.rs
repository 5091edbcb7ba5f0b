//! What the pipeline is about: colours, palettes, displays, rasters and assets. It knows nothing of
//! files, options or outputs.

pub(crate) mod adjust;
pub(crate) mod asset;
pub(crate) mod color;
pub(crate) mod compress;
pub(crate) mod contrast;
pub(crate) mod depth;
pub(crate) mod display;
pub(crate) mod font;
pub(crate) mod legend;
pub(crate) mod map;
pub(crate) mod neighbours;
pub(crate) mod palette;
pub(crate) mod pigment;
pub(crate) mod pixmap;
pub(crate) mod property;
pub(crate) mod raster;
pub(crate) mod source_art;
pub(crate) mod sprite;
pub(crate) mod uniform;
pub(crate) mod vector;
pub(crate) mod vision;
