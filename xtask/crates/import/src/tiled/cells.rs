//! Decodes the cells of a tile layer, in any of Tiled's encodings, and resolves their global IDs.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::geometry::Point;
use flate2::read::{GzDecoder, ZlibDecoder};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::Flips;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Span;
use ruzstd::decoding::StreamingDecoder;

use crate::element::Element;
use crate::element::parse::{self, checked_pixels, expected};
use crate::map::{EditorTile, TileRef};

/// Maps the global tile IDs (GIDs) of one map or template to tiles. It holds each tileset's first
/// GID and index, sorted by GID.
pub(super) struct GidTable(pub Vec<(u32, u32)>);

impl GidTable {
    /// Returns the tile that a GID stands for, or `None` for an empty cell. The top three bits are
    /// flips. The fourth rotates hexagonal tiles only, and is ignored.
    pub fn tile(
        &self,
        gid: u32,
        place: impl FnOnce() -> Span,
    ) -> Result<Option<TileRef>, Diagnostic> {
        let is_set = |bit: u32| gid >> bit & 1 == 1;
        let flips = Flips { x: is_set(31), y: is_set(30), transposed: is_set(29) };
        let number = gid % (1 << 28);
        if number == 0 {
            return Ok(None);
        }
        let after = self.0.partition_point(|&(first, _)| first <= number);
        match self.0[..after].last() {
            Some(&(first, tileset)) => Ok(Some(TileRef { tileset, id: number - first, flips })),
            None => {
                Err(Diagnostic::error(Code::Map, &place(), format!("no tileset has tile {number}")))
            }
        }
    }
}

/// The order in which Tiled draws a layer's cells. It shows where tiles overlap.
#[derive(Clone, Copy)]
pub(super) struct RenderOrder {
    is_leftward: bool,
    is_upward: bool,
}

impl RenderOrder {
    pub fn of(map: &Element<'_>) -> Result<Self, Diagnostic> {
        let word = map
            .non_blank("renderorder")
            .unwrap_or_else(|| map.span().with("right-down".to_owned()));
        match word.split_once('-') {
            Some((across @ ("left" | "right"), down @ ("up" | "down"))) => {
                Ok(Self { is_leftward: across == "left", is_upward: down == "up" })
            }
            _ => Err(expected("a render order, such as `right-down`", &word)),
        }
    }

    pub fn sort(self, stamps: &mut [EditorTile]) {
        let along = |at: i32, is_reversed: bool| if is_reversed { -at } else { at };
        stamps.sort_by_key(|stamp| {
            (along(stamp.at.y, self.is_upward), along(stamp.at.x, self.is_leftward))
        });
    }
}

/// Reads the tiles of a layer. Each is positioned at the bottom left corner of its cell.
pub(super) fn stamps(
    layer: &Element<'_>,
    cell: Size,
    gid_table: &GidTable,
    cells: &mut CellCount,
) -> Result<Vec<EditorTile>, Diagnostic> {
    // XML puts the cells in a `<data>` element, and JSON puts them in the layer itself.
    let inner = layer.child("data").filter(Element::is_xml);
    let data = inner.as_ref().unwrap_or(layer);
    let cell_encoding = CellEncoding {
        encoding: data.non_blank("encoding"),
        compression: data.non_blank("compression"),
    };
    let chunks = data.repeated("chunk", "chunks")?;
    let mut parts: Vec<CellBlock<'_>> = Vec::new();
    for chunk in &chunks {
        parts.push(CellBlock { sized: chunk, holder: chunk, start: chunk.point("x", "y")? });
    }
    if chunks.is_empty() && !is_blank(data) {
        parts.push(CellBlock {
            sized: layer,
            holder: data,
            start: layer.point("startx", "starty")?,
        });
    } else {
        // With chunks, these fields only give the rectangle around them.
        layer.ignore("width height startx starty");
    }

    let position = layer.point("x", "y")?;
    let mut stamps: Vec<EditorTile> = Vec::new();
    for CellBlock { sized, holder, start } in parts {
        let columns = usize::from(sized.required_integer::<u16>("width")?);
        let count = columns * usize::from(sized.required_integer::<u16>("height")?);
        let span = sized.span();
        cells.add(count as u64, &span)?;
        let first = position + start;
        let member = holder.child("data").filter(|_| !holder.is_xml());
        let pixels = |first: i32, index: usize, side: usize| {
            checked_pixels((f64::from(first) + index as f64) * side as f64, &span)
        };
        let gids = cell_encoding.read(member.as_ref().unwrap_or(holder), count)?;
        for (index, (gid, written)) in gids.into_iter().enumerate() {
            let place = || layer.source.span(written as usize..written as usize + 1);
            let Some(tile) = gid_table.tile(gid, place)? else { continue };
            let x = pixels(first.x, index % columns, cell.width)?;
            let y = pixels(first.y, index / columns + 1, cell.height)?;
            stamps.push(EditorTile { tile, at: Point::new(x, y), alpha: u8::MAX, written });
        }
    }
    Ok(stamps)
}

/// A rectangle of cells: one chunk of an infinite map, or the whole layer of a finite one.
struct CellBlock<'a> {
    /// The element that has the block's `width` and `height`.
    sized: &'a Element<'a>,
    /// The element that has the block's cells.
    holder: &'a Element<'a>,
    /// The block's position in the layer, in cells.
    start: Point,
}

/// Returns true for an empty layer of an infinite map, which has neither chunks nor cells.
fn is_blank(data: &Element<'_>) -> bool {
    if data.is_xml() {
        data.raw().trim().is_empty() && data.items().is_empty()
    } else {
        data.child("data").is_none()
    }
}

struct CellEncoding {
    encoding: Option<Name>,
    compression: Option<Name>,
}

impl CellEncoding {
    /// Reads `count` global IDs, each with its byte offset in the file.
    fn read(&self, data: &Element<'_>, count: usize) -> Result<Vec<(u32, u32)>, Diagnostic> {
        let start = |element: &Element<'_>| element.span().range.start as u32;
        let mut cells: Vec<(u32, u32)> = Vec::new();
        match &self.encoding {
            None if data.is_xml() => {
                for tile in data.items() {
                    cells.push((tile.integer("gid")?.unwrap_or(0), start(&tile)));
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
                for number in parse::integer_list(data).take(count + 1) {
                    let (gid, written) = number?;
                    cells.push((gid, data.source.span_of(written).range.start as u32));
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

    /// Decodes base64 and decompresses it. Stops after `most` bytes, to bound the memory used.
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
