//! A layer's tiles or its picture in, and what is in each of its cells out.

use std::collections::HashMap;
use std::rc::Rc;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::{PointsIter, Rectangle};
use gridsprite_import::map::{Anchor, Layer, Picture, Stamp, TileRef, multiplied};
use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::{self, CellCount, Extent};
use gridsprite_model::map::{Flips, Placed, last_pixel, rectangle};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Pixmap, Position, Size};
use gridsprite_model::property::Property;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::transform::orient::Orient;

use super::collision::{self, Placement};
use super::pieces::{CutTile, Piece, Pieces, Window, point_of};
use super::planes::Laid;
use super::sources::{OpenPicture, Part, Sources};
use super::tilesets::{Drawn, Tilesets};
use crate::config::group::GroupConfig;
use crate::prepare::Sheets;
use crate::prepare::origin::Origin;

pub(super) struct Cutter<'a> {
    config: &'a GroupConfig,
    sources: Sources<'a>,
    pieces: Pieces<'a>,
    tiles: Vec<CutTile>,
    /// What each way of placing a tile puts in the cells around it.
    known: HashMap<Placing, Rc<[Laid]>>,
}

/// All that decides how a tile is cut.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placing {
    tile: TileRef,
    tint: Rgba,
    cell: Size,
    anchor: Anchor,
    /// How far into a cell its anchor is.
    inset: Point,
    /// All that shows of it, if it passes the edge of its layer's mask.
    mask: Option<Rectangle>,
}

impl<'a> Cutter<'a> {
    pub fn new(config: &'a GroupConfig, open: OpenPicture<'a>, extent: &'a mut Extent) -> Self {
        Self {
            config,
            sources: Sources::new(config, open),
            pieces: Pieces::new(extent),
            tiles: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// Each file numbers its tilesets afresh.
    pub fn forget_tiles(&mut self) {
        self.known.clear();
    }

    /// Also gives the point at which the layer's grid starts.
    pub fn stamps(
        &mut self,
        layer: &Layer,
        stamps: &[Stamp],
        anchor: Anchor,
        tilesets: Tilesets<'_>,
    ) -> Result<(Point, Vec<Laid>), Diagnostic> {
        let cell = layer.cell;
        // The offset of a tile that is scaled to its cell is scaled too, when the tile is placed.
        let anchored = |stamp: &Stamp| match tilesets.of(stamp.tile) {
            tileset if tileset.fills_cells => stamp.at,
            tileset => stamp.at + tileset.offset,
        };
        // Where every tile is shifted alike, the grid shifts with them, and none has to be cut.
        let mut insets = stamps.iter().map(|stamp| split(anchored(stamp), cell).1);
        let shift =
            insets.next().filter(|first| insets.all(|other| other == *first)).unwrap_or_default();

        let mut laid: Vec<Laid> = Vec::new();
        let mut counted = CellCount::default();
        for stamp in stamps {
            let (home, inset) = split(anchored(stamp) - shift, cell);
            let tint = multiplied(layer.style.tint, [u8::MAX, u8::MAX, u8::MAX, stamp.alpha]);
            let mask = masked(stamp, layer, tilesets);
            let placing = Placing { tile: stamp.tile, tint, cell, anchor, inset, mask };
            let around = match self.known.get(&placing) {
                Some(known) => Rc::clone(known),
                None => {
                    let made: Rc<[Laid]> =
                        self.place(placing, tilesets, || stamp.span(layer))?.into();
                    self.known.insert(placing, Rc::clone(&made));
                    made
                }
            };
            counted.add(around.len() as u64, &layer.name.span)?;
            laid.extend(around.iter().map(|each| Laid { cell: home + each.cell, ..*each }));
        }
        Ok((layer.style.offset + shift, laid))
    }

    /// Cuts a picture likewise. If it is repeated, it fills `extent`.
    pub fn picture(
        &mut self,
        layer: &Layer,
        picture: &Picture,
        repeats: [bool; 2],
        extent: Rectangle,
    ) -> Result<(Point, Vec<Laid>), Diagnostic> {
        let part = self.sources.part(picture)?;
        let (cell, origin, period) = (layer.cell, layer.style.offset, point_of(part.size()));
        let mut area = rectangle(Point::zero(), part.size());
        if repeats[0] {
            (area.top_left.x, area.size.width) = (extent.top_left.x - origin.x, extent.size.width);
        }
        if repeats[1] {
            (area.top_left.y, area.size.height) =
                (extent.top_left.y - origin.y, extent.size.height);
        }
        let mut laid: Vec<Laid> = Vec::new();
        for place in cells_under(area, cell, &layer.name.span)?.points() {
            let start = place.component_mul(point_of(cell));
            let corner = Point::new(start.x.rem_euclid(period.x), start.y.rem_euclid(period.y));
            let window =
                Window { corner, size: cell, repeats, ..Window::onto(part, layer.style.tint) };
            let piece = self.pieces.take(window, &self.sources.opened)?;
            if !piece.is_blank {
                laid.push(Laid { cell: place, ..self.add(&[(piece, 0)], Vec::new()) });
            }
        }
        Ok((origin, laid))
    }

    /// Adds an object's tile in one piece, at the object's `size`.
    pub fn whole(
        &mut self,
        tile: TileRef,
        size: Size,
        tint: Rgba,
        tilesets: Tilesets<'_>,
        place: impl Fn() -> Span,
    ) -> Result<(Placed, Drawn), Diagnostic> {
        let drawn = tilesets.draw(tile, size, &mut self.sources, &place)?;
        if drawn.view.size.longer_side() > limits::SIDE {
            let message = format!(
                "this tile object is {}, and the limit is {1} x {1}",
                drawn.view.size,
                limits::SIDE
            );
            return Err(Diagnostic::error(Code::Limit, &place(), message));
        }
        Ok((self.add_whole(tile, tint, &drawn, tilesets)?.tile, drawn))
    }

    fn add_whole(
        &mut self,
        tile: TileRef,
        tint: Rgba,
        drawn: &Drawn,
        tilesets: Tilesets<'_>,
    ) -> Result<Laid, Diagnostic> {
        let pieces =
            self.take(drawn.frames.iter().map(|&(part, ms)| (Window::onto(part, tint), ms)))?;
        let mut laid = self.add(&pieces, tilesets.properties(tile, Placement::upright(drawn.view)));
        laid.tile.flips = tile.flips;
        Ok(laid)
    }

    /// The cells count from the one that the tile's anchor is in.
    fn place(
        &mut self,
        placing: Placing,
        tilesets: Tilesets<'_>,
        place: impl Fn() -> Span,
    ) -> Result<Vec<Laid>, Diagnostic> {
        let Placing { tile, tint, cell, anchor, mut inset, mask } = placing;
        let fills_cells = tilesets.of(tile).fills_cells;
        let asked = if fills_cells { cell } else { Size { width: 0, height: 0 } };
        let drawn = tilesets.draw(tile, asked, &mut self.sources, &place)?;
        if fills_cells {
            inset += drawn.offset;
        }
        let size = Orient::from(tile.flips).size(drawn.view.size);
        let rise = if anchor == Anchor::BottomLeft { size.height as i32 } else { 0 };
        let area = rectangle(inset - Point::new(0, rise), size);
        if inset == Point::zero() && size == cell && drawn.view.size == cell && mask.is_none() {
            let home = split(area.top_left, cell).0;
            return Ok(vec![Laid { cell: home, ..self.add_whole(tile, tint, &drawn, tilesets)? }]);
        }

        // A piece is stored the right way round, so its collision shapes are flipped too.
        let placed_at = |shift: Point| Placement { view: drawn.view, flips: tile.flips, shift };
        let solid = collision::boxes(tilesets.colliders(tile), placed_at(area.top_left));
        let mut laid: Vec<Laid> = Vec::new();
        for at in cells_under(area, cell, &place())?.points() {
            let start = at.component_mul(point_of(cell));
            let window = |part: Part| Window {
                flips: tile.flips,
                corner: start - area.top_left,
                size: cell,
                mask,
                ..Window::onto(part, tint)
            };
            let pieces = self.take(drawn.frames.iter().map(|&(part, ms)| (window(part), ms)))?;
            let touches =
                |shape: &Rectangle| !shape.intersection(&rectangle(start, cell)).is_zero_sized();
            if pieces.iter().any(|(piece, _)| !piece.is_blank) || solid.iter().any(touches) {
                let properties = tilesets.properties(tile, placed_at(area.top_left - start));
                laid.push(Laid { cell: at, ..self.add(&pieces, properties) });
            }
        }
        Ok(laid)
    }

    fn take(
        &mut self,
        frames: impl Iterator<Item = (Window, u16)>,
    ) -> Result<Vec<(Piece, u16)>, Diagnostic> {
        frames
            .map(|(window, ms)| Ok((self.pieces.take(window, &self.sources.opened)?, ms)))
            .collect()
    }

    fn add(&mut self, pieces: &[(Piece, u16)], properties: Vec<Property>) -> Laid {
        let tile = Placed { tile: self.tiles.len() as u32, flips: Flips::default() };
        let frames = pieces.iter().map(|(piece, ms)| (piece.number, *ms)).collect();
        self.tiles.push(CutTile { frames, properties });
        Laid {
            cell: Point::zero(),
            tile,
            is_opaque: pieces.iter().all(|(piece, _)| piece.is_opaque),
        }
    }

    /// Its tiles, and each picture's name with the pieces that were taken of it.
    pub fn finish(self, diagnostics: &mut Diagnostics) -> (Vec<CutTile>, Vec<(Name, Sheets)>) {
        diagnostics.extend(self.sources.warnings);
        let names = self.sources.opened.into_iter().map(|(name, _)| name);
        let mut art: Vec<(Name, Sheets)> = Vec::new();
        for (name, Sheets { rasters, origins, .. }) in names.zip(self.pieces.sheets) {
            art.push((name, Sheets::new(rasters, origins, self.config)));
        }
        // Maps of only objects and values still make a group, and a group has a frame.
        if art.is_empty() {
            let blank = Raster::Rgba(Pixmap::new(Size { width: 1, height: 1 }, vec![TRANSPARENT]));
            let origin = Origin::of_corner(Some(Position { x: 0, y: 0 }));
            art.push((
                self.config.name.clone(),
                Sheets::new(vec![blank], vec![origin], self.config),
            ));
        }
        (self.tiles, art)
    }
}

/// Returns the part of a tile that is within its layer's mask, unless all of it is.
fn masked(stamp: &Stamp, layer: &Layer, tilesets: Tilesets<'_>) -> Option<Rectangle> {
    let Rectangle { top_left, size } = layer.style.mask?;
    let whole = rectangle(Point::zero(), tilesets.of(stamp.tile).sheet.as_ref()?.tile);
    let shown = whole.intersection(&Rectangle::new(top_left - stamp.at - layer.style.offset, size));
    (shown != whole).then_some(shown)
}

/// The cell that a point is in, and how far into it.
fn split(point: Point, cell: Size) -> (Point, Point) {
    let side = point_of(cell);
    let index = Point::new(point.x.div_euclid(side.x), point.y.div_euclid(side.y));
    (index, point - index.component_mul(side))
}

/// The columns and rows that an area touches, unless they are too many to go through.
fn cells_under(area: Rectangle, cell: Size, place: &Span) -> Result<Rectangle, Diagnostic> {
    let cells =
        Rectangle::with_corners(split(area.top_left, cell).0, split(last_pixel(area), cell).0);
    CellCount::default().add(u64::from(cells.size.width) * u64::from(cells.size.height), place)?;
    Ok(cells)
}
