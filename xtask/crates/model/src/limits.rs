//! The sizes past which input is refused, before the memory for it is allocated.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

pub const FILE_BYTES: u64 = 64 << 20;
/// Pixels along either side of a finished frame. The picture that it is made from may be longer.
pub const SIDE: usize = 8192;
/// Pixels in a whole project, in one image file, or in one rendered picture.
pub const PIXELS: u64 = 256_000_000;
pub const SPRITES: usize = 100_000;
/// In a whole project. Each has a cost of its own, however few its pixels.
pub const FRAMES: u64 = 1_000_000;
/// Of all the files that one run generates for a project, or for an image.
pub const OUTPUT_BYTES: u64 = 1 << 30;
pub const SLOTS: usize = 256;
/// In all the layers of all a project's maps.
pub const CELLS: u64 = 4_000_000;
/// How many pixels from its origin anything in a map may be.
pub const REACH: i32 = 1 << 24;
/// Tiles on top of each other in one cell of one layer.
pub const STACK: usize = 255;
/// Those of one tile, class of objects or map.
pub const PROPERTIES: usize = 255;

/// The pixels to a font's em.
pub const FONT_SIZE: i64 = 1024;
/// Pixels along a glyph or a line, and from the pen to a glyph's corner.
pub const GLYPH_SIDE: i32 = 2048;
/// In one font. LVGL numbers them in 16 bits.
pub const GLYPHS: usize = 65_000;
/// In one font. At 9 bits each, their offsets fit the runtime's widest number.
pub const GLYPH_PIXELS: usize = 25_000_000;
pub const KERNING_PAIRS: usize = 2_000_000;
/// The characters of a font that are first in a kerning pair; and again, those that are second.
pub const KERNED: usize = 4096;

/// How much art there is, or would be if it were decoded and cut up.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub sprites: u64,
    pub frames: u64,
    pub pixels: u64,
}

impl Extent {
    pub fn add(&mut self, more: Self) {
        self.sprites += more.sprites;
        self.frames += more.frames;
        self.pixels += more.pixels;
    }

    /// The same art, cut into cells of so many pixels.
    pub fn cut(self, cell_area: usize) -> Self {
        Self { frames: self.frames.max(self.pixels / cell_area as u64), ..self }
    }

    /// Refuses it if it passes a limit. `whole` is what it is the extent of.
    pub fn check(self, whole: &str, span: &Span) -> Result<(), Diagnostic> {
        let counts = [
            (self.sprites, SPRITES as u64, "sprites"),
            (self.pixels, PIXELS, "pixels"),
            (self.frames, FRAMES, "frames"),
        ];
        let Some((_, most, what)) = counts.into_iter().find(|(count, most, _)| count > most) else {
            return Ok(());
        };
        let message = format!("{whole} has more than {most} {what}, which is the limit");
        Err(Diagnostic::error(Code::Limit, span, message))
    }
}

/// How many cells a project's maps have so far.
#[derive(Default)]
pub struct CellCount(u64);

impl CellCount {
    /// Refuses them if they would pass the limit. Those that are refused do not count.
    pub fn add(&mut self, cells: u64, span: &Span) -> Result<(), Diagnostic> {
        if self.0.saturating_add(cells) > CELLS {
            let message =
                format!("the project's maps have more than {CELLS} cells, which is the limit");
            let help = "a layer counts as the rectangle around all that is in it";
            return Err(Diagnostic::error(Code::Limit, span, message).help(help));
        }
        self.0 += cells;
        Ok(())
    }
}

/// How many glyphs a font has so far, and how many pixels those have.
#[derive(Default)]
pub struct GlyphCount {
    glyphs: usize,
    pixels: usize,
}

impl GlyphCount {
    /// Refuses a glyph that would pass a limit. Its sides may be any numbers that a file gives.
    pub fn add(&mut self, width: i32, height: i32, span: &Span) -> Result<(), Diagnostic> {
        let refuse = |message: String| Diagnostic::error(Code::Limit, span, message);
        if [width, height].iter().any(|side| !(0..=GLYPH_SIDE).contains(side)) {
            let most = GLYPH_SIDE;
            return Err(refuse(format!(
                "a glyph is {width} x {height}, and the limit is {most} x {most}"
            )));
        }
        self.glyphs += 1;
        self.pixels += (width * height) as usize;
        if self.glyphs > GLYPHS || self.pixels > GLYPH_PIXELS {
            let message = format!(
                "the font has more than {GLYPHS} glyphs or {GLYPH_PIXELS} pixels, which is the limit"
            );
            return Err(refuse(message).help("ask for fewer characters, or for smaller ones"));
        }
        Ok(())
    }
}

pub fn too_much_kerning(span: &Span) -> Diagnostic {
    let message = format!(
        "the font kerns more than {KERNED} characters or {KERNING_PAIRS} pairs, which is the limit"
    );
    Diagnostic::error(Code::Limit, span, message)
        .help("ask for fewer characters, or turn `kerning` off")
}

/// Whether this many bytes can be had. Input within the limits can still need more memory than
/// the process is allowed, and asking first makes that an error where it would be an abort.
pub fn has_room(bytes: u64) -> bool {
    const TRIFLING: u64 = 16 << 20;
    let mut probe: Vec<u8> = Vec::new();
    let has_room = bytes < TRIFLING
        || usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // Otherwise the optimiser removes an allocation that is never used.
    std::hint::black_box(probe);
    has_room
}

pub fn need_room(bytes: u64, span: &Span) -> Result<(), Diagnostic> {
    if has_room(bytes) { Ok(()) } else { Err(no_room(span)) }
}

pub fn no_room(span: &Span) -> Diagnostic {
    let message = format!("there is not enough memory for `{}`", span.source.name);
    Diagnostic::error(Code::Limit, span, message)
        .help("make it smaller, or raise the limit on memory")
}

/// The process may not have the memory that was asked for.
#[derive(Debug)]
pub struct OutOfMemory;

/// For a buffer whose size users decide. Input within the limits can still need more memory than
/// the process is allowed, and this makes that an error where it would be an abort.
pub fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(capacity).map_err(|_| OutOfMemory)?;
    Ok(buffer)
}
