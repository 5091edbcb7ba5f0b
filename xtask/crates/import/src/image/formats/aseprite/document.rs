//! Reads a file's layers, frames, tilesets and tags, without decoding a pixel.

use std::collections::BTreeMap;
use std::rc::Rc;

use aseprite_loader::binary::chunks::cel::parse_cel_chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use gridsprite_model::color::Rgba;
use gridsprite_model::limits::{self, ArtTotals};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;

use crate::image::error::{DecodeError, checked_extent};
use crate::image::formats::aseprite::blend::SaturationRule;
use crate::image::formats::aseprite::cel::Cel;
use crate::image::formats::aseprite::chunks::{self, FieldReader, FrameChunks, parsed};
use crate::image::formats::aseprite::layers::LayerTree;
use crate::image::formats::aseprite::palette::RunningPalette;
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

pub(super) struct AsepriteFile<'a> {
    pub size: Size,
    pub color_mode: ColorMode,
    pub layers: LayerTree<'a>,
    pub frames: Vec<AsepriteFrame<'a>>,
    /// The tilesets, by id.
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Playback<'a>>,
    /// The slice chunks, unparsed.
    pub slices: Vec<&'a [u8]>,
    /// The colour profile chunk, unparsed.
    pub color_profile: Option<&'a [u8]>,
    has_old_palette: bool,
    has_new_palette: bool,
}

pub(super) struct AsepriteFrame<'a> {
    pub ms: u16,
    pub palette: Rc<Vec<Rgba>>,
    /// The cels, indexed by layer. A layer that is not shown has `None`.
    cels: Vec<Option<Cel<'a>>>,
}

impl<'a> AsepriteFrame<'a> {
    pub fn cel(&self, layer: usize) -> Option<&Cel<'a>> {
        self.cels.get(layer)?.as_ref()
    }
}

impl<'a> AsepriteFile<'a> {
    /// Reads a file's structure. If `chosen` is not empty, only the layers that it names are shown.
    pub fn read(bytes: &'a [u8], chosen: &'a [Name]) -> Result<Self, DecodeError> {
        let mut file = FieldReader(bytes);
        let header = parsed("its header", parse_header(file.skip(HEADER_LENGTH)?))?;
        let size = Size { width: header.width.into(), height: header.height.into() };
        checked_extent(size, header.frames.into())?;
        let mut document = Self {
            size,
            color_mode: color_mode(&header)?,
            layers: LayerTree::new(header.flags, chosen),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            color_profile: None,
            has_old_palette: false,
            has_new_palette: false,
        };
        let mut palette = RunningPalette::default();
        for _ in 0..header.frames {
            document.add_frame(FrameChunks::take_from(&mut file)?, &header, &mut palette)?;
        }
        Ok(document)
    }

    /// Counts the frames and pixels, with each tag as one more sprite, and checks them against the
    /// limits.
    pub fn extent(&self) -> Result<ArtTotals, DecodeError> {
        let in_tags: u64 = self.tags.iter().map(Playback::length).sum();
        let extent = checked_extent(self.size, self.frames.len() as u64 + in_tags)?;
        Ok(ArtTotals { sprites: 1 + self.tags.len() as u64, ..extent })
    }

    /// Infers how the version of Aseprite that saved the file blended. A file does not give its
    /// version, but only versions before 1.3.5 wrote both kinds of palette chunk.
    pub fn saturation_rule(&self) -> SaturationRule {
        if self.has_old_palette && self.has_new_palette {
            SaturationRule::Legacy
        } else {
            SaturationRule::Standard
        }
    }

    fn add_frame(
        &mut self,
        mut frame: FrameChunks<'a>,
        header: &Header,
        palette: &mut RunningPalette,
    ) -> Result<(), DecodeError> {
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
        self.frames.push(AsepriteFrame { ms, palette: Rc::clone(&palette.colors), cels });
        Ok(())
    }

    fn add_cel(&self, body: &'a [u8], cels: &mut Vec<Option<Cel<'a>>>) -> Result<(), DecodeError> {
        let chunk = parsed("a cel", parse_cel_chunk(body))?;
        let index = usize::from(chunk.layer_index);
        let Some(layer) = self.layers.all.get(index) else {
            let cause = format!("a cel is on layer {index}, which it does not have");
            return Err(DecodeError::Damaged(cause));
        };
        if layer.is_shown {
            let in_frame = |frame: usize| self.frames.get(frame)?.cel(index).copied();
            cels.resize(self.layers.all.len(), None);
            cels[index] = Some(Cel::new(&chunk, in_frame)?);
        }
        Ok(())
    }

    /// Checks the numbers of cels, tags and tilesets against the limits. This is done after each
    /// chunk, because a parsed chunk takes more memory than it took in the file.
    fn check_counts(&self, frames: u64) -> Result<(), DecodeError> {
        let layers = self.layers.all.len() as u64;
        if frames * layers > limits::FRAMES {
            let most = limits::FRAMES;
            let cause = format!("{frames} frames of {layers} layers pass the limit of {most} cels");
            return Err(DecodeError::Limit(cause));
        }
        for (count, what) in [(self.tags.len(), "tags"), (self.tilesets.len(), "tilesets")] {
            if count > limits::SPRITES {
                let most = limits::SPRITES;
                return Err(DecodeError::Limit(format!("its {what} pass the limit of {most}")));
            }
        }
        Ok(())
    }
}

/// Converts a tag. An unknown direction plays forwards, as it does in Aseprite.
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

fn color_mode(header: &Header) -> Result<ColorMode, DecodeError> {
    match header.color_depth {
        ColorDepth::Rgba => Ok(ColorMode::Rgba),
        ColorDepth::Grayscale => Ok(ColorMode::Grey),
        ColorDepth::Indexed => Ok(ColorMode::Indexed { transparent: header.transparent_index }),
        ColorDepth::Unknown(bits) => Err(DecodeError::Unsupported {
            cause: format!("it has {bits} bits a pixel"),
            help: "save it as an RGB, greyscale or indexed sprite",
        }),
    }
}
