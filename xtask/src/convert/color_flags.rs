//! The flags of `convert` that decide alpha and colours in, and a group's keys for them out.

use gridsprite_compile::config::coloring::{Alpha, Colors};
use gridsprite_compile::config::group::GroupConfig;
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::source::Span;
use gridsprite_model::transform::dither::Dither;
use gridsprite_model::value::Bounded;
use gridsprite_model::value::color::AnyColor;

use super::typed::{self, Typed, number, switch, word};

#[derive(clap::Args)]
#[command(next_help_heading = "Alpha and colour options")]
pub(super) struct ColorFlags {
    /// Flatten onto this colour
    #[arg(long, value_name = "COLOUR", value_parser = typed::color)]
    matte: Option<Typed<Rgb>>,
    /// What becomes of soft pixels [default: keep for rs, lvgl and png, and otherwise cut; only,
    /// for an SVG in currentColor]
    #[arg(long, value_name = "HOW")]
    alpha: Option<Alpha>,
    /// The least alpha that is drawn, if it is cut or is one-bit coverage [default: 128]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    alpha_threshold: Option<u8>,
    /// Bits of alpha a pixel: 1, 2, 4 or 8 [default: 8, but 1 for coverage on mono or e-paper]
    #[arg(long, value_name = "N", value_parser = typed::depth)]
    alpha_bpp: Option<Typed<Depth>>,
    /// The colour in which coverage is drawn [default: the art's own]
    #[arg(long, value_name = "COLOUR", value_parser = typed::color)]
    tint: Option<Typed<Rgb>>,
    /// Reduce to at most so many colours, or to the display's
    #[arg(long, value_name = "N or display", value_parser = typed::colors)]
    colors: Option<Typed<Colors>>,
    /// Mix the colours that there are to stand for the rest [default: none]
    #[arg(long, value_name = "HOW")]
    dither: Option<Dither>,
    /// The least luma that is lit on a one-bit panel [default: 128]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threshold: Option<u8>,
    /// Swap lit and unlit on a one-bit panel
    #[arg(long)]
    invert: bool,
}

impl ColorFlags {
    pub fn any_given(&self) -> Option<Span> {
        typed::first_given(&[
            ("--matte", self.matte.is_some()),
            ("--alpha", self.alpha.is_some()),
            ("--alpha-threshold", self.alpha_threshold.is_some()),
            ("--alpha-bpp", self.alpha_bpp.is_some()),
            ("--tint", self.tint.is_some()),
            ("--colors", self.colors.is_some()),
            ("--dither", self.dither.is_some()),
            ("--threshold", self.threshold.is_some()),
            ("--invert", self.invert),
        ])
    }

    pub fn added_to(&self, group: GroupConfig) -> GroupConfig {
        let level = |flag: &str, level: Option<u8>| Some(number(flag, level?).map(Bounded));
        GroupConfig {
            matte: self.matte.as_ref().map(|color| color.at("--matte")),
            alpha: self.alpha.map(|alpha| word("--alpha", alpha)),
            alpha_threshold: level("--alpha-threshold", self.alpha_threshold),
            alpha_bpp: self.alpha_bpp.as_ref().map(|depth| depth.at("--alpha-bpp")),
            tint: self.tint.as_ref().map(|color| color.at("--tint").map(AnyColor::Literal)),
            colors: self.colors.as_ref().map(|colors| colors.at("--colors")),
            dither: self.dither.map(|dither| word("--dither", dither)),
            threshold: level("--threshold", self.threshold),
            invert: switch("--invert", self.invert),
            ..group
        }
    }
}
