//! Cuts a group of sprites into hardware objects, and packs their tiles and palettes.

mod cut;
mod limits;
mod request;
mod store;

use std::ops::Range;

use embedded_graphics::geometry::Point;

use self::cut::Piece;
use self::limits::FrameLimits;
pub use self::request::Request;
use self::store::Store;
use super::bytes::TileBytes;
use crate::console::TILE;
use crate::diagnostic::Diagnostic;
use crate::pixmap::{Pixmap, Size};
use crate::subpalette::{Fitted, Room, Savings, Tenant, fit};

pub struct EncodedObjects {
    pub tiles: TileBytes,
    /// The group's pixel value in each slot of each palette.
    pub palettes: Vec<Vec<Option<u8>>>,
    /// The size of every object, unless each has its own.
    pub size: Option<Size>,
    /// Indexed `[sprite][frame]`.
    pub sprites: Vec<Vec<EncodedFrame>>,
}

pub struct EncodedFrame {
    /// The objects that draw something.
    pub objects: Vec<Object>,
    /// The tiles that the frame added to the group's.
    pub tiles: Range<usize>,
}

pub struct Object {
    /// The distance from the object before it, or for the first from the frame's pivot.
    pub step: Point,
    /// Its tile, palette, flips and size, as the hardware has them.
    pub bits: u64,
}

/// A frame that has been cut into pieces.
struct CutFrame<'a> {
    /// The index of its sprite.
    sprite: usize,
    limits: FrameLimits<'a>,
    pivot: Point,
    pieces: Vec<Piece>,
}

impl<'a> Request<'a> {
    pub fn encode(self) -> Result<EncodedObjects, Diagnostic> {
        let size = self.object_size()?;
        let frames = self.cut(size)?;
        let fitted = self.fit(&frames)?;

        let mut store = Store::new(self, &fitted);
        let mut palettes = fitted.of_tiles.iter();
        let mut sprites: Vec<Vec<EncodedFrame>> =
            self.group.sprites.iter().map(|_| Vec::new()).collect();
        for CutFrame { sprite, limits, pivot, pieces } in frames {
            store.start_frame();
            let (first_tile, mut before) = (store.tiles.count(), pivot);
            let mut objects: Vec<Object> = Vec::new();
            for (piece, &palette) in pieces.iter().zip(&mut palettes) {
                let bits = store.add(piece, palette, limits)?;
                if !piece.is_blank() {
                    let step = piece.area.top_left - before;
                    limits.check_step(step)?;
                    objects.push(Object { step, bits });
                    before = piece.area.top_left;
                }
            }
            sprites[sprite].push(EncodedFrame { objects, tiles: first_tile..store.tiles.count() });
        }
        let mut tiles = store.tiles;
        // An array in C cannot be empty.
        if tiles.count() == 0 {
            tiles.push(&Pixmap::new(TILE, vec![0; TILE.area()]));
        }
        Ok(EncodedObjects { tiles, palettes: fitted.palettes, size, sprites })
    }

    fn cut(self, size: Option<Size>) -> Result<Vec<CutFrame<'a>>, Diagnostic> {
        let mut frames: Vec<CutFrame<'a>> = Vec::new();
        for (number, sprite) in self.group.sprites.iter().enumerate() {
            for (index, frame) in sprite.frames.iter().enumerate() {
                let whole = self.looks.of_frame(&frame.pixels).expect("the sprites are indexed");
                let mut pieces = cut::pieces(self.console, &whole, size);
                pieces.retain(|piece| !self.shares || !piece.is_blank());
                let limits = FrameLimits { request: self, sprite: &sprite.name, frame: index };
                limits.check_pieces(&pieces)?;
                let pivot = frame.pivot.unwrap_or_default();
                let pivot = Point::new(pivot.x.into(), pivot.y.into());
                frames.push(CutFrame { sprite: number, limits, pivot, pieces });
            }
        }
        Ok(frames)
    }

    /// Gives a palette to each piece of each frame in turn.
    fn fit(self, frames: &[CutFrame<'_>]) -> Result<Fitted, Diagnostic> {
        let Self { console, group, looks, shares, .. } = self;
        let (memory, depth) = (&console.objects.memory, self.depth());
        let room = Room { depth, most: memory.most_palettes(depth), reserves_zero: true };
        let savings = Savings { flips: memory.can_flip(), spare_palettes: false };
        let pieces: Vec<(FrameLimits<'_>, &Piece)> = frames
            .iter()
            .flat_map(|frame| frame.pieces.iter().map(|it| (frame.limits, it)))
            .collect();
        let tenant =
            |(_, piece): &(_, &Piece)| Tenant { pixels: piece.pixels.clone(), can_share: shares };
        let tenants: Vec<Tenant> = pieces.iter().map(tenant).collect();

        fit(&tenants, room, savings, &looks.colors, &[]).map_err(|misfit| {
            let place = |index: usize| {
                let (FrameLimits { sprite, frame, .. }, Piece { area, .. }) = pieces[index];
                format!(
                    "at ({}, {}) of frame {frame} of `{sprite}`",
                    area.top_left.x, area.top_left.y
                )
            };
            let span = &pieces[misfit.first_tile()].0.sprite.span;
            let error = misfit.explain(span, &group.title(), "object", &place);
            error.note("slot 0 of an object's palette is transparent").help(self.advice(room))
        })
    }

    /// Says which keys may make objects fit their palettes.
    fn advice(self, room: Room) -> String {
        let keys = &self.group.name.span;
        let mut advice = "repaint them".to_owned();
        // Only images have a source, and a grid cannot take these keys.
        let mut frames = self.group.sprites.iter().flat_map(|sprite| &sprite.frames);
        let has_images = frames.any(|frame| frame.source.is_some());
        if has_images {
            advice += &format!(", or set {}", keys.setting("colors", room.capacity()));
        }
        if let Some(deeper) = self.console.depths.iter().find(|&&depth| depth > room.depth) {
            advice += &format!(", or set {}", keys.setting("bpp", deeper.bits()));
        }
        if has_images && !self.group.has_clear() {
            advice +=
                &format!("; if one colour stands for transparency, name it in {}", keys.key("key"));
        }
        advice
    }
}
