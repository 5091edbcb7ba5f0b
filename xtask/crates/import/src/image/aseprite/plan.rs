//! Lists what to draw for each frame, from the bottom up.
//!
//! Whatever cannot be drawn, or would take too long, is refused here, before a pixel is decoded.

use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tileset::TilesetFlags;
use gridsprite_model::limits;
use gridsprite_model::pixmap::Size;

use crate::image::aseprite::blend::Style;
use crate::image::aseprite::cel::{Cel, Content, Stored, TileFormat};
use crate::image::aseprite::document::{ColorMode, Document, Frame};
use crate::image::aseprite::layers::Layer;
use crate::image::fault::Fault;

/// A link or a tilemap of a few bytes can ask for a whole frame to be painted, so the limit on the
/// frames' own pixels does not bound the time. This allows them ten full layers.
const MOST_PAINTED: u64 = 10 * limits::PIXELS;

const NEWER_FORMAT: &str = "it may be from a newer Aseprite; export it as a PNG or a GIF";

pub(super) struct Plan<'a> {
    pub frames: Vec<Vec<Step<'a>>>,
    /// Those that some step uses, by their ids.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
}

pub(super) struct Step<'a> {
    pub style: Style,
    /// Where its top left corner goes.
    pub x: i64,
    pub y: i64,
    pub source: Source<'a>,
}

pub(super) enum Source<'a> {
    Pixels(Stored<'a>),
    Tiles {
        map: Stored<'a>,
        format: TileFormat,
        tileset: u32,
    },
    /// These are drawn on a blank frame, and that is then drawn as one picture.
    Group(Vec<Step<'a>>),
}

#[derive(Clone, Copy)]
pub(super) struct Tileset<'a> {
    pub tile_size: Size,
    /// The tiles, one below another.
    pub strip: Stored<'a>,
    /// Otherwise the empty tile has an id past the last.
    pub zero_is_empty: bool,
}

pub(super) fn of<'a>(document: &Document<'a>) -> Result<Plan<'a>, Fault> {
    let mut planner = Planner { document, tilesets: BTreeMap::new(), painted: 0 };
    let mut frames: Vec<Vec<Step<'a>>> = Vec::new();
    for frame in &document.frames {
        frames.push(planner.steps(frame, &document.layers.top_level)?);
    }
    Ok(Plan { frames, tilesets: planner.tilesets })
}

struct Planner<'a, 'd> {
    document: &'d Document<'a>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    /// Pixels that the steps so far will decode or paint.
    painted: u64,
}

impl<'a> Planner<'a, '_> {
    fn steps(&mut self, frame: &Frame<'a>, siblings: &[usize]) -> Result<Vec<Step<'a>>, Fault> {
        let layers = &self.document.layers.all;
        let mut order: Vec<(usize, usize)> = siblings.iter().copied().enumerate().collect();
        // Hidden layers count as places. A tie goes to the higher z-index, and nothing can go
        // behind the background.
        order.sort_by_key(|&(place, index)| {
            let z_index = frame.cel(index).map_or(0, |cel| i64::from(cel.z_index));
            (!layers[index].is_background, place as i64 + z_index, z_index)
        });

        let mut steps: Vec<Step<'a>> = Vec::new();
        for (_, index) in order {
            let layer = &layers[index];
            match (layer.kind, frame.cel(index)) {
                // It may well draw something with no cel at all.
                (LayerType::Unknown(_), _) if layer.is_shown => {
                    return Err(unknown(layer, "type"));
                }
                (LayerType::Group, _) => steps.extend(self.group_step(frame, layer)?),
                (_, Some(cel)) => steps.extend(self.cel_step(cel, layer)?),
                (_, None) => {}
            }
        }
        Ok(steps)
    }

    fn group_step(
        &mut self,
        frame: &Frame<'a>,
        group: &Layer<'a>,
    ) -> Result<Option<Step<'a>>, Fault> {
        let steps = self.steps(frame, &group.children)?;
        if steps.is_empty() {
            return Ok(None);
        }
        self.count(self.document.size.area())?;
        let style = self.checked_style(group, group.style)?;
        Ok(Some(Step { style, x: 0, y: 0, source: Source::Group(steps) }))
    }

    fn cel_step(&mut self, cel: &Cel<'a>, layer: &Layer<'a>) -> Result<Option<Step<'a>>, Fault> {
        let source = match cel.content {
            Content::Unknown => return Err(unknown(layer, "type of cel")),
            Content::Pixels(stored) | Content::Tiles(stored, _) if stored.size.area() == 0 => {
                return Ok(None);
            }
            Content::Pixels(pixels) => {
                self.count_stored(pixels)?;
                Source::Pixels(pixels)
            }
            Content::Tiles(map, format) => {
                if !matches!(format.bits, 8 | 16 | 32) {
                    return Err(unknown(layer, "format of tilemap"));
                }
                let tileset = self.use_tileset(layer)?;
                let tile_area = self.tilesets[&tileset].tile_size.area();
                self.count_stored(map)?;
                let covered = map.size.area().saturating_mul(tile_area);
                self.count(covered.min(self.document.size.area()))?;
                Source::Tiles { map, format, tileset }
            }
        };
        let style = self.checked_style(layer, layer.style.faded(cel.opacity))?;
        Ok(Some(Step { style, x: cel.x.into(), y: cel.y.into(), source }))
    }

    /// Refuses a style that an export does not draw as the editor does. The editor blends every
    /// sprite as RGB, but an export stays in the sprite's colour mode.
    fn checked_style(&self, layer: &Layer<'a>, style: Style) -> Result<Style, Fault> {
        use BlendMode::{Addition, Color, Hue, Luminosity, Normal, Saturation, Unknown};
        let is_exported = match (self.document.color_mode, style.mode) {
            (_, Unknown(_)) => return Err(unknown(layer, "blend mode")),
            (ColorMode::Indexed { .. }, _) => style == Style { mode: Normal, opacity: u8::MAX },
            // An export draws addition as exclusion, and the others as normal.
            (ColorMode::Grey, Addition | Hue | Saturation | Color | Luminosity) => false,
            _ => true,
        };
        if is_exported {
            return Ok(style);
        }
        Err(Fault::Unsupported {
            cause: format!(
                "it has an opacity or blend mode on layer {:?} that Aseprite shows but does not export",
                layer.name
            ),
            help: "change the sprite's colour mode to RGB, in which the two agree",
        })
    }

    /// Adds a layer's tileset to the plan, and gives its id.
    fn use_tileset(&mut self, layer: &Layer<'a>) -> Result<u32, Fault> {
        let Some(chunk) = layer.tileset.and_then(|id| self.document.tilesets.get(&id)) else {
            return Err(Fault::Damaged(format!("layer {:?} has no tileset", layer.name)));
        };
        if self.tilesets.contains_key(&chunk.id) {
            return Ok(chunk.id);
        }
        let Some(tiles) = &chunk.tiles else {
            return Err(Fault::Unsupported {
                cause: format!("layer {:?} takes its tiles from an external tileset", layer.name),
                help: "keep the tileset in the file, or convert the tilemap to an ordinary layer",
            });
        };
        let tile_size = Size { width: chunk.width.into(), height: chunk.height.into() };
        if tile_size.area() == 0 {
            return Err(Fault::Damaged(format!("layer {:?} has tiles of {tile_size}", layer.name)));
        }
        let height = tile_size.height.saturating_mul(chunk.number_of_tiles as usize);
        let size = Size { width: tile_size.width, height };
        let strip = Stored { size, data: tiles.data, is_compressed: true };
        self.count_stored(strip)?;
        let zero_is_empty = chunk.flags.contains(TilesetFlags::TILE_0_EMPTY);
        self.tilesets.insert(chunk.id, Tileset { tile_size, strip, zero_is_empty });
        Ok(chunk.id)
    }

    fn count_stored(&mut self, stored: Stored<'_>) -> Result<(), Fault> {
        let area = stored.size.width.saturating_mul(stored.size.height);
        if area as u64 > limits::PIXELS {
            let most = limits::PIXELS;
            let cause = format!("one of its layers passes the limit of {most} pixels");
            return Err(Fault::Limit(cause));
        }
        // A stream can be long and yet hold little, and each link to it inflates it again.
        self.count(area.max(stored.data.len() / 4))
    }

    fn count(&mut self, pixels: usize) -> Result<(), Fault> {
        self.painted += pixels as u64;
        if self.painted > MOST_PAINTED {
            let cause = format!("its layers pass the limit of {MOST_PAINTED} pixels in all frames");
            return Err(Fault::Limit(cause));
        }
        Ok(())
    }
}

fn unknown(layer: &Layer<'_>, feature: &str) -> Fault {
    let cause = format!("layer {:?} has an unknown {feature}", layer.name);
    Fault::Unsupported { cause, help: NEWER_FORMAT }
}
