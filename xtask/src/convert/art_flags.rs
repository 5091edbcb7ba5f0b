//! Turns the flags of `convert` that choose, cut and shape art into a group's keys.

use clap::builder::RangedU64ValueParser;
use gridsprite_compile::config::art::{AnimationConfig, Filter, Fit, Key};
use gridsprite_compile::config::group::GroupConfig;
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::transform::orient::Orient;
use gridsprite_model::value::{Bounded, Entries, Gap, List};

use super::typed::{self, Typed, number, word};

#[derive(clap::Args)]
#[command(next_help_heading = "Art options, in the order in which they apply")]
pub(super) struct ArtFlags {
    /// Only these layers of an Aseprite file
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    layers: Vec<String>,
    /// Only these tags of an Aseprite file or an atlas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    tags: Vec<String>,
    /// The colour that means transparent, or `corner` for the top left pixel's
    #[arg(long, value_name = "COLOUR", value_parser = typed::key)]
    key: Option<Typed<Key>>,
    /// Only this part
    #[arg(long, value_name = "X,Y,W,H", value_parser = typed::area)]
    crop: Option<Typed<Area>>,
    /// Cut a sheet into frames of this size
    #[arg(long, value_name = "WxH", value_parser = typed::size)]
    cell: Option<Typed<Size>>,
    /// The pixels above and to the left of the cells
    #[arg(long, value_name = "N", value_parser = pixels(0))]
    margin: Option<usize>,
    /// The pixels between cells
    #[arg(long, value_name = "N", value_parser = pixels(0))]
    spacing: Option<usize>,
    /// A sprite of this part; may be repeated
    #[arg(long, value_name = "NAME=X,Y,W,H", value_parser = typed::region)]
    regions: Vec<Typed<(String, Area)>>,
    /// A sprite of these cells, with each showing for MS; may be repeated
    #[arg(long, value_name = "NAME=0,1,2[@MS]", value_parser = typed::animation)]
    animations: Vec<Typed<typed::Animation>>,
    /// How long each frame shows: one number, or one for each [default: the image's own, or 100]
    #[arg(long, value_name = "MS", value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..))]
    frame_ms: Vec<u16>,
    /// Bring each frame to this size
    #[arg(long, value_name = "WxH", value_parser = typed::size)]
    resize: Option<Typed<Size>>,
    /// How a picture of another shape takes that size [default: contain]
    #[arg(long, value_name = "HOW")]
    fit: Option<Fit>,
    /// Square copies of these sizes, as in 16,24
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = pixels(1))]
    sizes: Vec<usize>,
    /// [default: nearest for a whole-number enlargement, and otherwise smooth]
    #[arg(long, value_name = "HOW")]
    filter: Option<Filter>,
    /// Turn clockwise by 90, 180 or 270 degrees
    #[arg(long, value_name = "DEGREES", value_parser = typed::turn)]
    rotate: Option<Orient>,
}

impl ArtFlags {
    /// One that was given, and that means nothing to a font.
    pub fn any_for_images(&self) -> Option<Span> {
        typed::first_given(&[
            ("--layers", !self.layers.is_empty()),
            ("--tags", !self.tags.is_empty()),
            ("--key", self.key.is_some()),
            ("--crop", self.crop.is_some()),
            ("--margin", self.margin.is_some()),
            ("--regions", !self.regions.is_empty()),
            ("--animations", !self.animations.is_empty()),
            ("--frame-ms", !self.frame_ms.is_empty()),
            ("--resize", self.resize.is_some()),
            ("--fit", self.fit.is_some()),
            ("--sizes", !self.sizes.is_empty()),
            ("--filter", self.filter.is_some()),
            ("--rotate", self.rotate.is_some()),
        ])
    }

    pub fn added_to(&self, group: GroupConfig) -> GroupConfig {
        let gap = |flag: &str, pixels: usize| -> Spanned<Gap> { number(flag, pixels).map(Bounded) };
        let regions = self.regions.iter().map(|region| {
            let Spanned { value: (name, area), span } = region.at("--regions");
            (Name::argument("--regions", &name), span.with(area))
        });
        GroupConfig {
            layers: names("--layers", &self.layers),
            tags: names("--tags", &self.tags),
            key: self.key.as_ref().map(|key| key.at("--key")),
            crop: self.crop.as_ref().map(|crop| crop.at("--crop")),
            cell: self.cell.as_ref().map(|cell| cell.at("--cell")),
            margin: self.margin.map(|margin| gap("--margin", margin)),
            spacing: self.spacing.map(|spacing| gap("--spacing", spacing)),
            regions: entries(regions),
            animations: entries(self.animations.iter().map(animation)),
            frame_ms: typed::numbers("--frame-ms", &self.frame_ms),
            resize: self.resize.as_ref().map(|size| size.at("--resize")),
            fit: self.fit.map(|fit| word("--fit", fit)),
            sizes: typed::numbers("--sizes", &self.sizes),
            filter: self.filter.map(|filter| word("--filter", filter)),
            rotate: self.rotate,
            ..group
        }
    }
}

fn pixels(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=limits::SIDE as u64)
}

fn names(flag: &str, names: &[String]) -> Option<List<Name>> {
    (!names.is_empty()).then(|| List(names.iter().map(|name| Name::argument(flag, name)).collect()))
}

fn entries<T>(entries: impl Iterator<Item = (Name, T)>) -> Option<Entries<T>> {
    Some(Entries(entries.collect())).filter(|entries| !entries.is_empty())
}

fn animation(typed: &Typed<typed::Animation>) -> (Name, AnimationConfig) {
    let Spanned { value, span } = typed.at("--animations");
    let config = AnimationConfig {
        cells: List(value.cells.iter().map(|&cell| span.with(Bounded(cell))).collect()),
        frame_ms: value.ms.map(|ms| span.with(List(vec![Bounded(ms.get())]))),
    };
    (Name::argument("--animations", &value.name), config)
}
