//! Reads each group's files as sprites.

use std::path::Path;

use super::color_name::Slot;
use super::image::{self, Image, Tag};
use super::manifest::{GroupSpec, Manifest};
use super::{grid, pattern, text};
use crate::color::{Display, Rgb};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::name::Name;
use crate::source::{Span, Spanned};

/// One sprite's file.
pub(crate) struct Art {
    pub name: Name,
    /// An image waits here until there is a palette to match it to, and then fills in the rest.
    pub image: Option<Image>,
    /// Empty if the file has a fault, which was reported.
    pub frames: Vec<Frame>,
    /// Each byte that its pixels use, with what it stands for and the place where it first does.
    pub symbols: Vec<(u8, Spanned<Symbol>)>,
    /// How long each frame shows, if the file says.
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
}

/// A position in a group's legend. Without one, transparency and then every slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol(pub u16);

impl Symbol {
    pub const CLEAR: Self = Self(0);
    pub const COUNT: usize = 1 + limits::SLOTS;

    pub fn of_slot(slot: Slot) -> Self {
        Self(u16::from(slot.0) + 1)
    }

    pub fn slot(self) -> Option<Slot> {
        Some(Slot(self.0.checked_sub(1)? as u8))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub width: usize,
    pub height: usize,
    /// Row by row: keys to [`Art::symbols`] when loaded, and pixel values once resolved. At full
    /// colour, 1 for a pixel that is drawn and 0 for one that is not.
    pub pixels: Vec<u8>,
    /// At full colour, each pixel in RGB565. Otherwise empty.
    pub colors: Vec<u16>,
}

impl Frame {
    /// The colour of each pixel that is drawn: its own, or else its value's among the `inks`.
    pub fn painted<'a>(
        &'a self,
        inks: &'a [Option<Rgb>],
    ) -> impl Iterator<Item = Option<Rgb>> + 'a {
        self.pixels.iter().enumerate().map(|(at, &value)| match self.colors.get(at) {
            Some(&color) => (value != 0).then(|| Rgb::from_rgb565(color)),
            None => inks[usize::from(value)],
        })
    }
}

impl Art {
    /// With no frames yet.
    pub fn named_after(path: &Path) -> Self {
        let name = Span::file(path).holding(text::stem(path));
        Self {
            name,
            image: None,
            frames: Vec::new(),
            symbols: Vec::new(),
            frame_ms: Vec::new(),
            tags: Vec::new(),
        }
    }

    /// Takes an image's frames, timing and tags, with these in place of its pixels.
    pub fn set_pixels(&mut self, image: &Image, pixels: &[u8], colors: &[u16]) {
        let (width, height) = (image.width, image.height);
        let mut colors = colors.chunks(width * height);
        let frame = |pixels: &[u8]| Frame {
            width,
            height,
            pixels: pixels.to_vec(),
            colors: colors.next().unwrap_or_default().to_vec(),
        };
        self.frames = pixels.chunks(width * height).map(frame).collect();
        (self.frame_ms, self.tags) = (image.frame_ms.clone(), image.tags.clone());
    }

    pub fn set_full_color(&mut self, image: &Image, display: Display) {
        let pixels = (0..image.pixels.len()).map(|at| match image.pixels.get(at) {
            [.., 0] => (0, 0),
            [r, g, b, _] => (1, display.show(Rgb([r, g, b])).to_rgb565()),
        });
        let (mask, colors): (Vec<u8>, Vec<u16>) = pixels.unzip();
        self.set_pixels(image, &mask, &colors);
    }

    /// Gives each pixel the value of its symbol.
    pub fn renumber(&mut self, value: impl Fn(Symbol) -> u8) {
        let mut value_of = [0; 256];
        for (key, symbol) in &self.symbols {
            value_of[usize::from(*key)] = value(symbol.value);
        }
        for pixel in self.frames.iter_mut().flat_map(|frame| &mut frame.pixels) {
            *pixel = value_of[usize::from(*pixel)];
        }
    }
}

/// Reads every group's art, sorted by name. Passing a limit ends the reading.
pub(super) fn read(manifest: &Manifest, diagnostics: &mut Diagnostics) -> Option<Vec<Vec<Art>>> {
    let (mut sprites, mut pixels) = (0, 0);
    let mut groups = Vec::new();
    for group in &manifest.groups {
        let too_many = |most: u64, what: &str| {
            let message = format!("the project has more than {most} {what}, which is the limit");
            Diagnostic::error(Code::Limit, &group.name.span, message)
        };
        let paths = pattern::files(group, &manifest.root, diagnostics);
        sprites += paths.len();
        if sprites > limits::SPRITES {
            diagnostics.push(too_many(limits::SPRITES as u64, "sprites"));
            return None;
        }
        let mut arts = Vec::new();
        for path in &paths {
            let art = read_file(path, group, diagnostics);
            pixels += art.frames.iter().map(|frame| frame.pixels.len() as u64).sum::<u64>();
            pixels += art.image.as_ref().map_or(0, |image| image.pixels.len() as u64);
            if pixels > limits::PIXELS {
                diagnostics.push(too_many(limits::PIXELS, "pixels"));
                return None;
            }
            arts.push(art);
        }
        groups.push(arts);
    }
    Some(groups)
}

fn read_file(path: &Path, group: &GroupSpec, diagnostics: &mut Diagnostics) -> Art {
    let mut art = Art::named_after(path);
    let Some(bytes) = diagnostics.ok(text::read_bytes(path)) else { return art };
    if image::is_meant(path, &bytes) {
        art.image = diagnostics.ok(image::read(path, &bytes));
        let warning = art.image.as_mut().and_then(|image| image.cut_alpha(group.alpha_threshold));
        warning.into_iter().for_each(|warning| diagnostics.push(warning));
    } else if group.is_full_color() {
        let message = format!(
            "`{}` is not an image, and a group with `bpp = 16` takes only images",
            art.name
        );
        diagnostics.push(Diagnostic::error(Code::Value, &art.name.span, message));
    } else if let Some((frames, used)) = diagnostics
        .ok(text::decode(path, &bytes))
        .and_then(|source| grid::parse(&source, group, diagnostics))
    {
        art.frames = frames;
        art.symbols = used
            .iter()
            .map(|key| (key.value, key.span.holding(Symbol(key.value.into()))))
            .collect();
    }
    art
}
