//! Defines the data that gridsprite's pipeline works on, and the algorithms that transform and pack
//! it. The crate is internal to gridsprite, and its API may change in any release.
//!
//! It must not know the disk, the terminal, the formats of input files, the layout of a manifest,
//! or the syntax of any generated language. Those belong to the crates that depend on it.
//!
//! | Subject | Modules |
//! | --- | --- |
//! | Reporting | [`diagnostic`], [`source`] for spans, [`name`], [`limits`] |
//! | Working quickly | [`host`] gives the stages several cores and a cache |
//! | Users' input | [`text`] decodes files; [`value`] declares keys and parses their values |
//! | Colours | [`color`], [`color_space`], [`palette`], [`adjust`], [`ramp`], [`depth`] |
//! | Comparing colours | [`contrast`], [`vision`], [`perceptual`], [`nearest_color`] |
//! | Panels | [`display`], [`pigment`] for e-paper, and [`console`] for hardware that draws tiles |
//! | Art as it is read | [`pixmap`], [`raster`], [`vector`], [`legend`], [`source_art`] |
//! | Finished assets | [`asset`], [`sprite`], [`slices`], [`font`], [`strings`], [`map`], [`property`] |
//! | Pixels to pixels | [`transform`]; [`flatten`] and [`subpalette`] for tiles |
//! | Assets to bytes | [`encode`], and [`compress`] for the choice of method |
//!
//! Start with [`asset`], which explains how a pixel gets its colour.

pub mod adjust;
pub mod asset;
pub mod color;
pub mod color_space;
pub mod compress;
pub mod console;
pub mod contrast;
pub mod depth;
pub mod diagnostic;
pub mod display;
pub mod encode;
pub mod flatten;
pub mod font;
mod gamut;
pub mod host;
pub mod legend;
pub mod limits;
pub mod map;
pub mod name;
mod nearest_color;
pub mod palette;
mod perceptual;
mod pigment;
pub mod pixmap;
pub mod property;
pub mod ramp;
pub mod raster;
pub mod slices;
pub mod source;
pub mod source_art;
pub mod sprite;
pub mod strings;
pub mod subpalette;
pub mod text;
pub mod transform;
pub mod value;
pub mod vector;
pub mod vision;
