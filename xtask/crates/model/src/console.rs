//! Describes the consoles whose hardware draws tiles. [`crate::encode::console`] does the rest
//! from these descriptions.
//!
//! Such hardware has two kinds of picture, both made of tiles of 8 x 8 pixels. A *background* is a
//! grid of *cells*, which each name a tile, a palette and flips. An *object* is a few tiles with one
//! palette, which can be anywhere on the screen.
//!
//! The figures are from Pan Docs (gbdev.io/pandocs) and from Martin Korth's GBATEK.

use crate::depth::Depth;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::display::Display;
use crate::pixmap::Size;
use crate::source::Spanned;

/// The side of a tile, in pixels.
pub const SIDE: usize = 8;
pub const TILE: Size = Size { width: SIDE, height: SIDE };

pub struct Console {
    /// What messages call it, as in "the Game Boy".
    pub title: &'static str,
    pub display: Display,
    pub screen: Size,
    /// The depths that a tile may have. The first is the usual one.
    pub depths: &'static [Depth],
    pub tile_layout: TileLayout,
    /// The word for a slot that has no colour. A colour is a little-endian word of RGB555.
    pub unused_color: u16,
    /// True if a program sets a palette as one byte, with two bits for each shade.
    pub has_shades: bool,
    pub pointer_bytes: usize,
    pub backgrounds: Backgrounds,
    pub objects: Objects,
}

/// How the pixels of a tile lie in its bytes. The rows always run from the top.
#[derive(Clone, Copy)]
pub enum TileLayout {
    /// Each row has a byte for each bit of its pixels, from the lowest. Bit 7 is the leftmost.
    PlanesByRow,
    /// The bits of a pixel are together, and the leftmost pixel is in the lowest bits.
    Packed,
}

/// What backgrounds or objects have to share.
pub struct Memory {
    /// The colours of all their palettes together.
    pub colors: usize,
    pub tile_bytes: usize,
    /// Where a cell or an object has each of its parts.
    pub fields: Fields,
}

/// The bits that hold each part of a cell or an object. A mask of 0 means that it has no such part.
#[derive(Clone, Copy)]
pub struct Fields {
    pub tile: u64,
    pub palette: u64,
    pub flip_x: u64,
    pub flip_y: u64,
}

pub struct Backgrounds {
    pub memory: Memory,
    /// How many can be shown at once.
    pub most: usize,
    /// True if slot 0 of each palette is transparent.
    pub is_zero_clear: bool,
    /// True if the maps lie in the tiles' memory.
    pub holds_maps: bool,
    /// The largest map, in cells.
    pub largest: Size,
    /// The side of the square blocks of cells in which a map is stored, if it is.
    pub block: Option<usize>,
    /// The files that hold a map, each as its extension and its bytes in a cell. They take a cell's
    /// bytes in turn, from the lowest.
    pub files: &'static [(&'static str, usize)],
}

/// Slot 0 of an object's palette is always transparent.
pub struct Objects {
    pub memory: Memory,
    /// The sizes in pixels, each with the bits that select it.
    pub sizes: &'static [(Size, u64)],
    /// True if all the objects on the screen have the same size.
    pub has_one_size: bool,
    /// The bits that an object has if its tiles are deeper than usual.
    pub deep: u64,
    /// How many can be on the screen, and on one of its lines.
    pub most: usize,
    pub most_on_a_line: usize,
    /// The bytes in which a program keeps each of an object's two offsets.
    pub offset_bytes: usize,
    /// The members of an object, each as its name and its bytes. They take its bytes in turn.
    pub members: &'static [(&'static str, usize)],
}

const fn size(width: usize, height: usize) -> Size {
    Size { width, height }
}

/// A tile's number has a ninth bit among the attributes, which chooses the bank.
const COLOR_FIELDS: Fields =
    Fields { tile: 0x08FF, palette: 0x0700, flip_x: 0x2000, flip_y: 0x4000 };

pub const GAME_BOY_COLOR: Console = Console {
    title: "the Game Boy Color",
    display: Display::RGB555,
    screen: size(160, 144),
    depths: &[Depth::Two],
    tile_layout: TileLayout::PlanesByRow,
    // The hardware ignores the top bit, with which rgbgfx marks a transparent slot.
    unused_color: 0x8000,
    has_shades: false,
    pointer_bytes: 2,
    backgrounds: Backgrounds {
        memory: Memory { colors: 32, tile_bytes: 8192, fields: COLOR_FIELDS },
        most: 1,
        is_zero_clear: false,
        holds_maps: false,
        largest: size(32, 32),
        block: None,
        files: &[("tilemap", 1), ("attrmap", 1)],
    },
    objects: Objects {
        memory: Memory { colors: 32, tile_bytes: 8192, fields: COLOR_FIELDS },
        sizes: &[(size(8, 8), 0), (size(8, 16), 0)],
        has_one_size: true,
        deep: 0,
        most: 40,
        most_on_a_line: 10,
        // These are the names in GBDK's `metasprite_t`.
        offset_bytes: 1,
        members: &[("dtile", 1), ("props", 1)],
    },
};

pub const GAME_BOY: Console = Console {
    title: "the Game Boy",
    display: Display::DMG,
    has_shades: true,
    backgrounds: Backgrounds {
        memory: Memory {
            colors: 4,
            tile_bytes: 4096,
            fields: Fields { tile: 0x00FF, palette: 0, flip_x: 0, flip_y: 0 },
        },
        ..GAME_BOY_COLOR.backgrounds
    },
    objects: Objects {
        memory: Memory {
            colors: 8,
            tile_bytes: 4096,
            fields: Fields { tile: 0x00FF, palette: 0x1000, ..COLOR_FIELDS },
        },
        ..GAME_BOY_COLOR.objects
    },
    ..GAME_BOY_COLOR
};

/// Returns the bits of a Game Boy Advance's object that give its shape and its size.
const fn shaped(shape: u64, size: u64) -> u64 {
    shape << 14 | size << 30
}

pub const GAME_BOY_ADVANCE: Console = Console {
    title: "the Game Boy Advance",
    display: Display::RGB555,
    screen: size(240, 160),
    depths: &[Depth::Four, Depth::Eight],
    tile_layout: TileLayout::Packed,
    unused_color: 0,
    has_shades: false,
    pointer_bytes: 4,
    backgrounds: Backgrounds {
        memory: Memory {
            colors: 256,
            tile_bytes: 64 << 10,
            fields: Fields { tile: 0x03FF, palette: 0xF000, flip_x: 0x0400, flip_y: 0x0800 },
        },
        most: 4,
        is_zero_clear: true,
        holds_maps: true,
        largest: size(64, 64),
        block: Some(32),
        files: &[("map", 2)],
    },
    objects: Objects {
        memory: Memory {
            colors: 256,
            tile_bytes: 32 << 10,
            fields: Fields {
                tile: 0x03FF << 32,
                palette: 0xF000 << 32,
                flip_x: 1 << 28,
                flip_y: 1 << 29,
            },
        },
        sizes: &[
            (size(8, 8), shaped(0, 0)),
            (size(16, 16), shaped(0, 1)),
            (size(32, 32), shaped(0, 2)),
            (size(64, 64), shaped(0, 3)),
            (size(16, 8), shaped(1, 0)),
            (size(32, 8), shaped(1, 1)),
            (size(32, 16), shaped(1, 2)),
            (size(64, 32), shaped(1, 3)),
            (size(8, 16), shaped(2, 0)),
            (size(8, 32), shaped(2, 1)),
            (size(16, 32), shaped(2, 2)),
            (size(32, 64), shaped(2, 3)),
        ],
        has_one_size: false,
        deep: 1 << 13,
        most: 128,
        most_on_a_line: 128,
        offset_bytes: 2,
        members: &[("attr0", 2), ("attr1", 2), ("attr2", 2)],
    },
};

/// Returns the bytes in one tile.
pub fn tile_bytes(depth: Depth) -> usize {
    SIDE * usize::from(depth.bits())
}

/// Returns the extension of a file of tiles.
pub fn tile_extension(depth: Depth) -> String {
    format!("{}bpp", depth.bits())
}

impl Console {
    /// Returns the depth that a group asks for, or else the usual one.
    pub fn depth(&self, asked: Option<&Spanned<Depth>>) -> Result<Depth, Diagnostic> {
        let Some(asked) = asked else { return Ok(self.depths[0]) };
        if self.depths.contains(asked) {
            return Ok(asked.value);
        }
        let bits: Vec<String> = self.depths.iter().map(|depth| depth.bits().to_string()).collect();
        let message = format!("a tile of {} has {} bits a pixel", self.title, bits.join(" or "));
        let help = format!("remove {}", asked.span.key("bpp"));
        Err(Diagnostic::error(Code::Value, &asked.span, message).help(help))
    }

    /// Returns how many sub-palettes a group of maps may have: those that it asks for, or else all.
    pub fn subpalettes(
        &self,
        asked: Option<&Spanned<usize>>,
        depth: Depth,
    ) -> Result<usize, Diagnostic> {
        let most = self.backgrounds.memory.most_palettes(depth);
        let Some(asked) = asked.filter(|asked| asked.value > most) else {
            return Ok(asked.map_or(most, |asked| asked.value));
        };
        let (palettes, colors) = (count(most, "palette"), depth.values());
        let message = format!("{} has {palettes} of {colors} colours for backgrounds", self.title);
        Err(Diagnostic::error(Code::Limit, &asked.span, message))
    }
}

impl Memory {
    pub fn most_palettes(&self, depth: Depth) -> usize {
        self.colors / depth.values()
    }

    pub fn most_tiles(&self, depth: Depth) -> usize {
        (self.tile_bytes / tile_bytes(depth)).min(1 << self.fields.tile.count_ones())
    }

    pub fn can_flip(&self) -> bool {
        self.fields.flip_x != 0
    }
}
