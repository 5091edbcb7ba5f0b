//! An `[[outputs]]` table, as written.

use std::path::PathBuf;

use gridsprite_model::compress::Compress;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::encoding::BitOrder;
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::{Bounded, List, MaxBytes, whole};
use serde::{Deserialize, Deserializer};

use super::format::{Format, Formats};

/// One thing that `gen` writes.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OutputConfig {
    /// The language or library that it is for.
    #[cfg_attr(test, schemars(with = "super::schema::FormatName"))]
    pub format: Name,
    /// The folder to write in.
    pub path: Spanned<PathBuf>,
    /// Goes before each group's name.
    pub prefix: Option<Name>,
    /// Only these groups and fonts.
    pub groups: Option<List<Name>>,
    /// Only these skins. A group that has none of them keeps all its own.
    pub skins: Option<List<Name>>,
    /// Only these themes. `*` is each that is not mixed.
    pub themes: Option<Spanned<List<Name>>>,
    /// The most that the whole output may take.
    pub max_bytes: Option<Spanned<MaxBytes>>,
    /// The same compression for every group.
    pub compress: Option<Spanned<Compress>>,

    // Each of these is for some formats only.
    /// Bits for each pixel, in place of each group's own.
    pub bpp: Option<Spanned<ColorDepth>>,
    /// Makes each pixel the display's own code. By default only with `layout = "pages"`.
    pub bake: Option<Spanned<bool>>,
    /// Which end of a byte holds the leftmost of its pixels.
    pub bit_order: Option<Spanned<BitOrder>>,
    /// How pixels lie in bytes.
    pub layout: Option<Spanned<Layout>>,
    /// Puts the high byte of RGB565 first, as SPI panels take it.
    pub swap_bytes: Option<Spanned<bool>>,
    /// Marks all data `PROGMEM`, which keeps it out of an AVR's RAM.
    pub progmem: Option<Spanned<bool>>,
    /// The library that a `c` output's fonts are for. By default `gfx`, or `arduboy` with that
    /// layout.
    pub font_format: Option<Spanned<FontFormat>>,
    /// LVGL's major version. By default 9.
    pub lvgl_version: Option<Spanned<LvglVersion>>,
    /// Makes LVGL's images and fonts `.bin` files, for a file system.
    pub binary: Option<Spanned<bool>>,
    /// Stores equal frames once, in a `bin` output.
    pub share_frames: Option<Spanned<bool>>,
    /// The sizes to write for PixelRoot32, which cannot scale these sprites.
    pub scales: Option<Spanned<List<Bounded<u8, 1, 255>>>>,
    /// Makes a `rust` output a crate of its own.
    #[serde(rename = "crate")]
    pub is_crate: Option<Spanned<bool>>,

    /// What reports call its `path`, wherever they are run from.
    #[serde(skip)]
    pub path_as_written: String,
    /// Whether it is one file for one image, as `convert` writes. Its `prefix` then stands for the
    /// image, so names leave out the group's and the sprite's.
    #[serde(skip)]
    pub is_standalone: bool,
    /// Whether it bakes if `bake` does not say, as `convert` does for a panel that is named.
    #[serde(skip)]
    pub bakes_by_default: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A byte runs along a row
    Rows,
    /// A byte is 8 pixels down, as the SSD1306 takes them
    Pages,
    /// One bit a pixel, for u8g2's `drawXBMP` (c)
    Xbm,
    /// A sprite's size, frames and mask in one array, for Arduboy2's `Sprites` (c)
    Arduboy,
}

impl Layout {
    /// Whether it is one library's, which then decides the depth, and reads from `PROGMEM`.
    pub fn is_for_a_library(self) -> bool {
        matches!(self, Self::Xbm | Self::Arduboy)
    }
}

/// Which library a `c` output's fonts are for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum FontFormat {
    /// A GFXfont, for Adafruit GFX and the libraries that follow it
    Gfx,
    /// An array for u8g2
    U8g2,
    /// An array, and functions that print it into an Arduboy's screen buffer
    Arduboy,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum LvglVersion {
    #[cfg_attr(feature = "clap", value(name = "8"))]
    Eight,
    #[default]
    #[cfg_attr(feature = "clap", value(name = "9"))]
    Nine,
}

impl<'de> Deserialize<'de> for LvglVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, "8 or 9", |major| match major {
            8 => Some(Self::Eight),
            9 => Some(Self::Nine),
            _ => None,
        })
    }
}

/// Whether a switch that is off by default has been turned on.
pub fn is_on(switch: &Option<Spanned<bool>>) -> bool {
    switch.as_deref() == Some(&true)
}

impl OutputConfig {
    /// With every other key at its default.
    pub fn new(format: Name, path: Spanned<PathBuf>) -> Self {
        Self {
            format,
            path,
            prefix: None,
            groups: None,
            skins: None,
            themes: None,
            max_bytes: None,
            compress: None,
            bpp: None,
            bake: None,
            bit_order: None,
            layout: None,
            swap_bytes: None,
            progmem: None,
            font_format: None,
            lvgl_version: None,
            binary: None,
            share_frames: None,
            scales: None,
            is_crate: None,
            path_as_written: String::new(),
            is_standalone: false,
            bakes_by_default: false,
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout.as_deref().copied().unwrap_or(Layout::Rows)
    }

    pub fn font_format(&self) -> FontFormat {
        let usual =
            if self.layout() == Layout::Arduboy { FontFormat::Arduboy } else { FontFormat::Gfx };
        self.font_format.as_deref().copied().unwrap_or(usual)
    }

    pub fn is_progmem(&self) -> bool {
        self.progmem.as_deref().copied().unwrap_or(self.layout().is_for_a_library())
    }

    pub fn lvgl_version(&self) -> LvglVersion {
        self.lvgl_version.as_deref().copied().unwrap_or_default()
    }

    /// Whether it takes the group with this name.
    pub fn takes(&self, group: &Name) -> bool {
        self.groups.as_ref().is_none_or(|names| names.iter().any(|name| name.is(group)))
    }

    /// Whether a program draws a group with soft alpha through the same calls as one without.
    /// `group_bpp` is the group's own `bpp`.
    pub fn blends(&self, format: &Format, group_bpp: Option<ColorDepth>) -> bool {
        format.soft_alpha.is_blended_at(self.bpp.as_deref().copied().or(group_bpp))
    }

    /// Reports a format that is unknown, and keys that do not fit the format or each other.
    pub fn validate(&self, formats: &Formats, diagnostics: &mut Diagnostics) {
        let Some(format) = diagnostics.ok(formats.find(&self.format)) else { return };
        self.refuse_keys_of_other_formats(format, formats, diagnostics);
        if let Some(order) = &self.bit_order
            && order.value == BitOrder::Msb
            && self.layout() == Layout::Pages
        {
            let setting = order.span.setting("bit_order", "\"msb\"");
            let message = format!("a page has its top pixel in bit 0, so it cannot take {setting}");
            let help = format!("remove {}", order.span.key("bit_order"));
            diagnostics.push(Diagnostic::error(Code::Value, &order.span, message).help(help));
        }
        if let Some(layout) = self.layout.as_ref().filter(|layout| layout.is_for_a_library()) {
            // A format that takes no `layout` at all has been reported above.
            if format.keys.contains(&"layout") && !format.has_library_layouts {
                let takers = formats.names_where(|other| other.has_library_layouts).join("` or `");
                let message =
                    format!("this {} is for the `{takers}` format", layout.span.key("layout"));
                diagnostics.push(Diagnostic::error(Code::Value, &layout.span, message));
            }
            self.refuse_what_a_library_decides(diagnostics);
        }
        if let Some(bpp) = self.bpp.as_ref().filter(|_| is_on(&self.bake)) {
            let message = "with `bake`, the depth is the display's";
            let help = "remove `bpp` or `bake`";
            diagnostics.push(Diagnostic::error(Code::Value, &bpp.span, message).help(help));
        }
    }

    fn refuse_what_a_library_decides(&self, diagnostics: &mut Diagnostics) {
        let keys =
            [("bpp", Spanned::place(&self.bpp)), ("bit_order", Spanned::place(&self.bit_order))];
        for (key, place) in keys {
            let Some(span) = place else { continue };
            let message = format!("this {} decides {}", span.key("layout"), span.key(key));
            let help = format!("remove {}", span.key(key));
            diagnostics.push(Diagnostic::error(Code::Value, span, message).help(help));
        }
    }

    fn refuse_keys_of_other_formats(
        &self,
        format: &Format,
        formats: &Formats,
        diagnostics: &mut Diagnostics,
    ) {
        let keys = [
            ("bpp", Spanned::place(&self.bpp)),
            ("bake", Spanned::place(&self.bake)),
            ("bit_order", Spanned::place(&self.bit_order)),
            ("layout", Spanned::place(&self.layout)),
            ("swap_bytes", Spanned::place(&self.swap_bytes)),
            ("progmem", Spanned::place(&self.progmem)),
            ("font_format", Spanned::place(&self.font_format)),
            ("lvgl_version", Spanned::place(&self.lvgl_version)),
            ("binary", Spanned::place(&self.binary)),
            ("share_frames", Spanned::place(&self.share_frames)),
            ("scales", Spanned::place(&self.scales)),
            ("crate", Spanned::place(&self.is_crate)),
        ];
        for (key, place) in keys {
            let Some(span) = place.filter(|_| !format.keys.contains(&key)) else { continue };
            let names = formats.names_where(|other| other.keys.contains(&key));
            let message = format!("{} has no meaning for this format", span.key(key));
            let help = format!("it is for: {}", names.join(", "));
            diagnostics.push(Diagnostic::error(Code::UnknownName, span, message).help(help));
        }
    }
}
