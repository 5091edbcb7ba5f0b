//! Aseprite's own files, through asefile: the visible layers of each frame, and the tags.

mod survey;

use std::collections::HashMap;

use asefile::{AnimationDirection, AsepriteFile};

use self::survey::Survey;
use super::{Fault, Image, Pixels, Rgba, Tag, reserve};
use crate::limits::Extent;
use crate::source::composed;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    Ok(Survey::of(bytes)?.extent)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let survey = Survey::of(bytes)?;
    reserve(Extent { pixels: survey.extent.pixels + survey.stored.pixels, ..survey.extent }, 10)?;
    survey.check_streams()?;
    let file = AsepriteFile::read(bytes)?;
    let frames = (0..file.num_frames()).map(|index| file.frame(index));
    let mut colors: Vec<Rgba> = Vec::with_capacity(file.width() * file.height() * frames.len());
    for frame in frames.clone() {
        colors.extend(frame.image().pixels().map(|pixel| pixel.0));
    }
    let tags: Vec<Tag> = (0..file.num_tags())
        .map(|index| tag(file.tag(index), file.num_frames()))
        .collect::<Result<_, _>>()?;
    let pixels = indexed(&file, &colors).unwrap_or(Pixels::Direct(colors));
    let frame_ms = frames.map(|frame| frame.duration().clamp(1, u16::MAX.into()) as u16).collect();
    Ok(Image { frame_ms, tags, ..Image::untimed(file.width(), file.height(), pixels) })
}

fn tag(tag: &asefile::Tag, frames: u32) -> Result<Tag, Fault> {
    let (name, first, last) =
        (composed(tag.name().to_owned()), tag.from_frame() as usize, tag.to_frame() as usize);
    if first > last || last >= frames as usize {
        return Err(Fault::Content(format!("tag {name:?} names frames that it does not have")));
    }
    let frames = match tag.animation_direction() {
        AnimationDirection::Forward => (first..=last).collect(),
        AnimationDirection::Reverse => (first..=last).rev().collect(),
        AnimationDirection::PingPong => (first..=last).chain((first + 1..last).rev()).collect(),
    };
    Ok(Tag { name, frames })
}

/// asefile gives only colours, so an indexed file's indices are looked up again. Of two entries
/// with one colour, the first is taken.
fn indexed(file: &AsepriteFile, colors: &[Rgba]) -> Option<Pixels> {
    let (entries, clear) = (file.palette()?, file.transparent_color_index()?);
    let mut palette: Vec<Rgba> = (0..entries.num_colors().min(256))
        .map(|index| Some(entries.color(index)?.raw_rgba8()))
        .collect::<Option<_>>()?;
    // On a background layer the transparent index is a colour like any other.
    if colors.iter().any(|color| color[3] == 0) {
        palette.get_mut(usize::from(clear))?[3] = 0;
    }
    let index_of: HashMap<Rgba, u8> =
        palette.iter().enumerate().rev().map(|(index, color)| (*color, index as u8)).collect();
    let indices = colors
        .iter()
        .map(|color| if color[3] == 0 { Some(clear) } else { index_of.get(color).copied() });
    let indices = indices.collect::<Option<_>>()?;
    Pixels::indexed(palette, indices).ok()
}
