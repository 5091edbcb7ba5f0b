//! The flags of `convert` in, and the tables of a manifest that they stand for out.
//! Each value remembers its flag, so an error in it names that flag.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::group::{GroupConfig, Matching};
use gridsprite_compile::config::output::{Layout, LvglVersion, OutputConfig};
use gridsprite_compile::config::pivot::PivotConfig;
use gridsprite_import::font::FontKind;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::BitOrder;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::{Bounded, List};

use super::art_flags::ArtFlags;
use super::color_flags::ColorFlags;
use super::font_flags::FontFlags;
use super::target::Target;
use super::typed::{self, number, switch, word};

const OUTPUT: &str = "Output options";

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Only this frame, from 0
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Match pixels to this palette [default: the image's own colours]
    #[arg(long, value_name = "NAME or FILE")]
    pub palette: Option<String>,
    /// What to do with a colour that is not in the palette
    #[arg(long = "match", value_name = "HOW", requires = "palette")]
    matching: Option<Matching>,
    /// The pixel by which it is placed: X,Y or center or bottom [default: an Aseprite slice's]
    #[arg(long, value_name = "X,Y", value_parser = typed::pivot, allow_hyphen_values = true)]
    pivot: Option<PivotConfig>,

    /// Bits a pixel [default: the least that holds the palette; 16 for lvgl; 4 for pixelroot32]
    #[arg(long, help_heading = OUTPUT, value_parser = depth())]
    bpp: Option<ColorDepth>,
    /// How to compress each frame (rs, c, lvgl, bin) [default: none]
    #[arg(long, help_heading = OUTPUT, value_name = "HOW")]
    compress: Option<Compress>,
    /// The kind of panel
    #[arg(long, help_heading = OUTPUT, value_name = "KIND", default_value = "rgb565")]
    #[arg(value_parser = display())]
    pub display: Display,
    /// Write each pixel as the display's own value, and not as an index (bin, c) [default: with
    /// --layout pages, or any --display but rgb565]
    #[arg(long, help_heading = OUTPUT, conflicts_with = "bpp")]
    bake: bool,
    /// Write indices into the image's palette, whatever the display and the layout (bin, c)
    #[arg(long, help_heading = OUTPUT, conflicts_with = "bake")]
    no_bake: bool,
    /// Which end of a byte holds the leftmost pixel (bin, c) [default: msb]
    #[arg(long, help_heading = OUTPUT, value_name = "ORDER")]
    bit_order: Option<BitOrder>,
    /// How pixels lie in bytes (bin, c) [default: rows]
    #[arg(long, help_heading = OUTPUT)]
    layout: Option<Layout>,
    /// Swap the two bytes of each RGB565 value (bin, c, lvgl, micropython)
    #[arg(long, help_heading = OUTPUT)]
    swap_bytes: bool,
    /// Put the data in PROGMEM (c)
    #[arg(long, help_heading = OUTPUT)]
    progmem: bool,
    /// The major version to write for (lvgl) [default: 9]
    #[arg(long, help_heading = OUTPUT, value_name = "N")]
    lvgl_version: Option<LvglVersion>,
    /// Write .bin files, for a file system (lvgl)
    #[arg(long, help_heading = OUTPUT)]
    pub binary: bool,
    /// The sizes to write, as in 1,2 (pixelroot32) [default: 1]
    #[arg(long, help_heading = OUTPUT, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    scales: Vec<u8>,

    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    coloring: ColorFlags,
    #[command(flatten)]
    font: FontFlags,
}

impl Flags {
    pub(super) fn group(&self, target: Target) -> GroupConfig {
        let group = GroupConfig {
            // Baked pixels have the display's depth, however many colours the image has.
            bpp: self.bpp().filter(|bpp| bpp.is_full_color() || !self.bakes_by_default(target)),
            palette: self.palette.as_ref().map(|name| Name::argument("--palette", name)),
            matching: self.matching.map(|matching| word("--match", matching)),
            compress: self.compress.map(|compress| word("--compress", compress)),
            pivot: self.pivot,
            has_own_colors: true,
            frame: self.frame.map(|frame| number("--frame", frame)),
            skips_tags: !target.holds_tags(),
            must_keep_slots: target == Target::Bin && !self.bake && !self.bakes_by_default(target),
            outputs_blend: self.display.can_blend() && self.blends(target),
            ..GroupConfig::new(Name::argument("INPUT", "sprites"), List(Vec::new()))
        };
        self.coloring.added_to(self.art.added_to(group))
    }

    /// Whether the target draws soft alpha as it draws any other.
    fn blends(&self, target: Target) -> bool {
        match target.format() {
            Some(_) => {
                let output = self.output(target);
                gridsprite_compile::emit::formats()
                    .find(&output.format)
                    .is_ok_and(|format| output.blends(format, self.bpp))
            }
            None => target == Target::Png,
        }
    }

    /// Whoever names a panel expects its own values, unless `--bpp` asks for other full colour.
    fn bakes_by_default(&self, target: Target) -> bool {
        let asks_for_colors =
            |bpp: ColorDepth| bpp.is_full_color() && bpp.bits() != self.display.bits();
        matches!(target, Target::Bin | Target::C)
            && self.display != Display::RGB565
            && !self.no_bake
            && !self.bpp.is_some_and(asks_for_colors)
    }

    /// Refuses a `--bpp` that baking would overrule.
    pub(super) fn check_baked_depth(&self, target: Target) -> Result<(), Diagnostic> {
        let Display { name, .. } = self.display;
        let bits = self.display.bits();
        let Some(bpp) =
            self.bpp().filter(|bpp| self.bakes_by_default(target) && bpp.bits() != bits)
        else {
            return Ok(());
        };
        let message = format!(
            "a pixel of {name} has {}, and `--bpp` asks for {bpp}",
            count(bits.into(), "bit")
        );
        Err(Diagnostic::error(Code::Value, &bpp.span, message)
            .help("remove `--bpp`; or for indices into the image's palette, add `--no-bake`"))
    }

    /// Whether they make a font of this input, which it may be by its name alone.
    pub fn is_font(&self, input: &Path) -> bool {
        self.font.glyphs.is_some() || FontKind::promised_by(input).is_some()
    }

    /// Its name and its file are left to fill in.
    pub(super) fn font(&self, target: Target) -> Result<FontConfig, Diagnostic> {
        let own = [
            ("--frame", self.frame.is_some()),
            ("--palette", self.palette.is_some()),
            ("--pivot", self.pivot.is_some()),
            ("--bake", self.bake),
            ("--no-bake", self.no_bake),
            ("--bit-order", self.bit_order.is_some()),
            ("--layout", self.layout.is_some()),
            ("--swap-bytes", self.swap_bytes),
        ];
        let unusable = typed::first_given(&own)
            .or_else(|| self.art.any_for_images())
            .or_else(|| self.coloring.any_given());
        if let Some(flag) = unusable {
            let message = format!("`{}` has no meaning for a font", flag.source.name);
            return Err(Diagnostic::error(Code::Value, &flag, message));
        }
        let group = self.group(target);
        let bpp = group.bpp.map(|bpp| match bpp.value {
            ColorDepth::Indexed(depth) => Ok(bpp.span.with(depth)),
            _ => Err(Diagnostic::error(
                Code::Value,
                &bpp.span,
                "a font has 1, 2, 4 or 8 bits a pixel",
            )),
        });
        let spacing = group.spacing.map(|gap| match i8::try_from(gap.0) {
            Ok(pixels) => Ok(gap.span.with(Bounded(pixels.into()))),
            Err(_) => {
                Err(Diagnostic::error(Code::Value, &gap.span, "a font's spacing is at most 127"))
            }
        });
        let config = self.font.config();
        // Neither of C's formats has kerning, and here no preview could differ from the output.
        let without_kerning = (target == Target::C).then(|| number("--kerning", false));
        Ok(FontConfig {
            bpp: bpp.transpose()?,
            spacing: spacing.transpose()?,
            cell: group.cell,
            compress: group.compress,
            kerning: config.kerning.or(without_kerning),
            ..config
        })
    }

    pub(super) fn check_no_font(&self) -> Result<(), Diagnostic> {
        let Some(flag) = self.font.any_given() else { return Ok(()) };
        let message = format!("`{}` is for fonts", flag.source.name);
        Err(Diagnostic::error(Code::Value, &flag, message)
            .help("`--resize` sizes an image, and `--glyphs` makes a font of a grid or a picture"))
    }

    pub(super) fn output(&self, target: Target) -> OutputConfig {
        // A picture and a grid take none of these flags, and nor does Rust.
        let format = target.format().unwrap_or("rust");
        let path = Span::argument("--out", "").with(PathBuf::new());
        OutputConfig {
            // Any other format stores an image at its group's depth.
            bpp: self.bpp().filter(|_| format == "pixelroot32"),
            bake: switch("--bake", self.bake)
                .or(switch("--no-bake", self.no_bake).map(|flag| flag.map(|_| false))),
            bakes_by_default: self.bakes_by_default(target),
            bit_order: self.bit_order.map(|order| word("--bit-order", order)),
            layout: self.layout.map(|layout| word("--layout", layout)),
            swap_bytes: switch("--swap-bytes", self.swap_bytes),
            progmem: switch("--progmem", self.progmem),
            lvgl_version: self.lvgl_version.map(|version| word("--lvgl-version", version)),
            binary: switch("--binary", self.binary || target == Target::LvglBin),
            scales: typed::numbers("--scales", &self.scales),
            font_format: self.font.format(),
            is_standalone: true,
            ..OutputConfig::new(word("--format", target).map(|_| format.to_owned()), path)
        }
    }

    pub(super) fn check_display(&self, target: Target) -> Result<(), Diagnostic> {
        if target != Target::Txt || self.display == Display::default() {
            return Ok(());
        }
        let message = "a grid keeps its colours, so it cannot take `--display`";
        Err(Diagnostic::error(
            Code::Value,
            &Span::argument("--display", self.display.name),
            message,
        ))
    }

    pub(super) fn check_compress(&self, target: Target) -> Result<(), Diagnostic> {
        let asked = self.compress.filter(|&compress| compress != Compress::None);
        let Some(compress) = asked.filter(|_| target.format().is_none()) else { return Ok(()) };
        let message = "a picture or a grid is art, so it cannot take `--compress`";
        Err(Diagnostic::error(Code::Value, &word("--compress", compress).span, message))
    }

    pub(super) fn bpp(&self) -> Option<Spanned<ColorDepth>> {
        self.bpp.map(|bpp| number("--bpp", bpp))
    }
}

fn depth() -> impl TypedValueParser<Value = ColorDepth> {
    PossibleValuesParser::new(["1", "2", "4", "8", "16", "24"])
        .try_map(|bits| bits.parse().ok().and_then(ColorDepth::from_bits).ok_or("unknown depth"))
}

fn display() -> impl TypedValueParser<Value = Display> {
    PossibleValuesParser::new(Display::ALL.iter().map(|display| display.name))
        .try_map(|name| Display::named(&name).ok_or("unknown display"))
}
