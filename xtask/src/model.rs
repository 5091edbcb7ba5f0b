//! What the pipeline is about: colours, displays, rasters and assets. It knows nothing of files,
//! options or outputs.

pub(crate) mod color;
pub(crate) mod depth;
pub(crate) mod display;
pub(crate) mod pixmap;
pub(crate) mod raster;
pub(crate) mod vision;
