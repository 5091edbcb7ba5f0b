//! Cuts a group of sprites into hardware objects, and packs their tiles and palettes.

use std::mem;
use std::ops::Range;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::{PointsIter, Rectangle};

use super::bytes::{Reference, TileBytes};
use crate::asset::SpriteGroup;
use crate::console::{Console, TILE, tile_bytes};
use crate::depth::{ColorDepth, Depth};
use crate::diagnostic::{Code, Diagnostic};
use crate::flatten::TileSet;
use crate::map::rectangle;
use crate::pixmap::{Pixmap, Size};
use crate::source::Spanned;
use crate::sprite::Sprite;
use crate::subpalette::looks::Looks;
use crate::subpalette::misfit::Misfit;
use crate::subpalette::{Room, Savings, Tenant, TilePixels, fit};

/// A group of sprites, and what its output asks for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub console: &'a Console,
    pub group: &'a SpriteGroup,
    pub looks: &'a Looks,
    /// The size of every object, if the output chooses.
    pub size: Option<&'a Spanned<Size>>,
    /// True if blank objects have no tiles, and equal ones have the same.
    pub shares: bool,
    /// True if the program copies one frame's tiles to the hardware at a time.
    pub is_streamed: bool,
}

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

/// A part of a frame that becomes one object.
struct Piece {
    sprite: usize,
    frame: usize,
    area: Rectangle,
}

impl Request<'_> {
    pub fn encode(self) -> Result<EncodedObjects, Diagnostic> {
        let Self { console, group, looks, .. } = self;
        let (depth, size) = (self.depth(), self.object_size()?);
        let (pieces, tenants) = self.cut(size)?;
        let memory = &console.objects.memory;
        let room = Room { depth, most: memory.most_palettes(depth), reserves_zero: true };
        let savings = Savings { flips: memory.can_flip(), spare_palettes: false };
        let fitted = fit(&tenants, room, savings, &looks.colors, &[]);
        let fitted = fitted.map_err(|misfit| self.explain(&misfit, &pieces, room))?;

        let mut tiles = TileBytes::new(console, depth);
        let mut patterns: TileSet<u8> = TileSet::new(memory.can_flip());
        // The first tile of each pattern.
        let mut starts: Vec<usize> = Vec::new();
        let mut sprites: Vec<Vec<EncodedFrame>> =
            group.sprites.iter().map(|_| Vec::new()).collect();
        let all: Vec<(usize, &Piece)> = pieces.iter().enumerate().collect();
        for of_frame in
            all.chunk_by(|(_, one), (_, next)| (one.sprite, one.frame) == (next.sprite, next.frame))
        {
            let &Piece { sprite, frame, .. } = of_frame[0].1;
            let first_of_frame = tiles.count();
            let base = if self.is_streamed { first_of_frame } else { 0 };
            if self.is_streamed {
                (patterns, starts) = (TileSet::new(memory.can_flip()), Vec::new());
            }
            let mut shown: Vec<(Rectangle, u64)> = Vec::new();
            for &(index, piece) in of_frame {
                let (pixels, palette) = (&tenants[index].pixels, fitted.of_tiles[index]);
                let is_blank = pixels.pixels().iter().all(Option::is_none);
                if is_blank && self.shares {
                    continue;
                }
                let slots = vec![(fitted.slots(pixels, palette), 0)];
                let placed = if self.shares { patterns.add(slots) } else { patterns.push(slots) };
                if starts.len() < patterns.all.len() {
                    starts.push(tiles.count());
                    tiles.push(&patterns.all[placed.tile as usize][0].0);
                }
                self.check_tiles(sprite, frame, tiles.count() - base, depth)?;
                let reference = Reference {
                    tile: starts[placed.tile as usize] - base,
                    palette,
                    flips: placed.flips,
                };
                let bits = self.bits(reference, pixels.size(), depth);
                if !self
                    .decode(bits, pixels.size(), &tiles, base, &fitted.palettes)
                    .eq(pixels.pixels())
                {
                    let message =
                        format!("an object of {} does not decode to its art", group.title());
                    return Err(Diagnostic::error(
                        Code::Packing,
                        &group.sprites[sprite].name.span,
                        message,
                    ));
                }
                shown.extend((!is_blank).then_some((piece.area, bits)));
            }
            let objects = self.place(&group.sprites[sprite], frame, &shown)?;
            sprites[sprite].push(EncodedFrame { objects, tiles: first_of_frame..tiles.count() });
        }
        // An array in C cannot be empty.
        if tiles.count() == 0 {
            tiles.push(&Pixmap::new(TILE, vec![0; TILE.area()]));
        }
        Ok(EncodedObjects { tiles, palettes: fitted.palettes, size, sprites })
    }

    /// Returns the group's `bpp` if the console has that depth, and otherwise its usual one.
    fn depth(self) -> Depth {
        match self.group.depth {
            ColorDepth::Indexed(depth)
                if self.group.is_depth_written && self.console.depths.contains(&depth) =>
            {
                depth
            }
            _ => self.console.depths[0],
        }
    }

    /// Returns the size that all objects have, if they must or the output asks. By default it is the
    /// largest that needs no more tiles than the smallest does.
    fn object_size(self) -> Result<Option<Size>, Diagnostic> {
        let objects = &self.console.objects;
        let sizes = || objects.sizes.iter().map(|&(size, _)| size);
        if let Some(asked) = self.size {
            if sizes().any(|size| size == asked.value) {
                return Ok(Some(asked.value));
            }
            let known: Vec<String> = sizes().map(|size| size.to_string()).collect();
            let message = format!("{} has no object of {asked}", self.console.title);
            let help = format!("its sizes are: {}", known.join(", "));
            return Err(Diagnostic::error(Code::Value, &asked.span, message).help(help));
        }
        let divides_all = |size: &Size| {
            let mut frames = self.group.sprites.iter().flat_map(|sprite| &sprite.frames);
            frames
                .all(|frame| frame.size().rounded_up_to(*size) == frame.size().rounded_up_to(TILE))
        };
        Ok(sizes()
            .filter(divides_all)
            .max_by_key(|size| size.area())
            .filter(|_| objects.has_one_size))
    }

    /// Cuts every frame into pieces, and copies out their pixels.
    fn cut(self, size: Option<Size>) -> Result<(Vec<Piece>, Vec<Tenant>), Diagnostic> {
        let (mut pieces, mut tenants) = (Vec::new(), Vec::new());
        for (number, sprite) in self.group.sprites.iter().enumerate() {
            for (index, frame) in sprite.frames.iter().enumerate() {
                let whole = self.looks.of_frame(&frame.pixels).expect("the sprites are indexed");
                let tiles = frame.size().rounded_up_to(TILE).area() / TILE.area();
                if !self.shares {
                    self.check_tiles(number, index, tiles, self.depth())?;
                }
                let mut areas: Vec<Rectangle> = Vec::new();
                self.cover(
                    rectangle(Point::zero(), frame.size().rounded_up_to(size.unwrap_or(TILE))),
                    size,
                    &mut areas,
                );
                for area in areas {
                    tenants.push(Tenant { pixels: crop(&whole, area), can_share: self.shares });
                    pieces.push(Piece { sprite: number, frame: index, area });
                }
            }
        }
        Ok((pieces, tenants))
    }

    /// Covers an area with the largest objects that fit, or with those of one `size`. It goes down
    /// each column in turn, which is the order of rgbgfx's `--columns`.
    fn cover(self, area: Rectangle, size: Option<Size>, areas: &mut Vec<Rectangle>) {
        let mut left = vec![area];
        while let Some(Rectangle { top_left, size: room }) = left.pop() {
            let sizes = self.console.objects.sizes.iter().map(|&(size, _)| size);
            let fits = |it: &Size| it.width as u32 <= room.width && it.height as u32 <= room.height;
            let usable = sizes.filter(|&it| size.is_none_or(|size| size == it)).filter(fits);
            let Some(largest) = usable.max_by_key(|size| size.area()) else { continue };
            let (width, height) = (largest.width as u32, largest.height as u32);
            areas.push(rectangle(top_left, largest));
            let beside = Rectangle::new(
                top_left + Point::new(width as i32, 0),
                (room.width - width, room.height).into(),
            );
            let below = Rectangle::new(
                top_left + Point::new(0, height as i32),
                (width, room.height - height).into(),
            );
            left.extend([beside, below]);
        }
    }

    /// Returns how many of the hardware's tile numbers one tile takes, as they count usual tiles.
    fn numbers_in_a_tile(self, depth: Depth) -> usize {
        tile_bytes(depth) / tile_bytes(self.console.depths[0])
    }

    fn bits(self, reference: Reference, size: Size, depth: Depth) -> u64 {
        let objects = &self.console.objects;
        let of_size = objects.sizes.iter().find(|(it, _)| *it == size).map_or(0, |&(_, bits)| bits);
        let deep = if depth == self.console.depths[0] { 0 } else { objects.deep };
        let tile = reference.tile * self.numbers_in_a_tile(depth);
        Reference { tile, ..reference }.to_bits(objects.memory.fields) | of_size | deep
    }

    /// Lists the values that the hardware shows for an object, whose tiles count from `base`.
    fn decode<'p>(
        self,
        bits: u64,
        size: Size,
        tiles: &TileBytes,
        base: usize,
        palettes: &'p [Vec<Option<u8>>],
    ) -> impl Iterator<Item = &'p Option<u8>> {
        let Reference { tile, palette, flips } =
            Reference::from_bits(bits, self.console.objects.memory.fields);
        let slots = tiles.read(base + tile / self.numbers_in_a_tile(tiles.depth), size, flips);
        (0..size.area()).map(move |index| &palettes[palette][usize::from(slots.pixels()[index])])
    }

    /// Refuses a frame that brings the tiles to more than the hardware holds.
    fn check_tiles(
        self,
        sprite: usize,
        frame: usize,
        count: usize,
        depth: Depth,
    ) -> Result<(), Diagnostic> {
        let most = self.console.objects.memory.most_tiles(depth);
        if count <= most {
            return Ok(());
        }
        let (name, keys) = (&self.group.sprites[sprite].name, &self.group.name.span);
        let message = format!(
            "frame {frame} of `{name}` has no room: {} holds {most} tiles for objects",
            self.console.title
        );
        let streamed = format!(
            "if the program copies in a frame at a time, set {}",
            keys.setting("streamed", true)
        );
        let help = match keys.is_argument() {
            _ if self.is_streamed => "make the frame smaller".to_owned(),
            true => streamed,
            false => format!(
                "split the group; or in the output, set `share_frames = true` or, {streamed}"
            ),
        };
        Err(Diagnostic::error(Code::Limit, &name.span, message).help(help))
    }

    /// Measures a frame's objects from its pivot, and refuses more than the hardware can show.
    fn place(
        self,
        sprite: &Sprite,
        frame: usize,
        shown: &[(Rectangle, u64)],
    ) -> Result<Vec<Object>, Diagnostic> {
        let Console { title, objects: limits, .. } = self.console;
        let error = |fault: String| {
            let message = format!("frame {frame} of `{}` {fault}", sprite.name);
            Diagnostic::error(Code::Limit, &sprite.name.span, message)
        };
        let on_line = |y: i32| shown.iter().filter(|(area, _)| area.rows().contains(&y)).count();
        let busiest = shown.iter().map(|(area, _)| on_line(area.top_left.y)).max().unwrap_or(0);
        let help = "make it smaller, or make it a background";
        if shown.len() > limits.most {
            return Err(error(format!(
                "takes {} objects, and {title} shows {}",
                shown.len(),
                limits.most
            ))
            .help(help));
        }
        if busiest > limits.most_on_a_line {
            let most = limits.most_on_a_line;
            return Err(error(format!(
                "takes {busiest} objects side by side, and {title} shows {most}"
            ))
            .help(help));
        }
        // The least number marks the end of a frame's objects.
        let reach: i32 = (1 << (8 * limits.offset_bytes - 1)) - 1;
        let pivot = sprite.frames[frame].pivot.unwrap_or_default();
        let mut before = Point::new(pivot.x.into(), pivot.y.into());
        let mut objects: Vec<Object> = Vec::new();
        for &(area, bits) in shown {
            let step = area.top_left - mem::replace(&mut before, area.top_left);
            if step.x.abs().max(step.y.abs()) > reach {
                let fault = format!(
                    "has an object more than {reach} pixels from its pivot or from the one before"
                );
                return Err(error(fault).help("move the pivot nearer, or make the frame smaller"));
            }
            objects.push(Object { step, bits });
        }
        Ok(objects)
    }

    fn explain(self, misfit: &Misfit, pieces: &[Piece], room: Room) -> Diagnostic {
        let Self { console, group, .. } = self;
        let place = |index: usize| {
            let Piece { sprite, frame, area } = &pieces[index];
            let Point { x, y } = area.top_left;
            format!("at ({x}, {y}) of frame {frame} of `{}`", group.sprites[*sprite].name)
        };
        let span = &group.sprites[pieces[misfit.first_tile()].sprite].name.span;
        let keys = &group.name.span;
        let mut help = format!("repaint them, or set {}", keys.setting("colors", room.capacity()));
        if let Some(deeper) = console.depths.iter().find(|&&depth| depth > room.depth) {
            help += &format!(" or {}", keys.setting("bpp", deeper.bits()));
        }
        let error = misfit.explain(span, &group.title(), "object", &place);
        error.note("slot 0 of an object's palette is transparent").help(help)
    }
}

/// Copies an area of a frame. What lies outside the frame is transparent.
fn crop(frame: &TilePixels, area: Rectangle) -> TilePixels {
    let pixel = |at: Point| *frame.rows().nth(at.y as usize)?.get(at.x as usize)?;
    let size = Size { width: area.size.width as usize, height: area.size.height as usize };
    Pixmap::new(size, area.points().map(pixel).collect())
}
