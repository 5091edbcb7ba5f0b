//! Draws the frames of an indexed sprite. They keep their indices if one palette serves for all.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::pixmap::{Pixmap, values_in};
use gridsprite_model::raster::Raster;

use crate::image::error::DecodeError;
use crate::image::formats::aseprite::blend::BlendStyle;
use crate::image::formats::aseprite::document::AsepriteFile;
use crate::image::formats::aseprite::draw::{FrameRenderer, PixelBlender};
use crate::image::formats::aseprite::draw_list::DrawList;
use crate::image::reader::indexed_frames;

/// One frame's palette, as an export shows it.
struct FramePalette<'a> {
    palette: &'a [Rgba],
    /// The transparent index, unless a background layer makes it a colour like any other.
    transparent: Option<u8>,
}

impl FramePalette<'_> {
    fn of(&self, index: u8) -> Rgba {
        match self.palette.get(usize::from(index)) {
            Some(&color) if color[3] > 0 && Some(index) != self.transparent => color,
            _ => TRANSPARENT,
        }
    }
}

/// Draws every frame. Refuses a sprite that Aseprite shows differently from how it exports it.
pub(super) fn draw(
    document: &AsepriteFile<'_>,
    draw_list: &DrawList<'_>,
    renderer: &FrameRenderer<'_>,
    transparent: u8,
) -> Result<Vec<Raster>, DecodeError> {
    let first_palette: &[Rgba] = &document.frames[0].palette;
    if first_palette.is_empty() {
        return Err(DecodeError::Damaged("it has indices but no palette".to_owned()));
    }
    let has_background =
        document.layers.all.iter().any(|layer| layer.is_background && layer.is_shown);

    let mut blender = IndexBlender { palette: first_palette, transparent, hid_a_blend: false };
    let mut frames: Vec<Pixmap<u8>> = try_with_capacity(draw_list.frames.len())?;
    let mut colors: Vec<FramePalette<'_>> = Vec::new();
    for (frame, commands) in document.frames.iter().zip(&draw_list.frames) {
        blender.palette = &frame.palette;
        frames.push(renderer.draw(commands, &mut blender)?);
        let transparent = (!has_background).then_some(transparent);
        colors.push(FramePalette { palette: &frame.palette, transparent });
    }
    if blender.hid_a_blend {
        return Err(DecodeError::Unsupported {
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

/// Returns the first frame's palette, if every pixel has the same colour in it as in its own
/// frame's.
fn shared_palette(frames: &[Pixmap<u8>], colors: &[FramePalette<'_>]) -> Option<Vec<Rgba>> {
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
    // If no pixel is transparent the entry stays opaque, so that no index is reserved for
    // transparency.
    if has_transparency && let Some(index) = first.transparent {
        palette.get_mut(usize::from(index))?[3] = 0;
    }
    Some(palette)
}

/// Replaces each index with that of the first equal entry, and each invisible entry's index with
/// the transparent index.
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

/// Combines indices as an export does: the top one wins, with no blending.
struct IndexBlender<'a> {
    palette: &'a [Rgba],
    transparent: u8,
    /// True once a translucent colour has replaced one that would show through it in the editor.
    hid_a_blend: bool,
}

impl PixelBlender for IndexBlender<'_> {
    type Pixel = u8;

    fn blank(&self) -> u8 {
        self.transparent
    }

    fn read(&self, stored: &[u8]) -> u8 {
        stored[0]
    }

    fn paint(&mut self, backdrop: u8, source: u8, _: BlendStyle) -> u8 {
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
