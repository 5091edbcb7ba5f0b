//! Builds an Aseprite file from chunks. Each function lays out one part of the specification.
//!
//! For example, `RGBA.still(&[LAYER.chunk(), on(0).colors(&[RED, BLUE])])` is a whole file of 2 x
//! 1.

use std::io::Write;

use crate::image_files::fields;

// The flags of the header.
pub const OPACITY_IS_VALID: usize = 1;
pub const COMPOSE_GROUPS: usize = 2;
pub const LAYERS_HAVE_UUIDS: usize = 4;

// The flags of a layer.
pub const VISIBLE: usize = 1;
pub const BACKGROUND: usize = 8;
pub const REFERENCE: usize = 64;

// The flags of a tileset.
pub const EXTERNAL: usize = 1;
pub const EMBEDDED: usize = 2;
pub const ZERO_IS_EMPTY: usize = 4;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

/// A chunk without its length.
pub type Chunk = Vec<u8>;

#[derive(Clone, Copy)]
pub struct Header {
    pub width: usize,
    pub height: usize,
    pub bits: usize,
    pub flags: usize,
    pub transparent: usize,
    pub pixel_width: usize,
}

pub const RGBA: Header = Header {
    width: 2,
    height: 1,
    bits: 32,
    flags: OPACITY_IS_VALID,
    transparent: 0,
    pixel_width: 1,
};
pub const GREY: Header = Header { bits: 16, ..RGBA };
pub const INDEXED: Header = Header { bits: 8, ..RGBA };

impl Header {
    pub fn still(self, chunks: &[Chunk]) -> Vec<u8> {
        self.animation(&[chunks.to_vec()])
    }

    /// Makes a file from each frame's chunks. Frame `n` lasts `10 * (n + 1)` ms.
    pub fn animation(self, frames: &[Vec<Chunk>]) -> Vec<u8> {
        let mut file = fields(&[
            (2, 0xA5E0),
            (2, frames.len()),
            (2, self.width),
            (2, self.height),
            (2, self.bits),
            (4, self.flags),
            (10, 100),
            (6, self.transparent),
            (1, self.pixel_width),
            (1, 1),
        ]);
        file.resize(124, 0);
        for (chunks, nth) in frames.iter().zip(1..) {
            let count = chunks.len();
            let mut frame = fields(&[(2, 0xF1FA), (2, count), (4, 10 * nth), (4, count)]);
            frame.extend(chunks.iter().flat_map(|chunk| with_length(chunk)));
            file.extend(with_length(&frame));
        }
        with_length(&file)
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub name: &'static str,
    pub flags: usize,
    pub kind: usize,
    pub depth: usize,
    pub mode: usize,
    pub opacity: usize,
}

pub const LAYER: Layer =
    Layer { name: "ink", flags: VISIBLE, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
/// A tilemap layer that uses tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn chunk(self) -> Chunk {
        let Self { name, flags, kind, depth, mode, opacity } = self;
        let head = fields(&[(2, flags), (2, kind), (6, depth), (2, mode), (4, opacity)]);
        let tileset: &[u8] = if kind == TILEMAP.kind { &[0; 4] } else { &[] };
        chunk(0x2004, &[&head, &string(name), tileset])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: usize,
    pub x: isize,
    pub y: isize,
    pub opacity: usize,
    pub z_index: isize,
}

/// Starts an opaque cel at the top left corner of this layer.
pub fn on(layer: usize) -> Cel {
    Cel { layer, x: 0, y: 0, opacity: 255, z_index: 0 }
}

impl Cel {
    pub fn of_kind(self, kind: usize, parts: &[&[u8]]) -> Chunk {
        let head = fields(&[
            (2, self.layer),
            (2, self.x as usize),
            (2, self.y as usize),
            (1, self.opacity),
            (2, kind),
            (2, self.z_index as usize),
            (5, 0),
        ]);
        chunk(0x2005, &[&head, &parts.concat()])
    }

    pub fn compressed(self, width: usize, height: usize, pixels: &[u8]) -> Chunk {
        self.of_kind(2, &[&fields(&[(2, width), (2, height)]), &deflated(pixels)])
    }

    /// Makes a compressed cel of one row of colours.
    pub fn colors(self, row: &[u32]) -> Chunk {
        self.compressed(row.len(), 1, &rgba(row))
    }

    /// Makes an uncompressed cel of one row of indices.
    pub fn indices(self, row: &[u8]) -> Chunk {
        self.of_kind(0, &[&fields(&[(2, row.len()), (2, 1)]), row])
    }

    pub fn link(self, frame: usize) -> Chunk {
        self.of_kind(1, &[&fields(&[(2, frame)])])
    }

    pub fn tiles(self, width: usize, entries: &[u32]) -> Chunk {
        let size = fields(&[(2, width), (2, entries.len() / width), (2, 32)]);
        let masks = [FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL].map(u32::to_le_bytes);
        let map: Vec<u8> = entries.iter().flat_map(|entry| entry.to_le_bytes()).collect();
        self.of_kind(3, &[&size, masks.as_flattened(), &[0; 10], &deflated(&map)])
    }
}

/// Makes tileset 0, whose tiles follow one another in `pixels`.
pub fn tileset(flags: usize, count: usize, [width, height]: [usize; 2], pixels: &[u32]) -> Chunk {
    let mut body = fields(&[(4, 0), (4, flags), (4, count), (2, width), (2, height), (16, 1)]);
    body.extend(string("tiles"));
    if flags & EXTERNAL != 0 {
        body.extend([0; 8]);
    }
    if flags & EMBEDDED != 0 {
        let stream = deflated(&rgba(pixels));
        body.extend(fields(&[(4, stream.len())]));
        body.extend(stream);
    }
    chunk(0x2023, &[&body])
}

pub fn palette(colors: &[u32]) -> Chunk {
    palette_change(colors.len(), 0, colors)
}

/// Sets the entries from `first` on, and gives every other one a name.
pub fn palette_change(entries: usize, first: usize, colors: &[u32]) -> Chunk {
    let mut body = fields(&[(4, entries), (4, first), (12, first + colors.len() - 1)]);
    for (nth, color) in colors.iter().enumerate() {
        body.extend(fields(&[(2, nth % 2)]));
        body.extend(color.to_be_bytes());
        if nth % 2 == 1 {
            body.extend(string("odd"));
        }
    }
    chunk(0x2019, &[&body])
}

pub struct Tag {
    pub name: &'static str,
    pub first: usize,
    pub last: usize,
    pub direction: usize,
    pub repeat: usize,
}

pub fn tags(tags: &[Tag]) -> Chunk {
    let mut body = fields(&[(10, tags.len())]);
    for tag in tags {
        body.extend(fields(&[(2, tag.first), (2, tag.last), (1, tag.direction), (12, tag.repeat)]));
        body.extend(string(tag.name));
    }
    chunk(0x2018, &[&body])
}

pub fn chunk(kind: u16, parts: &[&[u8]]) -> Chunk {
    [kind.to_le_bytes().into(), parts.concat()].concat()
}

fn with_length(part: &[u8]) -> Vec<u8> {
    [&fields(&[(4, 4 + part.len())]), part].concat()
}

fn string(text: &str) -> Vec<u8> {
    [fields(&[(2, text.len())]), text.into()].concat()
}

fn rgba(colors: &[u32]) -> Vec<u8> {
    colors.iter().flat_map(|color| color.to_be_bytes()).collect()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
