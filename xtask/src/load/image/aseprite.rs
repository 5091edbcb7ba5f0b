//! Aseprite's own files, through asefile: the visible layers of each frame, and the tags.

use std::collections::HashMap;

use asefile::{AnimationDirection, AsepriteFile};

use super::{Fault, Image, Pixels, Rgba, Tag, check_size};
use crate::source::{Span, composed};

pub(super) fn decode(span: &Span, bytes: &[u8]) -> Result<Image, Fault> {
    check_structure(bytes)?;
    let file = AsepriteFile::read(bytes)?;
    let frames = (0..file.num_frames()).map(|index| file.frame(index));
    let mut colors: Vec<Rgba> = Vec::new();
    for frame in frames.clone() {
        colors.extend(frame.image().pixels().map(|pixel| pixel.0));
    }
    let tags: Vec<Tag> = (0..file.num_tags())
        .map(|index| tag(file.tag(index), file.num_frames()))
        .collect::<Result<_, _>>()?;
    let played: usize = tags.iter().map(|tag| tag.frames.len()).sum();
    check_size(file.width(), file.height(), file.num_frames() as usize + played)?;
    let pixels = indexed(&file, &colors).unwrap_or(Pixels::Direct(colors));
    let frame_ms = frames.map(|frame| frame.duration().clamp(1, u16::MAX.into()) as u16).collect();
    Ok(Image { frame_ms, tags, ..Image::still(span, file.width(), file.height(), pixels) })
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

/// asefile allocates whatever sizes a file declares, so they are checked first.
fn check_structure(bytes: &[u8]) -> Result<(), Fault> {
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    const CEL: usize = 0x2005;
    const LINKED: usize = 1;
    let short = || Fault::Content("it ends too soon".to_owned());
    let number = |part: &[u8], at: usize, size: usize| {
        let digits = part.get(at..at + size).ok_or_else(short)?;
        Ok::<usize, Fault>(
            digits.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte)),
        )
    };
    let frames = number(bytes, 6, 2)?;
    check_size(number(bytes, 8, 2)?, number(bytes, 10, 2)?, frames)?;
    let mut rest = bytes.get(HEADER..).ok_or_else(short)?;
    for _ in 0..frames {
        let (frame, after) = rest.split_at_checked(number(rest, 0, 4)?).ok_or_else(short)?;
        let (mut chunks, mut left) =
            (frame.get(FRAME_HEADER..).ok_or_else(short)?, number(frame, 12, 4)?);
        while !chunks.is_empty() {
            let (chunk, after) =
                chunks.split_at_checked(number(chunks, 0, 4)?).ok_or_else(short)?;
            if number(chunk, 4, 2)? == CEL && number(chunk, 13, 2)? != LINKED {
                check_size(number(chunk, 22, 2)?.max(1), number(chunk, 24, 2)?.max(1), 1)?;
            }
            (chunks, left) = (after, left.saturating_sub(1));
        }
        if left > 0 {
            return Err(short());
        }
        rest = after;
    }
    Ok(())
}
