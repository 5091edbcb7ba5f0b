//! Reads a file's layers, frames, tilesets and tags, without decoding a pixel.

use std::collections::BTreeMap;
use std::rc::Rc;

use aseprite_loader::binary::chunks::cel::parse_cel_chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use gridsprite_model::color::Rgba;
use gridsprite_model::limits::{self, Extent};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;

use crate::image::aseprite::blend::Ties;
use crate::image::aseprite::cel::Cel;
use crate::image::aseprite::chunks::{self, Fields, FrameChunks, parsed};
use crate::image::aseprite::layers::Layers;
use crate::image::aseprite::palette::Palette;
use crate::image::extent::checked_extent;
use crate::image::fault::Fault;
use crate::image::playback::Playback;

const HEADER_LENGTH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColorMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl ColorMode {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Document<'a> {
    pub size: Size,
    pub color_mode: ColorMode,
    pub layers: Layers<'a>,
    pub frames: Vec<Frame<'a>>,
    /// By their ids.
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Playback<'a>>,
    /// Their chunks, unparsed.
    pub slices: Vec<&'a [u8]>,
    /// Its chunk, unparsed.
    pub color_profile: Option<&'a [u8]>,
    has_old_palette: bool,
    has_new_palette: bool,
}

pub(super) struct Frame<'a> {
    pub ms: u16,
    pub palette: Rc<Vec<Rgba>>,
    /// By layer. Those of layers that do not show are left out.
    cels: Vec<Option<Cel<'a>>>,
}

impl<'a> Frame<'a> {
    pub fn cel(&self, layer: usize) -> Option<&Cel<'a>> {
        self.cels.get(layer)?.as_ref()
    }
}

impl<'a> Document<'a> {
    /// With any `chosen` layers, only those show.
    pub fn read(bytes: &'a [u8], chosen: &'a [Name]) -> Result<Self, Fault> {
        let mut file = Fields(bytes);
        let header = parsed("its header", parse_header(file.skip(HEADER_LENGTH)?))?;
        let size = Size { width: header.width.into(), height: header.height.into() };
        checked_extent(size, header.frames.into())?;
        let mut document = Self {
            size,
            color_mode: color_mode(&header)?,
            layers: Layers::new(header.flags, chosen),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            color_profile: None,
            has_old_palette: false,
            has_new_palette: false,
        };
        let mut palette = Palette::default();
        for _ in 0..header.frames {
            document.add_frame(FrameChunks::take_from(&mut file)?, &header, &mut palette)?;
        }
        Ok(document)
    }

    /// Of the frames, and of each tag as one more sprite.
    pub fn extent(&self) -> Result<Extent, Fault> {
        let in_tags: u64 = self.tags.iter().map(Playback::length).sum();
        let extent = checked_extent(self.size, self.frames.len() as u64 + in_tags)?;
        Ok(Extent { sprites: 1 + self.tags.len() as u64, ..extent })
    }

    /// Tells how the Aseprite that saved the file blended. A file does not give that version, but
    /// only those before 1.3.5 wrote both kinds of palette chunk.
    pub fn ties(&self) -> Ties {
        if self.has_old_palette && self.has_new_palette { Ties::Confused } else { Ties::Even }
    }

    fn add_frame(
        &mut self,
        mut frame: FrameChunks<'a>,
        header: &Header,
        palette: &mut Palette,
    ) -> Result<(), Fault> {
        let is_indexed = matches!(self.color_mode, ColorMode::Indexed { .. });
        let mut cels: Vec<Option<Cel<'a>>> = Vec::new();
        while let Some(chunk) = frame.next_chunk()? {
            self.has_old_palette |= chunk.kind == chunks::OLD_PALETTE;
            self.has_new_palette |= chunk.kind == chunks::PALETTE;
            match chunk.kind {
                chunks::LAYER => self.layers.add(chunk.body)?,
                chunks::CEL => self.add_cel(chunk.body, &mut cels)?,
                chunks::TILESET => {
                    let tileset = parsed("a tileset", parse_tileset_chunk(chunk.body))?;
                    self.tilesets.insert(tileset.id, tileset);
                }
                chunks::TAGS => {
                    let tags = parsed("a tag", parse_tags_chunk(chunk.body))?.tags;
                    self.tags.extend(tags.into_iter().map(playback));
                }
                chunks::SLICE => self.slices.push(chunk.body),
                chunks::PALETTE | chunks::OLD_PALETTE | chunks::OLD_6_BIT_PALETTE if is_indexed => {
                    palette.apply(&chunk)?;
                }
                chunks::COLOR_PROFILE => self.color_profile = Some(chunk.body),
                // User data and the rest change no pixel.
                _ => {}
            }
            self.check_counts(header.frames.into())?;
        }

        #[expect(deprecated, reason = "old files have no other duration")]
        let ms = if frame.ms > 0 { frame.ms } else { header.speed.max(1) };
        self.frames.push(Frame { ms, palette: Rc::clone(&palette.colors), cels });
        Ok(())
    }

    fn add_cel(&self, body: &'a [u8], cels: &mut Vec<Option<Cel<'a>>>) -> Result<(), Fault> {
        let chunk = parsed("a cel", parse_cel_chunk(body))?;
        let index = usize::from(chunk.layer_index);
        let Some(layer) = self.layers.all.get(index) else {
            let cause = format!("a cel is on layer {index}, which it does not have");
            return Err(Fault::Damaged(cause));
        };
        if layer.is_shown {
            let in_frame = |frame: usize| self.frames.get(frame)?.cel(index).copied();
            cels.resize(self.layers.all.len(), None);
            cels[index] = Some(Cel::new(&chunk, in_frame)?);
        }
        Ok(())
    }

    /// A chunk takes more memory than it took of the file, so these are checked as they grow.
    fn check_counts(&self, frames: u64) -> Result<(), Fault> {
        let layers = self.layers.all.len() as u64;
        if frames * layers > limits::FRAMES {
            let most = limits::FRAMES;
            let cause = format!("{frames} frames of {layers} layers pass the limit of {most} cels");
            return Err(Fault::Limit(cause));
        }
        for (count, what) in [(self.tags.len(), "tags"), (self.tilesets.len(), "tilesets")] {
            if count > limits::SPRITES {
                let most = limits::SPRITES;
                return Err(Fault::Limit(format!("its {what} pass the limit of {most}")));
            }
        }
        Ok(())
    }
}

/// Aseprite plays a direction that it does not know forwards.
fn playback(tag: Tag<'_>) -> Playback<'_> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    Playback {
        name: tag.name,
        frames: tag.frames,
        is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
        is_ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
        passes: tag.animation_repeat,
    }
}

fn color_mode(header: &Header) -> Result<ColorMode, Fault> {
    match header.color_depth {
        ColorDepth::Rgba => Ok(ColorMode::Rgba),
        ColorDepth::Grayscale => Ok(ColorMode::Grey),
        ColorDepth::Indexed => Ok(ColorMode::Indexed { transparent: header.transparent_index }),
        ColorDepth::Unknown(bits) => Err(Fault::Unsupported {
            cause: format!("it has {bits} bits a pixel"),
            help: "save it as an RGB, greyscale or indexed sprite",
        }),
    }
}
