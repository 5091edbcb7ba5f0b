//! The flags of `convert` that stand for an output's options in a manifest.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::target::Target;
use crate::model::display::Display;
use crate::pack::{BitOrder, Layout};

#[derive(clap::Args)]
#[command(next_help_heading = "Output options")]
pub(crate) struct Settings {
    /// Bits a pixel [default: the least that holds the palette; 4 for pixelroot32]
    #[arg(long, value_parser = PossibleValuesParser::new(["1", "2", "4", "8", "16"]).try_map(|bits| bits.parse::<u8>()))]
    pub bpp: Option<u8>,
    /// The kind of panel
    #[arg(long, value_name = "KIND", default_value = "rgb565", value_parser = display())]
    pub display: Display,
    /// Write each pixel as the display's own value, and not as an index (bin, c)
    #[arg(long, conflicts_with = "bpp")]
    bake: bool,
    /// Which end of a byte holds the leftmost pixel (bin, c) [default: msb]
    #[arg(long, value_name = "ORDER", value_parser = ["msb", "lsb"])]
    bit_order: Option<String>,
    /// With `pages`, a byte is 8 pixels down, as the SSD1306 takes them (bin, c) [default: rows]
    #[arg(long, value_parser = ["rows", "pages"])]
    layout: Option<String>,
    /// Swap the two bytes of each RGB565 value (bin, c)
    #[arg(long)]
    swap_bytes: bool,
    /// Put the data in PROGMEM (c)
    #[arg(long)]
    progmem: bool,
    /// The sizes to write, as in 1,2 (pixelroot32) [default: 1]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..))]
    scales: Vec<u8>,
}

fn display() -> impl TypedValueParser<Value = Display> {
    PossibleValuesParser::new(Display::ALL.iter().map(|display| display.name)).try_map(|name| {
        let found = Display::ALL.iter().find(|known| known.name == name);
        found.copied().ok_or("unknown display")
    })
}

impl Settings {
    /// Each option that was given: its key, its value in TOML, and the formats that take it.
    fn given(&self) -> impl Iterator<Item = (&'static str, String, &'static [Target])> {
        const RAW: &[Target] = &[Target::Bin, Target::C];
        let flag = |is_set: bool| is_set.then(|| "true".to_owned());
        let word = |word: &Option<String>| word.as_ref().map(|word| format!("\"{word}\""));
        let scales = (!self.scales.is_empty()).then(|| format!("{:?}", self.scales));
        let all = [
            ("bake", flag(self.bake), RAW),
            ("bit_order", word(&self.bit_order), RAW),
            ("layout", word(&self.layout), RAW),
            ("swap_bytes", flag(self.swap_bytes), RAW),
            ("progmem", flag(self.progmem), &[Target::C]),
            ("scales", scales, &[Target::Pixelroot32]),
        ];
        all.into_iter().filter_map(|(key, value, targets)| Some((key, value?, targets)))
    }

    /// Why these flags cannot be used for `target`, if they cannot.
    pub fn misfit(&self, target: Target) -> Option<String> {
        if let Some((key, ..)) = self.given().find(|(.., targets)| !targets.contains(&target)) {
            Some(format!("--{} has no meaning for this format", key.replace('_', "-")))
        } else if target == Target::Txt && self.display != Display::RGB565 {
            Some("a grid keeps its colours, so it cannot take --display".to_owned())
        } else if self.is_paged() && self.bit_order.as_deref() == Some("msb") {
            Some("a page has its top pixel in bit 0, so it cannot take --bit-order msb".to_owned())
        } else {
            None
        }
    }

    /// As lines of an `[[outputs]]` table.
    pub(super) fn keys(&self, target: Target) -> String {
        let bpp = self.bpp.filter(|_| target == Target::Pixelroot32);
        let given = self.given().map(|(key, value, _)| format!("{key} = {value}\n"));
        bpp.map(|bpp| format!("bpp = {bpp}\n")).into_iter().chain(given).collect()
    }

    pub(super) fn layout(&self, bpp: u8) -> Layout {
        let baked =
            Layout { bpp: self.display.bits(), baked: Some(self.display), ..Layout::default() };
        Layout {
            order: if self.bit_order.as_deref() == Some("lsb") {
                BitOrder::Lsb
            } else {
                BitOrder::Msb
            },
            is_paged: self.is_paged(),
            swaps_bytes: self.swap_bytes,
            ..if self.bake { baked } else { Layout::plain(bpp) }
        }
    }

    fn is_paged(&self) -> bool {
        self.layout.as_deref() == Some("pages")
    }
}
