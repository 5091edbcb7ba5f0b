//! The kinds of file that an image can become.

use std::path::Path;

use gridsprite_model::text;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Target {
    /// The packed pixels alone
    Bin,
    /// Rust source for embedded-graphics
    #[value(alias = "rust")] // As in a manifest.
    Rs,
    /// A C header, for Adafruit GFX, TFT_eSPI and plain drivers
    C,
    /// C source for LVGL, or with `--binary` or an OUT that ends in .bin, its own kind of file
    Lvgl,
    #[value(skip)]
    LvglBin,
    /// A MicroPython module for framebuf
    Micropython,
    /// A C++ header for PixelRoot32
    Pixelroot32,
    /// The picture as the display will show it
    Png,
    /// A character grid, with its palette and manifest beside it
    Txt,
}

impl Target {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Bin | Self::LvglBin => "bin",
            Self::Rs => "rs",
            Self::C | Self::Pixelroot32 => "h",
            Self::Lvgl => "c",
            Self::Micropython => "py",
            Self::Png => "png",
            Self::Txt => "txt",
        }
    }

    /// The output that it stands for. A picture and a grid are art, and need none.
    pub(super) fn format(self) -> Option<&'static str> {
        match self {
            Self::Bin => Some("bin"),
            Self::Rs => Some("rust"),
            Self::C => Some("c"),
            Self::Lvgl | Self::LvglBin => Some("lvgl"),
            Self::Micropython => Some("micropython"),
            Self::Pixelroot32 => Some("pixelroot32"),
            Self::Png | Self::Txt => None,
        }
    }

    /// C has one namespace, so there each file's identifiers start with its own name.
    pub(super) fn prefix(self, out: &Path, is_font: bool) -> Option<String> {
        match self {
            Self::C | Self::LvglBin | Self::Pixelroot32 => Some(text::stem(out)),
            Self::Lvgl if is_font => Some(text::stem(out)),
            Self::Lvgl => Some(format!("img {}", text::stem(out))),
            Self::Bin | Self::Rs | Self::Micropython | Self::Png | Self::Txt => None,
        }
    }

    /// Whether it has names to give to an image's tags.
    pub(super) fn holds_tags(self) -> bool {
        !matches!(self, Self::Bin | Self::LvglBin | Self::Png)
    }
}
