//! Draws the frames of an indexed sprite. They keep their indices if one palette serves for all.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::pixmap::{Pixmap, values_in};
use gridsprite_model::raster::Raster;

use crate::image::aseprite::blend::Style;
use crate::image::aseprite::document::Document;
use crate::image::aseprite::draw::{Canvas, Painter};
use crate::image::aseprite::plan::Plan;
use crate::image::decoded::indexed_frames;
use crate::image::fault::Fault;

/// One frame's palette, as an export shows it.
struct Colors<'a> {
    palette: &'a [Rgba],
    /// The transparent index, unless a background layer makes it a colour like any other.
    transparent: Option<u8>,
}

impl Colors<'_> {
    fn of(&self, index: u8) -> Rgba {
        match self.palette.get(usize::from(index)) {
            Some(&color) if color[3] > 0 && Some(index) != self.transparent => color,
            _ => TRANSPARENT,
        }
    }
}

pub(super) fn draw(
    document: &Document<'_>,
    plan: &Plan<'_>,
    canvas: &Canvas<'_>,
    transparent: u8,
) -> Result<Vec<Raster>, Fault> {
    let first_palette: &[Rgba] = &document.frames[0].palette;
    if first_palette.is_empty() {
        return Err(Fault::Damaged("it has indices but no palette".to_owned()));
    }
    let has_background =
        document.layers.all.iter().any(|layer| layer.is_background && layer.is_shown);

    let mut painter = IndexPainter { palette: first_palette, transparent, hid_a_blend: false };
    let mut frames: Vec<Pixmap<u8>> = try_with_capacity(plan.frames.len())?;
    let mut colors: Vec<Colors<'_>> = Vec::new();
    for (frame, steps) in document.frames.iter().zip(&plan.frames) {
        painter.palette = &frame.palette;
        frames.push(canvas.draw(steps, &mut painter)?);
        let transparent = (!has_background).then_some(transparent);
        colors.push(Colors { palette: &frame.palette, transparent });
    }
    if painter.hid_a_blend {
        return Err(Fault::Unsupported {
            cause: "it has translucent colours over other layers, which Aseprite blends on screen \
                    but not in an export"
                .to_owned(),
            help: "change the sprite's colour mode to RGB, in which the two agree",
        });
    }

    if let Some(palette) = shared_palette(&frames, &colors) {
        use_first_equal_entries(&mut frames, &palette, transparent);
        return Ok(indexed_frames(palette, frames));
    }
    let mut rasters: Vec<Raster> = try_with_capacity(frames.len())?;
    for (indices, colors) in frames.into_iter().zip(&colors) {
        rasters.push(Raster::Rgba(indices.map(|index: u8| colors.of(index))?));
    }
    Ok(rasters)
}

/// The first frame's palette, unless some pixel has another colour in its own frame's.
fn shared_palette(frames: &[Pixmap<u8>], colors: &[Colors<'_>]) -> Option<Vec<Rgba>> {
    let first = &colors[0];
    let mut palette: Vec<Rgba> = first.palette.to_vec();
    let mut has_transparency = false;
    for (frame, own) in frames.iter().zip(colors) {
        for index in values_in([frame]) {
            if usize::from(index) >= palette.len() || own.of(index) != first.of(index) {
                return None;
            }
            has_transparency |= own.of(index) == TRANSPARENT;
        }
    }
    // A picture with no holes keeps the entry opaque, so that its indices need not make room.
    if has_transparency && let Some(index) = first.transparent {
        palette.get_mut(usize::from(index))?[3] = 0;
    }
    Some(palette)
}

/// Of two equal entries, pixels get the first. Every invisible entry equals the transparent one.
fn use_first_equal_entries(frames: &mut [Pixmap<u8>], palette: &[Rgba], transparent: u8) {
    let is_invisible = |color: &Rgba| color[3] == 0;
    let has_transparent = palette.get(usize::from(transparent)).is_some_and(is_invisible);
    let mut replacements: Vec<u8> = Vec::new();
    for color in palette {
        if has_transparent && is_invisible(color) {
            replacements.push(transparent);
        } else {
            replacements.push(palette.iter().take_while(|earlier| *earlier != color).count() as u8);
        }
    }
    for frame in frames {
        for index in frame.pixels_mut() {
            *index = replacements[usize::from(*index)];
        }
    }
}

/// An export does not blend indices: the top one wins.
struct IndexPainter<'a> {
    palette: &'a [Rgba],
    transparent: u8,
    /// Whether a translucent colour has replaced one that shows through it in the editor.
    hid_a_blend: bool,
}

impl Painter for IndexPainter<'_> {
    type Pixel = u8;

    fn blank(&self) -> u8 {
        self.transparent
    }

    fn read(&self, stored: &[u8]) -> u8 {
        stored[0]
    }

    fn paint(&mut self, backdrop: u8, source: u8, _: Style) -> u8 {
        match self.palette.get(usize::from(source)) {
            Some(color) if source != self.transparent => {
                self.hid_a_blend |= color[3] < u8::MAX && backdrop != self.transparent;
                source
            }
            // Aseprite draws nothing for an index that the palette lacks.
            _ => backdrop,
        }
    }
}
