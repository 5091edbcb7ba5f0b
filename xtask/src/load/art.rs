//! Reads each group's files as sprites.

use std::path::{Path, PathBuf};

use super::color_name::Slot;
use super::image::{self, Image, Tag};
use super::manifest::{GroupSpec, Manifest};
use super::{grid, pattern, text};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::{self, Extent};
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::name::Name;
use crate::progress::Progress;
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
    pub fn set_pixels(&mut self, image: &Image, pixels: Vec<u8>, colors: Vec<u16>) {
        let (width, height) = (image.width, image.height);
        self.frames = if pixels.len() == width * height {
            vec![Frame { width, height, pixels, colors }]
        } else {
            let mut colors = colors.chunks(width * height);
            let frame = |pixels: &[u8]| {
                let colors = colors.next().unwrap_or_default().to_vec();
                Frame { width, height, pixels: pixels.to_vec(), colors }
            };
            pixels.chunks(width * height).map(frame).collect()
        };
        (self.frame_ms, self.tags) = (image.frame_ms.clone(), image.tags.clone());
    }

    pub fn set_full_color(&mut self, image: &Image, display: Display) {
        let pixels = (0..image.pixels.len()).map(|at| match image.pixels.get(at) {
            [.., 0] => (0, 0),
            [r, g, b, _] => (1, display.show(Rgb([r, g, b])).to_rgb565()),
        });
        let (mask, colors): (Vec<u8>, Vec<u16>) = pixels.unzip();
        self.set_pixels(image, mask, colors);
    }

    /// Gives each pixel the value of its symbol.
    pub fn renumber(&mut self, value: impl Fn(Symbol) -> u8) {
        let mut value_of = [0; 256];
        for (key, symbol) in &self.symbols {
            value_of[usize::from(*key)] = value(symbol.value);
        }
        for frame in &mut self.frames {
            translate(&mut frame.pixels, &value_of);
        }
    }
}

/// Replaces each byte by its entry in the table.
pub(crate) fn translate(bytes: &mut [u8], table: &[u8; 256]) {
    for byte in bytes {
        *byte = table[usize::from(*byte)];
    }
}

/// Reads every group's art, sorted by name. Passing a limit ends the reading, and no image is
/// decoded until all have been measured.
pub(super) fn read(
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Vec<Art>>> {
    let mut extent = Extent::default();
    let mut count = |more: Extent, group: &GroupSpec| {
        extent.add(more.cut(group.cell.as_deref().copied()));
        extent.check("the project", &group.name.span)
    };
    let mut files: Vec<(usize, PathBuf)> = Vec::new();
    for (index, group) in manifest.groups.iter().enumerate() {
        let paths = pattern::files(group, &manifest.root, diagnostics);
        diagnostics
            .ok(count(Extent { sprites: paths.len() as u64, ..Extent::default() }, group))?;
        files.extend(paths.into_iter().map(|path| (index, path)));
    }

    let mut groups: Vec<Vec<Art>> = manifest.groups.iter().map(|_| Vec::new()).collect();
    let mut images: Vec<(usize, usize, &Path)> = Vec::new();
    for (done, (index, path)) in files.iter().enumerate() {
        progress.at("Reading", done, files.len());
        let (group, mut art) = (&manifest.groups[*index], Art::named_after(path));
        let more = match diagnostics.ok(text::read_bytes(path)) {
            Some(bytes) if image::is_image(path, &bytes) => {
                images.push((*index, groups[*index].len(), path));
                let declared = image::measure(&bytes).unwrap_or_default();
                // The file itself has been counted, and its tags have not.
                Extent { sprites: declared.sprites.saturating_sub(1), ..declared }
            }
            Some(bytes) => {
                read_grid(&mut art, path, &bytes, group, diagnostics);
                extent_of(&art.frames)
            }
            None => Extent::default(),
        };
        diagnostics.ok(count(more, group))?;
        groups[*index].push(art);
    }

    for (done, &(index, position, path)) in images.iter().enumerate() {
        progress.at("Decoding", done, images.len());
        let threshold = manifest.groups[index].alpha_threshold;
        groups[index][position].image = image::open(path, threshold, diagnostics);
    }
    Some(groups)
}

pub(crate) fn extent_of(frames: &[Frame]) -> Extent {
    let pixels = frames.iter().map(|frame| frame.pixels.len() as u64).sum();
    Extent { sprites: 0, frames: frames.len() as u64, pixels }
}

fn read_grid(
    art: &mut Art,
    path: &Path,
    bytes: &[u8],
    group: &GroupSpec,
    diagnostics: &mut Diagnostics,
) {
    if group.is_full_color() {
        let message = format!(
            "`{}` is not an image, and a group with `bpp = 16` takes only images",
            art.name
        );
        diagnostics.push(Diagnostic::error(Code::Value, &art.name.span, message));
    } else if let Some((frames, used)) = diagnostics
        .ok(text::decode(path, bytes))
        .and_then(|source| grid::parse(&source, group, diagnostics))
    {
        art.frames = frames;
        art.symbols = used
            .iter()
            .map(|key| (key.value, key.span.holding(Symbol(key.value.into()))))
            .collect();
    }
}
