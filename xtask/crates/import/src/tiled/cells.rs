//! Decodes the cells of a tile layer, in any of Tiled's encodings.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::geometry::Point;
use flate2::read::{GzDecoder, ZlibDecoder};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use ruzstd::decoding::StreamingDecoder;

use super::numbering::Numbering;
use crate::element::{self, Element, expected, within_reach};
use crate::map::Stamp;

/// Which way Tiled goes through a layer, which shows where tiles overlap.
#[derive(Clone, Copy)]
pub(super) struct Order {
    is_leftward: bool,
    is_upward: bool,
}

impl Order {
    pub fn of(map: &Element<'_>) -> Result<Self, Diagnostic> {
        let word =
            map.name("renderorder").unwrap_or_else(|| map.span().with("right-down".to_owned()));
        match word.split_once('-') {
            Some((across @ ("left" | "right"), down @ ("up" | "down"))) => {
                Ok(Self { is_leftward: across == "left", is_upward: down == "up" })
            }
            _ => Err(expected("a render order, such as `right-down`", &word)),
        }
    }

    pub fn sort(self, stamps: &mut [Stamp]) {
        let along = |at: i32, is_reversed: bool| if is_reversed { -at } else { at };
        stamps.sort_by_key(|stamp| {
            (along(stamp.at.y, self.is_upward), along(stamp.at.x, self.is_leftward))
        });
    }
}

/// Each is placed by the bottom left corner of its cell.
pub(super) fn stamps(
    layer: &Element<'_>,
    cell: Size,
    numbering: &Numbering,
    cells: &mut CellCount,
) -> Result<Vec<Stamp>, Diagnostic> {
    // XML has in an element of their own what JSON has in the layer itself.
    let inner = layer.child("data").filter(Element::is_xml);
    let data = inner.as_ref().unwrap_or(layer);
    let packing =
        Packing { encoding: data.name("encoding"), compression: data.name("compression") };
    let chunks = data.each("chunk", "chunks")?;
    // Each part is an element with its size, one with its cells, and where it starts in the layer.
    let mut parts: Vec<(&Element<'_>, &Element<'_>, Point)> = Vec::new();
    for chunk in &chunks {
        parts.push((chunk, chunk, chunk.point("x", "y")?));
    }
    if chunks.is_empty() && !is_blank(data) {
        parts.push((layer, data, layer.point("startx", "starty")?));
    } else {
        // These only give the rectangle around the chunks.
        layer.dismiss("width height startx starty");
    }

    let position = layer.point("x", "y")?;
    let mut stamps: Vec<Stamp> = Vec::new();
    for (part, holder, start) in parts {
        let columns = usize::from(part.required_whole::<u16>("width")?);
        let count = columns * usize::from(part.required_whole::<u16>("height")?);
        cells.add(count as u64, &part.span())?;
        let first = position + start;
        let member = holder.child("data").filter(|_| !holder.is_xml());
        let span = part.span();
        let pixels = |first: i32, index: usize, side: usize| {
            within_reach((f64::from(first) + index as f64) * side as f64, &span)
        };
        for (index, (global, written)) in
            packing.read(member.as_ref().unwrap_or(holder), count)?.into_iter().enumerate()
        {
            let place = || layer.source.span(written as usize..written as usize + 1);
            let Some(tile) = numbering.tile(global, place)? else { continue };
            let x = pixels(first.x, index % columns, cell.width)?;
            let y = pixels(first.y, index / columns + 1, cell.height)?;
            stamps.push(Stamp { tile, at: Point::new(x, y), alpha: u8::MAX, written });
        }
    }
    Ok(stamps)
}

/// An empty layer of an infinite map has neither chunks nor cells.
fn is_blank(data: &Element<'_>) -> bool {
    match data.is_xml() {
        true => data.raw().trim().is_empty() && data.items().is_empty(),
        false => data.child("data").is_none(),
    }
}

struct Packing {
    encoding: Option<Name>,
    compression: Option<Name>,
}

impl Packing {
    /// Each of `count` global IDs, with the byte of the file at which it is written.
    fn read(&self, data: &Element<'_>, count: usize) -> Result<Vec<(u32, u32)>, Diagnostic> {
        let start = |element: &Element<'_>| element.span().range.start as u32;
        let mut cells: Vec<(u32, u32)> = Vec::new();
        match &self.encoding {
            None if data.is_xml() => {
                for tile in data.items() {
                    cells.push((tile.whole("gid")?.unwrap_or(0), start(&tile)));
                }
            }
            Some(encoding) if encoding.value == "base64" => {
                let bytes = self.unpack(data, 4 * (count + 1))?;
                let place = start(data);
                cells.extend(
                    bytes.as_chunks().0.iter().map(|&word| (u32::from_le_bytes(word), place)),
                );
            }
            Some(other) if other.value != "csv" => {
                return Err(expected("`csv` or `base64`", other));
            }
            _ => {
                for number in element::numbers(data).take(count + 1) {
                    let (global, written) = number?;
                    cells.push((global, data.source.span_of(written).range.start as u32));
                }
            }
        }
        match cells.len() {
            found if found == count => Ok(cells),
            found if found < count => {
                Err(data.error(format!("the layer's size makes {count} cells, and it has {found}")))
            }
            _ => Err(data.error(format!("the layer's size makes {count} cells, and it has more"))),
        }
    }

    /// Stops after `most` bytes, however many more there are to inflate.
    fn unpack(&self, data: &Element<'_>, most: usize) -> Result<Vec<u8>, Diagnostic> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            data.error(format!("cannot unpack the layer's cells: {cause}"))
        };
        let mut text = data.content().map(|text| text.value).unwrap_or_default();
        text.retain(|character| !character.is_whitespace());
        let packed = BASE64_STANDARD.decode(text).map_err(|error| unreadable(&error))?;
        let stream: Box<dyn Read> = match &self.compression {
            None => Box::new(&packed[..]),
            Some(method) => match method.as_str() {
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    StreamingDecoder::new(&packed[..]).map_err(|error| unreadable(&error))?,
                ),
                _ => return Err(expected("`zlib`, `gzip` or `zstd`", method)),
            },
        };
        let mut bytes: Vec<u8> = Vec::new();
        io::copy(&mut stream.take(most as u64), &mut bytes).map_err(|error| unreadable(&error))?;
        Ok(bytes)
    }
}
