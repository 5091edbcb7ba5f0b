//! Builds the list of draw commands for each frame, from the bottom layer up.
//!
//! Anything that cannot be drawn, or would take too long, is refused here, before a pixel is
//! decoded.

use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tileset::TilesetFlags;
use gridsprite_model::limits;
use gridsprite_model::pixmap::Size;

use crate::image::error::DecodeError;
use crate::image::formats::aseprite::blend::BlendStyle;
use crate::image::formats::aseprite::cel::{Cel, CelData, StoredGrid, TileFormat};
use crate::image::formats::aseprite::document::{AsepriteFile, AsepriteFrame, ColorMode};
use crate::image::formats::aseprite::layers::AsepriteLayer;

/// The most pixels that a file may paint, which allows ten full layers in the largest file. The
/// limit on the frames' own pixels does not bound the time, since a link or a tilemap of a few
/// bytes can paint a whole frame.
const MAX_PAINTED: u64 = 10 * limits::PIXELS;

const NEWER_FORMAT: &str = "it may be from a newer Aseprite; export it as a PNG or a GIF";

pub(super) struct DrawList<'a> {
    pub frames: Vec<Vec<DrawCommand<'a>>>,
    /// The tilesets that some command uses, by id.
    pub tilesets: BTreeMap<u32, TileStrip<'a>>,
}

pub(super) struct DrawCommand<'a> {
    pub style: BlendStyle,
    /// The position of the top left corner on the frame.
    pub x: i64,
    pub y: i64,
    pub source: DrawSource<'a>,
}

pub(super) enum DrawSource<'a> {
    Pixels(StoredGrid<'a>),
    Tiles {
        map: StoredGrid<'a>,
        format: TileFormat,
        tileset: u32,
    },
    /// Commands that are drawn on a blank frame, which is then drawn as one picture.
    Group(Vec<DrawCommand<'a>>),
}

#[derive(Clone, Copy)]
pub(super) struct TileStrip<'a> {
    pub tile_size: Size,
    /// The tiles, one below another.
    pub strip: StoredGrid<'a>,
    /// True if tile 0 is the empty tile. Otherwise the empty tile has an id past the last.
    pub zero_is_empty: bool,
}

impl<'a> DrawList<'a> {
    pub fn build(document: &AsepriteFile<'a>) -> Result<Self, DecodeError> {
        let mut builder = DrawListBuilder { document, tilesets: BTreeMap::new(), painted: 0 };
        let mut frames: Vec<Vec<DrawCommand<'a>>> = Vec::new();
        for frame in &document.frames {
            frames.push(builder.commands(frame, &document.layers.top_level)?);
        }
        Ok(Self { frames, tilesets: builder.tilesets })
    }
}

struct DrawListBuilder<'a, 'd> {
    document: &'d AsepriteFile<'a>,
    tilesets: BTreeMap<u32, TileStrip<'a>>,
    /// How many pixels the commands so far will decode or paint.
    painted: u64,
}

impl<'a> DrawListBuilder<'a, '_> {
    /// Lists the commands that draw these sibling layers in one frame.
    fn commands(
        &mut self,
        frame: &AsepriteFrame<'a>,
        siblings: &[usize],
    ) -> Result<Vec<DrawCommand<'a>>, DecodeError> {
        let layers = &self.document.layers.all;
        let mut order: Vec<(usize, usize)> = siblings.iter().copied().enumerate().collect();
        // A cel's place is its layer's position, counting hidden layers, plus its z-index. On a tie
        // the higher z-index is on top. Nothing can go behind the background.
        order.sort_by_key(|&(place, index)| {
            let z_index = frame.cel(index).map_or(0, |cel| i64::from(cel.z_index));
            (!layers[index].is_background, place as i64 + z_index, z_index)
        });

        let mut commands: Vec<DrawCommand<'a>> = Vec::new();
        for (_, index) in order {
            let layer = &layers[index];
            match (layer.kind, frame.cel(index)) {
                // An unknown type of layer may draw something even if it has no cel.
                (LayerType::Unknown(_), _) if layer.is_shown => {
                    return Err(unknown(layer, "type"));
                }
                (LayerType::Group, _) => commands.extend(self.group_command(frame, layer)?),
                (_, Some(cel)) => commands.extend(self.cel_command(cel, layer)?),
                (_, None) => {}
            }
        }
        Ok(commands)
    }

    fn group_command(
        &mut self,
        frame: &AsepriteFrame<'a>,
        group: &AsepriteLayer<'a>,
    ) -> Result<Option<DrawCommand<'a>>, DecodeError> {
        let commands = self.commands(frame, &group.children)?;
        if commands.is_empty() {
            return Ok(None);
        }
        self.count(self.document.size.area())?;
        let style = self.checked_style(group, group.style)?;
        Ok(Some(DrawCommand { style, x: 0, y: 0, source: DrawSource::Group(commands) }))
    }

    fn cel_command(
        &mut self,
        cel: &Cel<'a>,
        layer: &AsepriteLayer<'a>,
    ) -> Result<Option<DrawCommand<'a>>, DecodeError> {
        let source = match cel.content {
            CelData::Unknown => return Err(unknown(layer, "type of cel")),
            CelData::Pixels(stored) | CelData::Tiles(stored, _) if stored.size.area() == 0 => {
                return Ok(None);
            }
            CelData::Pixels(pixels) => {
                self.count_stored(pixels)?;
                DrawSource::Pixels(pixels)
            }
            CelData::Tiles(map, format) => {
                if !matches!(format.bits, 8 | 16 | 32) {
                    return Err(unknown(layer, "format of tilemap"));
                }
                let tileset = self.use_tileset(layer)?;
                let tile_area = self.tilesets[&tileset].tile_size.area();
                self.count_stored(map)?;
                let covered = map.size.area().saturating_mul(tile_area);
                self.count(covered.min(self.document.size.area()))?;
                DrawSource::Tiles { map, format, tileset }
            }
        };
        let style = self.checked_style(layer, layer.style.faded(cel.opacity))?;
        Ok(Some(DrawCommand { style, x: cel.x.into(), y: cel.y.into(), source }))
    }

    /// Refuses a style that an export does not draw as the editor does. The editor blends every
    /// sprite as RGB, but an export stays in the sprite's colour mode.
    fn checked_style(
        &self,
        layer: &AsepriteLayer<'a>,
        style: BlendStyle,
    ) -> Result<BlendStyle, DecodeError> {
        use BlendMode::{Addition, Color, Hue, Luminosity, Normal, Saturation, Unknown};
        let is_exported = match (self.document.color_mode, style.mode) {
            (_, Unknown(_)) => return Err(unknown(layer, "blend mode")),
            (ColorMode::Indexed { .. }, _) => {
                style == BlendStyle { mode: Normal, opacity: u8::MAX }
            }
            // An export draws addition as exclusion, and the others as normal.
            (ColorMode::Grey, Addition | Hue | Saturation | Color | Luminosity) => false,
            _ => true,
        };
        if is_exported {
            return Ok(style);
        }
        Err(DecodeError::Unsupported {
            cause: format!(
                "it has an opacity or blend mode on layer {:?} that Aseprite shows but does not export",
                layer.name
            ),
            help: "change the sprite's colour mode to RGB, in which the two agree",
        })
    }

    /// Adds a layer's tileset to the draw list, and returns its id.
    fn use_tileset(&mut self, layer: &AsepriteLayer<'a>) -> Result<u32, DecodeError> {
        let Some(chunk) = layer.tileset.and_then(|id| self.document.tilesets.get(&id)) else {
            return Err(DecodeError::Damaged(format!("layer {:?} has no tileset", layer.name)));
        };
        if self.tilesets.contains_key(&chunk.id) {
            return Ok(chunk.id);
        }
        let Some(tiles) = &chunk.tiles else {
            return Err(DecodeError::Unsupported {
                cause: format!("layer {:?} takes its tiles from an external tileset", layer.name),
                help: "keep the tileset in the file, or convert the tilemap to an ordinary layer",
            });
        };
        let tile_size = Size { width: chunk.width.into(), height: chunk.height.into() };
        if tile_size.area() == 0 {
            return Err(DecodeError::Damaged(format!(
                "layer {:?} has tiles of {tile_size}",
                layer.name
            )));
        }
        let height = tile_size.height.saturating_mul(chunk.number_of_tiles as usize);
        let size = Size { width: tile_size.width, height };
        let strip = StoredGrid { size, data: tiles.data, is_compressed: true };
        self.count_stored(strip)?;
        let zero_is_empty = chunk.flags.contains(TilesetFlags::TILE_0_EMPTY);
        self.tilesets.insert(chunk.id, TileStrip { tile_size, strip, zero_is_empty });
        Ok(chunk.id)
    }

    fn count_stored(&mut self, stored: StoredGrid<'_>) -> Result<(), DecodeError> {
        let area = stored.size.width.saturating_mul(stored.size.height);
        if area as u64 > limits::PIXELS {
            let most = limits::PIXELS;
            let cause = format!("one of its layers passes the limit of {most} pixels");
            return Err(DecodeError::Limit(cause));
        }
        // A long stream can hold few pixels, and each link to it inflates it again, so its length
        // counts too.
        self.count(area.max(stored.data.len() / 4))
    }

    /// Adds to the pixels painted, and refuses a file that paints too many.
    fn count(&mut self, pixels: usize) -> Result<(), DecodeError> {
        self.painted += pixels as u64;
        if self.painted > MAX_PAINTED {
            let cause = format!("its layers pass the limit of {MAX_PAINTED} pixels in all frames");
            return Err(DecodeError::Limit(cause));
        }
        Ok(())
    }
}

fn unknown(layer: &AsepriteLayer<'_>, feature: &str) -> DecodeError {
    let cause = format!("layer {:?} has an unknown {feature}", layer.name);
    DecodeError::Unsupported { cause, help: NEWER_FORMAT }
}
