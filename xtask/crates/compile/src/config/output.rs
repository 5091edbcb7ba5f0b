//! Declares the keys of an `[[outputs]]` table, and checks that they fit the output's format.

use std::path::PathBuf;

use gridsprite_model::compress::Compress;
use gridsprite_model::console::Console;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::BitOrder;
use gridsprite_model::name::Name;
use gridsprite_model::palette::AnyColor;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::choices::{Choice, choices};
use gridsprite_model::value::flag::{Argument, FromArgument, Syntax};
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{Bounded, List, MaxBytes, read_integer};
use serde::{Deserialize, Deserializer};

use super::format::{Format, Formats};
use super::group_rules::refuse_jpeg;

/// The item of `groups` that stands for every group.
const ALL: &str = "*";

keys! {
    /// One thing that `gen` writes.
    #[derive(Clone)]
    pub struct OutputConfig {
        required {
            /// Chooses the language or library to write for.
            #[key(kind = ValueKind::FormatName)]
            pub format: Name,
            /// Gives the folder to write in.
            pub path: Spanned<PathBuf>,
        }
        optional {
            /// Puts this text before each group's name.
            pub prefix: Option<Name>,
            /// Writes only these groups, fonts and tables of strings. `*` stands for all of them, and
            /// a name that starts with `!` is left out.
            pub groups: Option<List<Name>>,
            /// Writes only these skins. A group that has none of them keeps all its own.
            pub skins: Option<List<Name>>,
            /// Writes only these themes. `*` stands for each theme that is not mixed.
            pub themes: Option<Spanned<List<Name>>>,
            /// Limits the bytes that the whole output may take.
            pub max_bytes: Option<Spanned<MaxBytes>>,
            /// Compresses every group in this way.
            pub compress: Option<Spanned<Compress>>,
            /// Stores every group of sprites as movies, or with `false` none of them.
            pub deltas: Option<Spanned<bool>>,

            // Each remaining key is only for the formats that list it in their `Format::keys`.
            /// Sets the number of bits in a pixel, in place of each group's own.
            pub bpp: Option<Spanned<ColorDepth>>,
            /// Writes each pixel as the display's own value, and not as an index.
            #[key(default = "true with the pages layout, and otherwise false")]
            #[flag(
                Output,
                images_only,
                conflicts_with = "bpp",
                default = "with --layout pages, or any --display but rgb565",
                negation = "Writes indices into the image's palette, whatever the display and the \
                            layout."
            )]
            pub bake: Option<Spanned<bool>>,
            /// Chooses which end of a byte holds the leftmost of its pixels.
            #[key(default = BitOrder::default())]
            #[flag(Output, images_only, value_name = "ORDER")]
            pub bit_order: Option<Spanned<BitOrder>>,
            /// Chooses how pixels are arranged in bytes.
            #[key(default = Layout::default())]
            #[flag(Output, images_only, value_name = "LAYOUT")]
            pub layout: Option<Spanned<Layout>>,
            /// Swaps the two bytes of each RGB565 value, so that the high byte is first, as SPI
            /// panels take it.
            #[flag(Output, images_only)]
            pub swap_bytes: Option<Spanned<bool>>,
            /// Marks all data `PROGMEM`, which keeps it out of an AVR's RAM.
            #[flag(Output)]
            pub progmem: Option<Spanned<bool>>,
            /// Chooses the library that fonts are written for.
            #[key(default = "gfx, but arduboy with that layout")]
            #[flag(Font, value_name = "LIBRARY", default = "gfx")]
            pub font_format: Option<Spanned<FontFormat>>,
            /// Chooses the major version of LVGL to write for.
            #[key(default = 9)]
            #[flag(Output)]
            pub lvgl_version: Option<Spanned<LvglVersion>>,
            /// Writes images and fonts as `.bin` files, for a file system.
            #[flag(Output)]
            pub binary: Option<Spanned<bool>>,
            /// Compresses with gridsprite's own methods, and adds a decoder for LVGL that works a
            /// few rows at a time.
            #[flag(Output, images_only)]
            pub decoder: Option<Spanned<bool>>,
            /// Writes a header of declarations, and a `.c` file for each group.
            pub split: Option<Spanned<bool>>,
            /// Stores equal frames only once.
            pub share_frames: Option<Spanned<bool>>,
            /// Stores each cell of a map in as few bits as it needs, and not in whole bytes.
            pub pack_cells: Option<Spanned<bool>>,
            /// Writes each sprite at these scales, since PixelRoot32 cannot scale it.
            #[key(default = 1)]
            #[flag(Output, commas)]
            pub scales: Option<Spanned<List<Bounded<u8, 1, 255>>>>,
            /// Lifts a console's limits on the size of a map, and on the tiles of all frames or
            /// glyphs together, for a program that copies in a part at a time.
            #[flag(Output)]
            pub streamed: Option<Spanned<bool>>,
            /// Sets the colour, role or slot that a console shows where no background draws.
            #[key(default = "the maps' background colour, or else black; white on dmg")]
            #[flag(Output, images_only, default = "black, but white on dmg")]
            pub backdrop: Option<Spanned<AnyColor>>,
            /// Cuts sprites into hardware objects of this size.
            #[key(default = "the largest that need no more tiles")]
            #[flag(Output, images_only)]
            pub object_size: Option<Spanned<Size>>,
            /// Makes the output a Rust crate of its own.
            #[key(name = "crate")]
            pub is_crate: Option<Spanned<bool>>,
        }
        internal {
            /// The `path` as the manifest spells it. Reports show this, wherever they are run from.
            pub path_as_written: String,

            // Only `convert` sets the remaining fields.
            /// True if the output is one file for one image or font. The `prefix` then stands for
            /// that asset, so identifiers leave out the names of the group and the sprite.
            pub is_standalone: bool,
            /// The default of `bake`. It is true when `convert` is told which panel to write for.
            pub bakes_by_default: bool,
        }
    }
}

choices! {
    /// How pixels are arranged in bytes.
    #[derive(Default)]
    pub enum Layout {
        /// Runs each byte along a row.
        #[default]
        Rows = "rows",
        /// Runs each byte 8 pixels down, as the SSD1306 takes them.
        Pages = "pages",
        /// Stores one bit a pixel, for u8g2's `drawXBMP` (c).
        Xbm = "xbm",
        /// Puts a sprite's size, frames and mask in one array, for Arduboy2's `Sprites` (c).
        Arduboy = "arduboy",
    }
}

impl Layout {
    /// Returns true for the layout of a particular library. That library decides the depth, and
    /// reads its data from `PROGMEM`.
    pub fn is_for_a_library(self) -> bool {
        matches!(self, Self::Xbm | Self::Arduboy)
    }
}

choices! {
    /// Which library a `c` output's fonts are for.
    pub enum FontFormat {
        /// Writes a GFXfont, for Adafruit GFX and the libraries that follow it.
        Gfx = "gfx",
        /// Writes an array for u8g2.
        U8g2 = "u8g2",
        /// Writes an array, and functions that print it into an Arduboy's screen buffer.
        Arduboy = "arduboy",
        /// Writes a smooth font, for `loadFont` in TFT_eSPI and LovyanGFX.
        Vlw = "vlw",
        /// Writes a smooth and kerned font, and functions that draw it into an RGB565 buffer.
        Buffer = "buffer",
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LvglVersion {
    Eight,
    #[default]
    Nine,
}

impl LvglVersion {
    const MAJORS: &[i64] = &[8, 9];

    fn from_major(major: i64) -> Option<Self> {
        match major {
            8 => Some(Self::Eight),
            9 => Some(Self::Nine),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for LvglVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_integer(deserializer, "8 or 9", Self::from_major)
    }
}

impl KeyValue for LvglVersion {
    fn kind() -> ValueKind {
        ValueKind::Integers(Self::MAJORS)
    }
}

impl FromArgument for LvglVersion {
    fn syntax() -> Syntax {
        Syntax::one_of("N", Choice::plain(Self::MAJORS))
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        let version = argument.text().parse().ok().and_then(Self::from_major);
        version.ok_or_else(|| "expected 8 or 9".to_owned())
    }
}

/// Sorts the items of `groups` into those that it takes, and those that follow a `!`.
fn wanted_and_left_out(items: &[Name]) -> (Vec<Name>, Vec<Name>) {
    let (mut wanted, mut left_out) = (Vec::new(), Vec::new());
    for item in items {
        match item.strip_prefix('!') {
            Some(name) => left_out.push(item.span.with(name.to_owned())),
            None => wanted.push(item.clone()),
        }
    }
    (wanted, left_out)
}

/// Returns true if a switch that is off by default has been turned on.
pub fn is_on(switch: &Option<Spanned<bool>>) -> bool {
    switch.as_deref() == Some(&true)
}

impl OutputConfig {
    pub fn layout(&self) -> Layout {
        self.layout.as_deref().copied().unwrap_or_default()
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

    /// Returns true if the output takes the group with this name.
    pub fn takes(&self, group: &Name) -> bool {
        self.takes_any(&[group])
    }

    /// Returns true if the output takes an asset that goes by any of these names, as a font goes by
    /// its own and its family's.
    pub fn takes_any(&self, names: &[&Name]) -> bool {
        let Some(listed) = &self.groups else { return true };
        let is_named = |item: &Name| names.iter().any(|name| name.is(item));
        let (wanted, left_out) = wanted_and_left_out(listed);
        // A list that only leaves some out starts with all.
        let starts_with_all = wanted.is_empty() && !left_out.is_empty();
        let is_wanted =
            starts_with_all || wanted.iter().any(|item| item.value == ALL || is_named(item));
        is_wanted && !left_out.iter().any(is_named)
    }

    /// Lists the names in `groups`, whether it takes them or leaves them out.
    pub fn named_groups(&self) -> Vec<Name> {
        let (wanted, left_out) = wanted_and_left_out(self.groups.as_deref().unwrap_or_default());
        wanted.into_iter().filter(|item| item.value != ALL).chain(left_out).collect()
    }

    /// Returns true if a program draws a group with soft alpha through the same calls as any other.
    /// `group_bpp` is the group's own `bpp`.
    pub fn blends(&self, format: &Format, group_bpp: Option<ColorDepth>) -> bool {
        format.soft_alpha.is_blended_at(self.bpp.as_deref().copied().or(group_bpp))
    }

    /// Reports a format that is unknown, and keys that do not fit the format or each other.
    pub fn validate(&self, formats: &Formats, diagnostics: &mut Diagnostics) {
        let Some(format) = diagnostics.ok(formats.find(&self.format)) else { return };
        self.refuse_keys_of_other_formats(format, formats, diagnostics);
        let cause = "previews must show what it loses, so set it in `[[sprites]]`";
        refuse_jpeg(self.compress.as_ref(), cause, diagnostics);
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

    /// Refuses a display that none of the format's consoles has.
    pub fn check_display(&self, format: &Format, display: Display) -> Result<(), Diagnostic> {
        if format.consoles.is_empty() || format.console(display).is_some() {
            return Ok(());
        }
        let span = &self.format.span;
        let message = format!("the `{}` format cannot be for {}", format.name, display.name);
        let setting = |console: &&Console| {
            let setting = span.setting("display", format!("\"{}\"", console.display.name));
            format!("{setting} for {}", console.title)
        };
        let settings: Vec<String> = format.consoles.iter().map(setting).collect();
        Err(Diagnostic::error(Code::Value, span, message)
            .help(format!("set {}", settings.join(", or "))))
    }

    fn refuse_what_a_library_decides(&self, diagnostics: &mut Diagnostics) {
        for (key, span) in ["bpp", "bit_order"].map(|key| self.key_named(key)) {
            let Some(span) = span else { continue };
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
        for (key, span) in self.written_keys() {
            let takers = formats.names_where(|other| other.keys.contains(&key));
            // A key that no format lists is for all of them.
            if takers.is_empty() || format.keys.contains(&key) {
                continue;
            }
            let message = format!("{} has no meaning for this format", span.key(key));
            let help = format!("it is for: {}", takers.join(", "));
            diagnostics.push(Diagnostic::error(Code::UnknownName, span, message).help(help));
        }
    }
}
