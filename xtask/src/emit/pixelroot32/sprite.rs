//! Frames in the engine's three layouts.

use std::iter::repeat_n;

use super::PixelRoot32;
use super::skin::{SkinItem, Values};
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};
use crate::load::art::Frame;
use crate::pack::bits::{self, BitOrder};
use crate::resolve::Sprite;

const LONGEST_SIDE: usize = u8::MAX as usize;
const WIDEST_1BPP: usize = 16;

/// A sprite at one scale.
pub(super) struct SpriteItem {
    pub struct_name: &'static str,
    pub arrays: Vec<(String, Listing<'static>)>,
    /// For each skin, the fields of each frame.
    pub structs: Vec<(String, Vec<String>)>,
    /// How long each frame shows, if there are several.
    pub lengths: Option<(String, String)>,
}

impl PixelRoot32 {
    pub(super) fn sprite<'a>(
        &self,
        stem: &Stem<'a>,
        sprite: &Sprite,
        scale: u8,
        values: &Values,
        skins: &[SkinItem<'a>],
        scope: &mut Scope<'a, '_>,
    ) -> Option<SpriteItem> {
        let sized = |stem: &Stem<'a>| {
            if scale == 1 { stem.clone() } else { stem.word(&format!("x{scale}")) }
        };
        let (scale, frames) = (usize::from(scale), sprite.frames.len());
        let sizes: Vec<[usize; 2]> =
            sprite.frames.iter().map(|frame| [frame.width * scale, frame.height * scale]).collect();
        scope.diagnostics.all(sizes.iter().map(|size| self.check_size(sprite, *size, scale)))?;
        let mut bpp = self.bpp.value;
        // The engine derives the stride from the width, and then reads each row as 16-bit words.
        // Padding the width would shift a flipped sprite, where more bits change nothing on screen.
        if let Some([width, _]) =
            sizes.iter().find(|[width, _]| bpp == 2 && bits::stride(*width, 2) % 2 == 1)
        {
            let message = format!(
                "{} is {width} wide, which PixelRoot32 would misread at 2 bits, so it has 4",
                sprite.title()
            );
            let note =
                Diagnostic::error(Code::Value, &self.bpp.span, message).at_level(Level::Note);
            scope
                .diagnostics
                .push(note.help("`bpp = 2` serves widths of 5 to 8, 13 to 16, and so on"));
            bpp = 4;
        }
        let arrays = sprite.frames.iter().enumerate().map(|(index, frame)| {
            (
                scope.upper(&sized(stem).frame(index, frames), "data"),
                pack(frame, scale, values, bpp),
            )
        });
        let arrays: Vec<(String, Listing<'static>)> = arrays.collect();
        let fields = |skin: Option<&SkinItem<'_>>| -> Vec<String> {
            let each = arrays.iter().zip(&sizes).map(|((data, _), [width, height])| match skin {
                Some(skin) => {
                    format!("{data}, {}, {width}, {height}, {}", skin.identifier, values.count)
                }
                None => format!("{data}, {width}, {height}"),
            });
            each.collect()
        };
        let structs = match bpp {
            1 => vec![(scope.upper(&sized(stem), "sprite"), fields(None))],
            _ => (skins.iter())
                .map(|skin| {
                    (scope.upper(&sized(&stem.skin(skin.name)), "sprite"), fields(Some(skin)))
                })
                .collect(),
        };
        let is_first = scale == usize::from(self.scales[0]);
        Some(SpriteItem {
            struct_name: ["Sprite", "Sprite2bpp", "Sprite4bpp"][usize::from(bpp / 2)],
            lengths: (frames > 1 && is_first)
                .then(|| (scope.upper(stem, "ms"), inline(&sprite.frame_ms))),
            arrays,
            structs,
        })
    }

    fn check_size(
        &self,
        sprite: &Sprite,
        [width, height]: [usize; 2],
        scale: usize,
    ) -> Result<(), Diagnostic> {
        let at = if scale == 1 { String::new() } else { format!(" at scale {scale}") };
        let is = format!("{} is {width} x {height}{at}", sprite.title());
        let (span, message, help) = if width.max(height) > LONGEST_SIDE {
            let message = format!("{is}, and a PixelRoot32 sprite is at most 255 x 255");
            match scale {
                1 => (
                    &sprite.name.span,
                    message,
                    "cut it up with `cell`, or leave its group out with `groups`",
                ),
                _ => (&self.scales.span, message, "take that scale out of `scales`"),
            }
        } else if self.bpp.value == 1 && width > WIDEST_1BPP {
            let message = format!("{is}, and at `bpp = 1` a PixelRoot32 sprite is at most 16 wide");
            (&self.bpp.span, message, "set `bpp = 2` or `bpp = 4`")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::Limit, span, message).help(help))
    }
}

fn pack(frame: &Frame, scale: usize, values: &Values, bpp: u8) -> Listing<'static> {
    let width = frame.width * scale;
    let rows = frame.pixels.chunks(frame.width).flat_map(|row| repeat_n(row, scale));
    let pixels: Vec<u8> =
        rows.flatten().flat_map(|&value| repeat_n(values.of[usize::from(value)], scale)).collect();
    if bpp == 1 {
        let word = |row: &[u8]| row.iter().fold(0, |word: u16, &bit| word << 1 | u16::from(bit));
        Listing::of_words(pixels.chunks(width).map(word), 1)
    } else {
        Listing::bytes(bits::rows(&pixels, width, bpp, BitOrder::Lsb), bits::stride(width, bpp))
    }
}
