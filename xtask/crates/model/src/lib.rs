//! Defines the data that the pipeline works on: diagnostics, colours, palettes, displays, rasters
//! and assets, with their transforms and encodings. It reads no files and knows no output format.

pub mod adjust;
pub mod asset;
pub mod color;
pub mod compress;
pub mod contrast;
pub mod depth;
pub mod diagnostic;
pub mod display;
pub mod encode;
pub mod font;
pub mod legend;
pub mod limits;
pub mod map;
pub mod name;
pub mod neighbours;
pub mod palette;
pub mod pigment;
pub mod pixmap;
pub mod property;
pub mod raster;
pub mod source;
pub mod source_art;
pub mod sprite;
pub mod text;
pub mod transform;
pub mod uniform;
pub mod value;
pub mod vector;
pub mod vision;
